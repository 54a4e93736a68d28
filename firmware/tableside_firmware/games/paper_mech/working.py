"""The working behind each event, for the log."""

from collections.abc import Iterator, Sequence

from tableside_firmware.games.paper_mech.forms import ENEMY_LABELS
from tableside_firmware.games.paper_mech.names import BAND_NAMES, LOCATIONS, enemy_name, numbers, space_words
from tableside_firmware.games.paper_mech.story import enemy_verb, spills, your_move
from tableside_firmware.screens.words import counted
from tableside_rules.game import Event
from tableside_rules.paper_mech.flight import AWAY
from tableside_rules.paper_mech.state import State
from tableside_rules.paper_mech.tables import REPAIRS_ON


def working(state: State, events: Sequence[Event]) -> list[str]:
    return [line for event in events for line in _explain(state, event)]


def _who(state: State, event: Event) -> str:
    if "enemies" in event:
        return ", ".join(enemy_name(state, code) for code in event["enemies"])
    return enemy_name(state, event["enemy"]) if "enemy" in event else ""


def _beaten(event: Event) -> str:
    hits, dice = event["hits"], numbers(event["dice"])
    beat = f"Of {dice}, {numbers(hits)} beat{'s' * (len(hits) == 1)}" if hits else f"None of {dice} beats"
    beat = beat.removeprefix(f"Of {dice}, ") if hits == event["dice"] else beat
    haste = f" with haste -{event['haste']}" if event.get("haste") else ""
    return f"{beat} armour {event['armour']}{haste}"


def _edit(state: State, key: str, value: str) -> str:
    owner, _, part = key.partition(".")
    if owner in LOCATIONS:
        return f"{LOCATIONS[owner]}: circle {part[1:]} is now {value}"
    if owner == "skills":
        return f"{part} now has {counted(int(value), 'tick')}"
    if not part:
        return f"Your {key} is now {value}"
    shown = state.edition.enemies[owner].rows[int(value) - 1].name if part == "attack" else value
    return f"{enemy_name(state, owner)}: {ENEMY_LABELS[part].lower()} set to {BAND_NAMES.get(value, shown)}"


def _explain(state: State, event: Event) -> Iterator[str]:
    who, where = _who(state, event), LOCATIONS.get(event.get("location") or "", "")
    match event["event"]:
        case "wave":
            yield f"Wave {event['wave']}: {who}"
        case "token":
            yield f"The token is {who}'s"
        case "enter":
            yield f"{who} enters at {space_words(event['space'])}"
        case "enemy-move" if event["space"] == AWAY.name:
            yield f"{who} flies off"
        case "enemy-move":
            way = "at" if event["space"] == event.get("was") else "to"
            yield f"{who} {enemy_verb(event)} {way} {space_words(event['space'])}"
        case "pull":
            yield f"You pull {who} to {space_words(event['space'])}"
        case "enemy-choice":
            yield f"{who} readies {event['attack']}, due in {event['time']}"
        case "action":
            yield f"You begin {event['name']}, due in {event['time']}"
        case "disabled":
            yield f"Your {event['name']} is lost"
        case "enemy-turn" if not event["in_range"] and not event.get("outbound"):
            yield f"{who} is out of range"
        case "shield":
            yield f"The shield on your {where.lower()} draws the attack"
        case "weak-spot":
            yield f"Your {where.lower()} is the most damaged, and draws the attack"
        case "circles":
            yield f"Circle dice: {numbers(event['dice'])}"
        case "skill":
            yield f"{event['skill']}: {event['was']} counts as {event['now']}"
        case "feat":
            yield (
                f"{event['skill']} learnt" if event["learnt"] else f"{event['skill']}: tick {event['count']}"
            )
        case "recoil":
            yield f"Recoil delays you: now due in {event['time']}"
        case "repair-time":
            yield f"{counted(event['circles'], 'repair')}: you can act in {event['time']}"
        case "location":
            yield f"Location die {event['die']}: {where.lower() or 'you duck it'}"
        case "reroll":
            yield f"{event['keyword']}: {numbers(event['was'])} thrown again, as {numbers(event['reroll'])}"
        case "first-roll":
            yield f"{counted(len(event['hits']), 'hit')} before the re-roll"
        case "hit":
            yield f"{who} fires {event.get('attack', '')}".strip() + f" at your {where.lower()}"
            yield f"{_beaten(event)}: {counted(len(event['hits']), 'hit') if event['hits'] else 'a miss'}"
        case "damage":
            filled = f"fill {numbers(event['circles'])}" if event["circles"] else "it is full"
            yield f"{where}: {filled}" + f", with {event['left_over']} left over" * bool(event["left_over"])
        case "spill":
            yield f"Spill die {event['die']}: {spills(event)} over into the {where.lower()}"
        case "shot":
            yield f"You fire {event.get('attack', '')}".strip() + f" at {who}"
            yield "Crushed" if event["crushed"] else _beaten(event)
            if not event["crushed"] and event["points"] > len(event["hits"]):
                yield "Crush fills the row"
            yield f"{who} takes {counted(event['points'], 'hit')}"
        case "destroyed":
            yield f"{who} destroyed"
        case "delay":
            yield f"Recoil delays {who}: now due in {event['time']}"
        case "wasted":
            yield f"Your {event['name']} finds no target"
        case "move":
            yield your_move(event)
        case "wave-cleared":
            yield f"Wave {event['wave']} cleared"
        case "repairs":
            yield f"{counted(event['points'], 'repair')}, one for each {REPAIRS_ON} or more"
        case "repair":
            yield f"{where}: erase {event['circle']}"
        case "edit":
            yield _edit(state, event["key"], event["value"])
