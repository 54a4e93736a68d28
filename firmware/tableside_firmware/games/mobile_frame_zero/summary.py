"""The result in a glance: what to take off the table or put back, and the news."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tableside_firmware.game import Line
from tableside_firmware.games.mobile_frame_zero.aftermath import moved
from tableside_firmware.games.mobile_frame_zero.names import about, parts, reckoning, scores, short, signed
from tableside_firmware.screens.canvas import flow
from tableside_firmware.screens.words import counted, line
from tableside_rules.game import Event
from tableside_rules.mobile_frame_zero.bidding import deploying
from tableside_rules.mobile_frame_zero.state import TERRAIN, Frame, State
from tableside_rules.mobile_frame_zero.turn import NameTarget

ROWS = 2
"""What a crowded screen can spare. The log has the rest."""


def summary(before: State, after: State, events: Sequence[Event], cubes: str) -> list[Line]:
    """What matters most comes first."""
    lines = [*_casualties(before, after), *_news(after, events), *_changes(before, after)]
    if deploying(after) and (before == after or not before.round):
        defender, *_, point = (after.companies[key].name for key in after.tactical_order())
        lines = [line(f"{defender} defends"), line(f"{point} takes point", f"{point} on point")]
        lines.append(Line("To deploy: hold Back", ""))
    briefs: list[str] = []
    for place, each in enumerate(lines):
        if len(flow([*briefs, each.brief], ", ")) <= ROWS:
            briefs.append(each.brief)
        else:
            lines[place] = replace(each, brief="")
    return lines


def _both(before: State, after: State) -> Iterator[tuple[str, Frame, Frame]]:
    return ((key, before.frames[key], frame) for key, frame in after.frames.items() if key in before.frames)


def _casualties(before: State, after: State) -> Iterator[Line]:
    for key, was, now in _both(before, after):
        if was.whites and not now.whites:
            yield line(*about(after, key, "{} destroyed"), hurts=True)
        elif now.whites and not was.whites:
            yield line(*about(after, key, "Put {} back"))


def _news(state: State, events: Sequence[Event]) -> Iterator[Line]:
    for place, event in enumerate(events):
        match event:
            case {"event": "damage", "target": target, "hits": hits, "bricks": bricks}:
                if bricks:
                    yield line(f"Take {bricks} bricks off", f"{bricks} bricks off")
                if target != TERRAIN and hits and state.frames[target].whites:
                    yield line(f"{short(state, target)}: {counted(hits, 'hit')}", hurts=True)
                elif not hits:
                    yield line(f"{short(state, target).capitalize()} unhurt")
            case {"event": "attack", "target": target, "dice": 0}:
                yield line(f"{short(state, target)} unhurt")
            case {"event": "attack"} if event is events[-1]:
                yield reckoning(state, event)
            case {"event": "no-attack", "frame": key, "futile": True}:
                yield line(f"{short(state, key)} cannot hurt it", "No damage")
            case {"event": "combat-order", "frame": key} if state.agenda[0] == NameTarget(key):
                yield line(*about(state, key, "{} must roll"))
            # A turn that ends with a choice of spot has shown its move there.
            case {"event": "finished", "frame": key} if place and events[place - 1]["event"] != "spot":
                yield moved(state, key, event["defence"], event["move"])
            case {"event": "clock", "company": None}:
                yield line("Round over: all dice off", "Round over: dice off")
            case {"event": "round", "round": number}:
                yield line(f"Round {number}, clock {state.clock}")


def _changes(before: State, after: State) -> Iterator[Line]:
    for key, was, now in _both(before, after):
        had, has = (Counter([*frame.systems, *["white"] * frame.whites]) for frame in (was, now))
        for verb, sign, changed in (("loses", "-", had - has), ("regains", "+", has - had)):
            if changed and now.whites:
                lead = f"{short(after, key)} {verb}"
                wordings = [f"{lead} {words}" for words in parts(changed.elements())]
                wordings.append(f"{short(after, key)} {signed(sign, changed.elements())}")
                yield _fullest(*wordings, f"{lead} {counted(changed.total(), 'part')}")
        if now.spot and now.spot != was.spot:
            yield line(*about(after, key, f"Spot {now.spot} on {{}}"))
    rescored = before.round and any(before.score(key) != after.score(key) for key in after.companies)
    if rescored or not after.clock:
        yield _fullest(*scores(after))
    if after.clock not in (0, before.clock) and before.round >= after.round:
        yield line(f"Clock {after.clock}")


def _fullest(*wordings: str) -> Line:
    return line(line(*wordings).text)
