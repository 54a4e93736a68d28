"""Draws the markers by which the camera finds a sheet."""

from itertools import groupby

import cv2

from tableside_vision.sheets.drawing import BLACK, WHITE, Drawing, corners
from tableside_vision.sheets.layout import Layout, Rectangle

_CELLS = 6  # four of code, and a black border


def draw_markers(drawing: Drawing, layout: Layout) -> None:
    dictionary = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50)
    for number, box in layout.markers.items():
        cells, side = dictionary.generateImageMarker(number, _CELLS), box.width / _CELLS
        drawing.shape(corners(box), None, BLACK)
        # Each white cell lies in a run across and a run down, so that no seam shows between neighbours.
        for line in range(_CELLS):
            runs = [(start, line, length, 1) for start, length in _runs(list(cells[line]))]
            runs += [(line, start, 1, length) for start, length in _runs(list(cells[:, line]))]
            for x, y, across, down in runs:
                run = Rectangle(box.x + x * side, box.y + y * side, across * side, down * side)
                drawing.shape(corners(run), None, WHITE)


def _runs(cells: list[int]) -> list[tuple[int, int]]:
    """The start and length of each run of white."""
    runs = [list(run) for white, run in groupby(range(len(cells)), cells.__getitem__) if white]
    return [(run[0], len(run)) for run in runs]
