"""Catching dice in flight, which is what tells a second throw from dice moved by hand."""

import math

import cv2

from tableside_vision.dice import COLOURS, Die
from tableside_vision.read.faces import look_at
from tableside_vision.read.finder import Spot
from tableside_vision.read.throws.glimpse import Change
from tableside_vision.read.throws.portrait import Portrait
from tableside_vision.read.throws.rest import Lying, Rest, Sight, moved
from tableside_vision.read.throws.shapes import SOLID, TRACE_HALO, Shapes
from tableside_vision.read.throws.stencil import Mask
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
        self.hand = shapes.hand(shapes.crowded(change.traces), self.lying, shapes.islands(change.arrivals))
        # On busy print, a die changes no pixel by much, but it changes nearly all of them.
        solid = shapes.without(shapes.crowded(change.traces, SOLID), self.lying, TRACE_HALO)
        # At the border, a fingertip looks as loose as a die.
        self.loose = shapes.loose(change.arrivals, self.hand, at_border=False)
        self.loose += [
            place
            for place in shapes.loose(solid, self.hand, at_border=False)
            if not any(math.dist(place, other) < WITHIN_GRASP * shapes.die_size for other in self.loose)
        ]
        self._die_size = shapes.die_size

    def left_by_hand(self, x: float, y: float) -> bool:
        """Whether the loose thing here could be a die just put down, or the print where one was taken up."""
        vacated = any(math.dist((x, y), (die.x, die.y)) < die.size / 2 for die in self.lying)
        return vacated or self.shows_old_face(x, y)

    def shows_old_face(self, x: float, y: float) -> bool:
        """Whether the loose thing here could be one of the lying dice, carried and put down."""
        look = look_at(self.sight.view, look_at(self.sight.view, Spot(x, y, self._die_size)).spot)
        value, colour = int(look.values.argmax()), COLOURS[int(look.colours.argmax())]
        return any((die.value, die.colour) == (value, colour) for die in self.lying)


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
        motion = _motion(Change(last.sight.glimpse, stir.sight.glimpse), self._shapes)
        rolling = sum(
            cover(motion, *at) > ROLLING and not (cover(last.hand, *at, reach=0) and stir.left_by_hand(*at))
            for at in stir.loose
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
        motion = _motion(self._change, self._shapes)
        self._stir, self._places = (
            stir,
            [it for it in stir.loose if self._shapes.cover(motion, *it) > ROLLING],
        )
        self.flying = len(self._places)
        """How many dice, or clusters of them, were out of the hand and not yet as they came to lie."""

    @property
    def only_old_faces(self) -> bool:
        """What seems to fly may be dice that were put down, and later moved again."""
        return all(self._stir.shows_old_face(*place) for place in self._places)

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


def _motion(change: Change, shapes: Shapes) -> Mask:
    return cv2.bitwise_or(change.mask, shapes.crowded(change.traces, SOLID))
