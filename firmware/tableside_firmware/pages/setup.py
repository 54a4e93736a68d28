"""The set-up of a new game, such as its load-out."""

from collections.abc import Callable
from typing import Any

from tableside_firmware.core.host import Text
from tableside_firmware.pages.game import Field, Game, Setup
from tableside_firmware.pages.menu import Command, Menu
from tableside_firmware.pages.page import Table
from tableside_vision.sheets.layout import Layout, layouts

GAME = "game"


def layout_in_view(table: Table, game: Game[Any]) -> Layout | None:
    layout = layouts().get(table.sheet.sheet) if table.sheet else None
    return layout if layout and layout.game == game.name else None


def suited(table: Table, game: Game[Any], setup: Setup) -> Setup:
    """Made to agree with the game's sheet, if that is in view."""
    layout = layout_in_view(table, game)
    return game.setup_for_sheet(setup, layout) if layout else setup


def suit_the_sheet(table: Table) -> None:
    table.setup = suited(table, table.next_game, table.setup)


class NewGame(Menu):
    def __init__(self, table: Table, start: Callable[[], object]) -> None:
        super().__init__(table)
        self._start = start
        self.title = "New game"

    def settle(self) -> None:
        suit_the_sheet(self.table)

    def items(self) -> list[Command | Field]:
        game, titles = self.table.next_game, {name: it.title for name, it in self.table.games.items()}
        which = [Field(GAME, "Game", game.name, titles)] if len(titles) > 1 else []
        return [Command("Start", self._start), *which, *game.setup_fields(self.table.setup)]

    def change(self, field: Field, value: str) -> None:
        if field.key == GAME:
            self.table.next_game = self.table.games[value]
        else:
            self.table.setup = self.table.next_game.setup_with(self.table.setup, field.key, value)

    def note(self, field: Field | None, value: str) -> Text:
        game, setup = self.table.next_game, self.table.setup
        if field and field.key == GAME:
            return "OK, then ▲▼: other games"
        if field is None:
            return game.setup_note(setup, None)
        return game.setup_note(game.setup_with(setup, field.key, value), field.key)
