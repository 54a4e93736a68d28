"""Necromunda at the table: the box referees, and the players measure."""

from typing import TYPE_CHECKING

from tableside_firmware.game import Game, Prompt, Setup, Text
from tableside_firmware.game import Purpose as Purpose
from tableside_firmware.games.necromunda import aiming, rolls, summary, working
from tableside_firmware.games.necromunda.choices import choice_prompt
from tableside_firmware.games.necromunda.forms import (
    FORMS,
    HELP,
    setup_fields,
    setup_note,
    setup_with,
    state_fields,
)
from tableside_firmware.games.necromunda.names import fighter_name, gang_name
from tableside_firmware.games.necromunda.panels import panels, rosters
from tableside_firmware.games.necromunda.views import RosterScreen
from tableside_firmware.screens.canvas import Screen
from tableside_firmware.screens.panels import Panel
from tableside_rules.game import Choice, Dice, End, Event
from tableside_rules.game import Rules as Rules
from tableside_rules.necromunda import Necromunda, edits, pilot
from tableside_rules.necromunda.nerve import STALEMATE, Over
from tableside_rules.necromunda.scenario import other
from tableside_rules.necromunda.shooting import Overwatch, Shooting
from tableside_rules.necromunda.state import State
from tableside_rules.necromunda.turn import Movement, RollOff

if TYPE_CHECKING:
    from tableside_vision.sheets.drawing import Drawing

_ENDINGS = {"bottled": "bottled", "quit": "gave up", "wiped-out": "wiped out", STALEMATE: "stalemate"}
_HINDRANCES = {"pinned": "stays put", "down": 'crawls 2"'}


class NecromundaGame(Game[State]):
    name = "necromunda"
    title = "Necromunda"
    view_names = ("First gang", "Second gang")
    rules = Necromunda()
    purposes = rolls.PURPOSES
    setup_help = HELP
    sheet_help = {key: HELP[key] for key in ("gang-a", "gang-b")}
    forms = FORMS
    usual_dice = {"white": 4, "red": 3, "blue": 1, "green": 1}

    summary = staticmethod(summary.summary)
    working = staticmethod(working.working)
    setup_fields = staticmethod(setup_fields)
    setup_with = staticmethod(setup_with)
    setup_note = staticmethod(setup_note)
    editable = staticmethod(state_fields)
    panels = staticmethod(panels)
    pilot = staticmethod(pilot.choose)
    odds = staticmethod(aiming.odds)

    def prompt(self, state: State, held: Dice) -> Prompt:
        if isinstance(request := self.rules.request(state), Choice):
            return choice_prompt(state, request)
        return Prompt([[rolls.pending_option(state, held)]])

    def sheet(self, setup: Setup) -> "Drawing":
        from tableside_firmware.games.necromunda.sheet import draw  # it brings OpenCV

        return draw(self.rules.start(setup))

    def progress(self, state: State) -> str:
        return f"Round {max(1, state.round)}"

    def ending(self, state: State, end: End) -> tuple[Text, str]:
        over = state.agenda[0]
        assert isinstance(over, Over)
        if over.how == STALEMATE:
            return "A draw", _ENDINGS[STALEMATE]
        winner = gang_name(state, other(over.loser))
        return (f"Winner: {winner}", f"{winner} wins"), f"{gang_name(state, over.loser)} {_ENDINGS[over.how]}"

    def lost_in(self, state: State) -> str:
        over = state.agenda[0]
        assert isinstance(over, Over)
        return _ENDINGS[over.how].capitalize()

    def asides(self, state: State) -> list[Text]:
        match state.agenda[0]:
            case RollOff():
                return [f"Gang {side.upper()}: {gang.name}" for side, gang in state.scenario.gangs.items()]
            case Movement():
                hindered = state.gang(state.side, *_HINDRANCES)
                return [f"{fighter_name(state, it.id)} {_HINDRANCES[it.status]}" for it in hindered]
            case Shooting() | Overwatch():
                return ["Nearest in front, or easier"]
        return []

    def views(self, state: State) -> tuple[Screen, Screen]:
        return RosterScreen(state, "a"), RosterScreen(state, "b")

    def setup_panels(self, setup: Setup) -> list[Panel]:
        return rosters(self.rules.start(setup))

    def edited(self, state: State, key: str, value: str) -> tuple[State, list[Event]]:
        return (after := edits.edited(state, key, value)), after.events
