"""The log: every step with its dice and its working, newest last."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from tableside_firmware.match.asking import Slot
from tableside_firmware.match.match import Match
from tableside_firmware.screens.canvas import flow
from tableside_firmware.screens.lists import LOG_ROWS, LOG_ROWS_UNDER_DICE, LogScreen
from tableside_firmware.ui.context import Context
from tableside_firmware.ui.dialog import ARROWS, Overlay
from tableside_firmware.ui.dice_entry import DiceEntry, shown_faces
from tableside_rules.game import Dice


class Log(Overlay):
    def __init__(
        self, context: Context, match: Match[Any], correct: Callable[[int, Dice], None] | None
    ) -> None:
        """With no `correct` it is only read, and from the start."""
        super().__init__(context)
        self._steps, self._correct, self._game = match.timeline.steps, correct, context.games[match.game.name]
        self._number, self._leaf = match.latest if correct else 0, 0

    def _screens(self) -> Iterator[LogScreen]:
        step = self._steps[self._number]
        working = self._game.working(step.state, step.events)
        rows = [row for line in working for row in flow(line.split(), " ", indent="  ")]
        dice = shown_faces(step.dice, self._game.purposes)
        note = "▲▼   OK: correct the dice" if step.thrown and self._correct else "▲▼   Back: leave"
        while True:
            room = LOG_ROWS_UNDER_DICE if dice else LOG_ROWS
            yield LogScreen(step.name, f"{self._number}{'▼' * (len(rows) > room)}", rows[:room], dice, note)
            dice, rows = [], rows[room:]
            if not rows:
                return

    def screen(self) -> LogScreen:
        return list(self._screens())[self._leaf]

    def press(self, key: str) -> None:
        step = self._steps[self._number]
        if key in ARROWS:
            self._turn(ARROWS[key])
        elif key == "ok" and step.thrown and self._correct:
            slots = [Slot(purpose, value) for purpose, values in step.dice.items() for value in values]
            self.open(
                DiceEntry(self.context, "Correct the dice", slots, partial(self._correct, self._number))
            )
        elif key in ("ok", "back", "hold-back"):
            self.close()

    def _turn(self, way: int) -> None:
        if 0 <= self._leaf + way < len(list(self._screens())):
            self._leaf += way
        elif 0 <= self._number + way < len(self._steps):
            self._number += way
            self._leaf = 0 if way > 0 else len(list(self._screens())) - 1
