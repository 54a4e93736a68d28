"""Catching dice in flight, which is what tells a second throw from dice moved by hand."""

import math

import cv2

from tableside_vision.dice import Die
from tableside_vision.read.throws.glimpse import Change, Mask
from tableside_vision.read.throws.portrait import Portrait
from tableside_vision.read.throws.rest import Lying, Rest, Sight, Survey, moved

STRIDE = 0.085
"""Seconds in which a rolling die gets clear of where it was."""
DISTURBED = 0.25
"""The share of a die's place that changes when the die leaves it."""
IN_PLACE = 0.8
ABSENT = 0.5
"""Likenesses between a die and its place in the frame of the flight."""


class Stir:
    """What is in one frame that was not in the last rest."""

    def __init__(self, sight: Sight, rest: Rest, change: Change) -> None:
        self.sight, self.change = sight, change
        self.lying = [moved(lying.die, change) for lying in rest.lying]
        self.hand = rest.shapes.hand(change.arrivals)
        self.loose = rest.shapes.loose(rest.shapes.without(change.arrivals, self.lying), self.hand)


class Lookout:
    """Follows every frame of a disturbance, to pick one that shows a throw truthfully."""

    def __init__(self, rest: Rest) -> None:
        self._shapes = rest.shapes
        self._handled: set[int] = set()
        self._occupied: list[Mask | None] = []
        self._looked = -math.inf

    def sees_flight(self, stir: Stir, after_gap: bool) -> bool:
        """Whether a die is loose where there was just bare table, and no lying die has been knocked yet.

        After a gap in the frames, anything may have happened, so only the frame itself is judged.
        """
        if stir.sight.seconds - self._looked < STRIDE:
            return False
        self._looked = stir.sight.seconds
        cover = self._shapes.cover
        if after_gap:
            self._occupied = []
        knocked = False
        for index, die in enumerate(stir.lying):
            if after_gap or cover(stir.hand, die.x, die.y):
                self._handled.add(index)
            knocked |= index not in self._handled and cover(stir.change.mask, die.x, die.y) > DISTURBED
        # A die that a hand has just put down is loose too, but the hand was there a moment ago.
        flying = any(all(cover(mask, *place) < DISTURBED for mask in self._occupied) for place in stir.loose)
        self._occupied = [stir.hand, stir.change.arrivals]
        return flying and not knocked


class Flight:
    """What a frame from between two rests proves about them."""

    def __init__(self, stir: Stir, survey: Survey) -> None:
        self._view, self._hand, self._shapes = stir.sight.view, stir.hand, survey.shapes
        self._after = survey.sight.view
        self._change = Change(survey.sight.glimpse, stir.sight.glimpse)
        self._passing = cv2.bitwise_and(stir.change.arrivals, self._change.arrivals)
        self.flying = len(self._shapes.loose(self._passing, stir.hand))
        """How many dice, or clusters of them, lay where none did before or afterwards."""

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
