"""Thumbnails that are quick to compare, and blind to light, flicker and a wobbling camera.

Light multiplies a picture by something smooth. In the logarithm of the picture it only adds something
smooth, which taking away a blurred copy removes. What is left is the outlines of things.
"""

import math
from functools import cached_property

import cv2
import numpy as np
from cv2.typing import MatLike

from tableside_vision.dice import Frame
from tableside_vision.read.throws.stencil import SMOOTH, Mask, Stencil

# Differences are in steps of the logarithm, and a step is a little under 1%.
LEAST_CHANGE = 8
MOST_NOISE = 28
NOISE_MULTIPLE = 6
"""A pixel has changed when it differs by this multiple of the noise, kept between those two."""
EDGE_ALLOWANCE = 0.3
MOVED_EDGE_ALLOWANCE = 0.5
"""Share of an outline's strength by which it may differ and still be the same outline."""
TRACE_MULTIPLE = 2.1
TRACE_EDGE_ALLOWANCE = 0.25
"""The same for a trace. Noise leaves some of these, but no crowds of them."""

STILL_PIXELS = 3
"""No more than this many pixels of a glimpse change when nothing has moved."""

DARKNESS = 16
SAME_TABLE = 0.8
"""With no grey level above the first, the light is off or the lens is covered, unless the table has kept
the second share of its brightness."""

LANDMARKS = 40
FEWEST_LANDMARKS = 4
LEAST_MOVE = 0.2
"""In a glimpse's pixels. The allowance for edges covers less."""
WORTH_FOLLOWING = 0.95
"""The share of the difference that may be left when the camera's move is undone."""

_BLACK_LEVEL = 32  # Keeps the logarithm from magnifying the noise in shadows.
_STEPS = 255 / math.log1p(255 / _BLACK_LEVEL)
_LOGARITHM = np.round(_STEPS * np.log1p(np.arange(256) / _BLACK_LEVEL)).astype(np.uint8)
_USUAL_NOISE = 3
_GRAIN_GAIN = 8
_LANDMARK_WINDOWS = ((7, 7), (19, 19))
_CLOSE_ENOUGH = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 8, 0.03)
_NEIGHBOURS = np.ones((3, 3), np.uint8)


class Glimpse:
    """A small copy of the view."""

    def __init__(self, view: Frame, stencil: Stencil) -> None:
        self.stencil, self.scale, self.size = stencil, stencil.scale, stencil.size
        # Sixteen samples for each pixel calm the noise; averaging them all would take the whole budget.
        sampled = cv2.resize(view, (2 * self.size[0], 2 * self.size[1]), interpolation=cv2.INTER_LINEAR)
        self._small = cv2.resize(sampled, self.size, interpolation=cv2.INTER_AREA)
        self.levels = cv2.LUT(self._small, _LOGARITHM)
        self.detail = stencil.detail(self.levels)
        self.edges = cv2.morphologyEx(self.detail, cv2.MORPH_GRADIENT, _NEIGHBOURS)

    def blacked_out(self, before: "Glimpse | None") -> bool:
        """Nothing can be seen, and not merely because the last die has left a black table."""
        if self._small.max() >= DARKNESS:
            return False
        return before is None or self._table_level <= SAME_TABLE * before._table_level

    @cached_property
    def _table_level(self) -> float:
        return float(np.median(self.stencil.sample(self._small, 4).max(axis=1)))

    @property
    def brightness(self) -> float:
        return sum(self.stencil.mean(self._small))

    @cached_property
    def rounding(self) -> float:
        """The steps that a little over one grey level makes, in the darkest channel."""
        return 1.25 * _STEPS / (min(self.stencil.mean(self._small)[:3]) + _BLACK_LEVEL)

    @cached_property
    def grey(self) -> MatLike:
        return cv2.cvtColor(self.detail, cv2.COLOR_BGR2GRAY)

    @cached_property
    def grain(self) -> MatLike:
        """The table's own faint pattern, raised to count for as much as a die's outline."""
        return cv2.addWeighted(self.grey, _GRAIN_GAIN, self.grey, 0, 128 * (1 - _GRAIN_GAIN))

    @cached_property
    def credit(self) -> MatLike:
        """How far each pixel's small changes can be believed, up to 255. Dark ones are noisier."""
        lifted = cv2.addWeighted(self._small, 0.5, self._small, 0, _BLACK_LEVEL / 2)
        return cv2.transform(lifted, np.diag(255 / np.maximum(self.stencil.mean(lifted)[:3], 1)))

    @cached_property
    def landmarks(self) -> MatLike | None:
        """Corners by which to tell that the camera has moved, if the view has enough."""
        # Spread out, or they would all be on the dice, which may be gone by then.
        mask = None if self.stencil.whole else self.stencil.inner
        corners = cv2.goodFeaturesToTrack(self.grain, LANDMARKS, qualityLevel=1e-4, minDistance=12, mask=mask)
        return corners if corners is not None and len(corners) >= FEWEST_LANDMARKS else None


