"""A plain stand-in for a sheet's picture, drawn from nothing but its layout."""

import math
from collections.abc import Iterable

import cv2
import numpy as np

from tableside_vision.dice import Frame
from tableside_vision.sheets.layout import Dial, Layout, Point, Rectangle

PIXELS_PER_MM = 6
_LINE = 2
_SHIFT = 4


def sketch(layout: Layout) -> Frame:
    """The whole page, black on white."""
    width, height = (round(side * PIXELS_PER_MM) for side in layout.page)
    page = np.full((height, width, 3), 255, np.uint8)
    for dial in layout.dials.values():
        _draw_dial(page, dial)
    for box in (*layout.boxes.values(), *filter(None, [layout.dice_area])):
        _draw_line(page, _outline(box))
    for x, y, radius in layout.circles.values():
        _draw_line(page, _ellipse(x, y, radius, radius))
    for x1, y1, x2, y2 in layout.lines:
        _draw_line(page, [(x1, y1), (x2, y2)])
    for number, box in layout.markers.items():
        left, top, side, _ = (round(length * PIXELS_PER_MM) for length in box)
        markers = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50)
        page[top : top + side, left : left + side] = markers.generateImageMarker(number, side)[..., None]
    return page


def _draw_dial(page: Frame, dial: Dial) -> None:
    for ring in dial.rings.values():
        _draw_line(page, _ellipse(*ring))
    (x, y), reach = dial.centre, max(ring.across for ring in dial.rings.values())
    for bearing in {math.radians(edge) for sector in dial.sectors.values() for edge in sector}:
        _draw_line(page, [(x, y), (x + reach * math.sin(bearing), y - reach * math.cos(bearing))])


def _outline(box: Rectangle) -> list[Point]:
    steps = ((0, 0), (1, 0), (1, 1), (0, 1), (0, 0))
    return [(box.x + across * box.width, box.y + down * box.height) for across, down in steps]


def _ellipse(x: float, y: float, across: float, down: float) -> list[Point]:
    return [(x + across * math.cos(at), y + down * math.sin(at)) for at in np.linspace(0, math.tau, 121)]


def _draw_line(page: Frame, points: Iterable[Point]) -> None:
    pixels = np.round((np.array(list(points)) * PIXELS_PER_MM - 0.5) * 2**_SHIFT).astype(np.int32)
    cv2.polylines(page, [pixels], False, (0, 0, 0), _LINE, cv2.LINE_AA, _SHIFT)
