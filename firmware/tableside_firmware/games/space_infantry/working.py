"""The reasoning behind each event, for the log."""

from collections.abc import Sequence

from tableside_firmware.game import Turn
from tableside_firmware.games.space_infantry.forms import LABELS
from tableside_firmware.games.space_infantry.names import ENDINGS, group, node_name, skill_name, stock
from tableside_firmware.screens.words import counted
from tableside_rules.game import Event
from tableside_rules.space_infantry.state import State


def working(state: State, events: Sequence[Event]) -> list[str]:
    return [
        words
        for event in events
        if (words := _of_a_check(event) or _of_combat(event) or _of_the_map(state, event))
    ]


def turns(state: State, events: Sequence[Event]) -> list[Turn]:
    """One for each random number. What comes before the first belongs to the unit that rolled last."""
    starts = [place for place, event in enumerate(events) if event["event"] == "number"]
    if not starts:
        return [Turn(events)]
    rolls = [events[first:after] for first, after in zip(starts, [*starts[1:], len(events)], strict=True)]
    named = [Turn(it, it[1].get("name", "Then") if it[1:] else "Then") for it in rolls]
    return [Turn(events[: starts[0]], "Before this roll", earlier=True), *named]


def _of_a_check(event: Event) -> str:
    match event["event"]:
        case "number":
            dice = ", ".join(f"{purpose} {value}" for purpose, value in event["dice"].items())
            return f"{dice.capitalize()}: RN {event['rn']}"
        case "command":
            return f"{event['name']}, Command {event['level']}: {event['cp']} CP"
        case "check" | "attack":
            who = f"{event['name']}, {skill_name(event['skill'])}" if "name" in event else "Grenade, skill"
            return f"{who} {event['level']}: {event['levels']} SL"
        case "cp":
            return f"{event['spent']} CP: RN {event['rn']}, {event['levels']} SL"
        case "intel":
            return f"Intel: {event['levels']} SL"
    return ""


def _of_combat(event: Event) -> str:
    match event["event"]:
        case "round":
            return f"Round {event['round']}"
        case "ambush":
            return "Ambush, for 1 Intel and 1 CP"
        case "range":
            side = "up to" if event["rn"] <= event["melee_up_to"] else "over"
            return f"{skill_name(event['range'])}, on an RN {side} {event['melee_up_to']}"
        case "shift":
            return f"{event['spent']} CP: {skill_name(event['range'])} instead"
        case "armour":
            return f"{event['name']}, armour {event['armour']}: {'holds' if event['held'] else 'fails'}"
        case "wound":
            return f"{event['name']} hit: {event['left']} HP left"
        case "medkit":
            return f"MedKit on {event['name']}"
        case "removed":
            return f"{event['name']} is removed"
        case "cleared":
            return "Combat won: Event counter placed" if event["counter"] else "Combat won"
    return ""


def _of_the_map(state: State, event: Event) -> str:
    name = node_name(state, event["node"]) if "node" in event else ""
    match event["event"]:
        case "turn":
            return f"Turn {event['turn']} of {state.briefing.turns}"
        case "attempt" | "failed":
            levels = f"{event['levels']} of {state.mission.nodes[event['node']].levels} SL"
            return f"Try {name}: {levels}" if event["event"] == "attempt" else f"{name} holds: {levels}"
        case "moved":
            return f"Move to {name}"
        case "resolved":
            return f"{name} resolved: move in"
        case "event-check" | "patrol":
            what = "Patrol" if event["event"] == "patrol" else "Event"
            return f"{what} {event['threat']}: {'combat' if event['met'] else 'none'}"
        case "enemies":
            return f"Class {event['threat']}: {group(state, event['kinds'])}"
        case "cache":
            return f"Cache: {stock(event['resources'])}"
        case "edit":
            return _of_an_edit(state, event)
        case "end":
            return ENDINGS[event["how"]] + f", {counted(event['survivors'], 'unit')} left" * bool(state.squad)
    return ""


def _of_an_edit(state: State, event: Event) -> str:
    value = event["value"]
    match event["key"].split(".", 1):
        case ["squad" | "enemy", _]:
            return f"{event['name']} set to {value} HP"
        case ["levels", node]:
            return f"{node_name(state, node)} set to {value} SL"
        case ["cleared", node]:
            return f"Event counter on {node_name(state, node)}: {value}"
        case ["at"]:
            return f"Squad put at {node_name(state, value)}"
    return f"{LABELS[event['key']]} set to {value}"
