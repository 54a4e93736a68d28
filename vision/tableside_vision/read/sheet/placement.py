"""Where a sheet lies in a frame."""

import math
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Self, TypeAlias

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from tableside_vision.dice import Frame, check_frame
from tableside_vision.sheets.layout import Layout, Rectangle

Points: TypeAlias = NDArray[Any]

MARGIN = 8
"""Millimetres of table around a flattened sheet, since a cube's top may lean out over the edge."""
KNOTS = (7, 9)
"""Across and down the grid that describes a bend. Odd, so that a fold in half lies along knots."""
SHARPEST = 5
"""Pixels to a millimetre, up to which a frame can be sampled as it is."""

USUAL_LENS, LENS_SPREAD = 0.85, 0.25
"""The focal length as a share of the frame's longer side, and the spread of its logarithm."""
_SKEW = 0.012  # How far curl and the lens may leave the sheet's axes from square and equal.
_MAP_STEP = 4
_NONE = np.empty(0)


@dataclass(frozen=True, eq=False)
class Placement:
    """A flat page seen in perspective, and the slight bend that curl, folds and the lens add to it."""

    layout: Layout
    homography: Points
    bend: Points = field(default_factory=lambda: np.zeros((math.prod(KNOTS), 2)))
    """How far each knot seems to be moved, in millimetres."""
    seen: float = 0.0
    """The share of the printed lines that were found where they should be."""

    @classmethod
    def through(cls, layout: Layout, pixels: Points) -> Self:
        """With its knots at these places in the frame."""
        homography = cv2.findHomography(knots(layout), pixels)[0]
        return cls(layout, homography, project(np.linalg.inv(homography), pixels) - knots(layout))

    def to_frame(self, points: ArrayLike) -> Points:
        """From millimetres on the sheet to pixels, N x 2."""
        places = np.asarray(points, float).reshape(-1, 2)
        return project(self.homography, places + self._bend_at(places))

    def to_sheet(self, points: ArrayLike) -> Points:
        """From pixels to millimetres on the sheet, N x 2."""
        bent = project(np.linalg.inv(self.homography), np.asarray(points, float).reshape(-1, 2))
        return bent - self._bend_at(bent - self._bend_at(bent))

    @property
    def corners(self) -> Points:
        """Of the page, clockwise from its top left."""
        return self.to_frame(Rectangle(0, 0, *self.layout.page).corners)

    @property
    def pixels_per_mm(self) -> float:
        return math.sqrt(cv2.contourArea(self.corners.astype(np.float32)) / math.prod(self.layout.page))

    def softened(self, frame: Frame) -> Frame:
        """Without the detail that would fall between samples, if the frame is that fine."""
        fineness = self.pixels_per_mm
        return np.asarray(cv2.GaussianBlur(frame, (0, 0), fineness / 8)) if fineness > SHARPEST else frame

    def flatten(self, frame: Frame, scale: float) -> Frame:
        """The page and its margin from straight above, at `scale` pixels to a millimetre."""
        return _looked_up(frame, *_flat_places(self, scale))

    def sample(self, frame: Frame, centres: Points, offsets: Points) -> Frame:
        """The colours around places on the sheet: N x M x 3, for M small offsets from each of N centres."""
        bent = centres + self._bend_at(centres)
        pixels, right, below = (project(self.homography, bent + by) for by in np.eye(3, 2, -1))
        axes = np.stack([right - pixels, below - pixels], axis=1).astype(np.float32)
        places = offsets.astype(np.float32, copy=False) @ axes
        for axis in (0, 1):  # twice as fast as both at once
            places[..., axis] += pixels[:, axis, None].astype(np.float32)
        return _looked_up(frame, places)

    def eye(self, frame: Frame) -> Points:
        """Where the camera is: over which place on the sheet, and how high, in the sheet's millimetres."""
        height, width = frame.shape[:2]
        centred = np.array([(1, 0, -width / 2), (0, 1, -height / 2), (0, 0, 1)]) @ self.homography
        # The right lens makes the sheet's axes square and equal. From straight above, every lens does.
        oddness = np.linspace(-3.5, 3.5, 57)
        focals = USUAL_LENS * max(width, height) * np.exp(oddness * LENS_SPREAD)
        poses = centred / np.column_stack([focals, focals, np.ones_like(focals)])[..., None]
        lengths = np.linalg.norm(poses[..., :2], axis=1)
        slant = (poses[..., 0] * poses[..., 1]).sum(axis=1) / lengths.prod(axis=1)
        stretch = np.log(lengths[:, 0] / lengths[:, 1])
        best = ((slant**2 + stretch**2) / _SKEW**2 + oddness**2).argmin()
        right, down, origin = poses[best].T / math.sqrt(lengths[best].prod())
        x, y, z = np.linalg.solve(np.column_stack([right, down, np.cross(right, down)]), -origin)
        return np.array([x, y, abs(z)])

    def _bend_at(self, places: Points) -> Points:
        if not len(places):
            return places
        among_knots = (places * np.divide(np.subtract(KNOTS, 1), self.layout.page)).astype(np.float32)
        bends = self.bend.reshape(*KNOTS[::-1], 2)
        return np.asarray(_looked_up(bends, among_knots[None])[0])


