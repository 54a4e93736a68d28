"""The pencil marks beside the box's own count, on request. It changes nothing."""

from typing import Any

from tableside_firmware.match.match import Match
from tableside_firmware.screens.prompt import PromptScreen
from tableside_firmware.ui.context import Context
from tableside_firmware.ui.dialog import ARROWS, Overlay
from tableside_firmware.ui.sheet_words import pencil_lines

LINES = 4


class Pencil(Overlay):
    help = (
        "The circles that the camera sees filled, against those that the game has. It lists what to fill or"
        " erase. Back leaves."
    )

    def __init__(self, context: Context, match: Match[Any]) -> None:
        super().__init__(context)
        self._match, self._leaf = match, 0

    def screen(self) -> PromptScreen:
        caption = "Pencil marks"
        if self.context.camera.sheet is None:
            return PromptScreen(caption, "No sheet in view", "Back: leave")
        state = self._match.state_at()
        if lines := pencil_lines(self.context, state):
            leaves = [lines[first : first + LINES] for first in range(0, len(lines), LINES)]
            more, shown = "more" if len(leaves) > 1 else None, leaves[self._leaf % len(leaves)]
            return PromptScreen(caption, "They differ", "Mend them, or edit the game", down=more, lines=shown)
        unclear = len(self.context.camera.sheet.unclear.intersection(self.context.game.circles(state)))
        return PromptScreen(
            caption, "They agree", f"{unclear} could not be read" if unclear else "Back: leave"
        )

    def press(self, key: str) -> None:
        if key in ARROWS:
            self._leaf += ARROWS[key]
        else:
            self.close()
