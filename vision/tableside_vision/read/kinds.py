"""Notices the dice that the pip reader cannot read: those with numerals or a logo, and any that it missed."""

import math
from collections.abc import Sequence
from itertools import islice

import numpy as np

from tableside_vision.dice import Frame
from tableside_vision.read import nets
from tableside_vision.read.candidates import FURTHER_LOOKS, in_scale, overlap
from tableside_vision.read.faces import CropPlace
from tableside_vision.read.finder import Spot

LIKELY = 0.8
"""The mean chance over the looks that earns a question."""
POSSIBLE = 0.4
"""The same in a photograph in which no die could be read, as a question there spoils no throw."""
UNLIKELY = 0.15
"""The chance at which looking stops."""
SIZE_RATIO = 1.6
"""Between such a die and the pip dice beside it, at most. Game cubes and pips are smaller."""
MOST_JUDGED = 10


def has_no_pips(frame: Frame, die: Spot) -> bool:
    """Whether what was read as pips is really a numeral or a logo."""
    return judge(frame, die, (nets.PIPLESS_DIE,))[1] >= LIKELY


def chance_of_pips(frame: Frame, spot: Spot) -> float:
    """That the thing is a pip die."""
    return judge(frame, spot, (nets.PIP_DIE,))[1]


def unread_dice(
    frame: Frame, spots: Sequence[Spot], clear: list[Spot], known: list[Spot], least_chance: float
) -> list[Spot]:
    """The dice at these spots, likeliest first, besides those `known`. The `clear` ones give the scale."""
    unread: list[Spot] = []

    def is_new(spot: Spot) -> bool:
        alike = (it for it in known + unread if in_scale(spot, [it]))
        return in_scale(spot, clear, SIZE_RATIO) and not any(overlap(spot, it) for it in alike)

    for proposed in islice(filter(is_new, spots), MOST_JUDGED):
        # The side of a die that has been read shows pips too.
        beside = any(math.dist((proposed.x, proposed.y), (it.x, it.y)) < it.size for it in known)
        kinds = (nets.PIPLESS_DIE,) if beside else (nets.PIPLESS_DIE, nets.PIP_DIE)
        spot, chance = judge(frame, proposed, kinds)
        if chance >= least_chance and is_new(spot):
            unread.append(spot)
    return unread


def judge(frame: Frame, spot: Spot, kinds: tuple[int, ...]) -> tuple[Spot, float]:
    """Where the thing really is, and the chance that it is of one of these kinds."""
    chances: list[float] = []
    for mirrored, zoom, turn in ((False, 1.0, 0.0), *FURTHER_LOOKS):
        aim = CropPlace(spot, mirrored, zoom, turn)
        ((row,),) = nets.run("kinds", nets.face_input(aim.crop(frame))[None], ("row",))
        chances.append(float(nets.shares(row[nets.KIND]).take(kinds).sum()))
        if max(chances) < UNLIKELY:
            return spot, chances[-1]
        spot = aim.corrected(row[nets.KIND_PLACE])
    # The first look was aimed by the finder alone, so the others saw it better.
    return spot, float(np.mean(chances[1:]))
