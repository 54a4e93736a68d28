"""The result in a glance: the news, and the circles to fill."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tableside_firmware.game import Line
from tableside_firmware.games.paper_mech.names import (
    BRIEF_LOCATIONS,
    LOCATIONS,
    circles_line,
    enemy_name,
    numbers,
    space_words,
)
from tableside_firmware.games.paper_mech.story import headline
from tableside_firmware.screens.words import counted
from tableside_rules.game import Event
from tableside_rules.paper_mech.state import State

MOST_ATTACKS_TOLD = 2
"""After more in one run, a full screen keeps its room for what there is to do."""


def summary(before: State, after: State, events: Sequence[Event], cubes: str) -> list[Line]:
    news = list(dict.fromkeys(_news(after, events)))
    if sum(event["event"] == "hit" for event in events) > MOST_ATTACKS_TOLD:
        news = [line if "destroyed" in line.brief else replace(line, brief="") for line in news]
    lines = [*news, *_enemy_circles(before, after), *mech_circles(before, after), *_feats(before, after)]
    destroyed = {event["enemy"] for event in events if event["event"] == "destroyed"}
    for code in sorted(_on_radar(before) - _codes(after) - destroyed):  # by undo or an edit
        lines.append(Line(f"Take {enemy_name(after, code)} off", f"{code} off"))
    for enemy in (it for it in before.enemies if it.damage and it.code not in _codes(after) | destroyed):
        lines.append(_enemy_line(after, enemy.code, "erase", range(1, enemy.damage + 1)))
    for code in sorted(_on_radar(before) & _codes(after) - _on_radar(after)):
        lines.append(Line(f"{enemy_name(after, code)} flies off", f"{code} flies off"))
    if cubes == "none":
        arrived = [enemy for enemy in after.enemies if enemy.code in _on_radar(after) - _on_radar(before)]
        lines += [
            Line(f"{enemy_name(after, e.code)} at {space_words(e.space)}", f"{e.code} at {e.space}")
            for e in arrived
        ]
    return lines


def _codes(state: State) -> set[str]:
    return {enemy.code for enemy in state.enemies}


def _on_radar(state: State) -> set[str]:
    return {enemy.code for enemy in state.enemies if not enemy.away}


def _feats(before: State, after: State) -> Iterator[Line]:
    for skill in after.edition.skills:
        had, has = (state.feats.count(skill.name) for state in (before, after))
        if has > had and after.has(skill):
            yield Line(f"{skill.name} learnt!", f"{skill.name}!")
        elif has != had:
            tally = f"{skill.name} {has}/{skill.feats}"
            yield Line(f"{'Tick' if has > had else 'Back to'} {tally}", tally)


def _news(state: State, events: Sequence[Event]) -> Iterator[Line]:
    """What the sheet does not show."""
    hurt = {event["enemy"] for event in events if event.get("hits") and event["event"] == "hit"}
    for event in events:
        match event:
            case {"event": "shot", "enemy": code, "points": 0}:
                yield Line(f"{enemy_name(state, code)} unhurt", f"{code} unhurt")
            case {"event": "destroyed", "enemy": code}:
                yield Line(f"{enemy_name(state, code)} destroyed", f"{code} destroyed")
            case {"event": "hit", "enemy": code} if code not in hurt:
                yield Line(f"{enemy_name(state, code)} misses", f"{code} misses")
            case {"event": "first-roll", "hits": hits} if event is events[-1]:
                yield Line(f"{counted(len(hits), 'hit')} so far", counted(len(hits), "hit"))
            case {"event": "recoil"}:
                yield Line("Recoil delays you", "Delayed")
            case {"event": "wasted"}:
                yield Line("Shot wasted", "Wasted")
            case {"event": "disabled", "name": name}:
                yield Line(f"{name} is lost", "Action lost")
            case {"event": "repairs", "points": points}:
                yield Line(counted(points, "repair"), counted(points, "repair"))
            case _ if said := headline(state, event):
                yield said


def mech_circles(before: State, after: State) -> Iterator[Line]:
    for verb, had, has in (("fill", before, after), ("erase", after, before)):
        lead = f"{verb.capitalize()} "
        for location in LOCATIONS:
            if circles := [number for number in has.damage[location] if number not in had.damage[location]]:
                line = circles_line(location, verb, circles, lead + BRIEF_LOCATIONS[location])
                yield replace(line, hurts=verb == "fill")
                lead = ""


def _enemy_circles(before: State, after: State) -> Iterator[Line]:
    """Numbered from the top, so that doing it twice does no harm."""
    marked = {enemy.code: enemy.damage for enemy in before.enemies}
    for enemy in after.enemies:
        had = marked.get(enemy.code, 0)
        if circles := range(min(had, enemy.damage) + 1, max(had, enemy.damage) + 1):
            yield _enemy_line(after, enemy.code, "fill" if enemy.damage > had else "erase", circles)


def _enemy_line(state: State, code: str, verb: str, circles: range) -> Line:
    return Line(
        f"{enemy_name(state, code)}: {verb} {numbers(circles)}", f"{code} {verb} {numbers(circles, '')}"
    )
