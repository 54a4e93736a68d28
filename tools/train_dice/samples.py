"""Cuts training samples out of scenes, each turned, stretched and re-exposed afresh."""

import math

import cv2
import numpy as np

from tableside_vision.dice import Frame
from tableside_vision.read import nets
from tools.train_dice.scenes import SIDE, Scene, TrueDie

TILE = 96
IGNORE = -100
"""A label that adds nothing to the loss."""

_FINDER_CELLS = np.arange(TILE // nets.FINDER_CELL, dtype=np.float32)
_PIP_CELLS = np.arange(nets.CROP // nets.PIP_CELL, dtype=np.float32)
_LEVELS = np.arange(256, dtype=np.float32)[:, None] / 255

Place = tuple[float, float, float]
"""x, y and size."""


def finder_sample(scene: Scene, rng: np.random.Generator) -> tuple[np.ndarray, ...]:
    """A tile; the heat, offsets and log size wanted of each cell; and which count for heat and for place."""
    # Dice too small for this level must not be taken for pips.
    scale = rng.uniform(0.1, 0.25) if rng.random() < 0.08 else math.exp(rng.uniform(-1.05, -0.25))
    side = round(SIDE * scale)
    shrunk = cv2.resize(_glinting(scene, scene.dice, rng), (side, side), interpolation=cv2.INTER_AREA)
    slack = abs(side - TILE) / 2 + 2
    warp = _warp(_distortion(scene, rng, square=True), side / 2 + rng.uniform(-slack, slack, 2), TILE)
    tile = cv2.warpAffine(shrunk, warp, (TILE, TILE), borderValue=cv2.mean(shrunk))

    wanted = np.zeros((4, len(_FINDER_CELLS), len(_FINDER_CELLS)), np.float32)
    counts, placed = np.ones_like(wanted[0]), np.zeros_like(wanted[0])
    for die in scene.dice:
        size = die.size * scale
        x, y = (warp @ (*((die.centre + 0.5) * side / SIDE - 0.5), 1) + 0.5) / nets.FINDER_CELL - 0.5
        column, row = (min(max(round(at), 0), len(_FINDER_CELLS) - 1) for at in (x, y))
        outside = math.hypot(x - column, y - row) * nets.FINDER_CELL / size
        if not 7 < size < 45 or outside > 0.7:
            continue
        bump = _bump(_FINDER_CELLS, x, y, max(0.2 * size / nets.FINDER_CELL, 0.65))
        if not 9.5 < size < 32 or outside > 0.15 or die.faint:
            counts[bump > 0.02] = 0
            continue
        bump[row, column] = 1
        rows, columns = np.nonzero((bump > 0.3) & (bump > wanted[0]))
        wanted[1:, rows, columns] = (
            x - columns,
            y - rows,
            np.full(len(rows), math.log(size / nets.FINDER_SIZE)),
        )
        placed[rows, columns] = bump[rows, columns]
        np.maximum(wanted[0], bump, out=wanted[0])
    return nets.finder_input(expose(tile, rng, any_hue=True)), wanted, counts, placed


def die_sample(
    scene: Scene, index: int, rng: np.random.Generator, sloppy: float = 0.25
) -> tuple[np.ndarray, ...]:
    """A crop roughly on a die; its value and colour; its place and lean; and its map of pips.

    `sloppy` is the share of crops that are aimed twice as badly.
    """
    die = scene.dice[index]
    sloppiness = 2 if rng.random() < sloppy else 1
    centre = die.centre + np.clip(rng.normal(0, 0.055 * sloppiness, 2), -0.24, 0.24) * die.size
    misjudged = float(np.clip(rng.normal(0, 0.085 * sloppiness), -0.32, 0.32))
    distortion = _distortion(scene, rng)
    warp = _warp(distortion * nets.CROP_DIE / die.size * math.exp(misjudged), centre, nets.CROP)
    offset = (warp @ (*die.centre, 1) - (nets.CROP - 1) / 2) / nets.CROP_DIE
    lean = distortion @ die.lean
    lean *= math.hypot(*die.lean) / (np.linalg.norm(lean) + 1e-9)

    pips = np.zeros((len(_PIP_CELLS),) * 2, np.float32)
    for pip in die.pips:
        x, y = (warp @ (*pip, 1) + 0.5) / nets.PIP_CELL - 0.5
        np.maximum(pips, _bump(_PIP_CELLS, x, y, 0.8), out=pips)
    any_hue = rng.random() < 0.15
    labels = np.array([die.value, IGNORE if any_hue else die.colour])
    crop = _crop(_glinting(scene, [die], rng), warp, rng, any_hue)
    return crop, labels, np.array([*offset, misjudged, *lean], np.float32), pips


def decoy_sample(scene: Scene, place: Place, rng: np.random.Generator) -> tuple[np.ndarray, ...]:
    """The same for a crop that is on no die's top face."""
    size = place[2] * math.exp(rng.normal(0, 0.1))
    warp = _warp(
        _distortion(scene, rng) * nets.CROP_DIE / size, place[:2] + rng.normal(0, 0.04 * size, 2), nets.CROP
    )
    blank = np.zeros((len(_PIP_CELLS),) * 2, np.float32)
    return (
        _crop(scene.picture, warp, rng, False),
        np.array([nets.NO_DIE, IGNORE]),
        np.zeros(5, np.float32),
        blank,
    )


def is_off_the_dice(scene: Scene, place: Place) -> bool:
    x, y, size = place
    return all(
        math.dist((x, y), die.centre) > 0.55 * die.size or not 0.45 < size / die.size < 2.2
        for die in scene.dice
    )


def random_decoy(scene: Scene, rng: np.random.Generator) -> Place:
    """Another object, the side of a die or the gap between two, or anywhere at all."""
    kind = rng.random()
    if kind < 0.45 and scene.decoys:
        return scene.decoys[rng.integers(len(scene.decoys))]
    if kind < 0.9 and scene.dice:
        die = scene.dice[rng.integers(len(scene.dice))]
        if (lean := math.hypot(*die.lean)) > 0.5:
            to_side = np.multiply(die.lean, -0.5 * (1 + math.sqrt(1 - lean**2) / lean))
            return *(die.centre + (to_side + rng.normal(0, 0.1, 2)) * die.size), die.size * rng.uniform(
                0.7, 1.1
            )
        x, y = die.centre + rng.normal(0, 0.55 * die.size, 2)
        return x, y, die.size * rng.choice((1, 1, 1, 1, 1, 0.35, 2.5))
    return *rng.uniform(0, SIDE, 2), rng.uniform(15, 110)


def _glinting(scene: Scene, dice: list[TrueDie], rng: np.random.Generator) -> Frame:
    """Some of the time, the lamp in each drilled pip, which leaves it much like a printed ring."""
    if rng.random() > 0.3:
        return scene.picture
    lit = scene.picture.copy()
    off_centre, radius, shine = rng.normal(0, 0.012, 2), rng.uniform(0.012, 0.04), rng.uniform(0.2, 0.8)
    for die in dice:
        x, y = die.centre.clip(0, SIDE - 1).astype(int)
        brightest = int(lit[max(y - 12, 0) : y + 12, max(x - 12, 0) : x + 12].max())
        for pip in () if die.faint or die.value == nets.UNREADABLE else die.pips:
            centre = ((pip + off_centre * die.size) * 16).astype(int).tolist()
            cv2.circle(lit, centre, int(radius * die.size * 16), (brightest,) * 3, -1, cv2.LINE_AA, 4)
    return cv2.addWeighted(lit, shine, scene.picture, 1 - shine, 0)


def _crop(picture: Frame, warp: np.ndarray, rng: np.random.Generator, any_hue: bool) -> np.ndarray:
    crop = cv2.warpAffine(picture, warp, (nets.CROP, nets.CROP), borderMode=cv2.BORDER_REPLICATE)
    if rng.random() < 0.3:  # as crisp as a big die is when shrunk
        amount = rng.uniform(0.3, 1.3)
        crop = cv2.addWeighted(crop, 1 + amount, cv2.GaussianBlur(crop, (3, 3), 0), -amount, 0)
    return nets.face_input(expose(crop, rng, any_hue))


def _distortion(scene: Scene, rng: np.random.Generator, square: bool = False) -> np.ndarray:
    """A turn and perhaps a mirroring; some pictures have also been squeezed into another shape."""
    if square:
        angle = 0 if scene.upright else rng.integers(4) * math.pi / 2
    else:
        angle = rng.normal(0, 0.12) if scene.upright else rng.uniform(0, 2 * math.pi)
    stretch = math.exp(rng.uniform(-0.32, 0.32)) if rng.random() < 0.28 else 1
    turn = np.array([[math.cos(angle), -math.sin(angle)], [math.sin(angle), math.cos(angle)]])
    return np.diag([stretch if rng.random() < 0.5 else -stretch, 1 / stretch]) @ turn


def _warp(linear: np.ndarray, centre: np.ndarray, side: int) -> np.ndarray:
    return np.column_stack([linear, (side - 1) / 2 - linear @ centre])


def _bump(cells: np.ndarray, x: float, y: float, width: float) -> np.ndarray:
    across, down = (np.exp(np.square((cells - float(at)) / float(width)) / -2) for at in (x, y))
    return down[:, None] * across


def expose(picture: Frame, rng: np.random.Generator, any_hue: bool) -> Frame:
    """Another camera's tone curve and white balance. With `any_hue` the dice's colours are lost."""
    if any_hue and rng.random() < 0.7:
        picture = picture.take(rng.integers(3, size=3) if rng.random() < 0.4 else rng.permutation(3), axis=2)
    gains = np.exp(rng.normal(0.05, 0.15) + rng.normal(0, 0.025, 3))
    curve = 255 * _LEVELS ** math.exp(rng.normal(0, 0.17)) * gains + rng.normal(0, 5)
    return cv2.LUT(picture, curve.clip(0, 255).astype(np.uint8)[None])
