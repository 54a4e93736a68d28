"""Reads the dice in one frame. docs/dice-reader.md explains the method."""

import math
from dataclasses import dataclass

import numpy as np

from tableside_vision.dice import COLOURS, Die, Doubt, Frame, Reading
from tableside_vision.read import nets
from tableside_vision.read.cocked import cocked_dice
from tableside_vision.read.faces import Look, look_at
from tableside_vision.read.finder import Spot, find_spots
from tableside_vision.read.pips import count_pips

# The chance that a spot holds a die: below the first it is dropped after one look, from the second
# it makes the reading unsure, and from the third it is reported.
WORTH_A_SECOND_LOOK = 0.05
MAYBE_A_DIE = 0.8
A_DIE = 0.97
# The finder's heat from which it is not overruled without a question.
FINDER_IS_SURE = 0.8
SURE_VALUE = 0.8
SURE_COLOUR = 0.5
# Each further look: mirrored or not, zoom, and turn. The first is enough for a die that is plain to see.
FURTHER_LOOKS = ((True, 1.0, 0.0), (False, 1.1, 12.0), (True, 0.92, -12.0))
PLAIN_TO_SEE = 0.99

# In die widths: how close two top faces can be, and how near the frame's edge a whole one.
NEAREST_NEIGHBOUR = 0.6
NEAREST_EDGE = 0.5
MOST_SPOTS = 120


@dataclass(frozen=True)
class _Sighting:
    """What several looks at one spot add up to."""

    looks: tuple[Look, ...]

    @property
    def spot(self) -> Spot:
        return self.looks[-1].spot

    @property
    def values(self) -> nets.Floats:
        return np.asarray(np.mean([look.values for look in self.looks], axis=0), np.float32)

    @property
    def colours(self) -> nets.Floats:
        return np.asarray(np.mean([look.colours for look in self.looks], axis=0), np.float32)

    @property
    def die_chance(self) -> float:
        return 1 - float(self.values[nets.NO_DIE])

    @property
    def value(self) -> int:
        return int(self.values[1:7].argmax()) + 1

    def is_clear(self, least_chance: float) -> bool:
        """The network is confident, and most looks saw that many pips in a die's layout."""
        agreeing = sum(count_pips(look.pips) == self.value for look in self.looks)
        return bool(self.values[self.value] >= least_chance) and agreeing > len(self.looks) / 2


def read_dice(frame: Frame, die_size: float | None = None) -> Reading:
    """The dice in a frame, and whether the reading can be played without asking.

    `die_size` is the width of a die in pixels, within about a third, where earlier throws under the same
    overhead camera have shown it. It makes reading quicker; dice of a very different size are then missed.
    """
    if frame.ndim != 3 or frame.shape[2] != 3 or frame.dtype != np.uint8 or not frame.size:
        raise ValueError(f"a frame is height x width x 3 bytes, not {frame.shape} of {frame.dtype}")
    if die_size is not None and not 0 < die_size < math.inf:
        raise ValueError(f"die_size is a die's width in pixels, so it cannot be {die_size}")
    spots = find_spots(frame, die_size)
    sightings = _sight(frame, spots[:MOST_SPOTS])
    found = _one_per_die([sighting for sighting in sightings if sighting.die_chance >= A_DIE])
    loose_ends = [
        sighting
        for sighting in sightings
        if (sighting.die_chance >= MAYBE_A_DIE or sighting.spot.heat >= FINDER_IS_SURE)
        and not any(_overlap(sighting.spot, die.spot) for die in found)
    ]
    cocked = _cocked(frame, found, overhead=die_size is not None)
    dice = [_describe(frame, *pair) for pair in zip(found, cocked, strict=True)]
    all_seen = not loose_ends and not any(spot.heat >= MAYBE_A_DIE for spot in spots[MOST_SPOTS:])
    sure = all_seen and not any(die.doubt for die in dice)
    return Reading(tuple(sorted(dice, key=lambda die: (die.x, die.y))), sure)


def _sight(frame: Frame, spots: list[Spot]) -> list[_Sighting]:
    sightings: list[_Sighting] = []
    settled: list[Spot] = []
    for spot in spots:
        if any(_overlap(spot, die) and spot.size < 1.5 * die.size for die in settled):
            continue
        sighting = _examine(frame, spot)
        sightings.append(sighting)
        if sighting.values[sighting.value] >= SURE_VALUE:
            settled.append(sighting.spot)
    return sightings


def _examine(frame: Frame, spot: Spot) -> _Sighting:
    first = look_at(frame, spot)
    sighting = _Sighting((first,))
    if first.die_chance < WORTH_A_SECOND_LOOK and spot.heat < MAYBE_A_DIE:
        return sighting
    for mirrored, zoom, turn in FURTHER_LOOKS:
        last = sighting.looks[-1]
        spot = last.spot if last.die_chance >= MAYBE_A_DIE else spot
        sighting = _Sighting((*sighting.looks, look_at(frame, spot, mirrored, zoom, turn)))
        if sighting.die_chance < WORTH_A_SECOND_LOOK or sighting.is_clear(PLAIN_TO_SEE):
            return sighting
    # The first look was aimed by the finder alone, so the others saw the die better.
    return _Sighting(sighting.looks[1:])


def _overlap(one: Spot, other: Spot) -> bool:
    return math.dist((one.x, one.y), (other.x, other.y)) < NEAREST_NEIGHBOUR * max(one.size, other.size)


def _one_per_die(sightings: list[_Sighting]) -> list[_Sighting]:
    kept: list[_Sighting] = []
    for sighting in sorted(sightings, key=lambda it: -it.values[it.value] - it.spot.heat):
        if not any(_overlap(sighting.spot, other.spot) for other in kept):
            kept.append(sighting)
    return kept


def _cocked(frame: Frame, found: list[_Sighting], overhead: bool) -> list[bool]:
    if not found:
        return []
    height, width = frame.shape[:2]
    size = np.median([die.spot.size for die in found])
    places = np.array([(die.spot.x - width / 2, die.spot.y - height / 2) for die in found]) / size
    leans = np.array([np.mean([look.lean for look in die.looks], axis=0) for die in found])
    return cocked_dice(places, leans, overhead)


def _describe(frame: Frame, sighting: _Sighting, cocked: bool) -> Die:
    height, width = frame.shape[:2]
    spot = sighting.spot
    doubt: Doubt | None = None
    if min(spot.x, spot.y, width - 1 - spot.x, height - 1 - spot.y) < NEAREST_EDGE * spot.size:
        doubt = "cut-off"
    elif cocked and sighting.values.argmax() != nets.UNREADABLE:
        doubt = "cocked"
    elif not sighting.is_clear(SURE_VALUE) or sighting.colours.max() < SURE_COLOUR:
        doubt = "unclear"
    x, y = min(max(round(spot.x), 0), width - 1), min(max(round(spot.y), 0), height - 1)
    colour = COLOURS[int(sighting.colours.argmax())]
    return Die(sighting.value, colour, x, y, round(spot.size), doubt, sighting.looks[-1].body)
