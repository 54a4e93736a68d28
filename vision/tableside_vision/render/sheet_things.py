"""What lies on a table with a sheet: the paper, its cubes, the spare ones and the dice."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from tableside_vision.dice import COLOURS, Frame
from tableside_vision.render.dice import Lamp, PlacedDie
from tableside_vision.render.sheet_camera import Camera, Paper
from tableside_vision.render.sheet_cubes import WIDTH, PlacedCube, Placer, cube_style
from tableside_vision.render.sheet_page import Page
from tableside_vision.render.sheet_scene import scatter
from tableside_vision.render.sheet_stage import DIE_WIDTH, Stage, Tabletop
from tableside_vision.render.styles import Colour, DieStyle
from tableside_vision.sheets.layout import Layout, Point

# In millimetres.
STRIP = 130
"""The table kept in view beside the sheet, for dice."""
MARGIN = 14
"""Around the sheet, so that it can be bumped and stay in view."""
PILE = (3, 4)
"""Columns and rows of the spare cubes, in the top corner of the view."""


class Things:
    """`cubes` are those on the sheet. Places are pixels, as complex numbers."""

    def __init__(
        self,
        layout: Layout,
        picture: Frame,
        camera: Camera,
        paper: Paper,
        ground: tuple[str, Colour | None],
        lamp: Lamp,
        sloppy: float,
        rng: np.random.Generator,
    ) -> None:
        corners = paper.corners
        strip = [(corners[:, 0].max() + STRIP, 0, 0)]
        camera = camera.framing(np.vstack([corners, strip]), MARGIN)
        self.layout, self._rng = layout, rng
        self.page = Page(picture, paper, 1.4 * camera.pixels_per_mm)
        self._tabletop = Tabletop(ground[0], camera, rng, ground[1])
        self.stage = Stage(camera, self._tabletop, paper, self.page, lamp)
        self._placer = Placer(layout, rng, WIDTH / paper.scale, sloppy)
        self.cube_styles = {colour: cube_style(colour) for colour in COLOURS}
        self.cubes: list[PlacedCube] = []
        self.dice: list[PlacedDie] = []
        self._spares: dict[int, PlacedDie] = {}
        self._blocks: dict[PlacedCube, PlacedDie] = {}

    @property
    def pieces(self) -> list[PlacedDie]:
        return [*map(self._block, self.cubes), *self._spares.values(), *self.dice]

    def pixel(self, point: Point) -> complex:
        """Of a point of the layout."""
        return complex(*self.stage.pixels([point])[0])

    def middle(self, space: str) -> Point:
        points, depths = self._placer.spots(space)
        x, y = points[depths.argmax()]
        return x, y

    def find(self, colour: str, space: str | None) -> complex:
        """Where such a cube is; None is the spare pile, which never runs out."""
        if space is None:
            spare = self._spares.get(self._spare(colour))
            return _place(spare) if spare else self._slot(0)
        return _place(self._block(self._cube(colour, space)))

    def take(self, colour: str, space: str | None) -> None:
        if space is None:
            self._spares.pop(self._spare(colour), None)
        else:
            self.cubes.remove(self._cube(colour, space))

    def put(self, colour: str, space: str | None) -> complex:
        if colour not in self.cube_styles:
            raise ValueError(f"there is no {colour} cube; cubes are {', '.join(self.cube_styles)}")
        if space is not None:
            self.cubes = self._placer.add(self.cubes, colour, space)
            return _place(self._block(self.cubes[-1]))
        slot = next((slot for slot in range(math.prod(PILE)) if slot not in self._spares), 0)
        camera, place = self.stage.camera, self._slot(slot)
        foot = np.append(camera.places((place.real, place.imag), WIDTH), 0)
        self._spares[slot] = camera.block(
            foot, WIDTH, self._rng.uniform(0, 90), self.cube_styles[colour], slot
        )
        return place

    def landings(
        self, faces: Sequence[tuple[int, str]], styles: Mapping[str, DieStyle], on_sheet: int
    ) -> list[PlacedDie]:
        """Where dice would come to lie, the first so many on the sheet."""
        pile = [
            PlacedDie(0, it.real, it.imag, self._slot_width) for it in map(self._slot, range(math.prod(PILE)))
        ]
        landed: list[PlacedDie] = []
        for index, (value, colour) in enumerate(faces):
            if not 1 <= value <= 6 or colour not in styles:
                raise ValueError(f"there is no {colour} {value}; dice are 1 to 6, in {', '.join(styles)}")
            die, others = PlacedDie(value, 0, 0, DIE_WIDTH, styles[colour]), self.pieces + pile + landed
            landed += scatter(die, self.stage, self.layout, others, self._rng, on_sheet=index < on_sheet)
            if len(landed) == index:
                raise ValueError("there is no room on the table for another die; clear it first")
        return landed

    def rearrange(self, camera: Camera, paper: Paper, lamp: Lamp) -> None:
        """What is on the paper goes with it."""
        old, self.stage = self.stage, Stage(camera, self._tabletop, paper, self.page, lamp)

        def carried(piece: PlacedDie) -> PlacedDie:
            width = DIE_WIDTH if piece.value else WIDTH
            place, turn = old.camera.places((piece.x, piece.y), width), piece.turn + camera.towards
            foot = np.append(place, 0)
            if old.paper.beyond(place) < 0:
                foot, turn = paper.on_table(old.paper.on_page(place)), turn + paper.turn - old.paper.turn
            return replace(camera.block(foot, width, turn, piece.style, piece.seed), value=piece.value)

        self.dice = [carried(die) for die in self.dice]
        self._spares = {slot: carried(spare) for slot, spare in self._spares.items()}
        self._blocks.clear()

    def _cube(self, colour: str, space: str) -> PlacedCube:
        for cube in self.cubes:
            if (cube.colour, cube.space) == (colour, space):
                return cube
        raise ValueError(f"there is no {colour} cube in {space}")

    def _block(self, cube: PlacedCube) -> PlacedDie:
        if cube not in self._blocks:
            self._blocks[cube] = self.stage.cube(cube, self.cube_styles[cube.colour])
        return self._blocks[cube]

    def _spare(self, colour: str) -> int:
        return next((slot for slot, it in self._spares.items() if it.style.colour == colour), -1)

    @property
    def _slot_width(self) -> float:
        return 1.5 * WIDTH * self.stage.camera.pixels_per_mm

    def _slot(self, slot: int) -> complex:
        row, column = divmod(slot, PILE[0])
        return self.stage.camera.size[0] + complex(-1.5 - column, 1.5 + row) * self._slot_width


def _place(piece: PlacedDie) -> complex:
    return complex(piece.x, piece.y)
