"""The tables and reminders: waves, hits, spill-over, and skills or the order of play."""

from collections.abc import Sequence

from tableside_firmware.games.paper_mech.names import LOCATIONS
from tableside_firmware.games.paper_mech.sheet import cards, words
from tableside_firmware.games.paper_mech.sheet.cards import (
    BODY,
    CARD_WIDTH,
    GAP,
    HEADER,
    LEADING,
    PAD,
    PALE,
    SMALL,
    WASH,
)
from tableside_rules.paper_mech import tables
from tableside_rules.paper_mech.tables import Draw, Edition
from tableside_vision.sheets.drawing import Drawing, corners
from tableside_vision.sheets.layout import Layout, Rectangle

_THIRDS = ("1-2", "3-4", "5-6")
_ROW = 3.3
_COUNTS = {1: "one", 2: "two"}


def draw_reference(sheet: Drawing, layout: Layout, edition: Edition) -> None:
    """The waves take the room that the enemies leave, and the rest stand beside the radar."""
    printed = tables.EDITIONS[edition.name].enemies
    enemies = [cards.around(cards.boxes_of(layout, f"enemy.{code}")) for code in printed]
    left, right = sorted({frame.x for frame in enemies})[1], max(frame.x + frame.width for frame in enemies)
    top = max(frame.y + frame.height for frame in enemies if frame.x == left) + GAP
    bottom = max(frame.y + frame.height for frame in enemies)
    frame, draws = (
        Rectangle(left, top, CARD_WIDTH, bottom - top),
        [it for it in edition.waves if isinstance(it, Draw)],
    )
    if edition.waves != tables.EDITIONS[edition.name].waves:
        cards.card(sheet, frame, "Waves")
        cards.paragraph(sheet, words.OWN_WAVES, (frame.x + PAD, frame.y + HEADER + 2), frame.width - 2 * PAD)
    elif draws:
        _draws(sheet, frame, draws)
    else:
        _waves(sheet, frame)

    ring = layout.dials["radar"].rings["L"]
    left, top, bottom = ring.x + ring.across + 2.5, bottom + GAP, layout.boxes["torso"].y - GAP
    top = _hits(sheet, Rectangle(left, top, right - left, 0), edition) + GAP
    top = _spill_over(sheet, Rectangle(left, top, right - left, 0)) + GAP
    rest = Rectangle(left, top, right - left, bottom - top)
    if edition.skills:
        _skills(sheet, rest, edition)
    else:
        _turns(sheet, rest)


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
            sheet.text(cell, (frame.x + PAD + x, y + pitch / 2), size, bold=not (number and column))
        y += pitch
    return y


def _waves(sheet: Drawing, frame: Rectangle) -> None:
    cards.card(sheet, frame, "Waves")
    rows = [(f"Wave {number}", *map("+".join, wave)) for number, wave in enumerate(tables.WAVES, 1)]
    y = _table(sheet, frame, (0, 12.4, 23.4, 34.4), [("Die", *_THIRDS), *rows], 4.7, BODY)
    cards.paragraph(sheet, words.WAVES, (frame.x + PAD, y + 1.8), frame.width - 2 * PAD)


def _draws(sheet: Drawing, frame: Rectangle, draws: Sequence[Draw]) -> None:
    sheet.shape(corners(frame._replace(width=4.4)), None, WASH)
    sheet.shape(corners(frame), weight=0.3)
    sheet.text("WAVES", (frame.x + 2.3, frame.centre[1]), SMALL, "centre", bold=True, upwards=True)
    left, top = frame.x + 4.4 + PAD, frame.y + 1.7
    for number, draw in enumerate(draws):
        drawn = f"{_COUNTS[draw.drawn]} of {' '.join(draw.tokens)}"
        at = left + 19 * (number // 2), top + LEADING * (number % 2)
        cards.paragraph(sheet, f"{draw.always} + {drawn}" if draw.always else drawn, at, 24, str(number + 1))
    sheet.text(f"Drawing {tables.DRAWS_AGAIN} adds one more draw.", (left, top + 2 * LEADING), SMALL)


def _hits(sheet: Drawing, frame: Rectangle, edition: Edition) -> float:
    """As tall as it needs to be. Returns where it ends."""
    hits = zip(tables.HIT_FROM_FRONT_OR_REAR, tables.HIT_FROM_LEFT, tables.HIT_FROM_RIGHT, strict=True)
    rows = [(str(die), *(LOCATIONS[each] for each in hit)) for die, hit in enumerate(hits, 1)]
    y = _table(sheet, frame, (0, 4.4, 16.2, 24.6), [("Die", "Front, rear", "Left", "Right"), *rows])
    y = cards.paragraph(sheet, words.HITS[edition.name], (frame.x + PAD, y + 1.4), frame.width - 2 * PAD)
    cards.card(sheet, frame._replace(height=y - 0.4 - frame.y), "Hit location")
    return y - 0.4


def _spill_over(sheet: Drawing, frame: Rectangle) -> float:
    """As tall as it needs to be. Returns where it ends."""
    rows = [[LOCATIONS[each] for each in (full, *onto)] for full, onto in tables.SPILL_OVER.items()]
    y = _table(sheet, frame, (0, 9.2, 16.8, 24.6), [("From", *_THIRDS), *rows]) + 0.5
    cards.card(sheet, frame._replace(height=y - frame.y), "Spill-over")
    return y


def _skills(sheet: Drawing, frame: Rectangle, edition: Edition) -> None:
    cards.card(sheet, frame, "Pilot")
    x, y, room = frame.x + PAD, frame.y + HEADER + 2.6, frame.width - 2 * PAD
    for skill in edition.skills:
        sheet.text(skill.name, (x, y), SMALL + 0.3, bold=True)
        for feat in range(skill.feats):
            sheet.shape(corners(Rectangle(x + 14 + 3.4 * feat, y - 1.4, 2.6, 2.6)))
        y = cards.paragraph(sheet, words.SKILLS[skill.name], (x, y + 3), room) + 1.9
    sheet.text("Repair", (x, y), SMALL + 0.3, bold=True)
    cards.paragraph(sheet, words.TIMED_REPAIR, (x, y + 3), room)


def _turns(sheet: Drawing, frame: Rectangle) -> None:
    cards.card(sheet, frame, "In brief")
    x, y = frame.x + PAD, frame.y + HEADER + 2.6
    for name, text in words.TURNS.items():
        sheet.text(name, (x, y), SMALL + 0.3, bold=True)
        y = cards.paragraph(sheet, text, (x, y + LEADING + 0.3), frame.width - 2 * PAD) + 1.4
