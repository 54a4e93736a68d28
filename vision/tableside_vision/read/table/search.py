"""Asks the reader about the parts of a still view that have changed."""

import math
import statistics
from collections.abc import Sequence
from dataclasses import replace

from tableside_vision.dice import Die
from tableside_vision.read import nets
from tableside_vision.read.candidates import overlap
from tableside_vision.read.cocked import Tilt
from tableside_vision.read.dice import find_dice
from tableside_vision.read.faces import look_at
from tableside_vision.read.finder import Spot
from tableside_vision.read.findings import Findings
from tableside_vision.read.kinds import LIKELY, chance_of_pips
from tableside_vision.read.table.masks import Mask, count, grown, opened
from tableside_vision.read.table.view import DIE_LIKE, View

OTHER_SIZE = 1.35
"""Dice that differ from the known size by this factor are read again at their own."""
TOUCHING = 0.85
"""In dice. Anything nearer to a die is its side."""
PROBES = ((0, 0), (0.35, 0), (-0.35, 0), (0, 0.35), (0, -0.35))
"""In dice. The face network sees a die only if it is aimed to within about a third of one."""


def search(view: View, changed: Mask, known: Sequence[Die], stances: Sequence[Tilt]) -> Findings:
    """The dice in or near the `changed` places. `known` dice explain a change by their coming or going."""

    def read(size: float | None, suspects: Sequence[Spot] = (), places: Mask = changed) -> Findings:
        within = view.as_in_frame(grown(places, view.die / 4) & view.zones.near_dice)
        return find_dice(view.frame, size, within, stances, suspects)

    size = view.rest.die_size
    found = read(size)
    if size and not size_of(found.dice) and count(places := _unexplained(view, view.things, known)):
        found = afresh if size_of((afresh := read(None, places=places)).dice) else found
    if not size and found.dice and not _are_dice(view, found.dice):
        return replace(found, dice=(), stances=(), maybes=(*found.maybes, *map(_spot, found.dice)))
    seen = size_of(found.dice)
    if seen and not (size and 1 / OTHER_SIZE < seen / size < OTHER_SIZE):
        # Told their size, the reader misses fewer dice and is stricter about cocked ones.
        found = read(size := seen)
    if not size:
        return found
    # The finder overlooks a faint die, and takes two that touch for one.
    leftovers = opened(_unexplained(view, view.die_like, (*known, *found.dice)), DIE_LIKE * view.die)
    probed = (_suspect(view, Spot(x, y, size), found.dice) for x, y in view.places(leftovers))
    if not (suspects := [spot for spot in probed if spot]):
        return found
    found = read(size, suspects)
    unread = [it for it in suspects if not any(overlap(it, _spot(die)) for die in found.dice)]
    return replace(found, maybes=(*found.maybes, *unread))


def size_of(dice: Sequence[Die]) -> float | None:
    sizes = [die.size for die in dice if not die.doubt]
    return statistics.median(sizes) if sizes else None


def _are_dice(view: View, dice: Sequence[Die]) -> bool:
    """With no size to go by, a pawn or a knob can pass for a low face. Only dice show four pips."""
    if any((die.value > 3 and not die.doubt) or (die.sides and die.doubt != "unclear") for die in dice):
        return True
    if all(die.doubt == "unclear" for die in dice):
        return False
    least = LIKELY if any(die.doubt for die in dice) else 0.5
    return statistics.mean(chance_of_pips(view.frame, _spot(die)) for die in dice) >= least


def _unexplained(view: View, things: Mask, dice: Sequence[Die]) -> Mask:
    return things & view.zones.dice & ~view.around(dice, 0.7, 2)


def _suspect(view: View, place: Spot, dice: Sequence[Die]) -> Spot | None:
    """Where about here the least sign of another die shows. Spare cubes and shadows show none."""
    probes = (replace(place, x=place.x + x * place.size, y=place.y + y * place.size) for x, y in PROBES)
    signs = [
        look
        for look in (look_at(view.frame, probe) for probe in probes)
        if (look.count or look.values.argmax() != nets.NO_DIE)
        and all(math.dist((look.spot.x, look.spot.y), (die.x, die.y)) > TOUCHING * die.size for die in dice)
    ]
    return min(signs, key=lambda look: look.values[nets.NO_DIE]).spot if signs else None


def _spot(die: Die) -> Spot:
    return Spot(die.x, die.y, die.size)