class Change:
    """How the view differs from an earlier glimpse of it, once any move of the camera is undone."""

    def __init__(self, before: Glimpse, now: Glimpse, leeway: float = 1.0) -> None:
        self._before, self._now, self._leeway = before, now, leeway
        self._move: MatLike | None = None
        self.mask = self._differences()
        if not self.nothing:
            self._follow_camera()

    @property
    def nothing(self) -> bool:
        return cv2.countNonZero(self.mask) <= STILL_PIXELS

    @property
    def camera_moved(self) -> bool:
        return self._move is not None

    @cached_property
    def arrivals(self) -> Mask:
        """Where something has come into view, rather than gone from it."""
        now, before = self._now, self._before
        sharper = cv2.compare(_grey(now.edges), _grey(self._moved(before.edges, now.edges)), cv2.CMP_GT)
        return cv2.bitwise_and(self.mask, sharper)

    @cached_property
    def traces(self) -> Mask:
        """The changes, with others so faint that only a crowd of them means anything.

        A hand may be the very colour of a wooden table, but it hides the grain, and a shadow does not.
        """
        if self.camera_moved:
            return self.mask  # Undoing a move leaves faint changes everywhere.
        now, before = self._now, self._before
        difference = cv2.addWeighted(now.detail, 1, before.detail, -1, 128)
        fine = cv2.absdiff(difference, cv2.blur(difference, SMOOTH))
        excess = cv2.addWeighted(fine, 1, cv2.min(now.edges, before.edges), -TRACE_EDGE_ALLOWANCE, 0)
        excess = cv2.multiply(excess, cv2.min(now.credit, before.credit), scale=1 / 255)
        limit = max(TRACE_MULTIPLE * self._noise(fine), now.rounding, before.rounding) + 0.5
        return cv2.bitwise_or(cv2.bitwise_and(_over(excess, limit), now.stencil.table), self.mask)

    @cached_property
    def tinged(self) -> Mask:
        """Where the hue has changed, other than as it has all over. Coloured shadows do that too."""
        levels = self._now.levels
        shifts = cv2.subtract(levels, self._moved(self._before.levels, levels), dtype=cv2.CV_32F)
        shifts = cv2.blur(shifts, SMOOTH) - np.median(self._now.stencil.sample(shifts, 6), axis=0)
        blue, green, red = cv2.split(shifts)
        spread = np.maximum(np.maximum(blue, green), red) - np.minimum(np.minimum(blue, green), red)
        return cv2.bitwise_and(np.asarray(spread > LEAST_CHANGE, np.uint8), self._now.stencil.table)

    def place_now(self, x: float, y: float) -> tuple[float, float]:
        """Where a place in the earlier view is in this one, in the view's own pixels."""
        if self._move is None:
            return x, y
        moved = self._move @ np.array([x, y, 1 / self._now.scale])
        return float(moved[0]), float(moved[1])

    def place_before(self, x: float, y: float) -> tuple[float, float]:
        if self._move is None:
            return x, y
        moved = cv2.invertAffineTransform(self._move) @ np.array([x, y, 1 / self._now.scale])
        return float(moved[0]), float(moved[1])

    def _differences(self) -> Mask:
        now, before = self._now, self._before
        difference = cv2.absdiff(now.detail, self._moved(before.detail, now.detail))
        limit = min(max(NOISE_MULTIPLE * self._noise(difference), LEAST_CHANGE), MOST_NOISE) * self._leeway
        shared_edges = cv2.min(now.edges, self._moved(before.edges, now.edges))
        allowance = EDGE_ALLOWANCE if self._move is None else MOVED_EDGE_ALLOWANCE
        changed = _over(cv2.addWeighted(difference, 1, shared_edges, -allowance, 0), limit)
        # Noise changes lone pixels; a thing changes three or more together.
        together = cv2.threshold(cv2.blur(changed, (3, 3)), 255 * 2.5 / 9, 255, cv2.THRESH_BINARY)[1]
        return cv2.bitwise_and(cv2.bitwise_and(changed, together), now.stencil.table)

    def _noise(self, difference: MatLike) -> float:
        """The usual size of a difference, little swayed by the places where something has really changed."""
        return max(self._now.stencil.mean(cv2.threshold(difference, LEAST_CHANGE, 0, cv2.THRESH_TRUNC)[1]))

    def _follow_camera(self) -> None:
        now, before = self._now.grey, self._before.grey
        self._move = _camera_move(self._before, self._now)
        if self._move is None:
            return
        # Weigh outlines only: shifting a picture smooths its noise, which makes any move look good.
        moved, unmoved = (cv2.absdiff(now, earlier) for earlier in (self._moved(before, now), before))
        if _over_noise(moved) < WORTH_FOLLOWING * _over_noise(unmoved):
            self.mask = self._differences()
        else:
            self._move = None

    def _moved(self, earlier: MatLike, present: MatLike) -> MatLike:
        """The earlier picture as the camera would see it now; what it never saw is taken as unchanged."""
        if self._move is None:
            return earlier
        return cv2.warpAffine(
            earlier, self._move, self._now.size, dst=present.copy(), borderMode=cv2.BORDER_TRANSPARENT
        )


