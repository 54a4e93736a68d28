"""Keeps the history of results in step with the game in play."""

import logging
from contextlib import suppress
from datetime import datetime
from typing import Any

from tableside_firmware.game.builds import build_of, described
from tableside_firmware.match.outcome import ending
from tableside_firmware.storage.content import tables_of
from tableside_firmware.storage.results import Result, Results
from tableside_firmware.storage.timeline import Step, Timeline
from tableside_firmware.ui.context import Context
from tableside_rules.game import End

log = logging.getLogger(__name__)


class ResultKeeper:
    def __init__(self, context: Context, results: Results) -> None:
        self._context, self._results = context, results
        self._timeline: Timeline[Any] | None = None
        self._last: Step[Any] | None = None
        self._listed: tuple[int, End] | None = None

    def note(self) -> None:
        """Call it after each input. It also makes good a pulled plug between a save and its line here."""
        try:
            self._note()
        except Exception:  # a fault in a game must not stop the box
            log.exception("this game's result cannot be noted")

    def _note(self) -> None:
        timeline = self._context.match.timeline if self._context.match else None
        if timeline is None or not timeline.save_name or timeline.steps[-1] is self._last:
            return
        self._last = timeline.steps[-1]
        if timeline is not self._timeline:
            self._timeline, self._listed = timeline, self._looked_up(timeline)
        ended = (len(timeline.steps), end) if isinstance(end := timeline.request, End) else None
        if ended and ended != self._listed:
            self._results.add(self._result(timeline, ended[1]))
            with suppress(OSError):
                if self._context.files.saves:
                    self._context.files.saves.tidy(self._results.read())
        elif self._listed and not ended:
            self._results.take_back(timeline.save_name, timeline.seed)
        self._listed = ended

    def _looked_up(self, timeline: Timeline[Any]) -> tuple[int, End] | None:
        with suppress(OSError):
            for it in self._results.read():
                if (it.save, it.seed) == (timeline.save_name, timeline.seed):
                    return it.steps, End("won" if it.won else "lost", it.score)
        return None

    def _result(self, timeline: Timeline[Any], end: End) -> Result:
        game, setup = self._context.game, timeline.setup
        return Result(
            timeline.save_name,
            timeline.seed,
            datetime.now().isoformat(" ", "minutes"),
            game.name,
            game.title,
            build_of(game, setup),
            described(game, setup),
            end.result == "won",
            end.score,
            ending(game, timeline.steps[-1], end)[1],
            len(timeline.steps),
            tables_of(setup),
        )
