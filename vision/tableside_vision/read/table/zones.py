"""Where in the frame dice count, and where the sheet and its spaces are."""

import math
from collections.abc import Iterable

import cv2
import numpy as np
from numpy.typing import ArrayLike

from tableside_vision.read.area import Area
from tableside_vision.read.sheet import Placement
from tableside_vision.read.table.masks import Mask, grown
from tableside_vision.sheets.layout import Rectangle

EDGE = 3
"""Millimetres around the page, over which its cubes may lean."""
_FINER = 4
"""Distances are measured on a plan with so many pixels to each of a thumbnail's."""


class Zones:
    """Its masks are of a thumbnail's size."""

    def __init__(
        self, area: Area, placement: Placement | None, frame: tuple[int, int], thumbnail: tuple[int, int]
    ) -> None:
        """`frame` and `thumbnail` are their widths and heights."""
        self._size, self._scale = thumbnail, np.divide(thumbnail, frame)
        rectangle = Rectangle(area.left, area.top, area.right - area.left, area.bottom - area.top)
        table = self._plan([np.multiply(rectangle.corners, frame)])
        table &= ~self._plan([np.multiply(area.without, frame)] if area.without else [])
        page = spaces = np.zeros_like(table)
        if placement:
            layout, (width, height) = placement.layout, placement.layout.page
            page = self._plan(
                [placement.to_frame(Rectangle(-EDGE, -EDGE, width + 2 * EDGE, height + 2 * EDGE).corners)]
            )
            if tray := layout.dice_area:  # where it reaches the page's edge, it is open to the table
                near, far = np.array(tray.corners[::2])
                near, far = (
                    np.where(near > 0, near, -2 * EDGE),
                    np.where(far < layout.page, far, far + 2 * EDGE),
                )
                page &= ~self._plan([placement.to_frame(Rectangle(*near, *(far - near)).corners)])
            rings = [
                [(x + across * math.cos(at), y + down * math.sin(at)) for at in np.linspace(0, math.tau, 24)]
                for dial in layout.dials.values()
                for x, y, across, down in dial.rings.values()
            ]
            spaces = self._plan(
                map(placement.to_frame, [*rings, *(it.corners for it in layout.boxes.values())])
            )
        inside: Mask = np.pad(table & ~page, 1)
        depths = cv2.distanceTransform(inside, cv2.DIST_L2, 3) - cv2.distanceTransform(
            ~inside, cv2.DIST_L2, 3
        )
        self._depths = depths[1:-1, 1:-1] / _FINER
        self.dice, self.page, self.spaces = (
            it[_FINER // 2 :: _FINER, _FINER // 2 :: _FINER].copy() for it in (table & ~page, page, spaces)
        )
        self.near_dice: Mask = grown(self.dice, 4)
        """As far as the middle of a die that lies across the edge."""
        self.watched = self.near_dice | self.page

    def depth(self, x: float, y: float) -> float:
        """How far inside the dice's zone a place is, negative outside it. All are in a thumbnail's pixels."""
        column, row = np.clip(np.add((x, y), 0.5) * _FINER, 0, np.subtract(self._depths.shape[::-1], 1))
        return float(self._depths[int(row), int(column)])

    def _plan(self, shapes: Iterable[ArrayLike]) -> Mask:
        plan = np.zeros(np.multiply(self._size[::-1], _FINER), np.uint8)
        for corners in shapes:
            cv2.fillPoly(
                plan, [np.round(self._scale * _FINER * np.asarray(corners)).astype(np.int32)], (255,)
            )
        return plan
