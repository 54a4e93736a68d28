"""The part of the view where dice count."""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np

from tableside_vision.dice import Die, Frame, Reading
from tableside_vision.read.throws.stencil import Mask, Stencil

MARGIN = 0.04
"""Share of the frame's longer side watched around the area, to see a die that lies across its edge."""
_PLAN = 200
"""Cells along each side of the plan on which the table that is left is measured."""


@dataclass(frozen=True)
class Area:
    """A rectangle, in fractions of the view's width and height. Raises `ValueError` if it is none."""

    left: float = 0.0
    top: float = 0.0
    right: float = 1.0
    bottom: float = 1.0
    without: tuple[tuple[float, float], ...] = ()
    """The corners of a part where nothing counts, such as the play sheet. They may lie out of view."""

    def __post_init__(self) -> None:
        if not (0 <= self.left < self.right <= 1 and 0 <= self.top < self.bottom <= 1):
            raise ValueError(
                "a dice area is left, top, right and bottom, each from 0 to 1, "
                "with left less than right and top less than bottom"
            )
        corners = all(len(corner) == 2 and all(map(math.isfinite, corner)) for corner in self.without)
        if not corners or 0 < len(self.without) < 3:
            raise ValueError(
                "the part left out of a dice area needs three or more corners, each an x and a y"
            )


class Window:
    """An area and its margin, as cut from frames of one size. The watcher works in its pixels."""

    def __init__(self, area: Area, frame: Frame) -> None:
        self.frame_shape = frame.shape
        height, width = frame.shape[:2]
        margin = MARGIN * max(width, height)
        left, top, right, bottom = _table_left(area)
        self._left = int(max(left * width - margin, 0))
        self._top = int(max(top * height - margin, 0))
        self._columns = slice(self._left, int(right * width + margin) + 1)
        self._rows = slice(self._top, int(bottom * height + margin) + 1)
        self._across = (area.left * width - self._left, area.right * width - self._left)
        self._down = (area.top * height - self._top, area.bottom * height - self._top)
        corners = np.reshape(area.without, (-1, 2)) * (width, height) - (self._left, self._top)
        self._without = corners.astype(np.float32)
        self.stencil = Stencil(self.cut(frame), self._without)

    def cut(self, frame: Frame) -> Frame:
        return frame[self._rows, self._columns]

    def depth(self, x: float, y: float) -> float:
        """How far inside the area a place is; negative outside it."""
        (left, right), (top, bottom) = self._across, self._down
        clear = -cv2.pointPolygonTest(self._without, (x, y), True) if len(self._without) else math.inf
        return float(min(x - left, right - x, y - top, bottom - y, clear))

    def within(self, dice: tuple[Die, ...]) -> tuple[Die, ...]:
        """The dice that lie in the area, with those across its edge marked as cut off."""
        return tuple(
            die if self.depth(die.x, die.y) >= die.size / 2 else replace(die, doubt="cut-off")
            for die in dice
            if self.depth(die.x, die.y) > -die.size / 2
        )

    @property
    def corner(self) -> tuple[int, int]:
        """Its top left, in the frame."""
        return self._left, self._top

    def in_frame(self, reading: Reading) -> Reading:
        dice = (replace(die, x=die.x + self._left, y=die.y + self._top) for die in reading.dice)
        return Reading(tuple(sorted(dice, key=lambda die: die.x)), reading.sure)

    def over_frame(self, mask: Mask) -> Mask:
        """A glimpse's mask, in its place in one that covers the whole frame."""
        height, width, left, top = (
            round(length * self.stencil.scale) for length in (*self.frame_shape[:2], self._left, self._top)
        )
        below, beyond = height - top - mask.shape[0], width - left - mask.shape[1]
        return cv2.copyMakeBorder(mask, top, max(below, 0), left, max(beyond, 0), cv2.BORDER_CONSTANT)


def _table_left(area: Area) -> tuple[float, float, float, float]:
    """The least rectangle that holds all of the area where dice count."""
    edges = area.left, area.top, area.right, area.bottom
    if not area.without:
        return edges
    plan = np.zeros((_PLAN, _PLAN), np.uint8)
    left, top, right, bottom = (round(edge * _PLAN) for edge in edges)
    plan[top:bottom, left:right] = 1
    cv2.fillPoly(plan, [np.round(np.multiply(area.without, _PLAN)).astype(np.int32)], (0,))
    x, y, wide, tall = (cells / _PLAN for cells in cv2.boundingRect(plan))
    return (x, y, x + wide, y + tall) if wide else edges
