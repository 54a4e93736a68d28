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


def take_damage(state: State, location: str, points: int, *circles: int) -> None:
    """Each point fills a mount from its own circle downwards, or else from the last one given."""
    count, filled = CIRCLES[location], list[int]()
    starts = circles if circles and location in MOUNTS else (1,)
    for point in range(min(points, state.unfilled(location))):
        number = starts[min(point, len(starts) - 1)]
        while number in filled or number in state.damage[location]:
            number = number % count + 1
        filled.append(number)
    state.damage[location] = tuple(sorted((*state.damage[location], *filled)))
    left_over = points - len(filled)
    state.tell("damage", location=location, circles=filled, left_over=left_over)
    if not state.unfilled("torso"):
        state.agenda = [GameOver()]
    elif left_over:
        state.next(SpillOver(location, left_over))


@dataclass(frozen=True)
class RollCircles(Step):
    """A die for each point, unless they would fill the same circles whatever they showed."""

    location: str
    points: int

    def ask(self, state: State) -> Roll | None:
        matters = self.location in MOUNTS and self.points < state.unfilled(self.location)
        return Roll({"circle": self.points}) if matters else None

    def run(self, state: State, dice: Dice | None) -> None:
        if dice:
            state.tell("circles", dice=list(dice["circle"]))
        take_damage(state, self.location, self.points, *(dice["circle"] if dice else ()))


@dataclass(frozen=True)
class SpillOver(Step):
    location: str
    points: int

    def ask(self, state: State) -> Roll:
        return Roll({"spill": 1})

    def run(self, state: State, dice: Dice) -> None:
        [die] = dice["spill"]
        into = SPILL_OVER[self.location][third(die)]
        state.tell("spill", die=die, location=into, points=self.points, source=self.location)
        state.next(SpillInto(into, self.points))


@dataclass(frozen=True)
class SpillInto(Step):
    location: str
    points: int

    def ask(self, state: State) -> Roll | None:
        rolls = needs_circle(state, self.location) and not state.edition.circle_per_hit
        return Roll({"circle": 1}) if rolls else None

    def run(self, state: State, dice: Dice | None) -> None:
        take_damage(state, self.location, self.points, dice["circle"][0] if dice else 1)
