"""The table and the box have disagreed for a few seconds: which cube belongs where."""

from collections.abc import Callable

from tableside_firmware.game import Line
from tableside_firmware.match.asking import Cues, Tap
from tableside_firmware.screens.prompt import PromptScreen
from tableside_firmware.ui.dialog import Overlay
from tableside_firmware.ui.play_cues import cube_hint, cubes_to_move
from tableside_firmware.ui.prompt_state import PromptState
from tableside_firmware.ui.sheet_words import SheetWords


class OutOfPlace(Overlay):
    help = (
        "A cube is not where the game has it. Move it to the place that is named. If the table is right and "
        "the box is wrong, press OK. Back leaves things as they are."
    )

    def __init__(self, prompt_state: PromptState, words: SheetWords, overrule: Callable[[], None]) -> None:
        super().__init__(prompt_state.context)
        self._prompt_state = prompt_state
        self._words, self._follower, self._overrule = words, words.follower, overrule
        self._follower.named.update(words.misplaced())

    def screen(self) -> PromptScreen:
        board, (first, *others) = self._follower.board, self._words.misplaced()
        cube_move, *later = self._words.cube_move_lines(
            [board.cube_move(piece) for piece in (first, *others)]
        )
        caption, lines = "Cube out of place", [self._words.whereabouts(first), *later]
        if first in board.doubted:
            caption, lines = "Not sure of a cube", [*lines, Line("Centre it, or:", "centre it, or:")]
        elif begun := self._follower.half_made():
            caption, lines = "Half a move?", [lines[0], Line(f"Finish {begun.name}, or:", "finish it, or:")]
        return PromptScreen(
            caption,
            (cube_move.text, cube_move.short or cube_move.text, cube_move.brief),
            self._what_ok_does(),
            lines=lines,
        )

    def cues(self) -> Cues:
        board, begun = self._follower.board, self._follower.half_made()
        moves = cubes_to_move(self._follower) if begun else [*map(board.cube_move, self._words.misplaced())]
        hint = f"{f'To finish {begun.name}' if begun else 'A cube is out of place'}. "
        agree = Tap(self._what_ok_does().removeprefix("OK: ").capitalize(), lambda: self.press("ok"))
        cubes = self.context.dialogs[0].cues().cubes
        return Cues(hint + cube_hint(self._prompt_state, moves[0]), [agree], True, moves, cubes)

    def _what_ok_does(self) -> str:
        if (meant := self._follower.meaning(trusting=True)) and meant.options:
            return f"OK: {meant.options[-1].name}"
        return "OK: the table is right" if meant or self._follower.edits() else "OK: carry on"

    def press(self, key: str) -> None:
        self.close()
        if key == "ok":
            self._overrule()
        else:
            self._follower.board.agree(self._words.misplaced())

    def settle(self) -> None:
        self.context.dialogs[0].settle()
        if not self._words.misplaced():
            self.close()
