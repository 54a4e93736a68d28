"""A state as JSON: the form in saves, and the `state` that other programs read."""

from collections.abc import Container
from itertools import chain
from typing import Any, TypeVar

from tableside_rules.content import CONTENT
from tableside_rules.game import Json, RulesError
from tableside_rules.paper_mech.editions import edition_for, options_of
from tableside_rules.paper_mech.flight import AWAY
from tableside_rules.paper_mech.loadout import Loadout
from tableside_rules.paper_mech.mech import BOXES, PASS, REPAIRS
from tableside_rules.paper_mech.radar import SPACES
from tableside_rules.paper_mech.state import Enemy, State, Step
from tableside_rules.paper_mech.tables import CIRCLES, MOUNTS, Edition

T = TypeVar("T")
_TIMES = range(100)


def to_json(state: State) -> Json:
    skills = {skill.name: state.feats.count(skill.name) for skill in state.edition.skills}
    return {
        "edition": state.edition.name,
        "loadout": state.loadout.text,
        "wave": state.wave,
        "stance": state.stance,
        "action": state.action,
        "time": state.time,
        "damage": {location: list(filled) for location, filled in state.damage.items()},
        "enemies": [_enemy_to_json(enemy) for enemy in state.enemies],
        **({"skills": skills} if skills else {}),
        "memory": {
            "wave_armour": state.wave_armour,
            "last_action": state.last_action,
            "may_wait": state.may_wait,
            "recoiling": state.recoiling,
            "combo": state.combo and list(state.combo),
            "wall": state.wall,
            "jolted": state.jolted,
            "setup": options_of(state.edition) | {CONTENT: state.edition.content},
            "agenda": [_step_to_json(step) for step in state.agenda],
        },
    }


def from_json(data: Json) -> State:
    try:
        memory = data["memory"]
        edition = edition_for({**memory.get("setup", {}), "edition": data["edition"].strip()})
        feats = (
            [skill.name] * _one_of(data["skills"][skill.name], range(skill.feats + 1))
            for skill in edition.skills
        )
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
            action=_one_of(data["action"], (None, PASS, REPAIRS, *BOXES)),
            last_action=_one_of(memory["last_action"], (None, PASS, *BOXES)),
            time=_one_of(data["time"], _TIMES),
            may_wait=bool(memory["may_wait"]),
            recoiling=_one_of(memory["recoiling"], (None, *MOUNTS)),
            combo=memory["combo"] and tuple(memory["combo"]),
            wall=_one_of(memory["wall"], (None, *MOUNTS)),
            jolted=bool(memory.get("jolted")),
            feats=tuple(sorted(chain(*feats))),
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


def _enemy_to_json(enemy: Enemy) -> Json:
    marks = {"attack": enemy.attack, "time": enemy.time, "damage": enemy.damage}
    flight = {"outbound": enemy.outbound} if enemy.kind.flies_past else {}
    return {"code": enemy.code, "space": enemy.space.name, **marks, **flight}


def _enemy(data: Json, edition: Edition) -> Enemy:
    kind = edition.enemies[data["code"]]
    return Enemy(
        data["code"],
        kind,
        AWAY if kind.flies_past and data["space"] == AWAY.name else SPACES[data["space"]],
        attack=_one_of(data["attack"], range(1, len(kind.rows) + 1)),
        time=_one_of(data["time"], _TIMES),
        damage=_one_of(data["damage"], range(kind.circles)),
        outbound=kind.flies_past and bool(data["outbound"]),
    )


def _step_to_json(step: Step) -> Json:
    fields = {name: list(value) if isinstance(value, tuple) else value for name, value in vars(step).items()}
    return {"step": type(step).__name__, **fields}


def _step(step: str, **fields: Any) -> Step:
    return Step.kinds[step](**{name: tuple(v) if isinstance(v, list) else v for name, v in fields.items()})
