"""What the cube network sees on a flattened sheet: cubes, dice, and whatever else lies over the print."""

import math
from dataclasses import dataclass
from functools import cache

import numpy as np

from tableside_vision.dice import Frame
from tableside_vision.read.finder import shrink
from tableside_vision.read.nets import Floats, chance, peaks, run, unfold
from tableside_vision.read.sheet import lines, nets
from tableside_vision.read.sheet.placement import MARGIN, Placement, Points
from tableside_vision.sheets.layout import Layout

CUBE_WIDTH, DIE_WIDTH = 8.3, 15.0
"""In the layout's millimetres, on a sheet that is printed a little small."""
LEAST_HEAT, PLAIN_TO_SEE = 0.18, 0.7
"""A spot between these gets a second look."""
CELL_MM = nets.CELL / nets.COARSE


@dataclass(frozen=True)
class Piece:
    """A cube or a die. Its `middle` is where the point half-way up it appears, on the sheet."""

    middle: Points
    lean: Points
    """From its foot to its top, as they appear."""
    heat: float

    @property
    def foot(self) -> Points:
        return self.middle - self.lean / 2

    @property
    def top(self) -> Points:
        return self.middle + self.lean / 2


@dataclass(frozen=True)
class Sight:
    cubes: list[Piece]
    dice: list[Piece]
    cover: Floats
    """The chance, in cells of `CELL_MM`, that something else hides the paper."""
    white: Frame
    """The colour of bare paper, in the same cells."""


def look(frame: Frame, placement: Placement) -> Sight:
    coarse = placement.flatten(frame, nets.COARSE)
    white, eye = nets.paper_white(coarse), placement.eye(frame)
    across, down = (
        (np.arange(side, dtype=np.float32) / nets.COARSE - MARGIN) for side in coarse.shape[1::-1]
    )
    rise = float(eye[2]) - CUBE_WIDTH
    leans: list[Points] = [(across - float(eye[0])) / rise, (down[:, None] - float(eye[1])) / rise]
    planes = nets.cube_input(nets.under_white_light(coarse, white), _printed(placement.layout), leans)
    maps = _maps(planes)
    cubes = _pieces(maps, nets.CUBE, CUBE_WIDTH, eye)
    if any(cube.heat < PLAIN_TO_SEE and placement.layout.space_at(*cube.foot) for cube in cubes):
        maps = (maps + _maps_upside_down(planes)) / 2
        cubes = _pieces(maps, nets.CUBE, CUBE_WIDTH, eye)
    return Sight(cubes, _pieces(maps, nets.DIE, DIE_WIDTH, eye), chance(maps[nets.COVER]), white)


def cells_at(places: Points, shape: tuple[int, ...]) -> tuple[Points, Points]:
    """The rows and columns of these places, in a map of cells."""
    columns, rows = ((places + MARGIN) / CELL_MM).astype(int).clip(0, (shape[1] - 1, shape[0] - 1)).T
    return rows, columns


@cache
def _printed(layout: Layout) -> Frame:
    return shrink(lines.drawing(layout, 2 * nets.COARSE), 0.5)


def _maps(planes: Floats) -> Floats:
    return unfold(run("cubes", planes[None], ("maps",))[0][0])


def _maps_upside_down(planes: Floats) -> Floats:
    """A second opinion, as the network does not make quite the same mistakes both ways up."""
    turned = planes[:, ::-1, ::-1].copy()
    turned[-2:] *= -1
    maps = _maps(turned)[:, ::-1, ::-1].copy()
    maps[nets.PLACE.start :] *= -1
    return maps


def _pieces(maps: Floats, kind: int, width: float, eye: Points) -> list[Piece]:
    heat = chance(maps[kind])
    pieces: list[Piece] = []
    for row, column in sorted(peaks(heat, LEAST_HEAT), key=lambda cell: -heat[cell]):
        offset = maps[nets.PLACE, row, column]
        middle = np.add(offset, (column + 0.5, row + 0.5)) * CELL_MM - MARGIN
        if all(math.dist(middle, other.middle) > 0.6 * width for other in pieces):
            # A piece that stands between cells warms each of them less.
            fullest = math.exp(-np.square(offset.clip(-0.5, 0.5)).sum() / (2 * nets.SPREADS[kind] ** 2))
            lean = (middle - eye[:2]) / eye[2] * width
            pieces.append(Piece(middle, lean, float(heat[row, column]) / fullest))
    return pieces
