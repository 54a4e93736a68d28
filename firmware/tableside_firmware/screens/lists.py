"""Screens that are mostly words: a menu, and a page of the log."""

from collections.abc import Sequence
from dataclasses import dataclass

from tableside_firmware.screens.canvas import BAR_HEIGHT, DARK, LIT, SMALL_DIE, Canvas, Screen
from tableside_firmware.screens.font import MEDIUM, SMALL
from tableside_firmware.screens.prompt import NOTE_TOP
from tableside_firmware.screens.text import Text
from tableside_hardware.display import WIDTH

MENU_ROWS = 4
LOG_ROWS, LOG_ROWS_UNDER_DICE = 5, 4


@dataclass(frozen=True)
class MenuScreen(Screen):
    is_text = True

    title: Text
    rows: Sequence[tuple[str, str]]
    """Labels, each with a value or ""."""
    cursor: int
    changing: bool = False
    note: Text = ""

    def draw(self, canvas: Canvas) -> None:
        canvas.bar(0, self.title, f"{self.cursor + 1}/{len(self.rows)}" if len(self.rows) > MENU_ROWS else "")
        first = max(0, min(self.cursor - 1, len(self.rows) - MENU_ROWS))
        for number, (label, value) in enumerate(self.rows[first : first + MENU_ROWS], first):
            y, chosen = BAR_HEIGHT + 2 + (number - first) * MEDIUM.height, number == self.cursor
            split = WIDTH - 1 - MEDIUM.measure(value)
            if chosen:
                left = split - 2 if self.changing else 0
                canvas.draw.rounded_rectangle((left, y - 1, WIDTH - 1, y + MEDIUM.height - 2), 1, LIT)
            ink = DARK if chosen and not self.changing else LIT
            canvas.text(2, y, label, (MEDIUM, SMALL), width=split - 2 - 3 * bool(value), ink=ink)
            canvas.text(split, y, value, MEDIUM, ink=DARK if chosen else LIT)
        canvas.text(0, NOTE_TOP, self.note)


@dataclass(frozen=True)
class LogScreen(Screen):
    is_text = True

    title: Text
    corner: str
    rows: Sequence[str]
    dice: Sequence[Sequence[int]] = ()
    note: Text = ""

    def draw(self, canvas: Canvas) -> None:
        canvas.bar(0, self.title, self.corner)
        top = BAR_HEIGHT + 2
        if self.dice:
            canvas.dice(top, self.dice)
            top += SMALL_DIE + 1
        for number, row in enumerate(self.rows):
            canvas.text(0, top + number * SMALL.height, row)
        canvas.draw.point([(x, NOTE_TOP - 1) for x in range(0, WIDTH, 2)], fill=LIT)
        canvas.text(0, NOTE_TOP, self.note)
