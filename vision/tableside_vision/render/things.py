"""What lies on the simulated table, and where there is room for more.

Places are pixels, as complex numbers.
"""

import cmath
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from tableside_vision.dice import COLOURS, Frame
from tableside_vision.render.cube import Floats
from tableside_vision.render.dice import Lamp, PlacedDie
from tableside_vision.render.hand import Places
from tableside_vision.render.sheet_camera import NO_PAPER, Camera, Paper
from tableside_vision.render.sheet_cubes import WIDTH, PlacedCube, Placer, cube_style
from tableside_vision.render.sheet_page import BLANK, Page
from tableside_vision.render.sheet_scene import may_lie
from tableside_vision.render.sheet_stage import DIE_WIDTH, Stage, Tabletop
from tableside_vision.render.styles import Colour, DieStyle
from tableside_vision.sheets.layout import Layout, Point

BAIZE: Colour = (84, 66, 44)

# In millimetres.
STRIP = 130
"""The table kept in view beside the sheet, for dice."""
MARGIN = 14
"""Around the sheet, so that it can be bumped and stay in view."""

ON_THE_STAND = 90.0
"""The turn that puts a sheet's top edge towards the dice."""

# In dice.
APART = 1.45
FROM_EDGE = 1.2

PILE = (3, 4)
"""Columns and rows of the sheet's spare cubes, in the top corner of the view."""


@dataclass(frozen=True)
class Glare:
    """A patch of the sheet, in the layout's millimetres, in which the tops of cubes mirror the lamp."""

    centre: Point
    radius: float
    strength: float = 2.5
    """As for `PlacedDie.glare`. This much turns any paint white."""

    def at(self, point: Point) -> float:
        """It fades over the outer third of the radius."""
        return self.strength * min(max(3 * (1 - math.dist(point, self.centre) / self.radius), 0), 1)


@dataclass(frozen=True)
class Sheet:
    """It lies on the left of the view, turned by `turn` degrees and printed at `scale`."""

    layout: Layout
    picture: Frame
    turn: float = 0.0
    scale: float = 1.0
    sloppy: float = 0.3
    cube_styles: Mapping[str, DieStyle] = field(default_factory=dict)
    glare: Glare | None = None


