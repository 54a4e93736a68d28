"""Small, wildly varied pictures of dice among other things, with the truth about each die."""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np

from tableside_vision.dice import COLOURS, Frame
from tableside_vision.read.nets import UNREADABLE
from tableside_vision.render.clutter import drop_thing
from tableside_vision.render.dice import Lamp, PlacedDie, TopFace, Viewpoint, draw_dice, top_face
from tableside_vision.render.styles import FIRST_TEST_SEED, random_colour
from tableside_vision.render.surfaces import draw_surface, noise
from tools.train_dice.backdrops import draw_backdrop
from tools.train_dice.makes import everyday_style, fancy_style
from tools.train_dice.snapshots import snapshot, wedge

SIDE = 224
SURFACE_SHARES = {
    "plain": 0.12,
    "paper": 0.11,
    "print": 0.15,
    "wood": 0.17,
    "felt": 0.1,
    "tray": 0.03,
    "cloth": 0.07,
    "carpet": 0.09,
    "pattern": 0.05,
    "artwork": 0.11,
}
# Past this angle a side face shows as well as the top one, which is then known only by being uppermost.
PLAIN_LEAN = math.sin(math.radians(42))
PLAIN_DOWNWARD_LEAN = math.sin(math.radians(35))
STEEPEST_LEAN = math.sin(math.radians(63))
# Teaching a network to see dice that hardly show teaches it to see them everywhere.
FAINTEST_PIPS = 0.2
"""The difference between a pip and its face, on the networks' log scale."""
WITHOUT_DICE = 0.36
CLOSE_UPS = 0.04


@dataclass(frozen=True)
class TrueDie:
    value: int
    """1 to 6, or `UNREADABLE` if it is moving, cut off or lost in glare."""
    colour: int
    centre: np.ndarray
    size: float
    pips: np.ndarray
    lean: tuple[float, float]
    faint: bool = False


@dataclass(frozen=True)
class Scene:
    picture: Frame
    dice: list[TrueDie]
    decoys: list[tuple[float, float, float]]
    """The x, y and size of things that are not dice."""
    upright: bool
    """Taken from the side, so it must not be turned upside down."""


def training_rng(seed: int) -> np.random.Generator:
    if not 0 <= seed < FIRST_TEST_SEED:
        raise ValueError(f"seed {seed} is kept for tests; training uses 0 to {FIRST_TEST_SEED - 1}")
    return np.random.default_rng(seed)


def make_scene(seed: int) -> Scene:
    rng = training_rng(seed)
    size = rng.uniform(27, 35)
    if rng.random() < WITHOUT_DICE:
        return Scene(snapshot(draw_backdrop(SIDE, rng), size, rng), [], [], upright=False)
    if rng.random() < CLOSE_UPS:
        return close_up(rng)
    upright = rng.random() < 0.3
    view = random_view(upright, size, rng)
    picture = random_table(size, rng)
    decoys = [(*rng.uniform(0, SIDE, 2), size) for _ in range(rng.choice((0, 0, 1, 2, 4, 7)))]
    for x, y, _ in decoys:
        drop_thing(picture, int(x), int(y), size, rng)

    thrown = [
        die for die in random_throw(size, view, rng) if has_clear_top(top_face(picture, die, view), upright)
    ]
    lamp = Lamp(rng.uniform(0, 360), rng.uniform(25, 88), rng.uniform(0.12, 0.95), rng.uniform(0.02, 0.3))
    if thrown and rng.random() < 0.14:  # dice on a table of nearly their own colour, in flat light
        alike = np.clip(thrown[0].style.body * np.exp(rng.normal(0, 0.1) + rng.normal(0, 0.06, 3)), 0, 255)
        picture = draw_surface(str(rng.choice(("felt", "plain"))), SIDE, SIDE, rng, size, tuple(alike))
        lamp = replace(lamp, ambient=rng.uniform(0.5, 1))
        thrown = [replace(die, style=thrown[0].style) for die in thrown]
        decoys = []
    faces = draw_dice(picture, thrown, view, lamp)
    for die, face in zip(thrown, faces, strict=True):
        add_wear(picture, die, face, rng)
    decoys += [(die.x, die.y, die.size) for die in thrown if not die.value]
    picture = snapshot(picture, size, rng)
    dice = [truth(picture, die, face) for die, face in zip(thrown, faces, strict=True) if die.value]
    return Scene(picture, dice, decoys, upright)


