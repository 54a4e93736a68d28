"""Looks at each of the finder's spots until it is plain what is there."""

import cmath
import math
import statistics
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from tableside_vision.dice import Frame
from tableside_vision.read import nets
from tableside_vision.read.faces import FaceReading, look_at
from tableside_vision.read.finder import Spot

# Evidence is in log odds. Below the first level a spot is given up, from the second it makes the
# reading unsure, from the third it is listed as a die, and from the last that is beyond doubt.
HOPELESS = -2.5
MAYBE_A_DIE = -1.0
A_DIE = 0.4
SURELY_A_DIE = 2.5
# What the pips add to the evidence when every look, or none, finds them laid out as a die's.
# One or two dots are laid out so on all sorts of things, and five or six on hardly any.
WITH_PIPS = {1: 1.0, 2: 1.0, 3: 2.0, 4: 2.5, 5: 3.5, 6: 3.5}
WITHOUT_PIPS = -1.5
PIPS_VOTE = 3.5
"""What they add to the value that every look counts."""

# The finder's heat: below the first a spot is a long shot, and from the second it always gets two looks.
COLD, WARM = 0.27, 0.5
SURE_VALUE, SURE_COUNTED_VALUE = 0.9, 0.8
"""The chance needed of a value that most looks count, and of one that they all do."""
PLAIN_TO_SEE = (0.999, 0.99, 0.99)
"""The chance of one value that makes a further look needless, after one look, two and three."""
FURTHER_LOOKS = ((True, 1.0, 0.0), (False, 1.1, 12.0), (True, 0.92, -12.0))
"""Mirrored or not, zoom, and turn."""

NEAREST_NEIGHBOUR = 0.62
"""How close two top faces can be, in die widths."""
DRAWN_IN = 0.45
"""From this far out, a spot that overlaps a die may be of another that touches it."""
MOST_SIZE_RATIO = 2.5
SAME_SET = 1.25
"""Between a die and the usual one on its table: at most, and if they are of one set."""
NEARBY, NEARBY_SIZE_RATIO = 3.0, 1.7
"""A cold spot within this many widths of a die, and this much of its size, is still examined."""
SAME_BODY = 0.3
"""The difference of colour within one set, as a logarithm."""
MOST_EXAMINED = 70

# Leans: from which a face may be a side, and the downward one that only an overhead camera sees.
STEEP = 0.3
FROM_ABOVE = 0.25
SIDE_HEAT = 0.3
TOP_FROM_SIDE = (0, 35, -35)
FAR_OUT = 0.25
"""From the middle of the picture, as a share of its longer side."""

Direction = tuple[float, float]
_UP: Direction = (0.0, -1.0)


@dataclass(frozen=True)
class Candidate:
    """What several looks at one spot add up to."""

    looks: tuple[FaceReading, ...]

    @property
    def spot(self) -> Spot:
        return self.looks[-1].spot

    @cached_property
    def values(self) -> nets.Floats:
        return np.asarray(np.mean([look.values for look in self.looks], axis=0), np.float32)

    @cached_property
    def colours(self) -> nets.Floats:
        return np.asarray(np.mean([look.colours for look in self.looks], axis=0), np.float32)

    @cached_property
    def lean(self) -> tuple[float, float]:
        right, down = np.mean([look.lean for look in self.looks], axis=0).tolist()
        return right, down

    @cached_property
    def counts(self) -> list[int | None]:
        return [look.count for look in self.looks]

    @cached_property
    def value(self) -> int:
        """The network's choice, unless it wavers and the pips say otherwise."""
        votes = [self.counts.count(value) / len(self.looks) for value in range(1, 7)]
        return int((np.log(self.values[1:7] + 1e-9) + np.multiply(votes, PIPS_VOTE)).argmax()) + 1

    @property
    def value_chance(self) -> float:
        """Supposing that it is a die."""
        return float(self.values[self.value] / (self.values[1:].sum() + 1e-9))

    @cached_property
    def evidence(self) -> float:
        """That there is a die here, from the finder, the face network and the pips together."""
        laid_out = self.counts.count(self.value) / len(self.looks)
        pips = WITHOUT_PIPS + (WITH_PIPS[self.value] - WITHOUT_PIPS) * laid_out
        return _log_odds(self.spot.heat) - _log_odds(float(self.values[nets.NO_DIE])) + pips

    @cached_property
    def clear(self) -> bool:
        """It is a die, the network is confident of its value, and most looks counted that many pips."""
        counted = self.counts.count(self.value) / len(self.looks)
        needed = SURE_COUNTED_VALUE if counted == 1 else SURE_VALUE
        is_a_die = self.evidence >= SURELY_A_DIE and self.spot.heat >= COLD
        return is_a_die and self.value_chance >= needed and counted > 0.5


def examine(frame: Frame, spots: list[Spot], overhead: bool) -> tuple[list[Candidate], bool]:
    """Examine the spots that are worth it, in order; also say whether all but cold ones were reached."""
    candidates: list[Candidate] = []
    dice: list[Spot] = []
    for proposed in spots:
        spot = _moved_clear(proposed, dice)
        if not _worth_a_look(spot, dice, overhead):
            continue
        if len(candidates) == MOST_EXAMINED:
            return candidates, spot.heat < COLD
        candidates.append(_examine(frame, spot, _outwards(frame, spot) if overhead else _UP))
        if candidates[-1].clear:
            dice.append(candidates[-1].spot)
    overhead = overhead or any(it.clear and it.lean[1] > FROM_ABOVE for it in candidates)
    if overhead:
        sides = [it.spot for it in candidates if _may_be_a_side(frame, it, dice)]
        candidates += [_examine_beyond(frame, side, dice) for side in sides]
    return candidates, True


