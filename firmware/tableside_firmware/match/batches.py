"""Fits a roll to the dice that the player owns, and a throw to that roll."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tableside_firmware.game import Option, Purpose
from tableside_vision.dice import SIDES, Die

USUAL_DICE = 6
D6 = 6


@dataclass(frozen=True)
class Group:
    purpose: str
    count: int
    """To throw now."""
    needed: int
    """In all, which is more if the player is short of dice."""
    colour: str | None = None
    sides: int = D6

    def takes(self, die: Die) -> bool:
        return (die.sides or D6) == self.sides and self.colour in (None, die.colour)


@dataclass(frozen=True)
class Batch:
    """The dice of one throw: a single group in any colours, or several told apart by colour or shape.

    With no groups, any dice will do.
    """

    groups: tuple[Group, ...]
    typed: bool = False
    """The camera is not to read them."""

    @staticmethod
    def of(dice: Sequence[Die]) -> "Batch":
        """That takes just these."""
        sets = Counter((die.colour, die.sides or D6) for die in dice)
        return Batch(
            tuple(Group(f"{colour} d{sides}", n, n, colour, sides) for (colour, sides), n in sets.items())
        )

    @property
    def sides(self) -> int:
        """Of the first group."""
        return self.groups[0].sides if self.groups else D6

    @property
    def count(self) -> int:
        return sum(group.count for group in self.groups)

    @property
    def shape(self) -> str:
        """Such as "d8", if all are of one shape that is not the usual."""
        return f"d{self.sides}" if len(self.groups) == 1 and self.sides != D6 else ""

    def told(self, purposes: Mapping[str, Purpose]) -> str:
        """Such as "4 white + red + 2 d8"; empty if any colours will do."""
        names = (
            f"{it.count} " * (it.count > 1) + f"{it.colour or f'd{it.sides}'} {purposes[it.purpose].said}"
            for it in self.groups
        )
        return " + ".join(map(str.strip, names)) if len(self.groups) > 1 else ""

    def named(self, purposes: Mapping[str, Purpose]) -> str:
        return f"{purposes[self.groups[0].purpose].name.capitalize()} {'dice' if self.count > 1 else 'die'}"

    def fault(self, dice: Sequence[Die]) -> str | None:
        """Why these are not the dice asked for. Too few is no fault, since the rest can follow."""
        if len(dice) > sum(group.needed for group in self.groups):
            return f"Too many: {len(dice)}, not {self.count}"
        for die in dice:
            if not any((die.sides or D6) == group.sides for group in self.groups):
                return f"Wrong die: a d{die.sides or D6}"
            if not any(group.takes(die) for group in self.groups):
                return f"Wrong colour: {die.colour}"
        for group in self.groups:
            if sum(map(group.takes, dice)) > group.needed:
                return f"Too many {group.colour or f'd{group.sides}'} dice"
        return None

    def sort(self, dice: Sequence[Die]) -> dict[str, list[Die]]:
        """The dice by purpose, less any that have no place. Doubtful ones are the first to go."""
        dice = sorted(dice, key=lambda die: bool(die.doubt))
        return {
            group.purpose: [die for die in dice if group.takes(die)][: group.needed] for group in self.groups
        }


def colours_for(purposes: Mapping[str, Purpose], owned: Mapping[str, int]) -> dict[str, str]:
    """Which of the player's colours tells each purpose apart, as far as they go round."""
    colours = sorted(owned, key=lambda colour: -owned[colour])
    paints = list(dict.fromkeys(purpose.paint for purpose in purposes.values() if purpose.paint))
    missing, spare = (it for it in paints if it not in owned), (it for it in colours if it not in paints)
    by_paint: dict[str | None, str] = {paint: paint for paint in paints if paint in owned}
    by_paint |= zip(missing, spare, strict=False)
    by_rank = dict(enumerate(colours))
    found = {
        key: by_paint.get(it.paint) if it.paint else by_rank.get(it.colour) for key, it in purposes.items()
    }
    return {key: colour for key, colour in found.items() if colour and purposes[key].sides == D6}


def next_batch(
    option: Option, purposes: Mapping[str, Purpose], owned: Mapping[str, int], reads_numerals: bool = False
) -> Batch:
    """As much of the option's roll as the player can throw at once. `owned` counts d6s by colour."""
    if option.any_dice:
        return Batch(())
    numbered: dict[int, Group] = {}
    for purpose, needed in option.dice.items():
        if (sides := purposes[purpose].sides) != D6:
            numbered.setdefault(sides, Group(purpose, needed, needed, sides=sides))
    read = [group for sides, group in numbered.items() if reads_numerals and sides in SIDES]
    if groups := (*_d6s(option, purposes, owned), *read):
        return Batch(groups)
    return Batch((next(iter(numbered.values())),), typed=True)


def _d6s(option: Option, purposes: Mapping[str, Purpose], owned: Mapping[str, int]) -> list[Group]:
    colours = colours_for(purposes, owned)
    groups: dict[str, Group] = {}
    for purpose, needed in {**option.dice, **option.spare}.items():
        if (colour := colours.get(purpose)) and colour not in groups:
            groups[colour] = Group(purpose, min(needed, owned[colour]), needed, colour)
    if len(groups) > 1:
        return list(groups.values())
    at_hand = sum(owned.values()) or USUAL_DICE
    return [Group(it, min(n, at_hand), n) for it, n in option.dice.items() if purposes[it].sides == D6][:1]
