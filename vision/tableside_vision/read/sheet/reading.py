"""Reads the cubes and pencil marks on a sheet that has been found."""

import math
from dataclasses import replace

import numpy as np

from tableside_vision.cubes import Cube, SheetReading
from tableside_vision.dice import Frame
from tableside_vision.read.sheet import hidden, nets
from tableside_vision.read.sheet.colours import Colour, name_colour
from tableside_vision.read.sheet.paint import paint_of
from tableside_vision.read.sheet.pencil import chances_filled
from tableside_vision.read.sheet.pieces import FoundPiece, SheetPieces, cells_at, find_pieces
from tableside_vision.read.sheet.placement import Placement, Points, check_placed
from tableside_vision.read.sheet.shadows import without_shadows
from tableside_vision.read.sheet.slots import dice_in_slots, slot_at
from tableside_vision.read.sheet.spaces import space_of
from tableside_vision.sheets.layout import Layout, Rectangle

MAYBE, LIKELY, CERTAIN = 0.33, 0.55, 0.62
"""The heat from which a spot makes the reading unsure, is listed as a cube, and is beyond doubt."""
IN_NO_SPACE = 0.75
"""The heat that a spot needs there. It changes no game, so a faint one is not worth a question."""
ON_A_DIE = 8.5
"""Millimetres. No cube's middle can be so near a die's."""
SURELY_EMPTY, SURELY_FILLED = 0.1, 0.5


def read_sheet(frame: Frame, placement: Placement) -> SheetReading:
    """Cubes come in the order of their spaces' names, without any beside the sheet or in its dice area."""
    check_placed(frame, placement)
    return reading_of(frame, placement, find_pieces(frame, placement))


def reading_of(
    frame: Frame, placement: Placement, found_pieces: SheetPieces, earlier: SheetReading | None = None
) -> SheetReading:
    """The cubes and circles of the `earlier` reading stand wherever the sheet has not changed."""
    slots = dice_in_slots(frame, placement)
    layout, frame = placement.layout, placement.softened(frame)
    found_pieces = replace(found_pieces, cubes=without_shadows(frame, placement, found_pieces))
    dice = [die for die in found_pieces.dice if die.heat >= LIKELY]
    spots = [spot for spot in found_pieces.cubes if spot.heat >= MAYBE and _in_play(layout, spot)]
    spots = [spot for spot in spots if all(math.dist(spot.middle, die.middle) > ON_A_DIE for die in dice)]
    spots = [spot for spot in spots if spot.heat >= IN_NO_SPACE or space_of(layout, spot.foot)[0]]
    standing = [spot for spot in spots if spot.heat >= LIKELY]
    pieces = [spot for spot in found_pieces.cubes if spot.heat >= LIKELY] + dice
    cubes, known = [], {(cube.x, cube.y): cube for cube in earlier.cubes} if earlier else {}
    for spot in standing:
        x, y = placement.to_frame(spot.foot)[0].round().astype(int).tolist()
        if (x, y) in known and not _is_fresh(found_pieces, spot.middle[None])[0]:
            cubes.append(known[x, y])
        else:
            cubes.append(
                _cube(layout, spot, paint_of(frame, placement, found_pieces.white, spot, pieces), x, y)
            )
    filled, unclear = _circles(frame, placement, found_pieces, pieces, earlier)

    half_seen = [die for die in found_pieces.dice if MAYBE <= die.heat < LIKELY and _in_play(layout, die)]
    doubtful = bool(half_seen) or len(spots) > len(standing) or any(cube.doubt for cube in cubes)
    return SheetReading(
        layout.name,
        tuple(sorted(cubes, key=lambda cube: (cube.space is None, cube.space or "", cube.colour))),
        not doubtful and not hidden.is_obscured(frame, placement, found_pieces, pieces),
        filled,
        unclear,
        len([die for die in dice if _in_play(layout, die) and not slot_at(layout, die.foot)]),
        tuple((round(x, 1), round(y, 1)) for x, y in placement.corners.tolist()),
        slots,
    )


def _in_play(layout: Layout, piece: FoundPiece) -> bool:
    on_page = Rectangle(0, 0, *layout.page).holds(*piece.foot)
    return on_page and not hidden.in_dice_area(layout, piece.foot)


def _is_fresh(found_pieces: SheetPieces, places: Points) -> Points:
    fresh = found_pieces.cube_maps.fresh
    return np.asarray(fresh[cells_at(places, fresh.shape)])


def _cube(layout: Layout, piece: FoundPiece, body: Colour, x: int, y: int) -> Cube:
    space, on_a_line = space_of(layout, piece.foot)
    colour, odd_shade = name_colour(body, 2 * math.exp(piece.answers[nets.LEVEL_ERROR]))
    return Cube(colour, space, x, y, on_a_line or piece.heat < CERTAIN, body, odd_shade)


def _circles(
    frame: Frame,
    placement: Placement,
    found_pieces: SheetPieces,
    pieces: list[FoundPiece],
    earlier: SheetReading | None,
) -> tuple[frozenset[str], frozenset[str]]:
    """Those that are filled, and those that are unclear."""
    all_circles = placement.layout.circles
    names, circles = (
        np.array(list(all_circles)),
        np.array(list(all_circles.values()), np.float32).reshape(-1, 3),
    )
    before = (earlier.filled, earlier.unclear) if earlier else (frozenset[str](), frozenset[str]())
    if earlier:
        fresh = _is_fresh(found_pieces, circles[:, :2])
        names, circles = names[fresh], circles[fresh]
    if not len(names):
        return before
    chances, centres = chances_filled(frame, placement, found_pieces.white, circles), circles[:, :2]
    pixels = placement.to_frame(centres)
    out_of_view = ((pixels < 0) | (pixels >= frame.shape[1::-1])).any(axis=1)
    covered = hidden.are_covered(centres, found_pieces, pieces, 0) | out_of_view
    filled = (chances >= SURELY_FILLED) & ~covered
    unclear = ~filled & (covered | (chances > SURELY_EMPTY))
    kept_filled, kept_unclear = (it.difference(names.tolist()) for it in before)
    return kept_filled.union(names[filled].tolist()), kept_unclear.union(names[unclear].tolist())
