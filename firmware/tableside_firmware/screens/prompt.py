"""The screen of play: the last result above, the next prompt below."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from tableside_firmware.screens.canvas import BAR_HEIGHT, SMALL_DIE, Canvas, Screen, fit, flow, wordings
from tableside_firmware.screens.font import LARGE, MEDIUM, SMALL, Font
from tableside_firmware.screens.text import Line, Text
from tableside_hardware.display import HEIGHT, WIDTH

NOTE_TOP = HEIGHT - SMALL.height
MAIN_TOP = NOTE_TOP - LARGE.height
BAR_TOP = MAIN_TOP - BAR_HEIGHT
TIGHT_ROW = 7
OVERFLOW = "…more: hold Back"
STORY_ROWS = 3


class StoryPage(NamedTuple):
    """It stands in for the result for a few seconds, while the prompt stays below it."""

    lines: Sequence[Line]
    dice: Sequence[Sequence[int]] = ()


@dataclass(frozen=True)
class PromptScreen(Screen):
    is_text = True
    keeps_dice = False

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
    story: Sequence[StoryPage] = ()

    def page(self, number: int) -> "PromptScreen":
        lines, dice = self.story[number]
        return replace(self, lines=lines, dice=dice, asides=())

    def draw(self, canvas: Canvas) -> None:
        self._draw_result(canvas)
        canvas.bar(BAR_TOP, self.caption, self.corner)
        if fit(self.note, SMALL, WIDTH) is None and " + " in (dice := wordings(self.note)[0]):
            self._draw_many_dice(canvas, dice.split(" + "))
            return
        end = canvas.text(0, MAIN_TOP, self.main, (LARGE, MEDIUM))
        self._draw_arrow(canvas, MAIN_TOP, "▲", self.up, end)
        self._draw_arrow(canvas, MAIN_TOP + TIGHT_ROW, "▼", self.down, end)
        canvas.text(0, NOTE_TOP, self.note)

    def _draw_many_dice(self, canvas: Canvas, dice: list[str]) -> None:
        """The large line makes way, so that every colour can be spelt out."""
        words, ends = [f"{wordings(self.main)[0]}:", *(f"{it}," for it in dice[:-1]), dice[-1]], []
        for y, room in zip(range(MAIN_TOP, HEIGHT, TIGHT_ROW), (WIDTH - 8, WIDTH - 8, WIDTH), strict=False):
            count = next(n for n in range(len(words), -1, -1) if SMALL.measure(" ".join(words[:n])) <= room)
            ends.append(canvas.text(0, y, " ".join(words[:count])))
            words = words[count:]
        canvas.clipped += words
        self._draw_arrow(canvas, MAIN_TOP, "▲", self.up, ends[0])
        self._draw_arrow(canvas, MAIN_TOP + TIGHT_ROW, "▼", self.down, ends[1])

    def _draw_arrow(self, canvas: Canvas, y: int, arrow: str, words: str | None, left: int) -> None:
        if words is not None and (hint := fit((f"{words} {arrow}", arrow), SMALL, WIDTH - left - 2)):
            canvas.text(0, y, hint, right=True)

    def _draw_result(self, canvas: Canvas) -> None:
        # What to do at the table matters more than the dice, which the log keeps.
        needed = [line for line in self.lines if line.brief]
        with_dice = bool(self.dice) and (
            self.keeps_dice or _in_words(needed, BAR_TOP - SMALL_DIE) is not None
        )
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
    """Words in the largest font that holds them. Lines with no brief form go before any is abbreviated."""
    lines = list(lines)
    while not (arranged := _in_words(lines, height)) and (spare := [it for it in lines if not it.brief]):
        lines.remove(spare[-1])
    return arranged or (SMALL, flow([line.brief for line in lines], ", "))


def _in_words(lines: Sequence[Line], height: int) -> tuple[Font, list[str]] | None:
    full, short = [line.text for line in lines], [line.short or line.text for line in lines]
    fitting = [fit(pair, SMALL, WIDTH) or pair[1] for pair in zip(full, short, strict=True)]
    for font, rows in ((MEDIUM, full), (SMALL, fitting), (SMALL, flow(short, ", "))):
        if len(rows) * font.height <= height and all(fit(row, font, WIDTH) is not None for row in rows):
            return font, rows
    return None
