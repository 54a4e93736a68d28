"""A state as JSON: the form in saves, and the `state` that other programs read."""

from collections.abc import Container
from typing import Any, TypeVar

from tableside_rules.game import Json, RulesError
from tableside_rules.paper_mech.loadout import Loadout
from tableside_rules.paper_mech.mech import BOXES, PASS
from tableside_rules.paper_mech.radar import SPACES
from tableside_rules.paper_mech.state import Enemy, State, Step
from tableside_rules.paper_mech.tables import CIRCLES, EDITIONS, MOUNTS, Edition

T = TypeVar("T")
_TIMES = range(100)


def to_json(state: State) -> Json:
    return {
        "edition": state.edition.name,
        "loadout": state.loadout.text,
        "wave": state.wave,
        "stance": state.stance,
        "action": state.action,
        "time": state.time,
        "damage": {location: list(filled) for location, filled in state.damage.items()},
        "enemies": [
            {"code": e.code, "space": e.space.name, "attack": e.attack, "time": e.time, "damage": e.damage}
            for e in state.enemies
        ],
        "memory": {
            "wave_armour": state.wave_armour,
            "last_action": state.last_action,
            "may_wait": state.may_wait,
            "recoiling": state.recoiling,
            "combo": state.combo and list(state.combo),
            "wall": state.wall,
            "agenda": [_step_to_json(step) for step in state.agenda],
        },
    }


def from_json(data: Json) -> State:
    try:
        edition, memory = EDITIONS[data["edition"]], data["memory"]
        state = State(
            edition,
            Loadout.parse(data["loadout"], edition),
            wave=_one_of(data["wave"], range(1, len(edition.waves) + 1)),
            wave_armour=int(memory["wave_armour"]),
            stance=_one_of(data["stance"], ("stand", "squat")),
            damage={
                location: tuple(_one_of(number, range(1, count + 1)) for number in data["damage"][location])
                for location, count in CIRCLES.items()
            },
            enemies=[_enemy(enemy, edition) for enemy in data["enemies"]],
            action=_one_of(data["action"], (None, PASS, *BOXES)),
            last_action=_one_of(memory["last_action"], (None, PASS, *BOXES)),
            time=_one_of(data["time"], _TIMES),
            may_wait=bool(memory["may_wait"]),
            recoiling=_one_of(memory["recoiling"], (None, *MOUNTS)),
            combo=memory["combo"] and tuple(memory["combo"]),
            wall=_one_of(memory["wall"], (None, *MOUNTS)),
            agenda=[_step(**step) for step in memory["agenda"]],
        )
        if state.agenda[0].ask(state) is None:
            raise ValueError("it asks nothing")
    except (LookupError, TypeError, ValueError, AttributeError, StopIteration) as error:
        raise RulesError(f"not a position of Paper 'Mech ({type(error).__name__}: {error})") from error
    return state


def _one_of(value: T, allowed: Container[object]) -> T:
    if value not in allowed:
        raise ValueError(f"{value!r:.40} is out of place")
    return value


def _enemy(data: Json, edition: Edition) -> Enemy:
    kind = edition.enemies[data["code"]]
    return Enemy(
        data["code"],
        kind,
        SPACES[data["space"]],
        attack=_one_of(data["attack"], range(1, len(kind.rows) + 1)),
        time=_one_of(data["time"], _TIMES),
        damage=_one_of(data["damage"], range(kind.circles)),
    )


def _step_to_json(step: Step) -> Json:
    fields = {name: list(value) if isinstance(value, tuple) else value for name, value in vars(step).items()}
    return {"step": type(step).__name__, **fields}


def _step(step: str, **fields: Any) -> Step:
    return Step.kinds[step](**{name: tuple(v) if isinstance(v, list) else v for name, v in fields.items()})
