"""What runs down the sheet's edges: the title and the time track on the left, the dice area on the right."""

from tableside_firmware.games.paper_mech.sheet import cards
from tableside_firmware.games.paper_mech.sheet.cards import BODY, DARK, GHOST, HEADING, MID, PALE
from tableside_rules.paper_mech.tables import LAST_TIME
from tableside_vision.sheets.drawing import Drawing
from tableside_vision.sheets.layout import Layout

_MARGIN = 6.5
_TIME_WORDS = {LAST_TIME: "TIME", 0: "ACT NOW"}


def draw_title(sheet: Drawing, layout: Layout) -> None:
    last = layout.boxes[f"time.{LAST_TIME}"]
    x, y = last.x, last.y - 9
    sheet.text(
        "PAPER \N{RIGHT SINGLE QUOTATION MARK}MECH", (x + 3.9, y), 10.4, bold=True, ink=MID, upwards=True
    )
    sheet.text("A solo game designed by Chris Alton", (x + 11, y), HEADING, upwards=True)
    sheet.text(f"Edition {layout.edition} · sheet drawn by Tableside", (x + 15.3, y), BODY, upwards=True)


def draw_time_track(sheet: Drawing, layout: Layout) -> None:
    for time in range(LAST_TIME + 1):
        box = layout.boxes[f"time.{time}"]
        cards.cube_space(sheet, box)
        y = box.y - 1.7
        sheet.text(str(time), (box.x + 0.3, y), HEADING, bold=True)
        if word := _TIME_WORDS.get(time):
            sheet.text(word, (box.x + box.width, y + 0.25), BODY, "right", bold=True)
        else:
            cards.arrow(sheet, (box.centre[0], y - 0.9), 180)
        sheet.text(str(time), box.centre, 9, "centre", bold=True, ink=GHOST)


def draw_dice_area(sheet: Drawing, layout: Layout) -> None:
    """Open towards the table, and bare but for thin words: a dot or a ring could pass for a pip."""
    assert layout.dice_area
    left, top, _, height = layout.dice_area
    right, bottom, cut = layout.page[0] - _MARGIN, top + height, 5
    fence = [(left + cut, top), (left, top + cut), (left, bottom - cut), (left + cut, bottom)]
    sheet.line([(right, top), *fence, (right, bottom)], DARK, 0.3)
    middle = ((left + right) / 2, top + height / 2)
    sheet.text("DICE LAND HERE AND BESIDE THE SHEET", middle, 4.5, "centre", ink=PALE, upwards=True)
