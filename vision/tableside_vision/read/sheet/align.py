"""Pulls a rough placement onto the printed lines."""

from dataclasses import replace
from functools import cache
from itertools import product

import cv2
import numpy as np

from tableside_vision.dice import Frame
from tableside_vision.read.sheet import lines
from tableside_vision.read.sheet.placement import KNOTS, MARGIN, Placement, Points, knot_shares, knots
from tableside_vision.sheets.layout import Layout

STILL_THERE = 0.6
"""The least share of its lines that a followed sheet shows. A hand and arm hide about a quarter."""
UNMOVED, SETTLED = 0.03, 0.15
"""The loss in that share, and the pull in millimetres, that call for no further search."""

PATCH, PATCH_REACH, LEAST_PATCHES = 40, 9, 6
"""Millimetres: the side of a patch, and how far it is looked for."""
LEAST_LIKENESS, MOST_BEND = 0.3, 2.5
ROUNDS = ((1.8, 3.0), (1.2, 0.6), (0.9, 0.3))
"""How far lines are looked for, in millimetres, and how stiff the paper is taken to be."""


def follow_sheet(frame: Frame, placement: Placement) -> Placement | None:
    """The same sheet, if it is within a few millimetres of where it was."""
    offsets, found = lines.seek(frame, placement, lines.IN_PLACE)
    seen = float(np.mean(found & (abs(offsets) < lines.IN_PLACE)))
    if seen >= max(placement.seen - UNMOVED, STILL_THERE):
        still = np.quantile(abs(offsets[found]), 0.7) < SETTLED
        return replace(placement, seen=max(seen, placement.seen)) if still else _settle(frame, placement, 1)
    moved = align(frame, placement)
    if moved and moved.seen > seen + UNMOVED:
        return moved if moved.seen >= STILL_THERE else None
    return placement if seen >= STILL_THERE else None


def align(frame: Frame, rough: Placement) -> Placement | None:
    """From within about `PATCH_REACH` to within a line's width."""
    places, shifts = _patch_shifts(frame, rough)
    if len(places) < LEAST_PATCHES:
        return None
    homography, agreed = cv2.findHomography(places, places + shifts, cv2.RANSAC, MOST_BEND)
    if homography is None or agreed.sum() < LEAST_PATCHES:
        return None
    places, shifts = places[agreed.ravel() > 0], shifts[agreed.ravel() > 0]
    pulls = _pulls(rough.layout, places.repeat(2, axis=0), np.tile(np.eye(2), (len(places), 1)))
    return _settle(frame, _bent(rough, pulls, shifts.ravel(), np.ones(len(pulls)), 1.0), len(ROUNDS))


def _settle(frame: Frame, placement: Placement, rounds: int) -> Placement:
    for reach, stiffness in ROUNDS[-rounds:]:
        offsets, found = lines.seek(frame, placement, reach)
        weights = found / (1 + (2 * offsets / reach) ** 2)
        placement = _bent(placement, _probe_pulls(placement.layout), offsets, weights, stiffness)
    return replace(placement, seen=float(lines.in_place(frame, placement).mean()))


def _patch_shifts(frame: Frame, placement: Placement) -> tuple[Points, Points]:
    """The middles of the patches that were found, and how far each is from where it should be."""
    grey = cv2.cvtColor(placement.flatten(frame, 2), cv2.COLOR_BGR2GRAY)
    paper = cv2.morphologyEx(grey, cv2.MORPH_CLOSE, np.ones((5, 5), np.uint8))
    ink = cv2.divide(cv2.subtract(paper, grey), paper, scale=255)
    seen, wanted = (
        cv2.GaussianBlur(cv2.resize(picture, None, None, 0.5, 0.5, cv2.INTER_AREA), (3, 3), 0)
        for picture in (ink, lines.drawing(placement.layout, 2))
    )
    seen = np.pad(seen, PATCH_REACH)
    places, shifts = [], []
    lefts, tops = (
        np.linspace(0, side - PATCH, round(side / PATCH)) + MARGIN for side in placement.layout.page
    )
    for left, top in product(lefts.astype(int), tops.astype(int)):
        patch = wanted[top : top + PATCH, left : left + PATCH]
        if not patch.any():
            continue
        around = seen[top:, left:][: PATCH + 2 * PATCH_REACH, : PATCH + 2 * PATCH_REACH]
        _, likeness, _, best = cv2.minMaxLoc(cv2.matchTemplate(around, patch, cv2.TM_CCOEFF_NORMED))
        if likeness > LEAST_LIKENESS:
            places.append(np.add((left, top), PATCH / 2 - MARGIN))
            shifts.append(np.subtract(best, PATCH_REACH))
    return np.array(places, float), np.array(shifts, float)


def _pulls(layout: Layout, places: Points, normals: Points) -> Points:
    """How far each place moves along its normal when each knot moves right, and when it moves down."""
    shares = knot_shares(layout, places)
    return (shares[:, :, None] * normals[:, None]).reshape(len(places), -1).astype(np.float32)


@cache
def _probe_pulls(layout: Layout) -> Points:
    return _pulls(layout, *lines.probes(layout))


@cache
def _strain() -> Points:
    """The cost of a bend, as a quadratic form: its second differences, squared."""
    across, down = (np.eye(count) for count in KNOTS)
    differences = np.vstack(
        [np.kron(np.diff(down, order, axis=0), np.diff(across, 2 - order, axis=0)) for order in range(3)]
    )
    return np.asarray(np.kron(differences.T @ differences, np.eye(2)), float)


def _bent(
    placement: Placement, pulls: Points, offsets: Points, weights: Points, stiffness: float
) -> Placement:
    """Moved by least squares, so that each place goes `offsets` along its normal."""
    weighted, strain = pulls.T * weights.astype(np.float32), stiffness * _strain()
    moves = np.linalg.solve(
        weighted @ pulls + strain + 1e-3 * np.eye(len(strain)),
        weighted @ offsets.astype(np.float32) - strain @ placement.bend.ravel(),
    )
    layout = placement.layout
    return Placement.through(layout, placement.to_frame(knots(layout) + moves.reshape(-1, 2)))
