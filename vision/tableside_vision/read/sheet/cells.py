"""Finds a sheet roughly, by the pattern of the cells that its lines enclose.

One cell of the frame taken for a like-shaped cell of the layout gives a place, a size and a turn. The
guesses under which most other cells fall into place are grown outwards into a whole view of the page.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import product

import cv2
import numpy as np
from numpy.typing import NDArray

from tableside_vision.dice import Frame
from tableside_vision.read.sheet import lines
from tableside_vision.read.sheet.placement import MARGIN, Points, project
from tableside_vision.sheets.layout import Layout

LEAST_AREA, MOST_SHARE, LEAST_WIDTH = 120, 0.04, 7
"""Of a cell: in pixels, as a share of the picture, and in pixels."""
MOST_CELLS, MOST_SEEDS, MOST_GROWN = 260, 70, 24
LEAST_MATCHED, CONVINCING, RUNNERS_UP = 10, 0.5, 3
"""A guess that matches this share of the cells is tried at once; of the others, only the best few."""
SCALES = (1.0, 7.0)
"""The fewest and most pixels to a millimetre."""
_PLAN_SCALE = 3
_INDEX_STEP = 4


@dataclass(frozen=True)
class Cells:
    """Each as the least rectangle around it. Places are complex numbers, so turning is multiplying."""

    centres: NDArray[np.complex128]
    axes: NDArray[np.complex128]
    """Along the longer side, and as long as a square of the same area is wide."""
    shapes: Points
    """The logarithm of length over width, and the share of the rectangle that the cell's hull fills."""


def cells_in(grey: Frame, faintest: float) -> Cells:
    """Those enclosed by lines that are darker than their surroundings by the share `faintest`."""
    level = cv2.convertScaleAbs(cv2.blur(grey, (11, 11)), alpha=1 - faintest)
    return _cells(np.asarray(cv2.compare(grey, level, cv2.CMP_GT), np.uint8), 1, 0)


def guesses(seen: Cells, layouts: Iterable[Layout]) -> Iterator[tuple[Layout, Points]]:
    """Layouts with their homographies from sheet to picture, likeliest first."""
    if len(seen.centres) < LEAST_MATCHED:
        return
    index = _index(seen)
    sides = product(layouts, (False, True))
    seeds = [(*seed, side) for side in sides for seed in _seeds(seen, index, _plan(*side))]
    tried: set[tuple[tuple[Layout, bool], int, int]] = set()
    grown: list[tuple[int, Layout, Points]] = []
    for _, ours, theirs, turn, side in sorted(seeds, key=lambda seed: -seed[0]):
        if (side, ours, theirs) in tried:
            continue
        (layout, mirrored), plan = side, _plan(*side)
        shift = seen.centres[theirs] - turn * plan.centres[ours]
        start = np.array([(turn.real, -turn.imag, shift.real), (turn.imag, turn.real, shift.imag), (0, 0, 1)])
        homography, pairs = _grow(seen, plan, start)
        homography = homography * (1, -1, 1) if mirrored else homography
        tried |= {(side, *pair) for pair in pairs}
        convincing = len(pairs) >= max(CONVINCING * len(plan.centres), LEAST_MATCHED)
        if convincing:
            yield layout, homography
        grown.append((0 if convincing else len(pairs), layout, homography))
        if len(grown) == MOST_GROWN:
            break
    for count, layout, homography in sorted(grown, key=lambda it: -it[0])[:RUNNERS_UP]:
        if count >= LEAST_MATCHED:
            yield layout, homography


@cache
def _plan(layout: Layout, mirrored: bool) -> Cells:
    if mirrored:
        plain = _plan(layout, False)
        return Cells(plain.centres.conj(), plain.axes.conj(), plain.shapes)
    ink = cv2.dilate(lines.drawing(layout, _PLAN_SCALE), np.ones((2, 2), np.uint8))
    return _cells((ink < 100).astype(np.uint8), _PLAN_SCALE, MARGIN)


def _cells(paper: Frame, scale: float, margin: float) -> Cells:
    _, labels, stats, _ = cv2.connectedComponentsWithStats(paper, connectivity=4)
    areas, boxes = stats[:, cv2.CC_STAT_AREA], stats[:, 2] * stats[:, 3]
    likely = np.flatnonzero(
        (areas > LEAST_AREA) & (boxes < 2 * MOST_SHARE * paper.size) & (areas > boxes / 6)
    )
    centres, axes, shapes = [], [], []
    for label in likely[np.argsort(-areas[likely])][: 2 * MOST_CELLS]:
        left, top, width, height, area = stats[label]
        inside = (labels[top : top + height, left : left + width] == label).astype(np.uint8)
        hull = cv2.convexHull(cv2.findContours(inside, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0][0])
        (x, y), (length, breadth), degrees = cv2.minAreaRect(hull)
        if length < breadth:
            length, breadth, degrees = breadth, length, degrees + 90
        outline = cv2.moments(hull)
        if breadth >= LEAST_WIDTH and area > 0.45 * outline["m00"]:
            x, y = left + outline["m10"] / outline["m00"], top + outline["m01"] / outline["m00"]
            centres.append(complex(x / scale - margin, y / scale - margin))
            axes.append(((length + 2) * (breadth + 2)) ** 0.5 / scale * np.exp(1j * np.radians(degrees)))
            shapes.append((np.log((length + 2) / (breadth + 2)), outline["m00"] / (length * breadth)))
    kept = slice(MOST_CELLS)
    return Cells(
        np.array(centres[kept], complex), np.array(axes[kept], complex), np.reshape(shapes[kept], (-1, 2))
    )


