"""Which space a cube is in, allowing for players who are not exact."""

from functools import cache

import numpy as np

from tableside_vision.read.sheet.placement import Points
from tableside_vision.sheets.layout import Layout

OVERHANG = 3.0
"""A cube whose centre is in no space, and within these millimetres of a box, is in that box."""
PLACE_ERROR = 0.5

_TURNS = np.radians(np.arange(0, 360, 45))
_AROUND = PLACE_ERROR * np.column_stack([np.cos(_TURNS), np.sin(_TURNS)])


def space_of(layout: Layout, foot: Points) -> tuple[str | None, bool]:
    """The space, and whether a small error in seeing the cube would change it."""
    places = np.vstack([foot, foot + _AROUND])
    names, centres, halves = _boxes(layout)
    gaps = np.linalg.norm(np.maximum(abs(places[:, None] - centres) - halves, 0), axis=2)
    spaces = []
    for (x, y), row in zip(places.tolist(), gaps, strict=True):
        wedges = (f"{name}.{it}" for name, dial in layout.dials.items() if (it := dial.space_at(x, y)))
        spaces.append(next(wedges, names[row.argmin()] if row.min(initial=np.inf) <= OVERHANG else None))
    return spaces[0], len(set(spaces)) > 1


@cache
def _boxes(layout: Layout) -> tuple[list[str], Points, Points]:
    boxes = np.reshape(list(layout.boxes.values()), (-1, 4))
    return list(layout.boxes), boxes[:, :2] + boxes[:, 2:] / 2, boxes[:, 2:] / 2
