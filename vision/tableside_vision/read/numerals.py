"""Reads a die with numerals: finds its middle, then its top face, and reads that upright and askew."""

import cmath
import math
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial

import numpy as np

from tableside_vision.dice import COLOURS, Die, Doubt, Frame
from tableside_vision.read import nets
from tableside_vision.read.faces import CropPlace
from tableside_vision.read.finder import Spot
from tableside_vision.read.kinds import POSSIBLE, judge

LEAST_PIXELS = {6: 24, 8: 32, 10: 32, 12: 32, 20: 40}
"""The width of the d6 of the same set, under which numerals are too coarse to be sure of."""
HALF_HEIGHTS = {6: 0.5, 8: 0.4, 10: 0.43, 12: 0.56, 20: 0.56}
"""In the same widths."""
MOST_LEAN = {6: 30, 8: 24, 10: 22, 12: 22, 20: 16}
"""Degrees from where the top face should point. Much further, and the next face would do as well."""
FOCAL = 0.9
"""That of a usual lens, as a share of the picture's longer side."""
NO_DIE = 0.9
"""The chance at which looking stops."""
SURE, EVERY_LOOK = 0.9, 0.5
"""The chance that a shape and a number each need: on average, and in the worst look."""
READINGS = ((1.0, 0), (1.08, 6), (0.94, -6), (1.0, 0))
"""Zoom, and degrees from upright."""
ALIKE_UPSIDE_DOWN = (6, 9)


@dataclass(frozen=True)
class _Look:
    """Places and directions are the frame's."""

    shapes: nets.Floats
    numbers: nets.Floats
    colours: nets.Floats
    body: Spot
    face: complex
    up: complex
    lean: complex
    paint: tuple[int, int, int]


@dataclass(frozen=True, eq=False)
class NumberedDie:
    """What several looks at something that is not a pip die add up to."""

    looks: tuple[_Look, ...]
    expected_lean: complex = 0
    overhead: bool = False
    """The camera is known to look straight down."""
    seconded: bool = True
    """The network for kinds agrees that it is a die, or was not needed."""

    @property
    def spot(self) -> Spot:
        return self.looks[-1].body

    @cached_property
    def shapes(self) -> nets.Floats:
        return np.asarray(np.mean([look.shapes for look in self.looks], axis=0), np.float32)

    @property
    def chance(self) -> float:
        """That it is a die, and has no pips."""
        return float(self.shapes[nets.SHAPES.index("unreadable") :].sum())

    @property
    def is_a_die(self) -> bool:
        """Otherwise it only may be one."""
        return self.chance >= SURE and self.seconded

    @property
    def sides(self) -> int | None:
        """None for a d4, a tens die or a face with a symbol."""
        first = nets.SHAPES.index("unreadable")
        shape = nets.SHAPES[first + int(self.shapes[first:].argmax())]
        return shape if isinstance(shape, int) else None

    def die(self, frame: Frame) -> Die:
        assert self.sides
        numbers = np.array([look.numbers for look in self.looks])
        value = int(numbers.mean(0)[: self.sides].argmax()) + 1
        shapes = [look.shapes[nets.SHAPES.index(self.sides)] for look in self.looks]
        lean = sum(look.lean for look in self.looks) / len(self.looks)
        (height, width), spot = frame.shape[:2], self.spot
        # From the side, a rounder die shows some other face almost squarely, and nothing else betrays it.
        most_lean = MOST_LEAN[self.sides] / (1 if self.overhead or self.sides == 6 else 2)
        doubt: Doubt | None = None
        if min(spot.x, spot.y, width - 1 - spot.x, height - 1 - spot.y) < 0.55 * spot.size:
            doubt = "cut-off"
        elif spot.size < LEAST_PIXELS[self.sides]:
            doubt = "small"
        elif not all(np.mean(it) >= SURE and min(it) >= EVERY_LOOK for it in (shapes, numbers[:, value - 1])):
            doubt = "unclear"
        elif math.degrees(math.asin(min(1, abs(lean - self.expected_lean)))) > most_lean:
            doubt = "cocked"
        face = self.looks[0].face
        x, y = min(max(round(face.real), 0), width - 1), min(max(round(face.imag), 0), height - 1)
        colour = COLOURS[int(sum(look.colours for look in self.looks).argmax())]  # type: ignore[union-attr]
        return Die(value, colour, x, y, round(spot.size), doubt, self.looks[0].paint, self.sides)


