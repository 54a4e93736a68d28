"""Keeps a camera's exposure and focus right, going only by its pictures, and acting between throws."""

import math
from collections.abc import Callable, Iterable

from .controls import Controls
from .exposure import Exposure
from .focus import Focus, Patch, detailed_patch, sharpness
from .metering import Corners, Metering, white_of_dice
from .response import Job
from .source import Frame, Shot

# In seconds.
STILL = 0.5
PATIENCE = 4.0
"""For the table to be still. Flicker or a fidgeting hand must not put a correction off for ever."""
CHECK_EVERY = 0.2
FOCUS_EVERY = 0.6


class Adjuster:
    """Show it every frame. It never waits for one, so a throw can be watched for while it works."""

    _shot: Shot
    _now: Metering

    def __init__(self, controls: Controls) -> None:
        self.controls = controls
        self.exposure = Exposure(controls, lambda: self._now)
        self.focus = controls.lens and Focus(controls, controls.lens, lambda: self._shot)
        self.blinded = True
        """The light is off, has jumped or is yet to be set, and frames are not to be believed."""
        self._job: Job[None] | None = None
        self._mains_hz, self._had_sheet = 0, False
        self._as_set: Metering | None = None
        self._still: Metering | None = None
        self._checked = self._focus_checked = -math.inf
        self._off_since = math.inf

    @property
    def locked_hz(self) -> int:
        """The mains frequency that the exposure has been set for, or 0."""
        return 0 if self.blinded else self._mains_hz

    def note(self, shot: Shot, mains_hz: int, sheet: Corners = (), busy: bool = False) -> bool:
        """`busy` is while a throw or a move is being read. True if a correction has just ended."""
        if not self._job and self._checked <= shot.seconds < self._checked + CHECK_EVERY:
            return False
        self._shot, self._now, self._checked = shot, Metering(shot, sheet), shot.seconds
        try:
            self._job = self._job or self._next_job(mains_hz, busy)
            if self._job and next(self._job, True):
                self._job = None
                return True
            return False
        finally:
            del self._shot  # frames are large

    def note_throw(self, frame: Frame, dice: Iterable[tuple[float, float, float]]) -> None:
        """With no sheet, the dice show what white is. Each is its x, y and width."""
        if not self._had_sheet:
            self.exposure.note_dice(white_of_dice(frame, dice), Metering(Shot(frame, 0), ()).table)

    def set_exposure(self, capture: Callable[[], Shot], mains_hz: int, sheet: Corners = ()) -> None:
        """At once, waiting for as many frames as it takes."""
        self._run(lambda: self._expose(mains_hz), capture, sheet)

    def set_focus(self, capture: Callable[[], Shot], sheet: Corners = ()) -> float | None:
        """The same. Returns the sharpness, which is None with nothing in view to focus on."""
        self._run(self._refocus, capture, sheet)
        frame = capture().frame
        return sharpness(frame[detailed_patch(frame, self._now.page)])

    def _run(self, begin: Callable[[], Job[None]], capture: Callable[[], Shot], sheet: Corners) -> None:
        job, self._job = begin(), None
        while True:
            self._shot = capture()
            self._now = Metering(self._shot, sheet)
            if next(job, True):
                del self._shot
                return

    def _next_job(self, mains_hz: int, busy: bool) -> Job[None] | None:
        now, exposure = self._now, self.exposure
        if self._still is None or now.moved_since(self._still):
            self._still = now
        still = not busy and now.seconds - self._still.seconds >= STILL
        if self.focus and now.page is not None and not self._had_sheet:
            self.focus.forget()
        self._had_sheet = now.page is not None
        if not exposure.ignored:
            self.controls.follow_colours(still and not self._had_sheet)
            jumped = self._as_set is None or now.jumped_since(self._as_set)
            self.blinded = jumped or exposure.is_dark
            off = exposure.is_off or mains_hz != self._mains_hz
            self._off_since = min(self._off_since, now.seconds) if off else math.inf
            if jumped or (off and still) or now.seconds - self._off_since > PATIENCE:
                return self._expose(mains_hz)
        if self.focus and still and now.seconds >= self._focus_checked + FOCUS_EVERY:
            self._focus_checked = now.seconds
            if self.focus.is_off(patch := self._patch()):
                return self.focus.correct(patch)
        return None

    def _expose(self, mains_hz: int) -> Job[None]:
        yield from self.exposure.correct(mains_hz)
        self._as_set, self._mains_hz, self._off_since = self._now, mains_hz, math.inf
        self.blinded = self.exposure.is_dark

    def _refocus(self) -> Job[None]:
        if self.focus:
            self.focus.forget()
            if self.focus.is_off(patch := self._patch()):
                yield from self.focus.correct(patch)

    def _patch(self) -> Patch:
        return detailed_patch(self._shot.frame, self._now.page)


def adjuster_of(camera: object) -> Adjuster | None:
    """None for a file, and for a webcam with no controls."""
    return adjuster if isinstance(adjuster := getattr(camera, "adjuster", None), Adjuster) else None
