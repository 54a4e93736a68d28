"""Tells a cocked die from a flat one seen at an angle.

By itself each looks just like the other. But flat dice all lean as the camera's position says they
should: by a tilt they share, plus a little more the further out in the picture they lie. Under a
camera that stays put, the dice of earlier throws show both.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

# Leans are sines of the angle between the face's normal and the line of sight.
MOST_DISAGREEMENT = math.sin(math.radians(20))
MOST_OVERHEAD_TILT = math.sin(math.radians(24))
# The lean gained per die width from the picture's centre: a lens from 60 down to 6 widths away.
_SPREADS = 1 / np.array([60, 40, 30, 24, 19, 15, 12, 10, 8, 6])
_OVERHEAD_SPREADS = _SPREADS[:8]

MAJORITY = 3

Pairs = NDArray[np.float64]


class Tilt(NamedTuple):
    """Where a die lay, in pixels from the picture's centre, and how its top face leant."""

    x: float
    y: float
    lean: tuple[float, float]


def cocked_among(dice: Sequence[Tilt], earlier: Sequence[Tilt], size: float, overhead: bool) -> list[bool]:
    """Which of the dice, `size` pixels wide, are not lying flat."""

    def judge(stances: Sequence[Tilt]) -> list[bool]:
        places = np.array([(it.x, it.y) for it in stances]) / size
        return cocked_dice(places, np.array([it.lean for it in stances]), overhead)[: len(dice)]

    alone = judge(dice)
    # Three that agree among themselves are flat, even if the camera has been moved since the others lay.
    agreed = len(dice) >= MAJORITY and not any(alone)
    return alone if agreed or len(earlier) < MAJORITY else judge([*dice, *earlier])


def cocked_dice(places: Pairs, leans: Pairs, overhead: bool) -> list[bool]:
    """Which dice are not lying flat. `places` are in die widths from the picture's centre.

    Unless the camera is known to be `overhead`, it may be looking across the table from the near side.
    """
    spreads = _OVERHEAD_SPREADS if overhead else _SPREADS
    slopes = spreads[:, None, None] * places
    tilts = leans - slopes / np.sqrt(1 + np.square(slopes).sum(axis=2, keepdims=True))
    if len(leans) < MAJORITY:
        return _without_majority(tilts, overhead)
    misfits = np.linalg.norm(tilts - np.median(tilts, axis=1, keepdims=True), axis=2)
    best = misfits[misfits.sum(axis=1).argmin()]
    return [bool(misfit > MOST_DISAGREEMENT) for misfit in best]


def _without_majority(tilts: Pairs, overhead: bool) -> list[bool]:
    unexplained = tilts.copy()
    if not overhead:
        unexplained[..., 1] = np.maximum(unexplained[..., 1], 0)
    cocked = np.linalg.norm(unexplained, axis=2).min(axis=0) > MOST_OVERHEAD_TILT
    if len(cocked) == 2 and np.linalg.norm(tilts[:, 0] - tilts[:, 1], axis=1).min() > MOST_DISAGREEMENT:
        cocked[np.linalg.norm(tilts, axis=2).min(axis=0).argmax()] = True
    return [bool(flag) for flag in cocked]
