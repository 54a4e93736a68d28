"""The name of a cube's colour."""

import colorsys
import math
from typing import TypeAlias

Colour: TypeAlias = tuple[int, int, int]
"""Blue, green, red."""

PAPER_WHITE = 235
HUES = ((10, "red"), (37, "orange"), (72, "yellow"), (170, "green"), (186, "other"), (245, "blue"))
MORE_HUES = ((339, "purple"), (361, "red"))
"""Up to each of these degrees."""
HUE_ERROR, SATURATION_ERROR = 1.1, 0.03


def name_colour(body: Colour, level_error: float = 0.04) -> tuple[str, bool]:
    """One of `COLOURS`, and whether a small error in seeing it would change that."""
    turn, saturation, value = colorsys.rgb_to_hsv(*(level / 255 for level in reversed(body)))
    hue, names = turn * 360, set()
    for way in (-1, 1):
        # The paler a colour is, the less its hue can be trusted.
        names.add(_name((hue + way * HUE_ERROR / max(saturation, 0.15) ** 2) % 360, saturation, value))
        names.add(_name(hue, saturation + way * SATURATION_ERROR, value))
        names.add(_name(hue, saturation, value * math.exp(way * level_error)))
    name = _name(hue, saturation, value)
    indigo = 226 < hue < 250 and name != "white" and value > 0.7  # as some cameras show purple
    return name, indigo or names != {name}


def _name(hue: float, saturation: float, value: float) -> str:
    ivory = 20 < hue < 70
    if saturation * value < 0.1 or saturation < (0.31 if ivory else 0.17):
        return "black" if value < 0.4 else "white" if value > 0.76 else "other"
    name = next(name for limit, name in HUES + MORE_HUES if hue < limit)
    if name in ("orange", "yellow") and value < 0.6:
        return "red" if hue < 16 else "other"  # brick or brown
    pink = (312 < hue < 339 and value > 0.7) or (339 <= hue < 343 and value > 0.85)
    return "other" if pink else name
