"""Where things stand, beside the dice on the screen of play."""

from dataclasses import dataclass, replace

from tableside_firmware.game import Option, Text
from tableside_firmware.games.space_infantry.names import node_levels, node_name, skill_name, stock
from tableside_firmware.games.space_infantry.prompts import RULES
from tableside_firmware.screens.canvas import SMALL_DIE, Canvas, Screen
from tableside_firmware.screens.prompt import PromptScreen
from tableside_rules.space_infantry.state import State, woundable

BESIDE_DICE = 30
_ON_A_NODE = ("leader", "command", "unit", "check", "cp", "intel")
_BEFORE_THE_RANGE = ("command", "ambush", "range")


@dataclass(frozen=True)
class StatusScreen(PromptScreen):
    status: Text = ""

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        if all(top >= SMALL_DIE for top, _ in canvas.words):  # a long result takes the place of the dice
            canvas.text(BESIDE_DICE, 1, self.status, right=True)


def with_status(screen: PromptScreen, state: State, option: Option) -> Screen:
    """As things will stand once the option's answers are given."""
    for answer in option.answers:
        state, _ = RULES.answer(state, answer)
    if screen.dice:
        return StatusScreen(**vars(screen), status=_status(state))
    return replace(screen, asides=[_status(state), *screen.asides])


def _status(state: State) -> Text:
    turn = f"T{state.turn}/{state.briefing.turns}"
    if not state.mission.nodes:
        return turn
    if state.enemies:
        where = f"Round {state.round}" if state.phase in _BEFORE_THE_RANGE else skill_name(state.range)
        enemies = woundable(state.enemies)
        each = " ".join(f"{enemy.name[0]}{enemy.left}" for enemy in enemies) or "all down"
        return f"{where}: {each}", each, f"{where}: {len(enemies)} left"
    if state.phase in _ON_A_NODE:
        name, levels = node_name(state, state.attempt), node_levels(state, state.attempt)
        return f"{turn} {name} {levels}", f"T{state.turn} {name} {levels}", f"{turn} SL {levels}"
    return f"{turn} at {node_name(state, state.at)}", turn


def asides(state: State) -> list[Text]:
    if not (carried := stock(state.resources)):
        return []
    short = carried.replace("Grenades", "Gren").replace("MedKits", "MedKit")
    return [(carried, short, short.replace("MedKit", "Kit").replace("Grenade", "Gren"))]
