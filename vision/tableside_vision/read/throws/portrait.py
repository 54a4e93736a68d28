"""Close-ups, for telling whether a die is the very one that lay there before, and lies the same way."""

import cmath
import math

import cv2
import numpy as np
from cv2.typing import MatLike

from tableside_vision.dice import Die, Frame

# In a close-up's pixels, of which a die is `_DIE` wide.
_DIE = 24
_SLACK = 2
"""How far a die may seem to shift because the camera did."""
_WHOLE = 28
_RIM = 5
"""What lies between the whole close-up and the part of it that holds the pips."""

_COARSE_DIE = 12
_TOUCHING = 1.08  # In dice, from middle to middle.
_SAME_COLOUR = 0.14  # Share of the brightest channel.
_A_FACE = 0.4  # Share of a face that is not pips, at least.

_OVER_A_PIP = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (9, 9))
_DARK = 16

_BLANK = 0.5
"""Grey levels of contrast under which a close-up is blank."""


class Portrait:
    """The look of one die-sized place."""

    def __init__(self, view: Frame, x: float, y: float, size: float) -> None:
        self._size = size
        self._whole = _inside(_close_up(view, x, y, size), _SLACK)

    def likeness(self, view: Frame, x: float, y: float) -> float:
        """How like the portrait this place is, in whatever light: 1 for the same, about 0 for unrelated."""
        close_up = _close_up(view, x, y, self._size)
        # Two dice have much the same outline, and a one has the same pip however it is turned.
        return min(_match(close_up, self._whole), _match(_inside(close_up, _RIM), _inside(self._whole, _RIM)))

    def spottiness(self, earlier: "Portrait") -> float:
        """The contrast of pip-sized marks that the earlier portrait lacks. A shadow makes none."""
        change = np.log((self._whole.mean(axis=2) + _DARK) / (earlier._whole.mean(axis=2) + _DARK))
        marks = (
            cv2.morphologyEx(change, kind, _OVER_A_PIP) for kind in (cv2.MORPH_TOPHAT, cv2.MORPH_BLACKHAT)
        )
        return max(float(_inside(mark, _RIM + 1).max()) for mark in marks)

    def difference(self, view: Frame, x: float, y: float) -> float:
        """In grey levels. Unlike `likeness`, it serves for a place with nothing much in it."""
        close_up = _close_up(view, x, y, self._size)
        squares = cv2.matchTemplate(close_up, self._whole, cv2.TM_SQDIFF)
        return math.sqrt(max(float(squares.min()), 0) / self._whole.size)


def same_colour_beside(view: Frame, earlier: Frame, die: Die, was_at: tuple[float, float]) -> list[complex]:
    """Places touching a die that have newly taken its colour, over more of them than its side could."""
    span, step = round(4 * die.size), die.size / _COARSE_DIE
    now, before = (
        cv2.resize(cv2.getRectSubPix(picture, (span, span), place), (4 * _COARSE_DIE,) * 2).astype(np.float32)
        for picture, place in ((view, (die.x, die.y)), (earlier, was_at))
    )
    body = np.median(_inside(now, round(1.65 * _COARSE_DIE)), axis=(0, 1))
    slack = _SAME_COLOUR * (body.max() + _DARK)
    is_now = cv2.inRange(now, body - slack, body + slack)
    was = cv2.inRange(before, body - 2 * slack, body + 2 * slack)  # Or white paper in shade would pass.
    share = cv2.blur(cv2.subtract(is_now, was), (_COARSE_DIE * 3 // 4,) * 2) / 255
    offsets = (cmath.rect(_TOUCHING * _COARSE_DIE, turn * math.tau / 16) for turn in range(16))
    return [
        complex(die.x, die.y) + offset * step
        for offset in offsets
        if share[round(2 * _COARSE_DIE + offset.imag), round(2 * _COARSE_DIE + offset.real)] > _A_FACE
    ]


def _close_up(view: Frame, x: float, y: float, size: float) -> MatLike:
    side = _WHOLE + 2 * _SLACK
    span = max(1, round(size * side / _DIE))
    square = cv2.resize(
        cv2.getRectSubPix(view, (span, span), (x, y)), (side, side), interpolation=cv2.INTER_AREA
    )
    return cv2.GaussianBlur(square, (3, 3), 0)


def _inside(picture: MatLike, rim: int) -> MatLike:
    return picture[rim:-rim, rim:-rim]


def _match(close_up: MatLike, portrait: MatLike) -> float:
    if cv2.meanStdDev(portrait)[1].max() < _BLANK:
        return 0.0  # OpenCV calls a perfectly flat picture a perfect match for anything.
    return float(cv2.matchTemplate(close_up, portrait, cv2.TM_CCOEFF_NORMED).max())
