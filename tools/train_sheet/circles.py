"""Rows of printed circles: empty, rubbed out, shaded in, crossed or ticked, in pencil or pen."""

import colorsys
import math
import string

import cv2
import numpy as np

from tableside_vision.read.sheet import nets
from tools.train_sheet.camera import light, photograph
from tools.train_sheet.prints import arc, fill, stroke

RADIUS, ROWS = 16, 6
"""In pixels; and how many rows there are, of as many circles."""
SIDE, PAPER = 416, 220
SIGNS = list(string.digits * 3 + "ABCDEFabcde")


def draw_circles(seed: int) -> tuple[np.ndarray, np.ndarray]:
    """Crops as the pencil network gets them, and whether each circle is marked."""
    rng = np.random.default_rng(seed)
    steps = np.arange(ROWS) - (ROWS - 1) / 2
    centres = SIDE / 2 + np.dstack(np.meshgrid(steps, steps)).reshape(-1, 2) * RADIUS * rng.uniform(2.3, 4, 2)
    marked = rng.random(len(centres)) < rng.uniform(0.2, 0.6)
    ink = _coloured(rng) if rng.random() < 0.12 else np.full(3, rng.uniform(0.03, 0.45))
    ink = 1 - (1 - ink) * (rng.uniform(0.35, 1) if rng.random() < 0.25 else 1)
    picture = _inked(1 - _print(centres, rng) / np.float32(255), ink)
    pen = rng.random() < 0.3
    lead = rng.uniform(0.15, 0.35) * rng.normal(1, 0.07, 3)
    colour = (_coloured(rng) if rng.random() < 0.7 else lead / 2) if pen else lead
    picture = np.maximum(picture * _inked(_marks(centres, marked, pen, rng), colour), np.minimum(ink, colour))

    pixels_per_radius = rng.uniform(2.8, 5.5) if rng.random() < 0.6 else rng.uniform(5.5, 10)
    drawn = (picture * PAPER).clip(0, 255).astype(np.uint8)
    shot = photograph(light(drawn, PAPER, rng), pixels_per_radius / RADIUS, rng)
    scale = len(shot) / SIDE
    radius = RADIUS * scale * rng.uniform(0.92, 1.08)
    centres = centres + rng.normal(0, 1.6, 2) + rng.normal(0, 1.3, centres.shape)
    places = (centres[:, None] + 0.5) * scale - 0.5 + nets.CIRCLE_PLACES * radius
    crops = cv2.remap(shot, np.float32(places), None, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)
    white = np.quantile(shot[::4, ::4], 0.85, axis=(0, 1)) * rng.normal(1, 0.04) * rng.normal(1, 0.01, 3)
    planes = nets.pencil_input(crops, np.tile(white.clip(8, 255).astype(np.uint8), (len(crops), 1)))
    return planes.astype(np.float16), marked.astype(np.float16)


def _coloured(rng) -> np.ndarray:
    return np.array(colorsys.hsv_to_rgb(rng.random(), rng.uniform(0.55, 0.9), rng.uniform(0.45, 0.95)))


def _inked(cover, colour) -> np.ndarray:
    return 1 - cover[..., None] * np.float32(1 - colour)


def _print(centres, rng) -> np.ndarray:
    printed, width = np.full((SIDE, SIDE), 255, np.uint8), int(rng.integers(1, 5))
    if rng.random() < 0.35:
        tone = rng.uniform(160, 235)
        for _ in range(rng.integers(3, 25)):
            patch = rng.uniform(0, SIDE, 2) + rng.normal(0, 70, (3, 2))
            fill(printed, patch, rng.choice([255, tone + rng.normal(0, 15)], p=[0.2, 0.8]))
    blank_inside, signs, beside = rng.random() < 0.3, rng.random() < 0.6, rng.uniform(0, 0.5)
    size, bold, font = rng.uniform(0.5, 1), int(rng.integers(1, 4)), int(rng.choice([0, 0, 2, 3]))
    tone = int(rng.choice([0, 0, 0, 110, 190]))
    for centre in centres:
        if blank_inside:
            fill(printed, arc(centre, RADIUS), 255)
        stroke(printed, arc(centre, RADIUS), 0, width)
        if signs:
            _sign(printed, centre + rng.normal(0, 0.8, 2), font, size, tone, bold, rng)
        if rng.random() < beside:
            way = np.array([(1, 0), (0, 1), (-1, 0), (0, -1)])[rng.integers(4)]
            middle = centre + way * RADIUS * rng.uniform(1.25, 1.7)
            if rng.random() < 0.5:
                _sign(printed, middle + way * 5, font, size, 0, bold, rng)
            else:
                stroke(printed, [middle - way[::-1] * rng.uniform(0, 30), middle + way[::-1] * 25], 0, width)
    return printed


