"""Dice faces with a cursor, for checking a reading or typing one in."""

from collections.abc import Sequence
from dataclasses import dataclass

from tableside_firmware.screens.canvas import LARGE_DIE, LIT, Canvas, Screen
from tableside_firmware.screens.font import LARGE, MEDIUM
from tableside_firmware.screens.prompt import BAR_TOP, MAIN_TOP, NOTE_TOP
from tableside_firmware.screens.text import Text
from tableside_hardware.display import WIDTH

PITCH = LARGE_DIE + 3
IN_VIEW = WIDTH // PITCH


@dataclass(frozen=True)
class DiceScreen(Screen):
    is_text = True

    caption: Text
    main: Text
    note: Text
    values: Sequence[int | None]
    doubted: Sequence[bool]
    cursor: int

    def draw(self, canvas: Canvas) -> None:
        first = max(0, self.cursor + 1 - IN_VIEW)
        for number in range(first, min(len(self.values), first + IN_VIEW)):
            x = 1 + (number - first) * PITCH
            canvas.die(x, 11, self.values[number], LARGE_DIE)
            if self.doubted[number]:
                canvas.text(x + 4, 0, "?", MEDIUM)
            if number == self.cursor:
                canvas.draw.polygon(((x + 6, 26), (x + 2, 30), (x + 10, 30)), fill=LIT)
        canvas.bar(BAR_TOP, self.caption, f"{self.cursor + 1}/{len(self.values)}")
        canvas.text(0, MAIN_TOP, self.main, (LARGE, MEDIUM))
        canvas.text(0, NOTE_TOP, self.note)
