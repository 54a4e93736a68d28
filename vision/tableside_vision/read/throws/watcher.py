"""Decides when the table is at rest, and so which frames are worth reading.

Only key frames change what the watcher knows (`_rest`, `_stirs`, `_pause`). The frames between them
do no more than choose the next one, and after a gap no choosing is needed, so the key frames
alone tell a fresh watcher the same story.
"""

import math
from functools import cached_property

from tableside_vision.dice import Frame, Reading
from tableside_vision.read.look import Look
from tableside_vision.read.throws.area import Area, Window
from tableside_vision.read.throws.flight import Flight, Lookout, Stir
from tableside_vision.read.throws.glimpse import Change, Glimpse
from tableside_vision.read.throws.portrait import Portrait
from tableside_vision.read.throws.rest import Rest, Sight, moved
from tableside_vision.read.throws.survey import Survey, first_survey, take_survey
from tableside_vision.read.throws.verdict import Verdict, judge

# In seconds, and between multiples of the usual frame times so that rounding decides nothing.
STILL = 0.085
"""Stillness before a frame is read."""
HOLD = 0.185
"""Further stillness before the reading is believed. On a Pi, the reading itself fills it."""
DOUBTFUL_HOLD = 0.585
"""The same for a doubtful reading: the die may yet topple or stop spinning."""
PATIENCE = 1.185
"""Both of these when a hand is in view. After that it is part of the table, like a mug put down."""
IN_HAND_HOLD = 4.985
"""New dice that touch the hand may still be held in it."""
GAP = 0.445
"""Frames further apart than this say nothing of what happened between them."""

LEEWAY = 1.4
"""Confirming is more lenient than choosing, so that a key frame still confirms after compression."""
UNMOVED = 0.93
"""The likeness of a die to itself a moment ago."""
UNMOVED_LEVELS = 3.5
PASSING = 0.3
"""The share of a neighbourhood in which a moving hand leaves traces."""
RETRIES = 2
MOST_STIRS = 3
"""Frames of flight kept between two rests. The first may show only dice being gathered."""
ANOTHER_STIR = 0.785
"""Seconds from one of them to the next, by which a throw has landed."""


class _Pause:
    """A frame in which the table may have come to rest."""

    def __init__(
        self, sight: Sight, rest: Rest | None, stirs: tuple[Stir, ...], die_size: float | None
    ) -> None:
        self.sight, self._rest, self._stirs, self._die_size = sight.kept(), rest, stirs, die_size

    @cached_property
    def survey(self) -> Survey:
        return take_survey(self.sight, self._rest) if self._rest else first_survey(self.sight, self._die_size)

    @cached_property
    def verdict(self) -> Verdict:
        if self._rest is None:
            return Verdict()
        flights = (Flight(stir, self.survey) for stir in reversed(self._stirs) if self.survey.new)
        return judge(self._rest, self.survey, next((it for it in flights if it.flying), None))

    def hold(self, watched: bool) -> float:
        """How long it must last. Waiting out a doubt is for when there have been frames to watch."""
        if self.survey.hand is not None:
            return IN_HAND_HOLD if self.survey.dice_in_hand else PATIENCE
        throw = self.verdict.throw
        return DOUBTFUL_HOLD if watched and (self.verdict.muddled or (throw and not throw.sure)) else HOLD

    def hand_passing(self, change: Change) -> bool:
        """A hand of the table's own colour can cross it and leave only traces."""
        shapes = self.survey.shapes
        return self.survey.hand is None and shapes.hand(shapes.crowded(change.traces, PASSING)) is not None

    def dice_moving(self, sight: Sight, change: Change) -> bool:
        """Look closely, since a die can spin on the spot and hardly change a glimpse."""
        places = [(float(die.x), float(die.y), float(die.size)) for die in self.survey.new]
        places += [(x, y, self.survey.shapes.die_size) for x, y in self.survey.strays]
        for x, y, size in places:
            portrait, now = Portrait(self.sight.view, x, y, size), change.place_now(x, y)
            alike = portrait.likeness(sight.view, *now) >= UNMOVED
            if not alike and portrait.difference(sight.view, *now) > UNMOVED_LEVELS:
                return True
        return False


