"""Space Infantry at the table."""

from tableside_firmware.game import Game, Text
from tableside_firmware.game import Purpose as Purpose
from tableside_firmware.game import Setup as Setup
from tableside_firmware.games.space_infantry import (
    forms,
    prompts,
    rolls,
    setups,
    status,
    summary,
    working,
)
from tableside_firmware.games.space_infantry.names import ENDINGS
from tableside_firmware.games.space_infantry.panels import panels
from tableside_firmware.games.space_infantry.views import views
from tableside_firmware.screens.panels import Panel as Panel
from tableside_firmware.screens.words import counted
from tableside_rules.game import End, Event
from tableside_rules.game import Rules as Rules
from tableside_rules.space_infantry import edits, pilot
from tableside_rules.space_infantry.state import State


class SpaceInfantryGame(Game[State]):
    name = "space-infantry"
    title = "Space Infantry"
    view_names = ("Map", "Squad and enemy")
    rules = prompts.RULES
    purposes = rolls.PURPOSES
    setup_help = setups.HELP
    usual_dice = {"black": 1, "red": 1}

    prompt = staticmethod(prompts.prompt)
    summary = staticmethod(summary.summary)
    working = staticmethod(working.working)
    illustrated = staticmethod(status.with_status)
    asides = staticmethod(status.asides)
    views = staticmethod(views)
    panels = staticmethod(panels)
    setup_fields = staticmethod(setups.setup_fields)
    setup_with = staticmethod(setups.setup_with)
    setup_note = staticmethod(setups.setup_note)
    editable = staticmethod(forms.state_fields)
    pilot = staticmethod(pilot.choose)

    def progress(self, state: State) -> str:
        return f"Turn {state.turn}"

    def ending(self, state: State, end: End) -> tuple[Text, str]:
        left = f"{counted(end.score, 'unit')} left"
        return ENDINGS[state.phase], left if end.score else self.progress(state).lower()

    def lost_in(self, state: State) -> str:
        return ENDINGS[state.phase]

    def edited(self, state: State, key: str, value: str) -> tuple[State, list[Event]]:
        return (after := edits.edited(state, key, value)), after.events
