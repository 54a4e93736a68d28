"""What there is to say about the cubes and the pencil marks."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from tableside_firmware.game import CubeMove, Line, Option, Piece, Text
from tableside_firmware.match.cubes.follower import Follower
from tableside_firmware.match.match import Match
from tableside_firmware.screens.canvas import wordings
from tableside_firmware.ui.context import Context


class SheetWords:
    def __init__(self, context: Context, match: Match[Any], follower: Follower) -> None:
        self.follower = follower
        self._context, self._game, self._match, self._board = context, context.game, match, follower.board

    def cube_lines(self, before: Any, after: Any) -> list[Line]:
        """With the sheet in view, what is still to be moved; otherwise what the last step moved."""
        if self.follower.watching:
            return [*self._objections(), *self._strays(), *self.cube_move_lines(self.follower.cube_moves())]
        if not self._game.needs_sheet:
            return []
        was, now = (self._game.cubes(state, self._context.settings.cubes) for state in (before, after))
        changed = [piece for piece, space in now.items() if was.get(piece) != space]
        cube_moves = [CubeMove(piece, now[piece], self._board.colours.name(piece)) for piece in changed]
        return list(self._game.cube_move_lines(after, cube_moves))

    def hints(self, option: Option) -> list[str]:
        if self.follower.sheet_lost:
            return ["The sheet is out of view"]
        first_choice = option.ways and not any(step.chosen for step in self._match.timeline.steps)
        return ["Choose by cube, or by OK"] if first_choice and self.follower.watching else []

    def cube_move_lines(self, cube_moves: Sequence[CubeMove]) -> list[Line]:
        return list(self._game.cube_move_lines(self._match.state_at(), cube_moves))

    def misplaced(self) -> list[Piece]:
        """Moved to no purpose, and with no objection on the screen to say so."""
        moved = self._board.moved if self.follower.watching else set()
        return [piece for piece in self._board.wanted if piece in moved and not self._objection(piece)]

    def whereabouts(self, piece: Piece) -> Line:
        space, colour = self._board.seen[piece], self._board.colours.name(piece) if piece.shared else ""
        where = f"is on {self._place(space)}" if space else "is not in view"
        return Line(f"{colour} {piece.name} {where}".strip(), f"{colour or piece.name} {where}")

    def coloured(self, text: Text) -> Text:
        """With each enemy's colour before its name, if there is room."""
        pieces = self._game.cubes(self._match.state_at(), self._context.settings.cubes)
        colours = {
            word: self._board.colours.name(it)
            for it in pieces
            if it.shared and it.chooses
            for word in (it.name, it.owner)
        }

        def paint(found: re.Match[str]) -> str:
            return f"{colours.get(found[0], '')} {found[0]}".strip()

        painted = (re.sub(r"(?<![\w+])[A-Z]\w*(?![\w.+])", paint, words) for words in wordings(text))
        every = tuple(dict.fromkeys((*painted, *wordings(text))))
        return text if every == wordings(text) else every

    def pencil_notice(self, before: Any) -> list[Line]:
        """Only in a lull, and not of circles that the last step has only just asked for."""
        state = self._match.state_at()
        if not self._game.between_rounds(state):
            return []
        match pencil_lines(self._context, state, before):
            case [only]:
                return [Line(f"Pencil? {only.short or only.text}", f"Pencil? {only.brief}")]
            case [_, *_]:
                return [Line("Pencil differs: see menu", "Pencil? See menu")]
        return []

    def _objection(self, piece: Piece) -> str | None:
        space = None if piece in self._board.doubted else self._board.seen[piece]
        return self._game.objection(self._match.state_at(), piece, space) if space else None

    def _objections(self) -> Iterator[Line]:
        for piece in self._board.moved:
            if why := self._objection(piece):
                refusal = f"Not {self._place(self._board.seen[piece] or '')}:"
                yield from (Line(refusal, refusal), Line(why, why))

    def _strays(self) -> Iterator[Line]:
        homes = {piece.home for piece in self._board.wanted}
        for colour in dict.fromkeys(cube.colour for cube in self._board.strays if cube.space not in homes):
            first, *more = (cube.space or "" for cube in self._board.strays if cube.colour == colour)
            text = f"Take spare {colour}s off" if more else f"Take {colour} off {self._place(first)}"
            yield Line(text, f"{colour} off")

    def _place(self, space: str) -> str:
        return self._game.place_name(self._match.state_at(), space)


def pencil_lines(context: Context, state: Any, excused: Any = None) -> list[Line]:
    """What would make the sheet agree with the state. A circle may also be as in the `excused` one."""
    if context.camera.sheet is None:
        return []
    now, sheet = context.game.circles(state), context.camera.sheet
    then = context.game.circles(excused) if excused else now
    wrong = {name for name in now if (name in sheet.filled) not in (now[name], then.get(name, now[name]))}
    return list(context.game.pencil_lines(state, wrong - sheet.unclear))