def _camera_move(before: Glimpse, now: Glimpse) -> MatLike | None:
    """The shift, turn and zoom that most landmarks agree on, unless that is none at all."""
    if (starts := before.landmarks) is None:
        return None
    columns, rows = np.asarray(starts, int).reshape(-1, 2).T
    contrast = cv2.blur(cv2.absdiff(before.grain, np.full_like(before.grain, 128)), SMOOTH)[rows, columns]
    # Small windows soon see that nothing has moved; along wood grain, only large ones can say how far.
    for window in _LANDMARK_WINDOWS:
        ends, found, misfit = cv2.calcOpticalFlowPyrLK(
            before.grain, now.grain, starts, starts.copy(), winSize=window, maxLevel=2, criteria=_CLOSE_ENOUGH
        )
        # On a plain table the landmarks are only noise, and are found again nowhere.
        followed = (found.ravel() > 0) & (misfit.ravel() < contrast)
        starts, ends, contrast = starts[followed], ends[followed], contrast[followed]
        if len(starts) < FEWEST_LANDMARKS or _shift(starts, ends) < LEAST_MOVE:
            return None
    move, agree = cv2.estimateAffinePartial2D(starts, ends, ransacReprojThreshold=0.6, maxIters=100)
    if move is None or agree.sum() < max(FEWEST_LANDMARKS, len(starts) / 6):
        return None
    return move if _shift(starts, cv2.transform(starts, move)) >= LEAST_MOVE else None


def _shift(starts: MatLike, ends: MatLike) -> float:
    """How far at least two thirds of the landmarks have moved. A hand seldom disturbs so many."""
    return float(np.sort(np.abs(ends - starts).max(axis=2), axis=None)[len(starts) // 3])


def _over(picture: MatLike, limit: float) -> Mask:
    """Where any of the three channels is over the limit."""
    over = cv2.threshold(picture, limit, 255, cv2.THRESH_BINARY)[1]
    return cv2.threshold(_grey(over), 0, 255, cv2.THRESH_BINARY)[1]


def _over_noise(difference: MatLike) -> float:
    capped = cv2.threshold(difference, LEAST_CHANGE, 0, cv2.THRESH_TRUNC)[1]
    return cv2.mean(cv2.threshold(capped, _USUAL_NOISE, 0, cv2.THRESH_TOZERO)[1])[0]


def _grey(picture: MatLike) -> MatLike:
    return cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
