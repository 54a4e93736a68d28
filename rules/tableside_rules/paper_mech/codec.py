"""A state as JSON: the form in saves, and the `state` that other programs read."""

from itertools import chain

from tableside_rules.agenda import pending
from tableside_rules.codec import one_of, position_of
from tableside_rules.content import CONTENT
from tableside_rules.game import Json
from tableside_rules.paper_mech.editions import OPTIONS, edition_for, options_of
from tableside_rules.paper_mech.flight import AWAY
from tableside_rules.paper_mech.loadout import Loadout
from tableside_rules.paper_mech.mech import BOXES, PASS, REPAIRS
from tableside_rules.paper_mech.radar import SPACES
from tableside_rules.paper_mech.state import Enemy, State, Step
from tableside_rules.paper_mech.tables import CIRCLES, MOUNTS, Edition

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
            "setup": _options(state) | {CONTENT: state.edition.content},
            "agenda": [step.to_json() for step in state.agenda],
        },
    }


def from_json(data: Json) -> State:
    with position_of("Paper 'Mech"):
        memory = data["memory"]
        edition = edition_for({**memory.get("setup", {}), "edition": data["edition"].strip()})
        feats = (
            [skill.name] * one_of(data["skills"][skill.name], range(skill.feats + 1))
            for skill in edition.skills
        )
        state = State(
            edition,
            Loadout.parse(data["loadout"], edition),
            wave=one_of(data["wave"], range(1, len(edition.waves) + 1)),
            wave_armour=int(memory["wave_armour"]),
            stance=one_of(data["stance"], ("stand", "squat")),
            damage={
                location: tuple(one_of(number, range(1, count + 1)) for number in data["damage"][location])
                for location, count in CIRCLES.items()
            },
            enemies=[_enemy(enemy, edition) for enemy in data["enemies"]],
            action=one_of(data["action"], (None, PASS, REPAIRS, *BOXES)),
            last_action=one_of(memory["last_action"], (None, PASS, *BOXES)),
            time=one_of(data["time"], _TIMES),
            may_wait=bool(memory["may_wait"]),
            recoiling=one_of(memory["recoiling"], (None, *MOUNTS)),
            combo=memory["combo"] and tuple(memory["combo"]),
            wall=one_of(memory["wall"], (None, *MOUNTS)),
            jolted=bool(memory.get("jolted")),
            feats=tuple(sorted(chain(*feats))),
            agenda=[Step.from_json(step) for step in memory["agenda"]],
        )
        pending(state)
    return state


def _options(state: State) -> dict[str, str]:
    """Those that came after the first release are left out unless they are in use."""
    usual = {key: next(iter(OPTIONS[key])) for key in ("skills", "level")}
    return {key: value for key, value in options_of(state.edition).items() if usual.get(key) != value}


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
        attack=one_of(data["attack"], range(1, len(kind.rows) + 1)),
        time=one_of(data["time"], _TIMES),
        damage=one_of(data["damage"], range(kind.circles)),
        outbound=kind.flies_past and bool(data["outbound"]),
    )
