"""The radar, kept pale so that cubes stand out on it."""

from tableside_firmware.games.paper_mech.sheet.cards import BODY, DARK, HEADING, LEADING, PALE, SMALL, arrow
from tableside_firmware.games.paper_mech.sheet.emblems import MECH, emblem
from tableside_rules.paper_mech.radar import BANDS, SPACES
from tableside_rules.paper_mech.tables import Edition
from tableside_vision.sheets.drawing import WHITE, Drawing, arc, polar
from tableside_vision.sheets.layout import Dial, Layout, Point

_BAND_NAMES = ("Close", "Short", "Medium", "Long")
_TINTS = {1: 0.95, 2: 0.9}  # by armour lost
_HUB = 4.6


def draw_radar(sheet: Drawing, layout: Layout, edition: Edition) -> None:
    dial = layout.dials["radar"]
    centre, radii = dial.centre, [_HUB, *(ring.across for ring in dial.rings.values())]
    for sector, span in dial.sectors.items():
        if lost := edition.exposed[int(sector) - 1]:
            sheet.shape([centre, *arc(centre, radii[-1], *span)], None, _TINTS[lost])
    for sector, (start, end) in dial.sectors.items():
        sheet.line([polar(centre, _HUB, start), polar(centre, radii[-1], start)], DARK)
        sheet.text(sector, polar(centre, radii[-1] + 2.9, (start + end) / 2), HEADING, "centre", bold=True)
    for radius in radii[1:-1]:
        sheet.shape(arc(centre, radius), DARK)
    sheet.shape(arc(centre, radii[-1]), weight=0.45)
    for bearing in range(0, 360, 5):
        sheet.line([polar(centre, radii[-1] + length, bearing) for length in (0, 0.8)], DARK)
    _spaces(sheet, dial, radii)
    sheet.shape(arc(centre, _HUB), DARK, WHITE)
    emblem(sheet, MECH, centre, 1, DARK, None)
    _legends(sheet, centre, radii[-1], edition)


def _spaces(sheet: Drawing, dial: Dial, radii: list[float]) -> None:
    """Each one's name, and an arrow on the edge by which an enemy leaves it when the mech walks forwards."""
    for space in SPACES.values():
        start, end = dial.sectors[str(space.sector)]
        inner, outer = radii[space.band : space.band + 2]
        radius, bearing = max((inner + outer) / 2, outer - 6.5), (start + end) / 2
        sheet.text(str(space), polar(dial.centre, radius, bearing), BODY, "centre", ink=PALE)
        after = space.after("forwards")
        if after.band < space.band:
            arrow(sheet, polar(dial.centre, inner, bearing), bearing + 180)
        elif after.band > space.band:
            arrow(sheet, polar(dial.centre, outer, bearing), bearing)
        elif after == space.turned(1):
            arrow(sheet, polar(dial.centre, radius, end), end + 90)
        elif after == space.turned(-1):
            arrow(sheet, polar(dial.centre, radius, start), start - 90)


def _legends(sheet: Drawing, centre: Point, radius: float, edition: Edition) -> None:
    """In the corners that the rings leave."""
    left, right, top, bottom = centre[0] - radius, centre[0] + radius, centre[1] - radius, centre[1] + radius
    sheet.text("RANGE", (left, top + 2), BODY, bold=True)
    for number, (letter, name) in enumerate(zip(BANDS, _BAND_NAMES, strict=True)):
        y = top + 5.2 + number * (LEADING + 0.2)
        sheet.text(letter, (left + 0.8, y), SMALL, "centre", bold=True)
        sheet.text(name, (left + 2.6, y), SMALL)

    width = sheet.text("WALKING", (right, top + 2), BODY, "right", bold=True)
    arrow(sheet, (right - width - 1.8, top + 1.4), 180)
    _lines(sheet, ("Forwards, enemies", "follow the arrows."), (right, top + 5.2))

    sheet.text("TURNING", (right, bottom - 7.5), BODY, "right", bold=True)
    _lines(sheet, ("Turn left: enemies", "go one sector clockwise."), (right, bottom - 4.5))

    losses = sorted(set(edition.exposed) - {0})
    sheet.text("YOUR ARMOUR", (left, bottom - 2.5 - LEADING * len(losses)), BODY, bold=True)
    for number, lost in enumerate(reversed(losses)):
        sectors = " and ".join(str(sector) for sector, each in enumerate(edition.exposed, 1) if each == lost)
        sheet.text(f"is {lost} lower from {sectors}", (left, bottom - 2 - LEADING * number), SMALL)


def _lines(sheet: Drawing, lines: tuple[str, ...], right: Point) -> None:
    for number, line in enumerate(lines):
        sheet.text(line, (right[0], right[1] + LEADING * number), SMALL, "right")
