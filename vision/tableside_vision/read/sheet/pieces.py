"""What the cube network sees on a flattened sheet: cubes, dice, and whatever else lies over the print."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from tableside_vision.dice import Frame
from tableside_vision.read.finder import shrink
from tableside_vision.read.nets import Floats, chance, peaks
from tableside_vision.read.sheet import lines, nets
from tableside_vision.read.sheet.cube_maps import CubeMaps
from tableside_vision.read.sheet.placement import MARGIN, Placement, Points
from tableside_vision.sheets.layout import Layout

CUBE_WIDTH, DIE_WIDTH = 8.3, 15.0
"""The usual ones, in the layout's millimetres, on a sheet that is printed a little small."""
LEAST_HEAT = 0.18
CELL_MM = nets.CELL / nets.COARSE


@dataclass(frozen=True, eq=False)
class FoundPiece:
    """A cube or a die. Its `middle` is where the point half-way up it appears, on the sheet."""

    middle: Points
    heat: float
    answers: Floats
    """All of the network's maps, at its cell."""

    @property
    def lean(self) -> Points:
        """From its foot to its top, as they appear."""
        return self.answers[nets.LEAN] * CELL_MM

    @property
    def foot(self) -> Points:
        return self.middle - self.lean / 2

    @property
    def width(self) -> float:
        return math.exp(self.answers[nets.WIDTH]) * CELL_MM


@dataclass(frozen=True)
class SheetPieces:
    cubes: list[FoundPiece]
    dice: list[FoundPiece]
    cover: Floats
    """The chance, in cells of `CELL_MM`, that something else hides the paper."""
    white: Frame
    """The colour of bare paper, in the same cells."""
    cube_maps: CubeMaps


def find_pieces(frame: Frame, placement: Placement, earlier: CubeMaps | None = None) -> SheetPieces:
    """`earlier` saves time. It must be of the same sheet, in the same place."""
    fine = placement.flatten(placement.softened(frame), 2 * nets.COARSE)
    coarse = shrink(fine, 0.5)  # or thin lines would come and go
    white, eye = nets.paper_white(coarse), placement.eye(frame)
    across, down = (
        (np.arange(side, dtype=np.float32) / nets.COARSE - MARGIN) for side in coarse.shape[1::-1]
    )
    rise = float(eye[2]) - CUBE_WIDTH
    leans: list[Points] = [(across - float(eye[0])) / rise, (down[:, None] - float(eye[1])) / rise]
    picture = nets.under_white_light(coarse, white)
    planes = nets.cube_input(picture, _printed(placement.layout), leans)
    cube_maps = earlier.renewed(picture, planes) if earlier else CubeMaps.of(picture, planes)
    maps = cube_maps.maps
    return SheetPieces(
        _pieces(maps, nets.CUBE), _pieces(maps, nets.DIE), chance(maps[nets.COVER]), white, cube_maps
    )


def cells_at(places: Points, shape: tuple[int, ...]) -> tuple[Points, Points]:
    """The rows and columns of these places, in a map of cells."""
    columns, rows = ((places + MARGIN) / CELL_MM).astype(int).clip(0, (shape[1] - 1, shape[0] - 1)).T
    return rows, columns


def distances(places: Points, pieces: Sequence[FoundPiece]) -> Points:
    """From each place to each piece's axis as it appears, in widths of that piece."""
    middles, leans = np.reshape([(it.middle, it.lean) for it in pieces], (-1, 2, 2)).swapaxes(0, 1) @ (1, 1j)
    away = (places @ (1, 1j))[:, None] - middles
    along = (away / (leans + 1e-6)).real.clip(-0.5, 0.5)
    return np.asarray(abs(away - along * leans) / [it.width for it in pieces])


@cache
def _printed(layout: Layout) -> Frame:
    return shrink(lines.drawing(layout, 2 * nets.COARSE), 0.5)


def _pieces(maps: Floats, kind: int) -> list[FoundPiece]:
    heat = chance(maps[kind])
    pieces: list[FoundPiece] = []
    for row, column in sorted(peaks(heat, LEAST_HEAT), key=lambda cell: -heat[cell]):
        offset = maps[nets.PLACE, row, column]
        middle = np.add(offset, (column + 0.5, row + 0.5)) * CELL_MM - MARGIN
        if all(math.dist(middle, other.middle) > 0.6 * other.width for other in pieces):
            # A piece that stands between cells warms each of them less.
            fullest = math.exp(-np.square(offset.clip(-0.5, 0.5)).sum() / (2 * nets.SPREADS[kind] ** 2))
            pieces.append(FoundPiece(middle, float(heat[row, column]) / fullest, maps[:, row, column]))
    return pieces
