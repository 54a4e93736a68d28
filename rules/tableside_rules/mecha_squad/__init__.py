"""Mecha Squad: Pilot Academy.

A state carries an agenda of steps. `turn` lays out each turn's: `fate`, `damage`, `abilities` and `attack`.
"""

from collections.abc import Mapping

from tableside_rules.content import CONTENT, plain
from tableside_rules.game import Answer, Event, Json, Request, RulesError
from tableside_rules.mecha_squad import agenda, codec
from tableside_rules.mecha_squad.abilities import HeadStart
from tableside_rules.mecha_squad.own_content import sheets
from tableside_rules.mecha_squad.state import Mecha, State
from tableside_rules.mecha_squad.tables import LEVELS
from tableside_rules.mecha_squad.turn import NextTurn

SETUPS = {"stage": ("1", "2", "3"), "pilots": ("1", "2", "3", "4"), "city": ("box", "paper"), "level": LEVELS}
"""The default first."""


def chosen(setup: Mapping[str, str], key: str) -> str:
    """Raises RulesError."""
    *others, last = values = SETUPS[key]
    if (value := plain(setup.get(key, values[0]))) not in values:
        raise RulesError(f"{key} is {setup[key]!r:.40}: expected {', '.join(others)} or {last}")
    return value


class MechaSquad:
    """The game's `Rules`."""

    def start(self, setup: Mapping[str, str]) -> State:
        sheet = sheets(setup.get(CONTENT, ""))[int(chosen(setup, "stage"))].at_level(chosen(setup, "level"))
        pilots = int(chosen(setup, "pilots"))
        state = State(
            sheet,
            on_paper=chosen(setup, "city") == "paper",
            mechas=[Mecha(sheet.parts)] * pilots,
            life=sheet.life,
            mood=sheet.mood_at(sheet.life),
            outline=sheet.city.start,
            agenda=[*(HeadStart(pilot, pilots) for pilot in range(1, pilots + 1)), NextTurn()],
        )
        agenda.settle(state)
        return state

    def request(self, state: State) -> Request:
        return agenda.pending(state)

    def answer(self, state: State, answer: Answer) -> tuple[State, list[Event]]:
        agenda.pending(state).check(answer)
        after = agenda.answered(state, answer)
        return after, after.events

    def to_json(self, state: State) -> Json:
        return codec.to_json(state)

    def from_json(self, data: Json) -> State:
        return codec.from_json(data)
