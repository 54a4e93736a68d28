"""The mech's cards, with its load-out filled in."""

from tableside_firmware.games.paper_mech.names import BRIEF_LOCATIONS, SHORT_LOCATIONS
from tableside_firmware.games.paper_mech.sheet import cards, words
from tableside_firmware.games.paper_mech.sheet.cards import NARROW, PAD, TALL_HEADER
from tableside_firmware.printing.style import BODY, DARK, SMALL, fitted, paragraph
from tableside_rules.paper_mech.loadout import Loadout
from tableside_rules.paper_mech.tables import ARCS, LEG_ROWS, MOUNTS, Edition
from tableside_vision.sheets.drawing import WHITE, Drawing, arc
from tableside_vision.sheets.layout import Dial, Layout, Point, Rectangle

_FOOTER = 7.0
_COVERED = 0.68
_NAME_ROOM = 22.5


def draw_mech(sheet: Drawing, layout: Layout, edition: Edition, loadout: Loadout) -> None:
    for mount in MOUNTS:
        _mount(sheet, layout, edition, loadout, mount)
    _torso(sheet, layout, edition, loadout)
    _stance(sheet, layout)
    _legs(sheet, layout, loadout)


def _mount(sheet: Drawing, layout: Layout, edition: Edition, loadout: Loadout, mount: str) -> None:
    weapon, sectors = loadout.weapons[mount], ARCS[mount]
    boxes, circles = cards.boxes_of(layout, mount), cards.circles_of(layout, mount)
    frame = cards.around(boxes, TALL_HEADER, _FOOTER)
    after = cards.card(sheet, frame, SHORT_LOCATIONS[mount], TALL_HEADER)
    sheet.text(f"{BRIEF_LOCATIONS[mount]} · arc {sectors[0]}-{sectors[-1]}", after, SMALL)
    x, y = _subtitle(frame)
    x += sheet.text(weapon.name, (x, y), fitted(weapon.name, BODY, _NAME_ROOM, True), bold=True)
    sheet.text(f"{weapon.weight} W", (x + PAD, y + 0.15), SMALL)
    cards.shield(sheet, frame, weapon.armour, TALL_HEADER)
    _firing_arc(sheet, (frame.x + frame.width - 11, frame.y + TALL_HEADER / 2), layout.dials["radar"], mount)
    bottom = boxes[-1].y + boxes[-1].height
    cards.rule(sheet, frame.x + boxes[0].width, frame.x + frame.width, bottom)
    cards.action_boxes(sheet, boxes)
    for box, row in zip(boxes, weapon.rows, strict=True):
        cards.row(sheet, box, row.name, row.time + loadout.time_penalty, row.power, weapon.reach)
    if weapon.crush_row:
        cards.aside(sheet, boxes[weapon.crush_row - 1], circles, words.CRUSH[edition.name])
    cards.damage_circles(sheet, circles)
    if weapon.keyword:
        meaning = (words.KEYWORDS | words.CHANGED_KEYWORDS.get(edition.name, {}))[weapon.keyword]
        paragraph(sheet, meaning, (frame.x + PAD, bottom + 2), frame.width - 2 * PAD, weapon.keyword)


def _torso(sheet: Drawing, layout: Layout, edition: Edition, loadout: Loadout) -> None:
    box, circles, penalty = layout.boxes["torso"], cards.circles_of(layout, "torso"), loadout.time_penalty
    frame = cards.around([box], TALL_HEADER, width=NARROW)
    after = cards.card(sheet, frame, SHORT_LOCATIONS["torso"], TALL_HEADER)
    sheet.text(f"Total {loadout.weight} W", after, SMALL)
    sheet.text(f"Every T includes +{penalty}" if penalty else "No time penalty", _subtitle(frame), SMALL)
    cards.shield(sheet, frame, loadout.armour["torso"], TALL_HEADER)
    cards.cube_space(sheet, box, "ACTION")
    cards.damage_circles(sheet, circles)
    effects = [*(f"all T +{delay}" if delay else "" for delay in edition.torso_delays), "game lost"]
    for circle, effect in zip(circles, effects, strict=True):
        if effect:
            sheet.text(effect, (circle.x - 0.8, circle.y + circle.radius + 1.7), SMALL, "centre")


def _stance(sheet: Drawing, layout: Layout) -> None:
    boxes = [layout.boxes[f"stance.{stance}"] for stance in words.STANCES]
    frame = cards.around(boxes, width=NARROW)
    cards.card(sheet, frame, "Stance")
    left = frame.x + boxes[0].width
    cards.rule(sheet, left, frame.x + frame.width, boxes[1].y)
    for box, (stance, effect) in zip(boxes, words.STANCES.items(), strict=True):
        cards.cube_space(sheet, box)
        sheet.text(stance.capitalize(), (left + PAD, box.y + 2.5), BODY, bold=True)
        paragraph(sheet, effect, (left + PAD, box.y + 5.7), frame.width - box.width - 2 * PAD)


def _legs(sheet: Drawing, layout: Layout, loadout: Loadout) -> None:
    """Its rows stand side by side."""
    boxes, circles = cards.boxes_of(layout, "legs"), cards.circles_of(layout, "legs")
    frame = cards.around(boxes, width=boxes[-1].x + cards.WIDTH - boxes[0].x)
    x, y = cards.card(sheet, frame, SHORT_LOCATIONS["legs"])
    sheet.text(words.FREE_MOVE, (x + PAD, y), SMALL)
    cards.shield(sheet, frame, loadout.armour["legs"])
    for number, (box, row, aside) in enumerate(zip(boxes, LEG_ROWS, words.LEG_ASIDES, strict=True), 1):
        cards.cube_space(sheet, box, str(number))
        cards.row(sheet, box, row.name, row.time + loadout.time_penalty)
        cards.aside(sheet, box, circles, aside)
    cards.damage_circles(sheet, circles)


def _subtitle(frame: Rectangle) -> Point:
    return frame.x + 2, frame.y + 6.4


def _firing_arc(sheet: Drawing, centre: Point, radar: Dial, mount: str) -> None:
    for sector, span in radar.sectors.items():
        covered = int(sector) in ARCS[mount]
        sheet.shape([centre, *arc(centre, 2.9, *span)], DARK, _COVERED if covered else WHITE, 0.12)
