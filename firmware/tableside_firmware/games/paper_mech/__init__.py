"""Paper 'Mech at the table."""

from random import Random
from typing import TYPE_CHECKING

from tableside_firmware.game import Game, Prompt, Setup, Text
from tableside_firmware.game import Purpose as Purpose
from tableside_firmware.game.player_view import Player, PlayerView
from tableside_firmware.games.paper_mech import (
    advice,
    choices,
    cubes,
    forms,
    interlude,
    lessons,
    odds,
    pencil,
    rolls,
    setups,
    story,
    summary,
    working,
)
from tableside_firmware.games.paper_mech.names import enemy_name
from tableside_firmware.games.paper_mech.panels import loadout_panels, panels
from tableside_firmware.games.paper_mech.player import PaperMechPlayer
from tableside_firmware.games.paper_mech.views import DamageScreen, RadarScreen
from tableside_firmware.games.paper_mech.waiting import waiting_prompt
from tableside_firmware.screens.canvas import Screen
from tableside_firmware.screens.panels import Panel
from tableside_firmware.screens.words import line
from tableside_rules.game import Choice, Dice, Event, Roll
from tableside_rules.game import Rules as Rules
from tableside_rules.paper_mech import PaperMech, adviser, edits, pilot, stand_off
from tableside_rules.paper_mech.mech import row_of
from tableside_rules.paper_mech.state import State

if TYPE_CHECKING:
    from tableside_vision.sheets.drawing import Drawing
    from tableside_vision.sheets.layout import Layout


class PaperMechGame(Game[State]):
    name = "paper-mech"
    title = "Paper 'Mech"
    view_names = ("Radar and time", "Damage")
    rules = PaperMech()
    purposes = rolls.PURPOSES
    setup_help = setups.HELP
    sheet_help = {
        "edition": "1.5 (the default) or 1.6.",
        "loadout": setups.HELP["loadout"],
    }
    view_help = lessons.VIEWS
    solo = has_adviser = has_lessons = True

    summary = staticmethod(summary.summary)
    working = staticmethod(working.working)
    turns = staticmethod(story.turns)
    story = staticmethod(story.story)
    explanation = staticmethod(lessons.explanation)
    lessons = staticmethod(lessons.lessons)
    setup_fields = staticmethod(setups.setup_fields)
    setup_with = staticmethod(setups.setup_with)
    setup_note = staticmethod(setups.setup_note)
    editable = staticmethod(forms.state_fields)
    panels_after = staticmethod(panels)
    panels = staticmethod(panels)
    pilot = staticmethod(pilot.choose)
    adviser = staticmethod(adviser.choose)
    suggestion = staticmethod(advice.suggestion)
    odds = staticmethod(odds.odds_for)
    zones = staticmethod(cubes.zones)
    place_name = staticmethod(cubes.place_name)
    cube_move_lines = staticmethod(cubes.cube_move_lines)
    objection = staticmethod(cubes.objection)
    edits_for = staticmethod(cubes.edits_for)
    cubes = staticmethod(cubes.cubes)
    circles = staticmethod(pencil.circles)
    pencil_lines = staticmethod(pencil.pencil_lines)
    between_rounds = staticmethod(pencil.between_waves)

    def prompt(self, state: State, held: Dice) -> Prompt:
        first_release = self.recording_version == 1
        match request := self.rules.request(state):
            case Roll():
                return Prompt([[rolls.roll_option(state, request, held)]])
            case Choice(about="wait" | "order" | "target"):
                return waiting_prompt(state, first_release)
            case Choice(about="repair"):
                return interlude.repair_prompt(
                    state, request, pilot.rule_of_thumb if first_release else pilot.choose
                )
            case Choice(about="stance"):
                return interlude.stance_prompt(state, request)
            case Choice(about="token"):
                return interlude.token_prompt(state, request)
        return choices.turn_prompt(state, first_release)

    def setup_for_sheet(self, setup: Setup, layout: "Layout") -> Setup:
        return setups.setup_for_edition(setup, layout.edition)

    def wrong_sheet(self, state: State, layout: "Layout") -> str:
        playing = state.edition.name
        return "" if layout.edition == playing else f"Sheet is {layout.edition}; game is {playing}"

    def sheet(self, setup: Setup) -> "Drawing":
        from tableside_firmware.games.paper_mech.sheet import draw  # it loads OpenCV

        return draw(setup)

    def sheet_layout(self, setup: Setup) -> "Layout":
        from tableside_firmware.games.paper_mech.sheet import layout_for

        return layout_for(setup)

    def player(self, seat: PlayerView, setup: Setup, rng: Random) -> Player:
        return PaperMechPlayer(seat, self.rules.start(setup), rng)

    def hopeless(self, state: State) -> str:
        if not (enemy := stand_off.out_of_reach(state)):
            return ""
        return line(
            *(f"{it} is beyond reach: no win" for it in (enemy_name(state, enemy.code), enemy.code))
        ).text

    def progress(self, state: State) -> str:
        return f"Wave {state.wave}"

    lost_in = progress

    def unattended(self, setup: Setup) -> Setup:
        return {**setup, "draws": "box"}

    def asides(self, state: State) -> list[Text]:
        """Who acts next, and with what."""
        due: list[tuple[int, Text]] = []
        for enemy in state.enemies:
            name, doing = enemy_name(state, enemy.code), "flies on" if enemy.outbound else enemy.row.name
            plan = f"{'returns' if enemy.away else f'{enemy.space} {doing}'} in {enemy.time}"
            due.append(
                (enemy.time, (f"{name} {plan}", f"{name} acts in {enemy.time}", f"{enemy.code} {plan}"))
            )
        if state.action:
            due.append((state.time, f"You: {row_of(state, state.action).name} in {state.time}"))
        return [text for _, text in sorted(due, key=lambda each: each[0])]

    def views(self, state: State) -> tuple[Screen, Screen]:
        return RadarScreen(state), DamageScreen(state)

    def setup_panels(self, setup: Setup) -> list[Panel]:
        return loadout_panels(self.rules.start(setup))

    def edited(self, state: State, key: str, value: str) -> tuple[State, list[Event]]:
        return (after := edits.edited(state, key, value)), after.events
