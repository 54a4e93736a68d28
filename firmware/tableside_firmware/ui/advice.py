"""The adviser's suggestion. It is worked out in a thread, so the screen and the buttons stay alive."""

from concurrent.futures import ThreadPoolExecutor

from tableside_firmware.game import Line, Suggestion
from tableside_firmware.inputs import Throw
from tableside_firmware.screens.prompt import PromptScreen
from tableside_firmware.ui.dialog import Overlay
from tableside_firmware.ui.prompt_state import PromptState
from tableside_vision.read.look import Look

_THINKER = ThreadPoolExecutor(1, "adviser")
_ONLY_DICE = Line("It is up to the dice", "")


class Advice(Overlay):
    def __init__(self, prompt_state: PromptState) -> None:
        super().__init__(context := prompt_state.context)
        self._prompt_state, self._cubes = prompt_state, self._cubes_seen()
        # The state holds neither the box's seed nor any dice that were thrown early.
        self._thinking = _THINKER.submit(
            context.game.suggestion, prompt_state.step.state, prompt_state.match.prompt.options
        )
        self._told = False
        self._suggestion: Suggestion | None = None

    @property
    def has_advice(self) -> bool:
        return self._thinking.done() and not self._told

    def advice_ready(self) -> None:
        """Only a replay can get here before the answer does, and so has to wait."""
        self._told, self._suggestion = True, self._thinking.result()

    def screen(self) -> PromptScreen:
        if not self._told:
            return PromptScreen("Advice", "Thinking…", "Back: cancel")
        if not self._suggestion:
            return PromptScreen("Advice", "Nothing to decide", "OK: go on", lines=[_ONLY_DICE])
        _, words, reason, details = self._suggestion
        return PromptScreen("Advice", words, "OK: take it    Back: leave", lines=[reason, *details])

    def press(self, key: str) -> None:
        if key == "back":
            self._leave()
        elif key == "ok" and self._told:
            self._leave()
            if self._suggestion and not self._stale and not self._select():
                self._prompt_state.match.take(self._suggestion.option)

    def throw(self, reading: Throw) -> None:
        """It is for the throw that the screen suggests, if it does."""
        self._leave()
        self._select()
        super().throw(reading)

    def sheet(self, look: Look) -> None:
        if look.sheet and self._cubes_seen() != self._cubes:
            self._leave()
            self.context.dialogs[0].sheet(look)

    def settle(self) -> None:
        if self._stale:
            self._leave()

    @property
    def _stale(self) -> bool:
        return self._prompt_state.match.timeline.steps[-1] is not self._prompt_state.step

    def _cubes_seen(self) -> set[tuple[str, str | None]]:
        return (
            {(cube.colour, cube.space) for cube in self.context.camera.sheet.cubes}
            if self.context.camera.sheet
            else set()
        )

    def _leave(self) -> None:
        self._thinking.cancel()
        self.back_to_play()

    def _select(self) -> bool:
        """Bring up the suggestion's own prompt, if it is taken by a throw of the player's."""
        prompt_state, option = self._prompt_state, self._suggestion and self._suggestion.option
        if not option or self._stale or not self.context.preferences().player_throws_for(option):
            return False
        rows = prompt_state.match.prompt.rows
        prompt_state.row = next(number for number, row in enumerate(rows) if option in row)
        prompt_state.column = rows[prompt_state.row].index(option)
        return True