def read_numbered(frame: Frame, spot: Spot, overhead: bool, least_chance: float) -> NumberedDie | None:
    """None if it is plainly no such die.

    A cube on print, or a number in a box, is much like a d6. So only a rounder die that leaves no doubt goes
    without a second opinion, from the network for kinds of dice. That must give it `least_chance`.
    """
    height, width = frame.shape[:2]
    for _ in range(2):
        look = _look(frame, spot)
        if (found := NumberedDie((look,))).chance < 1 - NO_DIE:
            return None
        spot = look.body
    kinds_chance = cache(partial(_kinds_chance, frame))
    if found.sides in (None, 6) and kinds_chance(spot) < POSSIBLE:
        return None
    # Seen from above, the top face lies outwards from the die's middle, and points that way.
    outwards = complex(spot.x - width / 2, spot.y - height / 2) / (FOCAL * max(width, height))
    lean = outwards / math.hypot(1, abs(outwards))
    top = complex(spot.x, spot.y) + lean * spot.size * HALF_HEIGHTS[found.sides or 6]
    aimed = _look(frame, replace(spot, x=top.real, y=top.imag))
    looks: list[_Look] = []
    for zoom, turn in READINGS:
        aimed = _look_again(frame, aimed, zoom, turn)
        looks.append(aimed)
    if aimed.numbers.argmax() + 1 in ALIKE_UPSIDE_DOWN:
        looks.append(_look_again(frame, aimed, 1.0, 180))
    found = NumberedDie(tuple(looks[1:]), lean, overhead)  # the first was still finding its aim
    if found.sides not in (None, 6) and not found.die(frame).doubt:
        return found
    second_opinion = (kinds_chance(spot) + kinds_chance(found.spot)) / 2
    return replace(found, seconded=second_opinion >= least_chance) if second_opinion >= POSSIBLE else None


def _kinds_chance(frame: Frame, spot: Spot) -> float:
    return judge(frame, spot, (nets.PIPLESS_DIE,))[1]


def _look_again(frame: Frame, last: _Look, zoom: float, turn: float) -> _Look:
    upright = math.degrees(cmath.phase(last.up * 1j))
    return _look(frame, replace(last.body, x=last.face.real, y=last.face.imag), zoom, upright + turn)


def _look(frame: Frame, spot: Spot, zoom: float = 1.0, turn: float = 0.0) -> _Look:
    aim = CropPlace(spot, False, zoom, turn)
    crop = aim.crop(frame, nets.NUMERAL_CROP, nets.NUMERAL_DIE, soften=False)
    ((row,),) = nets.run("numerals", nets.face_input(crop)[None], ("row",))
    face = aim.corrected(np.append(row[nets.FACE], 0))
    up, lean = (complex(*(aim.to_frame @ row[part]).tolist()) for part in (nets.UP, nets.FACE_LEAN))
    rim = (nets.NUMERAL_CROP - nets.NUMERAL_DIE * 3 // 4) // 2
    blue, green, red = np.median(crop[rim:-rim:2, rim:-rim:2], (0, 1)).astype(int).tolist()
    shapes, numbers, colours = (nets.shares(row[it]) for it in (nets.SHAPE, nets.NUMBER, nets.NUMERAL_COLOUR))
    return _Look(
        shapes,
        numbers,
        colours,
        aim.corrected(row[nets.BODY]),
        complex(face.x, face.y),
        up,
        lean,
        (blue, green, red),
    )
