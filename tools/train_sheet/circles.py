"""Single printed circles: empty, rubbed out, scribbled in or crossed."""

import math

import cv2
import numpy as np

from tableside_vision.read.sheet import nets
from tools.train_sheet.prints import arc, fill, stroke

ZOOM = 4
SIDE, RADIUS = nets.CIRCLE_CROP * ZOOM, nets.CIRCLE_RADIUS * ZOOM


def draw_circle(rng: np.random.Generator) -> tuple[np.ndarray, bool]:
    """A crop as the network gets it, and whether the circle is filled."""
    centre, radius = SIDE / 2 - 0.5 + rng.normal(0, 2.3, 2), RADIUS * rng.uniform(0.92, 1.08)
    printed, width = np.full((SIDE, SIDE), 255, np.uint8), int(rng.integers(1, 7))
    if rng.random() < 0.35:
        tone = rng.uniform(160, 230)
        printed[:] = rng.choice([tone, 255])
        for _ in range(3):
            fill(printed, rng.uniform(-40, SIDE + 40, (3, 2)), tone + rng.normal(0, 15))
        if rng.random() < 0.4:
            fill(printed, arc(centre, radius), 255)
    stroke(printed, arc(centre, radius), 0, width)
    if rng.random() < 0.55:
        digit, size, bold = str(rng.integers(10)), rng.uniform(0.65, 1.15), int(rng.integers(1, 5))
        at = np.int32(centre + np.array([-10, 10]) * size)
        cv2.putText(printed, digit, at, 0, size, int(rng.choice([0, 0, 110])), bold, cv2.LINE_AA)
    graphite = np.zeros((SIDE, SIDE), np.float32)
    for way in np.array([(1, 0), (0, 1), (-1, 0), (0, -1)]):
        if (kind := rng.random()) < 0.3:
            neighbour = centre + way * radius * rng.uniform(2.6, 3.2)
            stroke(printed, arc(neighbour, radius), 0, width)
            graphite += _pencil(neighbour, radius, rng) * rng.uniform(0, 0.7)
        elif kind < 0.45:
            middle = centre + way * radius * rng.uniform(1.3, 1.8)
            stroke(printed, [middle - way[::-1] * rng.uniform(0, 60), middle + way[::-1] * 40], 0, width)
    filled = rng.random() < 0.42
    if filled:
        graphite += _pencil(centre, radius, rng) * rng.uniform(0.27, 0.8)
    elif rng.random() < 0.35:
        smudge = cv2.GaussianBlur(_pencil(centre, radius * 1.1, rng), (0, 0), rng.uniform(1.5, 6))
        graphite += smudge * rng.uniform(0.04, 0.19)
    ink = rng.uniform(0.08, 0.45)
    picture = (ink + (1 - ink) * printed / np.float32(255)) * (1 - graphite.clip(0, 0.9))
    picture = np.maximum(picture, ink * rng.uniform(0.5, 1.1))
    if rng.random() < 0.25:
        shadow = np.zeros_like(printed)
        fill(shadow, rng.uniform(-80, SIDE + 80, (3, 2)), 255)
        picture *= 1 - cv2.blur(shadow, (int(rng.integers(5, 30)),) * 2) * rng.uniform(0.1, 0.6) / 255
    return _photograph(np.float32(picture), rng), filled


def _pencil(centre, radius, rng) -> np.ndarray:
    marks, turn = np.zeros((SIDE, SIDE), np.uint8), rng.uniform(0, math.tau)
    centre, reach = centre + rng.normal(0, 2, 2), radius * rng.uniform(0.7, 1.15)
    width, kind = int(rng.integers(4, 9)), rng.random()
    if kind < 0.12:
        for start in (turn, turn + rng.normal(1.57, 0.2)):
            stroke(marks, arc(centre, radius * rng.uniform(1.1, 1.6), start, start + math.pi, 2), 255, width)
    elif kind < 0.3:
        fill(marks, arc(centre, reach), 255)
    else:
        steps = np.linspace(-0.9, 0.9, rng.integers(6, 16))
        zigzag = np.column_stack([steps, np.sqrt(1 - steps**2) * (-1) ** np.arange(len(steps))])
        axes = arc(0, reach, turn, turn + math.pi / 2, 2)
        stroke(marks, centre + (zigzag + rng.normal(0, 0.1, zigzag.shape)) @ axes, 255, width)
    tooth = cv2.resize(rng.normal(1, rng.uniform(0, 0.25), (12, 12)), (SIDE, SIDE))
    return np.float32(marks * tooth / 255)


def _photograph(picture, rng) -> np.ndarray:
    gamma, side = rng.uniform(1, 2.2), int(rng.integers(9, 22))
    shot = cv2.GaussianBlur(picture**gamma, (0, 0), rng.uniform(1, 4))
    shot = cv2.resize(shot, (side, side), interpolation=cv2.INTER_AREA) ** (1 / gamma)
    shot += (shot - cv2.GaussianBlur(shot, (0, 0), 1)) * rng.uniform(0, 0.8)
    shot = shot * nets.PAPER * rng.uniform(0.8, 1.12) + rng.normal(0, rng.uniform(1, 8), shot.shape)
    return cv2.resize(shot, (nets.CIRCLE_CROP,) * 2).clip(0, 255).astype(np.uint8)
