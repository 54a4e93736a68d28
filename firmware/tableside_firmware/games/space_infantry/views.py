"""The map, and both sides' hit points."""

from collections.abc import Sequence
from dataclasses import dataclass

from tableside_firmware.game import Text
from tableside_firmware.games.space_infantry.chart import chart, links
from tableside_firmware.games.space_infantry.names import (
    RESOURCE_NAMES,
    node_levels,
    node_name,
    shortened,
    skill_name,
)
from tableside_firmware.screens.canvas import DARK, LIT, Canvas, Screen
from tableside_firmware.screens.font import SMALL
from tableside_firmware.screens.lists import LogScreen
from tableside_hardware.display import WIDTH
from tableside_rules.space_infantry.numbers import HIGHEST, success_levels
from tableside_rules.space_infantry.state import State, Unit

MAP_TOP, MAP_HEIGHT, LISTED = 10, 28, 3
LETTERED = 13
"""The room that a node needs for its initial."""
DIVIDE, ROOMY = 67, 6


def views(state: State) -> tuple[Screen, Screen]:
    if state.mission.nodes:
        return MapScreen(state), SidesScreen(state)
    rows = ["Your own board has the", "map and the squad."]
    return LogScreen(_turn(state), "", rows), LevelsScreen()


def _turn(state: State) -> Text:
    return tuple(f"{word}{state.turn}/{state.briefing.turns}" for word in ("Turn ", "T"))


@dataclass(frozen=True)
class MapScreen(Screen):
    """Resolved nodes are filled, goals are square, and the squad's has a frame. Below are the ways on."""

    state: State

    def draw(self, canvas: Canvas) -> None:
        state = self.state
        canvas.bar(0, _turn(state), f"at {node_name(state, state.at)}")
        self._draw_nodes(canvas)
        ways = sorted(state.mission.linked(state.at), key=lambda node: not state.lacking(node))
        for row, key in enumerate(ways[:LISTED]):
            node, y = state.mission.nodes[key], MAP_TOP + MAP_HEIGHT + 2 + row * SMALL.height
            event = str(node.threat) if node.threat and key not in state.cleared else ""
            needs = f"{skill_name(node.skill)[:3]} {node_levels(state, key)}" if state.lacking(key) else "✓"
            canvas.text(0, y, shortened(node.name, 50))
            canvas.text(53, y, (needs, needs.split()[-1]), width=48)
            canvas.text(0, y, event, right=True)

    def _draw_nodes(self, canvas: Canvas) -> None:
        state = self.state
        places, depth, breadth = chart(state.mission)
        across, down = WIDTH / depth, MAP_HEIGHT / breadth
        spots = {
            node: (int((step + 0.5) * across), MAP_TOP + int((place + 0.5) * down))
            for node, (step, place) in places.items()
        }
        for one, other in links(state.mission):
            canvas.draw.line((spots[one], spots[other]), fill=LIT)
        lettered = min(across, down) >= LETTERED
        size = 5 if lettered else 2 if min(across, down) >= 7 else 1
        for node, (x, y) in spots.items():
            resolved, corner = not state.lacking(node), size * (node not in state.mission.goals)
            if node == state.at:
                canvas.draw.rectangle((x - size - 2, y - size - 2, x + size + 2, y + size + 2), DARK, LIT)
            box = x - size, y - size, x + size, y + size
            (canvas.draw.ellipse if corner else canvas.draw.rectangle)(box, LIT if resolved else DARK, LIT)
            if lettered:
                initial = node_name(state, node)[0]
                canvas.text(
                    x - (SMALL.measure(initial) - 1) // 2, y - 4, initial, ink=DARK if resolved else LIT
                )


@dataclass(frozen=True)
class SidesScreen(Screen):
    """The squad, and beside it the enemy or else the resources."""

    state: State

    def draw(self, canvas: Canvas) -> None:
        state = self.state
        facing = f"Round {state.round}, {skill_name(state.range)}" if state.enemies else "Resources"
        canvas.bar(0, "Squad HP", facing)
        stock = [(RESOURCE_NAMES[key], str(count)) for key, count in state.resources.items()]
        left, right = _hit_points([*state.squad.values()]), _hit_points([*state.enemies.values()]) or stock
        top, pitch = (9, 9) if max(len(left), len(right)) <= ROOMY else (7, 7)
        for x, width, rows in ((0, DIVIDE - 1, left), (DIVIDE + 3, WIDTH - DIVIDE - 3, right)):
            for row, (name, figure) in enumerate(rows):
                canvas.text(x, top + row * pitch, shortened(name, width - SMALL.measure(figure) - 1))
                canvas.text(x, top + row * pitch, figure, width=width, right=True)
        canvas.draw.point([(DIVIDE, y) for y in range(9, 64, 2)], fill=LIT)


def _hit_points(units: Sequence[Unit]) -> list[tuple[str, str]]:
    return [(unit.name, "out" if unit.out else f"{unit.left}/{unit.card.hp}") for unit in units]


@dataclass(frozen=True)
class LevelsScreen(Screen):
    """Success levels by skill and RN."""

    def draw(self, canvas: Canvas) -> None:
        numbers = range(2, HIGHEST + 1)
        canvas.bar(0, "SL at RN")
        for column, rn in enumerate(numbers):
            canvas.text(48 + column * 12, 0, str(rn), ink=DARK)
        for row, skill in enumerate(range(2, 8)):
            canvas.text(2, 10 + row * 9, f"Skill {skill}")
            for column, rn in enumerate(numbers):
                canvas.text(48 + column * 12, 10 + row * 9, str(success_levels(rn, skill) or "-"))
