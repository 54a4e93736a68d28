"""Gottardo Zancani's Space Infantry, standard play.

A state is in one of the `phases`. It asks for a random number or a choice, and the answer names the next
phase: `turns` leads to `checks` and to `combat`, and those to `wounds`.
"""

from collections.abc import Mapping

from tableside_rules.game import Answer, Event, Json, Request
from tableside_rules.space_infantry import codec, phases
from tableside_rules.space_infantry.briefing import briefing_for
from tableside_rules.space_infantry.state import State, mustered


class SpaceInfantry:
    """The game's `Rules`. Its set-up has the keys that `briefing` reads."""

    def start(self, setup: Mapping[str, str]) -> State:
        briefing = briefing_for(setup)
        if not briefing.mission.nodes:
            return State(briefing, {}, {}, at="", phase="bare", turn=1)
        squad = mustered(briefing.squad.units, briefing.tables.units)
        state = State(briefing, squad, dict(briefing.resources), at=next(iter(briefing.mission.nodes)))
        phases.settle(state)
        return state

    def request(self, state: State) -> Request:
        return phases.pending(state)

    def answer(self, state: State, answer: Answer) -> tuple[State, list[Event]]:
        phases.pending(state).check(answer)
        phases.advance(after := state.copy(), answer)
        return after, after.events

    def advance(self, state: State, answer: Answer) -> Request:
        return phases.advance(state, answer)

    def to_json(self, state: State) -> Json:
        return codec.to_json(state)

    def from_json(self, data: Json) -> State:
        return codec.from_json(data)
