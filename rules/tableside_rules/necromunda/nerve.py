"""Tests of Leadership and Initiative: breaking, rallying, getting up and bottling."""

from dataclasses import dataclass

from tableside_rules.game import Choice, Dice, End, Roll
from tableside_rules.necromunda.harm import Harm
from tableside_rules.necromunda.polls import Poll
from tableside_rules.necromunda.state import Fighter, State, Step

LEADERSHIP = Roll({"leadership": 2})
STALEMATE = "stalemate"
"""A draw, which is no win for side a."""


def _passes(state: State, test: str, fighter: Fighter, answer: Dice) -> bool:
    dice, most = list(answer["leadership"]), fighter.profile.ld
    state.tell("test", test=test, fighter=fighter.id, dice=dice, most=most, passed=sum(dice) <= most)
    return sum(dice) <= most


@dataclass(frozen=True)
class WhoIsNear(Poll):
    fallen: str
    about = "nerve"

    def candidates(self, state: State) -> list[Fighter]:
        return [it for it in state.gang(self.fallen[0], "standing", "pinned") if it.id != self.fallen]

    def step_for(self, state: State, fighter: str) -> Step:
        return NerveTest(fighter)


@dataclass(frozen=True)
class NerveTest(Step):
    fighter: str

    def applies(self, state: State) -> bool:
        return state[self.fighter].status in ("standing", "pinned")

    def ask(self, state: State) -> Roll:
        return LEADERSHIP

    def run(self, state: State, answer: Dice) -> None:
        if not _passes(state, "nerve", state[self.fighter], answer):
            state.set_status(self.fighter, "broken")
            state.next(BreakOff(self.fighter))


@dataclass(frozen=True)
class BreakOff(Step):
    """A broken fighter turns to run."""

    fighter: str

    def applies(self, state: State) -> bool:
        return state[self.fighter].status == "broken"

    def run(self, state: State, answer: None) -> None:
        state.next(Flee(self.fighter))
        if foes := state.foes(self.fighter):
            state.tell("free-hit", fighter=self.fighter, by=foes[0].id)
            state.next(Harm.by_hand(state, foes[0], self.fighter))


@dataclass(frozen=True)
class Flee(Step):
    fighter: str

    def applies(self, state: State) -> bool:
        return state[self.fighter].status == "broken"

    def ask(self, state: State) -> Roll:
        return Roll({"distance": 2})

    def run(self, state: State, answer: Dice) -> None:
        state.part(self.fighter)
        state.tell("flees", fighter=self.fighter, inches=sum(answer["distance"]))


@dataclass(frozen=True)
class WhoIsHidden(Poll):
    about = "rally"

    def candidates(self, state: State) -> list[Fighter]:
        return [it for it in state.gang(state.side, "broken") if not it.fresh and not state.foes(it.id)]

    def step_for(self, state: State, fighter: str) -> Step:
        return Rally(fighter)


@dataclass(frozen=True)
class Rally(Step):
    fighter: str

    def applies(self, state: State) -> bool:
        return state[self.fighter].status == "broken"

    def ask(self, state: State) -> Roll:
        return LEADERSHIP

    def run(self, state: State, answer: Dice) -> None:
        if _passes(state, "rally", state[self.fighter], answer):
            state.set_status(self.fighter, "standing")


@dataclass(frozen=True)
class WhoHasAFriend(Poll):
    """A leader is not asked about, since he needs none."""

    about = "pinned"

    def candidates(self, state: State) -> list[Fighter]:
        pinned = [it for it in state.gang(state.side, "pinned") if not it.profile.leader]
        return pinned if state.gang(state.side, "standing") else []

    def step_for(self, state: State, fighter: str) -> Step:
        return GetUp(fighter)


@dataclass(frozen=True)
class GetUp(Step):
    fighter: str

    def applies(self, state: State) -> bool:
        return state[self.fighter].status == "pinned"

    def ask(self, state: State) -> Roll | None:
        return Roll({"initiative": 1}) if state[self.fighter].profile.i < 6 else None

    def run(self, state: State, answer: Dice | None) -> None:
        dice, most = list(answer["initiative"]) if answer else [], state[self.fighter].profile.i
        state.tell(
            "test", test="pinning", fighter=self.fighter, dice=dice, most=most, passed=sum(dice) <= most
        )
        if sum(dice) <= most:
            state.set_status(self.fighter, "standing")


def bottles_at(state: State, side: str) -> int:
    """The casualties that make a quarter of the gang."""
    return -(-len(state.gang(side)) // 4)


def in_command(state: State) -> Fighter | None:
    able = (fighter for fighter in state.gang(state.side) if not fighter.casualty)
    return max(able, key=lambda it: (it.profile.leader, it.profile.ld), default=None)


@dataclass(frozen=True)
class Bottle(Step):
    def applies(self, state: State) -> bool:
        return state.casualties(state.side) >= bottles_at(state, state.side)

    def ask(self, state: State) -> Choice | None:
        return Choice("bottle", ("test", "quit")) if in_command(state) else None

    def run(self, state: State, answer: str | None) -> None:
        state.next(BottleTest() if answer == "test" else Over(state.side, "quit" if answer else "wiped-out"))


@dataclass(frozen=True)
class BottleTest(Step):
    def applies(self, state: State) -> bool:
        return Bottle().applies(state)

    def ask(self, state: State) -> Roll | None:
        return LEADERSHIP if in_command(state) else None

    def run(self, state: State, answer: Dice) -> None:
        leader = in_command(state)
        if not (leader and _passes(state, "bottle", leader, answer)):
            state.next(Over(state.side, "bottled"))


@dataclass(frozen=True)
class Over(Step):
    """The result is side a's, and the score of a win is the casualties that it dealt."""

    loser: str
    how: str

    def ask(self, state: State) -> End:
        return End("lost", 0) if self.loser == "a" else End("won", state.casualties("b"))
