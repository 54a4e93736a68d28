"""Draws dice into a frame, as a camera over the table would see them.

    rng = np.random.default_rng(FIRST_TEST_SEED)
    frame = draw_surface("wood", 640, 480, rng)
    draw_dice(frame, [PlacedDie(5, 300, 200, 44, PLAIN_STYLES["red"], turn=20)])
    frame = photograph(frame, LIGHTS["warm-lamp"], rng)

Angles are in degrees; a direction of 0 is to the right of the picture and 90 is down it.
"""

import itertools
import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache

import cv2
import numpy as np

from tableside_vision.dice import Frame
from tableside_vision.render import solids
from tableside_vision.render.cube import Floats, Shine, pip_places, trace
from tableside_vision.render.numerals import Lettering
from tableside_vision.render.styles import PLAIN_STYLES, DieStyle

# Dice are traced at a width in this range and then resized, which smooths small ones and bounds the cost.
_TRACED_WIDTHS = (44, 110)
_SMEAR_STEPS = 7
_CORNERS = np.array(list(itertools.product((-0.5, 0.5), repeat=3))).T
_UP = np.array([0.0, 0.0, 1.0])


@dataclass(frozen=True)
class PlacedDie:
    """A die on the table: `x` and `y` are its top face's centre and `size` its edge, in pixels."""

    value: int
    """0 draws a plain cube, such as a game's marker."""
    x: float
    y: float
    size: float
    style: DieStyle = PLAIN_STYLES["white"]
    turn: float = 0.0
    cocked: float = 0.0
    """How far it leans: 0 lies flat, 45 stands on an edge."""
    cocked_towards: float = 0.0
    smear: tuple[float, float] = (0.0, 0.0)
    """Pixels that it travels while the shutter is open."""
    spin: float = 0.0
    """Degrees that it turns while the shutter is open."""
    glare: float = 0.0
    """From 0 to 1: how brightly a lamp is mirrored in its top face."""
    seed: int = 0
    """Picks the side faces and the marbling, so that a die left lying looks the same in every frame."""
    solid: solids.Solid | None = None
    """Another shape or marking than a cube with pips."""


@dataclass(frozen=True)
class Viewpoint:
    """The camera. By default it looks straight down through a lens like the Camera Module 2's."""

    tilt: float = 0.0
    """From straight down; the sides of the dice then show below their top faces."""
    roll: float = 0.0
    focal: float | None = None
    """In pixels. The shorter it is, the more the sides of dice near the frame's edge show."""
    centre: tuple[float, float] | None = None
    """Where the lens points, if not at the middle of the frame."""


@dataclass(frozen=True)
class Lamp:
    """The main light, which shades the dice and casts their shadows."""

    direction: float = 225.0
    height: float = 60.0
    """Degrees above the table."""
    ambient: float = 0.55
    """The share of the light that comes from all around; the less there is, the darker the shadows."""
    softness: float = 0.12
    """The width of a shadow's edge, as a share of the die's."""


@dataclass(frozen=True)
class TopFace:
    """Where a drawn die's top face came out: the truth that a reader is trained on."""

    pips: Floats
    corners: Floats
    lean: tuple[float, float]
    """Which way the face points across the picture, as the sine of its angle from the line of sight."""


def draw_dice(
    frame: Frame, dice: Iterable[PlacedDie], view: Viewpoint | None = None, lamp: Lamp | None = None
) -> list[TopFace]:
    """Draw the dice and their shadows on the frame, in place. They may touch, and lie partly out of view."""
    view, lamp = view or Viewpoint(), lamp or Lamp()
    poses = [_Pose(die, view, frame.shape) for die in dice]
    for pose in poses:
        _cast_shadow(frame, pose, lamp)
    for pose in sorted(poses, key=lambda pose: -pose.remoteness):
        _draw_die(frame, pose, lamp)
    return [pose.top_face() for pose in poses]


def top_face(frame: Frame, die: PlacedDie, view: Viewpoint) -> TopFace:
    """Where the die's top face would come out, without drawing it."""
    return _Pose(die, view, frame.shape).top_face()


def numbered(die: PlacedDie, sides: int | None) -> PlacedDie:
    """The same as a numbered die, if it has `sides`."""
    if sides is None:
        return die
    style = replace(die.style, corner_reach=0.85, edge_radius=0.06)
    return replace(die, style=style, solid=solids.Solid(f"d{sides}", "numerals", Lettering(weight=1)))


