"""The radar, kept pale so that cubes stand out on it."""

from tableside_firmware.printing.style import (
    BODY,
    BOLD_LINE,
    DARK,
    HEADING,
    LEADING,
    MID,
    SMALL,
    lines,
)
from tableside_rules.paper_mech.radar import BANDS, SPACES, Space
from tableside_rules.paper_mech.tables import Edition
from tableside_vision.sheets.drawing import WHITE, Drawing, arc, polar
from tableside_vision.sheets.layout import Dial, Layout, Point

_ARROW_FILLS = {"forwards": DARK, "backwards": None}
_BAND_NAMES = ("Close", "Short", "Medium", "Long")
_TINTS = {1: 0.95, 2: 0.9}  # by armour lost


def draw_radar(sheet: Drawing, layout: Layout, edition: Edition) -> None:
    dial = layout.dials["radar"]
    centre, radii = dial.centre, [0, *(ring.across for ring in dial.rings.values())]
    for sector, span in dial.sectors.items():
        if lost := edition.exposed[int(sector) - 1]:
            sheet.shape([centre, *arc(centre, radii[-1], *span)], None, _TINTS[lost])
    for space in SPACES.values():
        _space(sheet, dial, radii, space)
    for sector, (start, end) in dial.sectors.items():
        sheet.line([centre, polar(centre, radii[-1], start)], weight=BOLD_LINE)
        sheet.text(sector, polar(centre, radii[-1] + 2.6, (start + end) / 2), HEADING, "centre", bold=True)
    for radius in radii[1:-1]:
        sheet.shape(arc(centre, radius), weight=BOLD_LINE)
    sheet.shape(arc(centre, radii[-1]), weight=0.5)
    # Bare paper in a ring of this size would pass for a white cube, so the spokes run on to the mech.
    x, y = centre
    sheet.shape([(x, y - 3.4), (x + 2.5, y + 2.3), (x, y + 1.2), (x - 2.5, y + 2.3)], WHITE, DARK, 0.3)
    _legends(sheet, centre, radii[-1], edition)


def _space(sheet: Drawing, dial: Dial, radii: list[float], space: Space) -> None:
    """Its name, and arrows on the edges by which an enemy leaves it when the mech walks."""
    start, end = dial.sectors[str(space.sector)]
    inner, outer = radii[space.band : space.band + 2]
    radius, bearing = max((inner + outer) / 2, outer - 6.5), (start + end) / 2
    sheet.text(str(space), polar(dial.centre, radius, bearing), BODY + 0.2, "centre", ink=MID)
    for way in _ARROW_FILLS:
        after = space.after(way)
        if after.band < space.band:
            _arrow(sheet, polar(dial.centre, inner, bearing), bearing + 180, way)
        elif after.band > space.band:
            _arrow(sheet, polar(dial.centre, outer, bearing), bearing, way)
        elif after == space.turned(1):
            _arrow(sheet, polar(dial.centre, radius, end), end + 90, way)
        elif after == space.turned(-1):
            _arrow(sheet, polar(dial.centre, radius, start), start - 90, way)


def _arrow(sheet: Drawing, at: Point, bearing: float, way: str) -> None:
    points = [polar(at, 1.8, bearing), polar(at, 0.85, bearing + 90), polar(at, 0.85, bearing - 90)]
    sheet.shape(points, DARK, _ARROW_FILLS[way], 0.18)


def _legends(sheet: Drawing, centre: Point, radius: float, edition: Edition) -> None:
    """In the corners that the rings leave."""
    x, y = centre
    left, right, top = x - 46, x + 46, y - radius + 1
    sheet.text("RANGE", (left, top), BODY, bold=True)
    for number, (letter, name) in enumerate(zip(BANDS, _BAND_NAMES, strict=True)):
        line = top + 3.2 + number * LEADING
        sheet.text(letter, (left + 0.8, line), SMALL, "centre", bold=True)
        sheet.text(name, (left + 2.6, line), SMALL)

    sheet.text("TURN LEFT", (right, top), BODY, "right", bold=True)
    lines(sheet, ("Enemies go", "clockwise."), (right, top + 3.2), "right")

    left, right, bottom = x - radius + 0.4, x + radius - 0.4, y + radius - 1
    sheet.text("WALKING", (right, bottom - 9.4), BODY, "right", bold=True)
    sheet.text("Enemies follow", (right, bottom - 6.2), SMALL, "right")
    for way, line, bearing in (("forwards", bottom - 3.1, 180), ("backwards", bottom, 0)):
        length = sheet.text(f"if you walk {way}", (right, line), SMALL, "right")
        _arrow(sheet, polar((right - length - 2, line), -0.9, bearing), bearing, way)

    losses = [
        f"{lost} lower from "
        + " and ".join(str(n) for n, each in enumerate(edition.exposed, 1) if each == lost)
        for lost in sorted(set(edition.exposed) - {0})
    ]
    first = bottom - LEADING * (len(losses) - 1)
    sheet.text("YOUR ARMOUR", (left, first - 3.2), BODY, bold=True)
    lines(sheet, losses, (left, first))
