"""Decides whether what changed between two rests was a throw, and which dice were thrown."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from tableside_vision.dice import Die, Reading
from tableside_vision.read.throws.flight import Flight
from tableside_vision.read.throws.rest import Rest, apart
from tableside_vision.read.throws.survey import Survey

# Distances are in dice.
JOSTLE = 0.6
"""A die that moved no further cannot have turned over and been mistaken for another."""
NUDGE = 2.0
KNOCK = 3.5

PLAINLY_TIDIED = 3
"""So many dice seldom fall the same way twice."""
PUT_BACK = 1.185
"""Seconds from one rest to the next, in which dice can hardly be thrown and come to lie."""


@dataclass(frozen=True)
class Verdict:
    throw: Reading | None = None
    muddled: bool = False
    cleared: bool = False


_NOTHING = Verdict()
_MUDDLED = Verdict(muddled=True)


def judge(before: Rest, survey: Survey, flight: Flight | None) -> Verdict:
    """`flight` is from a frame between the two, if one caught something on the move."""
    if not survey.new:
        if survey.strays and survey.troubles_reader and survey.hand is None:
            return _MUDDLED
        emptied = bool(survey.gone) and not any(lying.real for lying in survey.stayed)
        return Verdict(cleared=emptied and survey.hand is None)
    if before.was_dark_beside(survey.sight):
        return _MUDDLED
    sure = not survey.doubtful and survey.hand is None  # A hand may be hiding more dice.
    if flight and not (_faces(survey.new) <= _faces(it.die for it in survey.gone) and flight.only_old_faces):
        return _seen_in_flight(survey, flight, sure)
    surfaced = [it for it in survey.stayed if it.buried and _twin(it.die, survey.new, NUDGE)]
    if surfaced and len(survey.new) > len(surfaced) + len(survey.gone):
        return _throw(survey.new, sure=False)  # More likely a die has fallen where a cleared one lay.
    if gone := [lying.die for lying in (*survey.gone, *surfaced)]:
        return _unseen(gone, survey.new)
    # They may never have left the grasp of a hand that could not be told from the table.
    soon = survey.sight.seconds - before.sight.seconds < PUT_BACK
    held = before.taken if soon else [it.die for it in survey.stayed if it.buried]
    return _throw(survey.new, sure and not _faces(survey.new) <= _faces(held))


def _seen_in_flight(survey: Survey, flight: Flight, sure: bool) -> Verdict:
    """Something was thrown. Leave out the old dice that were only knocked or brushed."""
    thrown, taken = list(survey.new), []
    for lying in survey.gone:
        old = lying.die
        if flight.left_lying(lying):
            twin = _twin(old, thrown, KNOCK)
            if twin is None:
                return _MUDDLED  # It has turned over, and could be any of the new dice.
        else:
            twin = _twin(old, filter(flight.already_held, thrown), NUDGE)
        if twin:
            thrown.remove(twin)
            sure &= apart(old, twin) <= JOSTLE
        else:
            taken.append(old)
            sure &= not _twin(old, thrown, JOSTLE)  # It may only have been hidden, or lost a neighbour.
    # A die can fall just as an old one lay.
    returned = [lying.die for lying in survey.stayed if lying.real and taken and flight.lacked(lying)]
    if not thrown:
        return _MUDDLED
    if _faces(thrown) == _faces(taken):
        if all(_twin(old, thrown, NUDGE) for old in taken):
            return _MUDDLED  # A flick would look the same.
        sure &= len(thrown) < PLAINLY_TIDIED or flight.flying > 1
        sure &= not any(map(flight.already_held, thrown))  # Tidying moves them one by one.
    return _throw(thrown + returned, sure and not returned)


def _unseen(gone: Sequence[Die], new: Sequence[Die]) -> Verdict:
    """Old dice went and new ones came, and none was seen in flight: only their faces can tell."""
    others, moves = list(new), []
    for old in gone:
        if twin := _twin(old, others, NUDGE):
            others.remove(twin)
            moves.append(apart(old, twin))
    if not others:
        # Of a handful scooped up, the one die thrown may well fall near an old one of its own face.
        return _NOTHING if len(gone) == len(new) or max(moves) <= JOSTLE else _MUDDLED
    if len(moves) == len(gone):
        return _throw(others, sure=False)  # They may have been thrown too, and have fallen much as they lay.
    fresh = (_faces(new) - _faces(gone)).total()
    if not fresh:
        return _NOTHING if len(gone) == len(new) else _MUDDLED
    # Tidying may turn one die over, but hardly most of them.
    return _throw(new, sure=False) if fresh > 1 and 2 * fresh > len(new) else _MUDDLED


def _twin(old: Die, dice: Iterable[Die], reach: float) -> Die | None:
    """The nearest die within reach that shows the same face."""
    twins = (die for die in dice if (die.value, die.colour) == (old.value, old.colour))
    return min(
        (die for die in twins if apart(old, die) <= reach), key=lambda die: apart(old, die), default=None
    )


def _faces(dice: Iterable[Die]) -> Counter[tuple[int, str]]:
    return Counter((die.value, die.colour) for die in dice)


def _throw(dice: Sequence[Die], sure: bool) -> Verdict:
    return Verdict(Reading(tuple(dice), sure and not any(die.doubt for die in dice)))
