"""Keeps a match and the cubes on its sheet in step."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from tableside_firmware.game import Arrangement, CubeMove, Option, Piece
from tableside_firmware.match.cubes.board import Board
from tableside_firmware.match.cubes.meaning import Meaning, meaning
from tableside_firmware.match.match import Match
from tableside_rules.game import RulesError
from tableside_vision.cubes import SheetReading


class Follower:
    def __init__(self, match: Match[Any]) -> None:
        self.board = Board()
        self.watching = False
        """A sheet is in view, and cubes are kept on it."""
        self.sheet_lost = False
        self.named: set[Piece] = set()
        """The pieces that the player has been told are out of place."""
        self._match, self._game = match, match.game
        self._level = "none"
        self._asked: tuple[Any, set[Piece]] = None, set()
        """A state, and the pieces that have been owed since it came about."""

    def wanted(self, level: str, selected: Option | None) -> Arrangement:
        """An option that waits for dice is shown by its cubes meanwhile."""
        shown = selected.ways[0] if selected and selected.dice and selected.ways else {}
        spaces = self._game.cubes(self._match.state_at(), level)
        return {piece: shown.get(piece, space) for piece, space in spaces.items()}

    def look(self, sheet: SheetReading | None, level: str, selected: Option | None = None) -> None:
        wanted, last = self.wanted(level, selected), self._match.timeline.steps[-1]
        self.sheet_lost = bool(wanted) and not sheet and (self.watching or self.sheet_lost)
        self.watching, self._level = bool(sheet and wanted), level
        colours = self.board.colours
        colours.keep({piece.owner for piece in wanted}, last.colours)
        if sheet and wanted:
            self.board.look(sheet, wanted, self._game.zones(last.state, level))
            self.named &= self.board.moved
            state, asked = self._asked
            self._asked = last.state, self.board.due_to_move | (asked if state is last.state else set())
        if wanted and (paints := {owner: list(it) for owner, it in colours.paints.items()}) != last.colours:
            self._match.remember(paints)

    def cube_moves(self) -> list[CubeMove]:
        """A cube that the player has just moved away may be part of a choice, and is left in peace."""
        asked = (self._asked[1] - (self.board.moved - self.board.due_to_move)) | (
            self.named & self.board.moved
        )
        return [self.board.cube_move(piece) for piece in self.board.wanted if piece in asked]

    def meaning(self, trusting: bool = False) -> Meaning | None:
        return meaning(self._match, self.board, self._level, trusting) if self.watching else None

    def take(self, meant: Meaning) -> None:
        self.board.agree(piece for piece in self.board.moved if piece.chooses)
        self._match.adopt(meant.steps)

    def shown_by_cubes(self, options: Sequence[Option]) -> Option | None:
        """Of options that wait for dice, the one that the player has just moved a cube to."""
        moved = self.board.moved - self.board.doubted if self.watching else set()
        for option in options:
            way = option.ways[0] if option.dice and option.ways else {}
            if not moved.isdisjoint(way) and self.board.colours.alike(way, self.board.seen):
                return option
        return None

    def half_made(self) -> Option | None:
        """A choice that the cubes moved so far would be a part of."""
        moved, seen = self.board.moved, self.board.seen
        for option in (
            [] if self._match.over or moved & self.board.due_to_move else self._match.prompt.options
        ):
            way = option.ways[0] if option.ways else {}
            begun = [seen[piece] == space for piece, space in way.items() if piece in moved]
            if begun and all(begun) and not self.board.colours.alike(way, seen):
                return option
        return None

    def edits(self) -> list[str]:
        """Keys and values, in turn, that would make the game agree with the moved cubes as far as it can."""
        edits: list[str] = []
        for piece in self.board.wanted:
            if piece in self.board.moved and (space := self.board.seen[piece]):
                more = [word for edit in self._game.edits_for(piece, space) for word in edit]
                with suppress(RulesError):
                    self._match.trial().edit("", *edits, *more)
                    edits += more
        return edits

    def table_is_right(self) -> None:
        if edits := self.edits():
            self._match.edit("Table is right", *edits)
        self.board.agree(self.board.moved)
