"""What a game shows at full size in the browser. These are plain values, so no word becomes markup."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from tableside_firmware.screens.canvas import Screen

Point: TypeAlias = tuple[float, float]
Ink: TypeAlias = Literal["plain", "faint", "shade", "you", "enemy", "reach", "dark", "hit", "white"]
"""The page chooses the colours. `reach` is a wash of the player's, `dark` is for words on a token, and `hit`
marks what has just been struck."""


@dataclass(frozen=True)
class Facts:
    title: str
    rows: Sequence[tuple[str, str]]
    """A label and its value."""


class Track(NamedTuple):
    label: str
    groups: Sequence[Sequence[bool]]
    """Whether each circle is filled, with a gap between groups."""
    note: str = ""
    spot: str = ""
    """It can be tapped, while an option has that `spot`."""


@dataclass(frozen=True)
class Tracks:
    title: str
    rows: Sequence[Track]


@dataclass(frozen=True)
class Enlarged:
    """A screen of the OLED."""

    title: str
    screen: Screen


class Shape(NamedTuple):
    """An SVG element."""

    tag: str
    ink: Ink
    attributes: dict[str, float | str]
    words: str = ""
    spot: str = ""
    """It can be tapped, while an option has that `spot`."""


@dataclass
class Figure:
    """A drawing, with y running down. About 200 units across suits the page's lines and lettering."""

    title: str
    width: float
    height: float
    shapes: list[Shape] = field(default_factory=list)
    caption: str = ""

    def line(self, points: Iterable[Point], ink: Ink = "faint") -> None:
        self.shapes.append(Shape("polyline", ink, {"points": _listed(points)}))

    def polygon(self, points: Iterable[Point], ink: Ink = "faint") -> None:
        """`plain` and `faint` are outlines, and the other inks fill."""
        self.shapes.append(Shape("polygon", ink, {"points": _listed(points)}))

    def box(self, x: float, y: float, width: float, height: float, ink: Ink = "faint") -> None:
        self.shapes.append(Shape("rect", ink, {"x": x, "y": y, "width": width, "height": height, "rx": 2}))

    def circle(self, centre: Point, radius: float, ink: Ink = "faint") -> None:
        x, y = (round(part, 1) for part in centre)
        self.shapes.append(Shape("circle", ink, {"cx": x, "cy": y, "r": radius}))

    def text(self, centre: Point, words: str, ink: Ink = "plain", size: float = 9) -> None:
        x, y = (round(part, 1) for part in centre)
        self.shapes.append(Shape("text", ink, {"x": x, "y": y, "font-size": size}, words))

    def arrow(self, start: Point, end: Point, ink: Ink = "enemy") -> None:
        bearing = math.degrees(math.atan2(end[0] - start[0], start[1] - end[1]))
        self.line([start, end], ink)
        self.polygon([end, polar(end, 7, bearing + 155), polar(end, 7, bearing - 155)], ink)

    def spot(self, name: str, centre: Point, radius: float) -> None:
        """A place to tap, which shows only while it can be."""
        x, y = (round(part, 1) for part in centre)
        self.shapes.append(Shape("circle", "plain", {"cx": x, "cy": y, "r": radius}, spot=name))

    def token(self, centre: Point, letters: str, ink: Ink = "enemy", side: float = 14) -> None:
        self.box(round(centre[0] - side / 2, 1), round(centre[1] - side / 2, 1), side, side, ink)
        self.text(centre, letters, "dark", side * 0.75 / math.sqrt(max(1, len(letters))))


Panel: TypeAlias = Facts | Tracks | Figure | Enlarged


def polar(centre: Point, radius: float, bearing: float) -> Point:
    """Bearings are degrees clockwise from the top."""
    angle = math.radians(bearing)
    return centre[0] + radius * math.sin(angle), centre[1] - radius * math.cos(angle)


def _listed(points: Iterable[Point]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
