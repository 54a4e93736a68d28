"""A fault in the rules or in a screen ends in a choice, and never in a crash."""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from PIL.Image import Image

from tableside_firmware.core.history import Step
from tableside_firmware.core.host import Text
from tableside_firmware.core.inputs import Input, Wish
from tableside_firmware.pages.box import Box
from tableside_firmware.pages.game import Field
from tableside_firmware.pages.menu import Command, Menu
from tableside_firmware.pages.notice import box_commands
from tableside_firmware.pages.page import Table
from tableside_firmware.pages.play import resume_game, start_game
from tableside_firmware.pages.setup import NewGame
from tableside_firmware.screens.canvas import Screen
from tableside_rules.game import Json

log = logging.getLogger(__name__)


class Mishap(Menu):
    """It asks nothing of the game until a command is chosen, since the game is what failed."""

    title = "Something went wrong"
    outside_play = True

    def __init__(self, table: Table, can_go_on: bool) -> None:
        super().__init__(table)
        match, self._can_go_on = table.match, can_go_on
        self._commands = [Command("New game", self._new_game), *box_commands(table)]
        if match and len(match.history.steps) > 1:
            self._commands.insert(0, Command("Undo the last step", self._undo))
        if match and can_go_on:
            self._commands.insert(0, Command("Carry on", partial(resume_game, table, match)))

    def items(self) -> list[Command]:
        return self._commands

    def note(self, field: Field | None, value: str) -> Text:
        return "OK: choose"

    def close(self) -> None:
        """There is nothing beneath it to go back to."""

    def _undo(self) -> None:
        match = self.table.match
        assert match
        if not self._can_go_on:  # that step was never shown, so the table has nothing to put back
            match.history.cut_back_to(match.history.steps[:-1])
        resume_game(self.table, match)
        if self._can_go_on:
            self.table.pages[-1].press("back")

    def _new_game(self) -> None:
        self.open(NewGame(self.table, partial(start_game, self.table)))


class GuardedBox(Box):
    """The box as it stands on a table. Tests and the demo use a bare one, so that faults show."""

    def handle(self, happened: Input) -> None:
        match = self.table.match
        steps = list(match.history.steps) if match else []
        self._guarded(partial(super().handle, happened), steps)

    def screen(self) -> Screen:
        try:
            return super().screen()
        except Exception:
            self._mishap()
            return super().screen()

    def picture(self) -> Image:
        try:
            return super().picture()
        except Exception:
            self._mishap()
            return super().picture()

    def wish(self) -> Wish:
        with suppress(Exception):  # The fault is shown when the screen is next drawn.
            return super().wish()
        return Mishap(self.table, False).wish()

    def position(self) -> Json | None:
        with suppress(Exception):
            return super().position()
        return None

    def _open_home(self) -> None:
        self._guarded(super()._open_home, [])

    def _guarded(self, act: Callable[[], None], steps: list[Step[Any]]) -> None:
        match = self.table.match
        try:
            act()
        except Exception:
            if match and steps and match.history.steps != steps:  # or a step that was half made would stay
                with suppress(Exception):
                    match.history.cut_back_to(steps)
            self._mishap()

    def _mishap(self) -> None:
        log.exception("something went wrong; the menu can save a bug report")
        table, can_go_on = self.table, False
        with suppress(Exception):
            if table.match:
                resume_game(table, table.match)
                table.pages[-1].screen().drawn()
                can_go_on = True
        table.pages[:] = [Mishap(table, can_go_on)]
