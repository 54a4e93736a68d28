"""Finds a sheet roughly by its markers, even if a printer has clipped them or the camera mirrors them."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import NamedTuple

import cv2
import numpy as np

from tableside_vision.dice import Frame
from tableside_vision.read.sheet.placement import Points
from tableside_vision.sheets.layout import Layout, Rectangle

CLIPS = (0, 0.7, 1.4)
"""Millimetres that may be missing from a side that faces the paper's edge."""
ALIKE, NEARLY_BEST = 0.7, 0.05
"""The likeness that a square must have to a marker, and by how much another marker may be more like it."""

_DICTIONARY = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50)
_SIDE = 18
_SQUARE = np.array(Rectangle(0, 0, _SIDE, _SIDE).corners, np.float32) - 0.5


class _Form(NamedTuple):
    """One way in which a marker can appear."""

    layout: Layout
    mirrored: bool
    number: int
    corners: Points
    """On the sheet, in the order in which they are seen."""


def guesses(grey: Frame, layouts: tuple[Layout, ...]) -> Iterator[tuple[Layout, Points]]:
    """Layouts that show two markers or more, with their homographies from sheet to picture."""
    if not layouts or not (squares := _squares(grey)):
        return
    forms, patterns = _forms(layouts)
    likenesses = np.array([_pattern(grey, square) for square in squares]) @ patterns.T
    least = np.maximum(likenesses.max(axis=1, keepdims=True) - NEARLY_BEST, ALIKE)
    shown: dict[tuple[Layout, bool], dict[int, tuple[Points, Points]]] = defaultdict(dict)
    for square, index in sorted(np.argwhere(likenesses >= least).tolist(), key=lambda at: -likenesses[*at]):
        form = forms[index]
        shown[form.layout, form.mirrored].setdefault(form.number, (form.corners, squares[square]))
    for (layout, _), markers in sorted(shown.items(), key=lambda each: -len(each[1])):
        printed, seen = (np.vstack(corners) for corners in zip(*markers.values(), strict=True))
        if len(markers) >= 2 and (homography := cv2.findHomography(printed, seen)[0]) is not None:
            yield layout, homography


def _squares(grey: Frame) -> list[Points]:
    """The corners of each dark shape that has four, clockwise, whether OpenCV can read it or not."""
    settings = cv2.aruco.DetectorParameters()
    settings.adaptiveThreshWinSizeMin = settings.adaptiveThreshWinSizeMax = 23
    settings.adaptiveThreshConstant = max(float(grey[::8, ::8].max()) / 25, 3)
    read, _, unread = cv2.aruco.ArucoDetector(_DICTIONARY, settings).detectMarkers(grey)
    return [outline[0] for outline in (*read, *unread)]


@cache
def _forms(layouts: tuple[Layout, ...]) -> tuple[list[_Form], Points]:
    forms, patterns = [], []
    for layout in layouts:
        for (number, box), clips in product(layout.markers.items(), product(CLIPS, repeat=2)):
            outward = np.sign(np.subtract(box.centre, np.divide(layout.page, 2)))
            faces_out = np.sign(np.subtract(box.corners, box.centre)) == outward
            corners = box.corners - faces_out * outward * clips
            picture = cv2.blur(_DICTIONARY.generateImageMarker(number, 36), (3, 3))
            for mirrored, turn in product((False, True), range(4)):
                ordered = np.roll(corners[::-1] if mirrored else corners, turn, axis=0)
                forms.append(_Form(layout, mirrored, number, ordered))
                patterns.append(_pattern(picture, (ordered - box[:2]) / box.width * 36 - 0.5))
    return forms, np.array(patterns)


def _pattern(grey: Points, corners: Points) -> Points:
    """What lies within the corners, scaled so that the product of two patterns is their correlation."""
    view = cv2.getPerspectiveTransform(corners.astype(np.float32), _SQUARE)
    levels = cv2.warpPerspective(grey, view, (_SIDE, _SIDE), borderMode=cv2.BORDER_REPLICATE).ravel()
    centred = levels - levels.mean(dtype=np.float32)
    return np.asarray(centred / (np.linalg.norm(centred) + 1e-6), np.float32)
