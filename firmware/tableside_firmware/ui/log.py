"""The log: every step with its dice and its working, newest last."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from tableside_firmware.game.defaults import cut_short
from tableside_firmware.match.asking import Slot
from tableside_firmware.match.match import Match
from tableside_firmware.screens.canvas import flow
from tableside_firmware.screens.lists import LOG_ROWS, LOG_ROWS_UNDER_DICE, LogScreen
from tableside_firmware.storage.passages import passages
from tableside_firmware.ui.context import Context
from tableside_firmware.ui.dialog import ARROWS, Overlay
from tableside_firmware.ui.dice_entry import DiceEntry, shown_faces
from tableside_rules.game import Dice


class Log(Overlay):
    help = (
        "Every step of the game, with its dice and what came of them. Up goes back in time, and Down "
        "forwards. On a throw of yours, OK lets you correct a misread die."
    )

    def __init__(
        self, context: Context, match: Match[Any], correct: Callable[[int, Dice], None] | None
    ) -> None:
        """With no `correct` it is only read, and from the start."""
        super().__init__(context)
        self._steps, self._correct, self._game = match.timeline.steps, correct, context.games[match.game.name]
        last = len(self._steps) - 1 if context.start_up.version > 1 else match.latest
        self._number, self._leaf = last if correct else 0, 0

    def _screens(self) -> Iterator[LogScreen]:
        step = self._steps[self._number]
        dice = shown_faces(step.dice, self._game.purposes)
        note = "▲▼   OK: correct the dice" if step.thrown and self._correct else "▲▼   Back: leave"
        for passage in passages(self._game, step):
            rows = [row for line in passage.working for row in flow(line.split(), " ", indent="  ")]
            faces = dice if passage.has_dice else []
            while True:
                room = LOG_ROWS_UNDER_DICE if faces else LOG_ROWS
                corner = f"{self._number}{'▼' * (len(rows) > room)}"
                yield LogScreen(cut_short(passage.title), corner, rows[:room], faces, note)
                faces, rows = [], rows[room:]
                if not rows:
                    break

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
