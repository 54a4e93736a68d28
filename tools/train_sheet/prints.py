"""Made-up play sheets: boxes, rings, words and emblems at random. No real sheet is used in training."""

import math
import string
from dataclasses import dataclass

import cv2
import numpy as np

SIDE = 384
MM = 3
"""Pixels to a millimetre."""
SHIFT = 4
LETTERS = np.array(list(string.ascii_letters + string.digits * 3 + "MWBH-+()   "))


def fixed(points) -> np.ndarray:
    return (np.asarray(points) * (1 << SHIFT) + 0.5).astype(np.int32)


def fill(picture, points, colour) -> None:
    cv2.fillPoly(picture, [fixed(points)], np.atleast_1d(colour).tolist(), cv2.LINE_AA, SHIFT)


def stroke(picture, points, colour, width=1, closed=False) -> None:
    cv2.polylines(picture, [fixed(points)], closed, np.atleast_1d(colour).tolist(), width, cv2.LINE_AA, SHIFT)


def arc(centre, radius, start=0.0, end=math.tau, steps=20) -> np.ndarray:
    turns = start + np.arange(steps) * ((end - start) / max(steps - 1, 1))
    return centre + np.exp(1j * turns).view(float).reshape(-1, 2) * radius


def oblong(corner, width, height) -> np.ndarray:
    return corner + np.array([(0, 0), (width, 0), (width, height), (0, height)])


def hull(*shapes) -> np.ndarray:
    return cv2.convexHull(np.vstack(shapes).astype(np.float32))[:, 0]


@dataclass
class Print:
    picture: np.ndarray
    lines: np.ndarray
    """Those that a layout would tell of."""
    homes: list[np.ndarray]
    """Where cubes are likely to stand, or hard to see."""
    rules: float
    """The tone of its thin lines."""


def draw_print(rng: np.random.Generator) -> Print:
    page = Print(
        np.full((SIDE, SIDE), 255, np.uint8),
        np.zeros((SIDE, SIDE), np.uint8),
        [],
        max(rng.uniform(-140, 190), 0),
    )
    if rng.random() < 0.12:
        _grid(page, rng)
        return page
    if rng.random() < 0.6:
        fill(page.picture, oblong(rng.uniform(-200, 100, 2), 450, 450), rng.uniform(150, 225))
    if rng.random() < 0.6:
        _artwork(page, rng)
    if rng.random() < 0.6:
        _dial(page, rng)
    for _ in range(rng.integers(2, 6)):
        _panel(page, rng)
    if rng.random() < 0.3:
        _circles(page, rng)
    for _ in range(rng.integers(6, 22)):
        _words(page, rng.uniform(0, SIDE, 2), rng)
    for _ in range(max(rng.integers(-8, 12), 0)):
        _handwriting(page, rng)
    for _ in range(rng.integers(4)):  # a box to write in looks much like a white cube
        box = oblong(rng.uniform(0, SIDE, 2), *rng.uniform(7, 15) * rng.normal(MM, 0.3, 2))
        fill(page.picture, box, 255)
        stroke(page.picture, box, rng.uniform(0, 200), closed=True)
    for _ in range(rng.integers(4, 18)):
        _emblem(page, rng.uniform(0, SIDE, 2), rng)
    return page


def _rule(page, points, rng, width=1, closed=True, known=0.85) -> None:
    stroke(page.picture, points, page.rules * (width == 1), width, closed)
    if rng.random() < known:
        stroke(page.lines, points + rng.normal(0, 0.4, 2), 255, 1, closed)


def _grid(page, rng) -> None:
    """A board that is bare or ruled in squares, with a few stickers."""
    pitch, width = rng.uniform(8, 25) * MM, int(rng.integers(1, 4))
    for at in np.arange(rng.uniform(0, pitch), SIDE * rng.integers(2), pitch):
        for ends in (np.array([(at, 0), (at, SIDE)]), np.array([(0, at), (SIDE, at)])):
            _rule(page, ends, rng, width, known=0.95)
    for _ in range(rng.integers(5)):
        _emblem(page, rng.uniform(0, SIDE, 2), rng)
    page.homes.append(rng.uniform(0, SIDE, 2))


