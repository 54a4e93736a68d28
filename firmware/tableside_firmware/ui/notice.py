"""A few sentences to read, and the dialogs that run a background job and say how it went."""

import textwrap
from concurrent.futures import Future

from tableside_firmware.match.asking import Cues, Tap
from tableside_firmware.screens.canvas import flow
from tableside_firmware.screens.lists import LOG_ROWS, LogScreen
from tableside_firmware.ui.confirm import Confirm
from tableside_firmware.ui.context import Context
from tableside_firmware.ui.dialog import ARROWS, Dialog
from tableside_firmware.ui.menu import Command

SHUTTING_DOWN = "Unplug the Pi when its green light has stopped flashing."
_LONGEST_WORD = 22


def notice_screen(title: str, text: str, note: str, first_row: int = 0) -> LogScreen:
    rows = _rows(text)
    more = "▲" * (first_row > 0) + "▼" * (len(rows) > first_row + LOG_ROWS)
    return LogScreen(title, more, rows[first_row : first_row + LOG_ROWS], note=note)


def _rows(text: str) -> list[str]:
    pieces = (textwrap.wrap(word.replace("/", "/ "), _LONGEST_WORD) for word in text.split())
    return flow([piece.replace("/ ", "/") for word in pieces for piece in word], " ")


class Notice(Dialog):
    help = "A message from the box. Up and Down scroll it, and OK or Back puts it away."

    def __init__(self, context: Context, title: str, text: str) -> None:
        super().__init__(context)
        self._title, self._text, self._first_row = title, text, 0

    def text(self) -> str:
        return self._text

    def screen(self) -> LogScreen:
        text = self.text()
        return notice_screen(self._title, text, "OK: go on" * (text != SHUTTING_DOWN), self._first_row)

    def cues(self) -> Cues:
        return Cues(f"{self._title}. {self.text()}", [Tap("Go on", self.close)])

    @property
    def _rows_below(self) -> int:
        return max(0, len(_rows(self.text())) - LOG_ROWS - self._first_row)

    def press(self, key: str) -> None:
        if key in ARROWS:
            self._first_row = max(0, self._first_row + min(ARROWS[key] * (LOG_ROWS - 1), self._rows_below))
        elif key in ("ok", "back"):
            self.close()


class _JobNotice(Notice):
    def __init__(self, context: Context, title: str, meanwhile: str, outcome: "Future[str]") -> None:
        super().__init__(context, title, meanwhile)
        self._outcome = outcome

    def text(self) -> str:
        return self._outcome.result() if self._outcome.done() else super().text()


def box_commands(context: Context) -> list[Command]:
    """For the foot of a menu."""

    def save_report() -> None:
        context.dialogs.append(_JobNotice(context, "Bug report", "Saving…", context.jobs.save_report()))

    def shut_down() -> None:
        context.dialogs.append(_JobNotice(context, "Shutting down", SHUTTING_DOWN, context.jobs.shut_down()))

    def ask() -> None:
        context.files.catch_up()
        context.dialogs.append(
            Confirm(context, context.files.unsaved or "Nothing is lost", "Shut down?", shut_down)
        )

    return [
        Command("Save what went wrong", save_report),
        *([Command("Shut down", ask)] * context.start_up.service),
    ]
