"""The card on which each enemy and each part of the mech stands, and its rows."""

from collections.abc import Sequence

from tableside_firmware.printing.style import (
    BODY,
    BOLD_LINE,
    GHOST,
    HEADING,
    LEADING,
    PALE,
    SMALL,
    THIN_LINE,
    WASH,
    fitted,
    lines,
)
from tableside_rules.paper_mech.radar import BANDS
from tableside_vision.sheets.drawing import WHITE, Drawing, arc, corners
from tableside_vision.sheets.layout import Circle, Layout, Point, Rectangle
from tableside_vision.sheets.lettering import width_of, wrapped

WIDTH, NARROW = 45.6, 37.6
HEADER, TALL_HEADER = 5.6, 8.8
PAD = 1.5
_CUT = 2.0
_FIGURE, _DIGIT = 3.7, 2.0


def boxes_of(layout: Layout, owner: str) -> list[Rectangle]:
    return [box for name, box in layout.boxes.items() if name.rpartition(".")[0] == owner]


def circles_of(layout: Layout, owner: str) -> list[Circle]:
    return [circle for name, circle in layout.circles.items() if name.rpartition(".")[0] == owner]


def around(
    boxes: Sequence[Rectangle], header: float = HEADER, footer: float = 0, width: float = WIDTH
) -> Rectangle:
    """The card for a column of boxes."""
    top, bottom = boxes[0].y - header, boxes[-1].y + boxes[-1].height + footer
    return Rectangle(boxes[0].x, top, width, bottom - top)


def card(sheet: Drawing, frame: Rectangle, title: str, header: float = HEADER, room: float = WIDTH) -> Point:
    """The title takes no more than `room`. Returns where small print may follow it."""
    (left, top), _, (right, bottom), _ = corners(frame)
    brow, chin = [(left, top + _CUT), (left + _CUT, top), (right, top)], top + header
    sheet.shape([*brow, (right, chin), (left, chin)], None, WASH)
    sheet.shape([*brow, (right, bottom), (left, bottom)], weight=BOLD_LINE)
    sheet.line([(left, chin), (right, chin)], weight=BOLD_LINE)
    x, y = left + _CUT, top + HEADER / 2 + 0.1
    length = sheet.text(title.upper(), (x, y), fitted(title.upper(), HEADING, room, True), bold=True)
    return x + length + PAD, y + 0.4


def shield(sheet: Drawing, frame: Rectangle, armour: int, header: float = HEADER) -> None:
    half = min(header / 2 - 0.8, 2.8)
    x, y = frame.x + frame.width - PAD - half, frame.y + header / 2 - 0.1
    outline = [(-1, -1), (1, -1), (1, 0.55), (0, 1.12), (-1, 0.55)]
    sheet.shape([(x + across * half, y + down * half) for across, down in outline], fill=WHITE, weight=0.22)
    sheet.text(str(armour), (x, y - 0.1 * half), 1.6 * half, "centre", bold=True)


def cube_space(sheet: Drawing, box: Rectangle, name: str = "") -> None:
    """Its name is pale, so that the camera sees a cube against plain paper."""
    sheet.shape(corners(box), weight=BOLD_LINE)
    if name:
        size = fitted(name, 0.45 * box.height, box.width - 2, True)
        sheet.text(name, box.centre, size, "centre", bold=True, ink=GHOST)


def action_boxes(sheet: Drawing, boxes: Sequence[Rectangle]) -> None:
    """A column of them, numbered as on the OLED, with a rule between rows."""
    for box in boxes[1:]:
        rule(sheet, box.x + box.width, box.x + WIDTH, box.y)
    for number, box in enumerate(boxes, 1):
        cube_space(sheet, box, str(number))


def rule(sheet: Drawing, left: float, right: float, y: float) -> None:
    """A thin line, which stops short of the bold ones at its ends."""
    sheet.line([(left + BOLD_LINE / 2, y), (right - BOLD_LINE / 2, y)], PALE, THIN_LINE)


def row(
    sheet: Drawing, box: Rectangle, name: str, time: int | None, power: int = 0, reach: int | None = None
) -> None:
    """The upper line beside a box: the action's name, range, P and T."""
    left, right, y = box.x + box.width + PAD, box.x + WIDTH - PAD, box.centre[1] - 2.6
    figures = [] if time is None else [("T", str(time))]
    if power and reach is not None:
        figures += [("P", str(power)), ("", BANDS[reach])]
    for letter, value in figures:
        right -= max(width_of(value, _FIGURE, True), _DIGIT)
        sheet.text(value, (right, y), _FIGURE, bold=True)
        if letter:
            right -= sheet.text(letter, (right - 0.25, y + 0.25), BODY, "right") + 0.25
        right -= 1.1
    sheet.text(name, (left, y + 0.25), fitted(name, BODY, right - left, True), bold=True)


def aside(sheet: Drawing, box: Rectangle, circles: Sequence[Circle], text: str) -> None:
    """A remark after the circles in that box's row."""
    last = max(circle for circle in circles if 0 < circle.x - box.x < WIDTH and box.holds(box.x, circle.y))
    right = box.x + WIDTH - PAD
    room = right - last.x - last.radius - 0.8
    texts = wrapped(text, SMALL, room)
    lines(sheet, texts, (right, last.y - (len(texts) - 1) * LEADING / 2), "right")


def damage_circles(sheet: Drawing, circles: Sequence[Circle]) -> None:
    """Numbered as on the OLED."""
    for number, circle in enumerate(circles, 1):
        sheet.shape(arc((circle.x, circle.y), circle.radius), weight=0.25)
        sheet.text(str(number), (circle.x - circle.radius - 0.6, circle.y), BODY - 0.2, "right")
