"""Where things are on a play sheet, in millimetres from its top left corner."""

import math
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple, TypeAlias

Point: TypeAlias = tuple[float, float]


class Rectangle(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    def holds(self, x: float, y: float) -> bool:
        return 0 <= x - self.x <= self.width and 0 <= y - self.y <= self.height

    @property
    def corners(self) -> tuple[Point, ...]:
        """Clockwise from the top left."""
        right, bottom = self.x + self.width, self.y + self.height
        return (self.x, self.y), (right, self.y), (right, bottom), (self.x, bottom)


class Circle(NamedTuple):
    x: float
    y: float
    radius: float


class Line(NamedTuple):
    x1: float
    y1: float
    x2: float
    y2: float


class Ring(NamedTuple):
    """An ellipse, since not every printed ring is round."""

    x: float
    y: float
    across: float
    down: float

    def holds(self, x: float, y: float) -> bool:
        return math.hypot((x - self.x) / self.across, (y - self.y) / self.down) <= 1


@dataclass(frozen=True)
class Dial:
    """Rings cut into sectors, like a radar."""

    centre: Point
    rings: Mapping[str, Ring]
    """The outer edge of each band, from the centre out."""
    sectors: Mapping[str, tuple[float, float]]
    """From and to, in degrees clockwise from the top of the page."""

    def space_at(self, x: float, y: float) -> str | None:
        for band, ring in self.rings.items():
            if ring.holds(x, y):
                bearing = math.degrees(math.atan2(x - self.centre[0], self.centre[1] - y)) % 360
                sectors = (name for name, (start, end) in self.sectors.items() if start <= bearing <= end)
                return next((sector + band for sector in sectors), None)
        return None


@dataclass(frozen=True)
class Layout:
    name: str
    game: str
    edition: str
    page: Point
    """Width and height."""
    dials: Mapping[str, Dial]
    boxes: Mapping[str, Rectangle]
    circles: Mapping[str, Circle]
    markers: Mapping[int, Rectangle]
    """Printed ArUco markers of the 4x4_50 set, by number, if it has any."""
    dice_area: Rectangle | None
    lines: tuple[Line, ...] = ()
    """Its straight printed lines. With none given, the boxes' outlines and the dials' spokes stand in."""
    slots: tuple[str, ...] = ()
    """The boxes in which a die is put to be read."""

    def __hash__(self) -> int:
        return hash(self.name)

    def space_at(self, x: float, y: float) -> str | None:
        for name, dial in self.dials.items():
            if space := dial.space_at(x, y):
                return f"{name}.{space}"
        return next((name for name, box in self.boxes.items() if box.holds(x, y)), None)


@cache
def layouts() -> Mapping[str, Layout]:
    """Every sheet that has a file in the `layouts` folder, by name."""
    paths = {path.name.removesuffix(".toml"): path for path in (files(__package__) / "layouts").iterdir()}
    return {name: _layout(name, tomllib.loads(paths[name].read_text("utf-8"))) for name in sorted(paths)}


def _layout(name: str, data: Mapping[str, Any]) -> Layout:
    dials = {
        key: Dial(
            tuple(dial["centre"]),
            {band: Ring(*ring) for band, ring in dial["rings"].items()},
            {sector: tuple(span) for sector, span in dial["sectors"].items()},
        )
        for key, dial in data.get("dials", {}).items()
    }
    return Layout(
        name,
        data["game"],
        data["edition"],
        tuple(data["page"]),
        dials,
        {key: Rectangle(*box) for key, box in data["boxes"].items()},
        {key: Circle(*circle) for key, circle in data.get("circles", {}).items()},
        {int(key): Rectangle(*marker) for key, marker in data.get("markers", {}).items()},
        Rectangle(*data["dice_area"]) if "dice_area" in data else None,
        tuple(Line(*line) for line in data.get("lines", ())),
        tuple(data.get("slots", ())),
    )
