"""Finds a sheet anywhere in a frame, and tells which one it is."""

from collections.abc import Iterable, Iterator

import cv2
import numpy as np

from tableside_vision.dice import Frame, check_frame
from tableside_vision.read.sheet import cells, markers
from tableside_vision.read.sheet.align import align
from tableside_vision.read.sheet.placement import Placement, project
from tableside_vision.sheets import layout as known
from tableside_vision.sheets.layout import Layout, Rectangle

FOUND, BEYOND_DOUBT = 0.75, 0.88
"""The share of its lines that a sheet must show, and the share that no other sheet could."""
FOUND_WITH_MARKERS = 0.5
FAINTEST = (0.04, 0.015)
"""How much darker than their surroundings lines are taken to be, in each search."""
LONGEST_SIDE = 1700
MOST_FORESHORTENING = 2.5


def find_sheet(frame: Frame, layouts: Iterable[Layout] | None = None) -> Placement | None:
    """The sheet in view, of these layouts or of all that are known. It may be seen mirrored."""
    check_frame(frame)
    if frame.ndim != 3 or frame.shape[2] != 3 or frame.dtype != np.uint8 or not frame.size:
        raise ValueError(f"a frame is height x width x 3 bytes, not {frame.shape} of {frame.dtype}")
    best = None
    for rough in _guesses(frame, list(known.layouts().values() if layouts is None else layouts)):
        placement = align(frame, rough) if _believable(rough) else None
        least = FOUND_WITH_MARKERS if rough.layout.markers else FOUND
        if placement and placement.seen >= (best.seen if best else least):
            best = placement
            if best.seen >= BEYOND_DOUBT or best.layout.markers:
                break
    return best


def _guesses(frame: Frame, layouts: list[Layout]) -> Iterator[Placement]:
    grey = np.asarray(cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY), np.uint8)
    shrink = max(max(grey.shape) / LONGEST_SIDE, 1)
    if min(grey.shape) / shrink < 100:
        return
    if shrink > 1:
        grey = np.asarray(cv2.resize(grey, None, None, 1 / shrink, 1 / shrink, cv2.INTER_AREA), np.uint8)
    enlarge = np.diag([shrink, shrink, 1])
    for layout, homography in markers.guesses(grey, tuple(it for it in layouts if it.markers)):
        yield Placement(layout, enlarge @ homography)
    # Sheets with markers may differ in little else.
    layouts = [layout for layout in layouts if not layout.markers]
    for faintest in FAINTEST if layouts else ():
        seen = cells.cells_in(np.asarray(cv2.GaussianBlur(grey, (3, 3), 0.6), np.uint8), faintest)
        for layout, homography in cells.guesses(seen, layouts):
            yield Placement(layout, enlarge @ homography)


def _believable(rough: Placement) -> bool:
    """The whole page is in front of the camera, and not seen from the side."""
    corners = np.array(Rectangle(0, 0, *rough.layout.page).corners)
    depths = corners @ rough.homography[2, :2] + rough.homography[2, 2]
    if (depths * depths[0] <= 0).any() or abs(depths).max() > MOST_FORESHORTENING * abs(depths).min():
        return False
    return cv2.contourArea(project(rough.homography, corners).astype(np.float32)) > 100**2
