"""Chris Alton's Paper 'Mech.

A state carries an agenda of steps. The first one asks for dice or a choice, and its answer changes the state
and may put more steps in front: `waves` leads to `time_track`, and that to `player_turn` and `enemy_turn`.
"""

from collections.abc import Mapping

from tableside_rules.agenda import AgendaRules
from tableside_rules.game import Json
from tableside_rules.paper_mech import codec
from tableside_rules.paper_mech.editions import edition_for
from tableside_rules.paper_mech.loadout import STANDARD, Loadout
from tableside_rules.paper_mech.state import State
from tableside_rules.paper_mech.waves import StartWave


class PaperMech(AgendaRules[State]):
    """The game's `Rules`. Its set-up has a `loadout`, and what `editions` reads."""

    def start(self, setup: Mapping[str, str]) -> State:
        edition = edition_for(setup)
        state = State(edition, Loadout.parse(setup.get("loadout", STANDARD), edition), agenda=[StartWave()])
        self.settle(state)
        return state

    def to_json(self, state: State) -> Json:
        return codec.to_json(state)

    def from_json(self, data: Json) -> State:
        return codec.from_json(data)
