"""A table in linear light, and what a lens and a sensor make of it."""

import math
from collections.abc import Callable

import cv2
import numpy as np

from tableside_vision.dice import Frame

DAYLIGHT, DUSK, BULB = (1.0, 1.0, 1.0), (1.15, 1.0, 0.85), (0.6, 1.0, 1.6)
"""Blue, green and red, as a sensor has them."""
FULL_SCALE = 17e6
"""Lux times microseconds times gain at which a perfect white fills the sensor."""
GAMMA = 2.2
SHARE_REFLECTED = (np.arange(256) / 255) ** GAMMA
COLOUR_MATRIX = 1.6
"""The power by which it magnifies a wrong white balance."""
READ_OUT = 18_000
"""Microseconds from the top row to the bottom."""

_LIGHTS = np.array([0, 1, 2, 4, 8, 12, 16, 24, 32, 48, 64]) / 64
TONE_CURVES = {
    "pi-4": (_LIGHTS, (0, 20, 36, 60, 100, 132, 158, 193, 214, 238, 255)),
    "pi-5": (_LIGHTS, (0, 20, 36, 59, 98, 127, 150, 178, 196, 225, 255)),
    "webcam": (_LIGHTS, 255 * _LIGHTS ** (1 / GAMMA)),
}
"""The Pi's are those of libcamera's tuning files for a Module 3."""


class Room:
    """Set its attributes at any time. `on_time` is called as time passes, and may do so."""

    def __init__(self, picture: Frame, lux: float = 300) -> None:
        self.picture = picture
        """What each place reflects, coded as a screen has it. Replace it, and do not draw in it."""
        self.lux, self.tint = lux, DAYLIGHT
        self.flicker, self.mains_hz = 0.0, 50
        """The share by which the light rises and falls."""
        self.dioptres = 2.9
        """The lens position at which the table is sharp."""
        self.seconds = 0.0
        self.on_time: Callable[[], None] = lambda: None
        self._rng = np.random.default_rng(0)
        self._grain = np.empty(0, np.uint8)
        self._last: tuple[object, object, Frame] | None = None

    def clock(self) -> float:
        return self.seconds

    def pass_time(self, seconds: float) -> None:
        self.seconds += seconds
        self.on_time()

    def statistics(self, light: float) -> np.ndarray:
        """Green's share of full scale in some hundreds of places, at this many microseconds times gain."""
        step = max(1, len(self.picture) // 24)
        return np.minimum(SHARE_REFLECTED[self.picture[::step, ::step, 1]] * self.lux * light / FULL_SCALE, 1)

    def photograph(
        self, microseconds: float, gain: float, balance: tuple[float, float, float], blur: float, curve: str
    ) -> Frame:
        """`balance` undoes a tint that equals it. `blur` is the width in pixels of a point's disc."""
        scales = (
            (np.divide(self.tint, balance) ** COLOUR_MATRIX) * self.lux * microseconds * gain / FULL_SCALE
        )
        levels = np.interp(SHARE_REFLECTED[:, None] * scales, *TONE_CURVES[curve]).round().astype(np.uint8)
        flashes = microseconds * self.mains_hz / 500_000
        depth = round(self.flicker * abs(np.sinc(flashes)), 2)
        settings = (levels.tobytes(), round(blur, 1), depth and (depth, self.seconds))
        if not (self._last and self._last[0] is self.picture and self._last[1] == settings):
            picture = cv2.GaussianBlur(self.picture, (0, 0), blur / 4) if blur > 0.6 else self.picture
            picture = self._banded(picture, depth) if depth else picture
            self._last = self.picture, settings, cv2.LUT(picture, levels[None])
        return self._noisy(self._last[2], gain)

    def _banded(self, picture: Frame, depth: float) -> Frame:
        moments = self.seconds + np.linspace(0, READ_OUT / 1e6, len(picture))
        hertz = 2 * self.mains_hz * 1.0005  # neither the mains nor the sensor keeps exact time
        rows = 128 * (1 + depth * np.sin(math.tau * hertz * moments)) ** (1 / GAMMA)
        gains = np.repeat(rows.astype(np.uint8), picture[0].size).reshape(picture.shape)
        return cv2.multiply(picture, gains, scale=1 / 128)

    def _noisy(self, clean: Frame, gain: float) -> Frame:
        spare = 50_000
        if self._grain.size != clean.size + spare:
            self._grain = self._rng.normal(0, 16, clean.size + spare).clip(-127, 127).astype(np.int8)
        start = self._rng.integers(spare)
        grain = self._grain[start : start + clean.size].reshape(clean.shape)
        return cv2.addWeighted(clean, 1, grain, 0.8 * math.sqrt(gain) / 16, 0, dtype=cv2.CV_8U)
