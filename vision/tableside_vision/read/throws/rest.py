"""The table at rest, and a survey of what has come and gone since it was last at rest."""

import math
import statistics
from dataclasses import dataclass, replace

import cv2

from tableside_vision.dice import Die, Frame, Reading
from tableside_vision.read.dice import read_dice
from tableside_vision.read.throws.area import Window
from tableside_vision.read.throws.glimpse import Change, Glimpse, Mask
from tableside_vision.read.throws.portrait import Portrait
from tableside_vision.read.throws.shapes import TRACE_HALO, Shapes

SAME_DIE = 0.85
"""The likeness at which a die has not moved."""
SAME_BEYOND_DOUBT = 0.97
"""The likeness that outweighs the reader's giving the die another value."""
SAME_PLACE = 0.4
SURROUNDINGS = 2.5
"""Both in dice."""
VEILED = 0.06
"""The share of a die's surroundings that differs when something lies over it."""
USUAL_DIE = 1 / 16
"""Share of the view's longer side, until a die has been read."""
UNEXPLAINED_PIXELS = 12
LIGHT_LEAP = 3.0
"""When the light grows by this factor, things appear that were there all along."""


@dataclass(frozen=True)
class Sight:
    """The watched part of one frame."""

    view: Frame
    glimpse: Glimpse
    seconds: float

    def kept(self) -> "Sight":
        """A copy that outlives the camera's buffer."""
        return replace(self, view=self.view.copy())


@dataclass(frozen=True)
class Lying:
    """A die that is known to be on the table."""

    die: Die
    portrait: Portrait
    real: bool
    """False for a doubtful one that nobody threw, which may be a knot in the wood."""
    buried: bool = False
    """It is thought to have gone, but is no throw should it turn up again just as it lay."""


@dataclass(frozen=True)
class Rest:
    """The table as it was when last everything was still."""

    sight: Sight
    lying: tuple[Lying, ...]
    sure: bool
    die_size: float | None
    unobscured: Glimpse
    """The last rest with no hand in view."""

    def was_dark_beside(self, sight: Sight) -> bool:
        return sight.glimpse.brightness > LIGHT_LEAP * self.sight.glimpse.brightness

    @property
    def has_dice(self) -> bool:
        return any(lying.real for lying in self.lying)

    @property
    def shapes(self) -> Shapes:
        return _shapes(self.sight, self.die_size)


@dataclass(frozen=True)
class Survey:
    """A still view beside the rest before it. All places are in the newer view."""

    sight: Sight
    reading: Reading
    die_size: float | None
    stayed: tuple[Lying, ...]
    gone: tuple[Lying, ...] = ()
    new: tuple[Die, ...] = ()
    hand: Mask | None = None
    strays: tuple[tuple[float, float], ...] = ()
    """Things as big as dice that have arrived, and that the reader did not report."""
    unexplained: bool = False
    """Something, however small, has arrived and is no die."""
    buried: tuple[Lying, ...] = ()
    """Those of the gone that have not left bare table behind, so that a hand unseen may be over them."""

    @property
    def shapes(self) -> Shapes:
        return _shapes(self.sight, self.die_size)

    @property
    def dice_in_hand(self) -> bool:
        return any(self.shapes.cover(self.hand, die.x, die.y, reach=1) for die in self.new)

    def as_rest(self, before: Rest | None) -> Rest:
        lying = tuple(_lying(die, self.sight, real=True) for die in self.new)
        lying += tuple(it for it in self.stayed if not (it.buried and self.new))
        unobscured = self.sight.glimpse
        if before and self.hand is not None:
            # What cannot be seen may be under the hand, and would pass for a throw when the hand lifts.
            lying += self.gone
            unobscured = before.unobscured
        else:
            lying += tuple(replace(it, real=False, buried=True) for it in self.buried)
        return Rest(self.sight, lying, self.reading.sure, self.die_size, unobscured)


def take_survey(sight: Sight, before: Rest | None, window: Window) -> Survey:
    """Read a still view, at the known size of die unless that leaves something unaccounted for."""
    die_size = before.die_size if before else None
    survey = _survey(sight, before, window, die_size)
    if before and die_size and survey.hand is None and not _reads_new_dice(survey):
        newly_unsure = before.sure and not survey.reading.sure
        if newly_unsure or survey.strays or (survey.unexplained and not survey.gone):
            afresh = _survey(sight, before, window, None)
            if _reads_new_dice(afresh):
                return afresh
    return survey


