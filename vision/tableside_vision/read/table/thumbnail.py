"""Small copies of frames that are quick to compare, whatever the light and the camera have done meanwhile.

Light multiplies a picture by something smooth. In the logarithm of the picture it only adds something
smooth, which taking away a blurred copy removes. What is left is the outlines of things.
"""

import math
from functools import cached_property
from typing import Any, Self, TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

from tableside_vision.dice import Frame
from tableside_vision.read.table.masks import Mask, count, over, usual

Move: TypeAlias = NDArray[Any]
"""A 3x3 matrix that takes places in one picture to places in another."""

PIXELS = 176 * 132
TEXTURE_HALO = 6

# In steps of the logarithm, which are a little under 1% each.
LEAST_CHANGE = 8
NOISE_MULTIPLE = 6
"""A pixel has changed when it differs by the first, and by the second times the noise."""
EDGE_ALLOWANCE = 0.4
"""The share of an outline's strength by which it may differ and still be the same outline."""

_BLACK_LEVEL = 32  # Keeps the logarithm from magnifying the noise in shadows.
_LOGARITHM = np.round(255 * np.log1p(np.arange(256) / _BLACK_LEVEL) / math.log1p(255 / _BLACK_LEVEL)).astype(
    np.uint8
)


class Thumbnail:
    def __init__(self, picture: NDArray[Any]) -> None:
        self.picture = picture
        self.size = picture.shape[1], picture.shape[0]

    @classmethod
    def of(cls, frame: Frame) -> Self:
        height, width = frame.shape[:2]
        scale = min(1.0, math.sqrt(PIXELS / (width * height)))
        across, down = (max(1, round(side * scale)) for side in (width, height))
        # Sixteen samples for each pixel calm the noise; averaging them all takes several times as long.
        sampled = cv2.resize(frame, (2 * across, 2 * down))
        return cls(cv2.resize(sampled, (across, down), interpolation=cv2.INTER_AREA))

    @cached_property
    def levels(self) -> NDArray[Any]:
        return cv2.LUT(self.picture, _LOGARITHM)

    @cached_property
    def detail(self) -> NDArray[Any]:
        """How far each pixel is above those around it, about 128."""
        return cv2.addWeighted(self.levels, 1, cv2.blur(self.levels, (7, 7)), -1, 128)

    @cached_property
    def edges(self) -> NDArray[Any]:
        return cv2.morphologyEx(self.detail, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))

    @cached_property
    def grain(self) -> NDArray[Any]:
        """The table's own faint pattern, raised to count for as much as a die's outline."""
        grey = cv2.cvtColor(self.detail, cv2.COLOR_BGR2GRAY)
        return cv2.addWeighted(grey, 8, grey, 0, -7 * 128)

    @cached_property
    def texture(self) -> tuple[NDArray[Any], NDArray[Any]]:
        """The finest pattern in grey levels, and the level that it lies on."""
        grey = cv2.GaussianBlur(
            cv2.cvtColor(self.picture, cv2.COLOR_BGR2GRAY).astype(np.float32), (3, 3), 0.7
        )
        level = cv2.blur(grey, (5, 5))
        return grey - level, level + 4

    @cached_property
    def roughness(self) -> NDArray[Any]:
        return cv2.blur(abs(self.texture[0]), (5, 5))

    @cached_property
    def landmarks(self) -> NDArray[Any]:
        """Corners by which to tell that the camera has moved; spread out, or all would be on the dice."""
        corners = cv2.goodFeaturesToTrack(self.grain, 40, qualityLevel=1e-4, minDistance=14)
        return np.empty((0, 1, 2), np.float32) if corners is None else corners

    @cached_property
    def coarse(self) -> NDArray[Any]:
        return cv2.blur(self.levels, (6, 6))[3::6, 3::6].copy() if min(self.size) > 3 else self.levels

    def oddness(self, page: Mask, bare: Mask) -> Any:
        """How far each pixel is from the usual colour of the table, or of the page, where that is `bare`."""
        oddness = np.zeros_like(page)
        for zone in (page, ~page):
            if count(zone):
                colour: Any = (*usual(self.levels, zone & bare).tolist(), 0)
                cv2.copyTo(largest(cv2.absdiff(self.levels, colour)), zone, oddness)
        return oddness

    def moved_back(self, move: Move) -> "Thumbnail":
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return Thumbnail(cv2.warpAffine(self.picture, move[:2], self.size, None, flags, cv2.BORDER_REPLICATE))


