"""The dice areas that are worth offering, as left, top, right and bottom."""

from collections.abc import Sequence

Edges = tuple[float, ...]

WHOLE: Edges = (0, 0, 1, 1)
EDGE_NAMES = ("left", "top", "right", "bottom")
STEP = 0.025
_NARROWEST = 0.1
_HALVES = {
    "The right half": (0.5, 0, 1, 1),
    "The left half": (0, 0, 0.5, 1),
    "The middle": (0.2, 0.15, 0.8, 0.85),
}


def dice_areas(corners: Sequence[tuple[float, float]], now: Sequence[float]) -> dict[str, Edges]:
    """By name, the default first. `corners` are the sheet's, if one is in view."""
    areas: dict[str, Edges] = {} if tuple(now) == WHOLE else {"As it was": tuple(now)}
    if not corners:
        return {**areas, "The whole view": WHOLE, **_HALVES}
    xs, ys = ([round(min(max(place, 0), 1), 2) for place in axis] for axis in zip(*corners, strict=True))
    sides: dict[str, Edges] = {
        "Right of the sheet": (max(xs), 0, 1, 1),
        "Left of the sheet": (0, 0, min(xs), 1),
        "Below the sheet": (0, max(ys), 1, 1),
        "Above the sheet": (0, 0, 1, min(ys)),
    }
    roomiest = sorted(sides.items(), key=lambda side: -_breadth(side[1]))
    return {
        "All beside the sheet": WHOLE,
        **areas,
        **{n: a for n, a in roomiest if _breadth(a) >= _NARROWEST},
    }


def nudged(area: Edges, edge: int, steps: int) -> Edges:
    """With one edge moved outwards, as far as that leaves an area."""
    edges = list(area)
    edges[edge] = round(min(max(edges[edge] + steps * STEP * (1 if edge >= 2 else -1), 0), 1), 3)
    return tuple(edges) if _breadth(edges) >= min(_NARROWEST, _breadth(area)) else area


def _breadth(area: Sequence[float]) -> float:
    left, top, right, bottom = area
    return round(min(right - left, bottom - top), 3)
