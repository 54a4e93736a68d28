"""Follows each die from one rest to the next: whether it has stayed, is hidden, has gone or is new."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from tableside_vision.dice import Die, Frame, Reading
from tableside_vision.read.cocked import Tilt
from tableside_vision.read.finder import Spot
from tableside_vision.read.table.close_up import CloseUp
from tableside_vision.read.table.masks import Mask, count
from tableside_vision.read.table.search import search, size_of
from tableside_vision.read.table.thumbnail import Move, darker, moved
from tableside_vision.read.table.view import View

# Likenesses of close-ups.
SAME_DIE = 0.85
SAME_BEYOND_DOUBT = 0.96
"""What it takes when the reader gives another value, or when one of the two is blurred."""
SAME_BODY = 0.7
"""Something is still there, though it cannot be read."""

SAME_PLACE = 0.4
"""In dice."""
OTHER_LIGHT = 2.5
"""When the table is darker by this factor, dice may be there and not be seen."""
REMEMBERED = 12
"""Dice whose lean is kept."""


@dataclass(frozen=True, eq=False)
class Track:
    """A die that has been seen on the table."""

    die: Die
    close_up: CloseUp
    state: Literal["lying", "hidden", "gone"] = "lying"
    real: bool = True
    """False for a doubtful one that nobody threw, which may be a knot in the wood."""
    surely_gone: float = math.inf
    """When it was first seen to be gone with no hand about. Until then it may come back as it lay."""


@dataclass(frozen=True)
class DiceChanges:
    """The dice in a still view. All places are in its frame."""

    view: View
    stayed: Sequence[Track]
    missing: Sequence[Track]
    """They were lying or hidden, and now are hidden or gone."""
    taken: Sequence[Track]
    """They had gone already."""
    new: Sequence[Die]
    unread: Sequence[Spot]
    """Things that have arrived and may be dice."""
    complete: bool
    hand: Mask
    stances: tuple[Tilt, ...]


class Tracker:
    def __init__(self, first_frame: Frame, die_size: float | None) -> None:
        self._first_frame, self.die_size = first_frame, die_size
        self.tracks: tuple[Track, ...] = ()
        self.started = False
        """Whether the table has yet been seen at rest."""
        self._faint = False
        """A die has come that hardly showed in a thumbnail. The next may not show at all."""
        self._stances: tuple[Tilt, ...] = ()

    def changes(self, view: View, sheet_move: Move | None) -> DiceChanges:
        """It changes nothing that is known. With a `sheet_move`, what looks like a hand is moved print."""
        # Dice move with the camera's move, unless it was the sheet that moved and they lie beside it.
        moves = [view.camera_move, np.eye(3), *([] if sheet_move is None else [sheet_move])]
        pairs = [_follow(track, view, moves) for track in self.tracks]
        expected = [track.die for track, _ in pairs]
        # One that has been turned over may hardly change a thumbnail.
        changed = view.traces
        changed |= view.around(
            (it.die for it, likeness in pairs if likeness < SAME_DIE and it.state != "gone"), 0
        )
        everywhere = self._faint or not self.started
        found = search(view, ~view.nothing if everywhere else changed, expected, self._stances)
        unclaimed = [
            die if depth >= die.size / 2 else replace(die, doubt="cut-off")
            for die in found.dice
            if (depth := view.depth(die)) > -die.size / 2
        ]
        hand = view.hand_beside([*expected, *found.dice]) if sheet_move is None else view.nothing
        # While a hand is about, dice may be in it. One that is too faint to find still casts a shadow.
        shadows = darker(view.rest.thumbnail, view.thumbnail) & ~view.around(expected, 1, 6) & ~view.uncovered
        seen_bare = math.inf if view.is_hand((hand | shadows) & view.zones.dice) else view.seconds

        stayed, missing, taken, complete = [], [], [], found.complete
        for track, likeness in pairs:
            there = next((die for die in unclaimed if apart(die, track.die) < SAME_PLACE), None)
            if track.surely_gone == math.inf and _is_same(track, likeness, there, view):
                unclaimed = [die for die in unclaimed if die is not there]
                close_up = _close_up(view, track.die) if likeness >= SAME_DIE else track.close_up
                stayed.append(replace(track, state="lying", close_up=close_up))
            elif track.state == "gone":
                taken.append(replace(track, surely_gone=min(track.surely_gone, seen_bare)))
            elif count(hand & view.around([track.die], 0.5)) or (
                (there is None or there.doubt) and _is_veiled(track, view)
            ):
                # What is read in its place is a part of it, or else a reason for doubt.
                unclaimed, complete = (
                    [die for die in unclaimed if die is not there],
                    complete and there is None,
                )
                missing.append(replace(track, state="hidden"))
            elif track.real:
                missing.append(replace(track, state="gone", surely_gone=seen_bare))

        new = []
        for die in unclaimed:
            replaces = any(apart(die, track.die) < SAME_PLACE for track in missing)
            if not replaces and self._was_there(view, die, moves):
                stayed.append(Track(die, _close_up(view, die), real=not die.doubt))
            else:
                new.append(die)
        # Clutter that the reader doubts every time is no reason to doubt a throw.
        unread = [
            spot
            for spot in found.maybes
            if view.depth(spot) > 0
            and not self._was_there(view, spot, moves)
            and not any(
                apart(spot, track.die) < SAME_PLACE for track in (*stayed, *missing) if track.state != "gone"
            )
        ]
        # Cocked ones too: they are outvoted, unless it is the camera that has tipped.
        stances = zip(found.dice, found.stances, strict=True)
        leans = tuple(
            stance for die, stance in stances if stance and die in new and die.doubt in (None, "cocked")
        )
        return DiceChanges(view, stayed, missing, taken, new, unread, complete, hand, leans)

    def accept(self, changes: DiceChanges, moved_by_hand: Sequence[Track], throw: Reading | None) -> None:
        """`moved_by_hand` are those of the missing that are among the new, in another place."""
        arrived = (Track(die, _close_up(changes.view, die)) for die in changes.new)
        absent = [it for it in (*changes.missing, *changes.taken) if it not in moved_by_hand]
        if throw:  # One that is hidden, or still in the hand, would pass for a throw when it shows again.
            kept = (it for it in absent if it.state == "hidden" or (it.real and not throw.sure))
            absent = [replace(it, state="gone", real=False) for it in kept]
        self.tracks, self.started = (*changes.stayed, *arrived, *absent), True
        self.die_size = size_of(changes.new) or self.die_size
        self._faint |= bool(throw) and any(_is_faint(die, changes.view) for die in changes.new)
        self._stances = (changes.stances + self._stances)[:REMEMBERED]

    def _was_there(self, view: View, thing: Die | Spot, moves: Sequence[Move]) -> bool:
        """Whether it lay unread at the last rest. One that was only a blur then may have been thrown."""
        now = _close_up(view, thing)
        places = {tuple(map(round, moved(np.linalg.inv(move), thing.x, thing.y))) for move in moves}
        before = [CloseUp(view.rest.frame, x, y, thing.size) for x, y in places]

        def blurred(it: CloseUp) -> bool:
            return now.outline_likeness(it) >= SAME_BODY and now.likeness_in_any_focus(it) >= SAME_DIE

        if any(now.likeness(it) >= SAME_DIE for it in before):
            return True
        return any(map(blurred, before)) and blurred(CloseUp(self._first_frame, thing.x, thing.y, thing.size))


def apart(one: Die | Spot, other: Die | Spot) -> float:
    """The distance between two dice, in dice."""
    return 2 * math.hypot(one.x - other.x, one.y - other.y) / (one.size + other.size)


def likeness_between(before: View, now: View, thing: Die | Spot) -> float:
    """Of a thing in the later view to the same place in the earlier one."""
    back = before.camera_move @ np.linalg.inv(now.camera_move)
    places = {(round(x), round(y)) for x, y in ((thing.x, thing.y), moved(back, thing.x, thing.y))}
    close_up = _close_up(now, thing)
    return max(close_up.likeness(CloseUp(before.frame, x, y, thing.size)) for x, y in places)


def _close_up(view: View, thing: Die | Spot) -> CloseUp:
    return CloseUp(view.frame, thing.x, thing.y, thing.size)


def _follow(track: Track, view: View, moves: Sequence[Move]) -> tuple[Track, float]:
    """The track at the likeliest of the places where it may now be, and its likeness there."""
    places = dict.fromkeys(tuple(map(round, moved(move, track.die.x, track.die.y))) for move in moves)
    dice = [replace(track.die, x=x, y=y) for x, y in places]
    likenesses = [track.close_up.likeness(_close_up(view, die)) for die in dice]
    best = int(np.argmax(likenesses)) if max(likenesses) >= SAME_DIE else 0
    return replace(track, die=dice[best]), likenesses[best]


def _is_same(track: Track, likeness: float, there: Die | None, view: View) -> bool:
    """Its looks decide, so that a slip of the reader's is no throw."""
    disputed = there is not None and there.value != track.die.value and not there.doubt
    if likeness >= (SAME_BEYOND_DOUBT if disputed else SAME_DIE):
        return True
    if track.state == "gone" and there is None:
        return False
    return track.close_up.likeness_in_any_focus(_close_up(view, track.die)) >= SAME_BEYOND_DOUBT


def _is_faint(die: Die, view: View) -> bool:
    top = view.around([die], 0.5)
    return 2 * count(top & view.solid) < count(top)


def _is_veiled(track: Track, view: View) -> bool:
    """Whether blur, glare or darkness may be hiding it."""
    place, now = view.around([track.die], 0.5), _close_up(view, track.die)
    unchanged = not count(place & (view.outlines | view.things | view.uncovered))
    if track.state == "hidden" and unchanged:
        return True
    dim = OTHER_LIGHT * np.median(view.thumbnail.picture[::6, ::6]) < np.median(
        view.rest.thumbnail.picture[::6, ::6]
    )
    return bool(dim or now.burnt_out or track.close_up.outline_likeness(now) >= SAME_BODY)
