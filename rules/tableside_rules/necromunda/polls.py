"""Asks the players whom something concerns, since only they can measure."""

from dataclasses import dataclass, replace
from typing import ClassVar

from tableside_rules.game import Choice
from tableside_rules.necromunda.state import Fighter, State, Step

NOBODY = "nobody"


@dataclass(frozen=True, kw_only=True)
class Poll(Step):
    """Fighters are named one at a time, and each is dealt with at once."""

    about: ClassVar[str]
    named: tuple[str, ...] = ()

    def candidates(self, state: State) -> list[Fighter]:
        raise NotImplementedError

    def step_for(self, state: State, fighter: str) -> Step:
        raise NotImplementedError

    def ask(self, state: State) -> Choice:
        return Choice(
            self.about, (NOBODY, *(it.id for it in self.candidates(state) if it.id not in self.named))
        )

    def run(self, state: State, answer: str) -> None:
        if answer != NOBODY:
            state.next(self.step_for(state, answer), replace(self, named=(*self.named, answer)))
