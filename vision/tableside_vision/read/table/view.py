"""The sheet and a rim of table around it, squared up and shrunk to a glimpse."""

import math
from collections.abc import Iterable

import cv2
import numpy as np

from tableside_vision.dice import Frame
from tableside_vision.read.sheet import Placement
from tableside_vision.read.sheet.placement import Points
from tableside_vision.read.throws.glimpse import Change, Glimpse
from tableside_vision.read.throws.stencil import PIXELS, Mask, Stencil
from tableside_vision.sheets.layout import Point, Rectangle

# In millimetres.
RIM = 20
"""An arm crosses this to reach the sheet, and a cube does not."""
UNMOVED = 0.5
"""A sheet that has moved further needs a new view, and the dice a new area."""


class SheetView:
    """It is blind to the sheet's own dice area. Masks are of a glimpse's size."""

    def __init__(self, placement: Placement) -> None:
        self.placement, layout = placement, placement.layout
        extent = np.add(layout.page, 2 * RIM)
        self._fineness = math.sqrt(4 * PIXELS / extent.prod())
        size = 2 * np.round(extent * self._fineness / 2).astype(int)
        points = np.dstack(np.meshgrid(*((np.arange(side) + 0.5) / self._fineness - RIM for side in size)))
        pixels = cv2.perspectiveTransform(points, placement.homography).astype(np.float32)
        self._maps = cv2.convertMaps(pixels, np.empty(0), cv2.CV_16SC2)
        dice_area = self._pixels(layout.dice_area.corners if layout.dice_area else ())
        self._stencil = Stencil(np.empty((size[1], size[0], 3), np.uint8), dice_area)
        self.mm_per_pixel = 1 / (self._fineness * self._stencil.scale)

        rings = [ring for dial in layout.dials.values() for ring in dial.rings.values()]
        dials = [
            [(x + across * math.cos(at), y + down * math.sin(at)) for at in np.linspace(0, math.tau, 24)]
            for x, y, across, down in rings
        ]
        self.page = self._mask([Rectangle(0, 0, *layout.page).corners])
        self.spaces = self._mask([*dials, *(box.corners for box in layout.boxes.values())])

    def flatten(self, frame: Frame) -> Frame:
        return np.asarray(
            cv2.remap(frame, *self._maps, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE), np.uint8
        )

    def glimpse(self, flat: Frame) -> Glimpse:
        return Glimpse(flat, self._stencil)

    def shift(self, change: Change) -> float:
        """Millimetres by which the page's furthest-moved corner has moved."""
        corners = self._pixels(Rectangle(0, 0, *self.placement.layout.page).corners)
        return max(math.dist(corner, change.place_now(*corner)) for corner in corners) / self._fineness

    def suits(self, placement: Placement) -> bool:
        moves = np.hypot(*(placement.corners - self.placement.corners).T) / placement.pixels_per_mm
        return placement.layout is self.placement.layout and bool(moves.max() < UNMOVED)

    def _pixels(self, points: Iterable[Point]) -> Points:
        return np.asarray((np.reshape(list(points), (-1, 2)) + RIM) * self._fineness, np.float32)

    def _mask(self, shapes: Iterable[Iterable[Point]]) -> Mask:
        mask = np.zeros_like(self._stencil.table)
        for shape in shapes:
            cv2.fillConvexPoly(mask, (self._pixels(shape) * self._stencil.scale).astype(np.int32), (255,))
        return cv2.bitwise_and(mask, self._stencil.table)