def close_up(rng: np.random.Generator) -> Scene:
    """A die far too big for the scale being searched: its pips and corners are not dice."""
    picture = random_table(100, rng)
    x, y = rng.uniform(0.3, 0.7, 2) * SIDE
    value, size = int(rng.integers(1, 7)), rng.uniform(80, 220)
    die = PlacedDie(value, x, y, size, everyday_style(rng), rng.uniform(0, 90), seed=int(rng.integers(9999)))
    lamp = Lamp(rng.uniform(0, 360), rng.uniform(30, 85))
    (face,) = draw_dice(picture, [die], Viewpoint(rng.uniform(0, 45)), lamp)
    picture = snapshot(picture, 30, rng)
    return Scene(picture, [truth(picture, die, face)], [(*pip, size / 4) for pip in face.pips], upright=True)


def random_view(upright: bool, size: float, rng: np.random.Generator) -> Viewpoint:
    focal = size * rng.uniform(10, 45)
    centre = SIDE / 2 + rng.normal(0, focal * (0.15 if upright else 0.25), 2)
    if upright:
        return Viewpoint(rng.uniform(25, 58), rng.normal(0, 8), focal, tuple(centre))
    return Viewpoint(rng.uniform(0, 25) * rng.random(), rng.uniform(0, 360), focal, tuple(centre))


def has_clear_top(face: TopFace, upright: bool) -> bool:
    lean = math.hypot(*face.lean)
    plain = lean < PLAIN_LEAN and face.lean[1] < PLAIN_DOWNWARD_LEAN
    return plain or (upright and lean < STEEPEST_LEAN and -face.lean[1] > 1.2 * abs(face.lean[0]))


def random_table(size: float, rng: np.random.Generator) -> Frame:
    def surface() -> Frame:
        kind = str(rng.choice(list(SURFACE_SHARES), p=list(SURFACE_SHARES.values())))
        return draw_surface(kind, SIDE, SIDE, rng, size * rng.uniform(0.7, 1.4))

    picture = draw_backdrop(SIDE, rng) if rng.random() < 0.1 else surface()
    if rng.random() < 0.25:  # the corner of a sheet, a mat or a laptop
        cv2.copyTo(surface(), wedge(SIDE, rng), picture)
    if rng.random() < 0.15:  # the lamp mirrored in the varnish
        sheen = np.clip(noise(SIDE, SIDE, 120, 120, rng), 0, 2) * (1 + 0.4 * noise(SIDE, SIDE, 6, 1.5, rng))
        picture = cv2.add(picture, cv2.merge([cv2.convertScaleAbs(sheen, alpha=rng.uniform(30, 120))] * 3))
    return picture


def random_throw(size: float, view: Viewpoint, rng: np.random.Generator) -> list[PlacedDie]:
    """Dice and plain cubes, scattered or in a heap, none inside another."""
    roll = math.radians(view.roll)
    rolled = np.array([[math.cos(roll), -math.sin(roll)], [math.sin(roll), math.cos(roll)]])
    to_picture = rolled @ np.diag([1, math.cos(math.radians(view.tilt))])
    to_table = np.linalg.inv(to_picture)
    heaped, mixed_sizes, one_set = rng.choice((0, 0.4, 0.9)), rng.random() < 0.25, rng.random() < 0.3
    make = fancy_style if rng.random() < 0.38 else everyday_style
    style = make(rng)
    reach = SIDE / 2 - (0 if rng.random() < 0.25 else size * 0.8)
    dice, footprints = [], []
    for _ in range(rng.choice((3, 6, 8, 10, 12, 14))):
        value = 0 if rng.random() < 0.09 else int(rng.integers(1, 7))
        edge = size * (rng.uniform(0.7, 1.3) if mixed_sizes else 1) * (1 if value else rng.uniform(0.55, 1))
        for _ in range(8):
            place, turn = to_table @ rng.uniform(-reach, reach, 2), rng.uniform(0, 360)
            if footprints and rng.random() < heaped:
                beside, (other, _), other_turn = footprints[rng.integers(len(footprints))]
                heading, gap = rng.uniform(0, 360), rng.uniform(1, 1.3)
                if rng.random() < 0.4:  # face to face
                    turn, heading, gap = (
                        other_turn,
                        other_turn + 90 * rng.integers(4) + rng.normal(0, 8),
                        1.03,
                    )
                way = np.array([math.cos(math.radians(heading)), math.sin(math.radians(heading))])
                place = beside + way * gap * (edge + other) / 2
            footprint = (tuple(place), (edge, edge), turn)
            in_reach = np.abs(to_picture @ place).max() <= reach
            if in_reach and not any(cv2.rotatedRectangleIntersection(footprint, it)[0] for it in footprints):
                footprints.append(footprint)
                x, y = to_picture @ place + SIDE / 2
                style = style if one_set else make(rng)
                die = PlacedDie(value, x, y, edge, style, turn, seed=int(rng.integers(FIRST_TEST_SEED)))
                dice.append(_add_mishap(die, rng))
                break
    return dice


