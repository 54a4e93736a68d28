"""What goes wrong with the camera and the room's light while a film runs."""

import cmath
import math

import cv2
import numpy as np
from cv2.typing import MatLike

# As shares of the picture's width.
FURTHEST_DRIFT = 0.02
DEFOCUS = 0.03
BREATHING = 0.015
"""How much larger the picture is while it is out of focus."""

OVER_EXPOSURE = 3.0
ONSET = 0.25
"""Seconds in which a spell of either comes on, and wears off."""
_COARSE = (32, 24)


class Faults:
    def __init__(self, size: tuple[int, int], rng: np.random.Generator) -> None:
        self.flicker = 0.0
        """The depth of the bands that mains lighting rolls down the picture, from 0 to 1."""
        self.wobble = 0.0
        """How far a hand-held camera sways, as a share of the picture's width."""
        self.drift = 0.0
        """Pixels a second at which the view wanders."""
        self.exposure_lag: float | None = None
        """Seconds that automatic exposure takes to make up most of a change. None is a locked exposure."""
        self.shadow = self.defocused = self.over_exposed = (0.0, 0.0)
        """When each spell starts and ends. In the first, someone's shadow crosses the table."""
        self.size, self._rng = size, rng
        self._seconds, self._drifted, self._heading = 0.0, 0j, rng.uniform(0, math.tau)
        self._gain, self._usual_level = 1.0, 0.0

    def spoil(self, frame: MatLike, seconds: float) -> MatLike:
        """The same frame if nothing is amiss, and otherwise a new one."""
        elapsed, self._seconds = seconds - self._seconds, seconds
        if self.flicker or _depth(self.shadow, seconds):
            frame = cv2.multiply(frame, self._dimming(), scale=1 / 255)
        if (gain := self._expose(frame, elapsed) * OVER_EXPOSURE ** _depth(self.over_exposed, seconds)) != 1:
            frame = cv2.convertScaleAbs(frame, alpha=gain)
        defocus, (x, y) = _depth(self.defocused, seconds), ((side - 1) / 2 for side in self.size)
        sway = self.wobble * self.size[0] * complex(math.sin(4.3 * seconds), math.sin(5.9 * seconds))
        shift = self._wander(elapsed) + sway
        if self.wobble or defocus:
            turn = 50 * self.wobble * math.sin(3.1 * seconds)
            move = np.asarray(cv2.getRotationMatrix2D((x, y), turn, 1 + BREATHING * defocus), float)
            move[:, 2] += (shift.real, shift.imag)
            frame = cv2.warpAffine(frame, move, self.size, borderMode=cv2.BORDER_REPLICATE)
        elif shift:  # in less than half the time
            frame = cv2.getRectSubPix(frame, self.size, (x - shift.real, y - shift.imag))
        if width := int(DEFOCUS * defocus * self.size[0] / 2) * 2:
            frame = cv2.blur(cv2.blur(frame, (width + 1, width + 1)), (width + 1, width + 1))
        return frame

    def _expose(self, frame: MatLike, elapsed: float) -> float:
        """The gain, which is chosen from earlier frames to keep the picture as bright as at first."""
        gain = self._gain
        if self.exposure_lag:
            level = (cv2.mean(cv2.resize(frame, _COARSE, interpolation=cv2.INTER_NEAREST))[1]) + 1
            self._usual_level = self._usual_level or level * gain
            wanted = min(max(self._usual_level / level, 0.5), 2)
            self._gain += (wanted - gain) * (1 - math.exp(-elapsed / self.exposure_lag))
        return gain

    def _wander(self, elapsed: float) -> complex:
        if self.drift:
            if abs(self._drifted) > FURTHEST_DRIFT * self.size[0]:
                self._heading = cmath.phase(-self._drifted)
            self._heading += self._rng.normal(0, math.sqrt(elapsed))
            self._drifted += cmath.rect(self.drift * elapsed, self._heading)
        return self._drifted

    def _dimming(self) -> MatLike:
        x, y = np.meshgrid(np.linspace(0, 1, _COARSE[0]), np.linspace(0, 1, _COARSE[1]))
        level = 1 - self.flicker * (1 + np.sin(2 * np.pi * (3 * y + self._rng.random()))) / 2
        if _depth(self.shadow, self._seconds):
            inside = 0.25 - np.hypot(x - np.interp(self._seconds, self.shadow, (-0.4, 1.4)), (y - 0.8) / 3)
            level *= 1 - 0.45 / (1 + np.exp(-inside * 40))
        coarse: MatLike = cv2.cvtColor(cv2.convertScaleAbs(level, alpha=255), cv2.COLOR_GRAY2BGR)
        return cv2.resize(coarse, self.size)


def _depth(spell: tuple[float, float], seconds: float) -> float:
    """From 0 outside the spell to 1 in the middle of it."""
    return max(0, min(1, (seconds - spell[0]) / ONSET, (spell[1] - seconds) / ONSET))