def _circles(page, rng) -> None:
    """Rows of circles with some inked in, which can fall as a die's pips do."""
    radius, corner = rng.uniform(1.2, 2.4) * MM, rng.uniform(-30, SIDE - 90, 2)
    pitch, counts = radius * rng.uniform(2.3, 5, 2), rng.integers(3, 16, 2)
    share, ink, ring = rng.uniform(0.1, 0.6), rng.uniform(0, 110), rng.uniform(0, 210)
    fill(page.picture, oblong(corner - pitch, *(pitch * (counts + 1))), 255)
    fill(page.lines, oblong(corner - pitch, *(pitch * (counts + 1))), 0)
    for place in np.ndindex(*counts):
        stroke(page.picture, arc(corner + pitch * place, radius, steps=12), ring)
        if rng.random() < share:
            fill(page.picture, arc(corner + pitch * place, radius * rng.uniform(0.7, 1.1), steps=12), ink)


def _handwriting(page, rng) -> None:
    along = np.arange(rng.integers(30, 200)) / 8
    loops = np.cumsum(rng.uniform(0.1, 0.7, len(along)))
    points = np.column_stack([along + 0.8 * np.cos(loops), rng.uniform(0.7, 2.2) * np.sin(loops)])
    stroke(page.picture, rng.uniform(0, SIDE, 2) + points * MM, rng.uniform(50, 190))


def _artwork(page, rng) -> None:
    centre, tone = rng.uniform(0, SIDE, 2), rng.uniform(150, 220)
    for _ in range(30):
        shape = centre + rng.normal(0, 55, 2) + rng.normal(0, rng.uniform(6, 25), (6, 2))
        shape = hull(shape)
        fill(page.picture, shape, 255 if rng.random() < 0.15 else tone + rng.normal(0, 12))
        stroke(page.picture, shape, tone - 25, closed=True)


def _dial(page, rng) -> None:
    centre, step, width = rng.uniform(60, SIDE - 60, 2), rng.uniform(11, 17) * MM, 1 + (rng.random() < 0.25)
    for turn in np.arange(8) * math.pi / 4:
        wedge = np.vstack([centre, arc(centre, 4 * step, turn, turn + math.pi / 4, 8)])
        fill(page.picture, wedge, rng.choice([255, 255, 205, 150, 120]))
    for turn in np.arange(4) * math.pi / 4:
        _rule(page, arc(centre, 5 * step, turn, turn + math.pi, 2), rng, width, known=1)
    for band in range(1, 5):
        _rule(page, arc(centre, band * step, steps=60), rng, width, known=1)
    if rng.random() < 0.8:
        _silhouette(page, centre, rng)
    page.homes += [centre + rng.normal(0, 7 * MM, 2) for _ in range(4)]


def _panel(page, rng) -> None:
    corner, width = rng.uniform(-40, SIDE - 40, 2), 1 + (rng.random() < 0.25)
    in_columns = rng.random() < 0.4
    wide, tall = (rng.uniform(8, 20) if in_columns else rng.uniform(35, 65)) * MM, rng.uniform(7, 18) * MM
    paper, box = rng.choice([255, 255, 255, 235, 0]), rng.uniform(5.5, 12) * MM
    for index in range(rng.integers(2, 7)):
        at = corner + ((index * wide, 0) if in_columns else (0, index * tall))
        if paper:
            fill(page.picture, oblong(at, wide, tall), paper)
        _rule(page, oblong(at, wide, tall), rng, width)
        if in_columns:
            page.homes.append(at + np.array([wide, tall]) / 2)
            if rng.random() < 0.7:
                _words(page, page.homes[-1] + (-6, 6), rng, 1)
            continue
        inner = at + np.array([2 * MM, (tall - box) / 2])
        if rng.random() < 0.7:
            fill(page.picture, oblong(inner, box, box), 255)
        _rule(page, oblong(inner, box, box), rng, width)
        page.homes.append(inner + box / 2)
        if rng.random() < 0.4:
            _words(page, np.add(inner, (2, box * 0.7)), rng, 2)
        for down in (0.45, 0.9):
            _words(page, np.add(at, (box + 4 * MM, down * tall)), rng)
            ring = arc(np.add(at, (wide - 12 * MM, (down - 0.2) * tall)), 1.6 * MM)
            if rng.random() < 0.4:
                fill(page.picture, ring, rng.uniform(40, 140))
            stroke(page.picture, ring, 0)


