"""The form of what goes into the sheet's two networks and what comes out. Training shares these."""

from collections.abc import Sequence

import cv2
import numpy as np

from tableside_vision.dice import Frame
from tableside_vision.read.nets import Floats

COARSE = 1.5
"""Pixels to a millimetre in the flattened sheet."""
PAPER = 140
"""The level of bare paper once the lamp is taken out. It leaves room for cubes that are much brighter."""

# The cube network's maps. A piece's place is its middle, half-way up, where that appears on the sheet.
CELL = 4
CUBE, DIE, COVER = 0, 1, 2
PLACE = slice(3, 5)
LEAN = slice(5, 7)
"""From its foot to its top, in cells."""
WIDTH = 7
"""The logarithm of its width in cells."""
LEVEL, LEVEL_ERROR = 8, 9
"""The logarithms of a cube's brightest colour against the paper's, were there no glare, and of the error to
expect in that logarithm."""
MAPS = 10
SPREADS = {CUBE: 0.7, DIE: 1.0}
"""Of the warm spot that marks a piece, in cells."""

# The pencil network sees one circle, and scores it as marked or not.
CIRCLE_CROP, CIRCLE_RADIUS = 16, 4.8
CIRCLE_PLACES = ((np.indices((CIRCLE_CROP,) * 2).T.reshape(-1, 2) + 0.5) - CIRCLE_CROP / 2) / CIRCLE_RADIUS
"""Of a crop's pixels, row by row, in radii from the centre."""

_LOG_LEVELS = (1.5 * np.log((np.arange(256) / PAPER + 0.1) / 0.8)).astype(np.float32)
_LAMP_CELL, _LAMP_REACH, _TINT_REACH, _RIM = 4, 21, 15, 4


def paper_white(coarse: Frame) -> Frame:
    """What bare paper would look like in each part of a flattened sheet, as a small picture."""
    height, width = coarse.shape[:2]
    small = cv2.resize(coarse, (width // _LAMP_CELL, height // _LAMP_CELL), interpolation=cv2.INTER_AREA)
    # Print is grey, so the usual tint is the lamp's. The rim may be table, and has no say.
    inner = small[_RIM:-_RIM:2, _RIM:-_RIM:2] + np.float32(1)
    tints = np.minimum(inner / inner.mean(axis=2, keepdims=True) * 128, 255).round().astype(np.uint8)
    rim = _TINT_REACH // 2
    usual = cv2.medianBlur(cv2.copyMakeBorder(tints, rim, rim, rim, rim, cv2.BORDER_REFLECT), _TINT_REACH)
    tint = cv2.resize(cv2.blur(usual[rim:-rim, rim:-rim] + np.float32(0.1), (5, 5)), small.shape[1::-1]) / 128
    blue, green, red = cv2.split(small / tint)
    reach = np.ones((_LAMP_REACH, _LAMP_REACH), np.uint8)
    strength = cv2.blur(cv2.morphologyEx(cv2.min(cv2.min(blue, green), red), cv2.MORPH_CLOSE, reach), (7, 7))
    return np.asarray((tint * strength[..., None]).round().clip(8, 255), np.uint8)


def under_white_light(picture: Frame, white: Frame) -> Frame:
    return np.asarray(cv2.divide(picture, cv2.resize(white, picture.shape[1::-1]), scale=PAPER), np.uint8)


def pencil_input(crops: Frame, papers: Frame) -> Floats:
    """From each circle's colours at `CIRCLE_PLACES`, and that of bare paper near it."""
    even = cv2.divide(crops, papers[:, None].repeat(len(CIRCLE_PLACES), axis=1), scale=PAPER)
    planes = np.asarray(cv2.LUT(even, _LOG_LEVELS), np.float32).transpose(0, 2, 1)
    return np.ascontiguousarray(planes).reshape(-1, 3, CIRCLE_CROP, CIRCLE_CROP)


def cube_input(picture: Frame, lines: Frame, lean: Sequence[Floats]) -> Floats:
    """Colours, the lines that should be there, and how far a cube's top is from its foot in cube widths."""
    planes = np.empty((6, *lines.shape), np.float32)
    for colours, plane in zip(cv2.split(picture), planes, strict=False):
        cv2.LUT(colours, _LOG_LEVELS, plane)
    np.multiply(lines, np.float32(1 / 128), out=planes[3])
    planes[4], planes[5] = 2 * lean[0], 2 * lean[1]
    return planes
