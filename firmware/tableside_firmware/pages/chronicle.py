"""Keeps the history of results in step with the game in play."""

import logging
from contextlib import suppress
from datetime import datetime
from typing import Any

from tableside_firmware.core.content import tables_of
from tableside_firmware.core.history import History, Step
from tableside_firmware.core.results import Result, Results
from tableside_firmware.pages.builds import build_of, described
from tableside_firmware.pages.game import ending
from tableside_firmware.pages.page import Table
from tableside_rules.game import End

log = logging.getLogger(__name__)


class Chronicle:
    def __init__(self, table: Table, results: Results) -> None:
        self._table, self._results = table, results
        self._history: History[Any] | None = None
        self._last: Step[Any] | None = None
        self._listed: tuple[int, End] | None = None

    def note(self) -> None:
        """Call it after each input. It also makes good a pulled plug between a save and its line here."""
        try:
            self._note()
        except Exception:  # a fault in a game must not stop the box
            log.exception("this game's result cannot be noted")

    def _note(self) -> None:
        history = self._table.match.history if self._table.match else None
        if history is None or not history.save_name or history.steps[-1] is self._last:
            return
        self._last = history.steps[-1]
        if history is not self._history:
            self._history, self._listed = history, self._looked_up(history)
        ended = (len(history.steps), end) if isinstance(end := history.request, End) else None
        if ended and ended != self._listed:
            self._results.add(self._result(history, ended[1]))
            with suppress(OSError):
                if self._table.shelf:
                    self._table.shelf.tidy(self._results.read())
        elif self._listed and not ended:
            self._results.take_back(history.save_name, history.seed)
        self._listed = ended

    def _looked_up(self, history: History[Any]) -> tuple[int, End] | None:
        with suppress(OSError):
            for it in self._results.read():
                if (it.save, it.seed) == (history.save_name, history.seed):
                    return it.steps, End("won" if it.won else "lost", it.score)
        return None

    def _result(self, history: History[Any], end: End) -> Result:
        game, setup = self._table.game, history.setup
        return Result(
            history.save_name,
            history.seed,
            datetime.now().isoformat(" ", "minutes"),
            game.name,
            game.title,
            build_of(game, setup),
            described(game, setup),
            end.result == "won",
            end.score,
            ending(game, history.steps[-1], end)[1],
            len(history.steps),
            tables_of(setup),
        )
