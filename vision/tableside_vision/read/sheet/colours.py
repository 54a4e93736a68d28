"""A cube's colour, and its name."""

import colorsys
from collections.abc import Sequence
from itertools import product
from typing import TypeAlias

import numpy as np

from tableside_vision.dice import Frame
from tableside_vision.read.sheet.pieces import Piece, cells_at
from tableside_vision.read.sheet.placement import Placement

Colour: TypeAlias = tuple[int, int, int]
"""Blue, green, red."""

PAPER_WHITE = 235
HUES = ((13, "red"), (37, "orange"), (72, "yellow"), (172, "green"), (186, "other"), (250, "blue"))
MORE_HUES = ((310, "purple"), (340, "other"), (361, "red"))
"""Up to each of these degrees."""
HUE_ERROR, LEVEL_ERROR = 1.5, 0.04
_TOP = np.array(list(product(np.linspace(-2.2, 2.2, 7), repeat=2)))


def bodies(frame: Frame, placement: Placement, white: Frame, cubes: Sequence[Piece]) -> list[Colour]:
    """The colour of each top face, as it would be under a white lamp."""
    if not cubes:
        return []
    tops = np.array([cube.top for cube in cubes])
    seen = np.median(placement.sample(frame, tops, _TOP), axis=1)
    levels = seen / white[cells_at(tops, white.shape)] * PAPER_WHITE
    # Cutting off only the brightest colour would turn a vivid orange yellow.
    levels = (levels * 255 / levels.max(axis=1, keepdims=True).clip(255)).round()
    return [(blue, green, red) for blue, green, red in levels.astype(int).tolist()]


def name_colour(body: Colour) -> tuple[str, bool]:
    """One of `COLOURS`, and whether a small error in seeing it would change that."""
    hue, saturation, value = colorsys.rgb_to_hsv(*(level / 255 for level in reversed(body)))
    names = {
        _name(
            (hue * 360 + way * HUE_ERROR) % 360,
            saturation * (1 + by * LEVEL_ERROR),
            value * (1 + by * LEVEL_ERROR),
        )
        for way, by in product((-1, 1), repeat=2)
    }
    return _name(hue * 360, saturation, value), len(names) > 1


def _name(hue: float, saturation: float, value: float) -> str:
    ivory = 20 < hue < 70
    if saturation * value < 0.09 or saturation < (0.4 if ivory else 0.22):
        return "black" if value < 0.42 else "white" if value > 0.68 else "other"
    name = next(name for limit, name in HUES + MORE_HUES if hue < limit)
    brown = name in ("orange", "yellow") and value < 0.58
    pink = name == "red" and saturation < 0.45 and value > 0.7
    return "other" if brown or pink else name
