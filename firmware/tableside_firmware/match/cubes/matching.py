"""Matches the cubes of a reading with those of the one before: by place first, and then by colour."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from munkres import Munkres

from tableside_firmware.game import Piece
from tableside_firmware.match.cubes.paint import Paint, is_white, paint_of, unlikeness
from tableside_vision.cubes import Cube

SAME_POINT = 0.006
"""Of the page's diagonal: about 2 mm."""

# What counts against a match, in the units of `unlikeness`.
NO_COLOUR = 1.5
"""It is washed out, or yet to be learnt. Less than a move, so that glare alone moves no cube."""
MOVED = 2
ANOTHER_COLOUR = 5
"""More than two moves, so that cubes can swap places even if one of them is washed out."""
NEW = 4.75
"""A piece gets its first cube. It costs enough that the cube is never taken from another piece."""
UNASKED = 1.5
"""A cube is not in the space that it was asked to go to."""
MISSING = 8
"""More than a move in another colour, so that a cube which leaves is the one that arrives."""


@dataclass(frozen=True)
class SeenCube:
    """A cube in one reading."""

    cube: Cube
    point: complex | None
    """On the page, so that it stays the same when the sheet is bumped."""
    paint: Paint
    """As far as it is known, which may be better than the cube shows it."""

    @classmethod
    def on_page(cls, cube: Cube, corners: Sequence[tuple[float, float]]) -> Self:
        first, opposite = (complex(*corners[0]), complex(*corners[2])) if corners else (0, 1000)
        point = (complex(cube.x, cube.y) - first) / (opposite - first) if cube.x or cube.y else None
        return cls(cube, point, paint_of(cube))

    def lifted(self) -> Self:
        return replace(self, cube=replace(self.cube, space=None))


@dataclass(frozen=True)
class Sought:
    """What is known of a piece before a reading."""

    piece: Piece
    paint: Paint | None
    last: SeenCube | None
    likely: Sequence[str | None]
    """The space where it belongs, and then others where it may well be."""


@dataclass(frozen=True)
class Found:
    pieces: dict[Piece, SeenCube]
    strays: list[SeenCube]
    unseen: list[SeenCube]
    """Strays of the reading before, which have been taken off or are hidden."""


def match(sought: Sequence[Sought], strays: Sequence[SeenCube], cubes: Sequence[SeenCube]) -> Found:
    """For one zone. `strays` were nobody's in the reading before, or their owners have left since."""
    left, now = _left_behind(strays, sought, cubes), list(cubes)
    for stray, column in left.items():
        if not is_white(strays[stray].paint):
            now[column] = replace(now[column], paint=strays[stray].paint)
    costs = []
    for row, one in enumerate(sought):
        stood = [other.last for other in sought if other.last and _may_be_either(one, other)]
        costs.append(
            [
                # In a tie, pieces get cubes in the order in which they are asked for.
                _cost(one, stood, seen, column in left.values()) + row * (len(now) - column) * 1e-9
                for column, seen in enumerate(now)
            ]
        )
    columns = _assign(costs, MISSING)
    return Found(
        {sought[row].piece: now[column] for row, column in columns.items()},
        [seen for column, seen in enumerate(now) if column not in columns.values()],
        [stray for row, stray in enumerate(strays) if row not in left],
    )


def _left_behind(
    strays: Sequence[SeenCube], sought: Sequence[Sought], now: Sequence[SeenCube]
) -> dict[int, int]:
    """Which cube each stray is, if it is still there. In a tie, it is the stray that has gone."""

    def cost(last: SeenCube, seen: SeenCube) -> float:
        if last.cube.space != seen.cube.space:
            return MISSING
        return _movement(last, seen) + (0 if _looks_the_same(last, seen) else _colour(last.paint, seen.paint))

    costs = [[cost(stray, seen) + 0.1 for seen in now] for stray in strays]
    costs += [[cost(one.last, seen) for seen in now] for one in sought if one.last]
    return {row: column for row, column in _assign(costs, MOVED + 1).items() if row < len(strays)}


def _may_be_either(one: Sought, other: Sought) -> bool:
    """The player cannot tell cubes of one paint apart, nor the box two washed-out ones in one space."""
    cubes = [it.last.cube for it in (one, other) if it.last and is_white(paint_of(it.last.cube))]
    return one.paint == other.paint or (len(cubes) == 2 and cubes[0].space == cubes[1].space)


def _cost(one: Sought, stood: Sequence[SeenCube], seen: SeenCube, stray: bool) -> float:
    colour, space = _colour(one.paint, seen.paint), seen.cube.space
    in_place, stayed = space == one.likely[0], one.last is not None and space == one.last.cube.space
    if stray and one.piece.shared:
        may_take = colour <= NO_COLOUR if in_place else colour <= 1 and (stayed or not one.last)
        if not may_take:
            return MISSING
    if not (one.last and one.paint):
        cost = colour + NEW * one.piece.shared
        return min(cost, MISSING - 0.5) if in_place else cost + UNASKED
    if in_place and not stayed and colour <= 1:  # just what was asked for, whichever cube it is
        return 0
    if colour < ANOTHER_COLOUR and any(_is_as_before(last, seen) for last in stood):
        colour = 0
    return colour + min(_movement(last, seen) for last in stood) + _tie_break(one.last, one.likely, seen)


def _colour(paint: Paint | None, seen: Paint) -> float:
    if paint is None or is_white(paint) or is_white(seen):
        return NO_COLOUR
    return min(unlikeness(paint, seen), ANOTHER_COLOUR)


def _movement(last: SeenCube, seen: SeenCube) -> float:
    """Half a move if it may be another cube in the same place."""
    both_known = last.point is not None and seen.point is not None
    if last.cube.space != seen.cube.space or _distance(last, seen) > SAME_POINT:
        return MOVED
    if _looks_the_same(last, seen):
        return 0 if both_known else MOVED / 2
    # Or a cube that really is white could not swap places with another.
    return MOVED if is_white(paint_of(last.cube)) else MOVED / 2


def _looks_the_same(last: SeenCube, seen: SeenCube) -> bool:
    before, now = paint_of(last.cube), paint_of(seen.cube)
    return (is_white(before) and is_white(now)) or unlikeness(before, now) <= 1


def _is_as_before(last: SeenCube, seen: SeenCube) -> bool:
    return _movement(last, seen) < MOVED and _looks_the_same(last, seen)


def _distance(last: SeenCube, seen: SeenCube) -> float:
    return 0 if last.point is None or seen.point is None else abs(last.point - seen.point)


def _tie_break(last: SeenCube, likely: Sequence[str | None], seen: SeenCube) -> float:
    """Under half a unit. It went where it was asked to, or it stayed, or else it did not go far."""
    if (space := seen.cube.space) != last.cube.space and space in likely:
        return 0 if space == likely[0] else 0.2
    if _movement(last, seen) < MOVED:
        return 0.1
    # Squared, which keeps cubes in their order when the whole radar turns.
    return 0.4 + min(_distance(last, seen), 1) ** 2 / 20


def _assign(costs: Sequence[Sequence[float]], limit: float) -> dict[int, int]:
    """The column of each row, for the least cost in all. A row with none costs `limit`."""
    if not (costs and costs[0]):
        return {}
    pairs = Munkres().compute([[min(cost - limit, 0) for cost in row] for row in costs])
    return {row: column for row, column in pairs if costs[row][column] < limit}
