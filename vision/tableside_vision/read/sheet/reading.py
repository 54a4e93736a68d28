"""Reads the cubes and pencil marks on a sheet that has been found."""

import numpy as np

from tableside_vision.cubes import Cube, SheetReading
from tableside_vision.dice import Frame
from tableside_vision.read.sheet import hidden
from tableside_vision.read.sheet.colours import Colour, bodies, name_colour
from tableside_vision.read.sheet.pencil import chances_filled
from tableside_vision.read.sheet.pieces import Piece, Sight, look
from tableside_vision.read.sheet.placement import Placement
from tableside_vision.sheets.layout import Layout, Rectangle

MAYBE, LIKELY, CERTAIN = 0.25, 0.42, 0.55
"""The heat from which a spot makes the reading unsure, is listed as a cube, and is beyond doubt."""
OVERHANG = 3.0
"""A cube whose centre is in no space, and within these millimetres of a box, is in that box."""
PLACE_ERROR = 0.5
SURELY_EMPTY, SURELY_FILLED = 0.25, 0.6

_AROUND = ((1, 0), (0.7, 0.7), (0, 1), (-0.7, 0.7), (-1, 0), (-0.7, -0.7), (0, -1), (0.7, -0.7))


def read_sheet(frame: Frame, placement: Placement) -> SheetReading:
    """Cubes come in the order of their spaces' names. Those beside the sheet or in its dice area are left out."""
    layout, sight = placement.layout, look(frame, placement)
    spots = [spot for spot in sight.cubes if spot.heat >= MAYBE and _in_play(layout, spot)]
    standing = [spot for spot in spots if spot.heat >= LIKELY]
    colours = bodies(frame, placement, sight.white, standing)
    cubes = [_cube(placement, *pair) for pair in zip(standing, colours, strict=True)]
    dice = [die for die in sight.dice if die.heat >= LIKELY]
    pieces = [spot for spot in sight.cubes if spot.heat >= LIKELY] + dice
    filled, unclear = _circles(frame, placement, sight, pieces)

    loose_ends = [spot for spot in spots if spot.heat < LIKELY and _space(layout, *spot.foot)]
    doubtful = bool(loose_ends) or any(cube.doubt for cube in cubes)
    return SheetReading(
        layout.name,
        tuple(sorted(cubes, key=lambda cube: (cube.space is None, cube.space or "", cube.colour))),
        not doubtful and not hidden.is_obscured(frame, placement, sight, pieces),
        filled,
        unclear,
        len([die for die in dice if _in_play(layout, die)]),
        tuple((round(x, 1), round(y, 1)) for x, y in placement.corners.tolist()),
    )


def _in_play(layout: Layout, piece: Piece) -> bool:
    on_page = Rectangle(0, 0, *layout.page).holds(*piece.foot)
    return on_page and not hidden.in_dice_area(layout, piece.foot)


def _cube(placement: Placement, piece: Piece, body: Colour) -> Cube:
    layout, (x, y) = placement.layout, piece.foot.tolist()
    space = _space(layout, x, y)
    on_a_line = any(_space(layout, x + dx * PLACE_ERROR, y + dy * PLACE_ERROR) != space for dx, dy in _AROUND)
    colour, between_colours = name_colour(body)
    column, row = placement.to_frame(piece.foot)[0].round().astype(int).tolist()
    return Cube(colour, space, column, row, on_a_line or between_colours or piece.heat < CERTAIN, body)


def _space(layout: Layout, x: float, y: float) -> str | None:
    if space := layout.space_at(x, y):
        return space
    distance, nearest = min(
        ((box.distance(x, y), name) for name, box in layout.boxes.items()), default=(0, None)
    )
    return nearest if distance <= OVERHANG else None


def _circles(
    frame: Frame, placement: Placement, sight: Sight, pieces: list[Piece]
) -> tuple[frozenset[str], frozenset[str]]:
    """Those that are filled, and those that are unclear."""
    circles = placement.layout.circles
    if not circles:
        return frozenset(), frozenset()
    names, centres = np.array(list(circles)), np.array([circle[:2] for circle in circles.values()])
    chances = chances_filled(frame, placement, sight.white)
    pixels = placement.to_frame(centres)
    out_of_view = ((pixels < 0) | (pixels >= frame.shape[1::-1])).any(axis=1)
    covered = hidden.are_covered(centres, sight, pieces, 0) | out_of_view
    filled = (chances >= SURELY_FILLED) & ~covered
    return frozenset(names[filled].tolist()), frozenset(
        names[~filled & (covered | (chances > SURELY_EMPTY))].tolist()
    )
