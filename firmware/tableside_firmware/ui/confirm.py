"""A question before something that cannot be undone."""

from collections.abc import Callable

from tableside_firmware.game import Line
from tableside_firmware.match.asking import Asking
from tableside_firmware.screens.prompt import PromptScreen
from tableside_firmware.ui.context import Context
from tableside_firmware.ui.dialog import Dialog


class Confirm(Dialog):
    def __init__(self, context: Context, cost: str, question: str, then: Callable[[], None]) -> None:
        super().__init__(context)
        self._screen = PromptScreen(
            "Are you sure?", question, "OK: yes    Back: no", lines=[Line(cost, cost)]
        )
        self._then, self._words = then, f"{cost}. {question}"

    def asking(self) -> Asking:
        return Asking(question=self._words)

    def screen(self) -> PromptScreen:
        return self._screen

    def press(self, key: str) -> None:
        if key in ("ok", "back"):
            self.close()
        if key == "ok":
            self._then()
