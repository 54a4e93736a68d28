"""Reads the dice in one frame. docs/dice-reader.md explains the method."""

import math
import statistics
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from cv2.typing import MatLike

from tableside_vision.dice import COLOURS, Die, Doubt, Frame, Reading, check_frame
from tableside_vision.read import nets
from tableside_vision.read.candidates import (
    A_DIE,
    MAYBE_A_DIE,
    SAME_SET,
    SURELY_A_DIE,
    WARM,
    Candidate,
    examine,
    in_scale,
    of_one_set,
    overlap,
    steadied,
)
from tableside_vision.read.cocked import Tilt, cocked_among
from tableside_vision.read.finder import AnyDieSpot, Spot, find_spots
from tableside_vision.read.findings import Findings
from tableside_vision.read.kinds import (
    LIKELY,
    POSSIBLE,
    SIZE_RATIO,
    has_no_pips,
    judge,
    unread_dice,
)
from tableside_vision.read.numbered import with_numbered

FINDER_IS_SURE = 0.75
"""The finder's heat from which it is not overruled without a question."""
MAYBE_WITH_PIPS, MAYBE_OF_THE_SET = -2.0, -4.5
"""The evidence that earns a question if any look found a die's pips, and if it is like the die beside it."""
ODD_SIZED_DIE = 6.0
"""The evidence needed for a die of quite another size than the rest."""
# Faces within this many die widths that lean apart by this much are two faces of one die.
SAME_CUBE_REACH, SAME_CUBE_SPLAY = 0.92, 0.3
PLAINLY_A_SIDE = 0.6
"""The splay below which a clear face, taken for another's side, still earns a question."""
CLEAR_MERIT, OUTWARD_MERIT = 2, 12
"""Added to the evidence when choosing between the faces of one die."""
SURE_COLOUR = 0.4

NEAREST_EDGE = 0.5
"""How near the frame's edge the centre of a whole face can be, in die widths."""
SMALLEST_DIE = 16
SMALLEST_SHARE = 0.5
"""The least width of a die: in pixels, and as a share of a known size."""


def read_dice(frame: Frame, die_size: float | None = None) -> Reading:
    """The dice in a frame, and whether the reading can be played without asking.

    `die_size` is the width of a die in pixels, within about a third, where earlier throws under the same
    overhead camera have shown it. It makes reading quicker; dice of a very different size are then missed.
    """
    check_frame(frame)
    if die_size is not None and not 0 < die_size < math.inf:
        raise ValueError(f"die_size is a die's width in pixels, so it cannot be {die_size}")
    found = _with_best_guesses(frame, find_dice(frame, die_size), die_size is not None)
    if die_size is None and [die.sides for die in found.dice] == [20]:
        # From 40 degrees aside the next face looks just like the top, and no other die shows the tilt.
        return Reading((replace(found.dice[0], doubt=found.dice[0].doubt or "unclear"),), False)
    if found.maybes or any(die.doubt for die in found.dice):
        return Reading(found.dice, False)
    return Reading(found.dice, found.complete or (die_size is None and _has_no_more(frame, found.dice)))


def _has_no_more(frame: Frame, dice: Sequence[Die]) -> bool:
    """Dust can use up the search. One for dice of just this size passes over it."""
    again = find_dice(frame, statistics.median(die.size for die in dice)) if dice else None
    return bool(again and again.complete and not again.maybes and len(again.dice) == len(dice))


def find_dice(
    frame: Frame,
    die_size: float | None,
    within: MatLike | None = None,
    earlier: Sequence[Tilt] = (),
    suspects: Sequence[Spot] = (),
) -> Findings:
    """`within` is a mask of any size, stretched over the frame, of the places to search.

    `earlier` is how other dice have lain under this camera, which shows up a lone die that is cocked.
    `suspects` are examined whatever the finder makes of them.
    """
    overhead = die_size is not None
    smallest = SMALLEST_SHARE * die_size if die_size else SMALLEST_DIE
    proposed = [spot for spot in find_spots(frame, die_size, within) if spot.size >= smallest]
    spots = [spot for spot in proposed if not isinstance(spot, AnyDieSpot)]
    spots = sorted([*spots, *(replace(it, heat=WARM) for it in suspects)], key=lambda spot: -spot.heat)
    candidates, all_examined = examine(frame, spots, overhead)
    clear = [it for it in candidates if it.clear]
    # Two dice can pass for the pips of a huge one, so the plainest give the scale.
    clear = _in_scale(clear, [it for it in clear if it.evidence >= ODD_SIZED_DIE])
    candidates = _in_scale(candidates, clear)
    found = _one_per_die(frame, [candidate for candidate in candidates if _is_a_die(candidate, bool(clear))])
    found.sort(key=lambda it: (it.spot.x, it.spot.y))
    stances, cocked = _cocked(frame, found, earlier, overhead)
    if any(cocked):  # One look can misjudge a lean by ten degrees.
        found = [
            steadied(frame, it, overhead) if flag else it for it, flag in zip(found, cocked, strict=True)
        ]
        stances, cocked = _cocked(frame, found, earlier, overhead)
    dice = [_describe(frame, *pair) for pair in zip(found, cocked, strict=True)]

    loose_ends = [it for it in candidates if _may_be_a_die(it, clear)]
    maybes = [it.spot for it in loose_ends if not any(_same_die(it, die, surely=it.clear) for die in found)]
    others = [*suspects, *(spot for spot in proposed if isinstance(spot, AnyDieSpot))]
    known, least = [it.spot for it in found] + maybes, POSSIBLE if within is None and not found else LIKELY
    scale = [it.spot for it in clear]
    maybes += unread_dice(frame, others, scale, known, least)
    pips = Findings(tuple(dice), stances, tuple(maybes), all_examined)
    if not maybes:
        others = [spot for spot in others if in_scale(spot, scale, SIZE_RATIO)]
    return with_numbered(frame, pips, others, overhead, least)


