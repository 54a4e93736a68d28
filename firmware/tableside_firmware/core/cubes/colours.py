"""Tells which cube is which, by colours learnt from where the box asked for them."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import permutations
from typing import Any, cast

from tableside_firmware.core.host import Arrangement, Piece
from tableside_vision.cubes import Cube

# Distances between two cubes' blue, green and red.
SAME_PAINT = 30
NEAR_PAINT = 45
"""Up to here two names may be one colour, such as a red that is now and then read as orange."""
MAX_CUBES = 8
"""In one zone. More than any game needs, and few enough to try every pairing."""

Paint = tuple[str, int, int, int]
"""A colour's name, blue, green and red."""


def paint_of(cube: Cube) -> Paint:
    return (cube.colour, *cube.body)


@dataclass
class Spotted:
    cubes: dict[Piece, Cube] = field(default_factory=dict)
    strays: list[Cube] = field(default_factory=list)
    """In a zone that is being followed, and none of the game's."""


class Colours:
    def __init__(self) -> None:
        self.paints: dict[str, Paint] = {}
        """By owner."""
        self._left_behind: set[tuple[str, str | None]] = set()
        self._last = Spotted()

    def name(self, piece: Piece) -> str:
        return self.paints[piece.owner][0] if piece.owner in self.paints else ""

    def keep(self, owners: set[str], saved: Mapping[str, Sequence[Any]]) -> None:
        """Free the colours of those who have left, and recall those who are back by undo or resume."""
        known = {owner: cast(Paint, tuple(paint)) for owner, paint in saved.items()} | self.paints
        self.paints = {owner: paint for owner, paint in known.items() if owner in owners}

    def alike(self, one: Arrangement, other: Mapping[Piece, str | None]) -> bool:
        """Whether the pieces of the first stand so in the second. Cubes of one colour can swap."""

        def view(spaces: Mapping[Piece, str | None]) -> list[tuple[str, str]]:
            return sorted((str(self.paints.get(piece.owner)), spaces.get(piece) or "") for piece in one)

        return view(one) == view(other)

    def spot(
        self, cubes: Sequence[Cube], zones: Sequence[tuple[str, ...]], *likely: Mapping[Piece, str | None]
    ) -> Spotted:
        """Find the pieces of the first arrangement, which is where they belong, and learn new colours."""
        wanted = likely[0]
        gone = [cube for piece, cube in self._last.cubes.items() if piece not in wanted]
        self._left_behind = {(cube.colour, cube.space) for cube in (*gone, *self._last.strays)}
        self._last = spotted = Spotted()
        by_zone = [(zone, [piece for piece in wanted if piece.zone == zone]) for zone in zones]
        # A piece alone in its zone gives its owner's colour beyond doubt, so those go first.
        for zone, pieces in sorted(by_zone, key=lambda each: any(piece.shared for piece in each[1])):
            there = [cube for cube in cubes if cube.space and cube.space.startswith(zone)][:MAX_CUBES]
            pairs = min(_pairings(pieces, there), key=lambda pairs: self._cost(pairs, likely))
            for piece, cube in pairs.items():
                if cube:
                    spotted.cubes[piece] = cube
                    there.remove(cube)
                    if piece.owner not in self.paints and cube.space == wanted[piece] and not cube.doubt:
                        self._learn(piece.owner, paint_of(cube))
            spotted.strays += there
        return spotted

    def _learn(self, owner: str, paint: Paint) -> None:
        self.paints[owner] = next((it for it in self.paints.values() if not _unlikeness(it, paint)), paint)

    def _cost(
        self, pairs: Mapping[Piece, Cube | None], likely: Sequence[Mapping[Piece, str | None]]
    ) -> float:
        """Colour decides, and then place."""
        cost = 0.0
        for piece, cube in pairs.items():
            if cube is None:
                cost += 10
                continue
            rank = next(
                (n for n, spaces in enumerate(likely) if spaces.get(piece) == cube.space), len(likely)
            )
            cost += rank / 100
            if paint := self.paints.get(piece.owner):
                unlikeness = _unlikeness(paint, paint_of(cube))
                cost += unlikeness if piece.shared else min(unlikeness, 5)
            elif rank and piece.shared and (cube.colour, cube.space) in self._left_behind:
                cost += math.inf
            else:
                cost += 5
        return cost


def _pairings(pieces: Sequence[Piece], cubes: Sequence[Cube]) -> Iterator[dict[Piece, Cube | None]]:
    choices: list[Cube | None] = [*cubes, *[None] * len(pieces)]
    for chosen in dict.fromkeys(permutations(choices, len(pieces))):
        yield dict(zip(pieces, chosen, strict=True))


def _unlikeness(one: Paint, other: Paint) -> float:
    """From 0 for the same colour to 4 for one that may be; infinite for another."""
    distance = math.dist(one[1:], other[1:])
    if one[0] == other[0]:
        return min(max(distance - SAME_PAINT, 0) / SAME_PAINT, 4)
    return 2 if any(one[1:]) and distance < NEAR_PAINT else math.inf
