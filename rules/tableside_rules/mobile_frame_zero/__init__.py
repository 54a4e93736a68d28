"""Vincent Baker and Joshua A.C. Newman's Mobile Frame Zero: Rapid Attack.

A state carries an agenda of steps, of which the first asks for dice or a choice: `bidding` leads to `rounds`,
that to a frame's `turn`, and that to an `attack` and its `harm`. A suspended turn is the rest of the agenda.
"""

from collections.abc import Mapping

from tableside_rules.agenda import AgendaRules
from tableside_rules.game import Json
from tableside_rules.mobile_frame_zero import codec
from tableside_rules.mobile_frame_zero.bidding import opening
from tableside_rules.mobile_frame_zero.state import State


class MobileFrameZero(AgendaRules[State]):
    """The game's `Rules`. Its set-up is what `muster` reads."""

    def start(self, setup: Mapping[str, str]) -> State:
        self.settle(state := opening(setup))
        return state

    def to_json(self, state: State) -> Json:
        return codec.to_json(state)

    def from_json(self, data: Json) -> State:
        return codec.from_json(data)
