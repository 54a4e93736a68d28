"""Space Infantry at the table."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from tableside_firmware.game import CubeMove, Game, Line, Prompt, Text
from tableside_firmware.game import Purpose as Purpose
from tableside_firmware.game import Setup as Setup
from tableside_firmware.games.space_infantry import (
    cube,
    prompts,
    rolls,
    setups,
    squad_throw,
    status,
    summary,
    working,
)
from tableside_firmware.games.space_infantry.forms import state_fields
from tableside_firmware.games.space_infantry.names import ENDINGS
from tableside_firmware.games.space_infantry.panels import panels
from tableside_firmware.games.space_infantry.views import views
from tableside_firmware.screens.panels import Panel as Panel
from tableside_firmware.screens.words import counted
from tableside_rules.game import Dice, End, Event
from tableside_rules.game import Rules as Rules
from tableside_rules.space_infantry import edits, pilot
from tableside_rules.space_infantry.state import State

if TYPE_CHECKING:
    from tableside_vision.sheets.drawing import Drawing


class SpaceInfantryGame(Game[State]):
    name = "space-infantry"
    title = "Space Infantry"
    view_names = ("Map", "Squad and enemy")
    rules = prompts.RULES
    purposes = rolls.PURPOSES
    setup_help = setups.HELP
    sheet_help = {key: setups.HELP[key] for key in ("mission", "squad", "turns", "grenades", "intel")}
    needs_sheet = False
    forms = setups.FORMS
    solo = True
    usual_dice = {"white": 4, "black": 1, "red": 1}

    held_dice = staticmethod(squad_throw.held_dice)
    turns = staticmethod(working.turns)
    cubes = staticmethod(cube.cubes)
    place_name = staticmethod(cube.place_name)
    objection = staticmethod(cube.objection)
    summary = staticmethod(summary.summary)
    working = staticmethod(working.working)
    illustrated = staticmethod(status.with_status)
    asides = staticmethod(status.asides)
    views = staticmethod(views)
    panels = staticmethod(panels)
    setup_fields = staticmethod(setups.setup_fields)
    setup_with = staticmethod(setups.setup_with)
    setup_note = staticmethod(setups.setup_note)
    editable = staticmethod(state_fields)
    pilot = staticmethod(pilot.choose)

    def prompt(self, state: State, held: Dice) -> Prompt:
        together = self.recording_version != 1 and "throws" not in state.briefing.setup
        return prompts.prompt(state, held, together)

    def sheet(self, setup: Setup) -> "Drawing":
        from tableside_firmware.games.space_infantry.sheet import draw  # it brings OpenCV

        return draw(self.rules.start(setup))

    def zones(self, state: State, level: str) -> Sequence[tuple[str, ...]]:
        return [cube.SQUAD_CUBE.zone]

    def cube_move_lines(self, state: State, cube_moves: Sequence[CubeMove]) -> Iterable[Line]:
        names = (cube.place_name(state, move.space) for move in cube_moves if not move.done)
        return [Line(f"Squad's cube to {name}", f"Cube to {name}") for name in names]

    def progress(self, state: State) -> str:
        return f"Turn {state.turn}"

    def ending(self, state: State, end: End) -> tuple[Text, str]:
        left = f"{counted(end.score, 'unit')} left"
        return ENDINGS[state.phase], left if end.score else self.progress(state).lower()

    def lost_in(self, state: State) -> str:
        return ENDINGS[state.phase]

    def edited(self, state: State, key: str, value: str) -> tuple[State, list[Event]]:
        return (after := edits.edited(state, key, value)), after.events
