"""A sheet as shapes and lettering, in millimetres from its top left corner, for `pdf` or `raster` to show."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from tableside_vision.sheets.layout import Point, Rectangle
from tableside_vision.sheets.lettering import CAPITALS, in_the_font, width_of

Grey: TypeAlias = float
BLACK, WHITE = 0.0, 1.0
_SAG = 0.004  # mm between an arc and the short lines that stand for it: a tenth of a printer's dot

Align: TypeAlias = Literal["left", "centre", "right"]
_BEFORE = {"left": 0.0, "centre": 0.5, "right": 1.0}


class Shape(NamedTuple):
    points: tuple[Point, ...]
    closed: bool
    ink: Grey | None
    fill: Grey | None
    weight: float


class Label(NamedTuple):
    text: str
    start: Point
    """Of its baseline."""
    size: float
    bold: bool
    ink: Grey
    upwards: bool

    @property
    def extent(self) -> Rectangle:
        """Of its capitals."""
        (x, y), length, height = self.start, width_of(self.text, self.size, self.bold), self.size * CAPITALS
        if self.upwards:
            return Rectangle(x - height, y - length, height, length)
        return Rectangle(x, y - height, length, height)


@dataclass
class Drawing:
    title: str
    size: Point
    shapes: list[Shape] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)
    """Drawn over the shapes."""
    more_pages: list["Drawing"] = field(default_factory=list)
    """Printed after it, with things to cut out. They do not lie under the camera."""

    def line(self, points: Iterable[Point], ink: Grey = BLACK, weight: float = 0.2) -> None:
        self.shapes.append(Shape(tuple(points), False, ink, None, weight))

    def shape(
        self, points: Iterable[Point], ink: Grey | None = BLACK, fill: Grey | None = None, weight: float = 0.2
    ) -> None:
        self.shapes.append(Shape(tuple(points), True, ink, fill, weight))

    def text(
        self,
        text: str,
        at: Point,
        size: float,
        align: Align = "left",
        *,
        bold: bool = False,
        ink: Grey = BLACK,
        upwards: bool = False,
    ) -> float:
        """Letter a line with `at` half way up its capitals, and return its length."""
        length, drop = width_of(text, size, bold), size * CAPITALS / 2
        (x, y), back = at, length * _BEFORE[align]
        start = (x + drop, y + back) if upwards else (x - back, y + drop)
        self.labels.append(Label(in_the_font(text), start, size, bold, ink, upwards))
        return length


def corners(box: Rectangle) -> list[Point]:
    x, y, width, height = box
    return [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]


def polar(centre: Point, radius: float, bearing: float) -> Point:
    """Bearings are degrees clockwise from the top of the page."""
    angle = math.radians(bearing)
    return centre[0] + radius * math.sin(angle), centre[1] - radius * math.cos(angle)


def arc(centre: Point, radius: float, start: float = 0, end: float = 360) -> list[Point]:
    steps = math.ceil(math.radians(abs(end - start)) / math.sqrt(8 * _SAG / radius))
    return [polar(centre, radius, start + (end - start) * step / steps) for step in range(steps + 1)]
