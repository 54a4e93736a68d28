"""A question before something that cannot be undone."""

from collections.abc import Callable
from typing import Any

from tableside_firmware.game import Line
from tableside_firmware.match.asking import Asking, Cues, Tap
from tableside_firmware.match.match import Match
from tableside_firmware.screens.prompt import PromptScreen
from tableside_firmware.ui.context import Context
from tableside_firmware.ui.dialog import Dialog


class Confirm(Dialog):
    help = "The box asks before it does this. OK means yes, and Back means no."

    def __init__(self, context: Context, cost: str, question: str, then: Callable[[], None]) -> None:
        super().__init__(context)
        self._screen = PromptScreen(
            "Are you sure?", question, "OK: yes    Back: no", lines=[Line(cost, cost)]
        )
        self._then, self._words = then, f"{cost}. {question}"

    def asking(self) -> Asking:
        return Asking(question=self._words)

    def cues(self) -> Cues:
        return Cues(self._words, [Tap("Yes", lambda: self.press("ok")), Tap("No", self.close)])

    def screen(self) -> PromptScreen:
        return self._screen

    def press(self, key: str) -> None:
        if key in ("ok", "back"):
            self.close()
        if key == "ok":
            self._then()


def ask_to_resign(context: Context, match: Match[Any]) -> None:
    context.dialogs[1:] = [Confirm(context, "It counts as a loss", "Resign?", match.resign)]
