"""Decides whether new dice were thrown, or are old ones that were moved."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from tableside_vision.dice import Die, Reading
from tableside_vision.read.candidates import COLD, WARM
from tableside_vision.read.dice import FINDER_IS_SURE, find_dice
from tableside_vision.read.finder import AnyDieSpot, Spot, find_spots
from tableside_vision.read.look import Look
from tableside_vision.read.table.close_up import CloseUp
from tableside_vision.read.table.masks import Mask, count, grown
from tableside_vision.read.table.tracker import (
    SAME_DIE,
    SAME_PLACE,
    DiceChanges,
    Track,
    apart,
    likeness_between,
)
from tableside_vision.read.table.view import Change, View

# Distances are in dice.
JOSTLE = 0.6
"""A die that moved no further cannot have turned over and been mistaken for another."""
NUDGE, KNOCK = 2.0, 3.5

PUT_BACK = 1.185
"""Seconds from one rest to the next, in which dice can hardly be thrown and come to lie."""


@dataclass(frozen=True)
class Verdict:
    throw: Reading | None = None
    muddled: bool = False
    moved: tuple[Track, ...] = ()
    """Those of the missing dice that are among the new ones."""


def rolling_dice(view: View, moving: Mask) -> list[Spot]:
    """What looks like a die among the loose things that move, other than where one lay."""
    within = grown(moving & view.die_like, view.die / 4) & view.zones.near_dice
    spots = find_spots(view.frame, view.rest.die_size, view.as_in_frame(within)) if count(within) else []
    spots = [spot for spot in spots if not isinstance(spot, AnyDieSpot)]
    return [spot for spot in spots if all(apart(spot, die) > SAME_PLACE for die in view.rest.dice)]


def judge(changes: DiceChanges, earlier: Sequence[View], started: bool) -> Verdict:
    """`earlier` are the key frames since the last rest, which may have caught dice rolling."""
    new, missing = changes.new, [track for track in changes.missing if track.real]
    if not new:
        return Verdict(muddled=bool(changes.unread) and not count(changes.hand) and started)
    sure = changes.complete and not changes.unread and not any(_showed_more(it, changes) for it in earlier)
    if not started and any(track.real for track in changes.stayed):
        # The film began in mid-throw, so those that had stopped may belong to it.
        return _throw([*new, *(track.die for track in changes.stayed if track.real)], sure=False)
    view = changes.view
    began = (*earlier, view)[0].seconds
    held = [it.die for it in changes.taken if began - it.surely_gone < PUT_BACK]
    unknown = view.never_seen | view.around(held, SAME_PLACE / 2)
    revealed = [die for die in new if count(view.around([die], 0.3) & unknown)]
    if not missing and not revealed and not _faces(new) <= _faces(held):
        return _throw(new, sure)
    old = [*held, *(track.die for track in missing)]
    if flight := next((it for it in earlier if _shows_flight(it, changes, old)), None):
        return _seen_rolling(changes, missing, flight, sure)
    if missing:
        emptied = any(
            not any(_lay_in(it, track) for track in missing) and _lacks(it, changes) for it in earlier
        )
        return _not_seen_rolling(missing, new, sure and emptied)
    return Verdict(muddled=True) if len(revealed) == len(new) else _throw(new, sure=False)


def _stayed(view: View, changes: DiceChanges) -> Mask:
    return view.around((it.die for it in changes.stayed), 0.9, 2)


def _showed_more(view: View, changes: DiceChanges) -> bool:
    """Whether it had more dice than now lie there. One may be under the hand, or have been taken already."""
    others = view.die_like & ~view.around([*changes.new, *view.rest.dice], 1, 2)
    hand = view.hand | view.uncovered
    if count(others) < view.die**2 / 2:
        return False
    dice: list[Spot] = []
    for spot in rolling_dice(view, view.die_like & ~_stayed(view, changes)):
        # A fingertip looks a little like a die.
        hidden = count(changes.hand & view.around([spot], 0.5)) and not count(hand & view.around([spot], 1.5))
        if spot.heat >= (COLD if hidden else FINDER_IS_SURE) and all(
            apart(spot, other) > 1 for other in dice
        ):
            dice.append(spot)
    return len(dice) > len(changes.new)


def _shows_flight(view: View, changes: DiceChanges, old: Sequence[Die]) -> bool:
    size = changes.new[0].size
    spots = rolling_dice(view, Change(view, changes.view).things & ~_stayed(view, changes))
    spots = [spot for spot in spots if likeness_between(changes.view, view, spot) < SAME_DIE]
    if not spots or not _faces(changes.new) <= _faces(old):
        return bool(spots)
    # Tidying may half hide a die, or put it down and move it again. It lies flat meanwhile.
    spots = [spot for spot in spots if spot.heat >= WARM]
    spots = [spot for spot in spots if all(apart(spot, die) > JOSTLE for die in (*old, *changes.new))]
    found = find_dice(view.frame, size, view.as_in_frame(view.around(spots, 0.5)))
    flat = [die for die in found.dice if not die.doubt and _faces([die]) <= _faces(old)]
    return any(all(apart(spot, die) > SAME_PLACE for die in flat) for spot in spots)


def _seen_rolling(changes: DiceChanges, missing: Sequence[Track], flight: View, sure: bool) -> Verdict:
    """Something was thrown. Leave out the old dice that were only knocked or brushed."""
    thrown, moved, taken = list(changes.new), [], []
    for track in missing:
        old = track.die
        if _lay_in(flight, track):
            twin = _twin(old, thrown, KNOCK)
            if twin is None and track.state == "gone":
                return Verdict(muddled=True)  # It has turned over, and could be any of the new dice.
        else:
            lay = (die for die in thrown if likeness_between(flight, changes.view, die) >= SAME_DIE)
            twin = _twin(old, lay, NUDGE)
        if twin:
            thrown.remove(twin)
            moved.append(track)
            sure &= apart(old, twin) <= JOSTLE
        else:
            taken.append(old)
            sure &= not _twin(old, thrown, JOSTLE)  # It may only have been hidden.
    if not thrown or (_faces(thrown) == _faces(taken) and all(_twin(old, thrown, NUDGE) for old in taken)):
        return Verdict(muddled=True)  # A flick would look the same.
    return replace(_throw(thrown, sure), moved=tuple(moved))


def _lay_in(view: View, track: Track) -> bool:
    return track.close_up.likeness(CloseUp(view.frame, track.die.x, track.die.y, track.die.size)) >= 0.8


def _lacks(view: View, changes: DiceChanges) -> bool:
    return all(likeness_between(view, changes.view, die) < SAME_DIE for die in changes.new)


def _not_seen_rolling(missing: Sequence[Track], new: Sequence[Die], emptied: bool) -> Verdict:
    """Old dice went and new ones came: only their faces can tell. `emptied` if they were seen to go first."""
    others, moves = list(new), {}
    for reach in (JOSTLE, NUDGE):
        for track in missing:
            if track not in moves and (twin := _twin(track.die, others, reach)):
                others.remove(twin)
                moves[track] = reach
    gone = [track.die for track in missing if track.state == "gone" or track in moves]
    if not others:
        # Of a handful scooped up, the one die thrown may well fall near an old one of its own face.
        tidied = len(gone) == len(new) or max(moves.values()) == JOSTLE
        return Verdict(muddled=not tidied, moved=tuple(moves))
    if len(moves) == len(missing):  # They may have been thrown too, and have fallen much as they lay.
        return replace(_throw(others, sure=False), moved=tuple(moves))
    fresh = (_faces(new) - _faces(track.die for track in missing)).total()
    if not fresh and len(missing) == len(new):
        return Verdict(moved=tuple(missing))
    # Tidying may turn one die over, but hardly most of them.
    in_place = all(any(apart(die, track.die) < SAME_PLACE for track in missing) for die in new)
    thrown = (fresh > 1 and 2 * fresh > len(new)) or (emptied and fresh == len(new) < len(gone))
    return _throw(new, sure=emptied and not moves) if thrown and not in_place else Verdict(muddled=True)


def _twin(old: Die, dice: Iterable[Die], reach: float) -> Die | None:
    """The nearest die in reach with the same face. In the very place, glare may change its colour."""
    twins = [
        die
        for die in dice
        if die.value == old.value
        and apart(old, die) <= (reach if die.colour == old.colour else SAME_PLACE / 2)
    ]
    return min(twins, key=lambda die: apart(old, die), default=None)


def _faces(dice: Iterable[Die]) -> Counter[tuple[int, str]]:
    return Counter((die.value, die.colour) for die in dice)


def _throw(dice: Sequence[Die], sure: bool) -> Verdict:
    in_order = tuple(sorted(dice, key=lambda die: die.x))
    return Verdict(Reading(in_order, sure and not any(die.doubt for die in dice)))


def report(look: Look, changes: DiceChanges, verdict: Verdict) -> Look:
    """The look, with all that is to be said of the dice."""
    absent = [it for it in (*changes.taken, *changes.missing) if it.real and it not in verdict.moved]
    just_gone = any(it.state == "gone" and it in changes.missing for it in absent)
    if verdict.muddled or not (verdict.throw or just_gone):
        return replace(look, muddled=verdict.muddled)
    lying = [it.die for it in (*changes.stayed, *absent) if it.real and it.state != "gone"] + list(
        changes.new
    )
    return replace(
        look,
        throw=verdict.throw,
        cleared=not lying,
        picked_up=tuple(it.die for it in absent if it.state == "gone"),
        left=tuple(die for die in lying if not (verdict.throw and die in verdict.throw.dice)),
    )
