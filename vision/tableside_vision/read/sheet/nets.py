"""The form of what goes into the sheet's two networks and what comes out. Training shares these."""

import cv2
import numpy as np

from tableside_vision.dice import Frame
from tableside_vision.read.nets import Floats

FINE, COARSE = 3.0, 1.5
"""Pixels to a millimetre in the flattened sheet: for pencil and colours, and for finding pieces."""
PAPER = 200
"""The level of bare paper once the lamp is taken out. A white cube may be brighter."""

# The cube network has seven maps. A cube's place is its middle, half-way up, where that appears on the sheet.
CELL = 4
CUBE, DIE, COVER = 0, 1, 2
PLACE, LEAN = slice(3, 5), slice(5, 7)
MAPS = LEAN.stop

# The pencil network sees one circle, and scores it as empty, doubtful or filled.
CIRCLE_CROP, CIRCLE_RADIUS = 16, 4.8

_LOG_LEVELS = (1.5 * np.log((np.arange(256) + 20) / (0.7 * PAPER + 20))).astype(np.float32)
_LAMP_CELL, _LAMP_REACH = 4, 15


def paper_white(coarse: Frame) -> Frame:
    """What bare paper would look like in each part of a flattened sheet, as a small picture."""
    height, width = coarse.shape[:2]
    small = cv2.resize(coarse, (width // _LAMP_CELL, height // _LAMP_CELL), interpolation=cv2.INTER_AREA)
    closed = cv2.morphologyEx(small, cv2.MORPH_CLOSE, np.ones((_LAMP_REACH, _LAMP_REACH), np.uint8))
    return np.maximum(cv2.blur(closed, (7, 7)), 8).astype(np.uint8)


def under_white_light(picture: Frame, white: Frame) -> Frame:
    return np.asarray(cv2.divide(picture, cv2.resize(white, picture.shape[1::-1]), scale=PAPER), np.uint8)


def levels(picture: Frame) -> Floats:
    return np.asarray(cv2.LUT(picture, _LOG_LEVELS), np.float32)


def cube_input(picture: Frame, lines: Frame, lean: Floats) -> Floats:
    """Colours, the lines that should be there, and how far a cube's top is from its foot in cube widths."""
    planes = np.empty((6, *lines.shape), np.float32)
    planes[:3] = [levels(np.asarray(plane, np.uint8)) for plane in cv2.split(picture)]
    planes[3] = lines * np.float32(1 / 128)
    planes[4:] = lean * 2
    return planes
