"""The tables and reminders: waves, hits, spill-over, and skills or the order of play."""

from collections.abc import Sequence

from tableside_firmware.games.paper_mech.names import LOCATIONS
from tableside_firmware.games.paper_mech.sheet import cards, words
from tableside_firmware.games.paper_mech.sheet.cards import BODY, GAP, HEADER, LEADING, PAD, PALE, SMALL
from tableside_rules.paper_mech import tables
from tableside_rules.paper_mech.tables import Edition
from tableside_vision.sheets.drawing import Drawing, corners
from tableside_vision.sheets.layout import Layout, Rectangle

_THIRDS = ("1-2", "3-4", "5-6")
_ROW = 3.3


def draw_reference(sheet: Drawing, layout: Layout, edition: Edition) -> None:
    ring, last = layout.dials["radar"].rings["L"], cards.around(cards.boxes_of(layout, "enemy.M"))
    left, bottom = ring.x + ring.across + 2.5, ring.y + ring.down + 0.5
    width = last.x + last.width - left
    y = last.y + last.height + GAP

    def panel(title: str, height: float) -> Rectangle:
        nonlocal y
        frame = Rectangle(left, y, width, height)
        cards.card(sheet, frame, title)
        y += height + GAP
        return frame

    if edition.draws:
        _draws(sheet, panel("Waves", 24.5), edition)
    else:
        above = cards.around(cards.boxes_of(layout, "enemy.F"))
        top = above.y + above.height + GAP
        _waves(sheet, Rectangle(above.x, top, above.width, last.y + last.height - top), edition)
    _hits(sheet, panel("Hit location", 33.5 if edition.draws else 32), edition)
    _spill_over(sheet, panel("Spill-over", 26))
    if edition.skills:
        _skills(sheet, panel("Skills", bottom - y), edition)
    else:
        _turns(sheet, panel("In brief", bottom - y))


def _table(
    sheet: Drawing,
    frame: Rectangle,
    columns: Sequence[float],
    rows: Sequence[Sequence[str]],
    pitch: float = _ROW,
    size: float = SMALL,
) -> float:
    """With its first row and column in bold. Returns where it ends."""
    y = frame.y + HEADER + 0.2
    for number, row in enumerate(rows):
        if number:
            sheet.line([(frame.x + PAD, y), (frame.x + frame.width - PAD, y)], PALE, 0.12)
        for column, (x, cell) in enumerate(zip(columns, row, strict=True)):
            if cell:
                sheet.text(cell, (frame.x + PAD + x, y + pitch / 2), size, bold=not (number and column))
        y += pitch
    return y


def _waves(sheet: Drawing, frame: Rectangle, edition: Edition) -> None:
    cards.card(sheet, frame, "Waves")
    rows = [(f"Wave {number}", *map(" ".join, wave)) for number, wave in enumerate(edition.waves, 1)]
    y = _table(sheet, frame, (0, 13, 24, 35), [("Die", *_THIRDS), *rows], 4.7, BODY + 0.3)
    cards.paragraph(sheet, words.WAVES, (frame.x + PAD, y + 1.8), frame.width - 2 * PAD)


def _draws(sheet: Drawing, frame: Rectangle, edition: Edition) -> None:
    rows = [
        (
            str(number),
            f"{f'{draw.always} and ' if draw.always else ''}{draw.count} of {' '.join(draw.tokens)}",
        )
        for number, draw in enumerate(edition.draws, 1)
    ]
    y = _table(sheet, frame, (0, 4), rows)
    cards.paragraph(sheet, f"{tables.DRAWS_AGAIN} adds one more draw.", (frame.x + PAD, y + 1.8), frame.width)


def _hits(sheet: Drawing, frame: Rectangle, edition: Edition) -> None:
    hits = zip(tables.HIT_FROM_FRONT_OR_REAR, tables.HIT_FROM_LEFT, tables.HIT_FROM_RIGHT, strict=True)
    rows = [(str(die), *(LOCATIONS[each] for each in hit)) for die, hit in enumerate(hits, 1)]
    y = _table(sheet, frame, (0, 3.2, 15, 24), [("", "Front, rear", "Left", "Right"), *rows])
    cards.paragraph(sheet, words.HITS[edition.name], (frame.x + PAD, y + 1.3), frame.width - 2 * PAD)


def _spill_over(sheet: Drawing, frame: Rectangle) -> None:
    rows = [[LOCATIONS[each] for each in (full, *onto)] for full, onto in tables.SPILL_OVER.items()]
    _table(sheet, frame, (0, 9.5, 17, 24), [("From", *_THIRDS), *rows])


def _skills(sheet: Drawing, frame: Rectangle, edition: Edition) -> None:
    x, y = frame.x + PAD, frame.y + HEADER + 2.2
    for skill in edition.skills:
        sheet.text(skill.name, (x, y), BODY, bold=True)
        for feat in range(skill.feats):
            sheet.shape(corners(Rectangle(x + 15 + 3.2 * feat, y - 1.2, 2.4, 2.4)))
        y = cards.paragraph(sheet, words.SKILLS[skill.name], (x, y + 2.8), frame.width - 2 * PAD) + 0.8


def _turns(sheet: Drawing, frame: Rectangle) -> None:
    x, y = frame.x + PAD, frame.y + HEADER + 2.4
    for name, text in words.TURNS:
        sheet.text(name, (x, y), SMALL + 0.3, bold=True)
        y = cards.paragraph(sheet, text, (x, y + LEADING + 0.2), frame.width - 2 * PAD) + 0.8