def _sign(printed, centre, font, size, tone, bold, rng) -> None:
    sign = SIGNS[rng.integers(len(SIGNS))]
    if rng.random() < 0.25:
        sign, size, bold = rng.choice(list("12+-x")) + sign, size * rng.uniform(0.6, 0.8), min(bold, 2)
    wide, tall = cv2.getTextSize(sign, font, size, 1)[0]
    at = np.int32(
        centre + np.array([-wide, tall * (0.75 if sign.isalpha() and sign.islower() else 0.95)]) / 2
    )
    cv2.putText(printed, sign, at, font, size, tone, bold, cv2.LINE_AA)


def _marks(centres, marked, pen: bool, rng) -> np.ndarray:
    """How much of the pencil or ink lies on each pixel."""
    fresh, rubbed = np.zeros((2, SIDE, SIDE), np.uint8)
    pressure, wear = 1 if pen else rng.uniform(0.42, 1), 0 if pen else rng.uniform(-0.3, 0.7)
    for centre, is_marked in zip(centres, marked, strict=True):
        if is_marked and rng.random() < (0.6 if pen else 0.2):
            _tick(fresh, centre, 255 * max(pressure, 0.7) * rng.uniform(0.85, 1), rng)
        elif is_marked:
            _shade(fresh, centre, 255 * pressure * rng.uniform(0.85, 1), rng)
        elif rng.random() < wear:
            _shade(rubbed, centre, 255 * rng.uniform(0.04, 0.24), rng)
    tooth = cv2.resize(rng.normal(1, rng.uniform(0, 0.25), (SIDE // 3,) * 2), (SIDE, SIDE))
    marks = (fresh + np.float32(cv2.GaussianBlur(rubbed, (0, 0), rng.uniform(1.5, 5)))) * tooth / 255
    return np.float32(marks.clip(0, 1))


def _tick(marks, centre, strength: float, rng) -> None:
    """A tick, a cross or one stroke."""
    strokes = [
        [[(-0.65, 0), (-0.2, 0.6), (rng.uniform(0.7, 1.3), -rng.uniform(0.7, 1.4))]],
        [[(-0.9, -0.9), (0.9, 0.9)], [(-0.9, 0.9), (0.9, -0.9)]],
        [[(-1, 1), (1, -1)]],
    ][rng.choice(3, p=[0.45, 0.45, 0.1])]
    turn, width = rng.normal(0, 0.2) if rng.random() < 0.7 else rng.uniform(0, 7), int(rng.integers(2, 6))
    axes = arc(0, RADIUS * rng.uniform(0.75, 1.2), turn, turn + math.pi / 2, 2)
    centre = centre + rng.normal(0, 2, 2)
    for points in strokes:
        stroke(marks, centre + (points + rng.normal(0, 0.1, np.shape(points))) @ axes, strength, width)


def _shade(marks, centre, strength: float, rng) -> None:
    centre, reach = centre + rng.normal(0, 1.5, 2), RADIUS * rng.uniform(0.72, 1.15)
    turn, width, kind = rng.uniform(0, math.tau), int(rng.integers(3, 8)), rng.random()
    if kind < 0.25:
        fill(marks, arc(centre, reach), strength)
    elif kind < 0.45:
        spiral = arc(0, np.linspace(0.05, 0.95, 45)[:, None] * reach, turn, turn + rng.uniform(18, 30), 45)
        stroke(marks, centre + spiral + rng.normal(0, 1, spiral.shape), strength, width)
    else:
        steps = np.linspace(-0.9, 0.9, rng.integers(6, 16))
        zigzag = np.column_stack([steps, np.sqrt(1 - steps**2) * (-1) ** np.arange(len(steps))])
        axes = arc(0, reach, turn, turn + math.pi / 2, 2)
        stroke(marks, centre + (zigzag + rng.normal(0, 0.1, zigzag.shape)) @ axes, strength, width)
