"""Remembers whose each cube is from one reading to the next, and learns the owners' colours."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, cast

from tableside_firmware.game import Arrangement, Piece
from tableside_firmware.match.cubes.matching import ANOTHER_COLOUR, SeenCube, Sought, match
from tableside_firmware.match.cubes.paint import Paint, is_white, paint_of, paleness, unlikeness
from tableside_vision.cubes import Cube

CLEARER = 30
"""Levels. A cube that is this much less pale than its paint shows that the paint was learnt in glare."""


@dataclass
class Spotted:
    cubes: dict[Piece, Cube] = field(default_factory=dict)
    strays: list[Cube] = field(default_factory=list)
    """In a zone that is being followed, and none of the game's."""


class Colours:
    def __init__(self) -> None:
        self.paints: dict[str, Paint] = {}
        """By owner."""
        self._last: dict[Piece, SeenCube] = {}
        self._strays: list[SeenCube] = []

    def name(self, piece: Piece) -> str:
        return paint[0] if (paint := self._paint(piece.owner)) else ""

    def keep(self, owners: set[str], saved: Mapping[str, Sequence[Any]]) -> None:
        """Free the colours of those who have left, and recall those who are back by undo or resume."""
        known = {owner: cast(Paint, tuple(paint)) for owner, paint in saved.items()} | self.paints
        self.paints = {owner: paint for owner, paint in known.items() if owner in owners}

    def alike(self, one: Arrangement, other: Mapping[Piece, str | None]) -> bool:
        """Whether the pieces of the first stand so in the second. Cubes of one colour can swap."""
        paints = {piece: str(self._paint(piece.owner)) for piece in one}

        def view(spaces: Mapping[Piece, str | None]) -> list[tuple[str, str]]:
            return sorted((paints[piece], spaces.get(piece) or "") for piece in one)

        return view(one) == view(other)

    def spot(
        self,
        cubes: Sequence[Cube],
        zones: Sequence[tuple[str, ...]],
        *likely: Mapping[Piece, str | None],
        corners: Sequence[tuple[float, float]] = (),
        sure: bool = True,
    ) -> Spotted:
        """Find the pieces of the first arrangement, which is where they belong, and learn their colours.

        `corners` and `sure` are the reading's.
        """
        wanted, spotted = likely[0], Spotted()
        before = self._strays + [self._last.pop(piece) for piece in list(self._last) if piece not in wanted]
        self._strays = []
        by_zone = [(zone, [piece for piece in wanted if piece.zone == zone]) for zone in zones]
        # A piece alone in its zone gives its owner's colour beyond doubt, so those go first.
        for zone, pieces in sorted(by_zone, key=lambda each: any(piece.shared for piece in each[1])):
            sought = [
                Sought(it, self._paint(it.owner), self._last.get(it), [spaces.get(it) for spaces in likely])
                for it in pieces
            ]
            strays = [stray for stray in before if _is_in(zone, stray.cube) and not stray.cube.doubt]
            found = match(sought, strays, [SeenCube.on_page(it, corners) for it in cubes if _is_in(zone, it)])
            for piece in pieces:
                if seen := found.pieces.get(piece):
                    spotted.cubes[piece] = seen.cube
                    self._remember(piece, seen, wanted[piece])
                elif sure and piece in self._last:
                    self._last[piece] = self._last[piece].lifted()
            spotted.strays += [replace(seen.cube, colour=seen.paint[0]) for seen in found.strays]
            self._strays += found.strays
            if not sure and any(piece not in self._last for piece in pieces):
                self._strays += found.unseen  # or one that is only hidden would come back as the new cube
        in_place = {it: cube for it, cube in spotted.cubes.items() if it.shared and cube.space == wanted[it]}
        for owner in self.paints:
            self._learn_again(owner, [cube for piece, cube in in_place.items() if piece.owner == owner])
        return spotted

    def _paint(self, owner: str) -> Paint | None:
        """The same for all whose cubes look alike: the one of their paints that had least glare on it."""
        if (own := self.paints.get(owner)) is None:
            return None
        alike = (
            it for it in self.paints.values() if is_white(it) == is_white(own) and unlikeness(it, own) <= 1
        )
        return min(alike, key=paleness)

    def _remember(self, piece: Piece, seen: SeenCube, wanted: str | None) -> None:
        if seen.cube.space == wanted and not seen.cube.doubt:
            self.paints.setdefault(piece.owner, seen.paint)
        self._last[piece] = replace(seen, paint=self._paint(piece.owner) or seen.paint)

    def _learn_again(self, owner: str, cubes: Sequence[Cube]) -> None:
        """If the cubes have come out of the glare, or have been changed for some of a colour that is free."""
        clear = [cube for cube in cubes if not (cube.doubt or cube.odd_shade)]
        paints = [paint_of(cube) for cube in clear if cube.colour not in ("white", "other")]
        if not paints:
            return
        known, best = self.paints[owner], min(paints, key=paleness)
        changed = all(unlikeness(known, paint) >= ANOTHER_COLOUR for paint in paints)
        free = all(unlikeness(best, paint) > 1 for paint in self.paints.values())
        if is_white(known) or paleness(best) < paleness(known) - CLEARER or (changed and free):
            self.paints[owner] = best


def _is_in(zone: tuple[str, ...], cube: Cube) -> bool:
    return bool(cube.space and cube.space.startswith(zone))
