"""The time track, which runs from left to right as on the OLED."""

from tableside_firmware.games.paper_mech.sheet import cards
from tableside_firmware.games.paper_mech.sheet.cards import HEADER
from tableside_firmware.printing.style import BOLD_LINE, HEADING, WASH
from tableside_vision.sheets.drawing import Drawing, corners
from tableside_vision.sheets.layout import Layout


def draw_time_track(sheet: Drawing, layout: Layout) -> None:
    """Each number has a place of its own over its box, where no cube hides it."""
    for time, box in enumerate(cards.boxes_of(layout, "time")):
        head = box._replace(y=box.y - HEADER, height=HEADER)
        sheet.shape(corners(head), fill=WASH, weight=BOLD_LINE)
        cards.cube_space(sheet, box, str(time or "ACT"))
        sheet.text(f"TIME {time}", head.centre, HEADING, "centre", bold=True)
