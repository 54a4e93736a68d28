"""128x64 pixels to draw on, which notice anything that does not fit."""

from collections.abc import Sequence
from typing import ClassVar

from PIL import Image, ImageDraw

from tableside_firmware.screens.font import MEDIUM, SMALL, Font, in_the_font
from tableside_firmware.screens.text import Text
from tableside_hardware.display import HEIGHT, TEXT, WIDTH

LIT, DARK = 255, 0
BAR_HEIGHT = 8
SMALL_DIE, LARGE_DIE = 10, 13

_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}  # on a 3x3 grid, row by row


class Numeral(int):
    """The value of a die that has no pips."""


def wordings(text: Text) -> tuple[str, ...]:
    return (text,) if isinstance(text, str) else text


def fit(text: Text, font: Font, width: int) -> str | None:
    """The fullest wording that fits."""
    return next((words for words in wordings(text) if font.measure(words) <= width), None)


def flow(pieces: Sequence[str], gap: str, indent: str = "") -> list[str]:
    """Run pieces of small text together into as few rows as hold them."""
    rows: list[str] = []
    for piece in pieces:
        if rows and fit(joined := rows[-1] + gap + piece, SMALL, WIDTH):
            rows[-1] = joined
        else:
            rows.append(indent * bool(rows) + piece)
    return rows


class Canvas:
    def __init__(self) -> None:
        self.image = Image.new("1", (WIDTH, HEIGHT))
        self.draw = ImageDraw.Draw(self.image)
        self.clipped: list[str] = []
        """Text that was cut short, ran off the screen or was written over other text."""
        self.words: list[tuple[int, str]] = []
        """All that can be read, with the top of its row."""
        self._pieces: list[tuple[int, int, str, bool]] = []
        self._written: list[tuple[range, range]] = []

    def text(
        self,
        x: int,
        y: int,
        text: Text,
        fonts: Font | Sequence[Font] = SMALL,
        *,
        width: int | None = None,
        right: bool = False,
        ink: int = LIT,
    ) -> int:
        """Write in the first font that fits, on the first font's line. Returns where the text ends."""
        fonts = [fonts] if isinstance(fonts, Font) else fonts
        width = WIDTH - x if width is None else width
        font = next((font for font in fonts if fit(text, font, width) is not None), fonts[-1])
        words = fit(text, font, width)
        if words is None:
            self.clipped.append(shortest := wordings(text)[-1])
            words = fit(tuple(f"{shortest[:cut]}…" for cut in range(len(shortest), 0, -1)), font, width) or ""
        x += width - font.measure(words) if right else 0
        self.words.append((y, words))
        self._pieces.append((y, x, words, ink == DARK))
        y += (fonts[0].height - font.height) // 2
        self._claim(words, range(x, x + font.measure(words)), range(y + 1, y + font.height))
        for letter in in_the_font(words):
            self.image.paste(ink, (x, y), glyph := font.glyph(letter))
            x += glyph.width
        return x

    def _claim(self, words: str, columns: range, rows: range) -> None:
        def meet(one: range, other: range) -> bool:
            return max(one.start, other.start) < min(one.stop, other.stop)

        if rows.stop > HEIGHT or any(meet(columns, c) and meet(rows, r) for c, r in self._written):
            self.clipped.append(words)
        self._written.append((columns, rows))

    def rows(self) -> list[tuple[str, bool]]:
        """As text, from the top, and whether each is dark on a lit band."""
        rows: list[tuple[int, list[tuple[int, str]], bool]] = []
        for y, x, words, dark in sorted(it for it in self._pieces if it[2]):
            if not rows or y > rows[-1][0] + 3:
                rows.append((y, [], dark))
            rows[-1][1].append((x, words))
        return [
            ("  ".join(words for _, words in sorted(row)).replace("]  [", "]["), dark)
            for _, row, dark in rows
        ]

    def bar(self, y: int, caption: Text, corner: str = "") -> None:
        """Dark small text on a lit band."""
        self.draw.rectangle((0, y, WIDTH - 1, y + BAR_HEIGHT - 1), fill=LIT)
        taken = SMALL.measure(f"  {corner}") if corner else 0
        self.text(2, y, caption, width=WIDTH - 2 - taken, ink=DARK)
        self.text(0, y, corner, width=WIDTH - 1, right=True, ink=DARK)

    def die(self, x: int, y: int, value: int | None, size: int = SMALL_DIE) -> None:
        """A die's face; with no value, an empty outline."""
        if x + size > WIDTH:
            self.clipped.append(f"die {value}")
        self._pieces.append((y, x, f"[{value or ' '}]", False))
        self.draw.rectangle((x, y, x + size - 1, y + size - 1), LIT if value else DARK, LIT)
        if isinstance(value, Numeral):
            font = MEDIUM if size == LARGE_DIE and value < 10 else SMALL
            left, top = (
                x + max(0, size + 1 - font.measure(str(value))) // 2,
                y + 1 + (size - font.height - 2) // 2,
            )
            for glyph in map(font.glyph, str(value)):
                self.image.paste(DARK, (left, top), glyph)
                left += glyph.width
            return
        pip = 2 if size == SMALL_DIE else 3
        pitch = pip + 1
        for place in map(int, _PIPS[value] if value else ""):
            left, top = x + 1 + place % 3 * pitch, y + 1 + place // 3 * pitch
            self.draw.rectangle((left, top, left + pip - 1, top + pip - 1), fill=DARK)

    def dice(self, y: int, groups: Sequence[Sequence[int]]) -> None:
        """A row of small faces with a gap between groups, and a count of any that have no room."""
        room = WIDTH // (SMALL_DIE + 1)
        total, x = sum(map(len, groups)), 0
        if total > room:
            groups = [[value for group in groups for value in group][: room - 2]]
        for group in groups:
            for value in group:
                self.die(x, y, value)
                x += SMALL_DIE + (2 if total < 9 else 1)
            x += 5 if total < 9 else 0
        if total > room:
            self.text(x + 2, y + 1, f"+{total - room + 2}")


class Screen:
    """One screenful, as a plain value."""

    is_text: ClassVar[bool] = False
    """Its words and dice say it all."""

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def drawn(self) -> Canvas:
        canvas = Canvas()
        self.draw(canvas)
        if rows := self.as_text(canvas):
            canvas.image.info[TEXT] = rows
        return canvas

    def as_text(self, drawn: Canvas) -> list[tuple[str, bool]]:
        """For a terminal that has no room for its pixels."""
        return drawn.rows() if self.is_text else []
