"""What happened, or is about to, in a glance."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tableside_firmware.game import Line, Text
from tableside_firmware.games.mecha_squad.names import BONUSES, LOSSES, ZONES, ability_words
from tableside_firmware.screens.canvas import flow
from tableside_firmware.screens.words import counted
from tableside_rules.game import Event
from tableside_rules.mecha_squad.attack import MISS
from tableside_rules.mecha_squad.combinations import Die
from tableside_rules.mecha_squad.state import State
from tableside_rules.mecha_squad.tables import BARRING_ROW


def summary(before: State, after: State, events: Sequence[Event], cubes: str) -> list[Line]:
    """It leaves room for a remark and a preview. With no events it follows an undo, which takes a row."""
    if not events:
        return within(1, list(_put_back(before, after)))
    return within(2, told(after, events)) if before.turn else []  # head starts were seen as they were chosen


def within(rows: int, lines: Sequence[Line]) -> list[Line]:
    """Lines lose their brief forms until those fit: the last first, and those of damage after the rest."""
    kept = list(lines)
    for place in sorted(range(len(kept)), key=lambda place: (kept[place].hurts, -place)):
        if len(flow([line.brief for line in kept if line.brief], ", ")) > rows:
            kept[place] = replace(kept[place], brief="")
    return kept


def told(state: State, events: Sequence[Event]) -> list[Line]:
    crossed = " ".join(event["box"].upper() for event in events if event["event"] == "cross")
    spared = " and ".join(event["what"] for event in events if event["event"] == "spared")
    lines = [Line(f"{spared.capitalize()} safe", "safe")] * bool(spared)
    lines += [line for event in events for line in _lines(state, event)]
    return lines + [Line(f"Box {crossed} crossed", f"box {crossed}")] * bool(crossed)


def _lines(state: State, event: Event) -> Iterator[Line]:
    match event:
        case {"event": "damage", "pilot": pilot, "part": "core", "left": 0}:
            yield Line(f"Pilot {pilot} is out", f"P{pilot} is out", hurts=True)
        case {"event": "damage", "pilot": pilot, "part": part, "points": points, "left": left}:
            full, brief = (f"{it}{pilot} " * (len(state.mechas) > 1) + part for it in ("Pilot ", "P"))
            text = f"{full} -{points}: {left} left" if left else f"{full} destroyed"
            yield Line(text.capitalize(), f"{brief} -{points}" if left else f"{brief} lost", hurts=True)
        case {"event": "row", "row": row} if row == BARRING_ROW and state.mecha.uses:
            yield Line("No abilities this turn", "no abilities")
        case {"event": "shape", "threatens": zones}:
            for zone in zones:
                yield Line(f"{ZONES[zone]} under the outline", f"on {ZONES[zone].lower()}!")
        case {"event": "zone", "zone": zone}:
            yield Line(f"{ZONES[zone]} damaged", f"{ZONES[zone].lower()} hit", hurts=True)
        case {"event": "unlock", "abilities": uses}:
            for words in ability_words(uses):
                yield Line(f"New ability: {words}", f"+{words}")
        case {"event": "pool", "red": 0, "white": 0}:
            yield Line("No dice to attack with", "no attack")
        case {"event": "strike"}:
            yield from _strike(event)
        case {"event": "overload", "count": count, "coin": coin}:
            yield Line(f"Overload {count}, on {coin}", "overload")
        case {"event": "monster", "state": mood}:
            yield Line(f"Monster state: {mood}", f"now {mood}")
        case {"event": "turn", "pilot": pilot, "turns_left": left}:
            if len(state.mechas) > 1:
                yield Line(f"Pilot {pilot}'s turn", f"P{pilot}'s turn")
            if left:
                yield Line(f"Reactor: {counted(left, 'turn')}", f"{counted(left, 'turn')} left")
        case {"event": "end", "outcome": outcome}:
            words = LOSSES.get(outcome, "Monster down")
            yield Line(words, words)


def _strike(event: Event) -> Iterator[Line]:
    if damage := event["damage"]:
        yield Line(f"Monster -{damage}: {event['life']} left", f"Monster -{damage}")
    else:
        yield Line("No combination" if event["combination"] == MISS else "Too weak to hurt it", "No damage")
    yield Line(f"Hand: {' '.join(sorted(str(Die.named(die).value) for die in event['dice']))}", "")
    if event["bonus"] not in (None, "unlock") and event["life"]:
        yield Line(f"Next: {BONUSES[event['bonus']]}", BONUSES[event["bonus"]])


def _put_back(before: State, after: State) -> Iterator[Line]:
    if after.on_paper and (erased := before.drawn - after.drawn) > 0:
        yield Line(words := f"Erase {counted(erased, 'shape')}", words)
    if before.life != after.life:
        yield Line(f"Monster back to {after.life}", f"monster {after.life}")
    for old, new in zip(before.mechas, after.mechas, strict=True):
        for part, left in new.parts.items():
            if left != old.parts[part]:
                yield Line(f"{part.capitalize()} back to {left}", f"{part} {left}")


def asides(state: State) -> list[Text]:
    parts = state.mecha.parts.items()
    found: list[Text] = [
        f"Monster {state.life}/{state.sheet.life}" + f", {state.mood}" * (len(state.sheet.moods) > 1),
        (
            " ".join(f"{part.capitalize()} {left}" for part, left in parts),
            " ".join(f"{part.capitalize()}{left}" for part, left in parts),
            " ".join(f"{part[0].upper()}{left}" for part, left in parts),
        ),
    ]
    if state.bonus:
        found.insert(0, f"This turn: {BONUSES[state.bonus]}")
    if state.turns_left:
        found.insert(0, f"Reactor: {counted(state.turns_left, 'turn')} left")
    return found
