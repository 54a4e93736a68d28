"""How much light the paper, the table and the dice have in a frame, as shares of the full scale."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

from .source import Frame, Shot

Corners: TypeAlias = Sequence[Sequence[float]]
"""Of the sheet, in pixels. There are none if no sheet has been found."""

BURNT = 1.5
"""A guess at the light behind a level that can go no higher."""
LIGHT = np.interp(
    range(256), (0, 60, 110, 155, 205, 235, 252, 253), (0, 0.063, 0.14, 0.25, 0.49, 0.75, 0.96, BURNT)
)
"""For each level, by a Pi's tone curve. Another curve only makes a correction take a step or two more."""
CELLS = (48, 36)
MOVED = 16
"""Levels, in any one cell."""
JUMP = 2
"""Times brighter or darker."""

_NOISE = 0.004
_FEW_CELLS = 20
_BARE = 0.7
"""The share of the paper's white below which a cell may hold print, a cube or a sleeve."""


class Metering:
    def __init__(self, shot: Shot, sheet: Corners) -> None:
        self.seconds, size = shot.seconds, np.array(shot.frame.shape[1::-1])
        sampled = cv2.resize(shot.frame, (4 * CELLS[0], 4 * CELLS[1]), interpolation=cv2.INTER_NEAREST)
        self._levels = np.asarray(cv2.resize(sampled, CELLS, interpolation=cv2.INTER_AREA), np.uint8)
        self._corners = np.reshape(sheet, (-1, 2)) * CELLS / size - 0.5

    @cached_property
    def page(self) -> NDArray[np.bool_] | None:
        """The cells that the sheet lies in."""
        mask = np.zeros(CELLS[::-1], np.uint8)
        if len(self._corners):
            cv2.fillConvexPoly(mask, self._corners.round().astype(np.int32), (1,))
        return mask > 0 if mask.sum() >= _FEW_CELLS else None

    @cached_property
    def white(self) -> float:
        """Of the paper's brightest part; with no sheet, of the picture's. Glints are too small to count."""
        if self.page is None:
            return float(np.percentile(self._strongest, 98))
        return float(np.percentile(self._strongest[self.page], 90))

    @cached_property
    def table(self) -> float:
        return float(np.percentile(self._strongest, 25))

    @cached_property
    def tint(self) -> tuple[float, float]:
        """The paper's blue and red, each over its green. Neutral if there is no telling."""
        if self.page is None or self.white >= BURNT:
            return 1.0, 1.0
        bare = self.page & (self._strongest >= _BARE * self.white)
        blue, green, red = np.median(self._light[bare], axis=0)
        return float(blue / green), float(red / green)

    @cached_property
    def means(self) -> NDArray[np.float64]:
        """Of blue, green and red."""
        return np.asarray(self._light.mean(axis=(0, 1)))

    def moved_since(self, earlier: "Metering") -> bool:
        return cv2.norm(self._levels, earlier._levels, cv2.NORM_INF) > MOVED

    def jumped_since(self, earlier: "Metering") -> bool:
        """Nearly all of the picture has, so it is the light, and not a sleeve or a sheet."""
        least, most = np.percentile(self._strongest / earlier._strongest, (20, 80))
        return bool(least > JUMP or most < 1 / JUMP)

    @cached_property
    def _light(self) -> NDArray[np.float64]:
        return np.asarray(LIGHT[self._levels] + _NOISE)

    @cached_property
    def _strongest(self) -> NDArray[np.float64]:
        return np.asarray(self._light.max(axis=2))


def white_of_dice(frame: Frame, dice: Iterable[tuple[float, float, float]]) -> float:
    """Of their brightest part, be that body or pips. Each is its x, y and width."""
    levels = [0]
    for x, y, width in dice:
        top = cv2.getRectSubPix(frame, (max(1, round(0.7 * width)),) * 2, (x, y))
        levels.append(int(np.percentile(top.max(axis=2), 97)))
    return float(LIGHT[max(levels)]) + _NOISE
