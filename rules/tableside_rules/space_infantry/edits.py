"""Setting one thing by hand, for when the table has gone its own way."""

from tableside_rules.editing import Values, check_edit, numbers
from tableside_rules.space_infantry import phases
from tableside_rules.space_infantry.state import State, Unit, standing
from tableside_rules.space_infantry.tables import RESOURCES
from tableside_rules.space_infantry.turns import finish

NO_YES = ("no", "yes")
MOST = 9
"""CP, or of one resource, unless there are more already."""
_SPENDING_CP = ("unit", "check", "cp", "shift", "target", "spread", "range")


def editable(state: State) -> dict[str, Values]:
    """Each key's value and its possible values. The map is set only between combats."""
    if state.phase in phases.ENDS:
        return {}
    found = {"turn": _number(state.turn, 1, state.briefing.turns)}
    if not state.mission.nodes:
        return found
    found |= {key: _number(state.resources[key], 0, MOST) for key in RESOURCES}
    if state.phase in _SPENDING_CP:
        found["cp"] = _number(state.cp, 0, MOST)
    for name, side in (("squad", state.squad), ("enemy", state.enemies)):
        found |= {f"{name}.{key}": _number(unit.left, 0, unit.card.hp) for key, unit in side.items()}
    if not state.enemies:
        nodes = state.mission.nodes
        found["at"] = state.at, tuple(key for key in nodes if not state.lacking(key))
        for key, node in nodes.items():
            if key != state.at:
                found[f"levels.{key}"] = _number(state.levels.get(key, 0), 0, node.levels)
            if node.threat:
                found[f"cleared.{key}"] = NO_YES[key in state.cleared], NO_YES
    return {key: (value, values) for key, (value, values) in found.items() if len(values) > 1}


def _number(value: int, low: int, high: int) -> Values:
    return numbers(value, range(low, max(high, value) + 1))


def edited(state: State, key: str, value: str) -> State:
    """A unit's value is the HP that it has left. Raises RulesError."""
    check_edit(editable(state), key, value)
    after = state.copy()
    side, _, unit = key.partition(".")
    after.note(
        "edit", {"squad": state.squad, "enemy": state.enemies}.get(side, {}).get(unit), key=key, value=value
    )
    _set(after, key, value)
    if after.squad and not standing(after.squad):
        finish(after, "wiped-out")
    elif after.enemies and not standing(after.enemies):
        after.phase = "end-round"
    elif after.phase == "event" and after.at in after.cleared:
        after.phase = "end-turn"
    phases.settle(after)
    return after


def _set(state: State, key: str, value: str) -> None:
    match key.split(".", 1):
        case ["turn" | "cp"]:
            setattr(state, key, int(value))
        case ["at"]:
            state.at, state.attempt, state.cp, state.waiting, state.phase = value, "", 0, (), "node"
        case ["squad", unit]:
            _set_hp(state.squad, unit, int(value))
        case ["enemy", unit]:
            _set_hp(state.enemies, unit, int(value))
        case ["levels", node]:
            state.levels = {key: count for key, count in (state.levels | {node: int(value)}).items() if count}
        case ["cleared", node]:
            state.cleared = (*(key for key in state.cleared if key != node), *[node] * (value == "yes"))
        case _:
            state.resources[key] = int(value)


def _set_hp(side: dict[str, Unit], key: str, left: int) -> None:
    side[key] = side[key]._replace(wounds=side[key].card.hp - left, out=not left)
