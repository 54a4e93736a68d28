"""What happened, in the two or three rows that the screen has for it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from tableside_firmware.game import Line
from tableside_firmware.games.space_infantry.names import (
    RESOURCE_NAMES,
    fits,
    goal_names,
    group,
    node_levels,
    node_name,
    skill_name,
    stock,
)
from tableside_firmware.screens.canvas import flow
from tableside_firmware.screens.words import counted
from tableside_rules.game import Event
from tableside_rules.space_infantry.numbers import success_levels
from tableside_rules.space_infantry.phases import CHOICES
from tableside_rules.space_infantry.state import State

OWN_ROLL, GRAVE, USEFUL, MINOR = range(4)


class News(NamedTuple):
    rank: int
    """Where there is no room for all, the highest are left to the log."""
    text: str
    brief: str = ""
    hurts: bool = False


def summary(before: State, after: State, events: Sequence[Event], cubes: str) -> list[Line]:
    """A row is kept free for a remark, and another if there is a choice to put."""
    if events and events[0]["event"] != "edit":
        return _fitted(_news(after, events), rows=2 if after.phase in CHOICES else 3)
    if before is after and after.turn == 1 and after.mission.goals and not after.levels:
        return _fitted([News(GRAVE, f"Goal: {goal_names(after)}")], rows=1)
    return _fitted(list(_differences(before, after)), rows=1)


def _fitted(news: Sequence[News], rows: int) -> list[Line]:
    lines = [Line(each.text, "", each.hurts) for each in news]
    for place in sorted(range(len(news)), key=lambda place: (news[place].rank, -place)):
        brief = news[place].brief or news[place].text
        trial = [*lines[:place], replace(lines[place], brief=brief), *lines[place + 1 :]]
        if fits(brief) and len(flow([line.brief for line in trial if line.brief], ", ")) <= rows:
            lines = trial
    return lines


def _differences(before: State, after: State) -> Iterator[News]:
    """After an undo or an edit."""
    for was, now in ((before.squad, after.squad), (before.enemies, after.enemies)):
        for key, unit in now.items():
            if key in was and was[key].left != unit.left:
                yield News(GRAVE, f"{unit.name}: {unit.left} HP")
    for key, count in after.resources.items():
        if count != before.resources[key]:
            yield News(USEFUL, f"{RESOURCE_NAMES[key]}: {count}")
    for node in after.mission.nodes:
        if after.lacking(node) != before.lacking(node):
            yield News(USEFUL, f"{node_name(after, node)}: {node_levels(after, node)} SL")


def _news(state: State, events: Sequence[Event]) -> list[News]:
    """Only the last word on each subject, such as one unit's wounds."""
    latest: dict[object, News] = {}
    attacks = [event for event in events if event["event"] == "attack"]
    checks = [event for event in events if event["event"] == "check"]
    thrown = next((place for place, event in enumerate(events) if event["event"] == "number"), 0)
    for place, event in enumerate(events):
        kind = event["event"]
        if (place < thrown and (kind == "cp" or event.get("enemy"))) or (
            kind == "removed" and event["enemy"]
        ):
            continue  # it was on the screen before these dice
        if kind == "bare":
            return list(_levels_by_skill(event["rn"]))
        if kind == "attack":
            latest[kind] = _attacks(attacks)
        elif kind == "check" and checks[1:]:
            total = _gain(event | {"levels": sum(check["levels"] for check in checks)})
            latest[kind] = News(OWN_ROLL, f"{len(checks)} units: {total}")
        elif kind in ("wound", "medkit", "removed"):
            latest[event.get("enemy", False), event["unit"]] = _casualty(event)
        elif news := _squad_news(event) or _map_news(state, event):
            latest[kind, event.get("unit")] = news
    return list(latest.values())


def _levels_by_skill(rn: int) -> Iterator[News]:
    yield News(OWN_ROLL, f"RN {rn}" + ": no SL" * (rn < 2))
    for levels, run in groupby(range(2, rn + 1), key=lambda skill: success_levels(rn, skill)):
        first, *rest = run
        skills = f"{first}-{rest[-1]}" if rest else first
        yield News(GRAVE, f"Skill {skills}: {levels} SL", f"{levels} SL at {skills}")


def _attacks(attacks: Sequence[Event]) -> News:
    who = attacks[0]["name"] if len(attacks) == 1 else "Enemy"
    if wounds := sum(attack["levels"] for attack in attacks):
        return News(USEFUL, f"{who} deals {counted(wounds, 'wound')}", f"Enemy hits {wounds}", hurts=True)
    return News(USEFUL, f"{who} misses", "Enemy misses")


def _casualty(event: Event) -> News:
    name, left = event["name"], event.get("left", 0)
    if event["event"] == "medkit":
        return News(USEFUL, f"MedKit saves {name}", f"{name} saved")
    if event["enemy"]:
        return News(MINOR, f"{name}: {left} HP left", f"{name} hit") if left else News(USEFUL, f"{name} down")
    if event["event"] == "removed":
        return News(GRAVE, f"{name} is out", hurts=True)
    return News(GRAVE, f"{name} hit: {left} HP left", f"{name} {left} HP", hurts=True)


def _gain(event: Event) -> str:
    if not event["attack"]:
        return f"{event['levels']} SL"
    return counted(event["levels"], "wound") if event["levels"] else "miss"


def _squad_news(event: Event) -> News | None:
    match event["event"]:
        case "command":
            return News(OWN_ROLL, f"RN {event['rn']}: {event['cp'] or 'no'} CP")
        case "check":
            return News(OWN_ROLL, f"RN {event['rn']}: {_gain(event)}")
        case "cp":
            return News(MINOR, f"With {event['spent']} CP: {_gain(event)}", f"{event['spent']} CP spent")
        case "ambush":
            return News(MINOR, "Ambush")
        case "range":
            at = skill_name(event["range"])
            return News(GRAVE, f"RN {event['rn']}: {at} range", f"{at} range")
        case "armour" if event["held"]:
            return News(USEFUL, f"{event['name']}: armour holds", "Armour holds")
    return None


def _map_news(state: State, event: Event) -> News | None:
    match event["event"]:
        case "resolved":
            return News(GRAVE, f"{node_name(state, event['node'])} resolved")
        case "failed":
            node = state.mission.nodes[event["node"]]
            return News(USEFUL, f"{node.name} needs {node.levels - event['levels']} more")
        case "event-check" | "patrol":
            what = "patrol" if event["event"] == "patrol" else "event"
            found = f"class {event['threat'][-1]}" if event["met"] else "no"
            return News(USEFUL, f"RN {event['rn']}: {found} {what}")
        case "enemies":
            names = group(state, event["kinds"])
            return News(GRAVE, names, names if fits(names) else f"{len(event['kinds'])} enemies")
        case "cleared":
            return News(GRAVE, "Combat won")
        case "cache":
            words = f"Cache: {stock(event['resources'])}"
            return News(GRAVE, words, words if fits(words) else "Cache taken")
        case "turn" if not state.mission.nodes:
            return News(GRAVE, f"Turn {event['turn']}")
    return None