def moved(die: Die, change: Change) -> Die:
    """The die where it is in the newer view, if only the camera has moved."""
    x, y = change.place_now(die.x, die.y)
    return replace(die, x=round(x), y=round(y))


def apart(one: Die, other: Die) -> float:
    """The distance between two dice, in dice."""
    return 2 * math.hypot(one.x - other.x, one.y - other.y) / (one.size + other.size)


def _reads_new_dice(survey: Survey) -> bool:
    return any(not die.doubt for die in survey.new)


def _survey(sight: Sight, before: Rest | None, window: Window, die_size: float | None) -> Survey:
    reading = read_dice(sight.view, die_size)
    dice = window.within(reading.dice)
    sizes = [die.size for die in dice if not die.doubt]
    if before is None:
        lying = tuple(_lying(die, sight, real=not die.doubt) for die in dice)
        return Survey(sight, reading, statistics.median(sizes) if sizes else None, lying)

    die_size = statistics.median(sizes) if sizes else before.die_size
    change = Change(before.sight.glimpse, sight.glimpse)
    stayed, gone, new = _sort_dice(dice, sight, before, change)
    shapes = _shapes(sight, die_size)
    known = [*reading.dice, *(lying.die for lying in stayed + gone)]
    crowded, arrivals = shapes.crowded(change.traces), change.arrivals
    if before.unobscured is not before.sight.glimpse:
        # A resting hand leaves traces when it goes, too, and only an older rest can tell.
        since_unobscured = Change(before.unobscured, sight.glimpse)
        crowded = cv2.bitwise_and(crowded, shapes.crowded(since_unobscured.traces))
        arrivals = cv2.bitwise_and(arrivals, since_unobscured.arrivals)
    hand = None if before.was_dark_beside(sight) else shapes.hand(crowded, known)
    veiled = shapes.without(crowded, known, TRACE_HALO)
    unknown = cv2.bitwise_or(veiled, shapes.without(arrivals, known))
    buried = tuple(it for it in gone if shapes.cover(veiled, it.die.x, it.die.y, SURROUNDINGS) > VEILED)
    strays = tuple(place for place in shapes.loose(unknown, hand, at_border=True) if window.depth(*place) > 0)
    unexplained = cv2.countNonZero(unknown) >= UNEXPLAINED_PIXELS
    return Survey(sight, reading, die_size, stayed, gone, new, hand, strays, unexplained, buried)


def _sort_dice(
    dice: tuple[Die, ...], sight: Sight, before: Rest, change: Change
) -> tuple[tuple[Lying, ...], tuple[Lying, ...], tuple[Die, ...]]:
    """Which have stayed, gone and come. Their looks decide, so that a slip of the reader's is no throw."""
    stayed, gone, unclaimed = [], [], list(dice)
    for earlier in before.lying:
        lying = replace(earlier, die=moved(earlier.die, change))
        there = next((die for die in unclaimed if apart(die, lying.die) < SAME_PLACE), None)
        disputed = there is not None and (there.value, there.colour) != (lying.die.value, lying.die.colour)
        likeness = lying.portrait.likeness(sight.view, lying.die.x, lying.die.y)
        if likeness < (SAME_BEYOND_DOUBT if disputed else SAME_DIE):
            if lying.real:
                gone.append(lying)
            elif lying.buried:
                stayed.append(lying)
        elif there:
            unclaimed.remove(there)
            stayed.append(_lying(there, sight, lying.real or not there.doubt))
        else:
            stayed.append(lying)
    new = []
    for die in unclaimed:
        replaces = any(apart(die, lying.die) < SAME_PLACE for lying in gone)
        portrait = Portrait(sight.view, die.x, die.y, die.size)
        if (
            not replaces
            and portrait.likeness(before.sight.view, *change.place_before(die.x, die.y)) >= SAME_DIE
        ):
            stayed.append(Lying(die, portrait, real=not die.doubt))  # It was there, but was not read.
        else:
            new.append(die)
    return tuple(stayed), tuple(gone), tuple(new)


def _lying(die: Die, sight: Sight, real: bool) -> Lying:
    return Lying(die, Portrait(sight.view, die.x, die.y, die.size), real)


def _shapes(sight: Sight, die_size: float | None) -> Shapes:
    return Shapes(sight.glimpse.scale, die_size or USUAL_DIE * max(sight.view.shape))
