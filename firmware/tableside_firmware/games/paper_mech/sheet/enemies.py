"""A card for each enemy."""

from tableside_firmware.games.paper_mech.names import has_card
from tableside_firmware.games.paper_mech.sheet import cards, emblems, words
from tableside_rules.paper_mech.tables import EDITIONS, NO_ROLL, Edition, EnemyKind
from tableside_vision.sheets.drawing import Drawing
from tableside_vision.sheets.layout import Layout

_EMBLEM = 16.0  # from a card's right edge


def draw_enemies(sheet: Drawing, layout: Layout, edition: Edition) -> None:
    for code in EDITIONS[edition.name].enemies:  # the player's own have no room
        _enemy(sheet, layout, edition, code)


def _enemy(sheet: Drawing, layout: Layout, edition: Edition, code: str) -> None:
    kind = edition.enemies[code]
    boxes, circles = cards.boxes_of(layout, f"enemy.{code}"), cards.circles_of(layout, f"enemy.{code}")
    frame = cards.around(boxes)
    cards.card(sheet, frame, f"{code} · {kind.name}", room=frame.width - _EMBLEM - 2.6)
    emblems.emblem(sheet, code, (frame.x + frame.width - _EMBLEM, frame.y + 0.9), 0.38)
    cards.shield(sheet, frame, kind.armour)
    cards.action_boxes(sheet, boxes)
    if has_card(edition, code):
        for box, row, aside in zip(boxes, kind.rows, _asides(kind), strict=True):
            cards.row(sheet, box, row.name, row.time, row.power, row.reach)
            cards.aside(sheet, box, circles, aside)
    else:
        for box in boxes:
            cards.row(sheet, box, words.OWN_ROW, None)
    cards.damage_circles(sheet, circles)


def _asides(kind: EnemyKind) -> list[str]:
    if len(kind.rows) == 1:
        return ["flies across" if kind.flies_past else "" if kind.moves else "stays put"]
    lowest = [1, *(row.up_to + 1 for row in kind.rows)]
    return [
        (row.keyword or "") if row.up_to == NO_ROLL else f"on {low}-{row.up_to}"
        for low, row in zip(lowest, kind.rows, strict=False)
    ]
