"""Follows the frames between key frames. They may put off the next key frame, and change nothing else."""

from copy import copy

from tableside_vision.read.table.masks import count
from tableside_vision.read.table.view import Change, View

# In seconds, and between multiples of the usual frame times so that rounding decides nothing.
STILL, HAND_STILL = 0.06, 0.445
"""Stillness before a pause: of loose things, and of a hand if nothing else is new."""
HOLD, SHEET_HOLD, DOUBTFUL_HOLD = 0.085, 0.185, 0.585
"""From a pause to believing the dice, the sheet, and a doubtful reading of either."""
SHORT_PATIENCE, PATIENCE, LONG_PATIENCE = 0.985, 1.985, 4.985
"""The same with a hand in view; with one in the way; and with one that holds new dice or hides a space."""
GAP = 0.145
"""Frames so far apart say nothing of what happened between them, and may both be at rest."""


class Pause:
    """A key frame in which things may have come to rest, and the time at which to see whether they have."""

    def __init__(self, view: View, hold: float) -> None:
        self.began, self.due = view.seconds, view.seconds + hold

    def has_lasted(self, view: View, seconds: float) -> bool:
        """If not, the table is read again when it has."""
        if view.seconds >= self.began + seconds:
            return True
        self.due = min(self.due, self.began + seconds)
        return False


class Stillness:
    def __init__(self, key: View) -> None:
        # The first frame of a calm and not the last, or a slow slide would pass for still.
        self._things = self._hand = self._latest = key
        self._calm = key.seconds
        self._reached = key.hand
        self.things = self.hand = self.restless = 0.0
        """Seconds for which loose things have been still, the hand has been, and things have not."""
        self.moving = key.nothing
        """Where loose things have moved since the frame before, clear of where the hand was."""
        self.knocked = False
        """Something loose has disturbed a lying die that no hand had come near."""

    def note(self, view: View, last_key: float) -> None:
        view = copy(view)
        del view.frame  # It is large, and only the thumbnail is compared.
        latest, self._latest = self._latest, view
        self._note_knocks(view)
        gap = view.seconds - latest.seconds
        unseen = gap if gap >= GAP and (latest.seconds == last_key or not self.knocked) else 0.0
        change = Change(self._things, view)
        if change.motion:
            self.moving, self._things = change.things & ~latest.hand, view
        else:
            self.moving, self._calm = view.nothing, view.seconds
        if Change(self._hand, view).hand_moved:
            self._hand = view
        self.things = max(view.seconds - self._things.seconds, unseen)
        self.hand = max(view.seconds - self._hand.seconds, unseen)
        self.restless = view.seconds - self._calm

    def _note_knocks(self, view: View) -> None:
        if not (dice := view.rest.dice) or not count(view.hand | view.outlines):
            return
        self._reached, changed = self._reached | view.hand, view.outlines
        if count(view.die_like & ~view.around(dice, 1, 2)) < view.die**2 / 2:
            self._reached |= changed  # With nothing to knock them, they were taken.
        self.knocked = any(
            count(changed & view.around([die], 0.4)) > view.die**2 / 8
            and not count(self._reached & view.around([die], 1))
            for die in dice
        )
