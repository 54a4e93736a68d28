"""The screen of play: the last result above, the next prompt below."""

from collections.abc import Sequence
from dataclasses import dataclass

from tableside_firmware.screens.canvas import BAR_HEIGHT, SMALL_DIE, Canvas, Screen, fit, flow
from tableside_firmware.screens.font import LARGE, MEDIUM, SMALL, Font
from tableside_firmware.screens.text import Line, Text
from tableside_hardware.display import HEIGHT, WIDTH

NOTE_TOP = HEIGHT - SMALL.height
MAIN_TOP = NOTE_TOP - LARGE.height
BAR_TOP = MAIN_TOP - BAR_HEIGHT
OVERFLOW = "…more: hold Back"


@dataclass(frozen=True)
class PromptScreen(Screen):
    caption: Text
    main: Text
    note: Text = ""
    corner: str = ""
    up: str | None = None
    """What Up offers; "" is the arrow alone."""
    down: str | None = None
    dice: Sequence[Sequence[int]] = ()
    lines: Sequence[Line] = ()
    asides: Sequence[Text] = ()
    """Shown in whatever room the lines leave."""

    def draw(self, canvas: Canvas) -> None:
        self._draw_result(canvas)
        canvas.bar(BAR_TOP, self.caption, self.corner)
        end = canvas.text(0, MAIN_TOP, self.main, (LARGE, MEDIUM))
        for y, arrow, words in ((MAIN_TOP, "▲", self.up), (MAIN_TOP + 7, "▼", self.down)):
            if words is not None and (hint := fit((f"{words} {arrow}", arrow), SMALL, WIDTH - end - 2)):
                canvas.text(0, y, hint, right=True)
        canvas.text(0, NOTE_TOP, self.note)

    def _draw_result(self, canvas: Canvas) -> None:
        # What to do at the table matters more than the dice, which the log keeps.
        with_dice = bool(self.dice) and len(_arrange(self.lines, BAR_TOP - SMALL_DIE)[1]) <= 3
        y = SMALL_DIE if with_dice else 0
        if with_dice:
            canvas.dice(0, self.dice)
        font, rows = _arrange(self.lines, BAR_TOP - y)
        room = (BAR_TOP - y) // font.height
        if len(rows) > room:
            canvas.clipped += rows[room - 1 :]
            rows = [*rows[: room - 1], OVERFLOW]
        y += with_dice and len(rows) * font.height < BAR_TOP - y
        for row in rows:
            canvas.text(0, y, row, font)
            y += font.height
        asides = self.asides[: max(0, BAR_TOP - y) // SMALL.height]
        for place, aside in enumerate(asides, -len(asides)):
            canvas.text(0, BAR_TOP + place * SMALL.height, aside)


def _arrange(lines: Sequence[Line], height: int) -> tuple[Font, list[str]]:
    """The largest font in which every line has a row; failing that, the brief forms run together."""
    for font in (MEDIUM, SMALL):
        if len(lines) * font.height <= height and all(fit(line.text, font, WIDTH) for line in lines):
            return font, [line.text for line in lines]
    return SMALL, flow([line.brief for line in lines if line.brief], ", ")
