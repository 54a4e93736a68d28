"""Films a stage frame after frame, drawing again only what has changed."""

import math
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np
from cv2.typing import MatLike

from tableside_vision.dice import Frame
from tableside_vision.render.dice import PlacedDie
from tableside_vision.render.faults import Faults
from tableside_vision.render.light import Light, photograph
from tableside_vision.render.sheet_stage import Box, Stage
from tableside_vision.render.sprites import Sprite

_SPARE_GRAIN = 100_000
_GRAIN_STRENGTH = (2 - 4 / math.pi) ** -0.5
"""Gives the difference of two half-normal numbers a deviation of 1."""
_SEAM = 4
"""Pixels drawn beyond a patch and thrown away, since blurring spoils its edge."""


class Film(Faults):
    """Set its attributes between frames. It does what `photograph` does, several times faster."""

    def __init__(self, stage: Stage, light: Light, rng: np.random.Generator, noise: bool = True) -> None:
        super().__init__(stage.camera.size, rng)
        self.stage, self.light = stage, light
        count = math.prod(self.size) * 3 + _SPARE_GRAIN
        self._grain = np.abs(rng.standard_normal(count, np.float32)) if noise else None
        self._pieces: set[PlacedDie] | None = None
        self._stale: list[Box] = []
        self._noise: MatLike | None = None
        self._set_up()

    def redraw(self, place: complex, reach: float) -> None:
        """The page has changed around this pixel."""
        self._stale.append(self._box(place.real, place.imag, reach))

    def shoot(
        self, seconds: float, pieces: Sequence[PlacedDie], moving: Sequence[tuple[Sprite, complex]] = ()
    ) -> Frame:
        """A new frame of the pieces at rest, with things that are `moving` above them."""
        if self._drawn_for != (self.stage, self.light):
            self._set_up()
        changed = self._pieces ^ set(pieces) if self._pieces is not None else ()
        self._stale += [self._box(it.x, it.y, self._reach(it)) for it in sorted(changed, key=lambda it: it.x)]
        for box in self._stale:
            self._develop(box, pieces)
        self._pieces, self._stale = set(pieces), []
        scene = self._still.copy() if moving else self._still
        for sprite, place in moving:
            sprite.paste(scene, place, self._gains)
        frame = np.asarray(self.spoil(scene, seconds), np.uint8)
        fresh = np.empty_like(frame) if frame is self._still else frame
        if self._noise is None:
            fresh[:] = frame
        else:
            starts = self._rng.choice(_SPARE_GRAIN, 2, replace=False)
            more, less = (self._noise[start : start + frame.size].reshape(frame.shape) for start in starts)
            cv2.subtract(cv2.add(frame, more, fresh), less, fresh)
        quality = self.light.jpeg_quality
        return photograph(fresh, Light(jpeg_quality=quality), self._rng) if quality else fresh

    def _set_up(self) -> None:
        """Everything is to be drawn afresh."""
        self._drawn_for = self.stage, self.light
        self._still: Frame = np.full((*self.size[::-1], 3), 128, np.uint8)
        self._gains = photograph(
            self._still, replace(self.light, blur=0, noise=0, jpeg_quality=None), self._rng
        )
        self._pieces, self._stale = None, [self._box(0, 0, max(self.size))]
        if self._grain is not None:
            # One stretch of it is added and another taken away, which is much quicker than signed noise.
            self._noise = cv2.convertScaleAbs(self._grain, alpha=_GRAIN_STRENGTH * self.light.noise).ravel()

    def _reach(self, piece: PlacedDie) -> float:
        """From the middle of its top to the end of its sides and shadow."""
        lamp = self.stage.lamp
        return piece.size * (1.5 + 1 / math.tan(math.radians(lamp.height)) + lamp.softness)

    def _box(self, x: float, y: float, reach: float) -> Box:
        top, bottom = np.clip((y - reach, y + reach + 1), 0, self.size[1]).astype(int).tolist()
        left, right = np.clip((x - reach, x + reach + 1), 0, self.size[0]).astype(int).tolist()
        return slice(top, bottom), slice(left, right)

    def _develop(self, box: Box, pieces: Sequence[PlacedDie]) -> None:
        rows, columns = box
        if not self._gains[box].size:
            return
        x, y = (columns.start + columns.stop) / 2, (rows.start + rows.stop) / 2
        reach = max(columns.stop - x, rows.stop - y) + _SEAM
        wider = self._box(x, y, reach)
        near = [it for it in pieces if max(abs(it.x - x), abs(it.y - y)) < reach + self._reach(it)]
        lit = cv2.multiply(self.stage.draw(near, wider), self._gains[wider], scale=1 / 128)
        if self.light.blur:
            lit = cv2.GaussianBlur(lit, (0, 0), self.light.blur)
        top, left = rows.start - wider[0].start, columns.start - wider[1].start
        self._still[box] = lit[top : top + rows.stop - rows.start, left : left + columns.stop - columns.start]
