"""The menu that holding OK opens during a game."""

from collections.abc import Callable

from tableside_firmware.pages.advice import Advice
from tableside_firmware.pages.edit import Edit
from tableside_firmware.pages.menu import Command, Menu
from tableside_firmware.pages.moment import Moment
from tableside_firmware.pages.notice import box_commands
from tableside_firmware.pages.options import Options
from tableside_firmware.pages.page import Glance
from tableside_firmware.pages.pencil import Pencil
from tableside_firmware.pages.views import Views


class MainMenu(Menu, Glance):
    title = "Menu"

    def __init__(self, moment: Moment, log: Callable[[], None], new_game: Callable[[], None]) -> None:
        table, match = moment.table, moment.match
        super().__init__(table)
        first, second = table.game.view_names
        editable = table.game.editable(match.history.state)
        self._commands = [
            *[Command("Advice", lambda: self.open(Advice(moment)))]
            * (table.game.has_adviser and not match.over),
            Command("Log", log),
            Command(first, lambda: self.open(Views(table, match, 0))),
            Command(second, lambda: self.open(Views(table, match, 1))),
            *([Command("Edit the game", lambda: self.open(Edit(table, match)))] if editable else []),
            *([Command("Pencil marks", lambda: self.open(Pencil(table, match)))] if table.sheet else []),
            Command("Settings", lambda: self.open(Options(table))),
            Command("New game", new_game),
            *box_commands(table),
        ]

    def items(self) -> list[Command]:
        return self._commands
