"""The pencil marks beside the box's own count, on request. It changes nothing."""

from typing import Any

from tableside_firmware.core.match import Match
from tableside_firmware.pages.page import ARROWS, Glance, Table
from tableside_firmware.pages.sheet_words import pencil_lines
from tableside_firmware.screens.prompt import PromptScreen

LINES = 4


class Pencil(Glance):
    def __init__(self, table: Table, match: Match[Any]) -> None:
        super().__init__(table)
        self._match, self._leaf = match, 0

    def screen(self) -> PromptScreen:
        caption = "Pencil marks"
        if self.table.sheet is None:
            return PromptScreen(caption, "No sheet in view", "Back: leave")
        state = self._match.state_at()
        if lines := pencil_lines(self.table, state):
            leaves = [lines[first : first + LINES] for first in range(0, len(lines), LINES)]
            more, shown = "more" if len(leaves) > 1 else None, leaves[self._leaf % len(leaves)]
            return PromptScreen(caption, "They differ", "Mend them, or edit the game", down=more, lines=shown)
        unclear = len(self.table.sheet.unclear.intersection(self.table.game.circles(state)))
        return PromptScreen(
            caption, "They agree", f"{unclear} could not be read" if unclear else "Back: leave"
        )

    def press(self, key: str) -> None:
        if key in ARROWS:
            self._leaf += ARROWS[key]
        else:
            self.close()
