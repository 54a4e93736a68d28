"""Reads the dice that have been put in a sheet's slots."""

import numpy as np

from tableside_vision.dice import Frame
from tableside_vision.read.dice import find_dice
from tableside_vision.read.sheet.placement import Placement, Points
from tableside_vision.sheets.layout import Layout

DIE_WIDTH = 14
LEAN = 6
"""Millimetres by which a die's top may seem to lie outside its slot."""


def slot_at(layout: Layout, place: Points) -> str | None:
    beyond = {
        name: float((abs(place - layout.boxes[name].centre) - np.divide(layout.boxes[name][2:], 2)).max())
        for name in layout.slots
    }
    return min((name for name in beyond if beyond[name] < LEAN), key=beyond.__getitem__, default=None)


def dice_in_slots(frame: Frame, placement: Placement) -> tuple[tuple[str, int], ...]:
    """A slot with two dice in it, or a doubtful one, is left out."""
    layout, size = placement.layout, DIE_WIDTH * placement.pixels_per_mm
    if not layout.slots:
        return ()
    corners = placement.to_frame([layout.boxes[name].corners for name in layout.slots])
    (left, top), (right, bottom) = np.clip([corners.min(0) - size, corners.max(0) + size], 0, None).astype(
        int
    )
    if min((part := frame[top:bottom, left:right]).shape[:2]) < size:
        return ()
    dice = find_dice(np.ascontiguousarray(part), size).dice
    slots = [slot_at(layout, placement.to_sheet((left + die.x, top + die.y))[0]) for die in dice]
    read = zip(slots, dice, strict=True)
    return tuple(sorted((it, die.value) for it, die in read if it and slots.count(it) == 1 and not die.doubt))
