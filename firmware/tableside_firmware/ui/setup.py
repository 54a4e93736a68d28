"""The set-up of a new game, such as its load-out."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from tableside_firmware.game import Field, Game, Setup, Text
from tableside_firmware.screens.lists import MenuScreen
from tableside_firmware.ui.context import Context
from tableside_firmware.ui.menu import Command, Menu
from tableside_vision.sheets.layout import Layout, layouts

GAME = "game"
DIFFICULTIES = ((0.6, "Easy"), (0.25, "Fair"), (0.05, "Hard"), (0, "Very hard"))
"""By the least share of games that the plain pilot wins."""


def layout_in_view(context: Context, game: Game[Any]) -> Layout | None:
    layout = layouts().get(context.camera.sheet.sheet) if context.camera.sheet else None
    return layout if layout and layout.game == game.name else None


def suited(context: Context, game: Game[Any], setup: Setup) -> Setup:
    """Made to agree with the game's sheet, if that is in view."""
    layout = layout_in_view(context, game)
    return game.setup_for_sheet(setup, layout) if layout else setup


def suit_the_sheet(context: Context) -> None:
    context.setup = suited(context, context.next_game, context.setup)


class NewGame(Menu):
    title = "New game"
    help = (
        "Start begins a game with the set-up below it. The bar says how hard that is, by how often a plain "
        "pilot wins it in simulated games. Careful play wins far more often."
    )

    def __init__(self, context: Context, start: Callable[[], object]) -> None:
        super().__init__(context)
        self._start = start

    def screen(self) -> MenuScreen:
        game, screen = self.context.next_game, super().screen()
        share = self.context.jobs.win_rate(game, self.context.setup) if game.solo else None
        if share is None:
            return screen
        words = next(words for least, words in DIFFICULTIES if share >= least)
        return replace(screen, title=(f"{words}: {share:.0%} are won", f"{words}: {share:.0%} won", words))

    def settle(self) -> None:
        suit_the_sheet(self.context)

    def items(self) -> list[Command | Field]:
        game, modern = self.context.next_game, self.context.start_up.version > 1
        titles = {name: it.title for name, it in self.context.games.items() if modern or not it.endless}
        which = [Field(GAME, "Game", game.name, titles)] if len(titles) > 1 else []
        fields = [field for field in game.setup_fields(self.context.setup) if modern or field.usual is None]
        return [Command("Start", self._start), *which, *fields]

    def change(self, field: Field, value: str) -> None:
        if field.key == GAME:
            self.context.next_game = self.context.games[value]
        else:
            self.context.setup = self.context.next_game.setup_with(self.context.setup, field.key, value)

    def note(self, field: Field | None, value: str) -> Text:
        game, setup = self.context.next_game, self.context.setup
        if field and field.key == GAME:
            return "OK, then ▲▼: other games"
        if field is None:
            return game.setup_note(setup, None)
        return game.setup_note(game.setup_with(setup, field.key, value), field.key)
