"""One frame of the sheet, and all that can be worked out from it, each part only when it is needed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from tableside_vision.cubes import SheetReading
from tableside_vision.dice import Frame
from tableside_vision.read.sheet import Placement, find_sheet, follow_sheet
from tableside_vision.read.sheet.pieces import look
from tableside_vision.read.sheet.reading import reading_of
from tableside_vision.read.sheet.survey import Survey
from tableside_vision.read.table.cover import ASTRAY, Cover
from tableside_vision.read.table.view import SheetView
from tableside_vision.read.throws.glimpse import STILL_PIXELS, Change, Glimpse
from tableside_vision.read.throws.stencil import Mask
from tableside_vision.sheets.layout import Layout


@dataclass(frozen=True)
class Rest:
    """The sheet as it was last reported."""

    placement: Placement
    reading: SheetReading
    survey: Survey
    view: SheetView
    glimpse: Glimpse
    fixture: Mask
    """Where a hand or a mug has stayed so long that it is part of the table."""
    bare: Frame
    """The flattened sheet, with what was last seen under the fixture."""

    @classmethod
    def first(cls, frame: Frame, placement: Placement) -> "Rest":
        view, sight = SheetView(placement), look(frame, placement)
        flat, reading = view.flatten(frame), reading_of(frame, placement, sight)
        return cls(placement, reading, sight.survey, view, view.glimpse(flat), np.zeros_like(view.page), flat)

    @cached_property
    def bare_glimpse(self) -> Glimpse:
        return self.view.glimpse(self.bare)


class Still:
    """A frame beside the last rest."""

    def __init__(self, frame: Frame, seconds: float, rest: Rest, layouts: Sequence[Layout]) -> None:
        self.frame, self.seconds, self._rest, self._layouts = frame, seconds, rest, layouts
        self._flat = rest.view.flatten(frame)
        self.glimpse = rest.view.glimpse(self._flat)

    @cached_property
    def cover(self) -> Cover:
        return Cover(self._rest.view, self._rest.bare_glimpse, self.glimpse)

    @cached_property
    def has_hand(self) -> bool:
        return not self.cover.adrift and self.cover.goes_beyond(self._rest.fixture)

    def is_like(self, earlier: Glimpse, fixture: Mask, leeway: float = 1.0) -> bool:
        """What is in the `fixture` may fidget, but must still be there."""
        change = Change(earlier, self.glimpse, leeway)
        if self._rest.view.shift(change) > ASTRAY * leeway:
            return False
        changed = cv2.bitwise_and(change.mask, self._rest.view.page)
        if cv2.countNonZero(changed) <= STILL_PIXELS:
            return True
        if cv2.countNonZero(cv2.subtract(changed, fixture)) > STILL_PIXELS:
            return False
        return 2 * cv2.countNonZero(self.cover.reach) > cv2.countNonZero(fixture)

    @cached_property
    def examined(self) -> "Examined | None":
        """With the sheet found again and read. None if it has gone."""
        before, view, flat, cover = self._rest, self._rest.view, self._flat, self.cover
        found = self._find_again()
        if found is None and cover.adrift:
            return None
        placement = found or before.placement
        if placement.layout is not before.placement.layout:
            return Examined(Rest.first(self.frame, placement), hand=False, hidden=False)
        if not view.suits(placement):
            view = SheetView(placement)
            flat = view.flatten(self.frame)
            cover = Cover(view, before.bare_glimpse, view.glimpse(flat), same_table=False)
        # After any doubt, all of the sheet gets a fresh look.
        earlier = before.survey if view is before.view and before.reading.sure else None
        sight = look(self.frame, placement, earlier)
        reading = reading_of(self.frame, placement, sight)
        reading = replace(reading, sure=reading.sure and found is not None)
        covered = cv2.resize(cover.reach, flat.shape[1::-1], interpolation=cv2.INTER_NEAREST)
        bare = np.asarray(cv2.copyTo(before.bare, covered, flat.copy()), np.uint8)
        rest = Rest(placement, reading, sight.survey, view, view.glimpse(flat), cover.reach, bare)
        return Examined(rest, cover.goes_beyond(before.fixture), cover.hides_a_space)

    def _find_again(self) -> Placement | None:
        followed = follow_sheet(self.frame, self._rest.placement)
        if followed and self._rest.view.suits(followed) and not self.cover.adrift:
            return followed
        # After a bump, one end may have been followed to the next line along.
        candidates = filter(None, (followed, find_sheet(self.frame, self._layouts)))
        return max(candidates, key=lambda it: it.seen, default=None)


@dataclass(frozen=True)
class Examined:
    rest: Rest
    """What the watcher will know if this frame turns out to show the sheet at rest."""
    hand: bool
    """Something has come over the sheet that is not yet part of the table."""
    hidden: bool
    """That, or the fixture, is over a space."""
