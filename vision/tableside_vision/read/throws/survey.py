"""Reads a still view, and works out what has come and gone since the last rest."""

import statistics
from collections.abc import Sequence
from dataclasses import dataclass, replace

from tableside_vision.dice import Die
from tableside_vision.read.cocked import Stance
from tableside_vision.read.finder import Spot
from tableside_vision.read.throws.glimpse import Change
from tableside_vision.read.throws.intruders import Intruders
from tableside_vision.read.throws.portrait import Portrait
from tableside_vision.read.throws.rest import Lying, Rest, Sight, apart, moved
from tableside_vision.read.throws.search import search_all, search_changes, suspect
from tableside_vision.read.throws.shapes import Shapes
from tableside_vision.read.throws.stencil import Mask

SAME_DIE = 0.85
"""The likeness at which a die has not moved."""
SAME_BEYOND_DOUBT = 0.97
"""The likeness that outweighs the reader's giving the die another value."""
SAME_PLACE = 0.4
"""In dice."""
OTHER_SIZE = 1.35
"""Dice that differ from the known size by this factor are read again at their own."""
REMEMBERED = 12
"""Dice whose lean is kept."""


@dataclass(frozen=True)
class Survey:
    """A still view beside the rest before it. All places are in the newer view."""

    sight: Sight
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
    troubles_reader: bool = False
    """Something has arrived that the reader can neither read nor rule out."""
    stances: tuple[Stance, ...] = ()
    """Those of the new dice."""

    @property
    def shapes(self) -> Shapes:
        return self.sight.shapes(self.die_size)

    @property
    def dice_in_hand(self) -> bool:
        return any(self.shapes.cover(self.hand, die.x, die.y, reach=1) for die in self.new)

    @property
    def doubtful(self) -> bool:
        return bool(self.strays) or self.troubles_reader

    def as_rest(self, before: Rest | None) -> Rest:
        lying = tuple(self.sight.lying(die, real=True) for die in self.new)
        lying += tuple(it for it in self.stayed if not (it.buried and self.new))
        unobscured = self.sight.glimpse
        if before and (self.hand is not None or (self.buried and any(it.real for it in lying))):
            # What cannot be seen may be under the hand, and would pass for a throw when the hand lifts.
            lying += self.gone
            unobscured = before.unobscured
        else:
            lying += tuple(replace(it, real=False, buried=True) for it in self.buried)
        return Rest(
            self.sight,
            lying,
            self.die_size,
            unobscured,
            before.unobscured if before else None,
            (self.stances + before.stances)[:REMEMBERED] if before else (),
            () if self.new else tuple(it.die for it in self.gone),
        )


def first_survey(sight: Sight, die_size: float | None) -> Survey:
    """Whatever lies in the first still view was there all along."""
    dice = sight.window.within(search_all(sight, die_size).dice)
    return Survey(sight, _size(dice) or die_size, tuple(sight.lying(die, real=not die.doubt) for die in dice))


def take_survey(sight: Sight, before: Rest) -> Survey:
    """Read a still view, at the known size of die unless that leaves something unaccounted for."""
    change = Change(before.sight.glimpse, sight.glimpse)
    if before.die_size:
        survey = _survey(sight, before, change, before.die_size)
        if survey.die_size and max(ratio := survey.die_size / before.die_size, 1 / ratio) > OTHER_SIZE:
            return _survey(sight, before, change, survey.die_size)
        overlooked = survey.doubtful or (survey.unexplained and not survey.gone)
        if survey.hand is not None or _reads_new_dice(survey) or not overlooked:
            return survey
    afresh = _survey(sight, before, change, None)
    if _reads_new_dice(afresh):
        # Told their size, the reader misses fewer dice and is stricter about cocked ones.
        return _survey(sight, before, change, afresh.die_size)
    return survey if before.die_size else afresh


def _reads_new_dice(survey: Survey) -> bool:
    return any(not die.doubt for die in survey.new)


def _size(dice: tuple[Die, ...]) -> float | None:
    sizes = [die.size for die in dice if not die.doubt]
    return statistics.median(sizes) if sizes else None


def _survey(
    sight: Sight, before: Rest, change: Change, size_sought: float | None, suspects: Sequence[Spot] = ()
) -> Survey:
    found, window = search_changes(sight, before, change, size_sought, suspects), sight.window
    dice = window.within(found.dice)
    die_size = _size(dice) or before.die_size
    stayed, gone, new = _sort_dice(dice, sight, before, change)
    known = [*found.dice, *(lying.die for lying in stayed + gone)]
    shapes = sight.shapes(die_size)
    intruders = Intruders(sight, before, change, shapes, known)
    places = (Spot(x, y, shapes.die_size) for x, y in intruders.strays(new) if window.depth(x, y) > 0)
    strays = [spot for place in places if (spot := suspect(sight.view, place, found.dice))]
    if strays and not suspects and intruders.hand is None:
        return _survey(sight, before, change, size_sought, strays)
    buried = tuple(lying for lying in gone if intruders.bury(lying.die))
    # Clutter that the reader doubts every time is no reason to doubt a throw.
    troubles_reader = not found.complete or any(
        window.depth(it.x, it.y) > 0 and not _was_there(sight, before, change, it) for it in found.maybes
    )
    return Survey(
        sight,
        die_size,
        stayed,
        gone,
        new,
        intruders.hand,
        tuple((spot.x, spot.y) for spot in strays),
        intruders.anything,
        buried,
        troubles_reader,
        tuple(stance for die, stance in zip(found.dice, found.stances, strict=True) if _tells_lean(die, new)),
    )


def _tells_lean(die: Die, new: tuple[Die, ...]) -> bool:
    """Cocked ones too: they are outvoted, unless it is the camera that has tipped."""
    return die in new and die.doubt in (None, "cocked")


def _was_there(sight: Sight, before: Rest, change: Change, thing: Die | Spot) -> bool:
    portrait = Portrait(sight.view, thing.x, thing.y, thing.size)
    return portrait.likeness(before.sight.view, *change.place_before(thing.x, thing.y)) >= SAME_DIE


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
            stayed.append(sight.lying(there, lying.real or not there.doubt))
        else:
            stayed.append(lying)
    new = []
    for die in unclaimed:
        replaces = any(apart(die, lying.die) < SAME_PLACE for lying in gone)
        if not replaces and _was_there(sight, before, change, die):
            stayed.append(sight.lying(die, real=not die.doubt))  # It was there, but was not read.
        else:
            new.append(die)
    return tuple(stayed), tuple(gone), tuple(new)
