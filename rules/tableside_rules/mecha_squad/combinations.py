"""What a handful of attack dice makes."""

from collections.abc import Sequence
from typing import NamedTuple

from tableside_rules.mecha_squad.tables import COLOURS, COMBINATIONS, MOST_OF_A_COLOUR

FACES = range(1, 7)


class Die(NamedTuple):
    colour: str
    value: int
    changed: bool = False
    """An ability has been used on it."""

    @property
    def name(self) -> str:
        return f"{self.colour[0]}{self.value}"

    @classmethod
    def named(cls, name: str) -> "Die":
        return cls(next(colour for colour in COLOURS if colour[0] == name[0]), int(name[1:]))


def made_by(values: Sequence[int]) -> list[str]:
    """Every combination among these, whatever their colours."""
    counts = [values.count(face) for face in FACES]
    alike, shown = max(counts), "".join("#" if count else " " for count in counts)
    return [name for name, it in COMBINATIONS.items() if it.alike <= alike and "#" * it.run in shown]


def bonuses(dice: Sequence[Die]) -> dict[str, str]:
    """Each combination among the dice, with its bonus or "". One that could be of one colour has to be."""
    faces = [(die.colour, die.value) for die in dice]
    of_one_colour = max(map(faces.count, faces), default=0)
    return {
        name: "" if of_one_colour < COMBINATIONS[name].alike <= MOST_OF_A_COLOUR else COMBINATIONS[name].bonus
        for name in made_by([die.value for die in dice])
    }
