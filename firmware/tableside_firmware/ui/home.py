"""The first screen: resume, or a new game."""

from functools import partial

from tableside_firmware.game import Line
from tableside_firmware.match.asking import Cues, Tap
from tableside_firmware.screens.prompt import PromptScreen
from tableside_firmware.storage.content import carried_over
from tableside_firmware.ui.context import Context
from tableside_firmware.ui.dialog import ARROWS, Dialog
from tableside_firmware.ui.explanation import open_help
from tableside_firmware.ui.menu import Command, Menu
from tableside_firmware.ui.notice import box_commands
from tableside_firmware.ui.play import learn_to_play, rematch, resume_game, saved_games, start_game
from tableside_firmware.ui.settings_menu import SettingsMenu
from tableside_firmware.ui.setup import NewGame
from tableside_rules.content import CONTENT
from tableside_rules.game import End


class HomeMenu(Menu):
    title = "Menu"

    def items(self) -> list[Command]:
        return [
            Command("Settings", lambda: self.open(SettingsMenu(self.context))),
            *[Command("Help", lambda: open_help(self.back_to_play()))] * (self.context.start_up.version > 1),
            *box_commands(self.context),
        ]


class Home(Dialog):
    outside_play = has_menu = True
    help = (
        "Up and Down go through what you can do, and OK does it. In a game, Back undoes, holding OK opens "
        "the menu, and holding Back opens the log. On any other screen, holding OK explains that screen."
    )

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        start, match = partial(start_game, context), context.match
        new = Command("New game", lambda: self.open(NewGame(context, start)))
        if match is None:
            games = [new, *learn_to_play(context, context.next_game)]
        elif isinstance(match.timeline.request, End):
            again = Command("Rematch", partial(rematch, context, match))
            games = [again, new, Command("Last game", partial(resume_game, context, match))]
        else:
            games = [Command("Resume", partial(resume_game, context, match)), new]
        others = saved_games(context) if context.files.saves and context.files.saves.has_games else []
        self._commands = [*games, *others, Command("Settings", lambda: self.open(SettingsMenu(context)))]
        asked = context.setups.get(context.game.name, {})  # on the command line, or by a file of the player's
        if match and asked.keys() <= {CONTENT}:
            context.setups[context.game.name] = carried_over(context.game, match.timeline.setup, asked)
        asked_for_another = match and (
            context.next_game != context.game or (asked and context.setup != match.timeline.setup)
        )
        self._cursor = games.index(new) if asked_for_another else 0

    def screen(self) -> PromptScreen:
        match, label = self.context.match, self._commands[self._cursor].label
        game = self.context.game if label not in ("New game", "Learn to play") else self.context.next_game
        first, second = (name.split()[0].lower() for name in game.view_names)
        blind = [Line("No camera", "No camera")] if self.context.camera.trouble else []
        unsaved = [Line(brief, brief)] if (brief := self.context.files.unsaved) else []
        asides = ("Hold OK: menu, Back: log", f"Hold ▲: {first}, ▼: {second}")
        return PromptScreen(
            "Tableside",
            label,
            game.progress(match.timeline.state) if match and label == "Resume" else "OK: choose",
            up="",
            down="",
            lines=[*self.context.notices, *unsaved, *blind] or [Line(game.title, game.title)],
            asides=("New to it? ▼ Learn to play", asides[0]) if self._offers_guide else asides,
        )

    @property
    def _offers_guide(self) -> bool:
        return any(command.label == "Learn to play" for command in self._commands[self._cursor + 1 :])

    def cues(self) -> Cues:
        taps = [
            Tap(it.label, it.run, str(it.note), "", n == self._cursor) for n, it in enumerate(self._commands)
        ]
        new = f"New to {self.context.next_game.title}? Learn to play explains each idea as it comes up. "
        return Cues(
            new * self._offers_guide + "Pick one to begin. The Hangar has every game and load-out.", taps
        )

    def press(self, key: str) -> None:
        if key in ARROWS:
            self._cursor = (self._cursor + ARROWS[key]) % len(self._commands)
        elif key == "ok":
            self._commands[self._cursor].run()
        elif key == "hold-ok":
            self.open(HomeMenu(self.context))
