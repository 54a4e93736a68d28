"""Headings, tables and boxes to tick, one under another, on as many pages as they take."""

from collections.abc import Sequence
from typing import NamedTuple

from tableside_firmware.printing.style import BODY, BOLD_LINE, DARK, HEADING, MID, PALE, SMALL, WASH, fitted
from tableside_vision.sheets.drawing import WHITE, Drawing, corners
from tableside_vision.sheets.layout import Layout, Rectangle
from tableside_vision.sheets.lettering import wrapped
from tableside_vision.sheets.markers import draw_markers

PAGE = (210.0, 279.0)
"""What A4 and Letter have in common."""
BODY_AREA = Rectangle(12, 28, 186, 240)
ROW, LINE, TICK = 6.4, 3.6, 4.4


class Ticks(NamedTuple):
    """A cell of boxes to tick, in fives."""

    boxes: int


def page(title: str, note: str, layout: Layout | None = None) -> Drawing:
    """With a layout, it has the markers and the lines that the camera goes by."""
    drawing, left = Drawing(title, layout.page if layout else PAGE), 26.0 if layout else BODY_AREA.x
    room = drawing.size[0] - 2 * left
    drawing.text(title.upper(), (left, 14), fitted(title.upper(), 8, room, bold=True), bold=True, ink=DARK)
    drawing.text(note, (left, 20.4), fitted(note, SMALL + 0.1, room))
    if layout:
        draw_markers(drawing, layout)
        for x, y, other_x, other_y in layout.lines:
            drawing.line([(x, y), (other_x, other_y)], weight=BOLD_LINE)
    return drawing


def gathered(pages: Sequence[Drawing]) -> Drawing:
    first, *rest = (each for it in pages for each in (it, *it.more_pages))
    return Drawing(
        first.title,
        first.size,
        first.shapes,
        first.labels,
        [Drawing(it.title, it.size, it.shapes, it.labels) for it in rest],
    )


class Column:
    def __init__(self, drawing: Drawing, area: Rectangle = BODY_AREA) -> None:
        self._first = self.drawing = drawing
        self._area, self.x, self.y, self.width = area, area.x, area.y, area.width

    def take(self, height: float) -> float:
        """Returns the top of that much room, on a new page if need be."""
        self._keep(height)
        self.y += height
        return self.y - height

    def heading(self, words: str) -> None:
        self._keep(8 + 2 * ROW)
        size = fitted(words.upper(), HEADING, self.width, bold=True)
        self.drawing.text(words.upper(), (self.x, self.take(8) + 5), size, bold=True, ink=DARK)

    def paragraph(self, words: str) -> None:
        self.take(1)
        for line in wrapped(words, SMALL, self.width):
            top = self.take(3.2)
            self.drawing.text(line, (self.x, top + 1.6), SMALL)

    def table(self, heads: Sequence[str], rows: Sequence[Sequence[object]], shares: Sequence[float]) -> None:
        """`shares` are the columns' widths, in any unit."""
        widths = [self.width * share / sum(shares) for share in shares]
        if any(heads):
            self._row(heads, widths, head=True)
        for row in rows:
            self._row(row, widths, head=False)

    def _keep(self, height: float) -> None:
        if self.y + height > self._area.y + self._area.height:
            self._first.more_pages.append(more := page(self._first.title, "Continued"))
            self.drawing, self.y, self._area = more, BODY_AREA.y, BODY_AREA

    def _row(self, cells: Sequence[object], widths: Sequence[float], head: bool) -> None:
        size = SMALL if head else BODY
        lines = [_lines(cell, size, width - 2) for cell, width in zip(cells, widths, strict=True)]
        pitch = [TICK if isinstance(cell, Ticks) else LINE for cell in cells]
        height = (4.6 if head else ROW) + max(
            (len(it) - 1) * step for it, step in zip(lines, pitch, strict=True)
        )
        top, x = self.take(height), self.x
        if head:
            self.drawing.shape(corners(Rectangle(x, top, self.width, height)), None, WASH)
        self.drawing.line([(x, top + height), (x + self.width, top + height)], PALE)
        for place, (cell, width) in enumerate(zip(lines, widths, strict=True)):
            for number, line in enumerate(cell):
                y, bold = top + (2.3 if head else ROW / 2) + number * pitch[place], head or not place
                if isinstance(line, str):
                    self.drawing.text(line, (x + 1, y), fitted(line, size, width - 2, bold), bold=bold)
                for box in range(line if isinstance(line, int) else 0):
                    tick = Rectangle(x + 1 + box * TICK + box // 5, y - 1.8, 3.6, 3.6)
                    self.drawing.shape(corners(tick), MID, WHITE)
            x += width


def _lines(cell: object, size: float, room: float) -> Sequence[str | int]:
    if not isinstance(cell, Ticks):
        return wrapped(str(cell), size, room) or [""]
    across = int((room + 1) / (TICK + 0.2))
    across -= across % 5 if cell.boxes > across >= 5 else 0
    return [min(across, cell.boxes - done) for done in range(0, cell.boxes, max(1, across))] or [""]
