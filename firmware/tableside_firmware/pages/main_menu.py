"""The menu that holding OK opens during a game."""

from collections.abc import Callable
from functools import partial

from tableside_firmware.pages.advice import Advice
from tableside_firmware.pages.confirm import Confirm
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

    def __init__(
        self,
        moment: Moment,
        log: Callable[[], None],
        new_game: Callable[[], None],
        go_to: Callable[[int], None],
        saved_games: list[Command],
    ) -> None:
        table, match = moment.table, moment.match
        super().__init__(table)
        first, second = table.game.view_names
        steps, modern = match.history.steps, table.version > 1
        editable = not steps[-1].resigned and table.game.editable(match.history.state)
        undone = match.history.undone[:1] if modern else []

        def resign() -> None:
            self.back_to_play().open(Confirm(table, "It counts as a loss", "Resign?", match.resign))

        self._commands = [
            *(Command("Redo", partial(go_to, len(steps)), step.name) for step in undone),
            *[Command("Advice", lambda: self.open(Advice(moment)))]
            * (table.game.has_adviser and not match.over),
            Command("Log", log),
            Command(first, lambda: self.open(Views(table, match, 0))),
            Command(second, lambda: self.open(Views(table, match, 1))),
            *([Command("Edit the game", lambda: self.open(Edit(table, match)))] if editable else []),
            *([Command("Pencil marks", lambda: self.open(Pencil(table, match)))] if table.sheet else []),
            Command("Settings", lambda: self.open(Options(table))),
            Command("New game", new_game),
            *saved_games,
            *[Command("Resign", resign)] * (modern and not match.over),
            *box_commands(table),
        ]

    def items(self) -> list[Command]:
        return self._commands
