"""The game's two pictures of its state."""

from typing import Any

from tableside_firmware.core.match import Match
from tableside_firmware.pages.page import ARROWS, Glance, Table
from tableside_firmware.screens.canvas import Screen


class Views(Glance):
    def __init__(self, table: Table, match: Match[Any], which: int) -> None:
        super().__init__(table)
        self._views, self._which = table.game.views(match.state_at()), which

    def screen(self) -> Screen:
        return self._views[self._which]

    def press(self, key: str) -> None:
        if key.removeprefix("hold-") in ARROWS:
            self._which = 1 - self._which
        else:
            self.close()
