"""The battle at full size, for the browser."""

from tableside_firmware.games.mobile_frame_zero.names import full, parts
from tableside_firmware.games.mobile_frame_zero.working import deployment
from tableside_firmware.screens.panels import Facts, Panel, Track, Tracks
from tableside_firmware.screens.words import counted
from tableside_rules.mobile_frame_zero.bidding import deploying
from tableside_rules.mobile_frame_zero.rounds import unheld
from tableside_rules.mobile_frame_zero.state import Frame, State
from tableside_rules.mobile_frame_zero.tables import CLOCK, WHITES


def panels(state: State) -> list[Panel]:
    clock = Track(
        f"Clock {state.clock}",
        [[tick < CLOCK - state.clock for tick in range(CLOCK)]],
        f"round {max(1, state.round)}",
    )
    return [Tracks("Doomsday", [clock]), *_turns(state), *company_panels(state)]


def company_panels(state: State) -> list[Panel]:
    order = [
        (f"{state.companies[key].name} {state.score(key)}", _assets(state, key))
        for key in state.tactical_order()
    ]
    found: list[Panel] = [
        Facts("Tactical order", order + [("Nobody", counted(unheld(state), "station"))] * bool(unheld(state)))
    ]
    if deploying(state):
        found.append(
            Facts("Deployment", [(str(number), words) for number, words in enumerate(deployment(state), 1)])
        )
    for key, company in state.companies.items():
        found.append(Tracks(company.name, [_track(it) for it in state.frames.values() if it.company == key]))
    return found


def _assets(state: State, key: str) -> str:
    company = state.companies[key]
    assets = f"{counted(len(state.standing(key)), 'frame')} and {counted(company.stations, 'station')}"
    return f"{assets}, at {company.per_asset} each"


def _turns(state: State) -> list[Panel]:
    rows = []
    for key, turn in state.turns.items():
        dice = f"defence {turn.defence}, move {turn.move}, attack {turn.attack}, spot {turn.spot}"
        whites = "".join(f", white {white}" for white in turn.whites)
        rows.append((f"{full(state, key)} at {full(state, state.frames[key].target)}", dice + whites))
    return [Facts("Dice in hand", rows)] if rows else []


def _track(frame: Frame) -> Track:
    """A circle for each system and each white, which is filled once it is lost."""
    had = ((max(frame.built_with, len(frame.systems)), len(frame.systems)), (WHITES, frame.whites))
    circles = [[place < count - left for place in range(count)] for count, left in had if count]
    notes = [
        parts(frame.systems)[0] or "no systems",
        counted(frame.rockets, "rocket") if frame.rockets else "",
        "" if frame.defence is None else f"activated, defence {frame.defence}",
        f"spot {frame.spot}" if frame.spot else "",
    ]
    note = "; ".join(filter(None, notes)) if frame.whites else "destroyed"
    return Track(f"{frame.name} {frame.number}", circles, note, frame.key)
