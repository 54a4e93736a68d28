"""The sheet's look: its greys and type, and the card on which each enemy and each part of the mech stands."""

from tableside_rules.paper_mech.radar import BANDS
from tableside_vision.sheets.drawing import WHITE, Drawing, arc, corners, polar
from tableside_vision.sheets.layout import Circle, Layout, Point, Rectangle
from tableside_vision.sheets.lettering import wrapped

# Small print is black, since a laser prints grey as dots.
DARK, MID, PALE, GHOST, WASH = 0.3, 0.45, 0.62, 0.84, 0.92
HEADING, BODY, SMALL = 3.7, 2.9, 2.35
LEADING = 2.5

CARD_WIDTH, GAP, PAD = 47.5, 1.5, 1.5
HEADER = 5.2
INSET = 0.8  # from a card's edge, or its header, to an action box
_CUT = 2.2


def boxes_of(layout: Layout, owner: str) -> list[Rectangle]:
    return [box for name, box in layout.boxes.items() if name.rpartition(".")[0] == owner]


def circles_of(layout: Layout, owner: str) -> list[Circle]:
    return [circle for name, circle in layout.circles.items() if name.rpartition(".")[0] == owner]


def around(boxes: list[Rectangle], header: float = HEADER, footer: float = 0) -> Rectangle:
    """The card for a column of action boxes."""
    top = boxes[0].y - INSET - header
    bottom = boxes[-1].y + boxes[-1].height + INSET + footer
    return Rectangle(boxes[0].x - INSET, top, CARD_WIDTH, bottom - top)


def card(sheet: Drawing, frame: Rectangle, title: str, header: float = HEADER) -> None:
    (left, top), _, (right, bottom), _ = corners(frame)
    brow = [(left, top + _CUT), (left + _CUT, top), (right, top)]
    sheet.shape([*brow, (right, top + header), (left, top + header)], None, WASH)
    sheet.shape([*brow, (right, bottom), (left, bottom)], weight=0.3)
    sheet.text(title.upper(), (left + _CUT, top + HEADER / 2 + 0.1), HEADING, bold=True)


def shield(sheet: Drawing, frame: Rectangle, armour: int, header: float = HEADER) -> None:
    half = min(header / 2 - 0.5, 3.1)
    x, y = frame.x + frame.width - PAD - half, frame.y + header / 2
    outline = [(-1, -1), (1, -1), (1, 0.5), (0, 1.1), (-1, 0.5)]
    sheet.shape([(x + across * half, y + down * half) for across, down in outline], fill=WHITE, weight=0.25)
    sheet.text(str(armour), (x, y - 0.12 * half), 1.65 * half, "centre", bold=True)


def cube_space(sheet: Drawing, box: Rectangle) -> None:
    sheet.shape(corners(box), DARK)


def action(sheet: Drawing, box: Rectangle, name: str, aside: str = "", first: bool = False) -> None:
    """An action box, and the top line of the row beside it."""
    left, right = box.x + box.width + PAD, _right(box)
    cube_space(sheet, box)
    if not first:
        sheet.line([(left, box.y - 0.5), (right, box.y - 0.5)], PALE, 0.15)
    sheet.text(name, (left, box.y + 1.7), BODY, bold=True)
    if aside:
        sheet.text(aside, (right, box.y + 1.8), SMALL + 0.2, "right")


def figures(sheet: Drawing, box: Rectangle, time: int, power: int = 0, reach: int | None = None) -> None:
    """Range, P and T, at the right of a row's lower line."""
    right, y = _right(box), box.y + 6.3
    _figure(sheet, (right - 4.2, y), "T", time)
    if power and reach is not None:
        _figure(sheet, (right - 10.2, y), "P", power)
        sheet.text(BANDS[reach], (right - 13.4, y), 4.3, "centre")


def damage_circle(sheet: Drawing, circle: Circle, number: int | None = None) -> None:
    sheet.shape(arc((circle.x, circle.y), circle.radius), weight=0.22)
    if number:
        sheet.text(str(number), (circle.x - circle.radius - 1.7, circle.y), BODY, "centre")


def arrow(sheet: Drawing, at: Point, bearing: float) -> None:
    points = [polar(at, 1.3, bearing), polar(at, 0.9, bearing + 90), polar(at, 0.9, bearing - 90)]
    sheet.shape(points, None, MID)


def paragraph(sheet: Drawing, text: str, at: Point, room: float, lead: str = "") -> float:
    """Small print after a bold lead, with `at` on its first line. Returns where another line would go."""
    x, y = at
    if lead:
        indent = sheet.text(f"{lead}.", at, SMALL, bold=True) + 0.7
        first, *rest = wrapped(text, SMALL, room - indent)
        sheet.text(first, (x + indent, y), SMALL)
        text, y = " ".join(rest), y + LEADING
    for line in wrapped(text, SMALL, room):
        sheet.text(line, (x, y), SMALL)
        y += LEADING
    return y


def _right(box: Rectangle) -> float:
    return box.x - INSET + CARD_WIDTH - PAD


def _figure(sheet: Drawing, at: Point, letter: str, value: int) -> None:
    x, y = at
    x += sheet.text(letter, (x, y + 0.5), BODY) + 0.25
    sheet.text(str(value), (x, y), 4.3, bold=True)
