"""Makes the state agree with a table that has gone its own way."""

from tableside_rules.editing import Values, check_edit, numbers
from tableside_rules.necromunda.agenda import settle
from tableside_rules.necromunda.nerve import Over
from tableside_rules.necromunda.polls import NOBODY
from tableside_rules.necromunda.scenario import other
from tableside_rules.necromunda.state import DEEDS, STATUSES, Fighter, State
from tableside_rules.necromunda.tables import SIZES

NO_YES = ("no", "yes")


def editable(state: State) -> dict[str, Values]:
    """What can be edited, under keys such as "a1.status", "b2.weapon.rifle" and "dome.debris"."""
    if isinstance(state.agenda[0], Over):
        return {}
    things = {
        f"{fighter.id}.{part}": values
        for fighter in state.fighters.values()
        for part, values in _parts(state, fighter).items()
    }
    things["dome.debris"] = NO_YES[state.debris], NO_YES
    if state.shells:
        things["dome.shells"] = numbers(len(state.shells), range(len(state.shells) + 1))
    return things


def edited(before: State, key: str, value: str) -> State:
    """A copy with one thing changed, at whatever request follows from that. Raises RulesError."""
    check_edit(editable(before), key, value)
    state = before.copy()
    state.tell("edit", key=key, value=value)
    if key == "dome.debris":
        state.debris = value == "yes"
    elif key == "dome.shells":
        state.shells = state.shells[: int(value)]
    else:
        fighter, part = key.split(".", 1)
        _edit_fighter(state, state[fighter], part, value)
    settle(state)
    return state


def _parts(state: State, fighter: Fighter) -> dict[str, Values]:
    profile, parts = fighter.profile, dict[str, Values](status=(fighter.status, STATUSES))
    if fighter.status == "out":
        return parts
    if not fighter.casualty:
        parts["wounds"] = numbers(fighter.wounds, range(1, profile.w + 1))
    parts["flesh_wounds"] = numbers(fighter.flesh_wounds, range(min(profile.ws, profile.bs)))
    contacts = [it.id for it in state.contacts(fighter.id)]
    enemies = [it.id for it in state.on_table(other(fighter.side))]
    parts["foe"] = (*contacts, NOBODY)[0], (NOBODY, *enemies)
    parts["did"] = fighter.did, DEEDS
    for gun in (weapon for weapon in profile.weapons if weapon.shoots):
        parts[f"weapon.{gun.key}"] = "dead" if gun.key in fighter.dead_weapons else "works", ("works", "dead")
    parts["size"] = fighter.size, tuple(SIZES)
    parts["encumbered"] = NO_YES[fighter.encumbered], NO_YES
    return {part: values for part, values in parts.items() if len(values[1]) > 1}


def _edit_fighter(state: State, fighter: Fighter, part: str, value: str) -> None:
    match part.split("."):
        case ["status"]:
            state.set_status(fighter.id, value)
            bearable = min(fighter.profile.ws, fighter.profile.bs) - 1
            state.change(fighter.id, fresh=False, flesh_wounds=min(fighter.flesh_wounds, bearable))
            if value == "standing" and fighter.did == "lost-turn" and fighter.side == state.side:
                state.change(fighter.id, did="nothing")
        case ["foe"] if value == NOBODY:
            state.part(fighter.id)
        case ["foe"]:
            state.join(fighter.id, value)
        case ["weapon", key]:
            others = [each for each in fighter.dead_weapons if each != key]
            state.change(fighter.id, dead_weapons=(*others, *[key] * (value == "dead")))
        case ["encumbered"]:
            state.change(fighter.id, encumbered=value == "yes")
        case _:
            state.change(fighter.id, **{part: int(value) if value.isdecimal() else value})
