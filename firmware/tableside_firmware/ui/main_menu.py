"""The menu that holding OK opens during a game."""

from collections.abc import Callable
from functools import partial

from tableside_firmware.ui.advice import Advice
from tableside_firmware.ui.confirm import ask_to_resign
from tableside_firmware.ui.dialog import Overlay
from tableside_firmware.ui.edit import Edit
from tableside_firmware.ui.explanation import open_help
from tableside_firmware.ui.menu import Command, Menu
from tableside_firmware.ui.notice import box_commands
from tableside_firmware.ui.pencil import Pencil
from tableside_firmware.ui.prompt_state import PromptState
from tableside_firmware.ui.settings_menu import SettingsMenu
from tableside_firmware.ui.views import Views


class MainMenu(Menu, Overlay):
    title = "Menu"

    def __init__(
        self,
        prompt_state: PromptState,
        log: Callable[[], None],
        new_game: Callable[[], None],
        go_to: Callable[[int], None],
        other_games: list[Command],
    ) -> None:
        context, match = prompt_state.context, prompt_state.match
        super().__init__(context)
        first, second = context.game.view_names
        steps, modern = match.timeline.steps, context.start_up.version > 1
        editable = not steps[-1].resigned and context.game.editable(match.timeline.state)
        undone = match.timeline.undone[:1] if modern else []

        def help_with_play() -> None:
            open_help(self.back_to_play())

        self._commands = [
            *(Command("Redo", partial(go_to, len(steps)), step.name) for step in undone),
            *[Command("Advice", lambda: self.open(Advice(prompt_state)))]
            * (context.game.has_adviser and not match.over),
            *[Command("Help", help_with_play, "Explains the last screen")] * modern,
            Command("Log", log),
            Command(first, lambda: self.open(Views(context, match, 0))),
            Command(second, lambda: self.open(Views(context, match, 1))),
            *([Command("Edit the game", lambda: self.open(Edit(context, match)))] if editable else []),
            *(
                [Command("Pencil marks", lambda: self.open(Pencil(context, match)))]
                if context.camera.sheet
                else []
            ),
            Command("Settings", lambda: self.open(SettingsMenu(context))),
            Command("New game", new_game),
            *other_games,
            *[Command("Resign", partial(ask_to_resign, context, match))]
            * (modern and not match.over and not context.game.endless),
            *box_commands(context),
        ]

    def items(self) -> list[Command]:
        return self._commands
