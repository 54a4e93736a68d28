"""A question before something that cannot be undone."""

from collections.abc import Callable

from tableside_firmware.core.host import Line
from tableside_firmware.pages.page import Page, Table
from tableside_firmware.screens.prompt import PromptScreen


class Confirm(Page):
    def __init__(self, table: Table, cost: str, question: str, then: Callable[[], None]) -> None:
        super().__init__(table)
        self._screen = PromptScreen(
            "Are you sure?", question, "OK: yes    Back: no", lines=[Line(cost, cost)]
        )
        self._then, self.words = then, f"{cost}. {question}"

    def screen(self) -> PromptScreen:
        return self._screen

    def press(self, key: str) -> None:
        if key in ("ok", "back"):
            self.close()
        if key == "ok":
            self._then()
