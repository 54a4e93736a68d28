"""The adviser's suggestion. It is worked out in a thread, so the screen and the buttons stay alive."""

from concurrent.futures import ThreadPoolExecutor

from tableside_firmware.core.host import Line
from tableside_firmware.pages.counsel import Suggestion
from tableside_firmware.pages.moment import Moment
from tableside_firmware.pages.page import Glance
from tableside_firmware.screens.prompt import PromptScreen
from tableside_vision.dice import Frame, Reading
from tableside_vision.read.look import Look

_THINKER = ThreadPoolExecutor(1, "adviser")
_ONLY_DICE = Line("It is up to the dice", "")


class Advice(Glance):
    def __init__(self, moment: Moment) -> None:
        super().__init__(table := moment.table)
        self._moment, self._cubes = moment, self._cubes_seen()
        # The state holds neither the box's seed nor any dice that were thrown early.
        self._thinking = _THINKER.submit(
            table.game.suggestion, moment.step.state, moment.match.prompt.options
        )
        self._told = False
        self._suggestion: Suggestion | None = None

    @property
    def has_thought(self) -> bool:
        return self._thinking.done() and not self._told

    def thought(self) -> None:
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
                self._moment.match.take(self._suggestion.option)

    def throw(self, reading: Reading, frame: Frame) -> None:
        """It is for the throw that the screen suggests, if it does."""
        self._leave()
        self._select()
        super().throw(reading, frame)

    def sheet(self, look: Look) -> None:
        if look.sheet and self._cubes_seen() != self._cubes:
            self._leave()
            self.table.pages[0].sheet(look)

    def settle(self) -> None:
        if self._stale:
            self._leave()

    @property
    def _stale(self) -> bool:
        return self._moment.match.history.steps[-1] is not self._moment.step

    def _cubes_seen(self) -> set[tuple[str, str | None]]:
        return {(cube.colour, cube.space) for cube in self.table.sheet.cubes} if self.table.sheet else set()

    def _leave(self) -> None:
        self._thinking.cancel()
        self.back_to_play()

    def _select(self) -> bool:
        """Bring up the suggestion's own prompt, if it is taken by a throw of the player's."""
        moment, option = self._moment, self._suggestion and self._suggestion.option
        if not option or self._stale or not self.table.habits().player_throws_for(option):
            return False
        rows = moment.match.prompt.rows
        moment.row = next(number for number, row in enumerate(rows) if option in row)
        moment.column = rows[moment.row].index(option)
        return True
