"""Fits a roll to the dice that the player owns, and a throw to that roll."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tableside_firmware.core.host import Option, Purpose, Text
from tableside_vision.dice import Die

USUAL_DICE = 6


@dataclass(frozen=True)
class Group:
    purpose: str
    count: int
    """To throw now."""
    needed: int
    """In all, which is more if the player is short of dice."""
    colour: str | None = None


@dataclass(frozen=True)
class Batch:
    """The dice of one throw: a single group in any colours, or several told apart by colour."""

    groups: tuple[Group, ...]

    @property
    def count(self) -> int:
        return sum(group.count for group in self.groups)

    @property
    def colours(self) -> Text:
        """Such as "4 white + red + blue"; empty if any colours will do."""
        if len(self.groups) == 1:
            return ""
        names = [f"{group.count} " * (group.count > 1) + str(group.colour) for group in self.groups]
        return (
            " + ".join(names),
            "+".join(names),
            "+".join(re.sub(r"([a-z]{3})[a-z]+", r"\1", n) for n in names),
        )

    def named(self, purposes: Mapping[str, Purpose]) -> str:
        return f"{purposes[self.groups[0].purpose].name.capitalize()} {'dice' if self.count > 1 else 'die'}"

    def fault(self, dice: Sequence[Die]) -> str | None:
        """Why these are not the dice asked for. Too few is no fault, since the rest can follow."""
        if len(dice) > sum(group.needed for group in self.groups):
            return f"Too many: {len(dice)}, not {self.count}"
        needed = {group.colour: group.needed for group in self.groups}
        for colour, count in Counter(die.colour for die in dice if len(self.groups) > 1).items():
            if colour not in needed:
                return f"Wrong colour: {colour}"
            if count > needed[colour]:
                return f"Too many {colour} dice"
        return None

    def sort(self, dice: Sequence[Die]) -> dict[str, list[Die]]:
        """The dice by purpose, less any that have no place. Doubtful ones are the first to go."""
        dice = sorted(dice, key=lambda die: bool(die.doubt))
        return {
            group.purpose: [die for die in dice if group.colour in (None, die.colour)][: group.needed]
            for group in self.groups
        }


def next_batch(option: Option, purposes: Mapping[str, Purpose], owned: Mapping[str, int]) -> Batch:
    """As much of the option's roll as the player can throw at once. `owned` counts dice by colour."""
    colours = sorted(owned, key=lambda colour: -owned[colour])
    groups: dict[str, Group] = {}
    for purpose, needed in {**option.dice, **option.spare}.items():
        rank = purposes[purpose].colour
        if rank < len(colours) and (colour := colours[rank]) not in groups:
            groups[colour] = Group(purpose, min(needed, owned[colour]), needed, colour)
    if len(groups) > 1:
        return Batch(tuple(groups.values()))
    purpose, needed = next(iter(option.dice.items()))
    return Batch((Group(purpose, min(needed, sum(owned.values()) or USUAL_DICE), needed),))
