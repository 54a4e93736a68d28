"""Mecha Squad: Pilot Academy at the table."""

from typing import TYPE_CHECKING

from tableside_firmware.game import Game, Option, Setup, Text
from tableside_firmware.game import Purpose as Purpose
from tableside_firmware.games.mecha_squad import plans, setups, summary, working
from tableside_firmware.games.mecha_squad.forms import state_fields
from tableside_firmware.games.mecha_squad.illustrated import illustrated
from tableside_firmware.games.mecha_squad.names import LOSSES
from tableside_firmware.games.mecha_squad.panels import panels
from tableside_firmware.games.mecha_squad.views import CityScreen, SquadScreen
from tableside_firmware.screens.canvas import Screen
from tableside_firmware.screens.panels import Panel as Panel
from tableside_firmware.screens.prompt import PromptScreen
from tableside_rules.game import End, Event
from tableside_rules.game import Rules as Rules
from tableside_rules.mecha_squad import MechaSquad, edits, pilot
from tableside_rules.mecha_squad.state import State

if TYPE_CHECKING:
    from tableside_vision.sheets.drawing import Drawing


class MechaSquadGame(Game[State]):
    name = "mecha-squad"
    title = "Mecha Squad"
    view_names = ("City and monster", "Squad")
    rules = MechaSquad()
    purposes = plans.PURPOSES
    setup_help = setups.HELP
    sheet_help = {key: setups.HELP[key] for key in ("stage", "pilots", "level")}
    forms = setups.FORMS
    solo = True
    usual_dice = {"white": 4, "red": 4, "black": 1}

    prompt = staticmethod(plans.prompt)
    asides = staticmethod(summary.asides)
    summary = staticmethod(summary.summary)
    working = staticmethod(working.working)
    setup_fields = staticmethod(setups.setup_fields)
    setup_note = staticmethod(setups.setup_note)
    editable = staticmethod(state_fields)
    panels = staticmethod(panels)
    pilot = staticmethod(pilot.choose)

    def sheet(self, setup: Setup) -> "Drawing":
        from tableside_firmware.games.mecha_squad.sheet import draw  # it brings OpenCV

        return draw(self.rules.start(setup))

    def unattended(self, setup: Setup) -> Setup:
        return {**setup, "city": "box"}

    def progress(self, state: State) -> str:
        return f"Stage {state.sheet.stage}, turn {max(1, state.turn)}"

    def ending(self, state: State, end: End) -> tuple[Text, str]:
        if end.result == "lost":
            return super().ending(state, end)
        return f"You win: {end.score}", f"won on turn {max(1, state.turn)}"

    def lost_in(self, state: State) -> str:
        return LOSSES[state.outcome]

    def illustrated(self, screen: PromptScreen, state: State, option: Option) -> Screen:
        return illustrated(screen, option) if isinstance(option, plans.Plan) else screen

    def views(self, state: State) -> tuple[Screen, Screen]:
        return CityScreen(state), SquadScreen(state)

    def edited(self, state: State, key: str, value: str) -> tuple[State, list[Event]]:
        return (after := edits.edited(state, key, value)), after.events
