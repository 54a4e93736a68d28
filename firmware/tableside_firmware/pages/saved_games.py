"""Every saved game: an unfinished one is picked up, and a finished one is stepped through."""

import logging
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from tableside_firmware.core.match import Match
from tableside_firmware.core.saves import SaveError
from tableside_firmware.core.shelf import Shelf, Shelved
from tableside_firmware.pages.game import standing
from tableside_firmware.pages.log import Log
from tableside_firmware.pages.menu import Command, Menu
from tableside_firmware.pages.notice import Notice
from tableside_firmware.pages.page import Table

log = logging.getLogger(__name__)


class SavedGames(Menu):
    title = "Saved games"

    def __init__(self, table: Table, shelf: Shelf, resume: Callable[[Match[Any]], None]) -> None:
        super().__init__(table)
        self._shelf, self._resume = shelf, resume
        self._commands = [self._command(it) for it in shelf.games(table.games)]

    def items(self) -> list[Command]:
        return self._commands or [Command("None", self.close)]

    def _command(self, saved: Shelved) -> Command:
        game, played = self.table.games[saved.game], time.localtime(saved.played)
        where = "Copy: " * saved.is_copy + standing(game, saved.last).capitalize()
        day, moment = time.strftime("%-d %b", played), time.strftime("%H:%M", played)
        note = (f"{where}, {day} {moment}", f"{where}, {day}", where, f"{where[:22]}…")
        return Command("✓ " * saved.over + game.title, partial(self._open, saved), note)

    def _open(self, saved: Shelved) -> None:
        try:
            match = Match(self._shelf.load(saved.name, self.table.games), self.table.habits)
        except SaveError as error:
            log.warning("%s", error)
            self.open(
                Notice(self.table, error.brief, f"{saved.name} cannot be played, and is left as it is.")
            )
            return
        if saved.over:
            self.open(Log(self.table, match, None))
        else:
            self._resume(match)
