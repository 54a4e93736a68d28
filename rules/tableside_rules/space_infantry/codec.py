"""A state as JSON: the form in saves, and the `state` that other programs read."""

from collections.abc import Mapping
from typing import Any

from tableside_rules.codec import listed, one_of, position_of
from tableside_rules.game import Choice, Json
from tableside_rules.space_infantry import phases
from tableside_rules.space_infantry.briefing import briefing_for
from tableside_rules.space_infantry.state import State, Unit, mustered
from tableside_rules.space_infantry.tables import FIRE, MELEE, RESOURCES, Card

_COUNTS = range(1000)
_SHOWN = (
    "phase",
    "turn",
    "at",
    "attempt",
    "cp",
    "round",
    "range",
    "ambush",
    "actor",
    "rn",
    "wounds",
    "victim",
)
_REMEMBERED = ("threat", "patrol", "shift_cost", "grenade_thrown", "waiting", "share", "dealt")


def to_json(state: State) -> Json:
    nodes = {
        key: {"levels": state.levels.get(key, 0), "needs": node.levels, "resolved": not state.lacking(key)}
        for key, node in state.mission.nodes.items()
    }
    return {
        "mission": state.briefing.setup["mission"],
        "turns": state.briefing.turns,
        **_fields(state, _SHOWN),
        "nodes": nodes,
        **_fields(state, ("cleared", "looted")),
        "resources": dict(state.resources),
        "squad": [_unit_to_json(unit) for unit in state.squad.values()],
        "enemies": [_unit_to_json(unit) for unit in state.enemies.values()],
        "memory": {"setup": dict(state.briefing.setup), **_fields(state, _REMEMBERED)},
    }


def _fields(state: State, names: tuple[str, ...]) -> Json:
    return listed({name: getattr(state, name) for name in names})


def _unit_to_json(unit: Unit) -> Json:
    return {"unit": unit.key, "kind": unit.kind, "hp": unit.card.hp, "wounds": unit.wounds, "out": unit.out}


def from_json(data: Json) -> State:
    with position_of("Space Infantry"):
        briefing = briefing_for(data["memory"]["setup"])
        nodes, tables = briefing.mission.nodes, briefing.tables
        state = State(
            briefing,
            _side(data["squad"], tables.units),
            {key: one_of(data["resources"][key], _COUNTS) for key in RESOURCES if nodes},
            at="",
            enemies=_side(data["enemies"], tables.enemies),
        )
        for key, node in nodes.items():
            if levels := one_of(data["nodes"][key]["levels"], range(node.levels + 1)):
                state.levels[key] = levels
        for name in (*_SHOWN, "cleared", "looted", *_REMEMBERED):
            _restore(state, name, (data["memory"] if name in _REMEMBERED else data)[name])
        _check(state)
    return state


def _side(units: list[Json], cards: Mapping[str, Card]) -> dict[str, Unit]:
    fresh = mustered([unit["kind"] for unit in units], cards).values()
    return {
        unit.key: unit._replace(wounds=one_of(data["wounds"], range(unit.card.hp + 1)), out=bool(data["out"]))
        for unit, data in zip(fresh, units, strict=True)
    }


def _restore(state: State, name: str, value: Any) -> None:
    """The field's default gives its type."""
    value = tuple(value) if isinstance(value, list) else value
    if type(value) is not type(getattr(state, name)) or (type(value) is int and value not in _COUNTS):
        raise ValueError(f"{name} is {value!r:.40}")
    setattr(state, name, value)


def _check(state: State) -> None:
    one_of(state.phase, (*phases.ROLLS, *phases.CHOICES, *phases.ENDS))
    one_of(state.range, (FIRE, MELEE))
    for node in (state.at, *state.cleared, *state.looted):
        one_of(node, state.mission.nodes or [""])
    for unit in (*state.waiting, *state.dealt):
        one_of(unit, state.squad | state.enemies)
    if isinstance(request := phases.pending(state), Choice) and len(request.options) < 2:
        raise ValueError("it asks nothing")
