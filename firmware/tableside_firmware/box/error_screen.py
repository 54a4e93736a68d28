"""A fault in the rules or in a screen ends in a choice, and never in a crash."""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from PIL.Image import Image

from tableside_firmware.box.box import Box
from tableside_firmware.game import Field, Text
from tableside_firmware.inputs import CameraRequest, Input
from tableside_firmware.screens.canvas import Screen
from tableside_firmware.storage.timeline import Step
from tableside_firmware.ui.context import Context
from tableside_firmware.ui.menu import Command, Menu
from tableside_firmware.ui.notice import box_commands
from tableside_firmware.ui.play import resume_game, start_game
from tableside_firmware.ui.setup import NewGame
from tableside_rules.game import Json

log = logging.getLogger(__name__)


class ErrorScreen(Menu):
    """It asks nothing of the game until a command is chosen, since the game is what failed."""

    title = "Something went wrong"
    help = (
        "The game hit a fault, but nothing is lost. Save what went wrong makes a report that can be sent in."
    )
    outside_play = True

    def __init__(self, context: Context, can_go_on: bool) -> None:
        super().__init__(context)
        match, self._can_go_on = context.match, can_go_on
        self._commands = [Command("New game", self._new_game), *box_commands(context)]
        if match and len(match.timeline.steps) > 1:
            self._commands.insert(0, Command("Undo the last step", self._undo))
        if match and can_go_on:
            self._commands.insert(0, Command("Carry on", partial(resume_game, context, match)))

    def items(self) -> list[Command]:
        return self._commands

    def note(self, field: Field | None, value: str) -> Text:
        return "OK: choose"

    def close(self) -> None:
        """There is nothing beneath it to go back to."""

    def _undo(self) -> None:
        match = self.context.match
        assert match
        if not self._can_go_on:  # that step was never shown, so the table has nothing to put back
            match.cut_back_to(match.timeline.steps[:-1])
        resume_game(self.context, match)
        if self._can_go_on:
            self.context.dialogs[-1].press("back")

    def _new_game(self) -> None:
        self.open(NewGame(self.context, partial(start_game, self.context)))


class GuardedBox(Box):
    """The box as it stands on a table. Tests and the demo use a bare one, so that faults show."""

    def handle(self, happened: Input) -> None:
        match = self.context.match
        steps = list(match.timeline.steps) if match else []
        self._guarded(partial(super().handle, happened), steps)

    def screen(self) -> Screen:
        try:
            return super().screen()
        except Exception:
            self._show_error()
            return super().screen()

    def picture(self) -> Image:
        try:
            return super().picture()
        except Exception:
            self._show_error()
            return super().picture()

    @property
    def story_page(self) -> int | None:
        with suppress(Exception):
            return super().story_page
        return None

    def camera_request(self) -> CameraRequest:
        with suppress(Exception):  # The fault is shown when the screen is next drawn.
            return super().camera_request()
        return ErrorScreen(self.context, False).camera_request()

    def position(self) -> Json | None:
        with suppress(Exception):
            return super().position()
        return None

    def _open_home(self) -> None:
        self._guarded(super()._open_home, [])

    def _guarded(self, act: Callable[[], None], steps: list[Step[Any]]) -> None:
        match = self.context.match
        try:
            act()
        except Exception:
            if match and steps and match.timeline.steps != steps:  # or a step that was half made would stay
                with suppress(Exception):
                    match.cut_back_to(steps)
            self._show_error()

    def _show_error(self) -> None:
        log.exception("something went wrong; the menu can save a bug report")
        context, can_go_on = self.context, False
        with suppress(Exception):
            if context.match:
                resume_game(context, context.match)
                context.dialogs[-1].screen().drawn()
                can_go_on = True
        context.dialogs[:] = [ErrorScreen(context, can_go_on)]
