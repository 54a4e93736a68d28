"""The tables and reminders: waves, hits, spill-over, and skills or the order of play."""

from collections.abc import Sequence

from tableside_firmware.games.paper_mech.names import SHORT_LOCATIONS
from tableside_firmware.games.paper_mech.sheet import cards, words
from tableside_firmware.games.paper_mech.sheet.cards import NARROW
from tableside_firmware.printing.style import (
    BODY,
    BOLD_LINE,
    DARK,
    LEADING,
    SMALL,
    lines,
    paragraph,
)
from tableside_rules.paper_mech import tables
from tableside_rules.paper_mech.tables import Draw, Edition
from tableside_vision.sheets.drawing import Drawing, corners
from tableside_vision.sheets.layout import Layout, Point, Rectangle

_THIRDS = ("1-2", "3-4", "5-6")
_ROW, _GAP = 3.2, 2.6
_COUNTS = {1: "one", 2: "two"}


def draw_reference(sheet: Drawing, layout: Layout, edition: Edition) -> None:
    """On both sides of the radar, under the enemies."""
    left, right = layout.boxes["torso"].x, layout.boxes["stance.stand"].x
    top = _under(layout, "enemy.F")
    _hits(sheet, (left, top), edition)
    _spill_over(sheet, (left, top + 35))
    if edition.skills:
        _waves(sheet, (right, top), NARROW, edition)
        _skills(sheet, (right, top + 27), edition)
    else:
        _waves(sheet, (layout.boxes["enemy.T.1"].x, _under(layout, "enemy.T")), cards.WIDTH, edition)
        y = heading(sheet, (right, top), NARROW, "In brief") + 2.6
        for name, text in words.TURNS[edition.name].items():
            y = paragraph(sheet, text, (right, y), NARROW, name) + 3


def heading(sheet: Drawing, corner: Point, width: float, title: str) -> float:
    """Returns where its rule is."""
    x, y = corner
    sheet.text(title.upper(), (x, y + 1.4), BODY + 0.2, bold=True)
    sheet.line([(x, y + 3.5), (x + width, y + 3.5)], weight=BOLD_LINE)
    return y + 3.5


def _under(layout: Layout, owner: str) -> float:
    last = cards.boxes_of(layout, owner)[-1]
    return last.y + last.height + _GAP


def _table(
    sheet: Drawing,
    corner: Point,
    width: float,
    columns: Sequence[float],
    rows: Sequence[Sequence[str]],
    size: float = SMALL,
    heads: bool = True,
) -> float:
    """With its first column in bold, and its first row if that `heads` it. Returns where it ends."""
    (left, y), pitch = corner, _ROW * size / SMALL
    y += 0.2
    for number, row in enumerate(rows):
        if number:
            cards.rule(sheet, left, left + width, y)
        for column, (x, cell) in enumerate(zip(columns, row, strict=True)):
            sheet.text(cell, (left + x, y + pitch / 2), size, bold=not column or (heads and not number))
        y += pitch
    return y


def _waves(sheet: Drawing, corner: Point, width: float, edition: Edition) -> None:
    x, y = corner[0], heading(sheet, corner, width, "Waves")
    if edition.waves != tables.EDITIONS[edition.name].waves:
        paragraph(sheet, words.OWN_WAVES, (x, y + 2.6), width)
    elif draws := [wave for wave in edition.waves if isinstance(wave, Draw)]:
        rows = [(f"Wave {number}", _drawn(draw)) for number, draw in enumerate(draws, 1)]
        y = _table(sheet, (x, y), width, (0, 10), rows, heads=False)
        again = f"Drawing {tables.DRAWS_AGAIN} adds one more draw."
        lines(sheet, (again, words.DRAWN, words.TIMED_REPAIR), (x, y + 1.7))
    else:
        groups = [(f"Wave {number}", *map(" + ".join, wave)) for number, wave in enumerate(tables.WAVES, 1)]
        y = _table(sheet, (x, y), width, (0, 10.4, 22.2, 34), [("Die", *_THIRDS), *groups], SMALL + 0.2)
        paragraph(sheet, words.WAVES, (x, y + 1.7), width)


def _drawn(draw: Draw) -> str:
    drawn = f"{_COUNTS[draw.drawn]} of {', '.join(draw.tokens)}"
    return f"{draw.always} + {drawn}" if draw.always else drawn


def _hits(sheet: Drawing, corner: Point, edition: Edition) -> None:
    hits = zip(tables.HIT_FROM_FRONT_OR_REAR, tables.HIT_FROM_LEFT, tables.HIT_FROM_RIGHT, strict=True)
    rows = [(str(die), *(SHORT_LOCATIONS[each] for each in hit)) for die, hit in enumerate(hits, 1)]
    x, y = corner[0], heading(sheet, corner, NARROW, "Hit location")
    y = _table(sheet, (x, y), NARROW, (0, 5.6, 19.6, 29.4), [("Die", "Front, rear", "Left", "Right"), *rows])
    paragraph(sheet, words.HITS[edition.name], (x, y + 1.7), NARROW)


def _spill_over(sheet: Drawing, corner: Point) -> None:
    rows = [[SHORT_LOCATIONS[each] for each in (full, *onto)] for full, onto in tables.SPILL_OVER.items()]
    y = heading(sheet, corner, NARROW, "Spill-over")
    _table(sheet, (corner[0], y), NARROW, (0, 10.6, 19.6, 29.4), [("From", *_THIRDS), *rows])


def _skills(sheet: Drawing, corner: Point, edition: Edition) -> None:
    x, y = corner[0], heading(sheet, corner, NARROW, "Pilot skills") + 2.5
    for skill in edition.skills:
        sheet.text(skill.name, (x, y), SMALL + 0.3, bold=True)
        for feat in range(skill.feats):
            sheet.shape(corners(Rectangle(x + 15 + 3.6 * feat, y - 1.4, 2.7, 2.7)), DARK)
        lines(sheet, words.SKILLS[skill.name], (x, y + 3))
        y += 2 * LEADING + 4
