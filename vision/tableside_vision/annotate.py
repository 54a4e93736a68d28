"""Draws a reading over its frame, for people to check at a glance."""

import itertools
import statistics
from typing import TypeAlias

import cv2
import numpy as np

from tableside_vision.cubes import SheetReading
from tableside_vision.dice import Die, Frame, Reading
from tableside_vision.read.sheet import Placement

Box: TypeAlias = tuple[int, int, int, int]
"""Left, top, right, bottom."""
Colour: TypeAlias = tuple[int, int, int]

SURE: Colour = (140, 235, 110)
DOUBTFUL: Colour = (40, 185, 255)

_INK: Colour = (28, 24, 22)
_FONT = cv2.FONT_HERSHEY_DUPLEX
_FONT_HEIGHT = 22
"""Pixels to a capital letter, at a scale of 1."""
_BRACKET_REACH = 0.78
_CUBE_REACH = 6.5
"""Millimetres."""


def annotate(frame: Frame, reading: Reading) -> Frame:
    """A copy of the frame with each die bracketed and labelled: green if it is sure, amber if in doubt."""
    return _with_dice(frame.copy(), reading, _caption(reading), [])


def annotate_table(frame: Frame, placement: Placement, sheet: SheetReading, dice: Reading) -> Frame:
    """The same, with the sheet outlined, each cube labelled with its space, and filled circles ringed."""
    picture, (height, width), scale = frame.copy(), frame.shape[:2], placement.pixels_per_mm
    stroke, letter, reach = max(1, round(scale / 2)), max(9, round(3.3 * scale)), round(_CUBE_REACH * scale)
    outline = np.round(sheet.corners).astype(np.int32)
    cv2.polylines(picture, [outline], True, SURE if sheet.sure else DOUBTFUL, stroke, cv2.LINE_AA)
    for name in sheet.filled | sheet.unclear:
        circle, colour = placement.layout.circles[name], SURE if name in sheet.filled else DOUBTFUL
        centre = placement.to_frame(circle[:2])[0].round().astype(int).tolist()
        cv2.circle(picture, centre, round(1.4 * circle.radius * scale), colour, stroke, cv2.LINE_AA)
    boxes = [(cube.x - reach, cube.y - reach, cube.x + reach, cube.y + reach) for cube in sheet.cubes]
    taken = boxes.copy()
    for cube, box in zip(sheet.cubes, boxes, strict=True):
        _bracket(picture, box, DOUBTFUL if cube.doubt else SURE, stroke)
    for cube, box in zip(sheet.cubes, boxes, strict=True):
        text = f"{cube.colour} {cube.space or 'in no space'}" + "?" * cube.doubt
        taken.append(_free_place(box, _label_size(text, letter), taken, (0, 0, width, height)))
        _label(picture, taken[-1], text, letter, DOUBTFUL if cube.doubt else SURE)
    whole = Reading(dice.dice, dice.sure and sheet.sure_by_name and not sheet.dice)
    cubes = {0: "no cubes", 1: "1 cube"}.get(len(sheet.cubes), f"{len(sheet.cubes)} cubes")
    return _with_dice(picture, whole, f"{sheet.sheet}, {cubes}, {_caption(whole)}", taken)


def _with_dice(picture: Frame, reading: Reading, caption: str, taken: list[Box]) -> Frame:
    height, width = picture.shape[:2]
    caption_letter = max(9, min(width, height) // 36)
    letter = max(9, round(statistics.median([die.size for die in reading.dice] or [0]) / 4))
    wide, tall = _label_size(caption, caption_letter)
    corner = (tall // 2, height - tall - tall // 2, tall // 2 + wide, height - tall // 2)

    taken = [*taken, *(_around(die) for die in reading.dice), corner]
    for die in reading.dice:
        _bracket(picture, _around(die), DOUBTFUL if die.doubt else SURE, max(1, round(letter / 6)))
    for die in reading.dice:
        text = f"{die.value}? {die.doubt}" if die.doubt else f"{die.value} {die.colour}"
        taken.append(_free_place(_around(die), _label_size(text, letter), taken, (0, 0, width, height)))
        _label(picture, taken[-1], text, letter, DOUBTFUL if die.doubt else SURE)
    _label(picture, corner, caption, caption_letter, SURE if reading.sure else DOUBTFUL)
    return picture


def _caption(reading: Reading) -> str:
    count = {0: "no dice", 1: "1 die"}.get(len(reading.dice), f"{len(reading.dice)} dice")
    return f"{count}, {'sure' if reading.sure else 'not sure'}"


def _around(die: Die) -> Box:
    reach = round(die.size * _BRACKET_REACH)
    return die.x - reach, die.y - reach, die.x + reach, die.y + reach


def _bracket(picture: Frame, box: Box, colour: Colour, stroke: int) -> None:
    left, top, right, bottom = box
    arm = (right - left) // 5
    corners = [
        np.array([(x + across, y), (x, y), (x, y + down)], np.int32)
        for (x, across), (y, down) in itertools.product(
            ((left, arm), (right, -arm)), ((top, arm), (bottom, -arm))
        )
    ]
    # A dark rim keeps the line visible on white paper.
    cv2.polylines(picture, corners, False, _INK, stroke + 2, cv2.LINE_AA)
    cv2.polylines(picture, corners, False, colour, stroke, cv2.LINE_AA)


def _label_size(text: str, letter: int) -> tuple[int, int]:
    (wide, _), _ = cv2.getTextSize(text, _FONT, letter / _FONT_HEIGHT, 1)
    return wide + round(1.6 * letter), 2 * letter


def _free_place(die: Box, size: tuple[int, int], taken: list[Box], frame: Box) -> Box:
    """Above, below or beside the die, wherever the label hides least and stays in the frame."""
    (left, top, right, bottom), (wide, tall) = die, size
    gap, x, y = tall // 4, (left + right - wide) // 2, (top + bottom - tall) // 2
    places = []
    for at_x, at_y in ((x, top - tall - gap), (x, bottom + gap), (right + gap, y), (left - wide - gap, y)):
        at_x, at_y = max(min(at_x, frame[2] - wide), 0), max(min(at_y, frame[3] - tall), 0)
        places.append((at_x, at_y, at_x + wide, at_y + tall))
    return min(places, key=lambda place: sum(_overlap(place, box) for box in taken))


def _overlap(one: Box, other: Box) -> int:
    across = min(one[2], other[2]) - max(one[0], other[0])
    down = min(one[3], other[3]) - max(one[1], other[1])
    return max(across, 0) * max(down, 0)


def _label(picture: Frame, box: Box, text: str, letter: int, colour: Colour) -> None:
    left, top, right, bottom = box
    middle, radius = (top + bottom) // 2, (bottom - top) // 2
    cv2.line(picture, (left + radius, middle), (right - radius, middle), _INK, 2 * radius - 1, cv2.LINE_AA)
    start = (left + round(0.8 * letter), middle + round(0.42 * letter))
    cv2.putText(picture, text, start, _FONT, letter / _FONT_HEIGHT, colour, max(1, letter // 11), cv2.LINE_AA)
