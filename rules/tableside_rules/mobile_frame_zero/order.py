"""Tactical order: roll-offs between companies that are level."""

from dataclasses import dataclass
from typing import Any

from tableside_rules.game import Roll
from tableside_rules.mobile_frame_zero.state import State, Step


def rescored(state: State, *companies: str) -> None:
    """Their scores have just changed, so any tie that they are in is a new one."""
    scores = [state.score(company) for company in companies]
    for key, company in state.companies.items():
        if state.score(key) in scores:
            state.companies[key] = company._replace(roll_offs=())
    state.next(RollOff())


def to_roll(state: State) -> str | None:
    """A company whose dice so far do not part it from another with the same score."""
    rolls = {key: (state.score(key), *company.roll_offs) for key, company in state.companies.items()}
    for key, mine in rolls.items():
        if any(other != key and theirs[: len(mine)] == mine for other, theirs in rolls.items()):
            return key
    return None


@dataclass(frozen=True)
class RollOff(Step):
    """One die at a time, since a camera cannot tell whose is whose."""

    def ask(self, state: State) -> Roll | None:
        return Roll({"roll-off": 1}) if to_roll(state) else None

    def run(self, state: State, answer: Any) -> None:
        if key := to_roll(state):
            company, (die,) = state.companies[key], answer["roll-off"]
            state.companies[key] = company._replace(roll_offs=(*company.roll_offs, die))
            state.tell("roll-off", company=key, die=die)
            state.next(self)