class ThrowWatcher:
    """Give it frames in order, at 3 to 30 a second. Dice that are in view at the start are no throw."""

    def __init__(self, area: Area | None = None, die_size: float | None = None) -> None:
        """`die_size` is a guess at a die's width in pixels, which serves until dice have been read."""
        if die_size is not None and not 0 < die_size < math.inf:
            raise ValueError(f"die_size is a die's width in pixels, so it cannot be {die_size}")
        self._area, self._die_size = area or Area(), die_size
        self._window: Window | None = None
        self._start_again()

    def _start_again(self) -> None:
        self._rest: Rest | None = None
        self._stirs: tuple[Stir, ...] = ()
        self._pause: _Pause | None = None
        self._retries = 0
        self._last_key = self._latest = -math.inf
        self._anchor: Sight | None = None
        self._hand_lingers = False
        self._lookout: Lookout | None = None

    def watch(self, frame: Frame, seconds: float) -> Look:
        """`seconds` is when the frame was taken. If it goes back, or the frame's size changes, the
        camera has been opened anew, and the watcher starts again."""
        if self._window is None or self._window.frame_shape != frame.shape or seconds < self._latest:
            self._window = Window(self._area, frame)
            self._start_again()
        sight = Sight(frame, self._window, Glimpse(self._window.cut(frame), self._window.stencil), seconds)
        follows_key = self._latest == self._last_key
        gap, self._latest = seconds - self._latest, seconds
        if sight.glimpse.blacked_out(self._rest.sight.glimpse if self._rest else None):
            return Look()

        change = Change(self._rest.sight.glimpse, sight.glimpse) if self._rest else None
        if change and change.nothing and not (self._pause or self._stirs):
            self._anchor, self._lookout = sight, None
            return Look()
        calm = self._calm(sight, gap if follows_key or gap >= GAP else 0.0)
        if self._pause and calm >= STILL:
            since_pause = Change(self._pause.sight.glimpse, sight.glimpse, LEEWAY)
            if since_pause.nothing:
                waited = min(seconds - self._pause.sight.seconds, calm)
                if waited < HOLD or waited < self._pause.hold(watched=not follows_key):
                    return Look()
                return self._confirm(self._pause, sight, since_pause)
        return self._choose(sight, change, calm, gap)

    def _calm(self, sight: Sight, unseen: float) -> float:
        """For how long nothing has been seen to move. Time `unseen` has the benefit of the doubt."""
        # Beside the first frame of the calm and not the last one, or a slow hand would pass for still.
        if self._anchor and Change(self._anchor.glimpse, sight.glimpse).nothing:
            return sight.seconds - self._anchor.seconds
        self._anchor, self._hand_lingers = sight, False
        return unseen

    def _choose(self, sight: Sight, change: Change | None, calm: float, gap: float) -> Look:
        """Make this a key frame if it shows dice in flight, or may show them at rest."""
        stir, in_flight = None, False
        if self._rest and self._rest.has_dice and change and self._wants_stir(sight):
            stir = Stir(sight, self._rest, change)
            self._lookout = self._lookout or Lookout(self._rest)
            in_flight = self._lookout.sees_flight(stir, after_gap=gap >= GAP)
        since_key = sight.seconds - self._last_key
        patient = min(calm, since_key) >= PATIENCE
        still = calm >= STILL and (patient or not self._hand_lingers)
        if since_key < GAP or not (in_flight or still):
            return Look()

        pause = _Pause(sight, self._rest, self._stirs, self._die_size)
        if not in_flight and pause.survey.hand is not None and not patient:
            self._hand_lingers = True
            return Look()
        if stir and stir.loose:
            stir.sight = pause.sight
            self._stirs += (stir,)
        self._pause, self._last_key = pause, sight.seconds
        return Look(key=True)

    def _wants_stir(self, sight: Sight) -> bool:
        recent = bool(self._stirs) and sight.seconds - self._stirs[-1].sight.seconds < ANOTHER_STIR
        return len(self._stirs) < MOST_STIRS and not recent

    def _confirm(self, pause: _Pause, sight: Sight, change: Change) -> Look:
        self._pause, self._last_key = None, sight.seconds
        # Traces are faint evidence, and must not hold up play for ever.
        if pause.dice_moving(sight, change) or (self._retries < RETRIES and pause.hand_passing(change)):
            self._retries += 1
            return Look(key=True)
        self._rest = pause.survey.as_rest(self._rest)
        self._stirs, self._lookout, self._retries = (), None, 0
        verdict, throw = pause.verdict, None
        if verdict.throw:
            dice = (moved(die, change) for die in verdict.throw.dice)
            throw = sight.window.in_frame(Reading(tuple(dice), verdict.throw.sure))
        return Look(throw, verdict.muddled, verdict.cleared, key=True)
