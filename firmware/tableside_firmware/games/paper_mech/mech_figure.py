"""The mech's circles for the browser, with the last hits and where they spilled over."""

from collections.abc import Sequence

from tableside_firmware.games.paper_mech.names import LOCATIONS
from tableside_firmware.screens.panels import Figure, Point
from tableside_rules.game import Event
from tableside_rules.paper_mech.state import State
from tableside_rules.paper_mech.tables import CIRCLES

WIDE, TALL, GAP = 64, 66, 4
PITCH, RADIUS = 19, 6.5
PLACES = {
    "left-shoulder": (0, 0),
    "torso": (1, 0),
    "right-shoulder": (2, 0),
    "left-arm": (0, 1),
    "legs": (1, 1),
    "right-arm": (2, 1),
}


def mech_figure(state: State, events: Sequence[Event]) -> Figure:
    figure = Figure("Damage", 3 * WIDE + 2 * GAP, 2 * TALL + GAP)
    struck = {event["location"] for event in events if event["event"] in ("hit", "spill")}
    fresh = {(it["location"], n) for it in events if it["event"] == "damage" for n in it["circles"]}
    for location, count in CIRCLES.items():
        x, top = _head(location)
        figure.box(x - WIDE / 2, top, WIDE, TALL, "hit" if location in struck else "shade")
        figure.text((x, top + 8), LOCATIONS[location], size=9)
        weapon = state.loadout.weapons.get(location)
        armour = f"armour {state.loadout.armour[location]}"
        figure.text((x, top + 18), f"{weapon.name[:11]}, {armour[-1]}" if weapon else armour, "faint", 8)
        for number in range(1, count + 1):  # a weapon's two circles for each action stand one over the other
            column, row = divmod(number - 1, 2)
            centre = x + (column - (count / 2 - 1) / 2) * PITCH, top + 34 + row * PITCH
            filled = number in state.damage[location]
            figure.circle(centre, RADIUS, "enemy" if filled else "faint")
            if (location, number) in fresh:
                figure.circle(centre, RADIUS + 1, "plain")
            figure.text(centre, str(number), "dark" if filled else "faint", 7)
            figure.spot(f"{location}.c{number}", centre, PITCH / 2)
    for event in (it for it in events if it["event"] == "spill" and "source" in it):
        figure.arrow(*_between(event["source"], event["location"]), "plain")
    return figure


def _head(location: str) -> Point:
    column, row = PLACES[location]
    return column * (WIDE + GAP) + WIDE / 2, row * (TALL + GAP)


def _between(one: str, other: str) -> tuple[Point, Point]:
    """A short way across the border of the two."""
    start, end = (complex(*_head(it)) + TALL * 0.4j for it in (one, other))
    first, last = start + (end - start) * 0.3, start + (end - start) * 0.68
    return (first.real, first.imag), (last.real, last.imag)
