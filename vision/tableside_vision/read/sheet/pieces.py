"""What the cube network sees on a flattened sheet: cubes, dice, and whatever else lies over the print."""

import math
from dataclasses import dataclass
from functools import cache

import numpy as np

from tableside_vision.dice import Frame
from tableside_vision.read.finder import shrink
from tableside_vision.read.nets import Floats, chance, peaks
from tableside_vision.read.sheet import lines, nets
from tableside_vision.read.sheet.placement import MARGIN, Placement, Points
from tableside_vision.read.sheet.spaces import space_of
from tableside_vision.read.sheet.survey import Survey
from tableside_vision.sheets.layout import Layout

CUBE_WIDTH, DIE_WIDTH = 8.3, 15.0
"""In the layout's millimetres, on a sheet that is printed a little small."""
LEAST_HEAT, PLAIN_TO_SEE = 0.18, 0.7
"""A spot between these gets a second look."""
FAINT = 0.5
"""Outside the spaces, a spot below this changes no reading, and gets none."""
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
    survey: Survey


def look(frame: Frame, placement: Placement, earlier: Survey | None = None) -> Sight:
    """`earlier` saves time. It must be of the same sheet, in the same place."""
    coarse = shrink(placement.flatten(frame, 2 * nets.COARSE), 0.5)  # or thin lines would come and go
    white, eye = nets.paper_white(coarse), placement.eye(frame)
    across, down = (
        (np.arange(side, dtype=np.float32) / nets.COARSE - MARGIN) for side in coarse.shape[1::-1]
    )
    rise = float(eye[2]) - CUBE_WIDTH
    leans: list[Points] = [(across - float(eye[0])) / rise, (down[:, None] - float(eye[1])) / rise]
    picture = nets.under_white_light(coarse, white)
    planes = nets.cube_input(picture, _printed(placement.layout), leans)
    survey = earlier.renewed(picture, planes) if earlier else Survey.of(picture, planes)
    maps = survey.maps
    cubes, dice = _pieces(maps, nets.CUBE, CUBE_WIDTH, eye), _pieces(maps, nets.DIE, DIE_WIDTH, eye)
    telling = [cube for cube in cubes if cube.heat > FAINT or space_of(placement.layout, cube.foot)[0]]
    if vague := [piece for piece in telling + dice if piece.heat < PLAIN_TO_SEE]:
        cells = cells_at(np.array([piece.middle for piece in vague]), maps.shape[1:])
        maps = survey.with_second_opinion(planes, *cells)
        cubes, dice = _pieces(maps, nets.CUBE, CUBE_WIDTH, eye), _pieces(maps, nets.DIE, DIE_WIDTH, eye)
    return Sight(cubes, dice, chance(maps[nets.COVER]), white, survey)


def cells_at(places: Points, shape: tuple[int, ...]) -> tuple[Points, Points]:
    """The rows and columns of these places, in a map of cells."""
    columns, rows = ((places + MARGIN) / CELL_MM).astype(int).clip(0, (shape[1] - 1, shape[0] - 1)).T
    return rows, columns


@cache
def _printed(layout: Layout) -> Frame:
    return shrink(lines.drawing(layout, 2 * nets.COARSE), 0.5)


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