class Things:
    """`cubes` are those on the sheet, and `spares` the others."""

    def __init__(
        self,
        size: tuple[int, int],
        sheet: Sheet | None,
        die_size: float | None,
        surface: str | None,
        tilt: float,
        lamp: Lamp,
        rng: np.random.Generator,
    ) -> None:
        self.cubes: list[PlacedCube] = []
        self.dice: list[PlacedDie] = []
        self.spares: list[PlacedDie] = []
        self._sheet, self._rng = sheet, rng
        self._blocks: dict[PlacedCube, PlacedDie] = {}
        self._styles = {colour: cube_style(colour) for colour in COLOURS}
        camera = Camera(size, 3, tilt=tilt, towards=rng.uniform(0, 360) if tilt else 0)
        if sheet:
            page = sheet.layout.page
            paper = Paper(page, page, turn=sheet.turn, scale=sheet.scale, curl=(0.5, 0.5))
            strip = [(paper.corners[:, 0].max() + STRIP, 0, 0)]
            camera = camera.framing(np.vstack([paper.corners, strip]), MARGIN)
            self.die_size = die_size or _size_at(camera, camera.aim)
            self._styles.update(sheet.cube_styles)
        else:
            paper, self.die_size = NO_PAPER, die_size or size[0] / 14
            lens = camera.lens * max(1, 12 * self.die_size / max(size))  # as if cut from a wider view
            camera = replace(camera, pixels_per_mm=self.die_size / DIE_WIDTH, lens=lens)
        self.page = Page(sheet.picture if sheet else BLANK, paper, 1.4 * camera.pixels_per_mm)
        kind, colour = (surface, None) if surface else ("felt" if sheet else "tray", BAIZE)
        self._tabletop = Tabletop(kind, camera, rng, colour, fills_view=not sheet)
        self.stage = Stage(camera, self._tabletop, paper, self.page, lamp)

    @property
    def layout(self) -> Layout:
        return self._placer.layout

    @property
    def pieces(self) -> list[PlacedDie]:
        return [*map(self._block, self.cubes), *self.spares, *self.dice]

    def pixel(self, point: Point | str) -> complex:
        """Of a point of the layout, or the middle of a space."""
        if isinstance(point, str):
            points, depths = self._placer.spots(point)
            return self.pixel(tuple(points[depths.argmax()]))
        return complex(*self.stage.pixels([point])[0])

    def find(self, colour: str, space: str | None) -> complex:
        """Where such a cube is; None is the spare pile, which never runs out."""
        if space is None:
            return next((place_of(it) for it in self.spares if it.style.colour == colour), self._pile[0])
        return place_of(self._block(self._cube(colour, space)))

    def take(self, colour: str, space: str | None) -> None:
        if space is None:
            self.spares = [it for it in self.spares if place_of(it) != self.find(colour, None)]
        else:
            self.cubes.remove(self._cube(colour, space))

    def with_cube(self, colour: str, space: str | None) -> tuple[complex, list[PlacedCube], list[PlacedDie]]:
        """Where one more would stand, and what `cubes` and `spares` would be. A full pile loses its first."""
        if space is None:
            place = complex(self._pile[np.argmax(_gaps(self._pile, self.spares) > 0.6 * self.die_size)])
            spares = [it for it in self.spares if abs(place_of(it) - place) > 0.6 * self.die_size]
            return place, self.cubes, [*spares, self.spare(colour, place, self._rng.uniform(0, 90))]
        cubes = least_pushed(self.cubes, self._placer.add(self.cubes, colour, space))
        return place_of(self._block(cubes[-1])), cubes, self.spares

    def spare(self, colour: str, place: complex, turn: float) -> PlacedDie:
        """A cube that is yet to be put down."""
        return self.piece(0, self._style(colour), place, turn, WIDTH / DIE_WIDTH)

    def piece(self, value: int, style: DieStyle, place: complex, turn: float, dice: float = 1) -> PlacedDie:
        """So many dice wide, and turned so many degrees in the picture."""
        camera, seed = self.stage.camera, int(self._rng.integers(1 << 30))
        nearness = _size_at(camera, camera.places((place.real, place.imag))) / _size_at(camera, camera.aim)
        size = dice * self.die_size * round(nearness, 3)
        return PlacedDie(value, place.real, place.imag, size, style, turn - camera.view.roll, seed=seed)

    def anywhere(self) -> Places:
        """Places to try, in a random order."""
        return np.asarray(self._rng.uniform((0, 0), self.stage.camera.size, (1000, 2)) @ (1, 1j))

    def aim(self) -> complex:
        """Somewhere well inside the open table, for a hand to throw towards."""
        shares = self._rng.uniform(
            (0.8 if self._sheet else 0.25, 0.25), (0.88 if self._sheet else 0.75, 0.75)
        )
        return complex(*shares * self.stage.camera.size)

    def room(
        self,
        places: Places,
        others: Iterable[PlacedDie],
        apart: float = APART,
        on_sheet: bool = False,
        clearance: Callable[[Places], Floats] | None = None,
    ) -> complex | None:
        """The first of the places that is free for a die. `clearance` is from something else in the way."""
        camera, pixels = self.stage.camera, np.column_stack([places.real, places.imag])
        free = np.minimum(pixels, camera.size - pixels).min(1) >= FROM_EDGE * self.die_size - 1e-6
        free &= _gaps(places, [*map(self._block, self.cubes), *self.spares, *others]) >= apart * self.die_size
        if self._sheet or on_sheet:
            paper, on_table = self.stage.paper, camera.places(pixels, DIE_WIDTH)
            free &= may_lie(on_table, DIE_WIDTH, paper, self.layout, on_sheet)
            free &= (paper.beyond(on_table) < 0) | (on_table[:, 0] > paper.centre[0])  # not in the far margin
            free &= np.abs(places[:, None] - self._pile).min(1) >= apart * self.die_size
        if clearance:
            free &= clearance(places) >= self.die_size
        return complex(places[free][0]) if free.any() else None

    def open_table(self, places: Places) -> NDArray[np.bool_]:
        """Which of the places are not on the sheet."""
        on_table = self.stage.camera.places(np.column_stack([places.real, places.imag]))
        return np.asarray(self.stage.paper.beyond(on_table) > 0)

    def shifted(self, die: PlacedDie, distance: float) -> PlacedDie:
        """By so many dice, unless it is hemmed in."""
        around = place_of(die) + distance * self.die_size * np.exp(1j * self._rng.uniform(0, math.tau, 200))
        if (place := self.room(around, [other for other in self.dice if other is not die])) is None:
            return die
        return replace(die, x=place.real, y=place.imag, turn=die.turn + self._rng.uniform(-30, 30))

    def in_the_way(self) -> Places:
        """Of an arm that is to lie on the table: every piece, the sheet, and the middle of the view."""
        grid = np.mgrid[0:1:7j, 0:1:7j].reshape(2, -1).T
        sheet, middle = (
            self.stage.pixels(grid * self.stage.paper.page),
            (0.4 + grid[::2] / 5) * self.stage.camera.size,
        )
        return np.array([*map(place_of, self.pieces), *np.vstack([sheet, middle]) @ (1, 1j)])

    def rearrange(
        self, camera: Camera | None = None, paper: Paper | None = None, lamp: Lamp | None = None
    ) -> None:
        """What is on the paper goes with it."""
        old = self.stage
        camera, paper = camera or old.camera, paper or old.paper
        self.stage = Stage(camera, self._tabletop, paper, self.page, lamp or old.lamp)

        def carried(piece: PlacedDie) -> PlacedDie:
            height = DIE_WIDTH if piece.value else WIDTH
            place, turn = old.camera.places((piece.x, piece.y), height), piece.turn
            if old.paper.beyond(place) < 0:
                place, turn = paper.on_table(old.paper.on_page(place))[:2], turn + paper.turn - old.paper.turn
            x, y = camera.pixels((*place, height)).tolist()
            return replace(piece, x=x, y=y, turn=turn)

        self.dice, self.spares = [*map(carried, self.dice)], [*map(carried, self.spares)]
        self._blocks.clear()

    def shoved(self, place: Point, mm: float, home: Point) -> Point:
        """Roughly homewards, so that many bumps do not add up."""
        back = complex(*home) - complex(*place)
        way = cmath.phase(back) + self._rng.uniform(-1, 1) * (0.8 if back else math.pi)
        return place[0] + mm * math.cos(way), place[1] + mm * math.sin(way)

    @property
    def _placer(self) -> Placer:
        if not (sheet := self._sheet):
            raise ValueError("there is no sheet on this table")
        return Placer(sheet.layout, self._rng, WIDTH / sheet.scale, sheet.sloppy)

    @property
    def _pile(self) -> Places:
        rows, columns = np.divmod(np.arange(math.prod(PILE)), PILE[0])
        pitch = 1.5 * WIDTH * self.stage.camera.pixels_per_mm
        return np.asarray(self.stage.camera.size[0] + (-1.5 - columns + 1j * (1.5 + rows)) * pitch)

    def _style(self, colour: str) -> DieStyle:
        if colour not in self._styles:
            raise ValueError(f"there is no {colour} cube; cubes are {', '.join(self._styles)}")
        return self._styles[colour]

    def _cube(self, colour: str, space: str) -> PlacedCube:
        for cube in self.cubes:
            if (cube.colour, cube.space) == (colour, space):
                return cube
        raise ValueError(f"there is no {colour} cube in {space}")

    def _block(self, cube: PlacedCube) -> PlacedDie:
        if cube not in self._blocks:
            glare = self._sheet.glare.at((cube.x, cube.y)) if self._sheet and self._sheet.glare else 0
            self._blocks[cube] = replace(self.stage.cube(cube, self._style(cube.colour)), glare=glare)
        return self._blocks[cube]


