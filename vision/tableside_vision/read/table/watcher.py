"""Decides which frames are worth reading, and when to believe what they show.

Only key frames change what the watcher knows. There are two kinds: a pause, in which things may have come to
rest, and a later frame that shows that they have not moved since, and is read. The frames between can only
put a key frame off, so the key frames alone tell a fresh watcher the same story.
"""

import math
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tableside_vision.dice import Frame, check_frame
from tableside_vision.read.area import Area
from tableside_vision.read.look import Look
from tableside_vision.read.sheet import Placement
from tableside_vision.read.table.masks import count
from tableside_vision.read.table.pending import Pending
from tableside_vision.read.table.sheet import LINGER, SheetTracker
from tableside_vision.read.table.stillness import (
    GAP,
    HAND_STILL,
    HOLD,
    PATIENCE,
    SHEET_HOLD,
    STILL,
    Pause,
    Stillness,
)
from tableside_vision.read.table.thumbnail import Thumbnail
from tableside_vision.read.table.tracker import Tracker, likeness_between
from tableside_vision.read.table.verdict import PUT_BACK, judge, report, rolling_dice
from tableside_vision.read.table.view import FIST, STILL_PIXELS, Change, Rest, View
from tableside_vision.read.table.zones import Zones
from tableside_vision.sheets import layout as known
from tableside_vision.sheets.layout import Layout

LONGEST_RETRY = 120
"""Seconds. An idle table is searched for a sheet ever more rarely, up to this."""
DIE_WIDTH = 14
"""Millimetres, until a die has been thrown."""

UNMOVED = 0.9
"""The likeness of a die to itself a moment ago."""
NEW_PRINT = 0.04
"""The share of the view in which a sheet brings new outlines."""
SHIFT = 6
"""How far the camera may move before the table is looked at afresh, in a thumbnail's pixels."""
DARKNESS = 16
"""With no grey level above this, the light is off, unless the table was as dark before."""


