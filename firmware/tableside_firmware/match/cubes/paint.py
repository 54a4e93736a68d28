"""Compares the colours of cubes in a way that forgives glare, which adds white and leaves the hue."""

import colorsys
import math

from tableside_vision.cubes import Cube

# In levels, of which blue, green and red each have 255.
COLOURLESS = 15
"""With less than this between the three, there is no hue to speak of."""
LEVEL_ERROR = 10
SAME_GREY = 100
CLIPPED = 245

SAME_HUE = 12
"""Degrees."""
SAME_SHADE = 1.5
"""Times as strong."""

Paint = tuple[str, int, int, int]
"""A colour's name, blue, green and red."""


def paint_of(cube: Cube) -> Paint:
    return (cube.colour, *cube.body)


def may_be_one_paint(one: Cube, other: Cube) -> bool:
    return unlikeness(paint_of(one), paint_of(other)) <= 1


def unlikeness(one: Paint, other: Paint) -> float:
    """Up to 1 for what may be one paint, and about 2 for red and orange."""
    weak, strong = sorted((one[1:], other[1:]), key=_strength)
    if not (any(weak) and any(strong)):  # known only by name
        return 0 if one[0] == other[0] else math.inf
    least, most = sorted(max(levels) - min(levels) for levels in (weak, strong))
    if least < COLOURLESS:
        return abs(max(strong) - max(weak)) / SAME_GREY if most < 2 * COLOURLESS else math.inf
    hues = _hue(weak), _hue(strong)
    # Far more hues pass for one green than for one of any other colour.
    turn = abs((hues[0] - hues[1] + 180) % 360 - 180) / (2 if all(80 < hue < 200 for hue in hues) else 1)
    shade = 0 if max(weak) >= CLIPPED else math.log(_strength(strong) / _strength(weak), SAME_SHADE)
    return math.hypot(turn / (SAME_HUE + 60 * LEVEL_ERROR / least), shade)


def is_white(paint: Paint) -> bool:
    """As any paint is in enough glare."""
    return paint[0] == "white"


def paleness(paint: Paint) -> int:
    return min(paint[1:])


def _hue(levels: tuple[int, ...]) -> float:
    return 360 * colorsys.rgb_to_hsv(*reversed(levels))[0]


def _strength(levels: tuple[int, ...]) -> float:
    """The highest level without the white that is in all three. Light goes as the square of a level."""
    return math.sqrt(max(levels) ** 2 - min(levels) ** 2)
