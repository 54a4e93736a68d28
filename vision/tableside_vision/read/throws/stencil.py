"""The size of a window's glimpses, and which of their pixels show table rather than the sheet."""

import math
from typing import TypeAlias

import cv2
import numpy as np
from cv2.typing import MatLike

from tableside_vision.dice import Frame

Mask: TypeAlias = MatLike
"""One byte for each pixel of a glimpse: 0 for no."""

PIXELS = 160 * 120
SMOOTH = (7, 7)
BORDER = 4
"""Pixels of a glimpse within which a thing may be reaching in from beyond."""


class Stencil:
    def __init__(self, view: Frame, without: MatLike) -> None:
        """`without` is the corners of the part to be blind to, in the view's pixels, or is empty."""
        height, width = view.shape[:2]
        self.scale = min(1.0, math.sqrt(PIXELS / (width * height)))
        self.size = (max(1, round(width * self.scale)), max(1, round(height * self.scale)))
        self.table: Mask = np.full(self.size[::-1], 255, np.uint8)
        if len(without):
            corners = [np.round(((without + 0.5) * self.scale - 0.5) * 16).astype(np.int32)]
            cv2.fillPoly(self.table, corners, (0,), shift=4)
        self.whole = bool(self.table.all())
        self.inner = self._inside(BORDER - 1)
        """The table less its outermost pixels, which have neighbours on one side only."""
        self.border = cv2.bitwise_not(self._inside(BORDER + 1))
        self._planes = cv2.merge([self.table] * 3)
        self._weights = cv2.blur(self._planes, SMOOTH)

    def detail(self, levels: MatLike) -> MatLike:
        """How far each pixel of table is above those around it, about 128. Nothing else has any say."""
        if self.whole:
            return cv2.addWeighted(levels, 1, cv2.blur(levels, SMOOTH), -1, 128)
        levels = cv2.bitwise_and(levels, self._planes)
        around = cv2.divide(cv2.blur(levels, SMOOTH), self._weights, scale=255)
        return cv2.addWeighted(levels, 1, cv2.bitwise_and(around, self._planes), -1, 128)

    def mean(self, picture: MatLike) -> tuple[float, ...]:
        """Of each channel, over the table."""
        return tuple(cv2.mean(picture, None if self.whole else self.table))

    def sample(self, picture: MatLike, step: int) -> MatLike:
        """Rows of evenly spread pixels of the table; at least one."""
        chosen = self.table[step // 2 :: step, step // 2 :: step] > 0
        return picture[step // 2 :: step, step // 2 :: step][chosen] if chosen.any() else picture[0, :1]

    def _inside(self, rim: int) -> Mask:
        square = np.ones((2 * rim + 1,) * 2, np.uint8)
        return cv2.erode(self.table, square, borderType=cv2.BORDER_CONSTANT, borderValue=(0,))
