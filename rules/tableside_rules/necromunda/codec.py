"""A state as JSON: the form in saves, and the `state` that other programs read."""

from collections.abc import Container
from typing import Any, TypeVar

from tableside_rules.game import Json, RulesError
from tableside_rules.necromunda.scenario import SIDES, Scenario
from tableside_rules.necromunda.shots import COVERS
from tableside_rules.necromunda.state import DEEDS, PHASES, STATUSES, Fighter, State, Step
from tableside_rules.necromunda.tables import SIZES

T = TypeVar("T")
_SEEN = ("status", "wounds", "flesh_wounds", "dead_weapons", "did", "size", "encumbered")
_REMEMBERED = ("fresh", "aim", "cover", "higher")


def to_json(state: State) -> Json:
    fighters = state.fighters.values()
    return {
        "gangs": {side: gang.name for side, gang in state.scenario.gangs.items()},
        "turn": state.turn,
        "side": state.side,
        "phase": state.phase,
        "fighters": {it.id: {"name": it.profile.name, **_fields(it, *_SEEN)} for it in fighters},
        **_fields(state, "fights", "shells", "debris"),
        "memory": {
            "setup": state.scenario.setup,
            "fighters": {it.id: _fields(it, *_REMEMBERED) for it in fighters},
            "fallen": list(state.fallen),
            "agenda": [{"step": type(step).__name__, **_fields(step, *vars(step))} for step in state.agenda],
        },
    }


def from_json(data: Json) -> State:
    try:
        memory = data["memory"]
        state = State.mustered(Scenario.of(memory["setup"]))
        for each in list(state.fighters):
            saved = data["fighters"][each] | memory["fighters"][each]
            state.change(each, **{name: _frozen(saved[name]) for name in (*_SEEN, *_REMEMBERED)})
            _check(state[each])
        state.turn, state.debris = int(data["turn"]), bool(data["debris"])
        state.side, state.phase = _one_of(data["side"], SIDES), _one_of(data["phase"], PHASES)
        state.fights = tuple((state[a].id, state[b].id) for a, b in data["fights"])
        state.shells = tuple((firer, state[firer].weapon(key).key) for firer, key in data["shells"])
        state.fallen = tuple(state[each].id for each in memory["fallen"])
        state.agenda = [_step(**step) for step in memory["agenda"]]
        if state.agenda[0].ask(state) is None:
            raise ValueError("it asks nothing")
    except (LookupError, TypeError, ValueError, AttributeError, StopIteration) as error:
        raise RulesError(f"not a position of Necromunda ({type(error).__name__}: {error})") from error
    return state


def _check(fighter: Fighter) -> None:
    profile = fighter.profile
    _one_of(fighter.status, STATUSES)
    _one_of(fighter.did, DEEDS)
    _one_of(fighter.size, SIZES)
    _one_of(fighter.cover, COVERS)
    _one_of(fighter.wounds, range(profile.w + 1))
    _one_of(fighter.flesh_wounds, range(min(profile.ws, profile.bs) + 1))
    _one_of(len(fighter.weapons) + len(fighter.dead_weapons), [len(profile.weapons)])


def _one_of(value: T, allowed: Container[object]) -> T:
    if value not in allowed:
        raise ValueError(f"{value!r:.40} is out of place")
    return value


def _step(step: str, **fields: Any) -> Step:
    return Step.kinds[step](**{name: _frozen(value) for name, value in fields.items()})


def _fields(thing: object, *names: str) -> Json:
    return {name: _thawed(getattr(thing, name)) for name in names}


def _thawed(value: object) -> object:
    return [_thawed(each) for each in value] if isinstance(value, tuple) else value


def _frozen(value: object) -> object:
    return tuple(_frozen(each) for each in value) if isinstance(value, list) else value
