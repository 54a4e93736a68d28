"""What stands between the upper markers: the title, the edge for the dice tray, and the score."""

from tableside_firmware.printing.style import DARK, HEADING, MARGIN, SMALL
from tableside_rules.paper_mech.tables import CIRCLES
from tableside_vision.sheets.drawing import Drawing, corners
from tableside_vision.sheets.layout import Layout, Point, Rectangle

_LEFT = 26.0  # clear of the white around a marker
_SCORE = 24.0, 11.6  # or it would look like a white cube


def draw_heading(sheet: Drawing, layout: Layout) -> None:
    draw_title(sheet, (_LEFT, MARGIN), layout.edition)
    _tray(sheet, layout.page[0] / 2)
    _score(sheet, Rectangle(layout.page[0] - _LEFT - _SCORE[0], MARGIN, *_SCORE))


def draw_title(sheet: Drawing, corner: Point, edition: str) -> None:
    x, y = corner
    title = "PAPER \N{RIGHT SINGLE QUOTATION MARK}MECH"
    after = x + sheet.text(title, (x - 0.4, y + 3.6), 10, bold=True, ink=DARK) + 1.6
    sheet.text("Edition", (after, y + 1.2), SMALL)
    sheet.text(edition, (after, y + 5.2), 5.4, bold=True, ink=DARK)
    sheet.text("A solo game designed by Chris Alton · sheet by Tableside", (x, y + 10.1), SMALL + 0.1)


def _tray(sheet: Drawing, middle: float) -> None:
    """The stand's camera has room for dice only beyond a short edge."""
    sheet.line([(middle - 4, MARGIN + 2.8), (middle, MARGIN + 0.4), (middle + 4, MARGIN + 2.8)], DARK, 0.7)
    sheet.text("DICE TRAY", (middle, MARGIN + 6.2), HEADING, "centre", bold=True)
    sheet.text("against this edge", (middle, MARGIN + 10.1), SMALL + 0.1, "centre")


def _score(sheet: Drawing, box: Rectangle) -> None:
    sheet.shape(corners(box), DARK)
    right = box.x - 2
    sheet.text("SCORE", (right, box.y + 2.4), HEADING, "right", bold=True)
    sheet.text("If you win: your empty", (right, box.y + 6.6), SMALL, "right")
    sheet.text(f"circles, of {sum(CIRCLES.values())}", (right, box.y + 9.4), SMALL, "right")
