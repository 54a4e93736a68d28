"""Where to draw a mission's nodes, since a player's file gives only their links."""

from collections.abc import Iterator
from typing import NamedTuple

from tableside_rules.space_infantry.tables import Mission


class Chart(NamedTuple):
    places: dict[str, tuple[int, int]]
    """How many links each node is from the start, and its place among those as far."""
    depth: int
    breadth: int


def chart(mission: Mission) -> Chart:
    steps = mission.distances(next(iter(mission.nodes)))
    places: dict[str, tuple[int, int]] = {}
    for node, step in steps.items():
        places[node] = step, sum(step == other for other, _ in places.values())
    return Chart(places, max(steps.values()) + 1, max(place for _, place in places.values()) + 1)


def links(mission: Mission) -> Iterator[tuple[str, str]]:
    return ((node, other) for node in mission.nodes for other in mission.linked(node) if node < other)
