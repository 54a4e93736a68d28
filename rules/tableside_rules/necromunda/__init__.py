"""A referee for Necromunda (1995), by Rick Priestley with Jervis Johnson and Andy Chambers.

A state carries an agenda of steps. The first one asks for dice or a choice, and its answer changes the state
and may put more steps in front. `turn` lays out the phases, and every attack ends in `harm`.
"""

from collections.abc import Mapping

from tableside_rules.agenda import AgendaRules
from tableside_rules.game import Json, Request
from tableside_rules.necromunda import agenda, codec
from tableside_rules.necromunda.scenario import Scenario
from tableside_rules.necromunda.state import State
from tableside_rules.necromunda.turn import RollOff


class Necromunda(AgendaRules[State]):
    """The game's `Rules`. Its set-up has `gang-a`, `gang-b`, `wound-chart` and the player's own content."""

    def start(self, setup: Mapping[str, str]) -> State:
        state = State.mustered(Scenario.of(setup))
        state.next(RollOff())
        return state

    def settle(self, state: State) -> Request:
        return agenda.settle(state)

    def to_json(self, state: State) -> Json:
        return codec.to_json(state)

    def from_json(self, data: Json) -> State:
        return codec.from_json(data)
