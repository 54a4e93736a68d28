"""The mission's map, which lies under the camera, and the squad's roster."""

from collections.abc import Mapping

from tableside_firmware.games.space_infantry.chart import links
from tableside_firmware.games.space_infantry.cube import spaces
from tableside_firmware.games.space_infantry.names import RESOURCE_NAMES, goal_names, group, skill_name, stock
from tableside_firmware.printing.column import Column, Ticks, gathered, page
from tableside_firmware.printing.style import DARK, HEADING, MID, SMALL, fitted
from tableside_rules.content import CONTENT
from tableside_rules.game import RulesError
from tableside_rules.space_infantry.state import State
from tableside_rules.space_infantry.tables import Card
from tableside_vision.sheets.drawing import WHITE, Drawing, corners
from tableside_vision.sheets.layout import Rectangle, layouts

LAYOUT = "tableside-space-infantry"


def draw(state: State) -> Drawing:
    """Raises RulesError."""
    if not state.mission.nodes:
        raise RulesError("the mission for dice only has no map to print: choose another")
    return gathered([_map(state), _roster(state)])


def _map(state: State) -> Drawing:
    mission, layout = state.mission, layouts()[LAYOUT]
    note = f"Dice tray against this edge. Goal: {goal_names(state)}, within {state.briefing.turns} turns."
    drawing = page(f"Space Infantry: {mission.name}", note, layout)
    boxes = {node: layout.boxes[space] for node, space in spaces(mission).items()}
    for one, other in links(mission):
        drawing.line([boxes[one].centre, boxes[other].centre], MID, 0.9)
    for node, box in boxes.items():
        _node(drawing, state, node, box)
    words = f"Put any cube on {mission.nodes[state.at].name}. Move it along a link to choose a node."
    drawing.text(words, (layout.page[0] / 2, 264), SMALL + 0.5, "centre")
    return drawing


def _node(drawing: Drawing, state: State, key: str, box: Rectangle) -> None:
    node, room = state.mission.nodes[key], box.width - 4
    goal = key in state.mission.goals
    drawing.shape(corners(box), DARK, WHITE, 0.8 if goal else 0.32)
    name = node.name.upper() + ": GOAL" * goal
    drawing.text(name, (box.x + 2, box.y + 3.4), fitted(name, HEADING, room, bold=True), bold=True)
    facts = [
        f"{skill_name(node.skill)}: {node.levels} SL" * bool(node.levels),
        f"Event {node.threat}" * bool(node.threat),
        f"Cache: {stock(node.cache)}" * bool(node.cache),
    ]
    for number, words in enumerate(filter(None, facts)):
        drawing.text(words, (box.x + 2, box.y + 8 + 3.2 * number), fitted(words, SMALL + 0.3, room))
    # A link may pass behind other nodes.
    onward = "To " + ", ".join(state.mission.nodes[it].name for it in state.mission.linked(key))
    drawing.text(onward, (box.x + 2, box.y + box.height - 2.4), fitted(onward, SMALL, room))


def _roster(state: State) -> Drawing:
    briefing = state.briefing
    whose = "your own figures" if briefing.setup[CONTENT] else "starter figures of our own"
    note = f"A game by Gottardo Zancani. Sheet by Tableside, with {whose}."
    column = Column(drawing := page(f"Space Infantry: {briefing.squad.name} squad", note))
    column.heading("Squad")
    units = [(it.name, Ticks(it.card.hp), _traits(it.card)) for it in state.squad.values()]
    column.table(("Unit", "Wounds", "Skills: the lower, the better"), units, (2, 4, 8))
    column.heading("Spent")
    pack = [(RESOURCE_NAMES[key], Ticks(count)) for key, count in briefing.resources.items() if count]
    column.table((), [("Turns", Ticks(briefing.turns)), *pack], (1, 6))
    column.heading("Enemy")
    presence = briefing.race.presence
    kinds = dict.fromkeys(kind for bands in presence.values() for band in bands for kind in band)
    cards = [briefing.tables.enemies[kind] for kind in kinds]
    column.table(("Kind", "HP", "Skills"), [(it.name, it.hp, _traits(it)) for it in cards], (2, 1, 11))
    column.heading("Who comes")
    column.table(
        ("RN", *(f"Class {it}" for it in presence)),
        _bands(state, presence),
        (1, *[12 / len(presence)] * len(presence)),
    )
    column.heading("A check")
    column.paragraph(
        "A die's face is its random number (RN). With a red 1 or 2 beside it, a 1 becomes 0, and a 6 "
        "becomes 7 or 8. Each time that the skill goes into the RN is a success level (SL), and in a fight "
        "each SL is a wound. When the whole squad throws at once, the dice count from left to right, the "
        "best unit first."
    )
    return drawing


def _traits(card: Card) -> str:
    skills = [f"{skill_name(skill)} {level}" for skill, level in card.skills.items()]
    return ", ".join(skills + [f"armour {card.armour}"] * bool(card.armour) + ["piercing"] * card.piercing)


def _bands(state: State, presence: Mapping[str, tuple[tuple[str, ...], ...]]) -> list[tuple[str, ...]]:
    rows = list(zip(*presence.values(), strict=True))
    starts = [rn for rn, row in enumerate(rows) if not rn or row != rows[rn - 1]]
    return [
        (f"{first}" + f"-{after - 1}" * (after - first > 1), *(group(state, it) for it in rows[first]))
        for first, after in zip(starts, [*starts[1:], len(rows)], strict=True)
    ]
