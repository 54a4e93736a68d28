"""Which space a cube is in, allowing for players who are not exact."""

from functools import cache, lru_cache

import numpy as np

from tableside_vision.read.sheet.placement import Points
from tableside_vision.sheets.layout import Layout

OVERHANG = 3.0
"""A cube whose centre is in no space, and within these millimetres of a box, is in that box."""
PLACE_ERROR = 0.5

_TURNS = np.radians(np.arange(0, 360, 45))
_AROUND = PLACE_ERROR * np.vstack([(0, 0), np.column_stack([np.cos(_TURNS), np.sin(_TURNS)])])


def space_of(layout: Layout, foot: Points) -> tuple[str | None, bool]:
    """The space, and whether a small error in seeing the cube would change it."""
    return _space_at(layout, *foot.round(1).tolist())


@lru_cache(maxsize=64)  # Most cubes are where they were.
def _space_at(layout: Layout, x: float, y: float) -> tuple[str | None, bool]:
    places = np.add(_AROUND, (x, y))
    names, centres, halves = _boxes(layout)
    gaps = np.hypot(*np.maximum(abs(places[:, None] - centres) - halves, 0).T)
    spaces: list[str | None] = [None] * len(places)
    if names:
        nearest = zip(gaps.argmin(axis=0).tolist(), gaps.min(axis=0).tolist(), strict=True)
        spaces = [names[box] if gap <= OVERHANG else None for box, gap in nearest]
    for name, dial in layout.dials.items():
        for number, place in enumerate(places.tolist()):
            if wedge := dial.space_at(*place):
                spaces[number] = f"{name}.{wedge}"
    return spaces[0], len(set(spaces)) > 1


@cache
def _boxes(layout: Layout) -> tuple[list[str], Points, Points]:
    boxes = np.reshape(list(layout.boxes.values()), (-1, 4))
    return list(layout.boxes), boxes[:, :2] + boxes[:, 2:] / 2, boxes[:, 2:] / 2
