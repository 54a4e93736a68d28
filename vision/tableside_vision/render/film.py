"""Films a scene frame after frame: the room's light, and what can go wrong with it and with the camera."""

import math
from dataclasses import replace

import cv2
import numpy as np
from cv2.typing import MatLike

from tableside_vision.dice import Frame
from tableside_vision.render.light import Light, photograph

_SPARE_GRAIN = 100_000
_COARSE = (32, 24)


class Film:
    """Set its attributes between frames. It does what `photograph` does, several times faster."""

    def __init__(self, size: tuple[int, int], light: Light, noise: bool, rng: np.random.Generator) -> None:
        self.light = light
        self.flicker = 0.0
        """The depth of the bands that mains lighting rolls down the picture, from 0 to 1."""
        self.wobble = 0.0
        """How far a hand-held camera sways, as a share of the picture's width."""
        self.shadow: float | None = None
        """Where someone's shadow falls, from 0 at the left edge to 1 at the right."""
        self._size, self._rng = size, rng
        self._lit: tuple[Light, Frame] | None = None
        self._last: tuple[Frame, Light, MatLike] | None = None
        self._grain = None
        if noise:
            count = size[0] * size[1] * 3 + _SPARE_GRAIN
            self._grain = (rng.standard_normal(count, np.float32) * 32 + 128.5).clip(0, 255).astype(np.uint8)

    def shoot(self, scene: Frame, seconds: float) -> Frame:
        """A new frame. Showing the same scene object again is quick, so never change one in place."""
        frame = exposed = self._expose(scene)
        if self.shadow is not None or self.flicker:
            frame = cv2.multiply(frame, self._dimming(), scale=1 / 255)
        if self.wobble:
            frame = cv2.warpAffine(frame, self._sway(seconds), self._size, borderMode=cv2.BORDER_REPLICATE)
        if self._grain is not None and self.light.noise:
            start = int(self._rng.integers(_SPARE_GRAIN))
            grain, strength = (
                self._grain[start : start + frame.size].reshape(frame.shape),
                self.light.noise / 32,
            )
            frame = cv2.addWeighted(frame, 1, grain, strength, -128 * strength)
        if self.light.jpeg_quality:
            return photograph(
                np.asarray(frame, np.uint8), Light(jpeg_quality=self.light.jpeg_quality), self._rng
            )
        return np.asarray(frame.copy() if frame is exposed else frame, np.uint8)

    def _expose(self, scene: Frame) -> MatLike:
        if self._last and self._last[0] is scene and self._last[1] == self.light:
            return self._last[2]
        if self._lit is None or self._lit[0] != self.light:
            bare = replace(self.light, blur=0, noise=0, jpeg_quality=None)
            self._lit = self.light, photograph(np.full_like(scene, 128), bare, self._rng)
        if self._last and self._last[1] == self.light:
            frame = self._last[2]
            self._retouch(frame, scene, cv2.absdiff(scene, self._last[0]), self._lit[1])
        else:
            frame = self._through_lens(scene, self._lit[1])
        self._last = scene, self.light, frame
        return frame

    def _retouch(self, frame: MatLike, scene: Frame, changes: MatLike, gains: Frame) -> None:
        """Expose again only the part of the scene that has changed."""
        left, top, wide, tall = cv2.boundingRect(changes.reshape(len(changes), -1))
        left, right, bottom = left // 3, (left + wide) // 3 + 1, top + tall
        spread = math.ceil(3 * self.light.blur) + 1
        inner, outer = (
            np.s_[max(top - rim, 0) : bottom + rim, max(left - rim, 0) : right + rim]
            for rim in (spread, 2 * spread)
        )
        patch = self._through_lens(scene[outer], gains[outer])
        down, across = (part.start - whole.start for part, whole in zip(inner, outer, strict=True))
        rows, columns = frame[inner].shape[:2]
        frame[inner] = patch[down : down + rows, across : across + columns]

    def _through_lens(self, scene: Frame, gains: Frame) -> MatLike:
        lit = cv2.multiply(scene, gains, scale=1 / 128)
        return cv2.GaussianBlur(lit, (0, 0), self.light.blur) if self.light.blur else lit

    def _dimming(self) -> MatLike:
        x, y = np.meshgrid(np.linspace(0, 1, _COARSE[0]), np.linspace(0, 1, _COARSE[1]))
        level = 1 - self.flicker * (1 + np.sin(2 * np.pi * (3 * y + self._rng.random()))) / 2
        if self.shadow is not None:
            inside = 0.25 - np.hypot(x - self.shadow, (y - 0.8) / 3)
            level *= 1 - 0.45 / (1 + np.exp(-inside * 40))
        coarse: MatLike = cv2.cvtColor(cv2.convertScaleAbs(level, alpha=255), cv2.COLOR_GRAY2BGR)
        return cv2.resize(coarse, self._size)

    def _sway(self, seconds: float) -> MatLike:
        width, height = self._size
        turn = 50 * self.wobble * math.sin(3.1 * seconds)
        across, down = (self.wobble * width * math.sin(rate * seconds) for rate in (4.3, 5.9))
        spin = cv2.getRotationMatrix2D((width / 2, height / 2), turn, 1)
        return cv2.add(spin, np.array([(0, 0, across), (0, 0, down)]))
