"""Brings the paper, or with no sheet the dice, to the level that the readers like."""

import math
from collections import deque
from collections.abc import Callable

from .controls import Controls
from .metering import BURNT, LIGHT, Metering
from .response import ALIKE, Job, response

WHITE = float(LIGHT[213])
UNKNOWN_TABLE = float(LIGHT[80])
"""Until paper or dice have shown how dark the table is."""
LEVEL_OFF, TINT_OFF = 1.35, 1.15
"""Ratios that call for a correction. It goes on until they are half as far off."""
DARK = 1 / 6
"""Of the light that is wanted. Paper is then at about level 75."""
LARGEST_STEP = 12
TINT_STEP = 0.6
"""The share of a tint that one step takes on, since the camera's colour matrix magnifies it."""
AFTER_OVERSHOOT = 0.7
"""Steps shrink to this share each time, as a webcam's gain may do more than it is asked."""
PLAIN_CHANGE = 0.2
MOST_STEPS, MOST_IGNORED = 8, 3
THROWS_REMEMBERED = 5


class Exposure:
    def __init__(self, controls: Controls, latest: Callable[[], Metering]) -> None:
        self._controls, self._latest = controls, latest
        self._tables = deque([UNKNOWN_TABLE], THROWS_REMEMBERED)
        """What the table has when white is right. The least counts, as some dice have nothing white."""
        self._table_known = False
        self._left_over = (1.0, 1.0, 1.0)
        self.ignored = False
        """The camera does not obey, and has been left to itself."""

    @property
    def error(self) -> float:
        """How many times too bright the picture is."""
        now = self._latest()
        if now.page is not None and now.white < BURNT:
            return now.white / WHITE
        return max(now.white / WHITE, now.table / min(self._tables))

    @property
    def is_off(self) -> bool:
        """And not just as it was when the camera could do no better."""
        limits = (LEVEL_OFF, TINT_OFF, TINT_OFF)
        return any(
            _beyond(error, limit) and _beyond(error / left_over, math.sqrt(limit))
            for error, left_over, limit in zip(self._errors, self._left_over, limits, strict=True)
        )

    @property
    def is_dark(self) -> bool:
        """Too dark to read, for all that the camera could do."""
        return not self.ignored and max(self.error, self._left_over[0]) < DARK

    def note_dice(self, white: float, table: float) -> None:
        if not self._table_known or white >= BURNT:
            self._tables.clear()
        self._table_known = white < BURNT  # or else this is only a guess, for the next throw to better
        self._tables.append(table * WHITE / white)

    def correct(self, mains_hz: int) -> Job[None]:
        ignored, self._left_over = 0, (1.0, 1.0, 1.0)
        share, too_bright = 1.0, self.error > 1
        for step in range(MOST_STEPS):
            if too_bright != (too_bright := self.error > 1):
                share *= AFTER_OVERSHOOT
            if not (least := self._step(mains_hz, share, first=step == 0)):
                self._left_over = self._errors
                break
            obeyed = yield from response(lambda: self._latest().means, lambda: self._latest().seconds, least)
            ignored = 0 if obeyed else ignored + 1
            if ignored == MOST_IGNORED:
                self.ignored = True
                self._controls.free_exposure(mains_hz)
                break
        now = self._latest()
        if now.page is not None and not _beyond(self.error, LEVEL_OFF):
            self._tables.extend([now.table / self.error] * THROWS_REMEMBERED)
            self._table_known = True

    @property
    def _errors(self) -> tuple[float, float, float]:
        return self.error, *self._latest().tint

    def _step(self, mains_hz: int, share: float, first: bool) -> float:
        """The share by which the picture will at least change, or 0 if there is nothing more to wait for."""
        error, blue, red = self._errors
        least = 0.0
        if any(_beyond(each, math.sqrt(TINT_OFF)) for each in (blue, red)):
            least = ALIKE * self._controls.scale_colours(blue**-TINT_STEP, red**-TINT_STEP)
        if first or _beyond(error, math.sqrt(LEVEL_OFF)):
            wanted = min(max(error**-share, 1 / LARGEST_STEP), LARGEST_STEP)
            if _beyond(factor := self._controls.scale_exposure(wanted, mains_hz), 1.1):
                # Or a white balance that is still settling would pass for a slow camera's answer.
                least = min(abs(math.log(factor)) / 3, PLAIN_CHANGE)
        return least


def _beyond(ratio: float, limit: float) -> bool:
    return not 1 / limit <= ratio <= limit
