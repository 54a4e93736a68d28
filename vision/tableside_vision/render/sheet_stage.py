"""Draws a table with a sheet on it and pieces on both, in even light. Any part can be drawn alone."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TypeAlias

import cv2
import numpy as np

from tableside_vision.dice import Frame
from tableside_vision.render.cube import Floats
from tableside_vision.render.dice import Lamp, PlacedDie, draw_dice
from tableside_vision.render.sheet_camera import Camera, Paper
from tableside_vision.render.sheet_cubes import WIDTH, PlacedCube
from tableside_vision.render.sheet_page import Page
from tableside_vision.render.styles import Colour, DieStyle
from tableside_vision.render.surfaces import draw_surface

Box: TypeAlias = tuple[slice, slice]
"""Rows and columns of a frame."""

DIE_WIDTH = 14.0
_MESH = 8
"""Pixels between the places that are worked out exactly."""
_SPARE_TABLE = 25
"""Millimetres of table beyond the view, for the camera to be bumped."""


class Tabletop:
    """The bare table, as far as a camera can see it."""

    def __init__(
        self,
        surface: str,
        camera: Camera,
        rng: np.random.Generator,
        colour: Colour | None = None,
        fills_view: bool = False,
    ) -> None:
        """If it only just `fills_view`, a tray's walls are seen."""
        spare = 0 if fills_view else _SPARE_TABLE
        width, height = camera.size
        seen = camera.places([(0, 0), (width, 0), (width, height), (0, height)])
        self._corner, self._fineness = seen.min(0) - spare, camera.pixels_per_mm
        across, down = self.pixels(seen.max(0) + spare).astype(int)
        self.picture = draw_surface(surface, int(across), int(down), rng, DIE_WIDTH * self._fineness, colour)

    def pixels(self, places: Floats) -> Floats:
        pixels: Floats = (places - self._corner) * self._fineness
        return pixels


class Stage:
    """One camera's view of the paper as it lies."""

    def __init__(self, camera: Camera, tabletop: Tabletop, paper: Paper, page: Page, lamp: Lamp) -> None:
        self.camera, self.paper, self.lamp, self._page = camera, paper, lamp, page
        columns, rows = (np.arange(-1, side // _MESH + 2) * _MESH + (_MESH - 1) / 2 for side in camera.size)
        mesh = np.stack(np.meshgrid(columns, rows), -1)
        flat = camera.places(mesh)
        lifted = camera.places(mesh, paper.height(flat))
        heights = paper.height(lifted)
        self._on_page = self._refined(page.pixels(paper.on_page(lifted)))

        away = np.radians(lamp.direction + camera.towards)
        to_lamp = np.array([np.cos(away), np.sin(away)]) / np.tan(np.radians(lamp.height))
        overhang = paper.beyond(flat + to_lamp * (heights[..., None] + 0.3))
        shade = 1 - (1 - lamp.ambient) * 0.6 * np.clip(0.5 - overhang / 3, 0, 1)
        table = cv2.remap(
            tabletop.picture,
            self._refined(tabletop.pixels(flat)),
            np.empty(0),
            cv2.INTER_LINEAR,
            borderMode=cv2.BORDER_REFLECT,
        )
        down, across = np.gradient(heights, _MESH / camera.pixels_per_mm)
        facing = 1 - (1 - lamp.ambient) * (across * to_lamp[0] + down * to_lamp[1])
        cover = np.clip(0.5 - self._refined(paper.beyond(lifted)) * camera.pixels_per_mm, 0, 1)
        self._table = cv2.multiply(table, _gains(self._refined(shade) * (1 - cover)), scale=1 / 200)
        self._paper_light = _gains(self._refined(facing) * cover)

    def cube(self, cube: PlacedCube, style: DieStyle, width: float = WIDTH) -> PlacedDie:
        foot = self.paper.on_table((cube.x, cube.y))
        if self.paper.beyond(foot[:2]) > 0:
            foot[2] = 0
        return self.camera.block(foot, width, cube.turn + self.paper.turn, style, cube.seed)

    def pixels(self, points: Iterable[Iterable[float]]) -> Floats:
        """Where points of the layout are in the frame."""
        return self.camera.pixels(self.paper.on_table(np.array(list(points), float)))

    def draw(self, pieces: Iterable[PlacedDie], box: Box | None = None) -> Frame:
        width, height = self.camera.size
        box = box or (slice(0, height), slice(0, width))
        part, light = np.array(self._table[box], np.uint8), self._paper_light[box]
        if light.any():
            page = cv2.remap(
                self._page.picture,
                self._on_page[box],
                np.empty(0),
                cv2.INTER_LINEAR,
                borderMode=cv2.BORDER_REPLICATE,
            )
            cv2.add(part, cv2.multiply(page, light, scale=1 / 200), part)
        top, left = box[0].start, box[1].start
        view = replace(self.camera.view, centre=(width / 2 - left, height / 2 - top))
        draw_dice(part, [replace(it, x=it.x - left, y=it.y - top) for it in pieces], view, self.lamp)
        return part

    def _refined(self, coarse: Floats) -> Floats:
        """From the mesh to every pixel."""
        width, height = self.camera.size
        fine = cv2.resize(coarse.astype(np.float32), None, fx=_MESH, fy=_MESH)
        return np.ascontiguousarray(fine[_MESH : _MESH + height, _MESH : _MESH + width], np.float32)


def _gains(levels: Floats) -> Frame:
    """With 200 for no change."""
    return np.asarray(cv2.cvtColor(cv2.convertScaleAbs(levels, alpha=200), cv2.COLOR_GRAY2BGR), np.uint8)
