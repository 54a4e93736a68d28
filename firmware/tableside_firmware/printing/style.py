"""The sheets' greys, lines and type. Lengths are millimetres."""

from collections.abc import Sequence

from tableside_vision.sheets.drawing import Align, Drawing
from tableside_vision.sheets.layout import Point
from tableside_vision.sheets.lettering import width_of, wrapped

# Small print is black, since a laser prints grey as dots.
DARK, MID, PALE, GHOST, WASH = 0.3, 0.45, 0.62, 0.82, 0.935
HEADING, BODY, SMALL = 3.7, 3.0, 2.5
LEADING = 2.75

BOLD_LINE, THIN_LINE = 0.32, 0.15
"""The camera goes by the bold lines, which the layout lists."""

MARGIN = 10.2
"""From the page's edge to the middle of the outermost lines."""


def fitted(text: str, size: float, room: float, bold: bool = False) -> float:
    """That size of type, or less if the text would not fit. A player's own names can be long."""
    return size * room / max(room, width_of(text, size, bold))


def lines(sheet: Drawing, texts: Sequence[str], at: Point, align: Align = "left") -> None:
    """Small print, with `at` on its first line."""
    for number, text in enumerate(texts):
        sheet.text(text, (at[0], at[1] + number * LEADING), SMALL, align)


def paragraph(sheet: Drawing, text: str, at: Point, room: float, lead: str = "") -> float:
    """Small print after a bold lead, with `at` on its first line. Returns where another line would go."""
    x, y = at
    if lead:
        indent = sheet.text(f"{lead}.", at, SMALL, bold=True) + 0.7
        first, *rest = wrapped(text, SMALL, room - indent)
        sheet.text(first, (x + indent, y), SMALL)
        text, y = " ".join(rest), y + LEADING
    lines(sheet, rest := wrapped(text, SMALL, room), (x, y))
    return y + len(rest) * LEADING
