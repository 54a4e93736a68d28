"""Where the cubes are, beside where they belong."""

from collections.abc import Iterable, Sequence

from tableside_firmware.game import Arrangement, CubeMove, Piece
from tableside_firmware.match.cubes.colours import Colours
from tableside_vision.cubes import Cube, SheetReading


class Board:
    """A piece out of place is `owed` if the game has moved on, and `moved` if the player has moved it."""

    def __init__(self) -> None:
        self.colours = Colours()
        self.wanted: Arrangement = {}
        self.seen: dict[Piece, str | None] = {}
        self.strays: list[Cube] = []
        self.doubted: set[Piece] = set()
        self.from_home: set[Piece] = set()
        """Pieces that have just been put down after a rest on their home space."""
        self._agreed: dict[Piece, str | None] = {}
        """Where each last stood with no question about it."""
        self._at_home: set[Piece] = set()

    def look(self, sheet: SheetReading, wanted: Arrangement, zones: Sequence[tuple[str, ...]]) -> None:
        spotted = self.colours.spot(
            sheet.cubes, zones, wanted, self._agreed, corners=sheet.corners, sure=sheet.sure
        )
        self.wanted, self.strays = wanted, [cube for cube in spotted.strays if not cube.doubt]
        self.doubted = {piece for piece, cube in spotted.cubes.items() if cube.doubt}
        found = {piece: cube.space for piece, cube in spotted.cubes.items()}
        at_home = {piece for piece in wanted if piece.home and found.get(piece) == piece.home}
        self.from_home = (self._at_home - at_home) & set(found)
        self._at_home = at_home | (self._at_home - set(found))
        self._agreed = {piece: self._agreed.get(piece, found.get(piece)) for piece in wanted}
        self.seen = {piece: self._place(piece, found.get(piece), sheet.sure) for piece in wanted}
        self.agree(piece for piece in wanted if self.seen[piece] == wanted[piece])

    def _place(self, piece: Piece, found: str | None, sure: bool) -> str | None:
        if piece.home and found in (None, piece.home):  # put aside, which says nothing
            return piece.home if self.wanted[piece] == piece.home else self._agreed[piece]
        return found if found or sure else self._agreed[piece]  # it may only be hidden

    def agree(self, pieces: Iterable[Piece]) -> None:
        """Take it that these were put where they are on purpose."""
        self._agreed |= {piece: self.seen[piece] for piece in pieces}

    @property
    def due_to_move(self) -> set[Piece]:
        return {piece for piece, space in self.wanted.items() if self._agreed[piece] != space}

    @property
    def moved(self) -> set[Piece]:
        return {
            piece
            for piece, space in self.wanted.items()
            if self.seen[piece] not in (space, self._agreed[piece])
        }

    def cube_move(self, piece: Piece) -> CubeMove:
        space = self.wanted[piece]
        return CubeMove(piece, space, self.colours.name(piece), done=self.seen[piece] == space)
