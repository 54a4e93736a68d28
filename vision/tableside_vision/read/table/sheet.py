"""Decides when a sheet that has been found is at rest, and so when to read it.

All that it does depends on the frame, the time and its own key frames, and never on the frames between.
A move takes three: a hand comes, the hand has gone, and nothing has changed since.
"""

from collections.abc import Sequence
from dataclasses import replace

from tableside_vision.cubes import SheetReading
from tableside_vision.dice import Frame
from tableside_vision.read.look import Look
from tableside_vision.read.sheet import Placement
from tableside_vision.read.table.still import Rest, Still
from tableside_vision.sheets.layout import Layout

# In seconds, and between multiples of the usual frame times so that rounding decides nothing.
HOLD = 0.285
"""Stillness before a reading is believed."""
DOUBTFUL_HOLD = 0.785
"""The same for an unsure one, and for one with a hand at the sheet's edge."""
HIDDEN_HOLD = 4.985
"""The same when something hides a part. After that it is part of the table."""
GONE_HOLD = 1.985
LINGER = 2.985
HAND_PAUSE = 0.985
"""Between tries at catching a hand at rest."""
BACK_OFF, LONGEST_PAUSE = 0.1, 2.985
"""While things keep moving the tries grow rarer, so that a recording stays small."""

LEEWAY = 1.4
"""Confirming is more lenient than choosing, so that a key frame still confirms after compression."""


class SheetWatcher:
    def __init__(self, frame: Frame, seconds: float, placement: Placement, layouts: Sequence[Layout]) -> None:
        self._layouts = layouts
        self.adrift = False
        """In the latest frame, the sheet was not where it is thought to be."""
        self._settle(Rest.first(frame, placement), seconds)

    def _settle(self, rest: Rest, seconds: float) -> None:
        self.rest = rest
        self.disturbed: float | None = None
        """Since when it may have been other than as last reported."""
        self._pause: Still | None = None
        self._last_key, self._tries, self._lingered = seconds, 0, False

    def watch(self, frame: Frame, seconds: float) -> Look:
        now, pause = Still(frame, seconds, self.rest, self._layouts), self._pause
        self.adrift = False
        if now.glimpse.blacked_out(self.rest.glimpse):
            return Look()
        if self.disturbed is None and now.is_like(self.rest.glimpse, self.rest.fixture):
            return self._linger(seconds)
        waited = seconds - self._last_key
        if pause and now.is_like(pause.glimpse, pause.cover.reach, LEEWAY):
            self.adrift = pause.cover.adrift
            return self._confirm(pause, seconds) if _has_lasted(pause, waited) else Look()

        self.adrift = now.cover.adrift
        if self.disturbed is None:
            self.disturbed = self._last_key = seconds
            return Look(key=True) if now.has_hand else self._try(now)
        if not now.has_hand and (pause is None or pause.has_hand):
            self._tries = 0
            return self._try(now)
        rarer = min(BACK_OFF * 1.5 ** min(self._tries, 20), LONGEST_PAUSE)
        return self._try(now) if waited >= max(HAND_PAUSE if now.has_hand else HOLD, rarer) else Look()

    def read_now(self, frame: Frame, seconds: float) -> SheetReading:
        """The best that can be said of a sheet that is not at rest. It changes nothing that is known."""
        if examined := Still(frame, seconds, self.rest, self._layouts).examined:
            return replace(examined.rest.reading, sure=examined.rest.reading.sure and not examined.hidden)
        return replace(self.rest.reading, sure=False)

    def _try(self, now: Still) -> Look:
        now.frame = now.frame.copy()  # It must outlive the camera's buffer.
        self._pause, self._last_key, self._tries = now, now.seconds, self._tries + 1
        return Look(key=True)

    def _confirm(self, pause: Still, seconds: float) -> Look:
        if pause.examined is None:
            return Look(sheet_lost=True, key=True)
        self._settle(pause.examined.rest, seconds)
        return Look(sheet=self.rest.reading, key=True)

    def _linger(self, seconds: float) -> Look:
        if self._lingered or seconds - self._last_key < LINGER:
            return Look()
        self._lingered = True
        return Look(sheet=self.rest.reading, lingering=True, key=True)


def _has_lasted(pause: Still, waited: float) -> bool:
    if waited < (DOUBTFUL_HOLD if pause.has_hand else HOLD):
        return False
    if (examined := pause.examined) is None:
        return waited >= GONE_HOLD
    sure = examined.rest.reading.sure
    if examined.hand:
        return waited >= (DOUBTFUL_HOLD if sure and not examined.hidden else HIDDEN_HOLD)
    return sure or waited >= DOUBTFUL_HOLD
