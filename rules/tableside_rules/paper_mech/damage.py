"""Damage to the mech: which circles fill, and where the rest spills over to."""

from dataclasses import dataclass

from tableside_rules.game import Dice, End, Roll
from tableside_rules.paper_mech.state import State, Step
from tableside_rules.paper_mech.tables import CIRCLES, MOUNTS, SPILL_OVER, third


@dataclass(frozen=True)
class GameOver(Step):
    def ask(self, state: State) -> End:
        if not state.unfilled("torso"):
            return End("lost", 0)
        return End("won", sum(map(state.unfilled, CIRCLES)))


def needs_circle(state: State, location: str) -> bool:
    """Whether a circle die decides anything there."""
    return location in MOUNTS and state.unfilled(location) > 0


def take_damage(state: State, location: str, points: int, circle: int = 1) -> None:
    start, count = circle if location in MOUNTS else 1, CIRCLES[location]
    downwards = [(start + offset - 1) % count + 1 for offset in range(count)]
    filled = [number for number in downwards if number not in state.damage[location]][:points]
    state.damage[location] = tuple(sorted((*state.damage[location], *filled)))
    left_over = points - len(filled)
    state.tell("damage", location=location, circles=filled, left_over=left_over)
    if not state.unfilled("torso"):
        state.agenda = [GameOver()]
    elif left_over:
        state.next(SpillOver(location, left_over))


@dataclass(frozen=True)
class SpillOver(Step):
    location: str
    points: int

    def ask(self, state: State) -> Roll:
        return Roll({"spill": 1})

    def run(self, state: State, dice: Dice) -> None:
        [die] = dice["spill"]
        into = SPILL_OVER[self.location][third(die)]
        state.tell("spill", die=die, location=into, points=self.points)
        state.next(SpillInto(into, self.points))


@dataclass(frozen=True)
class SpillInto(Step):
    location: str
    points: int

    def ask(self, state: State) -> Roll | None:
        return Roll({"circle": 1}) if needs_circle(state, self.location) else None

    def run(self, state: State, dice: Dice | None) -> None:
        take_damage(state, self.location, self.points, dice["circle"][0] if dice else 1)
