"""Fits a roll to the dice that the player owns, and a throw to that roll."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tableside_firmware.game import Option, Purpose, Text
from tableside_vision.dice import Die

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


@dataclass(frozen=True)
class Batch:
    """The dice of one throw: a single group in any colours, or several told apart by colour."""

    groups: tuple[Group, ...]
    sides: int = D6

    @property
    def numbered(self) -> bool:
        """Its dice have no pips for the camera to read."""
        return self.sides != D6

    @property
    def count(self) -> int:
        return sum(group.count for group in self.groups)

    @property
    def colours(self) -> Text:
        """Such as "4 white + red + blue"; empty if any colours will do."""
        if len(self.groups) == 1:
            return ""
        names = [f"{group.count} " * (group.count > 1) + str(group.colour) for group in self.groups]
        brief = "+".join(re.sub(r"([a-z]{3})[a-z]+", r"\1", name) for name in names)
        return " + ".join(names), "+".join(names), brief, brief.replace(" ", "")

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


def next_batch(option: Option, purposes: Mapping[str, Purpose], owned: Mapping[str, int]) -> Batch:
    """As much of the option's roll as the player can throw at once. `owned` counts dice by colour."""
    colours = colours_for(purposes, owned)
    groups: dict[str, Group] = {}
    for purpose, needed in {**option.dice, **option.spare}.items():
        if (colour := colours.get(purpose)) and colour not in groups:
            groups[colour] = Group(purpose, min(needed, owned[colour]), needed, colour)
    if len(groups) > 1:
        return Batch(tuple(groups.values()))
    purpose = min(option.dice, key=lambda purpose: purposes[purpose].sides != D6)
    needed, sides = option.dice[purpose], purposes[purpose].sides
    at_hand = needed if sides != D6 else sum(owned.values()) or USUAL_DICE
    return Batch((Group(purpose, min(needed, at_hand), needed),), sides)
