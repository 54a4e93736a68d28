"""Things that dice are thrown on."""

from collections.abc import Callable

import cv2
import numpy as np

from tableside_vision.dice import Frame
from tableside_vision.render.clutter import print_on
from tableside_vision.render.cube import Floats
from tableside_vision.render.styles import Colour, from_hsv, random_colour


def draw_surface(
    kind: str,
    width: int,
    height: int,
    rng: np.random.Generator,
    die_size: float = 40,
    colour: Colour | None = None,
) -> Frame:
    """An evenly lit table of one of the `SURFACES`, its grain in scale with dice `die_size` pixels wide."""
    texture, usual_colour = _KINDS[kind]
    paint = np.array(colour or usual_colour(rng), np.float32)
    shades = texture(width, height, die_size, rng)
    frame = np.asarray(
        cv2.merge([cv2.convertScaleAbs(shades, alpha=float(part)) for part in paint]), np.uint8
    )
    if kind == "print":
        print_on(frame, rng, die_size)
    elif kind == "tray":
        _add_walls(frame, rng, die_size)
    elif kind == "artwork":
        _add_patches(frame, rng, die_size)
    return frame


def noise(width: int, height: int, across: float, down: float, rng: np.random.Generator) -> Floats:
    """Smooth noise of about unit strength, whose bumps are this many pixels across and down."""
    shape = (int(height / max(down, 1)) + 2, int(width / max(across, 1)) + 2)
    coarse = rng.standard_normal(shape, np.float32)
    return np.asarray(cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC), np.float32)


def _turned(shades: Floats, rng: np.random.Generator) -> Floats:
    height, width = shades.shape
    turn = cv2.getRotationMatrix2D((width / 2, height / 2), rng.uniform(0, 180), 1)
    return np.asarray(
        cv2.warpAffine(shades, turn, (width, height), borderMode=cv2.BORDER_REFLECT), np.float32
    )


def _plain(width: int, height: int, size: float, rng: np.random.Generator) -> Floats:
    return 1 + noise(width, height, 4 * size, 4 * size, rng) * rng.uniform(0, 0.025)


def _felt(width: int, height: int, size: float, rng: np.random.Generator) -> Floats:
    fuzz = noise(width, height, size / 20, size / 20, rng) * rng.uniform(0.02, 0.08)
    shades: Floats = 1 + fuzz + noise(width, height, size, size, rng) * 0.02
    return shades


def _wood(width: int, height: int, size: float, rng: np.random.Generator) -> Floats:
    rings = np.arange(height, dtype=np.float32)[:, None] / (size * rng.uniform(0.15, 0.9))
    rings = rings + noise(width, height, 6 * size, 1.5 * size, rng) * rng.uniform(0.3, 1.5)
    shades = 1 + (0.5 - (rings - np.floor(rings))) * rng.uniform(0.03, 0.3)
    shades += noise(width, height, size * rng.uniform(0.4, 2), size / 22, rng) * rng.uniform(0.01, 0.09)
    return _turned(shades + noise(width, height, 8 * size, size, rng) * 0.05, rng)


def _cloth(width: int, height: int, size: float, rng: np.random.Generator) -> Floats:
    thread, length = size * rng.uniform(0.03, 0.12), size * rng.uniform(0.2, 2)
    weave = noise(width, height, length, thread, rng) + noise(width, height, thread, length, rng)
    return _turned(1 + weave * rng.uniform(0.02, 0.1), rng)


def _carpet(width: int, height: int, size: float, rng: np.random.Generator) -> Floats:
    tuft = size * rng.uniform(0.05, 0.25)
    pile = noise(width, height, tuft * rng.uniform(1, 2), tuft, rng)
    if rng.random() < 0.4:
        pile = np.clip(pile * 3 - rng.uniform(0, 2), -1, 2)
    return _turned(np.maximum(1 + pile * rng.uniform(0.08, 0.5), 0.05), rng)


def _pattern(width: int, height: int, size: float, rng: np.random.Generator) -> Floats:
    """Spots, checks or stripes."""
    pitch = size * rng.uniform(0.03, 0.25)
    x = np.sin(np.arange(width, dtype=np.float32) / pitch)[None]
    y = np.sin(np.arange(height, dtype=np.float32) / (pitch * rng.uniform(0.7, 1.4)))[:, None]
    motif = (x + y - rng.uniform(0.6, 1.6), x * y, x + 0 * y, np.maximum(x, y) - 0.9)[rng.integers(4)]
    return _turned(1 + np.clip(motif * 5, 0, 1) * rng.choice((-0.85, -0.4, 0.5, 2.5)).item(), rng)


def _add_walls(frame: Frame, rng: np.random.Generator, size: float) -> None:
    height, width = frame.shape[:2]
    wall = int(min(size * rng.uniform(0.3, 0.7), width / 8, height / 8)) + 1
    outer = np.array([(0, 0), (width, 0), (width, height), (0, height)], np.int32)
    inner = outer + wall * np.array([(1, 1), (-1, 1), (-1, -1), (1, -1)], np.int32)
    floor = cv2.mean(frame)[:3]
    for side in range(4):
        quad = np.array([outer[side - 1], outer[side], inner[side], inner[side - 1]])
        shade = rng.uniform(0.45, 1.25)
        cv2.fillConvexPoly(frame, quad, [part * shade for part in floor], cv2.LINE_AA)


def _add_patches(frame: Frame, rng: np.random.Generator, size: float) -> None:
    height, width = frame.shape[:2]
    for _ in range(rng.integers(2, 5)):
        reach = size * rng.uniform(0.2, 2.5)
        land = noise(width, height, reach, reach, rng)
        land += noise(width, height, reach / 4, reach / 4, rng) * rng.uniform(0, 0.6)
        patches = (land > rng.uniform(0.2, 1.2)).astype(np.uint8)
        cv2.copyTo(
            draw_surface("carpet" if rng.random() < 0.3 else "felt", width, height, rng, size), patches, frame
        )
        if rng.random() < 0.4:
            shores = cv2.findContours(patches, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]
            cv2.drawContours(frame, shores, -1, random_colour(rng), int(rng.integers(1, 3)))


def _timber(rng: np.random.Generator) -> Colour:
    return from_hsv(rng.uniform(12, 42), rng.uniform(0.1, 0.8), rng.uniform(0.3, 0.9))


def _dye(rng: np.random.Generator) -> Colour:
    return from_hsv(rng.uniform(0, 360), rng.uniform(0.2, 0.95), rng.uniform(0.15, 0.8))


def _paper(rng: np.random.Generator) -> Colour:
    return from_hsv(rng.uniform(0, 360), rng.uniform(0, 0.06), rng.uniform(0.72, 0.97))


_Texture = Callable[[int, int, float, np.random.Generator], Floats]
_KINDS: dict[str, tuple[_Texture, Callable[[np.random.Generator], Colour]]] = {
    "plain": (_plain, random_colour),
    "paper": (_plain, _paper),
    "print": (_plain, _paper),
    "wood": (_wood, _timber),
    "felt": (_felt, _dye),
    "tray": (_felt, _dye),
    "cloth": (_cloth, random_colour),
    "carpet": (_carpet, random_colour),
    "pattern": (_pattern, random_colour),
    "artwork": (_plain, random_colour),
}
SURFACES = tuple(_KINDS)
"""`print` is paper with words, boxes and circles on it; `artwork` is like a game's board."""
