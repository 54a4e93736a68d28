"""The working behind each event, for the log."""

from collections.abc import Iterator, Sequence

from tableside_firmware.games.paper_mech.names import LOCATIONS, MOVES, enemy_name, numbers, space_name
from tableside_firmware.screens.words import counted
from tableside_rules.game import Event
from tableside_rules.paper_mech.flight import AWAY
from tableside_rules.paper_mech.state import State
from tableside_rules.paper_mech.tables import REPAIRS_ON


def working(state: State, events: Sequence[Event]) -> list[str]:
    return [line for event in events for line in _explain(event, _who(state, event))]


def _who(state: State, event: Event) -> str:
    if "enemies" in event:
        return ", ".join(enemy_name(state, code) for code in event["enemies"])
    return enemy_name(state, event["enemy"]) if "enemy" in event else ""


def _beaten(event: Event) -> str:
    hits = event["hits"]
    beat = (
        f"{numbers(hits)} beat{'s' * (len(hits) == 1)}" if hits else f"None of {numbers(event['dice'])} beats"
    )
    haste = f" with haste -{event['haste']}" if event.get("haste") else ""
    return f"{beat} armour {event['armour']}{haste}"


def _explain(event: Event, who: str) -> Iterator[str]:
    where = LOCATIONS.get(event.get("location") or "", "")
    match event["event"]:
        case "wave":
            yield f"Wave {event['wave']}: {who}"
        case "token":
            yield f"Token: {who}"
        case "enemy-move" if event["space"] == AWAY.name:
            yield f"{who} flies off"
        case "enter" | "enemy-move" | "pull":
            yield f"{who} to {space_name(event['space'])}"
        case "enemy-choice":
            yield f"{who}: {event['attack']} in {event['time']}"
        case "action":
            yield f"{event['name']} in {event['time']}"
        case "disabled":
            yield f"{event['name']} is lost"
        case "enemy-turn" if event.get("outbound"):
            yield f"{who} flies on"
        case "enemy-turn":
            yield f"{who} fires {event['attack']}" if event["in_range"] else f"{who} is out of range"
        case "shield":
            yield f"{where} shield draws it"
        case "weak-spot":
            yield f"{where} is the most damaged"
        case "circles":
            yield f"Circle dice: {numbers(event['dice'])}"
        case "skill":
            yield f"{event['skill']}: {event['was']} counts as {event['now']}"
        case "feat":
            yield (
                f"{event['skill']} learnt" if event["learnt"] else f"{event['skill']}: tick {event['count']}"
            )
        case "recoil":
            yield f"Recoil: you in {event['time']}"
        case "repair-time":
            yield f"{counted(event['circles'], 'repair')}: you in {event['time']}"
        case "location":
            yield f"Location {event['die']}: {where or 'ducked'}"
        case "reroll":
            yield f"{event['keyword']}: {numbers(event['was'])} again: {numbers(event['reroll'])}"
        case "first-roll":
            yield f"{counted(len(event['hits']), 'hit')} before the re-roll"
        case "hit":
            yield _beaten(event)
        case "damage":
            filled = f"fill {numbers(event['circles'])}" if event["circles"] else "full"
            yield f"{where}: {filled}" + f", {event['left_over']} left over" * bool(event["left_over"])
        case "spill":
            yield f"Spill die {event['die']}: {where}"
        case "shot":
            yield "Crushed" if event["crushed"] else _beaten(event)
            if not event["crushed"] and event["points"] > len(event["hits"]):
                yield "Crush fills the row"
            yield f"{who}: {counted(event['points'], 'hit')}"
        case "destroyed":
            yield f"{who} destroyed"
        case "delay":
            yield f"Recoil: {who} in {event['time']}"
        case "wasted":
            yield f"{event['name']}: no target"
        case "move":
            yield MOVES.get(event["move"]) or event["stance"].capitalize()
        case "wave-cleared":
            yield f"Wave {event['wave']} cleared"
        case "repairs":
            yield f"{counted(event['points'], 'repair')}, one for each {REPAIRS_ON} or more"
        case "repair":
            yield f"{where}: erase {event['circle']}"
        case "edit":
            yield f"{event['key']} set to {event['value']}"
