"""A result in a glance: how the dice fell, and what to do to the models."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tableside_firmware.game import Line
from tableside_firmware.games.necromunda.names import fighter_name, gang_name, origin_name
from tableside_firmware.screens.canvas import flow
from tableside_firmware.screens.font import SMALL
from tableside_firmware.screens.prompt import BAR_TOP
from tableside_firmware.screens.words import counted, line
from tableside_rules.game import Event
from tableside_rules.necromunda.combat import Bout
from tableside_rules.necromunda.shooting import Aim, Ammo, Fire, Shooting
from tableside_rules.necromunda.state import Fighter, State

WILD = {
    "backfires": "It goes off in the hand",
    "flies": "It flies wild",
    "flies-far": "It flies wild",
    "lies": "It flies wild",
    "shakes": "The dome shakes",
    "dud": "A dud",
}
SCATTER = {
    "on-target": "It lands on target",
    "falls-short": "It lands at full range",
    "strays": "It strays",
    "dud": "A dud",
    "wild": "Misfire",
}
TESTS = {
    "nerve": ("Nerve holds", "Nerve fails"),
    "rally": ("Rallies", "Still broken"),
    "pinning": ("Gets up", "Still pinned"),
    "bottle": ("Bottle test passed", "Bottle test failed"),
}
_STATUSES = {"standing": "stands", "pinned": "pinned", "broken": "broken", "down": "down", "out": "out"}
_MORE = Line("…more: hold Back", "…")


def summary(before: State, after: State, events: Sequence[Event], cubes: str) -> list[Line]:
    news = [Line(words, words) for words in _news(after, events)]
    marks = [mark for it in after.fighters for mark in _marks(after, before[it], after[it])]
    orders = [order for event in events for order in _orders(after, event)]
    # One row is kept for a remark, one for the headline of an undo, and one for the next shot or bout.
    room = (
        BAR_TOP // SMALL.height - 1 - (not events) - isinstance(after.agenda[0], Shooting | Aim | Fire | Bout)
    )
    if _rows(news + marks + orders) <= room:
        return news + marks + orders
    news = [replace(it, brief="") for it in news]
    if _rows(marks + orders) <= room:
        return news + marks + orders
    kept = orders + marks
    while _rows([*kept, _MORE]) > room:
        kept.pop()
    return [*kept, _MORE]


def _rows(lines: Sequence[Line]) -> int:
    return len(flow([it.brief for it in lines], ", "))


def _news(state: State, events: Sequence[Event]) -> Iterator[str]:
    kinds = {event["event"] for event in events}
    hit = "Hit, but " if "shot" in kinds else ""
    for event in events:
        match event:
            case {"event": "shot", "result": result} if result != "hit" or "wound" not in kinds:
                again = (
                    "A 6: first its ammo roll"
                    if isinstance(state.agenda[0], Ammo)
                    else "A 6: once more to hit"
                )
                yield {"miss": "Miss", "hit": "Hit", "again": again}[result]
            case {"event": "finished"}:
                yield "Down in a fight is out"
            case {"event": "wound", "wounds": 0}:
                yield f"{hit}no wound".capitalize()
            case {"event": "wound", "wounds": wounds} if not kinds & {"save", "injury", "damage"}:
                yield counted(wounds, "wound")
            case {"event": "save", "unsaved": 0}:
                yield f"{hit}saved".capitalize()
            case {"event": "save", "unsaved": unsaved} if not kinds & {"injury", "damage"}:
                yield f"{unsaved} not saved"
            case {"event": "injury", "fighter": fighter, "results": results} if set(results) == {"down"}:
                if not any(it["event"] == "status" and it["fighter"] == fighter for it in events):
                    yield "Still down"
            case {"event": "ammo", "passed": True}:
                yield "Ammo holds"
            case {"event": "bout", "scores": scores, "winner": winner}:
                low, high = sorted(sum(score.values()) for score in scores)
                yield f"{fighter_name(state, winner) + ' wins' if winner else 'Standoff'} {high}-{low}"
                if winner and high == low:
                    yield "on Initiative"
            case {"event": "test", "test": test, "passed": passed}:
                yield TESTS[test][not passed]
            case {"event": "scatter", "result": result} if result != "strays":
                yield SCATTER[result]
            case {"event": "wild", "result": result} if "lands" not in kinds:
                yield WILD[result]
            case {"event": "shell", "bursts": bursts}:
                yield "The shell bursts" if bursts else "The shell lies still"
            case {"event": "debris", "falls": falls}:
                yield "Debris falls" if falls else "No debris"
            case {"event": "free-hit"}:
                yield "Struck as he flees"
            case {"event": "run", "fighter": fighter}:
                yield f"{fighter_name(state, fighter)} ran"
            case {"event": "charge", "fighter": fighter}:
                yield f"{fighter_name(state, fighter)} charged"
            case {"event": "roll-off", "first": first}:
                yield f"{gang_name(state, first)} starts" if first else "A tie"


def _orders(state: State, event: Event) -> Iterator[Line]:
    """What to measure out."""
    match event:
        case {"event": "flees", "fighter": fighter, "inches": inches}:
            runs = f'{fighter_name(state, fighter)} runs {inches}"'
            yield line(f"{runs} to cover", runs)
        case {"event": "lands", "origin": origin, "inches": inches, "clock": clock, "lies": lies}:
            place = f"{inches}\" at {clock} o'clock"
            yield line(f"{'Lies' if lies else 'Lands'} {place}", place)
            yield line(f"from {origin_name(state, origin)}")


def _marks(state: State, was: Fighter, now: Fighter) -> Iterator[Line]:
    name = fighter_name(state, now.id)
    if now.status != was.status:
        words = f"{name} {_STATUSES[now.status]}"
        yield line(words + " of action" * (now.status == "out"), words, hurts=now.casualty)
    if now.status == "out":
        return
    if now.flesh_wounds != was.flesh_wounds:
        skills = f"WS{now.profile.ws - now.flesh_wounds} BS{now.bs}"
        hurt = now.flesh_wounds > was.flesh_wounds
        yield line(f"{name} {'flesh: ' * hurt}{skills}", f"{name} {skills}", hurts=hurt)
    if now.wounds != was.wounds and not now.casualty and not was.casualty:
        yield line(
            f"{name}: {counted(now.wounds, 'wound')} left",
            f"{name} W{now.wounds}",
            hurts=now.wounds < was.wounds,
        )
    for key in sorted({*now.dead_weapons, *was.dead_weapons}):
        if change := now.dead_weapons.count(key) - was.dead_weapons.count(key):
            fate = "dead" if change > 0 else "works"
            yield line(f"{name}: {now.weapon(key).name} {fate}", f"{name} gun {fate}")