def differences(one: Thumbnail, other: Thumbnail) -> Mask:
    """Where outlines have come, gone or moved."""
    difference = cv2.absdiff(one.detail, other.detail)
    noise = max(cv2.mean(cv2.threshold(difference, LEAST_CHANGE / 2, 0, cv2.THRESH_TRUNC)[1]))
    excess = cv2.addWeighted(difference, 1, cv2.min(one.edges, other.edges), -EDGE_ALLOWANCE, 0)
    changed = over(largest(excess), max(NOISE_MULTIPLE * noise, LEAST_CHANGE))
    # Noise changes lone pixels; a thing changes three or more together.
    return changed & over(cv2.blur(changed, (3, 3)), 255 * 2.5 / 9)


def shade_differs(one: Thumbnail, other: Thumbnail) -> bool:
    """A quick test for something with no sharp outline: whether any part has changed more than the whole."""
    shifts = cv2.subtract(other.coarse, one.coarse, dtype=cv2.CV_16S)
    whole: Any = cv2.mean(shifts)
    return bool(cv2.norm(cv2.subtract(shifts, whole), cv2.NORM_INF) > 1.5 * LEAST_CHANGE)


def darker(one: Thumbnail, other: Thumbnail) -> Mask:
    """Where broad patches have darkened more than the whole."""
    loss = cv2.blur(cv2.subtract(largest(one.levels), largest(other.levels), dtype=cv2.CV_16S), (7, 7))
    return over(loss, float(usual(loss)) + LEAST_CHANGE)


def other_colour(one: Thumbnail, other: Thumbnail, outlines: Mask) -> Mask:
    """Where something else is to be seen. An outline spreads beyond its thing, and the middle of a hand
    has none; but that differs by more than its brightness, which a shadow does not."""
    gains = np.median((other.picture[::6, ::6] + 8.0) / (one.picture[::6, ::6] + 8.0), axis=(0, 1))
    relit = Thumbnail(cv2.transform(one.picture, np.diag(gains)))
    first, second = (cv2.blur(it.picture, (3, 3)).astype(np.float32) + 2 for it in (relit, other))
    before, now = (cv2.transform(it, np.full((1, 3), 1 / 3)) for it in (first, second))
    hue = largest(cv2.absdiff(second, cv2.multiply(first, cv2.merge([cv2.divide(now, before)] * 3))))
    # Noise; a share of the level, for the camera's white balance; and more in a shadow, which has a colour.
    allowed = 3 + 0.07 * now + 0.15 * cv2.absdiff(now, before)
    shifted = over(largest(cv2.absdiff(other.levels, relit.levels)), LEAST_CHANGE)
    return np.asarray((outlines & shifted) | cv2.compare(hue, allowed, cv2.CMP_GT))


def other_texture(one: Thumbnail, other: Thumbnail) -> Mask:
    """Where the finest pattern differs by more than noise. A hand of the table's colour hides it; a shadow
    only dims it. The mask reaches `TEXTURE_HALO` pixels beyond its cause."""
    (before, level_before), (now, level_now) = one.texture, other.texture
    gain = level_now / level_before
    if not 0.7 < usual(other.roughness / (one.roughness * gain + 0.01)) < 1.4:
        return np.zeros(gain.shape, np.uint8)  # The focus has changed, and so has all of it.
    noise = cv2.sqrt(1 + gain * gain)
    difference = (now - before * gain) / noise
    difference = cv2.blur(abs(difference - cv2.blur(difference, (5, 5))), (5, 5))
    least = np.sort(difference[::4, ::4], axis=None)[difference.size // 50]
    excess = difference - 0.35 * one.roughness * gain / noise
    return np.asarray(excess > 1.4 * least + 0.06, np.uint8) * np.uint8(255)


def camera_move(before: Thumbnail, now: Thumbnail) -> Move | None:
    """The shift, turn and zoom that most landmarks agree on, unless that is none at all."""
    starts, enough = before.landmarks, 5
    if len(starts) < enough:
        return None
    stop = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 8, 0.03)
    ends, found, _ = cv2.calcOpticalFlowPyrLK(
        before.grain, now.grain, starts, starts.copy(), winSize=(13, 13), maxLevel=2, criteria=stop
    )
    starts, ends = starts[found.ravel() > 0], ends[found.ravel() > 0]
    if len(starts) < enough or np.sort(abs(ends - starts).max(axis=2), axis=None)[len(starts) // 3] < 0.2:
        return None
    move, agree = cv2.estimateAffinePartial2D(starts, ends, ransacReprojThreshold=0.5, maxIters=100)
    return np.vstack([move, (0, 0, 1)]) if move is not None and agree.sum() >= enough else None


def moved(move: Move, x: float, y: float) -> tuple[float, float]:
    across, down, depth = (move @ (x, y, 1)).tolist()
    return across / depth, down / depth


def largest(picture: NDArray[Any]) -> NDArray[Any]:
    """Of each pixel's three channels."""
    blue, green, red = cv2.split(picture)
    return cv2.max(cv2.max(blue, green), red)