def _words(page, at, rng, count=None) -> None:
    text = "".join(LETTERS[rng.integers(len(LETTERS), size=count or rng.integers(1, 10))])
    size = rng.uniform(0.22, 0.5) if rng.random() < 0.85 else rng.uniform(0.5, 1)
    tone = 0 if rng.random() < 0.7 else int(rng.integers(60, 170))
    bold = 1 + int(rng.random() < size) + int(size > 0.7 and rng.random() < 0.5)
    if rng.random() < 0.04:  # a title, or a box's number
        size, tone, bold = rng.uniform(0.8, 1.6), int(rng.integers(220)), int(rng.integers(3, 7))
    cv2.putText(page.picture, text, np.int32(at), 2 * int(rng.random() < 0.3), size, tone, bold, cv2.LINE_AA)


def _silhouette(page, at, rng) -> None:
    fill(page.picture, arc(at, rng.uniform(2, 4.3) * MM), 0)
    fill(page.picture, arc(at, rng.uniform((3, 1), (8, 3)) * MM), 0)
    reach = rng.uniform(4, 8) * MM
    for side in (-1, 1) * int(rng.integers(2)):
        fill(page.picture, oblong(np.add(at, (side * reach, -5 * MM)), rng.uniform(2, 5), 7 * MM), 0)


def _emblem(page, at, rng) -> None:
    """Things of about a cube's size that are only print."""
    kind, radius = rng.integers(8), rng.uniform(2, 6) * MM
    if kind == 0:
        _silhouette(page, at, rng)
    elif kind in (1, 2):
        tone, first, dark = rng.uniform(20, 130), rng.integers(8), rng.integers(1, 9)
        for index in range(8):
            turn = (first + index) * math.pi / 4
            wedge = np.vstack([at, arc(at, max(radius, 11), turn, turn + math.pi / 4, 4)])
            fill(page.picture, wedge, tone if index < dark else 255)
            stroke(page.picture, wedge, 0, closed=True)
    elif kind == 3:
        modules = np.pad(rng.integers(2, size=(4, 4)), 1).astype(np.uint8) * 255
        side, (x, y) = int(rng.uniform(7, 18) * MM), np.minimum(at, SIDE - 60).astype(int)
        page.picture[y : y + side, x : x + side] = cv2.resize(modules, (side, side), None, 0, 0, 0)
    elif kind == 4:
        fill(page.picture, oblong(at, rng.uniform(14, 60) * MM, rng.uniform(2, 7) * MM), rng.uniform(0, 110))
        cv2.putText(page.picture, "Round 4", np.int32(np.add(at, (4, 12))), 0, 0.4, 255, 1, cv2.LINE_AA)
    else:
        shield = at + np.array([(-1, -1.2), (1, -1.2), (1, 0.6), (0, 1.5), (-1, 0.6)]) * radius
        shape = (shield, arc(at, radius, 0.39, math.tau + 0.39, 9), oblong(at - radius, *[2 * radius] * 2))
        dark = rng.random() < (0.5 if radius < 3 * MM else 0.15 * (kind != 7))
        fill(page.picture, shape[kind - 5], rng.uniform(0, 90) if dark else 255)
        _rule(page, shape[kind - 5], rng, 1 + (rng.random() < 0.25), known=0.3)
        if rng.random() < 0.7:
            digit = str(rng.integers(10))
            cv2.putText(
                page.picture, digit, np.int32(np.add(at, (-5, 5))), 0, 0.5, 255 * int(dark), 2, cv2.LINE_AA
            )
    if rng.random() < 0.2:
        page.homes.append(at + rng.normal(0, 3 * MM, 2))