def _with_best_guesses(frame: Frame, found: Findings, overhead: bool) -> Findings:
    """A pip die that could not be read is listed as unclear, if there are others like it to vouch for it."""
    others = [Spot(die.x, die.y, die.size) for die in found.dice if not (die.doubt or die.sides)]
    guesses: list[Candidate] = []
    for maybe in found.maybes if len(others) > 1 else ():
        spot, chance = judge(frame, maybe, (nets.PIP_DIE,))
        if chance >= POSSIBLE and any(in_scale(spot, [it], SAME_SET) for it in others):
            listed = [*(Spot(die.x, die.y, die.size) for die in found.dice), *(it.spot for it in guesses)]
            looks, _ = examine(frame, [replace(spot, heat=WARM)], overhead)
            guesses += [it for it in looks[:1] if not any(_may_share_a_cube(it.spot, die) for die in listed)]
    dice = (*found.dice, *(replace(_describe(frame, it, False), doubt="unclear") for it in guesses))
    return replace(found, dice=tuple(sorted(dice, key=lambda die: (die.x, die.y))))


def _is_a_die(candidate: Candidate, among_dice: bool) -> bool:
    if candidate.value <= 2 and not among_dice and candidate.spot.heat < FINDER_IS_SURE:
        return candidate.evidence >= SURELY_A_DIE  # Drawings are full of panels with a dot or two.
    return candidate.evidence >= (MAYBE_A_DIE if candidate.spot.heat >= FINDER_IS_SURE else A_DIE)


def _may_be_a_die(candidate: Candidate, dice: list[Candidate]) -> bool:
    if candidate.evidence >= MAYBE_A_DIE or candidate.spot.heat >= FINDER_IS_SURE:
        return True
    if candidate.evidence >= MAYBE_WITH_PIPS and any(candidate.counts):
        return True
    return candidate.evidence >= MAYBE_OF_THE_SET and any(of_one_set(candidate, die) for die in dice)


def _in_scale(candidates: list[Candidate], clear: list[Candidate]) -> list[Candidate]:
    """Beside clear dice, a vague thing of quite another size is a tuft of carpet or a box, not a die."""
    dice = [it.spot for it in clear]
    return [it for it in candidates if it.evidence >= ODD_SIZED_DIE or in_scale(it.spot, dice)]


def _same_die(one: Candidate, other: Candidate, surely: bool = False) -> bool:
    if overlap(one.spot, other.spot):
        return True
    # Faces at right angles never lean the same way, show the same value, or add up to seven.
    unrelated = np.dot(one.lean, other.lean) > 0 or other.value in (one.value, 7 - one.value)
    if one.clear and other.clear and unrelated:
        return False
    between = np.subtract((one.spot.x, one.spot.y), (other.spot.x, other.spot.y))
    distance = math.hypot(*between)
    splay = float(np.subtract(one.lean, other.lean) @ between) / distance
    return _may_share_a_cube(one.spot, other.spot) and splay > (PLAINLY_A_SIDE if surely else SAME_CUBE_SPLAY)


def _may_share_a_cube(one: Spot, other: Spot) -> bool:
    return math.dist((one.x, one.y), (other.x, other.y)) < SAME_CUBE_REACH * max(one.size, other.size)


def _one_per_die(frame: Frame, candidates: list[Candidate]) -> list[Candidate]:
    height, width = frame.shape[:2]
    foot = (width / 2, height * 0.7)

    def merit(candidate: Candidate) -> float:
        # Of one die's faces, the top leans away from the camera's foot, which is at or below the middle.
        outwards = np.subtract((candidate.spot.x, candidate.spot.y), foot) / max(width, height)
        return (
            candidate.evidence
            + CLEAR_MERIT * candidate.clear
            + OUTWARD_MERIT * float(outwards @ candidate.lean)
        )

    kept: list[Candidate] = []
    for candidate in sorted(candidates, key=merit, reverse=True):
        if not any(_same_die(candidate, other) for other in kept):
            kept.append(candidate)
    return kept


def _cocked(
    frame: Frame, found: list[Candidate], earlier: Sequence[Tilt], overhead: bool
) -> tuple[tuple[Tilt, ...], list[bool]]:
    if not found:
        return (), []
    height, width = frame.shape[:2]
    stances = tuple(Tilt(it.spot.x - width / 2, it.spot.y - height / 2, it.lean) for it in found)
    return stances, cocked_among(stances, earlier, statistics.median(it.spot.size for it in found), overhead)


def _describe(frame: Frame, candidate: Candidate, cocked: bool) -> Die:
    height, width = frame.shape[:2]
    spot = candidate.spot
    doubt: Doubt | None = None
    if min(spot.x, spot.y, width - 1 - spot.x, height - 1 - spot.y) < NEAREST_EDGE * spot.size:
        doubt = "cut-off"
    elif cocked and candidate.values.argmax() != nets.UNREADABLE:
        doubt = "cocked"
    elif (
        not candidate.clear
        or candidate.colours.max() < SURE_COLOUR
        or (candidate.value == 1 and has_no_pips(frame, spot))
    ):
        doubt = "unclear"
    x, y = min(max(round(spot.x), 0), width - 1), min(max(round(spot.y), 0), height - 1)
    colour = COLOURS[int(candidate.colours.argmax())]
    return Die(candidate.value, colour, x, y, round(spot.size), doubt, candidate.looks[-1].body())
