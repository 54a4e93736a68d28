"""Outlining a shape in the city and filling in the one before, on the box's map or on paper."""

from dataclasses import dataclass
from itertools import combinations

from tableside_rules.game import Choice
from tableside_rules.mecha_squad.city import ZONES, beside, named, names, positions
from tableside_rules.mecha_squad.state import State, Step
from tableside_rules.mecha_squad.tables import PANIC_SUMS, REACTOR_TURNS

CLEAR, NO_ROOM = "clear", "no-room"


def shape_for(state: State, total: int) -> str:
    return state.sheet.panic if state.mood == "panic" and total in PANIC_SUMS else state.sheet.shapes[total]


def damage_zone(state: State, zone: str) -> None:
    state.damaged += (zone,)
    if zone == "reactor":
        state.last_turn = state.turn + REACTOR_TURNS
    state.tell("zone", zone=zone)


@dataclass(frozen=True)
class Draw(Step):
    shape: str

    def ask(self, state: State) -> Choice:
        if state.on_paper:
            whole = [zone for zone in ZONES if zone not in state.damaged + state.threatened]
            covered = ("+".join(zones) for count in (1, 2, 3) for zones in combinations(whole, count))
            return Choice("drawing", (CLEAR, *covered, NO_ROOM))
        taken, edge = state.filled | state.outline, beside(state.outline)
        anywhere = positions(state.sheet.city.land, self.shape).items()
        return Choice("shape", tuple(name for name, it in anywhere if it & edge and not it & taken))

    def run(self, state: State, answer: str | None) -> None:
        if answer is None or answer == NO_ROOM:
            state.end("city")
            return
        if state.on_paper:
            squares, zones = 0, tuple(zone for zone in answer.split("+") if zone != CLEAR)
        else:
            squares = named(answer.split("."))
            zones = state.sheet.city.zones_under(squares)
        struck = state.threatened
        state.threatened = tuple(zone for zone in zones if zone not in state.damaged + struck)
        state.filled, state.outline = state.filled | state.outline, squares
        state.drawn += 1
        state.tell("shape", shape=self.shape, squares=names(squares), threatens=list(state.threatened))
        for zone in struck:
            damage_zone(state, zone)
