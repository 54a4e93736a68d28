"""Catching dice in flight, which is what tells a second throw from dice moved by hand."""

import math

import cv2

from tableside_vision.dice import Die
from tableside_vision.read.throws.glimpse import Change
from tableside_vision.read.throws.portrait import Portrait
from tableside_vision.read.throws.rest import Lying, Rest, Sight, moved
from tableside_vision.read.throws.survey import Survey

STRIDE = 0.085
"""Seconds in which a rolling die is sure to look different."""
DISTURBED = 0.25
"""The share of a die's place that changes when the die leaves it."""
ROLLING = 0.12
"""The same when it only turns over."""
WITHIN_GRASP = 1.5
"""In dice. A hand sweeps up more than it covers."""
IN_PLACE = 0.8
ABSENT = 0.5
"""Likenesses between a die and its place in the frame of the flight."""


class Stir:
    """What is in one frame that was not in the last rest."""

    def __init__(self, sight: Sight, rest: Rest, change: Change) -> None:
        self.sight, self.change = sight, change
        self.lying = [moved(lying.die, change) for lying in rest.lying if lying.real]
        shapes = rest.shapes
        self.hand = shapes.hand(shapes.crowded(change.traces), self.lying)
        # At the border, a fingertip looks as loose as a die.
        self.loose = shapes.loose(change.arrivals, self.hand, at_border=False)


class Lookout:
    """Follows the frames of a disturbance, to pick one that shows a throw truthfully."""

    def __init__(self, rest: Rest) -> None:
        self._shapes = rest.shapes
        self._handled: set[int] = set()
        self._last: Stir | None = None
        self._saw_one = False

    def sees_flight(self, stir: Stir, after_gap: bool) -> bool:
        """Whether dice are moving by themselves, and no lying die has been knocked yet.

        After a gap in the frames anything may have happened, so only the frame itself is judged.
        """
        last, cover = self._last, self._shapes.cover
        stride = stir.sight.seconds - last.sight.seconds if last else math.inf
        if stride < STRIDE:
            return False
        self._last = stir
        knocked = False
        for index, die in enumerate(stir.lying):
            if after_gap or cover(stir.hand, die.x, die.y, reach=WITHIN_GRASP):
                self._handled.add(index)
            knocked |= index not in self._handled and cover(stir.change.mask, die.x, die.y) > DISTURBED
        if knocked or not stir.loose:
            return False
        if after_gap or last is None:
            return True
        # A die that has just been put down is loose too, but the hand was there a moment ago.
        motion = Change(last.sight.glimpse, stir.sight.glimpse).mask
        rolling = sum(
            cover(motion, *at) > ROLLING and not cover(last.hand, *at, reach=0) for at in stir.loose
        )
        # More dice are better proof, and if the frames come quickly the next may show them.
        can_wait = rolling == 1 and stir.hand is not None and stride < 1.5 * STRIDE and not self._saw_one
        self._saw_one |= can_wait
        return rolling > 0 and not can_wait


class Flight:
    """What a frame from between two rests proves about them."""

    def __init__(self, stir: Stir, survey: Survey) -> None:
        self._view, self._hand, self._shapes = stir.sight.view, stir.hand, survey.shapes
        self._after = survey.sight.view
        self._change = Change(survey.sight.glimpse, stir.sight.glimpse)
        self._passing = cv2.bitwise_and(stir.change.arrivals, self._change.arrivals)
        self.flying = sum(self._shapes.cover(self._change.mask, *place) > ROLLING for place in stir.loose)
        """How many dice, or clusters of them, were out of the hand and not yet as they came to lie."""

    def hid(self, die: Die) -> bool:
        return self._shapes.cover(self._hand, *self._change.place_now(die.x, die.y)) > 0

    def left_lying(self, lying: Lying) -> bool:
        return self._likeness(lying.portrait, lying.die) >= IN_PLACE

    def lacked(self, lying: Lying) -> bool:
        """Whether the die's place was in plain view, and bare."""
        crossed = self._shapes.cover(
            self._passing, *self._change.place_now(lying.die.x, lying.die.y), reach=1
        )
        return (
            not self.hid(lying.die) and crossed < 0.1 and self._likeness(lying.portrait, lying.die) < ABSENT
        )

    def already_held(self, die: Die) -> bool:
        """Whether a die that is new since the last rest was lying just so while others flew."""
        return self._likeness(Portrait(self._after, die.x, die.y, die.size), die) >= IN_PLACE

    def _likeness(self, portrait: Portrait, die: Die) -> float:
        return portrait.likeness(self._view, *self._change.place_now(die.x, die.y))
