"""Asks the reader about the parts of a still view that may hold news."""

from dataclasses import replace

import cv2

from tableside_vision.dice import Frame
from tableside_vision.read import nets
from tableside_vision.read.dice import Findings, find_dice
from tableside_vision.read.faces import look_at
from tableside_vision.read.finder import Spot
from tableside_vision.read.throws.glimpse import Change
from tableside_vision.read.throws.rest import Rest, Sight, moved
from tableside_vision.read.throws.stencil import Mask

PROBES = ((0, 0), (0.35, 0), (-0.35, 0), (0, 0.35), (0, -0.35))
"""In dice. The face network sees a die only if it is aimed to within about a third of one."""


def search_all(sight: Sight, die_size: float | None) -> Findings:
    return _search(sight, sight.window.stencil.table, die_size)


def search_changes(sight: Sight, before: Rest, change: Change, die_size: float | None) -> Findings:
    """Near what has changed, and where dice lay, since one turned over may hardly change a glimpse."""
    shapes = sight.shapes(die_size)
    changed = cv2.bitwise_or(change.mask, shapes.crowded(change.traces))
    return _search(sight, shapes.around(changed, (moved(it.die, change) for it in before.lying)), die_size)


def could_be_a_die(view: Frame, x: float, y: float, size: float) -> bool:
    """Whether the least sign of one shows about here. Spare cubes, and the place they left, show none."""
    looks = (look_at(view, Spot(x + right * size, y + down * size, size)) for right, down in PROBES)
    return any(len(look.pips) or look.values.argmax() != nets.NO_DIE for look in looks)


def _search(sight: Sight, within: Mask, die_size: float | None) -> Findings:
    """The reader gets the whole frame, as dice lean away from its middle. The answer is in the window."""
    window = sight.window
    found = find_dice(sight.frame, die_size, window.over_frame(within))
    dice, maybes = [], []
    for die in found.dice:
        x, y = window.from_frame(die.x, die.y)
        dice.append(replace(die, x=round(x), y=round(y)))
    for spot in found.maybes:
        x, y = window.from_frame(spot.x, spot.y)
        maybes.append(replace(spot, x=x, y=y))
    return replace(found, dice=tuple(dice), maybes=tuple(maybes))
