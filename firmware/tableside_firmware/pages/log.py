"""The log: every step with its dice and its working, newest last."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from tableside_firmware.core.match import Match
from tableside_firmware.pages.dice_entry import DiceEntry, Slot, shown_faces
from tableside_firmware.pages.page import ARROWS, Glance, Table
from tableside_firmware.screens.canvas import flow
from tableside_firmware.screens.lists import LOG_ROWS, LOG_ROWS_UNDER_DICE, LogScreen
from tableside_rules.game import Dice


class Log(Glance):
    def __init__(self, table: Table, match: Match[Any], correct: Callable[[int, Dice], None]) -> None:
        super().__init__(table)
        self._steps, self._correct = match.history.steps, correct
        self._leaves = [
            (number, leaf) for number in range(len(self._steps)) for leaf in self._screens(number)
        ]
        self._at = next(at for at, (number, _) in enumerate(self._leaves) if number == match.latest)

    def _screens(self, number: int) -> Iterator[LogScreen]:
        step = self._steps[number]
        working = self.table.game.working(step.state, step.events)
        rows = [row for line in working for row in flow(line.split(), " ", indent="  ")]
        dice, note = (
            shown_faces(step.dice, self.table.game.purposes),
            "▲▼   OK: correct the dice" if step.thrown else "▲▼   Back: leave",
        )
        while True:
            room = LOG_ROWS_UNDER_DICE if dice else LOG_ROWS
            yield LogScreen(step.name, f"{number}{'▼' * (len(rows) > room)}", rows[:room], dice, note)
            dice, rows = [], rows[room:]
            if not rows:
                return

    def screen(self) -> LogScreen:
        return self._leaves[self._at][1]

    def press(self, key: str) -> None:
        number = self._leaves[self._at][0]
        step = self._steps[number]
        if key in ARROWS:
            self._at = max(0, min(self._at + ARROWS[key], len(self._leaves) - 1))
        elif key == "ok" and step.thrown:
            slots = [Slot(purpose, value) for purpose, values in step.dice.items() for value in values]
            self.open(DiceEntry(self.table, "Correct the dice", slots, partial(self._correct, number)))
        elif key in ("ok", "back", "hold-back"):
            self.close()