def marking_places(frame: Frame, die: PlacedDie, view: Viewpoint) -> Floats:
    """Where the points of `solids.top_marking` would come out, a row for each."""
    pose = _Pose(die, view, frame.shape)
    return pose.pixels(pose.in_camera(solids.top_marking(die.solid or solids.Solid("d6", "pips"))))


def _rotation(axis: Iterable[float], degrees: float) -> Floats:
    return np.asarray(cv2.Rodrigues(np.array(list(axis), float) * math.radians(degrees))[0], float)


def _heading(degrees: float) -> Floats:
    """A direction in the picture as one on the table, whose y runs up the picture."""
    return np.array([math.cos(math.radians(degrees)), -math.sin(math.radians(degrees)), 0])


class _Pose:
    """A die in the camera's axes (x right, y down, z away), with its own edge as the unit of length."""

    def __init__(self, die: PlacedDie, view: Viewpoint, shape: tuple[int, ...]) -> None:
        height, width = shape[:2]
        self.die, self.view, self.shape = die, view, shape
        self.focal = view.focal or 0.83 * max(width, height, 12 * die.size)
        self.middle = np.array(view.centre or (width / 2, height / 2)).reshape(2, 1)
        self.table = _rotation(_UP, view.roll) @ _rotation((1, 0, 0), 180 - view.tilt)
        towards = _heading(die.cocked_towards)
        leaning = _rotation((-towards[1], towards[0], 0), die.cocked)
        self.axes = self.table @ leaning @ _rotation(_UP, -die.turn)
        self.top = np.array([die.x - self.middle[0, 0], die.y - self.middle[1, 0], self.focal]) / die.size
        self.centre = self.top - 0.5 * self.axes[:, 2]
        self.up = self.table[:, 2]
        # Of two dice that overlap in the picture, the one nearer to the camera's foot is in front.
        self.remoteness = float(np.hypot(*(self.table.T @ self.top)[:2]) * die.size)

    def in_camera(self, points: Floats) -> Floats:
        placed: Floats = self.axes @ points + self.centre[:, None]
        return placed

    def pixels(self, points: Floats) -> Floats:
        """Where points in the camera's axes (3 x n) fall in the frame (n x 2)."""
        pixels: Floats = (points[:2] / points[2] * self.focal + self.middle).T
        return pixels

    def to_lamp(self, lamp: Lamp) -> Floats:
        height = math.radians(lamp.height)
        way: Floats = self.table @ (_heading(lamp.direction) * math.cos(height) + _UP * math.sin(height))
        return way

    def top_face(self) -> TopFace:
        pips = pip_places(self.die.value, self.die.style)
        sight = self.top / np.linalg.norm(self.top)
        lean = self.axes[:, 2] - sight * (self.axes[:, 2] @ sight)
        across = lean[:2] * (np.linalg.norm(lean) / (np.linalg.norm(lean[:2]) + 1e-9))
        return TopFace(
            self.pixels(self.in_camera(np.vstack([pips.T, np.full(len(pips), 0.5)]))),
            self.pixels(self.in_camera(_CORNERS[:, [1, 3, 7, 5]])),
            (float(across[0]), float(across[1])),
        )


def _box(frame: Frame, pixels: Floats, margin: float) -> tuple[int, int, int, int] | None:
    """Left, top, width and height of the part of the frame around these pixels, if any is in view."""
    left, top = np.maximum(pixels.min(0) - margin, 0).astype(int)
    right, bottom = np.minimum(pixels.max(0) + margin + 1, frame.shape[1::-1]).astype(int)
    return (
        (int(left), int(top), int(right - left), int(bottom - top)) if right > left and bottom > top else None
    )


