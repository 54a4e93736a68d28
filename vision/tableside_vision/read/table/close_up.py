"""Close-ups, for telling whether a die is the very one that lay there before, and lies the same way."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from tableside_vision.dice import Frame

# In a close-up's pixels, of which a die is `_DIE` wide.
_DIE, _WHOLE = 24, 28
_SLACK = 3
"""How far a die may seem to shift because the camera did."""
_RIM = 5
"""What lies between the whole close-up and the part of it that holds the pips."""
_BLURS = (1.5, 3, 5)
_UNRELATED = 0.7


class CloseUp:
    """Of a die-sized place. Likenesses are 1 for the same, in any light, and about 0 for unrelated."""

    def __init__(self, frame: Frame, x: float, y: float, size: float) -> None:
        side = _WHOLE + 2 * _SLACK
        span = max(1, round(size * side / _DIE))
        patch = cv2.getRectSubPix(frame, (span, span), (x, y))
        # Halving is several times quicker than averaging by any other factor.
        doubled = cv2.resize(patch, (2 * side, 2 * side))
        halved = cv2.resize(doubled, (side, side), interpolation=cv2.INTER_AREA)
        self._picture = cv2.GaussianBlur(halved, (3, 3), 0)

    @property
    def burnt_out(self) -> bool:
        return bool(np.median(self._picture) > 245)

    def likeness(self, other: "CloseUp") -> float:
        return _likeness(self._picture, other._picture)

    def likeness_in_any_focus(self, other: "CloseUp") -> float:
        """Whichever of the two is the more blurred."""
        pairs = ((self._picture, other._picture), (other._picture, self._picture))
        return max(
            _likeness(cv2.GaussianBlur(sharp, (0, 0), blur), soft) for sharp, soft in pairs for blur in _BLURS
        )

    def outline_likeness(self, other: "CloseUp") -> float:
        """Of the bodies alone, which still show when glare or blur has taken the pips."""
        one, two = (cv2.GaussianBlur(it._picture, (0, 0), _BLURS[1]) for it in (self, other))
        fainter, stronger = sorted(cv2.meanStdDev(it)[1].max() / (it.mean() + 8) for it in (one, two))
        return _match(one, two) if 4 * fainter > stronger else 0.0  # Bare table has a slope of light, too.


def _likeness(one: NDArray[Any], other: NDArray[Any]) -> float:
    # Two dice have much the same outline, and a one has the same pip however it is turned.
    if (whole := _match(one, other)) < _UNRELATED:
        return whole
    return min(whole, _match(_inside(one, _RIM), _inside(other, _RIM)))


def _match(one: NDArray[Any], other: NDArray[Any]) -> float:
    template = _inside(one, _SLACK)
    if cv2.meanStdDev(template)[1].max() < 0.5:
        return 0.0  # OpenCV calls a flat picture a perfect match for anything.
    return float(cv2.matchTemplate(other, template, cv2.TM_CCOEFF_NORMED).max())


def _inside(picture: NDArray[Any], rim: int) -> NDArray[Any]:
    return picture[rim:-rim, rim:-rim]
