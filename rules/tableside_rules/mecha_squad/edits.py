"""Makes the state agree with a table that has gone its own way."""

from tableside_rules.editing import Values, check_edit, numbers
from tableside_rules.mecha_squad.abilities import FreeUnlock, cross
from tableside_rules.mecha_squad.agenda import settle
from tableside_rules.mecha_squad.city import ZONES
from tableside_rules.mecha_squad.shapes import damage_zone
from tableside_rules.mecha_squad.state import State
from tableside_rules.mecha_squad.tables import ABILITIES, BONUSES, PARTS, REACTOR_TURNS

_MOST_USES = 9


def editable(state: State) -> dict[str, Values]:
    """What can be edited, under keys such as "monster.life", "city.lab" and "2.arms", which is pilot 2's."""
    if state.outcome:
        return {}
    things: dict[str, Values] = {
        "monster.life": numbers(state.life, range(state.sheet.life + 1)),
        "monster.bonus": (state.bonus or "none", ("none", *BONUSES)),
        "monster.coin": (state.coin, ("heads", "tails")),
    }
    for zone in ZONES:
        now = "damaged" if zone in state.damaged else "outlined" if zone in state.threatened else "whole"
        things[f"city.{zone}"] = now, ("whole", "outlined", "damaged")
    if state.turn and state.turns_left:
        things["city.turns"] = numbers(state.turns_left, range(1, REACTOR_TURNS + 2))
    for pilot, mecha in enumerate(state.mechas, 1):
        for part, boxes in state.sheet.parts.items():
            things[f"{pilot}.{part}"] = numbers(mecha.parts[part], range(boxes + 1))
        for ability in ABILITIES:
            uses = mecha.uses.count(ability)
            things[f"{pilot}.{ability}"] = numbers(uses, range(max(uses, _MOST_USES) + 1))
        for box in state.sheet.grid.boxes:
            things[f"{pilot}.{box}"] = "crossed" if box in mecha.crossed else "open", ("open", "crossed")
    return things


def edited(before: State, key: str, value: str) -> State:
    """A copy with one thing changed, at whatever request follows from that. Raises RulesError."""
    check_edit(editable(before), key, value)
    state = before.copy()
    state.tell("edit", key=key, value=value)
    match key.split("."):
        case ["monster", "life"]:
            _set_life(state, int(value))
        case ["monster", "bonus"]:
            state.bonus = "" if value == "none" else value
            if value == "unlock":
                state.next(FreeUnlock())
        case ["monster", "coin"]:
            state.coin = value
        case ["city", "turns"]:
            state.last_turn = state.turn + int(value) - 1
        case ["city", zone]:
            _set_zone(state, zone, value)
        case [pilot, thing]:
            _set_mecha(state, int(pilot), thing, value)
    settle(state)
    return state


def _set_life(state: State, life: int) -> None:
    state.life = life
    if not life:
        state.end("won")
    elif not (state.thrown or state.fate.own or state.fate.black):  # the turn has yet to begin
        state.mood = state.sheet.mood_at(life)


def _set_zone(state: State, zone: str, value: str) -> None:
    state.damaged = tuple(it for it in state.damaged if it != zone)
    state.threatened = tuple(it for it in state.threatened if it != zone) + (zone,) * (value == "outlined")
    if value == "damaged":
        damage_zone(state, zone)
    elif zone == "reactor":
        state.last_turn = 0


def _set_mecha(state: State, pilot: int, thing: str, value: str) -> None:
    mecha = state.mechas[pilot - 1]
    if thing in PARTS:
        state.refit(pilot, parts={**mecha.parts, thing: int(value)})
        state.stop_if_eliminated()
    elif thing in ABILITIES:
        state.refit(
            pilot, uses=tuple(sorted([it for it in mecha.uses if it != thing] + [thing] * int(value)))
        )
    elif value == "crossed":
        cross(state, pilot, thing)
    else:
        lines = {line for line, boxes in state.sheet.grid.lines.items() if thing in boxes <= mecha.crossed}
        state.refit(pilot, crossed=mecha.crossed - {thing}, unlocked=mecha.unlocked - lines)
