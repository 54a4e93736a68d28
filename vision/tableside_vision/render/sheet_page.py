"""A printed page, and what a pencil and a rubber do to it."""

import math

import cv2
import numpy as np

from tableside_vision.dice import Frame
from tableside_vision.render.cube import Floats
from tableside_vision.render.sheet_camera import Paper
from tableside_vision.render.styles import Colour
from tableside_vision.sheets.layout import Circle, Layout, Point

WHITE_PAPER: Colour = (232, 234, 234)
GRAPHITE = 0.75
"""The share of the light that the blackest pencil takes."""
RUBBER = 1.5
"""How far rubbing out reaches, in radii of the circle."""
BLANK: Frame = np.full((8, 8, 3), 255, np.uint8)
_SHIFT = 4


class Page:
    """`picture` is of the whole sheet of paper, margins and all."""

    def __init__(
        self,
        printed: Frame,
        paper: Paper,
        pixels_per_mm: float,
        tint: Colour = WHITE_PAPER,
        toner: float = 0.85,
    ) -> None:
        """`toner` is the share of the light that black print takes."""
        self._fineness = pixels_per_mm * paper.scale
        self._origin = np.subtract(np.divide(paper.size, paper.scale), paper.page) / 2
        across, down = (round(side * self._fineness) for side in paper.page)
        small = cv2.resize(printed, (across, down), interpolation=cv2.INTER_AREA)
        place = np.column_stack([np.diag(np.multiply(paper.page, self._fineness) / (across, down)), (0, 0)])
        place[:, 2] = self.pixels(0.5 * np.divide(paper.page, (across, down)))
        size = [round(side * pixels_per_mm) for side in paper.size]
        inked = cv2.warpAffine(small, place, size, flags=cv2.INTER_CUBIC, borderValue=(255, 255, 255))
        shades = np.column_stack([np.diag(tint) * toner / 255, np.multiply(tint, 1 - toner)])
        self._clean = cv2.transform(inked, shades)
        self._pencil = np.zeros(inked.shape[:2], np.uint8)
        self.picture = np.array(self._clean, np.uint8)

    def pixels(self, points: Floats) -> Floats:
        """Where points of the layout are in the picture."""
        pixels: Floats = (points + self._origin) * self._fineness - 0.5
        return pixels

    def fill(self, circle: Circle, rng: np.random.Generator, pressure: float = 0.8) -> None:
        """Scribble to and fro over it, or round and round."""
        if rng.random() < 0.7:
            along = np.linspace(-0.9, 0.9, int(rng.integers(8, 15)))
            stroke = along + 1j * np.sqrt(1 - along**2) * (-1) ** np.arange(len(along))
        else:
            stroke = np.linspace(0.05, 0.95, 45) * np.exp(1j * np.linspace(0, 4.5 * math.tau, 45))
        stroke = stroke * np.exp(1j * rng.uniform(0, math.tau)) * rng.uniform(0.85, 1.2)
        stroke += rng.normal(0, 0.08, len(stroke)) + complex(*rng.normal(0, 0.1, 2))
        points = np.column_stack([stroke.real, stroke.imag]) * circle.radius + circle[:2]
        self._draw(points, rng.uniform(0.5, 0.8), pressure, rng)

    def rub_out(self, circle: Circle, left: float = 0.15) -> None:
        """A smudge stays, with this share of the pencil in it."""
        near = self._around(np.array([circle[:2]]), RUBBER * circle.radius)
        self._pencil[near] = cv2.GaussianBlur(self._pencil[near], (0, 0), 0.5 * self._fineness) * left
        self._show(near)

    def write(self, start: Point, length: float, rng: np.random.Generator, pressure: float = 0.8) -> None:
        """A word in joined-up writing that nobody could read."""
        along = np.linspace(0, length, int(length * 8))
        loops = np.cumsum(rng.uniform(0.1, 0.7, len(along)))
        heights = np.interp(
            along, np.arange(0, length + 2, 2), rng.uniform(0.6, 2, math.ceil(length / 2) + 1)
        )
        rise = heights * np.sin(loops)
        points = np.column_stack(
            [along + 0.7 * np.cos(loops) + 0.3 * rise, along * rng.normal(0, 0.04) - rise]
        )
        self._draw(points + start, rng.uniform(0.3, 0.5), pressure, rng)

    def write_on(self, layout: Layout, words: int, rng: np.random.Generator, pressure: float = 0.8) -> None:
        """Up to so many words, anywhere but over the circles and markers."""
        kept_clear = [circle[:2] for circle in layout.circles.values()]
        kept_clear += [marker.centre for marker in layout.markers.values()]
        clearance = np.array([6] * len(layout.circles) + [marker.width for marker in layout.markers.values()])
        for _ in range(words):
            length = rng.uniform(4, 26)
            x, y = rng.uniform((12, 15), (layout.page[0] - length - 12, layout.page[1] - 15))
            gaps = np.abs(np.reshape(kept_clear, (-1, 2)) - (x + length / 2, y)) - (length / 2, 1)
            if (gaps.max(1) > clearance).all():
                self.write((x, y), length, rng, pressure)

    def _draw(self, points: Floats, width: float, pressure: float, rng: np.random.Generator) -> None:
        near = self._around(points, 1)
        stroke = np.zeros_like(self._pencil[near])
        if not stroke.size:
            return
        pixels = np.round((self.pixels(points) - (near[1].start, near[0].start)) * 2**_SHIFT).astype(np.int32)
        thickness = max(1, int(width * self._fineness))
        cv2.polylines(stroke, [pixels], False, (255,), thickness, cv2.LINE_AA, _SHIFT)
        grainy = stroke * rng.uniform(0.7, 1, stroke.shape) * pressure
        self._pencil[near] = np.maximum(self._pencil[near], grainy)
        self._show(near)

    def _around(self, points: Floats, margin: float) -> tuple[slice, slice]:
        left, top = np.maximum(self.pixels(points.min(0) - margin).round(), 0).astype(int)
        right, bottom = np.maximum(self.pixels(points.max(0) + margin).round() + 1, 0).astype(int)
        return slice(top, bottom), slice(left, right)

    def _show(self, near: tuple[slice, slice]) -> None:
        self.picture[near] = self._clean[near] * (1 - self._pencil[near][..., None] * (GRAPHITE / 255))
