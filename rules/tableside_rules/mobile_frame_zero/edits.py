"""Setting one thing by hand, for when the table has gone its own way."""

from collections.abc import Iterable, Iterator
from typing import Any

from tableside_rules.agenda import settle
from tableside_rules.editing import Values, check_edit
from tableside_rules.mobile_frame_zero.harm import destroy
from tableside_rules.mobile_frame_zero.order import rescored
from tableside_rules.mobile_frame_zero.rounds import unheld
from tableside_rules.mobile_frame_zero.state import State
from tableside_rules.mobile_frame_zero.tables import (
    CLOCK,
    MOST_OF_A_KIND,
    MOST_SYSTEMS,
    PER_ASSET,
    ROCKETS,
    SYSTEMS,
    WHITES,
)
from tableside_rules.mobile_frame_zero.turn import Defend

READY = "ready"
"""In place of a defence: the frame has yet to take its turn."""
_DIE = range(7)


def editable(state: State) -> dict[str, Values]:
    """The value and the possible values of keys such as `clock`, `red/stations` and `red.2/comms`."""
    if not state.round or not state.clock:
        return {}
    return {key: (str(value), [*map(str, values)]) for key, value, values in _entries(state)}


def _entries(state: State) -> Iterator[tuple[str, object, Iterable[object]]]:
    yield "clock", state.clock, range(1, CLOCK + 1)
    for key, company in state.companies.items():
        yield f"{key}/stations", company.stations, range(company.stations + unheld(state) + 1)
        yield f"{key}/per-asset", company.per_asset, range(PER_ASSET - 2, PER_ASSET + 3)
    for key, frame in state.frames.items():
        yield f"{key}/whites", frame.whites, range(WHITES + 1)
        if not frame.whites:
            continue
        yield f"{key}/rockets", frame.rockets, range(max(ROCKETS, frame.rockets) + 1)
        yield f"{key}/spot", frame.spot, _DIE
        if Defend(key) not in state.agenda:
            defence = READY if frame.defence is None else frame.defence
            yield f"{key}/defence-die", defence, _DIE if key in state.turns else (READY, *_DIE)
        for system in SYSTEMS:
            fitted, room = frame.systems.count(system), MOST_SYSTEMS - len(frame.systems)
            yield f"{key}/{system}", fitted, range(min(MOST_OF_A_KIND, fitted + room) + 1)


def edited(state: State, key: str, value: str) -> State:
    """Raises RulesError."""
    check_edit(editable(state), key, value)
    after, (owner, _, part) = state.copy(), key.partition("/")
    after.tell("edit", key=key, value=value)
    if key == "clock":
        after.clock = int(value)
    elif owner in after.companies:
        change: dict[str, Any] = {part.replace("-", "_"): int(value)}
        after.companies[owner] = after.companies[owner]._replace(**change)
        rescored(after, owner)
    else:
        _edit_frame(after, owner, part, value)
    settle(after)
    return after


def _edit_frame(state: State, key: str, part: str, value: str) -> None:
    frame = state.frames[key]
    if part in SYSTEMS:
        systems = [system for system in frame.systems if system != part] + [part] * int(value)
        state.mark(key, systems=tuple(sorted(systems, key=SYSTEMS.index)))
    elif part == "defence-die":
        state.mark(key, defence=None if value == READY else int(value))
    elif (part, value) == ("whites", "0"):
        destroy(state, key)
    else:
        state.mark(key, **{part: int(value)})
        if not frame.whites:
            rescored(state, frame.company)
