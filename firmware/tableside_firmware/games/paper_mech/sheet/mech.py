"""The mech's cards, with its load-out filled in."""

from tableside_firmware.games.paper_mech.sheet import cards, words
from tableside_firmware.games.paper_mech.sheet.cards import BODY, DARK, PAD, SMALL
from tableside_rules.paper_mech.loadout import Loadout
from tableside_rules.paper_mech.tables import ARCS, LEG_ROWS, MOUNTS, Edition
from tableside_vision.sheets.drawing import WHITE, Drawing, arc, corners
from tableside_vision.sheets.layout import Dial, Layout, Point, Rectangle

_HEADER, _FOOTER = 8.6, 5.5
_COVERED = 0.72


def draw_mech(sheet: Drawing, layout: Layout, edition: Edition, loadout: Loadout) -> None:
    for mount in MOUNTS:
        _mount(sheet, layout, edition, loadout, mount)
    _torso(sheet, layout, edition, loadout)
    _stance(sheet, layout)
    _legs(sheet, layout, loadout)


def _mount(sheet: Drawing, layout: Layout, edition: Edition, loadout: Loadout, mount: str) -> None:
    weapon, boxes = loadout.weapons[mount], cards.boxes_of(layout, mount)
    frame = cards.around(boxes, _HEADER, _FOOTER)
    place, sectors = mount.replace("-", " ").capitalize(), ARCS[mount]
    _tall_card(sheet, frame, weapon.name, f"{place} · {weapon.weight} W · arc {sectors[0]}-{sectors[-1]}")
    cards.shield(sheet, frame, weapon.armour, _HEADER)
    _firing_arc(sheet, (frame.x + frame.width - 12.2, frame.y + _HEADER / 2), layout.dials["radar"], mount)
    for number, (box, row) in enumerate(zip(boxes, weapon.rows, strict=True), 1):
        aside = words.CRUSH[edition.name] if number == weapon.crush_row else ""
        cards.action(sheet, box, row.name, aside, first=number == 1)
        cards.figures(sheet, box, row.time + loadout.time_penalty, row.power, weapon.reach)
    for number, circle in enumerate(cards.circles_of(layout, mount), 1):
        cards.damage_circle(sheet, circle, number)
    if weapon.keyword:
        meaning = (words.KEYWORDS | words.CHANGED_KEYWORDS.get(edition.name, {}))[weapon.keyword]
        _footnote(sheet, frame, weapon.keyword, meaning)


def _torso(sheet: Drawing, layout: Layout, edition: Edition, loadout: Loadout) -> None:
    frame, penalty = layout.boxes["torso"], loadout.time_penalty
    burden = f"every T includes +{penalty}" if penalty else "no time penalty"
    _tall_card(sheet, frame, "Torso", f"Total {loadout.weight} W · {burden}")
    cards.shield(sheet, frame, loadout.armour["torso"], _HEADER)
    effects = [*(f"all T +{delay}" if delay else "" for delay in edition.torso_delays), "game lost"]
    for number, (circle, effect) in enumerate(
        zip(cards.circles_of(layout, "torso"), effects, strict=True), 1
    ):
        cards.damage_circle(sheet, circle, number)
        if effect:
            sheet.text(effect, (circle.x, circle.y + circle.radius + 2.6), SMALL, "centre", bold=True)


def _stance(sheet: Drawing, layout: Layout) -> None:
    stand, torso = layout.boxes["stance.stand"], layout.boxes["torso"]
    top = torso.y + torso.height + cards.GAP
    sheet.shape(corners(Rectangle(torso.x, top, torso.width, 2 * (stand.centre[1] - top))), weight=0.3)
    for stance, effect in words.STANCES.items():
        box = layout.boxes[f"stance.{stance}"]
        cards.cube_space(sheet, box)
        left = box.x + box.width + 1
        sheet.text(stance.upper(), (left, box.y + 1.6), BODY + 0.3, bold=True)
        cards.paragraph(sheet, effect, (left, box.y + 5), 10.5)


def _legs(sheet: Drawing, layout: Layout, loadout: Loadout) -> None:
    boxes = cards.boxes_of(layout, "legs")
    frame = cards.around(boxes, footer=_FOOTER)
    cards.card(sheet, frame, "Legs")
    cards.shield(sheet, frame, loadout.armour["legs"])
    for box, row, aside in zip(boxes, LEG_ROWS, words.LEG_ASIDES, strict=True):
        cards.action(sheet, box, row.name, aside, first=box is boxes[0])
        cards.figures(sheet, box, row.time + loadout.time_penalty)
    for number, circle in enumerate(cards.circles_of(layout, "legs"), 1):
        cards.damage_circle(sheet, circle, number)
    _footnote(sheet, frame, "Free", words.FREE_MOVE)


def _tall_card(sheet: Drawing, frame: Rectangle, title: str, subtitle: str) -> None:
    cards.card(sheet, frame, title, _HEADER)
    sheet.text(subtitle, (frame.x + 2.2, frame.y + 6.4), SMALL)


def _firing_arc(sheet: Drawing, centre: Point, radar: Dial, mount: str) -> None:
    for sector, span in radar.sectors.items():
        covered = int(sector) in ARCS[mount]
        sheet.shape([centre, *arc(centre, 3.2, *span)], DARK, _COVERED if covered else WHITE, 0.12)


def _footnote(sheet: Drawing, frame: Rectangle, keyword: str, meaning: str) -> None:
    at = frame.x + PAD, frame.y + frame.height - _FOOTER + 1.1
    cards.paragraph(sheet, meaning, at, frame.width - 2 * PAD, keyword)