def check_placed(frame: Frame, placement: object) -> None:
    check_frame(frame)
    if not isinstance(placement, Placement):
        raise TypeError(f"the placement is {placement!r:.40}: find_sheet gives one, if a sheet is in view")


def project(homography: Points, points: Points) -> Points:
    if not len(points):
        return points
    return np.asarray(cv2.perspectiveTransform(points[None].astype(float, copy=False), homography)[0])


def knots(layout: Layout) -> Points:
    across, down = (np.linspace(0, side, count) for side, count in zip(layout.page, KNOTS, strict=True))
    return np.dstack(np.meshgrid(across, down)).reshape(-1, 2)


def knot_shares(layout: Layout, places: Points) -> Points:
    """How much each knot has to say at each place."""
    along = (places / layout.page).clip(0, 1) * np.subtract(KNOTS, 1)
    across, down = (np.maximum(1 - abs(along[:, axis, None] - np.arange(KNOTS[axis])), 0) for axis in (0, 1))
    return np.asarray(down[:, :, None] * across[:, None]).reshape(len(places), -1)


def flat_size(layout: Layout, scale: float) -> tuple[int, int]:
    """The width and height of the flattened sheet."""
    across, down = (steps * round(_MAP_STEP * scale) for steps in _steps(layout))
    return across, down


@lru_cache(maxsize=1)  # A sheet lies still for many readings.
def _flat_places(placement: Placement, scale: float) -> tuple[Points, Points]:
    """Where in the frame each pixel of the flattened sheet is, in OpenCV's quicker form."""
    # They are worked out on a coarse grid, one step too large all round, and stretched.
    across, down = (
        (np.arange(-1, steps + 1) + 0.5) * _MAP_STEP - MARGIN for steps in _steps(placement.layout)
    )
    grid = placement.to_frame(np.dstack(np.meshgrid(across, down))).reshape(len(down), len(across), 2)
    step = round(_MAP_STEP * scale)
    places = cv2.resize(grid.astype(np.float32), None, fx=step, fy=step)[step:-step, step:-step]
    whole, fractions = cv2.convertMaps(places, _NONE, cv2.CV_16SC2)
    return whole, fractions


def _steps(layout: Layout) -> list[int]:
    return [4 * math.ceil((side + 2 * MARGIN) / _MAP_STEP / 4) for side in layout.page]


def _looked_up(picture: Points, places: Points, fractions: Points = _NONE) -> Points:
    """Between its pixels, at each x and y. Beyond its edge, the edge goes on."""
    return np.asarray(cv2.remap(picture, places, fractions, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE))
