"""The colour of a cube's paint, whatever the lamp does to it.

Glare only adds white, and so does blur at an edge. The paint is therefore the deepest colour anywhere on
the cube, and that is often on a side. Colour cannot tell black under glare from grey, so the network says
how light the paint is.
"""

from collections.abc import Sequence

import numpy as np

from tableside_vision.dice import Frame
from tableside_vision.read.sheet import nets
from tableside_vision.read.sheet.colours import PAPER_WHITE, Colour
from tableside_vision.read.sheet.pieces import FoundPiece, cells_at, distances
from tableside_vision.read.sheet.placement import Placement

OWN, CLEAR_OF_OTHERS, TOP = 0.52, 0.75, 0.3
"""In widths: how far from its axis a cube is sampled, how far from others', and what is surely its top."""
DEEPEST = 0.12
"""The share of a cube that gives its colour."""
NOISE = 0.15
"""As a share of the paper's brightness. What is darker than this has little colour to trust."""

_GRID = np.dstack(np.meshgrid(*[np.linspace(-0.9, 0.9, 25)] * 2)).reshape(-1, 2)


def paint_of(
    frame: Frame, placement: Placement, white: Frame, cube: FoundPiece, pieces: Sequence[FoundPiece]
) -> Colour:
    """As it would be under a white lamp, with no glare. `pieces` may hide a part of it."""
    places = cube.middle + _GRID * cube.width
    near = [it for it in pieces if it is not cube and np.hypot(*(it.middle - cube.middle)) < 2 * it.width]
    away = distances(places, [cube, *near])
    on_top = np.hypot(*(places - cube.middle - cube.lean / 2).T) < TOP * cube.width
    places = places[on_top | (away[:, 0] < OWN) & (away[:, 1:] > CLEAR_OF_OTHERS).all(axis=1)]
    middle = cube.middle[None]
    shares = placement.sample(frame, middle, places - middle)[0] / white[cells_at(middle, white.shape)]
    depths = np.ptp(shares, axis=1) / (shares.max(axis=1) + NOISE)
    deepest = shares[np.argsort(-depths)[: round(DEEPEST * len(depths)) + 1]].mean(axis=0) + 1e-3
    # Cutting off only the brightest colour would turn a vivid orange yellow.
    level = min(np.exp(cube.answers[nets.LEVEL]) * PAPER_WHITE, 255)
    blue, green, red = (deepest / deepest.max() * level).round().astype(int).tolist()
    return blue, green, red
