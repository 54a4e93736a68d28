"""The game's two pictures of its state."""

from typing import Any

from tableside_firmware.match.match import Match
from tableside_firmware.screens.canvas import Screen
from tableside_firmware.ui.context import Context
from tableside_firmware.ui.dialog import ARROWS, Overlay


class Views(Overlay):
    def __init__(self, context: Context, match: Match[Any], which: int) -> None:
        super().__init__(context)
        self._views, self._which = context.game.views(match.state_at()), which

    def screen(self) -> Screen:
        return self._views[self._which]

    def explanation(self) -> str:
        about = self.context.game.view_help[self._which]
        return f"{about} Up or Down shows the other view, and any other button leaves."

    def press(self, key: str) -> None:
        if key.removeprefix("hold-") in ARROWS:
            self._which = 1 - self._which
        else:
            self.close()
