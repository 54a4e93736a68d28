"""A card for each enemy."""

from tableside_firmware.games.paper_mech.names import has_card
from tableside_firmware.games.paper_mech.sheet import cards, emblems, words
from tableside_rules.paper_mech.tables import EDITIONS, NO_ROLL, Edition, EnemyKind
from tableside_vision.sheets.drawing import Drawing
from tableside_vision.sheets.layout import Layout


def draw_enemies(sheet: Drawing, layout: Layout, edition: Edition) -> None:
    for code in EDITIONS[edition.name].enemies:  # the player's own have no room
        kind, boxes = edition.enemies[code], cards.boxes_of(layout, f"enemy.{code}")
        frame = cards.around(boxes)
        cards.card(sheet, frame, f"{code} · {kind.name}")
        corner = (frame.x + frame.width - 16.4, frame.y + 0.8)
        emblems.emblem(sheet, emblems.ENEMIES[code], corner, 0.38, None, cards.MID)
        cards.shield(sheet, frame, kind.armour)
        if has_card(edition, code):
            for box, row, aside in zip(boxes, kind.rows, _asides(kind), strict=True):
                cards.action(sheet, box, row.name, aside, first=box is boxes[0])
                cards.figures(sheet, box, row.time, row.power, row.reach)
        else:
            for box in boxes:
                cards.action(sheet, box, words.OWN_ROW, "", first=box is boxes[0])
        for circle in cards.circles_of(layout, f"enemy.{code}"):
            cards.damage_circle(sheet, circle)


def _asides(kind: EnemyKind) -> list[str]:
    if len(kind.rows) == 1:
        return ["flies across" if kind.flies_past else "" if kind.moves else "never moves itself"]
    lowest = [1, *(row.up_to + 1 for row in kind.rows)]
    return [
        (row.keyword or "") if row.up_to == NO_ROLL else f"on {low}-{row.up_to}"
        for low, row in zip(lowest, kind.rows, strict=False)
    ]
