"""Finds the numbered dice in a frame, among the places that the pip reader could make nothing of."""

import math
from collections.abc import Sequence

from tableside_vision.dice import Frame
from tableside_vision.read.candidates import SAME_SET, in_scale
from tableside_vision.read.finder import Spot
from tableside_vision.read.findings import Findings
from tableside_vision.read.kinds import POSSIBLE, chance_of_pips
from tableside_vision.read.numerals import SURE, NumberedDie, read_numbered

MAY_BE_A_DIE = 0.5
"""The chance that earns a question beside other numbered dice."""
BODY = 0.75
"""How far a die reaches from its middle, in its widths."""
ONE_SET = 1.5
"""The most by which dice that are thrown with a numbered one differ from it in size."""
MOST_IN_VAIN = 16


def with_numbered(
    frame: Frame, pips: Findings, others: Sequence[Spot], overhead: bool, least_chance: float
) -> Findings:
    """It looks only where the pip reader left a question, read a 1, or passed over something like a die."""
    spots = {die: Spot(die.x, die.y, die.size) for die in pips.dice}
    clear = [spot for die, spot in spots.items() if die.doubt != "unclear" and die.value > 1]
    unclear = [spot for spot in spots.values() if spot not in clear]
    found = _numbered_dice(frame, [*pips.maybes, *unclear, *others], clear, overhead, least_chance)
    if clear:  # among pip dice, a doubtful one is likelier to have pips too
        doubtful = [it for it in found if not it.sides or it.die(frame).doubt]
        found = [it for it in found if it not in doubtful or not _is_part_of(it.spot, unclear)]
    if not (bodies := [it.spot for it in found if it.is_a_die]):
        return pips
    kept = [
        (die, stance)
        for die, stance in zip(pips.dice, pips.stances, strict=True)
        if not _is_part_of(spots[die], bodies)
        and (spots[die] in clear or in_scale(spots[die], bodies, ONE_SET))
    ]
    read = [it for it in found if it.is_a_die and it.sides]
    maybes = [it.spot for it in found if it not in read]
    maybes += [
        spot
        for spot in pips.maybes
        if in_scale(spot, bodies, ONE_SET)
        and not _is_part_of(spot, bodies + maybes)
        and chance_of_pips(frame, spot) >= POSSIBLE
    ]
    everything = sorted([*kept, *((it.die(frame), None) for it in read)], key=lambda it: (it[0].x, it[0].y))
    return Findings(
        tuple(it[0] for it in everything), tuple(it[1] for it in everything), tuple(maybes), pips.complete
    )


def _numbered_dice(
    frame: Frame, spots: Sequence[Spot], pip_dice: list[Spot], overhead: bool, least_chance: float
) -> list[NumberedDie]:
    """With any that only may be dice."""
    found: list[NumberedDie] = []
    in_vain = 0
    for spot in sorted(spots, key=lambda it: -it.heat * it.size):  # dust is likely too, but small
        dice = [it.spot for it in found if it.is_a_die]
        if in_vain < MOST_IN_VAIN and not _is_part_of(spot, dice + pip_dice):
            read = read_numbered(frame, spot, overhead, least_chance)
            if read and read.chance >= MAY_BE_A_DIE and not _is_part_of(read.spot, dice + pip_dice):
                found.append(read)
            in_vain += not (read and read.is_a_die)
    # A side of a large die, or a knot in the wood, may have been taken for a small one.
    kept: list[NumberedDie] = []
    for each in sorted(found, key=lambda it: (not it.is_a_die, it.shapes.max() < SURE, -it.spot.size)):
        dice = [it.spot for it in kept if it.is_a_die] + pip_dice
        alike = in_scale(each.spot, dice, ONE_SET if each.is_a_die else SAME_SET)
        if alike and not _is_part_of(each.spot, [it.spot for it in kept]):
            kept.append(each)
    return kept


def _is_part_of(spot: Spot, dice: Sequence[Spot]) -> bool:
    return any(
        math.dist((spot.x, spot.y), (it.x, it.y)) < BODY * it.size and spot.size < 2 * it.size for it in dice
    )
