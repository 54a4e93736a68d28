"""The lines that a layout says are printed, and looking for them in a frame."""

import math
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from tableside_vision.dice import Frame
from tableside_vision.read.sheet.placement import MARGIN, Placement, Points, flat_size
from tableside_vision.sheets.layout import Layout

SPACING = 5.0
"""Millimetres between the places where a line is looked for."""
HUB = 7.0
"""Around a dial's centre the spokes run together, or make way for an emblem."""
STEP, FLANK = 0.3, 5
"""Millimetres between samples across a line, and how many of them away its paper may be."""
IN_PLACE = 0.3
LEAST_DEPTH, LEAST_SHARE = 0.03, 0.25
"""A line is this much darker than its paper, and this much as dark as the usual line."""

_ALONG = (-0.9, 0.0, 0.9)
_SHIFT = 4


class Probes(NamedTuple):
    """Places along the lines, and the direction straight across at each."""

    places: Points
    normals: Points


@cache
def strokes(layout: Layout) -> list[Points]:
    """Each line as a path."""
    paths = [np.reshape(line, (2, 2)) for line in layout.lines]
    if not paths:
        for box in layout.boxes.values():
            paths += [np.array(side) for side in pairwise([*box.corners, box.corners[0]])]
    for dial in layout.dials.values():
        for ring in dial.rings.values():
            turns = np.linspace(0, math.tau, 91)
            paths.append(np.column_stack([np.cos(turns), np.sin(turns)]) * ring[2:] + ring[:2])
        bearings = {math.radians(edge % 360) for sector in dial.sectors.values() for edge in sector}
        reach = max(ring.across for ring in dial.rings.values())
        for bearing in () if layout.lines else sorted(bearings):
            paths.append(np.outer((0, reach), (math.sin(bearing), -math.cos(bearing))) + dial.centre)
    return paths


@cache
def drawing(layout: Layout, scale: float) -> Frame:
    """White on black, to match the flattened sheet."""
    picture = np.zeros(flat_size(layout, scale)[::-1], np.uint8)
    paths = [
        np.round(((path + MARGIN) * scale - 0.5) * 2**_SHIFT).astype(np.int32) for path in strokes(layout)
    ]
    cv2.polylines(picture, paths, False, [255], 1, cv2.LINE_AA, _SHIFT)
    return picture


@cache
def probes(layout: Layout) -> Probes:
    places, normals = [], []
    for path in strokes(layout):
        run = np.append(0, np.hypot(*np.diff(path, axis=0).T).cumsum())
        count = max(round(run[-1] / SPACING), 1)
        stops = (np.arange(count) + 0.5) * run[-1] / count
        behind, ahead = (np.column_stack([np.interp(stops + by, run, xs) for xs in path.T]) for by in (-1, 1))
        places.append((behind + ahead) / 2)
        normals.append((ahead - behind)[:, ::-1] * (1, -1) / np.hypot(*(ahead - behind).T)[:, None])
    found = Probes(np.vstack(places), np.vstack(normals))
    for dial in layout.dials.values():
        clear = np.hypot(*(found.places - dial.centre).T) > HUB
        found = Probes(found.places[clear], found.normals[clear])
    return found


def seek(frame: Frame, placement: Placement, reach: float) -> tuple[Points, NDArray[np.bool_]]:
    """How far along its normal each probe's line lies, and whether there is one within `reach`."""
    places, normals = probes(placement.layout)
    steps = round(reach / STEP) + 1
    across = np.arange(-steps - FLANK, steps + FLANK + 1) * STEP
    pattern = np.array([(out, along) for along in _ALONG for out in across], np.float32)
    axes = np.stack([normals, normals[:, ::-1] * (1, -1)], axis=1).astype(np.float32)
    grey = cv2.cvtColor(placement.sample(frame, places, pattern @ axes), cv2.COLOR_BGR2GRAY)
    rows = np.split(grey.astype(np.float32), len(_ALONG), axis=1)
    # A line is dark all the way along, which lettering seldom is.
    profiles = (np.maximum.reduce(rows) + np.mean(rows, axis=0)) / 2
    # Another line may run close beside it, so the paper is the lightest place on each side.
    lightest = np.maximum(profiles[:, :-2], profiles[:, 2:])
    paper = np.minimum(lightest[:, : 2 - 2 * FLANK], lightest[:, 2 * FLANK - 2 :])
    depths = (paper - profiles[:, FLANK:-FLANK]) / (paper + 8)

    nearness = 1 - min(0.6 * reach, 0.5) * np.linspace(-1, 1, 2 * steps - 1) ** 2
    best = (depths[:, 1:-1] * nearness).argmax(axis=1) + 1
    before, depth, after = (depths[np.arange(len(best)), best + by] for by in (-1, 0, 1))
    between = ((after - before) / np.maximum(2 * (2 * depth - before - after), 1e-3)).clip(-1, 1)
    return (best - steps + between) * STEP, depth > max(LEAST_DEPTH, LEAST_SHARE * float(np.median(depth)))


def in_place(frame: Frame, placement: Placement) -> NDArray[np.bool_]:
    """Whether each probe's line is just where it should be."""
    return seek(frame, placement, IN_PLACE)[1]
