"""A plain pilot: it heads for the nearest goal, and keeps everyone on their feet as long as it can."""

from tableside_rules.game import Choice
from tableside_rules.space_infantry.bare import LOST
from tableside_rules.space_infantry.checks import GRENADE, ready
from tableside_rules.space_infantry.combat import SHIFT, other_range
from tableside_rules.space_infantry.numbers import mean_levels
from tableside_rules.space_infantry.state import KEEP, State, Unit, standing, woundable
from tableside_rules.space_infantry.tables import COMMAND, FIRE, INTEL, INTEL_LEVELS, MELEE
from tableside_rules.space_infantry.turns import SKILL
from tableside_rules.space_infantry.wounds import MEDKIT, main_share

WOUNDS_PER_CP = 0.5
WORTH_A_GRENADE = 4
"""HP that the enemy has left."""


def choose(state: State, choice: Choice) -> str:
    options = choice.options
    match choice.about:
        case "node":
            return min(options, key=lambda node: _detour(state, node))
        case "leader":
            return SKILL
        case "unit":
            tough = sum(enemy.left for enemy in state.enemies.values()) >= WORTH_A_GRENADE
            return GRENADE if GRENADE in options and tough else best_actor(state, options)
        case "cp":
            others = len(ready(state))
            return options[-1] if not others else options[1] if options[1] == "+1" or others < 3 else KEEP
        case "intel":
            return INTEL if state.lacking(state.attempt) <= INTEL_LEVELS else KEEP
        case "shift":
            gain = _edge(state, other_range(state)) - _edge(state, state.range)
            return SHIFT if gain > state.shift_cost * WOUNDS_PER_CP else KEEP
        case "target" | "spread":
            wounds = (
                main_share(state.wounds, len(woundable(state.enemies))) if choice.about == "target" else 1
            )
            return max(options, key=lambda key: _as_target(state.enemies[key], wounds))
        case "wound":
            return max(options, key=lambda key: _as_victim(state, state.squad[key]))
        case "medkit":
            return MEDKIT
        case "bare":
            return LOST  # it cannot see the board
    return KEEP


def best_actor(state: State, options: tuple[str, ...]) -> str:
    """Without a Grenade."""
    units = [key for key in options if key in state.squad]
    return min(units, key=lambda key: state.squad[key].card.skills[state.skill], default=options[0])


def _detour(state: State, node: str) -> tuple[bool, int]:
    """An attempt that was begun is carried on."""
    away = state.mission.distances(node)
    begun = node == state.attempt and state.lacking(node)
    return not begun, min((away[goal] for goal in state.mission.goals if state.lacking(goal)), default=0)


def _wounds_a_round(unit: Unit, at: str) -> float:
    return mean_levels(unit.card.skills[at]) if at in unit.card.skills else 0


def _edge(state: State, at: str) -> float:
    ours, theirs = (
        sum(_wounds_a_round(unit, at) for unit in standing(side)) for side in (state.squad, state.enemies)
    )
    return ours - theirs * (not state.ambush)


def _as_target(enemy: Unit, wounds: int) -> tuple[int, float]:
    """No wound wasted, and then the most danger for each HP."""
    return min(wounds, enemy.left), (
        _wounds_a_round(enemy, FIRE) + _wounds_a_round(enemy, MELEE)
    ) / enemy.left


def _as_victim(state: State, unit: Unit) -> tuple[bool, bool, int, int]:
    """One who will survive it, in armour if possible; or else the one that the mission needs least."""
    needed = {COMMAND} | {node.skill for key, node in state.mission.nodes.items() if state.lacking(key)}
    others = {skill for other in woundable(state.squad) if other is not unit for skill in other.card.skills}
    return unit.left > 1, bool(unit.card.armour), unit.left, -len(needed & set(unit.card.skills) - others)
