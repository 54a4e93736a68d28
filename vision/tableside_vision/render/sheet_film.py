"""Films a stage cheaply: only what has changed is drawn again, and a still frame is a mere copy."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace

import cv2
import numpy as np

from tableside_vision.dice import Frame
from tableside_vision.render.dice import PlacedDie
from tableside_vision.render.light import Light, photograph
from tableside_vision.render.sheet_stage import Box, Stage
from tableside_vision.render.sprites import Sprite
from tableside_vision.render.styles import Colour

TAKES = 3
"""Frames of each still scene, which differ in their noise and are shown in turn."""
_SEAM = 4
"""Pixels drawn beyond a patch and thrown away, since blurring spoils its edge."""


class SheetFilm:
    def __init__(self, stage: Stage, light: Light, rng: np.random.Generator) -> None:
        width, height = stage.camera.size
        grain = rng.standard_normal((height + TAKES, width, 3), np.float32) * 32 + 128.5
        self._grain = grain.clip(0, 255).astype(np.uint8)
        self._takes = np.empty((TAKES, height, width, 3), np.uint8)
        self._rng, self._shots = rng, 0
        self.set_up(stage, light)

    def set_up(self, stage: Stage, light: Light) -> None:
        """Everything is to be drawn afresh."""
        self.stage, self.light = stage, light
        even = np.full_like(self._takes[0], 128)
        self._gains = photograph(even, replace(light, blur=0, noise=0, jpeg_quality=None), self._rng)
        self._pieces: set[PlacedDie] | None = None
        self._stale: list[Box] = []

    def redraw(self, x: float, y: float, reach: float) -> None:
        """The page has changed around this pixel."""
        self._stale.append(self._box(x, y, reach))

    def lit(self, colour: Colour) -> Colour:
        """As it looks in the middle of the table."""
        height, width = self._gains.shape[:2]
        blue, green, red = np.minimum(self._gains[height // 2, width // 2] / 128 * colour, 255)
        return int(blue), int(green), int(red)

    def shoot(self, pieces: Sequence[PlacedDie], moving: Iterable[tuple[Sprite, complex]] = ()) -> Frame:
        """A new frame of the pieces at rest, with things that are `moving`, and already lit, above them."""
        if self._pieces is None:
            self._stale = [self._box(0, 0, max(self._gains.shape))]
        else:
            changed = sorted(self._pieces ^ set(pieces), key=lambda it: (it.x, it.y))
            self._stale += [self._box(it.x, it.y, self._reach(it)) for it in changed]
        for box in self._stale:
            self._develop(box, pieces)
        self._pieces, self._stale, self._shots = set(pieces), [], self._shots + 1
        frame: Frame = self._takes[self._shots % TAKES].copy()
        for sprite, place in moving:
            sprite.paste(frame, place.real, place.imag)
        quality = self.light.jpeg_quality
        return photograph(frame, Light(jpeg_quality=quality), self._rng) if quality else frame

    def _reach(self, piece: PlacedDie) -> float:
        """From the middle of its top to the end of its sides and shadow."""
        lamp = self.stage.lamp
        return piece.size * (1.5 + 1 / math.tan(math.radians(lamp.height)) + lamp.softness)

    def _box(self, x: float, y: float, reach: float) -> Box:
        height, width = self._gains.shape[:2]
        top, bottom = np.clip((y - reach, y + reach + 1), 0, height).astype(int).tolist()
        left, right = np.clip((x - reach, x + reach + 1), 0, width).astype(int).tolist()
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
        lit = lit[top : top + rows.stop - rows.start, left : left + columns.stop - columns.start]
        strength = self.light.noise / 32
        for index, take in enumerate(self._takes):
            take[box] = cv2.addWeighted(lit, 1, self._grain[index:][box], strength, -128 * strength)