class TableWatcher:
    """Give it frames in order, at 3 to 30 a second. Dice that are in view at the start are no throw."""

    _dice: Tracker
    _key: View
    """The latest key frame."""
    _stillness: Stillness
    _pause: Pause
    _pauses: list[View]
    """The latest few since the last rest."""
    _waiting: Pending | None
    """A throw that has been read, and is not yet believed."""
    _read_by: float
    """When the table is read, however restless it is."""
    _caught: float
    """When dice were last caught in flight."""
    _retry: float
    """Seconds from the latest key frame to the next search for a sheet."""

    def __init__(
        self, area: Area | None = None, layouts: Iterable[Layout] | None = None, die_size: float | None = None
    ) -> None:
        """`layouts` are the sheets to look for; by default, all that are known.

        `die_size` is a guess at a die's width in pixels, which serves until dice have been thrown.
        """
        if die_size is not None and not 0 < die_size < math.inf:
            raise ValueError(f"die_size is a die's width in pixels, so it cannot be {die_size}")
        self._area, self._die_size = area or Area(), die_size
        self._layouts = list(known.layouts().values() if layouts is None else layouts)
        self._sheet = SheetTracker(self._layouts)
        self._shape: tuple[int, ...] = ()
        self._latest = -math.inf
        self._zones: tuple[object, Zones] | None = None

    @property
    def placement(self) -> Placement | None:
        """Where the sheet lay when it was last at rest, if one is in view."""
        return self._sheet.placement

    @property
    def busy(self) -> bool:
        """Something has come to rest, and is yet to be read or believed."""
        return bool(self._shape) and self._pause.due < math.inf

    def look_again(self) -> None:
        """The camera has been adjusted, so a sheet that was missed or in doubt deserves another look."""
        self._sheet.adjusted = math.inf
        if not (sheet := self._sheet.sheet):
            self._retry = 0
        elif not sheet.reading.sure:
            self._sheet.disturbed = True

    def watch(self, frame: Frame, seconds: float) -> Look:
        """`seconds` is when the frame was taken. If it goes back, or the frame's size changes, the
        camera has been opened anew, and the watcher starts again."""
        check_frame(frame)
        if not math.isfinite(seconds):
            raise ValueError(f"seconds is when the frame was taken, so it cannot be {seconds}")
        thumbnail, goes_on = Thumbnail.of(frame), frame.shape == self._shape and seconds >= self._latest
        if thumbnail.picture.max() < DARKNESS and not (
            goes_on and np.median(thumbnail.picture) > 0.8 * np.median(self._key.as_taken.picture)
        ):
            return Look()
        self._shape, self._latest = frame.shape, seconds
        if not goes_on:
            had_sheet, self._sheet = self.placement is not None, SheetTracker(self._layouts)
            sheet = self._sheet.find(frame, seconds)
            self._begin(frame.copy(), thumbnail, seconds)
            return Look(sheet=sheet, sheet_lost=had_sheet and not sheet, key=True)

        self._sheet.adjusted = min(self._sheet.adjusted, seconds)
        view = View(self._key.rest, frame, thumbnail, seconds)
        self._stillness.note(view, self._key.seconds)
        change, waited = Change(self._key, view), seconds - self._key.seconds
        if seconds >= self._pause.due and (self._has_kept_still(change) or seconds >= self._read_by):
            return self._read(self._as_key(change))
        if waited < GAP:
            return Look()
        if waited >= self._retry:  # whatever else goes on, since a sheet at the edge looks like a hand
            self._retry = waited + min(waited, LONGEST_RETRY)
            if found := self._find_sheet(view):
                return found
        if (stillness := self._stillness_needed(change)) is not None:
            if stillness > min(self._stillness.hand, waited) or not self._things_are_ready(view, waited):
                return Look()
            new_print = count(view.outlines) > NEW_PRINT * view.outlines.size and not change.motion
            return (new_print and self._find_sheet(view)) or self._pause_at(self._as_key(change).now)
        return self._sheet.lingering(seconds)

    def _begin(self, frame: Frame, thumbnail: Thumbnail, seconds: float) -> None:
        self._dice, self._retry = Tracker(frame, self._die_size), LINGER
        self._rest_at(frame, thumbnail, seconds, np.zeros(thumbnail.size[::-1]), thumbnail)
        self._pause = Pause(self._key, HOLD)

    def _find_sheet(self, view: View) -> Look | None:
        if self.placement or not (sheet := self._sheet.find(view.frame, view.seconds)):
            return None
        self._begin(view.frame.copy(), view.as_taken, view.seconds)
        return Look(sheet=sheet, key=True)

    def _has_kept_still(self, change: Change) -> bool:
        """New dice are read as the hand comes back for them. All else waits for a still hand too."""
        if change.hand_has_left and self._dice.started:
            return False
        if change.before.may_show_new_dice or self._waiting:
            return change.hand_is_coming or not change.dice_moved
        return not change.motion and not (change.hand_moved and self._dice.started)

    def _stillness_needed(self, change: Change) -> float | None:
        """For how long the hand must have been still for this to be a pause; None if there is nothing new."""
        view, news = change.now, change.things
        if view.is_hand(view.hand):  # Its gathering of dice can wait until it has gone.
            news = news & ~view.around(view.rest.dice, 1, 2)
        if view.is_hand(view.hand & view.zones.page):  # So can its moving of cubes.
            news = news & ~view.zones.page
        unread = self._sheet.disturbed and self._pause.due == math.inf
        if (
            count(news) > STILL_PIXELS
            or change.hand_has_left
            or change.shift > SHIFT
            or self._sheet.is_newly_disturbed(change)
            or (unread and not view.is_hand(view.hand & view.zones.page))
        ):
            return 0
        if not (change.hand_moved or unread):
            return None
        # Dice that lie together at the edge look like a small hand.
        return HAND_STILL if count(view.hand | change.before.hand) > FIST / 2 * view.die**2 else GAP

    def _things_are_ready(self, view: View, waited: float) -> bool:
        """They have stopped, or never will, or are dice that are worth catching in flight."""
        stillness = self._stillness
        if stillness.things >= STILL or min(stillness.restless, waited) >= PATIENCE:
            return True
        # Only dice seen rolling tell a second throw from old dice that were moved or uncovered.
        began = (*self._pauses, view)[0].seconds
        old_dice = any(it.real and began - it.surely_gone < PUT_BACK for it in self._dice.tracks)
        wanted = (old_dice or count(view.never_seen)) and view.seconds - self._caught >= 3 * GAP
        if wanted and not stillness.knocked and rolling_dice(view, stillness.moving):
            self._caught = view.seconds
        return self._caught == view.seconds

    def _as_key(self, change: Change) -> Change:
        view = change.now
        view.frame = view.frame.copy()  # It must outlive the camera's buffer.
        self._sheet.disturbed |= self._sheet.is_newly_disturbed(change)
        self._key, self._retry = view, LINGER
        return change

    def _pause_at(self, view: View) -> Look:
        self._pause = Pause(
            view, SHEET_HOLD if self._sheet.disturbed and not view.may_show_new_dice else HOLD
        )
        self._pauses = [*self._pauses[-5:], view]
        self._read_by = min(self._read_by, view.seconds + 2 * PATIENCE)
        return Look(key=True)

    def _read(self, change: Change) -> Look:
        view, pause, waiting = change.now, self._pause, self._waiting
        pause.due = self._read_by = math.inf
        look, sheet_move = self._sheet.read(change, pause)
        changes, bumped = self._dice.changes(view, sheet_move), sheet_move is not None
        if waiting and waiting.is_gathered(changes):
            if waiting.may_show_again(changes) and not pause.has_lasted(view, PATIENCE):
                return look
            pause.due = view.seconds
            return replace(self._accept(waiting, look), throw_frame=waiting.changes.view.frame)
        if not bumped and any(likeness_between(change.before, view, die) < UNMOVED for die in changes.new):
            self._pause_at(view)
            return look

        verdict = judge(changes, self._pauses, self._dice.started)
        pending = Pending(change, changes, verdict, pause.began, waiting)
        self._waiting = pending if verdict.throw else None
        at_once = bumped or (not verdict.throw and (look.sheet or not self._dice.started))
        if not (at_once or pause.has_lasted(view, pending.wait(pause.began, self._sheet.disturbed))):
            return look
        if not (verdict.throw or bumped) and (
            self._sheet.disturbed or (view.is_hand(changes.hand) and change.hand_moved and self._dice.started)
        ):
            return look  # A rest would make the hand a part of the table.
        if self._sheet.disturbed:
            look = replace(look, sheet=self._sheet.read_now(view))
        return self._accept(pending, look)

    def _accept(self, pending: Pending, look: Look) -> Look:
        changes, verdict, view = pending.changes, pending.verdict, pending.changes.view
        self._dice.accept(changes, verdict.moved, verdict.throw)
        self._rest_at(view.frame, view.as_taken, view.seconds, *view.covered_by(changes.hand))
        return replace(
            report(look, changes, verdict), lain=self._latest - pending.since if verdict.throw else 0
        )

    def _rest_at(
        self,
        frame: Frame,
        thumbnail: Thumbnail,
        seconds: float,
        covered_until: NDArray[Any],
        behind: Thumbnail,
    ) -> None:
        placement = self.placement
        if self._zones is None or self._zones[0] != (placement, frame.shape):
            self._zones = (
                (placement, frame.shape),
                Zones(self._area, placement, frame.shape[1::-1], thumbnail.size),
            )
        dice = [track.die for track in self._dice.tracks if track.state != "gone"]
        size = self._dice.die_size or (DIE_WIDTH * placement.pixels_per_mm if placement else None)
        rest = Rest(frame, thumbnail, self._zones[1], dice, size, covered_until, behind)
        self._key = View(rest, frame, thumbnail, seconds)
        self._stillness = Stillness(self._key)
        self._pauses = []
        self._waiting = None
        self._read_by, self._caught = math.inf, -math.inf
