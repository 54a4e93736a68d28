"""Mobile Frame Zero at the table."""

from typing import TYPE_CHECKING

from tableside_firmware.game import Game, Prompt, Setup, Text
from tableside_firmware.game import Purpose as Purpose
from tableside_firmware.games.mobile_frame_zero import prompts, rolls, setups, summary, working
from tableside_firmware.games.mobile_frame_zero.forms import state_fields
from tableside_firmware.games.mobile_frame_zero.names import scores, winners
from tableside_firmware.games.mobile_frame_zero.panels import company_panels, panels
from tableside_firmware.games.mobile_frame_zero.views import FramesScreen, ScoresScreen
from tableside_firmware.screens.canvas import Screen, fit
from tableside_firmware.screens.font import MEDIUM
from tableside_firmware.screens.panels import Panel
from tableside_hardware.display import WIDTH
from tableside_rules.game import Dice, End, Event
from tableside_rules.game import Rules as Rules
from tableside_rules.mobile_frame_zero import MobileFrameZero, edits, pilot
from tableside_rules.mobile_frame_zero.state import State

if TYPE_CHECKING:
    from tableside_vision.sheets.drawing import Drawing


class MobileFrameZeroGame(Game[State]):
    name = "mobile-frame-zero"
    title = "Mobile Frame Zero"
    view_names = ("Scores", "Frames")
    rules = MobileFrameZero()
    purposes = rolls.PURPOSES
    setup_help = setups.HELP
    sheet_help = {key: setups.HELP[key] for key in ("players", "companies")}
    forms = setups.FORMS
    usual_dice = dict.fromkeys(rolls.COLOURS, 2)

    summary = staticmethod(summary.summary)
    working = staticmethod(working.working)
    setup_fields = staticmethod(setups.setup_fields)
    setup_with = staticmethod(setups.setup_with)
    setup_note = staticmethod(setups.setup_note)
    editable = staticmethod(state_fields)
    panels = staticmethod(panels)
    pilot = staticmethod(pilot.choose)

    def prompt(self, state: State, held: Dice) -> Prompt:
        return prompts.prompt(state, held, self.recording_version == 1)

    def seats(self, state: State) -> dict[str, str]:
        return {key: company.name for key, company in state.companies.items()}

    def sheet(self, setup: Setup) -> "Drawing":
        from tableside_firmware.games.mobile_frame_zero.sheet import draw  # it brings OpenCV

        return draw(self.rules.start(setup))

    def progress(self, state: State) -> str:
        return f"Round {max(1, state.round)}, clock {state.clock}"

    def lost_in(self, state: State) -> str:
        return f"Round {state.round}"

    def ending(self, state: State, end: End) -> tuple[Text, str]:
        first, *sharers = state.leaders()
        if sharers:
            return fit(f"{winners(state)} win", MEDIUM, WIDTH) or "A shared win", "a shared win"
        wins = f"{winners(state)} wins"
        return (f"{wins}: {state.score(first)}", wins), wins

    def asides(self, state: State) -> list[Text]:
        return [scores(state)]

    def views(self, state: State) -> tuple[Screen, Screen]:
        return ScoresScreen(state), FramesScreen(state)

    def setup_panels(self, setup: Setup) -> list[Panel]:
        return company_panels(self.rules.start(setup))

    def edited(self, state: State, key: str, value: str) -> tuple[State, list[Event]]:
        return (after := edits.edited(state, key, value)), after.events
