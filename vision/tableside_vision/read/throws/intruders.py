"""Whatever has come into a still view and is not a die that was read: a hand, or a die that was not."""

import math
from collections.abc import Sequence

import cv2

from tableside_vision.dice import Die
from tableside_vision.read.throws.glimpse import Change
from tableside_vision.read.throws.portrait import Portrait, same_colour_beside
from tableside_vision.read.throws.rest import Rest, Sight
from tableside_vision.read.throws.shapes import SOLID, TRACE_HALO, Shapes

SURROUNDINGS = 2.5
CLEAR = 0.85
"""Both in dice."""
NEW_LAMP = 1.4
"""A change of brightness by this factor leaves traces everywhere."""
VEILED = 0.06
TINGED = 0.2
"""The shares of a die's surroundings that differ in grain, and in hue, when something lies over it."""
PIPS = 0.25
"""The spottiness that tells an overlooked die from the long shadow of its neighbour."""
SOMETHING = 12
"""Pixels of a glimpse."""


class Intruders:
    def __init__(
        self, sight: Sight, before: Rest, change: Change, shapes: Shapes, dice: Sequence[Die]
    ) -> None:
        """`dice` are all those whose coming or going is known of."""
        self._sight, self._before, self._change, self._shapes, self._dice = (
            sight,
            before,
            change,
            shapes,
            dice,
        )
        traces, arrivals = change.traces, change.arrivals
        brightnesses = sight.glimpse.brightness, before.sight.glimpse.brightness
        if max(brightnesses) > NEW_LAMP * min(brightnesses):
            crowded = shapes.crowded(arrivals)
        else:
            crowded = shapes.crowded(traces)
        if before.unobscured is not before.sight.glimpse:
            # A resting hand leaves traces when it goes, too, and only an older rest can tell.
            since_unobscured = Change(before.unobscured, sight.glimpse)
            crowded = cv2.bitwise_and(crowded, shapes.crowded(since_unobscured.traces))
            traces = cv2.bitwise_and(traces, since_unobscured.traces)
            arrivals = cv2.bitwise_and(arrivals, since_unobscured.arrivals)
        # Where spare cubes lay, and a die or two beside it, are together as long as a hand.
        vacated = cv2.subtract(shapes.islands(change.mask), shapes.islands(change.arrivals))
        self.hand = None if before.was_dark_beside(sight) else shapes.hand(crowded, dice, vacated)
        if self.hand is not None and before.earlier:
            # If a hand went unnoticed in the last rest, the bare table that it left is no hand.
            since_earlier = shapes.crowded(Change(before.earlier, sight.glimpse).traces)
            if shapes.hand(since_earlier, dice) is None:
                self.hand = None
        # On busy print, a die changes no pixel by much, but it changes nearly all of them.
        solid = shapes.without(shapes.crowded(traces, SOLID), dice, TRACE_HALO)
        self._things = cv2.bitwise_or(solid, shapes.without(arrivals, dice))
        self._veil = shapes.without(crowded, dice, TRACE_HALO)

    @property
    def anything(self) -> bool:
        return cv2.countNonZero(self._things) >= SOMETHING

    def strays(self, new: Sequence[Die]) -> list[tuple[float, float]]:
        """The places of things that could be dice."""
        loose = self._shapes.loose(self._things, self.hand, at_border=True)
        places = [place for place in loose if not self._is_shadow(*place)]
        return places + [place for die in new for place in self._twins(die)[:1]]

    def bury(self, die: Die) -> bool:
        """Whether the table has changed all around the die's place, if too faintly to be called a hand."""
        if self._shapes.cover(self._veil, die.x, die.y, SURROUNDINGS) > VEILED:
            return True
        tinged = self._shapes.without(self._change.tinged, self._dice)
        return self._shapes.cover(tinged, die.x, die.y, SURROUNDINGS) > TINGED

    def _twins(self, die: Die) -> list[tuple[float, float]]:
        """Two dice of one colour that touch are easily read as one, and leave little else unexplained."""
        was_at = self._change.place_before(die.x, die.y)
        return [
            (place.real, place.imag)
            for place in same_colour_beside(self._sight.view, self._before.sight.view, die, was_at)
            if all(abs(place - complex(other.x, other.y)) > CLEAR * other.size for other in self._dice)
            and self._shapes.cover(self._change.traces, place.real, place.imag, reach=0.3) > SOLID
        ]

    def _is_shadow(self, x: float, y: float) -> bool:
        size = self._shapes.die_size
        if not any(math.hypot(die.x - x, die.y - y) < SURROUNDINGS * size for die in self._dice):
            return False
        earlier = Portrait(self._before.sight.view, *self._change.place_before(x, y), size)
        return Portrait(self._sight.view, x, y, size).spottiness(earlier) < PIPS
