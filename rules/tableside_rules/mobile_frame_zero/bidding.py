"""Before the first round: the score per asset, and who defends."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from tableside_rules.content import CONTENT
from tableside_rules.game import Choice
from tableside_rules.mobile_frame_zero.muster import SCORES, d8_of, keeps_of, mustered
from tableside_rules.mobile_frame_zero.order import rescored
from tableside_rules.mobile_frame_zero.own_content import tables
from tableside_rules.mobile_frame_zero.rounds import Activate, KeepScore, StartRound
from tableside_rules.mobile_frame_zero.state import Company, Frame, State, Step
from tableside_rules.mobile_frame_zero.tables import MOST_FRAMES, PER_ASSET, SIZES


def opening(setup: Mapping[str, str]) -> State:
    seated = mustered(setup)
    companies = {key: Company(roster.name, SIZES[len(seated)].stations) for key, roster in seated.items()}
    state = State(setup.get(CONTENT, ""), d8_of(setup), companies, {}, agenda=[Bid()])
    state.scores_only = keeps_of(setup) == SCORES
    for company, roster in seated.items():
        for design, rockets in zip(roster.frames, roster.loads, strict=True):
            _add(state, company, design, rockets)
    return state


def _add(state: State, company: str, design: str, rockets: int = 0) -> None:
    number = max((frame.number for frame in state.standing(company)), default=0) + 1
    name, systems = tables(state.content).designs[design]
    frame = Frame(company, number, name, systems, rockets, built_with=len(systems))
    frames = sorted([*state.frames.values(), frame], key=lambda it: [*state.companies].index(it.company))
    state.frames = {frame.key: frame for frame in frames}


def deploying(state: State) -> bool:
    """The defender is known, and nothing has been played."""
    unmoved = all(frame.whites and frame.defence is None for frame in state.frames.values())
    return state.round == 1 and state.agenda in ([Activate()], [KeepScore()]) and unmoved


def strength(state: State, company: str) -> tuple[int, int]:
    """Its frames and its systems."""
    frames = state.standing(company)
    return len(frames), sum(len(frame.systems) for frame in frames)


@dataclass(frozen=True)
class Bid(Step):
    def run(self, state: State, answer: Any) -> None:
        strengths = {key: strength(state, key) for key in state.companies}
        for key, company in state.companies.items():
            counts = zip(strengths[key], zip(*strengths.values(), strict=True), strict=True)
            change = sum((mine == min(everyone)) - (mine == max(everyone)) for mine, everyone in counts)
            state.companies[key] = company._replace(per_asset=PER_ASSET + change)
        state.next(BreakTie())
        rescored(state, *state.companies)


@dataclass(frozen=True)
class BreakTie(Step):
    """Only one company can defend. The winner of the roll-off says who is to change theirs."""

    def ask(self, state: State) -> Choice | None:
        level = state.tactical_order()[: len(state.leaders())]
        return Choice("tie", tuple(level)) if len(level) > 1 else None

    def run(self, state: State, answer: Any) -> None:
        if answer:
            state.next(Refit(answer), Bid())
        else:
            defender, *_, point = state.tactical_order()
            state.tell("deploy", defender=defender, point=point)
            state.next(StartRound())


@dataclass(frozen=True)
class Refit(Step):
    company: str

    def ask(self, state: State) -> Choice:
        frames = state.standing(self.company)
        removals = [f"remove {frame.key}" for frame in reversed(frames) if len(frames) > 1]
        additions = [f"add {key}" for key in tables(state.content).designs if len(frames) < MOST_FRAMES]
        return Choice("refit", (*removals, *additions))

    def run(self, state: State, answer: Any) -> None:
        verb, key = answer.split()
        if verb == "add":
            _add(state, self.company, key)
            frame = state.standing(self.company)[-1]
        else:
            frame, heir = state.frames.pop(key), state.standing(self.company)[0]
            state.mark(heir.key, rockets=heir.rockets + frame.rockets)
        state.tell("refit", company=self.company, change=verb, name=frame.name, number=frame.number)
