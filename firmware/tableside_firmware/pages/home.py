"""The first screen: resume, or a new game."""

from functools import partial

from tableside_firmware.core.content import carried_over
from tableside_firmware.core.host import Line
from tableside_firmware.pages.menu import Command, Menu
from tableside_firmware.pages.notice import box_commands
from tableside_firmware.pages.options import Options
from tableside_firmware.pages.page import ARROWS, Page, Table
from tableside_firmware.pages.play import rematch, resume_game, saved_games, start_game
from tableside_firmware.pages.setup import NewGame
from tableside_firmware.screens.prompt import PromptScreen
from tableside_rules.content import CONTENT
from tableside_rules.game import End


class HomeMenu(Menu):
    title = "Menu"

    def items(self) -> list[Command]:
        return [Command("Settings", lambda: self.open(Options(self.table))), *box_commands(self.table)]


class Home(Page):
    outside_play = True

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        start, match = partial(start_game, table), table.match
        new = Command("New game", lambda: self.open(NewGame(table, start)))
        if match is None:
            games = [new]
        elif isinstance(match.history.request, End):
            again = Command("Rematch", partial(rematch, table, match))
            games = [again, new, Command("Last game", partial(resume_game, table, match))]
        else:
            games = [Command("Resume", partial(resume_game, table, match)), new]
        others = saved_games(table) if table.shelf and table.shelf.has_games else []
        self._commands = [*games, *others, Command("Settings", lambda: self.open(Options(table)))]
        asked = table.setups.get(table.game.name, {})  # on the command line, or by a file of the player's
        if match and asked.keys() <= {CONTENT}:
            table.setups[table.game.name] = carried_over(table.game, match.history.setup, asked)
        asked_for_another = match and (
            table.next_game != table.game or (asked and table.setup != match.history.setup)
        )
        self._cursor = games.index(new) if asked_for_another else 0

    def screen(self) -> PromptScreen:
        match, label = self.table.match, self._commands[self._cursor].label
        game = self.table.game if label != "New game" else self.table.next_game
        first, second = (name.split()[0].lower() for name in game.view_names)
        blind = [Line("No camera", "No camera")] if self.table.camera_trouble else []
        unsaved = [Line(brief, brief)] if (brief := self.table.unsaved) else []
        return PromptScreen(
            "Tableside",
            label,
            game.progress(match.history.state) if match and label == "Resume" else "OK: choose",
            up="",
            down="",
            lines=[*self.table.notices, *unsaved, *blind] or [Line(game.title, game.title)],
            asides=("Hold OK: menu, Back: log", f"Hold ▲: {first}, ▼: {second}"),
        )

    def press(self, key: str) -> None:
        if key in ARROWS:
            self._cursor = (self._cursor + ARROWS[key]) % len(self._commands)
        elif key == "ok":
            self._commands[self._cursor].run()
        elif key == "hold-ok":
            self.open(HomeMenu(self.table))