def steadied(frame: Frame, candidate: Candidate, overhead: bool) -> Candidate:
    """The sighting with the further looks that it was spared."""
    spot = candidate.spot
    upright = _degrees(_outwards(frame, spot) if overhead else _UP)
    spared = FURTHER_LOOKS[len(candidate.looks) - 1 :] if len(candidate.looks) < len(FURTHER_LOOKS) else ()
    more = (look_at(frame, spot, mirrored, zoom, upright + turn) for mirrored, zoom, turn in spared)
    return Candidate((*candidate.looks, *more))


def of_one_set(candidate: Candidate, die: Candidate) -> bool:
    """Whether a thing lies near a die, and has its size and colour."""
    one, other = candidate.spot, die.spot
    near = 1 < math.dist((one.x, one.y), (other.x, other.y)) / other.size < NEARBY
    if not near or not in_scale(one, [other], SAME_SET):
        return False
    bodies = np.add([it.looks[-1].body() for it in (candidate, die)], 16)
    return bool(np.abs(np.log(bodies[0] / bodies[1])).max() < SAME_BODY)


def overlap(one: Spot, other: Spot) -> bool:
    return math.dist((one.x, one.y), (other.x, other.y)) < NEAREST_NEIGHBOUR * max(one.size, other.size)


def in_scale(spot: Spot, dice: list[Spot], ratio: float = MOST_SIZE_RATIO) -> bool:
    return not dice or 1 / ratio < spot.size / statistics.median(die.size for die in dice) < ratio


def _moved_clear(spot: Spot, dice: list[Spot]) -> Spot:
    """The finder draws a faint die towards a plain one that it touches."""
    for die in dice:
        offset = complex(spot.x - die.x, spot.y - die.y) / die.size
        if DRAWN_IN < abs(offset) < NEAREST_NEIGHBOUR and in_scale(spot, [die], SAME_SET):
            step = offset / abs(offset) * die.size
            return replace(spot, x=die.x + step.real, y=die.y + step.imag)
    return spot


def _worth_a_look(spot: Spot, dice: list[Spot], hurried: bool) -> bool:
    """The colder a spot is, the more like the dice already seen it has to be."""
    if any(overlap(spot, die) and 0.5 < spot.size / die.size < 2 for die in dice):
        return False
    if spot.heat >= COLD:
        return spot.heat >= WARM or in_scale(spot, dice)
    # Dice land together, and one that is whitened by glare hardly warms the finder.
    beside_a_die = any(1 < math.dist((spot.x, spot.y), (die.x, die.y)) / die.size < NEARBY for die in dice)
    return (beside_a_die and in_scale(spot, dice, NEARBY_SIZE_RATIO)) or (
        not hurried and in_scale(spot, dice, SAME_SET)
    )


def _log_odds(chance: float) -> float:
    chance = min(max(chance, 0.001), 0.999)
    return math.log(chance / (1 - chance))


def _degrees(up: Direction) -> float:
    return math.degrees(math.atan2(up[0], -up[1]))


def _outwards(frame: Frame, spot: Spot) -> Direction:
    return spot.x - frame.shape[1] / 2, spot.y - frame.shape[0] / 2


def _may_be_a_side(frame: Frame, candidate: Candidate, dice: list[Spot]) -> bool:
    """Far from the middle of an overhead picture, the side that faces inwards shows as well as the top."""
    spot, outwards = candidate.spot, _outwards(frame, candidate.spot)
    if spot.heat < SIDE_HEAT or math.hypot(*outwards) < FAR_OUT * max(frame.shape):
        return False
    if candidate.clear:
        return bool(np.dot(candidate.lean, outwards) < -STEEP * math.hypot(*outwards))
    return not any(overlap(spot, die) for die in dice)


def _examine_beyond(frame: Frame, side: Spot, dice: list[Spot]) -> Candidate:
    """The top lies outwards from the side, and askew if the die is turned."""
    outwards = _outwards(frame, side)
    tries = []
    for turn in TOP_FROM_SIDE if side.heat >= WARM else TOP_FROM_SIDE[:1]:
        step = cmath.rect(side.size * math.sqrt(0.5), cmath.phase(complex(*outwards)) + math.radians(turn))
        tries.append(_examine(frame, replace(side, x=side.x + step.real, y=side.y + step.imag), outwards))
        if tries[-1].clear and not any(overlap(tries[-1].spot, die) for die in dice):
            return tries[-1]
    return tries[0]


def _examine(frame: Frame, spot: Spot, up: Direction) -> Candidate:
    """Of two faces that show equally, the network takes the one towards `up` for the top."""
    upright = _degrees(up)
    candidate = Candidate((look_at(frame, spot, False, 1.0, upright),))
    for (mirrored, zoom, turn), plain in zip(FURTHER_LOOKS, PLAIN_TO_SEE, strict=True):
        hopeless = candidate.evidence < HOPELESS
        if hopeless and (spot.heat < WARM or len(candidate.looks) > 1):
            return candidate
        if candidate.clear and candidate.values[candidate.value] >= plain:
            return candidate
        spot = spot if hopeless else candidate.spot
        candidate = Candidate((*candidate.looks, look_at(frame, spot, mirrored, zoom, upright + turn)))
    # The first look was aimed by the finder alone, so the others saw the die better.
    return Candidate(candidate.looks[1:])
