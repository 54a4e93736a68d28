"""Tells a hand over the sheet from moved cubes, from a change of light, and from the sheet's having moved."""

import cv2
import numpy as np
from cv2.typing import MatLike

from tableside_vision.read.table.view import SheetView
from tableside_vision.read.throws.glimpse import Change, Glimpse
from tableside_vision.read.throws.stencil import Mask

ASTRAY = 1.0
"""Millimetres by which the whole picture may shake and be the same."""

# In square millimetres.
FINGER = 500
"""The least that is taken for a hand, if it reaches in from beyond the rim."""
FIST = 4000
"""The same if it does not. An arm may be the colour of the table."""
FINGERTIP = 120
"""The least of it that must be over the page."""

CROWDED = 0.25
"""The share of a neighbourhood that bears traces where a hand hides print."""
EVERYWHERE = 0.75
"""When changes span this share of the page, it is the page that has moved."""
SAME_PRINT = 0.8
"""The likeness at which print is only lit differently."""
UNCOVERED = 8
"""Paper is brighter than what lay on it by at least so many of a glimpse's steps."""

_JOIN = np.ones((5, 5), np.uint8)
_FIDGET = np.ones((11, 11), np.uint8)


class Cover:
    """What has come over the sheet since it was `bare`."""

    def __init__(self, view: SheetView, bare: Glimpse, now: Glimpse, *, same_table: bool = True) -> None:
        """If the sheet has been followed to another part of the table, the rim says nothing."""
        self._view, self._bare, self._now = view, bare, now
        change = Change(bare, now)
        self.adrift = view.shift(change) > ASTRAY
        """The sheet is no longer where the view has it."""
        self.mask = np.zeros_like(view.page)
        """Hands, and things as large."""
        # Over faint print a hand changes few outlines by much, but it changes the hue, and many by a little.
        tinged = cv2.compare(cv2.erode(change.tinged, _JOIN), np.zeros_like(view.page), cv2.CMP_GT)
        crowded = cv2.threshold(cv2.blur(change.traces, _JOIN.shape), 255 * CROWDED, 255, cv2.THRESH_BINARY)[
            1
        ]
        changed = cv2.bitwise_or(cv2.bitwise_or(change.mask, tinged), crowded)
        if not same_table:
            changed = cv2.bitwise_and(changed, cv2.erode(view.page, _JOIN))
        joined = cv2.morphologyEx(changed, cv2.MORPH_CLOSE, _JOIN)
        for outline in cv2.findContours(joined, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            self._weigh(cv2.convexHull(outline))

    @property
    def reach(self) -> Mask:
        """As far as it may stir and still be at rest."""
        return cv2.dilate(self.mask, _FIDGET)

    @property
    def hides_a_space(self) -> bool:
        return bool(cv2.bitwise_and(cv2.erode(self.mask, _JOIN), self._view.spaces).any())

    def goes_beyond(self, reach: Mask) -> bool:
        return self._area(cv2.bitwise_and(cv2.subtract(self.mask, reach), self._view.page)) >= FINGERTIP

    def _weigh(self, hull: MatLike) -> None:
        left, top, wide, tall = cv2.boundingRect(hull)
        reaches_in = min(left, top, self.mask.shape[1] - left - wide, self.mask.shape[0] - top - tall) <= 2
        if cv2.contourArea(hull) * self._view.mm_per_pixel**2 < (FINGER if reaches_in else FIST):
            return
        thing = cv2.fillConvexPoly(np.zeros_like(self.mask), hull, (255,))
        over = cv2.bitwise_and(thing, self._view.page)
        if self._area(over) < FINGERTIP or self._likeness(over) > SAME_PRINT:
            return
        if self._area(over) > EVERYWHERE * self._area(self._view.page):
            self.adrift = True
        elif not self._is_uncovered(over):
            self.mask = cv2.bitwise_or(self.mask, thing)

    def _area(self, mask: Mask) -> float:
        return cv2.countNonZero(mask) * self._view.mm_per_pixel**2

    def _likeness(self, where: Mask) -> float:
        # Blurred, since fine print looks quite different when it has shifted by half a pixel.
        bare, now = (cv2.blur(it.grey, (3, 3))[where > 0] - np.float32(128) for it in (self._bare, self._now))
        return float(bare @ now / np.sqrt((bare @ bare) * (now @ now) + 1))

    def _is_uncovered(self, where: Mask) -> bool:
        """A hand that was there when the sheet was found has gone, leaving brighter paper and more print."""
        elsewhere = cv2.subtract(self._view.page, where)
        # In blue, since skin is as bright as paper in red.
        bare, now = (
            cv2.mean(it.levels, where)[0] - cv2.mean(it.levels, elsewhere)[0]
            for it in (self._bare, self._now)
        )
        if now - bare < UNCOVERED:
            return False
        return bool(np.median(self._now.edges[where > 0]) >= np.median(self._bare.edges[where > 0]) - 1)
