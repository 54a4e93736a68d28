"""Help and lessons: pages of words over another dialog, which give way as soon as the player acts."""

from tableside_firmware.inputs import CameraRequest, Throw
from tableside_firmware.screens.lists import LOG_ROWS, LogScreen
from tableside_firmware.ui.dialog import Dialog
from tableside_firmware.ui.notice import Notice, notice_screen
from tableside_vision.read.look import Look


class Explanation(Notice):
    def __init__(self, under: Dialog, title: str, text: str) -> None:
        super().__init__(under.context, title, text)
        self._under, self._steps = under, self._steps_taken()

    def screen(self) -> LogScreen:
        note = "OK: more     Back: close" if self._rows_below else "OK: go on"
        return notice_screen(self._title, self._text, note, self._first_row)

    def camera_request(self) -> CameraRequest:
        return self._under.camera_request()

    def press(self, key: str) -> None:
        if key == "ok" and self._rows_below:
            self._first_row += LOG_ROWS
        else:
            super().press(key)

    def throw(self, reading: Throw) -> None:
        self.close()
        self._under.throw(reading)

    def sheet(self, look: Look) -> None:
        self._under.sheet(Look(sheet=look.sheet, sheet_lost=look.sheet_lost))

    def settle(self) -> None:
        if self._steps_taken() != self._steps:
            self.close()
            self.context.dialogs[-1].settle()

    def _steps_taken(self) -> int:
        return len(self.context.match.timeline.steps) if self.context.match else 0


def open_help(dialog: Dialog) -> None:
    if not isinstance(dialog, Explanation):
        dialog.open(Explanation(dialog, "Help", dialog.explanation()))