def _add_mishap(die: PlacedDie, rng: np.random.Generator) -> PlacedDie:
    if not die.value:
        return replace(die, style=replace(die.style, edge_radius=0.03, corner_reach=0.85))
    luck, heading = rng.random(), rng.uniform(0, 2 * math.pi)
    if luck < 0.006:
        reach = die.size * rng.uniform(0.4, 0.9)
        return replace(die, smear=(reach * math.cos(heading), reach * math.sin(heading)))
    if luck < 0.014:
        return replace(die, spin=rng.uniform(70, 150))
    if luck < 0.08:
        return replace(die, cocked=rng.uniform(15, 42), cocked_towards=math.degrees(heading))
    if luck < 0.2 and sum(die.style.body) < 200:  # enough to turn a dark die's face white
        return replace(die, glare=rng.uniform(0.3, 2))
    if luck < 0.17:
        pale = sum(die.style.body) > 380 and sum(die.style.pip) > 380
        return replace(die, glare=rng.uniform(0.05, 0.3 if pale else 1) * rng.random() ** 0.5)
    return die


def add_wear(picture: Frame, die: PlacedDie, face: TopFace, rng: np.random.Generator) -> None:
    """Dirt, scratches and makers' names, none of which is a pip."""
    if not die.value or die.spin or any(die.smear) or rng.random() > 0.12:
        return
    marked = picture.copy()
    centre = face.corners.mean(0)
    ink = die.style.pip if rng.random() < 0.5 else random_colour(rng)
    if die.value == 1 and rng.random() < 0.5:
        start, end = (centre + (corner - centre) * 0.62 for corner in face.corners[:2])
        strokes = np.linspace(start, end, 18) + rng.normal(0, die.size * 0.045, (18, 2))
        cv2.polylines(marked, [(strokes * 4).astype(np.int32)], False, ink, 1, cv2.LINE_AA, 2)
    for _ in range(rng.integers(1, 5)):
        start = centre + rng.uniform(-0.4, 0.4, 2) * die.size
        strokes = start + rng.normal(0, die.size * rng.choice((0.015, 0.015, 0.07)), (2, 2))
        cv2.polylines(marked, [(strokes * 4).astype(np.int32)], False, ink, 1, cv2.LINE_AA, 2)
    strength = rng.uniform(0.25, 0.8)
    cv2.addWeighted(marked, strength, picture, 1 - strength, 0, picture)


def truth(picture: Frame, die: PlacedDie, face: TopFace) -> TrueDie:
    centre = np.array([die.x, die.y])
    inner = centre + (face.corners - centre) * 0.45
    readable = not die.spin and not any(die.smear) and inner.min() >= 0 and inner.max() < SIDE
    value = die.value if readable else UNREADABLE
    contrast = _pip_contrast(picture, face)
    whitened = die.glare > 0.3 and sum(die.style.body) < 200  # its dark sides still give it away
    if whitened and contrast < FAINTEST_PIPS / 4 and die.value > 1:
        value = UNREADABLE
    faint = readable and not whitened and contrast < FAINTEST_PIPS
    return TrueDie(value, COLOURS.index(die.style.colour), centre, die.size, face.pips, face.lean, faint)


def _pip_contrast(picture: Frame, face: TopFace) -> float:
    centre = face.corners.mean(0)
    between_pips = centre + (face.corners - centre) * (0.25 if len(face.pips) > 1 else 0.5)
    pips, body = (
        np.log(np.median(picture[tuple(places.round().astype(int).clip(0, SIDE - 1).T[::-1])], axis=0) + 16)
        for places in (face.pips, between_pips)
    )
    return np.abs(pips - body).max() * 0.75
