"""Tells what the camera cannot see of a sheet."""

from functools import cache

import cv2
import numpy as np
from numpy.typing import NDArray

from tableside_vision.dice import Frame
from tableside_vision.read.sheet import lines
from tableside_vision.read.sheet.pieces import CELL_MM, FoundPiece, SheetPieces, cells_at, distances
from tableside_vision.read.sheet.placement import Placement, Points
from tableside_vision.sheets.layout import Layout, Rectangle

Flags = NDArray[np.bool_]

FINGER = 13
"""Millimetres. Something narrower, such as a pencil, cannot hide a cube."""
GAP, GAP_PROBES, GAP_SHARE = 20, 6, 0.8
"""A space is hidden if, in a square of this side around it, so many probes and such a share find no line."""
LEAST_SEEN = 0.8
RIM = 5
"""Millimetres at the page's edge that a printer may leave out."""


def is_obscured(
    frame: Frame, placement: Placement, found_pieces: SheetPieces, pieces: list[FoundPiece]
) -> bool:
    """Whether a cube might stand unseen: out of view, under something large, or where print is missing."""
    layout = placement.layout
    pixels = placement.to_frame(cv2.convexHull(_landmarks(layout)))
    if (pixels < 0).any() or (pixels >= frame.shape[1::-1]).any():
        return True
    finger = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (round(FINGER / CELL_MM),) * 2)
    large = cv2.morphologyEx((found_pieces.cover > 0.5).astype(np.uint8), cv2.MORPH_OPEN, finger)
    spaces = cells_at(_landmarks(layout), large.shape)
    if large[spaces].any():
        return True

    # This needs no network, so it also catches what looks like paper, and a sheet that has been moved.
    places = lines.probes(layout).places
    open_to_view = ~are_covered(places, found_pieces, pieces, 1.0) & ~in_dice_area(layout, places)
    open_to_view &= ((places > RIM) & (places < np.subtract(layout.page, RIM))).all(axis=1)
    missing = open_to_view & ~lines.in_place(frame, placement)
    if missing.sum() > (1 - LEAST_SEEN) * open_to_view.sum():
        return True
    gaps, probed = (_count_around(places[flags], large.shape) for flags in (missing, open_to_view))
    return bool(((gaps >= GAP_PROBES) & (gaps >= GAP_SHARE * probed))[spaces].any())


def are_covered(places: Points, found_pieces: SheetPieces, pieces: list[FoundPiece], radius: float) -> Flags:
    """Whether anything that was seen comes within `radius` of each place."""
    covered = found_pieces.cover[cells_at(places, found_pieces.cover.shape)] > 0.5
    reaches = [0.6 + radius / piece.width for piece in pieces]
    return np.asarray(covered | (distances(places, pieces) < reaches).any(axis=1))


def in_dice_area(layout: Layout, places: Points) -> Flags:
    return _within(layout.dice_area or Rectangle(0, 0, 0, 0), places)


def _within(area: Rectangle, places: Points) -> Flags:
    return np.asarray((abs(places - area.centre) < np.divide(area[2:], 2)).all(axis=-1))


@cache
def _landmarks(layout: Layout) -> Points:
    """Places in every space, close enough together that nothing large fits between them."""
    across, down = (np.arange(RIM, side - RIM, 4.0) for side in layout.page)
    grid = np.dstack(np.meshgrid(across, down)).reshape(-1, 2)
    inside = [_within(box, grid) for box in layout.boxes.values()]
    for dial in layout.dials.values():
        inside += [np.hypot(*((grid - ring[:2]) / ring[2:]).T) <= 1 for ring in dial.rings.values()]
    return np.asarray(grid[np.any(inside, axis=0)], np.float32)


def _count_around(places: Points, shape: tuple[int, ...]) -> Points:
    counts = np.zeros(shape, np.float32)
    np.add.at(counts, cells_at(places, shape), 1)
    return np.asarray(cv2.boxFilter(counts, -1, (round(GAP / CELL_MM),) * 2, normalize=False), np.float32)