def least_pushed(before: Sequence[PlacedCube], after: Sequence[PlacedCube]) -> list[PlacedCube]:
    """Cubes that make room for one more are pushed aside, and do not change places with each other."""
    cubes = list(after)
    for space in {old.space for old, new in zip(before, after, strict=False) if old != new}:
        there = [number for number, cube in enumerate(after) if cube.space == space]
        olds = [complex(cube.x, cube.y) for cube in before if cube.space == space]
        places = min(
            permutations(after[number] for number in there),
            key=lambda news: sum(abs(complex(b.x, b.y) - a) ** 2 for a, b in zip(olds, news, strict=False)),
        )
        for number, place in zip(there, places, strict=True):
            cubes[number] = replace(after[number], x=place.x, y=place.y, turn=place.turn)
    return cubes


def place_of(piece: PlacedDie) -> complex:
    return complex(piece.x, piece.y)


def _gaps(places: Places, pieces: Sequence[PlacedDie]) -> Floats:
    """From each place to the nearest piece."""
    return np.asarray(np.abs(places[:, None] - [*map(place_of, pieces)]).min(1, initial=math.inf))


def _size_at(camera: Camera, place: Iterable[float]) -> float:
    """Of a die on this place of the table, in pixels."""
    return camera.block((*place, 0), DIE_WIDTH, 0, cube_style("white"), 0).size
