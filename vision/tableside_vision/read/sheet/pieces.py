"""What the cube network sees on a flattened sheet: cubes, dice, and whatever else lies over the print."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from tableside_vision.dice import Frame
from tableside_vision.read.nets import Floats, chance, peaks, run, unfold
from tableside_vision.read.sheet import lines, nets
from tableside_vision.read.sheet.placement import MARGIN, Placement, Points

CUBE_WIDTH, DIE_WIDTH = 8.3, 15.0
"""In the layout's millimetres, on a sheet that is printed a little small."""
LEAST_HEAT = 0.15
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
    fine = placement.flatten(frame, nets.FINE)
    coarse = np.asarray(cv2.resize(fine, None, None, 0.5, 0.5, cv2.INTER_AREA), np.uint8)
    white, eye = nets.paper_white(coarse), placement.eye(frame)
    across, down = (
        (np.arange(side, dtype=np.float32) / nets.COARSE - MARGIN) for side in coarse.shape[1::-1]
    )
    rise = float(eye[2]) - CUBE_WIDTH
    leans = np.array(
        np.broadcast_arrays((across - float(eye[0])) / rise, (down[:, None] - float(eye[1])) / rise)
    )
    printed = cv2.resize(lines.drawing(placement.layout, nets.FINE), None, None, 0.5, 0.5, cv2.INTER_AREA)
    planes = nets.cube_input(nets.under_white_light(coarse, white), np.asarray(printed, np.uint8), leans)
    maps = unfold(run("cubes", planes[None], ("maps",))[0][0])
    cubes, dice = _pieces(maps, nets.CUBE, CUBE_WIDTH, eye), _pieces(maps, nets.DIE, DIE_WIDTH, eye)
    return Sight(cubes, dice, chance(maps[nets.COVER]), white)


def cells_at(places: Points, shape: tuple[int, ...]) -> tuple[Points, Points]:
    """The rows and columns of these places, in a map of cells."""
    columns, rows = ((places + MARGIN) / CELL_MM).astype(int).clip(0, (shape[1] - 1, shape[0] - 1)).T
    return rows, columns


def _pieces(maps: Floats, kind: int, width: float, eye: Points) -> list[Piece]:
    heat = chance(maps[kind])
    pieces: list[Piece] = []
    for row, column in sorted(peaks(heat, LEAST_HEAT), key=lambda cell: -heat[cell]):
        middle = (maps[nets.PLACE, row, column] + (column + 0.5, row + 0.5)) * CELL_MM - MARGIN
        if all(math.dist(middle, other.middle) > 0.6 * width for other in pieces):
            lean = (middle - eye[:2]) / eye[2] * width
            pieces.append(Piece(middle, lean, float(heat[row, column])))
    return pieces
