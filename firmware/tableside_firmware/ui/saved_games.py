"""Every saved game: an unfinished one is picked up, and a finished one is stepped through."""

import logging
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from tableside_firmware.match.match import Match
from tableside_firmware.match.outcome import standing
from tableside_firmware.storage.save_folder import SaveFolder, SaveSummary
from tableside_firmware.storage.saves import SaveError
from tableside_firmware.ui.context import Context
from tableside_firmware.ui.log import Log
from tableside_firmware.ui.menu import Command, Menu
from tableside_firmware.ui.notice import Notice

log = logging.getLogger(__name__)


class SavedGames(Menu):
    help = (
        "OK picks up an unfinished game where you left it. Those with a tick are over, and OK opens their "
        "log."
    )
    title = "Saved games"

    def __init__(
        self, context: Context, save_folder: SaveFolder, resume: Callable[[Match[Any]], None]
    ) -> None:
        super().__init__(context)
        self._save_folder, self._resume = save_folder, resume
        self._commands = [self._command(it) for it in save_folder.games(context.games)]

    def items(self) -> list[Command]:
        return self._commands or [Command("None", self.close)]

    def _command(self, saved: SaveSummary) -> Command:
        game, played = self.context.games[saved.game], time.localtime(saved.played)
        where = "Copy: " * saved.is_copy + standing(game, saved.last).capitalize()
        day, prompt_state = time.strftime("%-d %b", played), time.strftime("%H:%M", played)
        note = (f"{where}, {day} {prompt_state}", f"{where}, {day}", where, f"{where[:22]}…")
        return Command("✓ " * saved.over + game.title, partial(self._open, saved), note)

    def _open(self, saved: SaveSummary) -> None:
        try:
            match = Match(self._save_folder.load(saved.name, self.context.games), self.context.preferences)
        except SaveError as error:
            log.warning("%s", error)
            self.open(
                Notice(self.context, error.brief, f"{saved.name} cannot be played, and is left as it is.")
            )
            return
        if saved.over:
            self.open(Log(self.context, match, None))
        else:
            self._resume(match)