def _cast_shadow(frame: Frame, pose: _Pose, lamp: Lamp) -> None:
    die = pose.die
    cut = min(0.5, math.sqrt(max(die.style.corner_reach**2 - 0.5, 0.01)), 0.5 - die.style.edge_radius) * 2
    outline = pose.in_camera(np.hstack([_CORNERS * (1 + (cut - 1) * axis[:, None]) for axis in np.eye(3)]))
    if die.solid and die.solid.shape != "d6":
        outline = pose.in_camera(solids.corners(die.solid))
    heights = pose.up @ outline
    heights -= heights.min()
    shadows = ((pose.to_lamp(lamp), lamp.softness, 1 - lamp.ambient**0.6), (pose.up, 0.1, 0.3))
    for source, softness, darkness in shadows:
        pixels = pose.pixels(outline - source[:, None] * heights / (pose.up @ source))
        blur = softness * die.size + math.hypot(*die.smear) / 2
        if box := _box(frame, pixels, blur * 1.5 + 1):
            left, top, width, height = box
            shade = np.zeros((height, width), np.uint8)
            hull = cv2.convexHull(((pixels - (left, top)) * 16).astype(np.int32))
            strength = 255 * darkness * (1 - 0.4 * die.style.translucency)
            cv2.fillConvexPoly(shade, hull, (strength,), cv2.LINE_AA, 4)
            spread = (int(blur * 0.7) * 2 + 1,) * 2
            lit = cv2.cvtColor(cv2.bitwise_not(cv2.blur(cv2.blur(shade, spread), spread)), cv2.COLOR_GRAY2BGR)
            patch = frame[top : top + height, left : left + width]
            patch[:] = cv2.multiply(patch, lit, scale=1 / 255)


def _draw_die(frame: Frame, pose: _Pose, lamp: Lamp) -> None:
    die = pose.die
    margin = 1 + math.hypot(*die.smear) / 2 + (0.3 * die.size if die.spin else 0)
    corners = solids.corners(die.solid) if die.solid else _CORNERS
    box = _box(frame, pose.pixels(pose.in_camera(corners)), margin)
    if box is None:
        return
    sprite = _exposure(die, pose.view, pose.shape, lamp, box)
    left, top, width, height = box
    patch = frame[top : top + height, left : left + width]
    patch[:] = patch * (1 - sprite[..., 3:]).clip(0, 1) + sprite[..., :3].clip(0, 254.5) + 0.5


@lru_cache(maxsize=32)  # A die left lying is drawn again whenever another comes or goes.
def _exposure(
    die: PlacedDie, view: Viewpoint, shape: tuple[int, ...], lamp: Lamp, box: tuple[int, int, int, int]
) -> Floats:
    pose = _Pose(die, view, shape)
    moments = np.linspace(-0.5, 0.5, _SMEAR_STEPS) if die.spin or any(die.smear) else (0.0,)
    sprite: Floats = np.mean([_sprite(_at_moment(pose, moment), lamp, box) for moment in moments], axis=0)
    return sprite


def _at_moment(pose: _Pose, moment: float) -> _Pose:
    if not moment:
        return pose
    die = pose.die
    x, y = die.x + die.smear[0] * moment, die.y + die.smear[1] * moment
    return _Pose(replace(die, x=x, y=y, turn=die.turn + die.spin * moment), pose.view, pose.shape)


def _sprite(pose: _Pose, lamp: Lamp, box: tuple[int, int, int, int]) -> Floats:
    """The die within the box: three channels of colour, and one of how much of each pixel it covers."""
    die = pose.die
    left, top, width, height = box
    fineness = float(np.clip(die.size * 1.5, *_TRACED_WIDTHS)) / die.size
    columns, rows = math.ceil(width * fineness), math.ceil(height * fineness)
    rays = np.empty((3, rows, columns), np.float32)
    rays[0] = (np.arange(columns) + 0.5) * width / columns + left - 0.5 - pose.middle[0]
    rays[1] = ((np.arange(rows) + 0.5) * height / rows + top - 0.5 - pose.middle[1])[:, None]
    rays[2] = pose.focal
    to_die = pose.axes.T.astype(np.float32)
    directions = to_die @ rays.reshape(3, -1)
    directions /= np.sqrt((directions * directions).sum(0))
    eye, to_lamp, up = (to_die @ v.astype(np.float32) for v in (-pose.centre, pose.to_lamp(lamp), pose.up))
    shine = Shine(to_lamp, up, lamp.ambient, die.glare)
    rng = np.random.default_rng(die.seed)
    if die.solid:
        hits, colours = solids.trace(eye, directions, die.solid, die.value, die.style, shine, rng)
    else:
        hits, colours = trace(eye, directions, die.value, die.style, shine, rng)
    sprite = np.zeros((rows * columns, 4), np.float32)
    sprite[hits] = np.vstack([colours, np.ones(len(hits), np.float32)]).T
    smoothing = cv2.INTER_AREA if fineness > 1 else cv2.INTER_LINEAR
    resized = cv2.resize(sprite.reshape(rows, columns, 4), (width, height), interpolation=smoothing)
    return np.asarray(resized, np.float32)
