"""A pinhole camera over a table, and a sheet of paper lying on it.

Places on the table are in millimetres: x to the right of the picture, y down it, and z up from the table.
Angles are in degrees, clockwise.
"""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import ArrayLike

from tableside_vision.render.cube import Floats
from tableside_vision.render.dice import PlacedDie, Viewpoint
from tableside_vision.render.styles import DieStyle
from tableside_vision.sheets.layout import Point

A4: Point = (210, 297)
LETTER: Point = (215.9, 279.4)


@dataclass(frozen=True)
class Camera:
    size: tuple[int, int]
    pixels_per_mm: float
    """In the middle of the picture."""
    aim: Point = (0, 0)
    """The place on the table that is in the middle of the picture."""
    tilt: float = 0.0
    towards: float = 0.0
    """Which way it is tilted."""
    twist: float = 0.0
    lens: float = 0.83
    """The focal length, as a share of the picture's width."""
    barrel: float = 0.0
    """The share by which the lens draws the picture's corners in."""

    @property
    def view(self) -> Viewpoint:
        return Viewpoint(self.tilt, self.towards + self.twist, self._focal)

    def pixels(self, places: ArrayLike) -> Floats:
        """Where places (n x 3) are in the picture."""
        seen = (np.asarray(places, float) - self._eye) @ self._axes.T
        straight = seen[..., :2] / seen[..., 2:] * self._focal
        pixels: Floats = straight * self._squeeze(straight) + self._middle
        return pixels

    def places(self, pixels: ArrayLike, height: Floats | float = 0.0) -> Floats:
        """The places (n x 2) that these pixels show, at a height above the table."""
        bent = straight = np.asarray(pixels, float) - self._middle
        for _ in range(3 if self.barrel else 0):
            straight = bent / self._squeeze(straight)
        rays = np.concatenate([straight, np.full_like(straight[..., :1], self._focal)], -1) @ self._axes
        places: Floats = self._eye[:2] + rays[..., :2] * ((height - self._eye[2]) / rays[..., 2])[..., None]
        return places

    def block(self, foot: ArrayLike, width: float, turn: float, style: DieStyle, seed: int) -> PlacedDie:
        """A blank cube that stands on this place, ready for `draw_dice` with this camera's `view`."""
        top = np.add(foot, (0, 0, width))
        x, y = self.pixels(top)
        size = width * self._focal / ((top - self._eye) @ self._axes[2])
        return PlacedDie(0, float(x), float(y), float(size), style, turn - self.towards, seed=seed)

    def framing(self, places: ArrayLike, margin: float) -> "Camera":
        """As near as it can come, with these places centred and `margin` millimetres to spare."""
        camera = self
        for _ in range(8):
            pixels = camera.pixels(places)
            low, high = pixels.min(0), pixels.max(0)
            zoom = min(self.size / (high - low + 2 * margin * camera.pixels_per_mm))
            x, y = camera.places((low + high) / 2)
            camera = replace(camera, aim=(float(x), float(y)), pixels_per_mm=camera.pixels_per_mm * zoom)
        return camera

    @property
    def _focal(self) -> float:
        return self.lens * max(self.size)

    @cached_property
    def _middle(self) -> Floats:
        return np.array([side / 2 for side in self.size])

    @cached_property
    def _axes(self) -> Floats:
        """Rows: the picture's right and down, and the line of sight."""
        leaning = _about(0, 180 - self.tilt) @ _about(2, self.towards) @ np.diag([1.0, -1.0, 1.0])
        axes: Floats = _about(2, self.towards + self.twist) @ leaning
        return axes

    @cached_property
    def _eye(self) -> Floats:
        eye: Floats = np.array([*self.aim, 0]) - self._axes[2] * self._focal / self.pixels_per_mm
        return eye

    def _squeeze(self, straight: Floats) -> Floats:
        outward = np.square(straight).sum(-1, keepdims=True) / np.square(self._middle).sum()
        squeeze: Floats = 1 - self.barrel * np.minimum(outward, 2)
        return squeeze


@dataclass(frozen=True)
class Paper:
    """A layout's page, printed in the middle of a sheet of paper."""

    page: Point
    size: Point
    centre: Point = (0, 0)
    turn: float = 0.0
    scale: float = 1.0
    curl: Point = (0, 0)
    """Millimetres by which its sides, and its top and bottom, stand off the table."""
    fold: float = 0.0
    """The height of the ridge left by folding it in half."""

    def on_table(self, points: ArrayLike) -> Floats:
        """Where points of the layout (n x 2) are on the table (n x 3)."""
        offsets = (np.asarray(points, float) - np.divide(self.page, 2)) * self.scale
        places = offsets @ self._axes + self.centre
        return np.concatenate([places, self.height(places)[..., None]], -1)

    def on_page(self, places: ArrayLike) -> Floats:
        points: Floats = self._offsets(places) / self.scale + np.divide(self.page, 2)
        return points

    def height(self, places: ArrayLike) -> Floats:
        across, down = np.moveaxis(np.minimum(np.abs(self._offsets(places)) * 2 / self.size, 1), -1, 0)
        ridge = self.fold * np.maximum(1 - 3 * down, 0) ** 2
        height: Floats = self.curl[0] * across**4 + self.curl[1] * down**4 + ridge
        return height

    def beyond(self, places: ArrayLike) -> Floats:
        """How far outside the paper's edge places are; negative on the paper."""
        distance: Floats = (np.abs(self._offsets(places)) - np.divide(self.size, 2)).max(-1)
        return distance

    @property
    def corners(self) -> Floats:
        """Of the paper, on the table."""
        signs = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
        return self.on_table((signs * self.size / self.scale + self.page) / 2)

    @cached_property
    def _axes(self) -> Floats:
        return _about(2, self.turn)[:2, :2].T

    def _offsets(self, places: ArrayLike) -> Floats:
        offsets: Floats = (np.asarray(places, float) - self.centre) @ self._axes.T
        return offsets


NO_PAPER = Paper((10, 10), (10, 10), centre=(-2000, 0))
"""A scrap that is far out of view, for a table with no sheet."""


def _about(axis: int, degrees: float) -> Floats:
    return np.asarray(cv2.Rodrigues(np.eye(3)[axis] * math.radians(degrees))[0], float)
