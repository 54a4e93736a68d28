"""Finds the numbered dice in a frame, among the places that the pip reader could make nothing of."""

import math
from collections.abc import Sequence

from tableside_vision.dice import Frame
from tableside_vision.read.candidates import SAME_SET, in_scale
from tableside_vision.read.finder import Spot
from tableside_vision.read.numerals import SURE, NumberedDie, read_numbered

A_DIE, MAY_BE_A_DIE = 0.9, 0.5
"""Chances: to be listed, and to earn a question beside other numbered dice."""
BODY = 0.75
"""How far a die reaches from its middle, in its widths."""
ONE_SET = 1.5
"""The most by which dice that are thrown with a numbered one differ from it in size."""
MOST_IN_VAIN = 16


def numbered_dice(
    frame: Frame, spots: Sequence[Spot], pip_dice: list[Spot], overhead: bool
) -> list[NumberedDie]:
    """With any that only may be dice."""
    found: list[NumberedDie] = []
    in_vain = 0
    for spot in sorted(spots, key=lambda it: -it.heat * it.size):  # dust is likely too, but small
        dice = [it.spot for it in found if it.chance >= A_DIE]
        if in_vain < MOST_IN_VAIN and not is_part_of(spot, dice + pip_dice):
            read = read_numbered(frame, spot, overhead)
            if read and read.chance >= MAY_BE_A_DIE and not is_part_of(read.spot, dice + pip_dice):
                found.append(read)
            in_vain += not read or read.chance < A_DIE
    # A side of a large die, or a knot in the wood, may have been taken for a small one.
    kept: list[NumberedDie] = []
    for each in sorted(found, key=lambda it: (it.chance < A_DIE, it.shapes.max() < SURE, -it.spot.size)):
        dice = [it.spot for it in kept if it.chance >= A_DIE] + pip_dice
        alike = in_scale(each.spot, dice, ONE_SET if each.chance >= A_DIE else SAME_SET)
        if alike and not is_part_of(each.spot, [it.spot for it in kept]):
            kept.append(each)
    return kept


def is_part_of(spot: Spot, dice: Sequence[Spot]) -> bool:
    return any(
        math.dist((spot.x, spot.y), (it.x, it.y)) < BODY * it.size and spot.size < 2 * it.size for it in dice
    )
