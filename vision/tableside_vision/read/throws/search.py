"""Asks the reader about the parts of a still view that may hold news."""

from collections.abc import Sequence
from dataclasses import replace

import cv2

from tableside_vision.dice import Die, Frame
from tableside_vision.read import nets
from tableside_vision.read.cocked import Stance
from tableside_vision.read.dice import Findings, find_dice
from tableside_vision.read.faces import look_at
from tableside_vision.read.finder import Spot
from tableside_vision.read.sightings import overlap
from tableside_vision.read.throws.glimpse import Change
from tableside_vision.read.throws.rest import Rest, Sight, moved
from tableside_vision.read.throws.stencil import Mask

PROBES = ((0, 0), (0.35, 0), (-0.35, 0), (0, 0.35), (0, -0.35))
"""In dice. The face network sees a die only if it is aimed to within about a third of one."""


def search_all(sight: Sight, die_size: float | None) -> Findings:
    return _search(sight, sight.window.stencil.table, die_size)


def search_changes(
    sight: Sight, before: Rest, change: Change, die_size: float | None, suspects: Sequence[Spot]
) -> Findings:
    """Near what has changed, and where dice lay, since one turned over may hardly change a glimpse."""
    if change.camera_moved:  # Faint changes cannot be told then, and in dim light a die makes no others.
        within = sight.window.stencil.table
    else:
        shapes = sight.shapes(die_size)
        changed = cv2.bitwise_or(change.mask, shapes.crowded(change.traces))
        within = shapes.around(changed, (moved(it.die, change) for it in before.lying))
    return _search(sight, within, die_size, before.stances, suspects)


def suspect(view: Frame, stray: Spot, dice: Sequence[Die]) -> Spot | None:
    """Where about here the least sign of another die shows. Spare cubes and shadows show none."""
    known = [Spot(die.x, die.y, die.size) for die in dice]
    probes = (replace(stray, x=stray.x + x * stray.size, y=stray.y + y * stray.size) for x, y in PROBES)
    signs = [
        look
        for look in (look_at(view, probe) for probe in probes)
        if (len(look.pips) or look.values.argmax() != nets.NO_DIE)
        and not any(overlap(look.spot, die) for die in known)
    ]
    return min(signs, key=lambda look: look.values[nets.NO_DIE]).spot if signs else None


def _search(
    sight: Sight,
    within: Mask,
    die_size: float | None,
    earlier: Sequence[Stance] = (),
    suspects: Sequence[Spot] = (),
) -> Findings:
    """The reader gets the whole frame, as dice lean away from its middle. The answer is in the window."""
    window = sight.window
    left, top = window.corner
    pointed_out = [replace(it, x=it.x + left, y=it.y + top) for it in suspects]
    found = find_dice(sight.frame, die_size, window.over_frame(within), earlier, pointed_out)
    return replace(
        found,
        dice=tuple(replace(it, x=it.x - left, y=it.y - top) for it in found.dice),
        maybes=tuple(replace(it, x=it.x - left, y=it.y - top) for it in found.maybes),
    )
