"""The mission at full size, for the browser."""

from collections.abc import Mapping

from tableside_firmware.games.space_infantry.chart import chart, links
from tableside_firmware.games.space_infantry.names import (
    RESOURCE_NAMES,
    goal_names,
    node_levels,
    node_name,
    skill_name,
)
from tableside_firmware.games.space_infantry.views import LevelsScreen
from tableside_firmware.screens.panels import Enlarged, Facts, Figure, Ink, Panel, Track, Tracks
from tableside_rules.space_infantry.state import State, Unit

BOX_WIDTH, BOX_HEIGHT, ACROSS, DOWN = 104, 27, 112, 35
LEAST_WIDTH = 224


def panels(state: State) -> list[Panel]:
    facts = [("Turn", f"{state.turn} of {state.briefing.turns}")]
    if not state.mission.nodes:
        return [Facts("Mission", facts), Enlarged("Success levels", LevelsScreen())]
    facts += [("Goal", goal_names(state)), ("Squad at", node_name(state, state.at))]
    if state.enemies:
        ambush = ", ambush" * state.ambush
        facts.append(("Combat", f"Round {state.round}, {skill_name(state.range)} range{ambush}"))
    facts += [("CP", str(state.cp)), *((RESOURCE_NAMES[key], str(n)) for key, n in state.resources.items())]
    sides = [_side(title, side) for title, side in (("Enemy", state.enemies), ("Squad", state.squad)) if side]
    return [*sides, _map(state), Facts(state.mission.name, facts)]


def _side(title: str, units: Mapping[str, Unit]) -> Tracks:
    return Tracks(
        title, [_track(unit)._replace(spot=f"{title.lower()}.{unit.key}") for unit in units.values()]
    )


def _track(unit: Unit) -> Track:
    card = unit.card
    traits = [f"{skill_name(skill)} {level}" for skill, level in card.skills.items()]
    traits += [f"armour {card.armour}"] * bool(card.armour) + ["piercing"] * card.piercing
    wounds = [number < unit.wounds for number in range(card.hp)]
    return Track(unit.name, [wounds], "out" if unit.out else ", ".join(traits))


def _map(state: State) -> Figure:
    """The start is at the top."""
    places, depth, breadth = chart(state.mission)
    figure = Figure("Map", max(LEAST_WIDTH, breadth * ACROSS), depth * DOWN)
    margin = (figure.width - breadth * ACROSS) / 2
    spots = {
        key: (margin + (place + 0.5) * ACROSS, (step + 0.5) * DOWN) for key, (step, place) in places.items()
    }
    for link in links(state.mission):
        (x, y), (other_x, other_y) = sorted((spots[key] for key in link), key=lambda spot: spot[::-1])
        dx, dy = (0, BOX_HEIGHT / 2) if y < other_y else (BOX_WIDTH / 2, 0)
        figure.line([(x + dx, y + dy), (other_x - dx, other_y - dy)], "plain")
    for key, (x, y) in spots.items():
        here, node = key == state.at, state.mission.nodes[key]
        fill: Ink = "you" if here else "plain" if state.lacking(key) else "shade"
        figure.box(x - BOX_WIDTH / 2, y - BOX_HEIGHT / 2, BOX_WIDTH, BOX_HEIGHT, fill)
        marks = ["goal"] * (key in state.mission.goals) + ["cache"] * bool(
            node.cache and key not in state.looted
        )
        figure.text((x, y - 6), ", ".join([node.name, *marks]), "dark" if here else "plain")
        figure.text((x, y + 6), _needs(state, key), "dark" if here else "plain", size=7)
        figure.spot(f"node.{key}", (x - BOX_WIDTH / 2 + 11, y), 10)
    return figure


def _needs(state: State, key: str) -> str:
    node = state.mission.nodes[key]
    check = f"{skill_name(node.skill)} {node_levels(state, key)}" if state.lacking(key) else "resolved"
    event = "cleared" if key in state.cleared else str(node.threat or "no event")
    return f"{check}, {event}"
