"""Follows the sheet: where it lies, whether it may have changed, and what is on it once it is at rest."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import cv2
import numpy as np

from tableside_vision.cubes import SheetReading
from tableside_vision.dice import Frame
from tableside_vision.read.look import Look
from tableside_vision.read.sheet import Placement, find_sheet, follow_sheet
from tableside_vision.read.sheet.cube_maps import CubeMaps
from tableside_vision.read.sheet.pieces import find_pieces
from tableside_vision.read.sheet.reading import reading_of
from tableside_vision.read.table.masks import count, grown
from tableside_vision.read.table.stillness import DOUBTFUL_HOLD, LONG_PATIENCE, PATIENCE, SHEET_HOLD, Pause
from tableside_vision.read.table.thumbnail import Move
from tableside_vision.read.table.view import STILL_PIXELS, Change, View
from tableside_vision.sheets.layout import Layout

UNMOVED, FOLLOWED, BUMPED = 0.5, 1.5, 5
"""Millimetres. Up to the second it can be followed, and up to the third the camera may only have drifted."""
NOISE = 0.15
"""Millimetres. Within this the old placement is kept, and with it the work of flattening the sheet."""
DRIFT = 0.5
"""The same as the camera's move shows it, in a thumbnail's pixels."""
SOME_PRINT = 0.25
"""The likeness of the page to what it was, below which it has gone and is not just partly hidden."""
LINGER = 2.985
"""Seconds."""


@dataclass(frozen=True)
class KnownSheet:
    placement: Placement
    reading: SheetReading
    maps: CubeMaps
    """The cube network's, which spare it the parts that have not changed."""

    @classmethod
    def read(cls, frame: Frame, placement: Placement, earlier: Self | None = None) -> Self:
        """`earlier` saves time. It must be of the same sheet, in the same place."""
        found_pieces = find_pieces(frame, placement, earlier.maps if earlier else None)
        reading = reading_of(frame, placement, found_pieces, earlier.reading if earlier else None)
        return cls(placement, reading, found_pieces.cube_maps)

    @property
    def spaces(self) -> list[str | None]:
        return [cube.space for cube in self.reading.cubes]

    def distance_to(self, other: Placement) -> float:
        """Millimetres by which the furthest-moved corner has moved."""
        if other.layout is not self.placement.layout:
            return math.inf
        return float(np.hypot(*(other.corners - self.placement.corners).T).max()) / other.pixels_per_mm

    def unsure(self) -> Self:
        return replace(self, reading=replace(self.reading, sure=False))


class SheetTracker:
    def __init__(self, layouts: Sequence[Layout]) -> None:
        self._layouts = layouts
        self.sheet: KnownSheet | None = None
        self.disturbed = False
        """It may be other than as last reported."""
        self.adjusted = -math.inf
        """The time of the first frame since the camera's exposure or focus last was."""
        self._lingers_at = math.inf

    @property
    def placement(self) -> Placement | None:
        return self.sheet.placement if self.sheet else None

    def find(self, frame: Frame, seconds: float) -> SheetReading | None:
        placement = find_sheet(frame, self._layouts) if self._layouts else None
        return self._report(KnownSheet.read(frame, placement), seconds) if placement else None

    def is_newly_disturbed(self, change: Change) -> bool:
        if not self.sheet or self.disturbed:
            return False
        view, page = change.now, change.now.zones.page
        touched = view.is_hand(view.hand & page) or (change.hand_moved and count(change.before.hand & page))
        return bool(
            touched
            or count((change.things | view.uncovered & ~change.before.uncovered) & page) > STILL_PIXELS
            or change.shift > DRIFT
        )

    def lingering(self, seconds: float) -> Look:
        if not self.sheet or self.disturbed or seconds < self._lingers_at:
            return Look()
        self._lingers_at = math.inf
        return Look(sheet=self.sheet.reading, lingering=True, key=True)

    def read(self, change: Change, pause: Pause) -> tuple[Look, Move | None]:
        """What there is to report, if it is time; and the sheet's move in the frame, if it was bumped."""
        view, before, nothing = change.now, self.sheet, (Look(key=True), None)
        if not (before and self.disturbed and pause.has_lasted(view, SHEET_HOLD)):
            return nothing
        hand = view.is_hand((change.before.hand | view.hand) & view.zones.page)
        if (hand and change.hand_moved) or count(change.things & view.zones.page) > STILL_PIXELS:
            return nothing  # There will be another pause when all is still.
        if (sheet := self._again(before, view)) is None:
            if not pause.has_lasted(view, PATIENCE):
                return nothing
            self.sheet, self.disturbed = None, False
            return Look(sheet_lost=True, key=True), np.eye(3)
        bumped = before.distance_to(sheet.placement) > BUMPED
        if bumped and change.dice_moved:
            return nothing  # The dice cannot wait once the sheet has a new place.
        wait = 0.0 if sheet.reading.sure else DOUBTFUL_HOLD
        # Print that has moved, or is otherwise exposed, looks like a hand.
        if hand and not ((bumped or view.seconds < self.adjusted + LONG_PATIENCE) and sheet.reading.sure):
            sheet = sheet.unsure() if _hides_a_space(view) else sheet
            wait = DOUBTFUL_HOLD if sheet.reading.sure else LONG_PATIENCE
        if not pause.has_lasted(view, wait):
            return nothing
        move = sheet.placement.homography @ np.linalg.inv(before.placement.homography)
        return Look(sheet=self._report(sheet, view.seconds), key=True), move if bumped else None

    def read_now(self, view: View) -> SheetReading:
        """The best that can be said of a sheet that is not at rest. It changes nothing that is known."""
        assert self.sheet
        sheet = self._again(self.sheet, view) or self.sheet.unsure()
        return (sheet.unsure() if _hides_a_space(view) else sheet).reading

    def _report(self, sheet: KnownSheet, seconds: float) -> SheetReading:
        # A drifting camera has the sheet read again and again, and that must not put off the lingering.
        unmoved = self.sheet is not None and self.sheet.spaces == sheet.spaces
        self._lingers_at = min(self._lingers_at if unmoved else math.inf, seconds + LINGER)
        self.sheet, self.disturbed = sheet, False
        return sheet.reading

    def _again(self, before: KnownSheet, view: View) -> KnownSheet | None:
        """None if it has gone."""
        found = follow_sheet(view.frame, before.placement)
        if found is None or before.distance_to(found) > FOLLOWED:
            # After a bump, one end may have been followed to the next line along.
            candidates = filter(None, (found, find_sheet(view.frame, self._layouts)))
            found = max(candidates, key=lambda it: it.seen, default=None)
        if found is None:
            return KnownSheet.read(view.frame, before.placement).unsure() if _shows_some_print(view) else None
        found = before.placement if before.distance_to(found) <= NOISE else found
        # After any doubt, all of the sheet gets a fresh look.
        unchanged = before.reading.sure and before.distance_to(found) <= UNMOVED
        return KnownSheet.read(view.frame, found, before if unchanged else None)


def _hides_a_space(view: View) -> bool:
    return bool(count(~grown(~view.hand, 1) & view.zones.spaces))


def _shows_some_print(view: View) -> bool:
    before, now = (
        cv2.blur(it.detail, (3, 3))[view.zones.page > 0].ravel() - 128.0
        for it in (view.rest.thumbnail, view.thumbnail)
    )
    return bool(before @ now > SOME_PRINT * np.sqrt((before @ before) * (now @ now) + 1))
