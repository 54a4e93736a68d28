"""The reasoning behind each step, for the log."""

from collections.abc import Iterable, Iterator, Sequence

from tableside_firmware.games.mobile_frame_zero.names import full, reckoning, scores, short, winners
from tableside_firmware.games.mobile_frame_zero.rolls import PURPOSES
from tableside_firmware.screens.words import counted
from tableside_rules.game import Event
from tableside_rules.mobile_frame_zero.bidding import deploying, strength
from tableside_rules.mobile_frame_zero.state import TERRAIN, State

_HITS_ON = {
    "hand-to-hand": "4 to 6 hit",
    "open": "in the open 5 and 6 hit",
    "terrain": "4 and 5 hit the terrain, 6 the frame",
    "frame": "5 hits the frame in front, 6 the target",
}


def working(state: State, events: Sequence[Event]) -> list[str]:
    lines = [words for event in events for words in _told(state, event)]
    if deploying(state):
        lines += [
            *(f"Deploy {number}: {words}" for number, words in enumerate(deployment(state), 1)),
            *_bids(state),
        ]
    return lines


def deployment(state: State) -> list[str]:
    defender, *attackers = (state.companies[key].name for key in state.tactical_order())
    return [
        f"{defender}'s stations and two frames",
        f"one frame of {attackers[-1]}'s, on point",
        f"a frame each in turn: {', '.join(attackers)}"
        if attackers[1:]
        else f"{attackers[0]}'s other frames",
        "the attackers' stations" if attackers[1:] else f"{attackers[0]}'s stations",
        f"{defender}'s other frames",
    ]


def _bids(state: State) -> Iterator[str]:
    for key, company in state.companies.items():
        frames, systems = strength(state, key)
        size = f"{counted(frames, 'frame')} and {counted(systems, 'system')}"
        yield f"{company.name}: {size}, so {company.per_asset} an asset and a score of {state.score(key)}"


def _faces(dice: Iterable[int]) -> str:
    return " ".join(map(str, dice))


def _told(state: State, event: Event) -> Iterator[str]:
    def company(key: str) -> str:
        return state.companies[key].name if key in state.companies else key

    match event:
        case {"event": "pool", "frame": key, "target": target, "range": at, "rockets": rockets, "dice": dice}:
            weapon = f", {at}" * bool(at) + f", {counted(rockets, 'rocket')}" * bool(rockets)
            yield f"{full(state, key)} names {full(state, target)}{weapon}"
            yield ", ".join(f"{PURPOSES[colour].name} {_faces(dice[colour])}" for colour in dice).capitalize()
        case {"event": "assign", "frame": key, "action": action, "value": value, "white": white}:
            yield f"{short(state, key)}: {action} {value}" + ", a white" * white
        case {"event": "no-attack", "frame": key, "futile": futile}:
            yield f"{short(state, key)} {'has no die that could do damage' if futile else 'does not attack'}"
        case {"event": "combat-order", "frame": key}:
            yield f"{short(state, key)} has no defence yet, so it rolls now"
        case {"event": "attack", "dice": dice}:
            yield f"{reckoning(state, event).text} gives {dice} damage {'die' if dice == 1 else 'dice'}"
        case {"event": "damage", "target": target, "situation": situation, "dice": dice, "hits": hits}:
            yield f"{_faces(dice)}: {_HITS_ON[situation]}"
            if event["cover_hits"]:
                cover = short(state, event["covering"]) if event["covering"] else "The cover"
                yield f"{cover} stops {event['cover_hits']}"
            taken = (
                f"{'The terrain' if target == TERRAIN else short(state, target)} takes {counted(hits, 'hit')}"
            )
            yield taken + f"; {event['bricks']} bricks go" * bool(event["bricks"])
        case {"event": "dodge", "frame": key}:
            yield f"{short(state, key)} gives ground at a station, in place of a hit"
        case {"event": "lose", "frame": key, "part": part}:
            yield f"{short(state, key)} loses {'a white die' if part == 'white' else part}"
        case {"event": "destroyed", "frame": key}:
            yield f"{full(state, key)} is destroyed: {scores(state)[0]}"
        case {"event": "spot", "frame": key, "target": target, "value": value}:
            yield f"{short(state, key)} puts a spot of {value} on {short(state, target)}"
        case {"event": "pass", "company": key}:
            yield f"{company(key)} passes"
        case {"event": "station", "loser": loser, "taker": taker}:
            yield f"A station goes from {company(loser)} to {company(taker)}: {scores(state)[0]}"
        case {"event": "roll-off", "company": key, "die": die}:
            yield f"Roll-off: {company(key)} {die}"
        case {"event": "refit", "company": key, "change": change, "name": name, "number": number}:
            yield f"{company(key)} {change}s {name} {number}"
        case {"event": "clock", "company": key, "clock": clock}:
            yield f"{company(key)} counts down to {clock}" if key else f"The round ends: clock {clock}"
        case {"event": "hold", "company": key}:
            yield f"{company(key)} lets the clock stand"
        case {"event": "round", "round": number}:
            yield f"Round {number} begins"
        case {"event": "doomsday"}:
            yield f"Doomsday: a win for {winners(state)}"
        case {"event": "edit", "key": key, "value": value}:
            owner, _, part = key.rpartition("/")
            whose = short(state, owner) if owner in state.frames else company(owner)
            yield f"{whose} {part} set to {value}".strip()
