"""A round: who goes next, stations changing hands, and the doomsday clock."""

from dataclasses import dataclass
from itertools import permutations
from typing import Any

from tableside_rules.game import Choice, End
from tableside_rules.mobile_frame_zero.harm import destroy
from tableside_rules.mobile_frame_zero.order import rescored
from tableside_rules.mobile_frame_zero.own_content import NOBODY
from tableside_rules.mobile_frame_zero.state import State, Step
from tableside_rules.mobile_frame_zero.tables import SIZES
from tableside_rules.mobile_frame_zero.turn import actions, opening_steps

PASS, COUNT_DOWN, HOLD = "pass", "count-down", "hold"
SAME, CHANGED = "same", "changed"
END_ROUND = "end-round"


def ready(state: State, company: str) -> list[str]:
    """Its frames that have yet to take their turn."""
    return [frame.key for frame in state.standing(company) if frame.defence is None]


def unheld(state: State) -> int:
    placed = len(state.companies) * SIZES[len(state.companies)].stations
    return max(0, placed - sum(company.stations for company in state.companies.values()))


@dataclass(frozen=True)
class StartRound(Step):
    def run(self, state: State, answer: Any) -> None:
        state.round += 1
        state.tell("round", round=state.round)
        state.next(KeepScore() if state.scores_only else Activate())


@dataclass(frozen=True)
class Activate(Step):
    passed: tuple[str, ...] = ()

    def waiting(self, state: State) -> list[str]:
        """The companies that may still activate a frame, with the one that is asked first."""
        return [it for it in state.tactical_order() if it not in self.passed and ready(state, it)]

    def ask(self, state: State) -> Choice | None:
        if not (waiting := self.waiting(state)):
            return None
        return Choice("frame", (*ready(state, waiting[0]), *[PASS] * (len(waiting) > 1)))

    def run(self, state: State, answer: Any) -> None:
        if answer is None:
            state.next(Activate() if self.passed else EndRound())
        elif answer == PASS:
            state.tell("pass", company=(company := self.waiting(state)[0]))
            state.next(Activate((*self.passed, company)))
        else:
            state.next(*opening_steps(answer), *actions(answer), Stations(), Activate())


def handovers(state: State) -> tuple[str, ...]:
    """Such as "blue>red", which is Red's gain. Nobody holds a station that two rivals contest."""
    held = {key: company.stations for key, company in state.companies.items()} | {NOBODY: unheld(state)}
    present = {company for company in state.companies if state.standing(company)}
    return tuple(
        f"{loser}>{taker}"
        for loser, taker in permutations(held, 2)
        if held[loser] and (len(present - {loser}) > 1 if taker == NOBODY else taker in present)
    )


@dataclass(frozen=True)
class Stations(Step):
    """Asked after each turn or chain of turns, and again after each change."""

    def ask(self, state: State) -> Choice:
        return Choice("stations", (SAME, CHANGED))

    def run(self, state: State, answer: Any) -> None:
        if answer == CHANGED:
            state.next(HandOver(), self)


@dataclass(frozen=True)
class HandOver(Step):
    def ask(self, state: State) -> Choice | None:
        return Choice("station", options) if (options := handovers(state)) else None

    def run(self, state: State, answer: Any) -> None:
        if answer is None:
            return
        loser, taker = answer.split(">")
        changes = {key: change for key, change in ((loser, -1), (taker, 1)) if key != NOBODY}
        for key, change in changes.items():
            state.companies[key] = state.companies[key]._replace(
                stations=state.companies[key].stations + change
            )
        state.tell("station", loser=loser, taker=taker)
        rescored(state, *changes)


@dataclass(frozen=True)
class KeepScore(Step):
    """A whole round, of which the box is told only the frames destroyed and the stations taken."""

    def ask(self, state: State) -> Choice:
        frames = (key for key, frame in state.frames.items() if frame.whites)
        return Choice("score", (END_ROUND, *frames, *handovers(state)))

    def run(self, state: State, answer: Any) -> None:
        state.next(EndRound() if answer == END_ROUND else self)
        if answer in state.frames:
            destroy(state, answer)
        elif answer != END_ROUND:
            HandOver().run(state, answer)


@dataclass(frozen=True)
class EndRound(Step):
    def run(self, state: State, answer: Any) -> None:
        for key in state.frames:
            state.mark(key, defence=None, spot=0)
        state.next(*map(Vote, state.tactical_order()), StartRound())
        _tick(state, None)


@dataclass(frozen=True)
class Vote(Step):
    company: str

    def ask(self, state: State) -> Choice:
        return Choice("clock", (COUNT_DOWN, HOLD))

    def run(self, state: State, answer: Any) -> None:
        if answer == COUNT_DOWN:
            _tick(state, self.company)
        else:
            state.tell("hold", company=self.company)


def _tick(state: State, company: str | None) -> None:
    state.clock -= 1
    state.tell("clock", clock=state.clock, company=company)
    if not state.clock:
        state.tell("doomsday", winners=state.leaders())
        state.agenda[:] = [Doomsday()]


@dataclass(frozen=True)
class Doomsday(Step):
    """The result is that of the first seat, and a shared win is a win."""

    def ask(self, state: State) -> End:
        first = next(iter(state.companies))
        return End("won", state.score(first)) if first in state.leaders() else End("lost", 0)
