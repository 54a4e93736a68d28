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

STILL_THERE, PLAIN_FIT = 0.55, 0.92
"""The share of its lines that a followed sheet must show, and that needs no wider search."""
CLEAR_PART = 0.85
"""The share of its lines that the clearer half of a followed sheet must show."""
UNMOVED, SETTLED = 0.03, 0.2
"""The loss in that share, and the pull in millimetres, that call for no further search."""
POOR_PART, GAIN = 0.6, 0.005
"""A fit goes on while some part shows less than this share of its lines, and each try gains this much."""

PATCH, PATCH_REACH, LEAST_PATCHES = 40, 7, 6
"""Millimetres: the side of a patch, and how far it is looked for."""
MOST_BEND = 2.5
ROUNDS = ((1.8, 6.0), (1.5, 1.5), (1.2, 0.6), (0.9, 0.3))
"""How far lines are looked for, in millimetres, and how stiff the paper is taken to be."""


def follow_sheet(frame: Frame, placement: Placement) -> Placement | None:
    """The same sheet, if it is within a few millimetres of where it was."""
    offsets, found = lines.seek(frame, placement, lines.IN_PLACE)
    if found.mean() >= max(placement.seen - UNMOVED, CLEAR_PART):
        still = np.quantile(abs(offsets[found]), 0.6) < SETTLED
        return placement if still else _settle(frame, placement, 2)
    moved, wanted = align(frame, placement), max(placement.seen - UNMOVED, CLEAR_PART)
    if moved.seen > found.mean() + UNMOVED:
        placement, found = moved, lines.in_place(frame, moved)
    # A hand hides all the lines of one part. A wrong fit loses some of the lines of every part.
    clear = np.quantile(found @ _parts(placement.layout), 0.6) >= wanted
    return placement if clear and found.mean() >= STILL_THERE else None


def align(frame: Frame, rough: Placement) -> Placement:
    """The best fit within about `PATCH_REACH`. Its `seen` tells how good that is."""
    near = _settle(frame, rough, len(ROUNDS))
    if near.seen < PLAIN_FIT and (shifted := _by_patches(frame, rough)):
        near = max(near, _settle(frame, shifted, len(ROUNDS)), key=lambda placement: placement.seen)
    # A corner that began out of reach has been pulled part of the way by its neighbours.
    while near.seen >= STILL_THERE and (lines.in_place(frame, near) @ _parts(near.layout)).min() < POOR_PART:
        again = _settle(frame, near, len(ROUNDS))
        if again.seen < near.seen + GAIN:
            break
        near = again
    return near


@cache
def _parts(layout: Layout) -> Points:
    """For each part of the page that has lines, the share that each probe has in it."""
    parts = knot_shares(layout, lines.probes(layout).places)
    parts = parts[:, parts.sum(axis=0) > 5]
    return np.asarray(parts / parts.sum(axis=0))


def _by_patches(frame: Frame, rough: Placement) -> Placement | None:
    places, shifts = _patch_shifts(frame, rough)
    if len(places) < LEAST_PATCHES:
        return None
    homography, agreed = cv2.findHomography(places, places + shifts, cv2.RANSAC, MOST_BEND)
    if homography is None or agreed.sum() < LEAST_PATCHES:
        return None
    places, shifts = places[agreed.ravel() > 0], shifts[agreed.ravel() > 0]
    pulls = _pulls(rough.layout, places.repeat(2, axis=0), np.tile(np.eye(2), (len(places), 1)))
    return _bent(rough, pulls, shifts.ravel(), np.ones(len(pulls)), 1.0)


def _settle(frame: Frame, placement: Placement, rounds: int) -> Placement:
    for reach, stiffness in ROUNDS[-rounds:]:
        offsets, found = lines.seek(frame, placement, reach)
        weights = found / (1 + (2 * offsets / reach) ** 2)
        placement = _bent(placement, _probe_pulls(placement.layout), offsets, weights, stiffness)
    return replace(placement, seen=float(lines.in_place(frame, placement).mean()))


def _patch_shifts(frame: Frame, placement: Placement) -> tuple[Points, Points]:
    """The middles of the patches, and how far each seems to be from where it should be."""
    grey = cv2.cvtColor(placement.flatten(frame, 2), cv2.COLOR_BGR2GRAY)
    paper = cv2.morphologyEx(grey, cv2.MORPH_CLOSE, np.ones((5, 5), np.uint8))
    ink = cv2.divide(cv2.subtract(paper, grey), paper, scale=255)
    seen, wanted = (
        cv2.GaussianBlur(cv2.resize(picture, None, None, 0.5, 0.5, cv2.INTER_AREA), (3, 3), 0)
        for picture in (ink, lines.drawing(placement.layout, 2))
    )
    seen = np.pad(seen, PATCH_REACH)
    places, likenesses = [], []
    lefts, tops = (
        np.linspace(0, side - PATCH, round(side / PATCH)) + MARGIN for side in placement.layout.page
    )
    for left, top in product(lefts.astype(int), tops.astype(int)):
        patch = wanted[top : top + PATCH, left : left + PATCH]
        if not patch.any():
            continue
        around = seen[top:, left:][: PATCH + 2 * PATCH_REACH, : PATCH + 2 * PATCH_REACH]
        places.append(np.add((left, top), PATCH / 2 - MARGIN))
        likenesses.append(cv2.matchTemplate(around, patch, cv2.TM_CCOEFF_NORMED))
    # A row of boxes looks alike one box further on, so each patch heeds the others too.
    together = np.mean(likenesses, axis=0)
    shifts = [cv2.minMaxLoc(likeness + together)[3] for likeness in likenesses]
    return np.array(places, float), np.array(shifts, float) - PATCH_REACH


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
