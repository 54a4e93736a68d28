"""The set-up of a new game, such as its load-out."""

from collections.abc import Callable
from typing import Any

from tableside_firmware.game import Field, Game, Setup, Text
from tableside_firmware.ui.context import Context
from tableside_firmware.ui.menu import Command, Menu
from tableside_vision.sheets.layout import Layout, layouts

GAME = "game"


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
    def __init__(self, context: Context, start: Callable[[], object]) -> None:
        super().__init__(context)
        self._start = start
        self.title = "New game"

    def settle(self) -> None:
        suit_the_sheet(self.context)

    def items(self) -> list[Command | Field]:
        game, titles = self.context.next_game, {name: it.title for name, it in self.context.games.items()}
        which = [Field(GAME, "Game", game.name, titles)] if len(titles) > 1 else []
        return [Command("Start", self._start), *which, *game.setup_fields(self.context.setup)]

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
