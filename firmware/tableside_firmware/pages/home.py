"""The first screen: resume, or a new game."""

from functools import partial

from tableside_firmware.core.host import Line
from tableside_firmware.pages.menu import Command
from tableside_firmware.pages.options import Options
from tableside_firmware.pages.page import STEPS, Page, Table
from tableside_firmware.pages.play import Play, start_game
from tableside_firmware.pages.setup import NewGame
from tableside_firmware.screens.prompt import PromptScreen
from tableside_rules.game import End

CONTROLS = ("Back: undo   hold: log", "Hold OK: menu")


class Home(Page):
    def __init__(self, table: Table) -> None:
        super().__init__(table)
        start = partial(start_game, table)
        new = Command("New game", lambda: self.open(NewGame(table, start))), ""
        self._commands = [new, (Command("Settings", lambda: self.open(Options(table))), "")]
        self._cursor = 0
        if match := table.match:
            resume = partial(table.pages.__setitem__, 0, Play(table, match))
            if isinstance(match.history.request, End):
                self._commands[:1] = [
                    (Command("Rematch", start), ""),
                    new,
                    (Command("Last game", resume), ""),
                ]
            else:
                self._commands.insert(
                    0, (Command("Resume", resume), table.game.progress(match.history.state))
                )
            if table.setup and table.setup != match.history.setup:  # asked for on the command line
                self._cursor = 1
            table.setup = table.setup or match.history.setup

    def screen(self) -> PromptScreen:
        command, note = self._commands[self._cursor]
        lines = self.table.notices or [Line(self.table.game.title, "")]
        return PromptScreen("Tableside", command.label, note or "OK: choose", "", "", "", (), lines, CONTROLS)

    def press(self, key: str) -> None:
        if key in STEPS:
            self._cursor = (self._cursor + STEPS[key]) % len(self._commands)
        elif key == "ok":
            self._commands[self._cursor][0].run()