def _seeds(seen: Cells, index: NDArray[np.int16], plan: Cells) -> list[tuple[int, int, int, complex]]:
    """How many cells agree that this one of the plan is that one seen, at this turn and scale."""
    unlike = abs(plan.shapes[:, None] - seen.shapes[:MOST_SEEDS])
    scales = abs(seen.axes[:MOST_SEEDS] / plan.axes[:, None])
    alike = (unlike < (0.16, 0.08)).all(axis=2) & (scales > SCALES[0]) & (scales < SCALES[1])
    ours, theirs = (np.repeat(index, 4) for index in np.nonzero(alike & (abs(plan.axes[:, None]) > 8)))
    quarters = np.arange(len(ours)) % 4
    fits = (quarters % 2 == 0) | (plan.shapes[ours, 0] < 0.16)
    ours, theirs = ours[fits], theirs[fits]
    turns = seen.axes[theirs] / plan.axes[ours] * 1j ** quarters[fits]

    places = seen.centres[theirs, None] + turns[:, None] * (plan.centres - plan.centres[ours, None])
    rows = (places.imag / _INDEX_STEP).astype(int).clip(0, index.shape[0] - 1)
    hit = index[rows, (places.real / _INDEX_STEP).astype(int).clip(0, index.shape[1] - 1)]
    sizes = np.log(abs(seen.axes))[hit] - np.log(abs(turns))[:, None] - np.log(abs(plan.axes))
    agree = (hit >= 0) & (abs(sizes) < 0.16) & (abs(seen.shapes[hit, 0] - plan.shapes[:, 0]) < 0.25)
    votes = agree.sum(axis=1)
    return list(zip(*(part[votes >= 5].tolist() for part in (votes, ours, theirs, turns)), strict=True))


def _index(cells: Cells) -> NDArray[np.int16]:
    """A small picture of which cell's middle is near each place, or -1."""
    middles = _pairs(cells.centres) / _INDEX_STEP
    index = np.full(middles.max(axis=0)[::-1].astype(int) + 20, -1, np.int16)
    for number, (x, y) in enumerate(middles.astype(int).tolist()):
        cv2.circle(index, (x, y), round(0.45 * abs(cells.axes[number]) / _INDEX_STEP), [number], -1)
    return index


def _grow(seen: Cells, plan: Cells, homography: Points) -> tuple[Points, set[tuple[int, int]]]:
    """Match the cells that fall close, fit the view to those, and again while more come in."""
    ours_at, theirs_at = _pairs(plan.centres), _pairs(seen.centres)
    alike = abs(plan.shapes[:, None, 0] - seen.shapes[:, 0]) < 0.3
    pairs: set[tuple[int, int]] = set()
    while True:
        places, right, below = (project(homography, ours_at + by) @ (1, 1j) for by in np.eye(3, 2, -1))
        sizes = (abs(plan.axes) * np.sqrt(abs(right - places) * abs(below - places)))[:, None]
        fits = alike & (abs(abs(seen.axes) / sizes - 1) < 0.2)
        misses = np.where(fits, abs(places[:, None] - seen.centres) / sizes, np.inf)
        ours = np.flatnonzero(misses.min(axis=1) < 0.35)
        theirs = misses[ours].argmin(axis=1)
        if len(ours) <= max(len(pairs), 3):
            return homography, pairs
        slack = 0.2 * float(np.median(sizes[ours]))
        if len(ours) >= LEAST_MATCHED and np.linalg.eigvalsh(np.cov(ours_at[ours].T))[0] > 15**2:
            fitted, _ = cv2.findHomography(ours_at[ours], theirs_at[theirs], cv2.RANSAC, slack, maxIters=60)
        else:
            fitted, _ = cv2.estimateAffinePartial2D(
                ours_at[ours], theirs_at[theirs], None, cv2.RANSAC, 2 * slack
            )
        if fitted is None:
            return homography, pairs
        homography = np.vstack([fitted, (0, 0, 1)])[:3]
        pairs = set(zip(ours.tolist(), theirs.tolist(), strict=True))


def _pairs(places: NDArray[np.complex128]) -> Points:
    return np.column_stack([places.real, places.imag])
