"""Under one low lamp a shadow looks like a black cube, and a white cube like paper.

The network sees too little of the sheet to know where the lamp is. The cubes that are plain to see show it:
they all cast the same shadow, and so must anything else that is a cube.
"""

from dataclasses import replace

import numpy as np

from tableside_vision.dice import Frame
from tableside_vision.read.sheet.pieces import CUBE_WIDTH, PLAIN_TO_SEE, Piece, Sight, cells_at
from tableside_vision.read.sheet.placement import Placement, Points

DEEP, LIT = 0.48, 0.17
"""As shares of the paper's brightness: a shadow that could mislead, and how much lighter a lit place is."""
BLACK = 0.48
CREDIT = 0.3
"""The heat that a pale spot gains by casting the right shadow."""
MIDDLING = 0.5
"""The most heat left to a dark spot that neither casts a shadow nor is one: it is in doubt."""

_REACH = 7.5
_WAYS = _REACH * np.array([(np.cos(turn), np.sin(turn)) for turn in np.radians(np.arange(0, 360, 15))])
_DOT = np.array([(x, y) for x in (-1.2, 0, 1.2) for y in (-1.2, 0, 1.2)])


def weigh_by_shadows(frame: Frame, placement: Placement, sight: Sight) -> list[Piece]:
    """The sight's cubes, without those that are only shadows."""

    def brightness(places: Points) -> Points:
        """Of the brightest colour, so that only what is black or in shadow is dark."""
        colours = np.median(placement.sample(frame, places, _DOT), axis=1)
        return np.asarray((colours / sight.white[cells_at(places, sight.white.shape)]).max(axis=1))

    spots = sight.cubes
    if len(spots) < 3:
        return spots
    feet, heats = np.array([spot.foot for spot in spots]), np.array([spot.heat for spot in spots])
    dark = brightness(np.array([spot.top for spot in spots])) < BLACK
    plain = feet[(heats >= PLAIN_TO_SEE) & ~dark]
    if len(plain) < 2:
        return spots
    around = brightness((plain[:, None] + _WAYS).reshape(-1, 2)).reshape(len(plain), -1)
    usual = np.median(around, axis=0)
    if usual.min() > DEEP:
        return spots
    way = np.maximum(DEEP - usual, 0) @ _WAYS
    way *= _REACH / max(np.hypot(*way), 1e-6)
    # A cube's shadow peeps out to one side or the other, depending on how the cube is turned.
    beside = way[::-1] * (0.3, -0.3)
    beyond = np.min([brightness(feet + way + side * beside) for side in (-1, 0, 1)], axis=0)
    solid = ~dark | (beyond < usual.min() + LIT)
    shadowed = np.array([_any_near(feet[solid & (heats > MIDDLING)], foot + way) for foot in feet])
    heats = heats + CREDIT * (~dark & (beyond < DEEP) & ~shadowed)
    casters = feet[solid & (heats > MIDDLING)]
    return [
        replace(spot, heat=heat if is_cube else min(heat, MIDDLING))
        for spot, heat, is_cube in zip(spots, heats.tolist(), solid | shadowed, strict=True)
        if is_cube or not _any_near(casters, spot.middle - way)
    ]


def _any_near(places: Points, place: Points) -> bool:
    return bool((np.hypot(*(places - place).T) < 0.7 * CUBE_WIDTH).any())
