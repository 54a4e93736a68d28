"""A state as JSON: the form in saves, and the `state` that other programs read."""

from tableside_rules.agenda import pending
from tableside_rules.codec import listed, one_of, position_of, tupled
from tableside_rules.game import Json
from tableside_rules.necromunda.scenario import SIDES, Scenario
from tableside_rules.necromunda.shots import COVERS
from tableside_rules.necromunda.state import DEEDS, PHASES, STATUSES, Fighter, State, Step
from tableside_rules.necromunda.tables import SIZES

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
            "agenda": [step.to_json() for step in state.agenda],
        },
    }


def from_json(data: Json) -> State:
    with position_of("Necromunda"):
        memory = data["memory"]
        state = State.mustered(Scenario.of(memory["setup"]))
        for each in list(state.fighters):
            saved = tupled(data["fighters"][each] | memory["fighters"][each])
            state.change(each, **{name: saved[name] for name in (*_SEEN, *_REMEMBERED)})
            _check(state[each])
        state.turn, state.debris = int(data["turn"]), bool(data["debris"])
        state.side, state.phase = one_of(data["side"], SIDES), one_of(data["phase"], PHASES)
        state.fights = tuple((state[a].id, state[b].id) for a, b in data["fights"])
        state.shells = tuple((firer, state[firer].weapon(key).key) for firer, key in data["shells"])
        state.fallen = tuple(state[each].id for each in memory["fallen"])
        state.agenda = [Step.from_json(step) for step in memory["agenda"]]
        pending(state)
    return state


def _check(fighter: Fighter) -> None:
    profile = fighter.profile
    one_of(fighter.status, STATUSES)
    one_of(fighter.did, DEEDS)
    one_of(fighter.size, SIZES)
    one_of(fighter.cover, COVERS)
    one_of(fighter.wounds, range(profile.w + 1))
    one_of(fighter.flesh_wounds, range(min(profile.ws, profile.bs) + 1))
    one_of(len(fighter.weapons) + len(fighter.dead_weapons), [len(profile.weapons)])


def _fields(thing: object, *names: str) -> Json:
    return listed({name: getattr(thing, name) for name in names})
