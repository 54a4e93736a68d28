"""Shells and grenades: where they land, whom they catch, and what they bring down."""

from dataclasses import dataclass

from tableside_rules.game import Dice, Roll
from tableside_rules.necromunda.harm import Harm
from tableside_rules.necromunda.polls import Poll
from tableside_rules.necromunda.scenario import other
from tableside_rules.necromunda.state import Fighter, State, Step

SCATTER_HITS_ON, MISFIRE, SHELL_BURSTS_ON, DEBRIS_STRENGTH = 5, 6, 4, 3
WILD = ("backfires", "flies", "flies-far", "lies", "shakes", "dud")
"""By the wild die, from 1."""
LOT = Roll({"sixes": 1, "units": 1})
"""Two dice that make one of 36 numbers."""


def _lot(dice: Dice) -> int:
    return 6 * (dice["sixes"][0] - 1) + dice["units"][0] - 1


@dataclass(frozen=True)
class Blast(Poll):
    firer: str
    weapon: str
    about = "blast"
    before_nerve = True

    def candidates(self, state: State) -> list[Fighter]:
        first = self.named[0][0] if self.named else other(self.firer[0])
        return [*state.on_table(first), *state.on_table(other(first))]

    def step_for(self, state: State, fighter: str) -> Harm:
        return Harm.by(state[self.firer], state[self.firer].weapon(self.weapon), fighter)


def burst_on(state: State, firer: str, weapon: str, victim: str) -> None:
    Blast(firer, weapon).run(state, victim)


@dataclass(frozen=True)
class Scatter(Step):
    firer: str
    weapon: str
    target: str
    """Empty if he is out of reach: the shot then scatters from the end of its range."""

    def ask(self, state: State) -> Roll:
        return Roll({"scatter": 1, "artillery": 1})

    def run(self, state: State, answer: Dice) -> None:
        hit, artillery = answer["scatter"][0] >= SCATTER_HITS_ON, answer["artillery"][0]
        straight = "on-target" if self.target else "falls-short"
        result = (("dud", "wild") if artillery == MISFIRE else ("strays", straight))[hit]
        state.tell("scatter", result=result)
        if result == "wild":
            state.next(Wild(self.firer, self.weapon))
        elif result == "on-target":
            burst_on(state, self.firer, self.weapon, self.target)
        elif result == "falls-short":
            state.next(Blast(self.firer, self.weapon))
        elif result == "strays":
            inches = artillery * (1 if state[self.firer].weapon(self.weapon).thrown else 2)
            state.next(Land(self.firer, self.weapon, self.target, inches))


@dataclass(frozen=True)
class Wild(Step):
    firer: str
    weapon: str

    def ask(self, state: State) -> Roll:
        return Roll({"wild": 1})

    def run(self, state: State, answer: Dice) -> None:
        state.tell("wild", result=(result := WILD[answer["wild"][0] - 1]))
        if result == "backfires":
            burst_on(state, self.firer, self.weapon, self.firer)
        elif result == "shakes":
            state.debris = True
        elif result != "dud":
            state.next(Fly(self.firer, self.weapon, result))


@dataclass(frozen=True)
class Fly(Step):
    firer: str
    weapon: str
    wild: str

    def ask(self, state: State) -> Roll:
        return Roll({"distance": 2})

    def run(self, state: State, answer: Dice) -> None:
        one, two = answer["distance"]
        added = self.wild == "flies" or state[self.firer].weapon(self.weapon).thrown
        inches = one + two if added else one * two
        state.next(Land(self.firer, self.weapon, self.firer, inches, lies=self.wild == "lies"))


@dataclass(frozen=True)
class Land(Step):
    firer: str
    weapon: str
    origin: str
    """The fighter from whom it is measured, or empty for the end of its range."""
    inches: int
    lies: bool = False

    def ask(self, state: State) -> Roll:
        return LOT

    def run(self, state: State, answer: Dice) -> None:
        state.tell(
            "lands", origin=self.origin, inches=self.inches, clock=_lot(answer) % 12 + 1, lies=self.lies
        )
        if self.lies:
            state.shells += ((self.firer, self.weapon),)
        else:
            state.next(Blast(self.firer, self.weapon))


@dataclass(frozen=True)
class Shell(Step):
    """One that is lying unexploded."""

    firer: str
    weapon: str

    def applies(self, state: State) -> bool:
        return (self.firer, self.weapon) in state.shells

    def ask(self, state: State) -> Roll:
        return Roll({"shell": 1})

    def run(self, state: State, answer: Dice) -> None:
        state.tell("shell", bursts=(bursts := answer["shell"][0] >= SHELL_BURSTS_ON))
        if bursts:
            place = state.shells.index((self.firer, self.weapon))
            state.shells = state.shells[:place] + state.shells[place + 1 :]
            state.next(Blast(self.firer, self.weapon))


@dataclass(frozen=True)
class Debris(Step):
    def applies(self, state: State) -> bool:
        return state.debris

    def ask(self, state: State) -> Roll:
        return Roll({"debris": 1})

    def run(self, state: State, answer: Dice) -> None:
        state.tell("debris", falls=(falls := answer["debris"][0] == 1))
        if falls:
            state.next(DebrisFalls())


@dataclass(frozen=True)
class DebrisFalls(Step):
    def ask(self, state: State) -> Roll:
        return LOT

    def run(self, state: State, answer: Dice) -> None:
        gang = state.on_table(state.side)
        place = _lot(answer) // (36 // len(gang))
        # The numbers that do not share out evenly are rolled again.
        state.next(Harm(gang[place].id, "Debris", DEBRIS_STRENGTH, 0) if place < len(gang) else self)
