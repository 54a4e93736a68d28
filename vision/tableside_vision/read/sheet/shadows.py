"""Under one low lamp a shadow looks a little like a black or grey cube.

The network sees too little of the sheet to know where the lamp is. The coloured cubes show it, as they all
cast the same shadow.
"""

import numpy as np

from tableside_vision.dice import Frame
from tableside_vision.read.sheet.pieces import FoundPiece, SheetPieces, cells_at
from tableside_vision.read.sheet.placement import Placement, Points

PLAIN_TO_SEE = 0.7
"""The heat of a spot that is surely no shadow."""
COLOURED, LEAST_DEPTH = 0.15, 0.3
"""As shares of the paper's brightness: the spread of a paint's colours, and a shadow that could mislead."""
REACH = 0.9
"""In widths, from a cube's foot to the middle of its shadow."""

_WAYS = REACH * np.array([(np.cos(turn), np.sin(turn)) for turn in np.radians(np.arange(0, 360, 15))])
_DOT = np.array([(x, y) for x in (-1.2, 0, 1.2) for y in (-1.2, 0, 1.2)])


def without_shadows(frame: Frame, placement: Placement, found_pieces: SheetPieces) -> list[FoundPiece]:
    """The sight's cubes, less any faint dark one that lies where a plain one's shadow falls."""

    def colours(places: Points) -> Points:
        seen = np.median(placement.sample(frame, places, _DOT), axis=1)
        return np.asarray(seen / found_pieces.white[cells_at(places, found_pieces.white.shape)])

    spots = found_pieces.cubes
    plain = np.array([spot.heat >= PLAIN_TO_SEE for spot in spots])
    if plain.all():
        return spots
    feet, tops = np.array([it.foot for it in spots]), colours(np.array([it.foot + it.lean for it in spots]))
    coloured = np.ptp(tops, axis=1) > COLOURED
    if (count := (plain & coloured).sum()) < 2:
        return spots
    width = np.median(np.array([spot.width for spot in spots])[plain & coloured])
    around = colours((feet[plain & coloured, None] + width * _WAYS).reshape(-1, 2)).max(axis=1)
    usual = np.median(around.reshape(count, -1), axis=0)
    if (depth := 1 - usual.min()) < LEAST_DEPTH:
        return spots
    shade = usual.min() + depth / 3
    way = np.maximum(shade - usual, 0) @ _WAYS
    shadows = feet[plain] + way * REACH * width / max(np.hypot(*way), 1e-6)
    dark = ~plain & ~coloured & (tops.max(axis=1) < shade)
    return [
        spot
        for spot, is_dark in zip(spots, dark, strict=True)
        if not (is_dark and np.hypot(*(shadows - spot.middle).T).min() < 0.7 * width)
    ]
