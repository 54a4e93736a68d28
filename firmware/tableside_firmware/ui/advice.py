"""The adviser's suggestion. It is worked out in a thread, so the screen and the buttons stay alive."""

from concurrent.futures import ThreadPoolExecutor

from tableside_firmware.game import Line, Suggestion
from tableside_firmware.inputs import AdviceReady, Throw
from tableside_firmware.match.asking import Cues, Tap
from tableside_firmware.match.retracing import retraced
from tableside_firmware.screens.canvas import wordings
from tableside_firmware.screens.prompt import PromptScreen
from tableside_firmware.ui.confirm import ask_to_resign
from tableside_firmware.ui.dialog import Overlay
from tableside_firmware.ui.prompt_state import PromptState
from tableside_vision.read.look import Look

_THINKER = ThreadPoolExecutor(1, "adviser")
_ONLY_DICE = Line("It is up to the dice", "")


class Advice(Overlay):
    help = (
        "The adviser looks ahead through the rules, and cannot see the dice to come. The top line is its "
        "reason. OK takes the advice, and Back leaves the choice to you."
    )

    def __init__(self, prompt_state: PromptState) -> None:
        super().__init__(context := prompt_state.context)
        self._prompt_state, self._cubes = prompt_state, self._cubes_seen()
        # The state holds neither the box's seed nor any dice that were thrown early.
        self._thinking = _THINKER.submit(
            context.game.suggestion, prompt_state.step.state, prompt_state.match.prompt.options
        )
        self._hopeless = context.game.hopeless(prompt_state.match.state_at())
        self._told = False
        self._suggestion: Suggestion | None = None

    @property
    def has_advice(self) -> bool:
        return self._thinking.done() and not self._told

    def advice_ready(self, ready: AdviceReady) -> None:
        """Only a replay can get here before the answer does, and so has to wait."""
        self._told, self._suggestion = True, self._thinking.result()
        if ready.led_to and (option := retraced(self._prompt_state.match, ready.led_to)):
            self._hopeless, self._suggestion = (
                "",
                Suggestion(option, "As it was", Line("From the recording", "")),
            )

    def screen(self) -> PromptScreen:
        if not self._told:
            return PromptScreen("Advice", "Thinking…", "Back: cancel")
        if self._hopeless:
            lines = [Line(self._hopeless, self._hopeless)]
            return PromptScreen("Advice", "Resign, or undo", "OK: resign    Back: leave", lines=lines)
        if not self._suggestion:
            return PromptScreen("Advice", "Nothing to decide", "OK: go on", lines=[_ONLY_DICE])
        _, words, reason, details = self._suggestion
        return PromptScreen("Advice", words, "OK: take it    Back: leave", lines=[reason, *details])

    def cues(self) -> Cues:
        screen, leave = self.screen(), Tap("Leave it", self._leave)
        said = ". ".join(
            [f"Advice: {wordings(screen.main)[0]}", *(line.text.rstrip("?") for line in screen.lines)]
        )
        if not (self._told and (self._hopeless or self._suggestion)):
            return Cues(said, [leave])
        return Cues(
            f"{said}.", [Tap("Resign" if self._hopeless else "Take it", lambda: self.press("ok")), leave]
        )

    def press(self, key: str) -> None:
        if key == "back":
            self._leave()
        elif key == "ok" and self._told and self._hopeless:
            ask_to_resign(self.context, self._prompt_state.match)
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
        return bool(
            self._suggestion
            and not self._stale
            and self._prompt_state.select_for_throw(self._suggestion.option)
        )
