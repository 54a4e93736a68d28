"""Who did what, in a few rows for each turn. The log has the working."""

from collections.abc import Iterator, Sequence

from tableside_firmware.game import Line, StoryPage, Turn
from tableside_firmware.games.paper_mech.names import (
    LOCATIONS,
    MOVES,
    SHORT_LOCATIONS,
    enemy_name,
    space_name,
    space_words,
)
from tableside_firmware.screens.prompt import STORY_ROWS
from tableside_firmware.screens.words import counted
from tableside_rules.game import Event
from tableside_rules.paper_mech.flight import AWAY
from tableside_rules.paper_mech.radar import SPACES
from tableside_rules.paper_mech.state import State

_ENEMY_ATTACK = ("location", "shield", "weak-spot", "hit")
_YOURS = (
    "action",
    "resolve",
    "move",
    "pull",
    "shot",
    "first-roll",
    "wasted",
    "wave-cleared",
    "repair",
    "wave",
)


def turns(state: State, events: Sequence[Event]) -> list[Turn]:
    parted: list[tuple[str, list[Event]]] = []
    for place, event in enumerate(events):
        title, kind = parted[-1][0] if parted else "", event["event"]
        if kind in _YOURS:
            title = ""
        elif kind in ("enemy-turn", "enemy-move"):
            title = f"{enemy_name(state, event['enemy'])}'s turn"
        elif not title and (kind in _ENEMY_ATTACK or kind in ("spill", "damage", "circles")):
            # Its turn began in an earlier step.
            code = next((it["enemy"] for it in events[place:] if it["event"] in ("hit", "enemy-move")), None)
            title = f"{enemy_name(state, code)}'s turn" if code else "The enemy's turn"
        if not parted or title != parted[-1][0] or kind == "enemy-turn":
            parted.append((title, []))
        parted[-1][1].append(event)
    return [Turn(own, title) for title, own in parted]


def story(state: State, turn: Turn) -> list[StoryPage]:
    lines = [line for event in turn.events for line in _told(state, event)]
    plans = [_plan(event) for event in turn.events if event["event"] == "enemy-choice" and turn.title]
    lines += plans[: -len(lines) % STORY_ROWS]
    dice = [faces for event in turn.events if (faces := _dice(event))]
    return [StoryPage(lines[first : first + STORY_ROWS], dice) for first in range(0, len(lines), STORY_ROWS)]


def headline(state: State, event: Event) -> Line | None:
    """For the result that stays on the screen, where it gives way to anything that is to be done."""
    who = enemy_name(state, event["enemy"]) if "enemy" in event else ""
    match event:
        case {"event": "hit", "hits": [_, *_] as hits}:
            count = counted(len(hits), "hit")
            return Line(f"{who}'s {event.get('attack', 'attack')}: {count}", "", short=f"{who} lands {count}")
        case {"event": "spill"} | {"event": "move"}:
            [line] = _told(state, event)
            return Line(line.text, "", short=line.short)
        case {"event": "enemy-move", "space": space} if space not in (AWAY.name, event.get("was")):
            return Line(f"{who} {enemy_verb(event)}", "")
    return None


def enemy_verb(move: Event) -> str:
    was, now = SPACES.get(move.get("was", "")), SPACES[move["space"]]
    if was is None:
        return "returns" if "was" in move else "moves"
    if was.band != now.band:
        return "closes in" if now.band < was.band else "flies on"
    return "flies past" if now == was.turned(4) else "stays" if now == was else "circles"


def spills(spill: Event) -> str:
    return f"{spill['points']} spill{'s' * (spill['points'] == 1)}"


def your_move(move: Event) -> str:
    words = MOVES.get(move["move"]) or ("Stand up" if move["stance"] == "stand" else "Squat")
    return f"You {words.lower()}"


def _told(state: State, event: Event) -> Iterator[Line]:
    who = enemy_name(state, event["enemy"]) if "enemy" in event else ""
    where, short = (
        LOCATIONS.get(event.get("location") or "", "").lower(),
        SHORT_LOCATIONS.get(event.get("location") or ""),
    )
    match event:
        case {"event": "enemy-turn", "in_range": False} if not event.get("outbound"):
            yield _line(f"{who} is out of range")
        case {"event": "hit", "hits": hits}:
            yield _line(f"{who} fires {event.get('attack', '')}".strip(), f"{who} fires")
            result = counted(len(hits), "hit") if hits else "No hit"
            yield _line(f"{result} on your {where}", f"{result} on {short}")
        case {"event": "spill"}:
            yield _line(f"{spills(event)} over into the {where}", f"{spills(event)} into {short}")
        case {"event": "enemy-move", "space": AWAY.name}:
            yield _line(f"{who} flies off")
        case {"event": "enemy-move", "space": space}:
            verb = f"{enemy_verb(event)} {'at' if space == event.get('was') else 'to'}"
            yield _line(f"It {verb} {space_words(space)}", f"It {verb} {space_name(space)}")
        case {"event": "move"}:
            yield _line(your_move(event))
        case {"event": "shot", "points": points}:
            yield _line(f"You fire {event.get('attack', '')}".strip(), "You fire")
            yield _line(f"{counted(points, 'hit') if points else 'No hit'} on {who}")
        case {"event": "destroyed"}:
            yield _line(f"{who} destroyed")


def _plan(choice: Event) -> Line:
    return _line(f"Next: {choice['attack']} in {choice['time']}", f"It acts again in {choice['time']}")


def _dice(event: Event) -> list[int]:
    if event["event"] in ("location", "spill"):
        return [event["die"]]
    return list(event.get("dice", ())) if event["event"] in ("hit", "shot", "circles", "enemy-choice") else []


def _line(text: str, short: str = "") -> Line:
    return Line(text, short or text, short=short)
