"""The city's map and the shapes drawn on it. A set of squares is a number, with one bit for each square."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from string import ascii_lowercase
from typing import TypeAlias

Squares: TypeAlias = int

LONGEST_SIDE = 15
_STRIDE = LONGEST_SIDE + 1  # the spare column keeps one row's end from touching the next row's start
ZONES = {"lab": "L", "power-plant": "P", "reactor": "R"}
"""And the letter of each on a map."""


def at(places: Iterable[tuple[int, int]]) -> Squares:
    """From rows and columns, counted from 0."""
    return sum(1 << row * _STRIDE + column for row, column in places)


def places(squares: Squares) -> list[tuple[int, int]]:
    found = []
    while squares:
        found.append(divmod((squares & -squares).bit_length() - 1, _STRIDE))
        squares &= squares - 1
    return found


def name_of(row: int, column: int) -> str:
    """As on a spreadsheet: "b1" is the top row's second."""
    return f"{ascii_lowercase[column]}{row + 1}"


def names(squares: Squares) -> list[str]:
    return [name_of(*place) for place in places(squares)]


def named(squares: Iterable[str]) -> Squares:
    return at((int(name[1:]) - 1, ascii_lowercase.index(name[0])) for name in squares)


def marked(rows: Sequence[str], marks: str) -> Squares:
    return at((y, x) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark in marks)


def squares_of(shape: str) -> Squares:
    """Of a shape such as "###/.#.", where each stroke starts a row."""
    return marked(shape.split("/"), "#")


def beside(squares: Squares) -> Squares:
    """All that share an edge with these, on the map or not."""
    return (squares << 1 | squares >> 1 | squares << _STRIDE | squares >> _STRIDE) & ~squares


def reached(start: Squares, through: Squares) -> Squares:
    while more := beside(start) & through:
        start |= more
    return start


def orientations(shape: str) -> list[Squares]:
    """Each different way to turn and mirror it, pushed into the top left corner."""
    found, turned = set(), places(squares_of(shape))
    for _ in range(4):
        turned = [(column, -row) for row, column in turned]
        for each in (turned, [(column, row) for row, column in turned]):
            top, left = map(min, zip(*each, strict=True))
            found.add(at((row - top, column - left) for row, column in each))
    return sorted(found)


@lru_cache(maxsize=64)
def positions(land: Squares, shape: str) -> Mapping[str, Squares]:
    """Everywhere that it lies on an empty map, by names such as "a1.b1.b2"."""
    moved = (each << shift for each in orientations(shape) for shift in range(land.bit_length()))
    return {".".join(names(squares)): squares for squares in moved if not squares & ~land}


@dataclass(frozen=True)
class City:
    rows: tuple[str, ...]
    """A letter for each square: `S` to start, a zone's, `.` for any other, and `X` off the map."""

    @cached_property
    def land(self) -> Squares:
        return marked(self.rows, ".S" + "".join(ZONES.values()))

    @cached_property
    def start(self) -> Squares:
        return marked(self.rows, "S")

    @cached_property
    def zones(self) -> Mapping[str, Squares]:
        return {zone: marked(self.rows, letter) for zone, letter in ZONES.items()}

    def zones_under(self, squares: Squares) -> tuple[str, ...]:
        return tuple(zone for zone, covered in self.zones.items() if covered & squares)
