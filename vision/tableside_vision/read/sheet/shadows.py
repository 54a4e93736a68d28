"""Under one low lamp a shadow looks like a black or grey cube, and a white cube like paper.

The network sees too little of the sheet to know where the lamp is. The coloured cubes show it: they all cast
the same shadow, and so must anything else that is a cube.
"""

from dataclasses import replace

import numpy as np

from tableside_vision.dice import Frame
from tableside_vision.read.sheet.pieces import Piece, Sight, cells_at
from tableside_vision.read.sheet.placement import Placement, Points

PLAIN_TO_SEE, MIDDLING = 0.7, 0.5
"""Heats: of a cube whose shadow is trusted, and the most that is left to a spot that casts none."""
CREDIT = 0.3
"""The heat that a spot gains by casting the right shadow."""
COLOURED, LEAST_DEPTH = 0.15, 0.3
"""As shares of the paper's brightness: the spread of a paint's colours, and a shadow that could mislead."""
REACH = 0.9
"""In widths, from a cube's foot to the middle of its shadow."""

_WAYS = REACH * np.array([(np.cos(turn), np.sin(turn)) for turn in np.radians(np.arange(0, 360, 15))])
_DOT = np.array([(x, y) for x in (-1.2, 0, 1.2) for y in (-1.2, 0, 1.2)])


def weigh_by_shadows(frame: Frame, placement: Placement, sight: Sight) -> list[Piece]:
    """The sight's cubes, without those that are only shadows."""

    def colours(places: Points) -> Points:
        seen = np.median(placement.sample(frame, places, _DOT), axis=1)
        return np.asarray(seen / sight.white[cells_at(places, sight.white.shape)])

    spots = sight.cubes
    if len(spots) < 3:
        return spots
    feet, heats = np.array([spot.foot for spot in spots]), np.array([spot.heat for spot in spots])
    tops = colours(np.array([spot.foot + spot.lean for spot in spots]))
    coloured = np.ptp(tops, axis=1) > COLOURED
    plain = coloured & (heats >= PLAIN_TO_SEE)
    if plain.sum() < 2:
        return spots
    width = float(np.median([spot.width for spot, it in zip(spots, plain, strict=True) if it]))
    around = colours((feet[plain, None] + width * _WAYS).reshape(-1, 2)).max(axis=1)
    usual = np.median(around.reshape(plain.sum(), -1), axis=0)
    if (depth := 1 - usual.min()) < LEAST_DEPTH:
        return spots
    shade = usual.min() + depth / 3
    way = np.maximum(shade - usual, 0) @ _WAYS
    way *= REACH * width / max(np.hypot(*way), 1e-6)
    # A cube's shadow peeps out to one side or the other, depending on how the cube is turned.
    beside = way[::-1] * (0.3, -0.3)
    casts = np.min([colours(feet + way + side * beside).max(axis=1) for side in (-1, 0, 1)], axis=0) < shade
    dark = ~coloured & (tops.max(axis=1) < shade)

    def near(places: Points, others: Points) -> Points:
        return np.asarray((np.hypot(*(places[:, None] - others).T) < 0.7 * width).any(axis=0))

    # Another cube may stand where the shadow would fall.
    hidden = near(feet + way, feet[(casts | ~dark) & (heats > MIDDLING)])
    heats = heats + CREDIT * (casts & ~hidden & ~dark)
    solid = casts | ~dark | hidden
    cast = near(np.array([spot.middle for spot in spots]) - way, feet[(casts | ~dark) & (heats > MIDDLING)])
    return [
        replace(spot, heat=heat if is_solid else min(heat, MIDDLING))
        for spot, heat, is_solid, is_cast in zip(spots, heats.tolist(), solid, cast, strict=True)
        if is_solid or not is_cast
    ]
