"""What is painted on one face of a die or a counter: pips, a numeral, a logo or ornament."""

import string
from typing import TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

from tableside_vision.render.cube import pip_places
from tableside_vision.render.styles import DieStyle

Ink: TypeAlias = NDArray[np.uint8]
"""A square, with 255 where the face is painted."""

SIDE = 64
REACH = 22
"""Pixels from the square's middle to the face's nearest edge."""

_MIDDLE = (SIDE - 1) / 2
_FONTS = (
    cv2.FONT_HERSHEY_SIMPLEX,
    cv2.FONT_HERSHEY_DUPLEX,
    cv2.FONT_HERSHEY_COMPLEX,
    cv2.FONT_HERSHEY_TRIPLEX,
)


def blank() -> Ink:
    return np.zeros((SIDE, SIDE), np.uint8)


def pips(value: int, style: DieStyle, rng: np.random.Generator) -> Ink:
    ink = blank()
    radius = (style.one_radius if value == 1 else None) or style.pip_radius
    for place in pip_places(value, style):
        _disc(ink, 2 * place, 2 * radius, 255)
    if value in (1, 6) and rng.random() < 0.08:  # a casino's name or a serial number
        name = writing(_word(rng), 0.25, rng)
        ink |= name.T if value == 6 else np.roll(name, 2 * REACH // 3, axis=0)
    return ink


def writing(text: str, height: float, rng: np.random.Generator) -> Ink:
    """`height` is in units of `REACH`. The same state of `rng` gives the same lettering."""
    font, stroke = _FONTS[rng.integers(len(_FONTS))], int(rng.integers(2, 8))
    (wide, tall), _ = cv2.getTextSize(text, font, 1.5, 1)
    page = np.zeros((tall + 24, wide + 24), np.uint8)
    cv2.putText(page, text, (12, tall + 12), font, 1.5, (255,), stroke, cv2.LINE_AA)
    if rng.random() < 0.5 and text in ("6", "9"):
        cv2.line(page, (16, tall + 20), (wide + 8, tall + 20), (255,), 3)
    down = height * REACH / tall
    across = min(down * rng.uniform(0.7, 1.1), 1.55 * REACH / wide)
    move = np.array(
        [[across, 0, _MIDDLE - across * (wide / 2 + 12)], [0, down, _MIDDLE - down * (tall / 2 + 12)]]
    )
    return np.asarray(cv2.warpAffine(cv2.blur(page, (2, 2)), move, (SIDE, SIDE)), np.uint8)


def logo(rng: np.random.Generator) -> Ink:
    """Anything but a round spot, which would be a 1."""
    ink, reach, kind = blank(), rng.uniform(0.55, 0.88), rng.integers(7)
    if kind == 0:  # lettering
        if rng.random() < 0.5:
            return writing(str(rng.choice(list(string.ascii_uppercase + "+++?!#*"))), 1.5 * reach, rng)
        first, second = (writing(_word(rng), 0.5, rng) for _ in range(2))
        return np.roll(first, -7, axis=0) | np.roll(second, 7, axis=0)
    if kind == 1:  # a star or a burst
        points = 2 * int(rng.integers(3, 9))
        radii = reach * np.resize([1.1, rng.uniform(0.25, 0.6)], points)
        turns = np.arange(points) * 2 * np.pi / points
        cv2.fillPoly(ink, [_pixels(np.column_stack([np.sin(turns), np.cos(turns)]) * radii[:, None])], (255,))
    elif kind == 2:  # a skull, a helmet or a shield
        _disc(ink, (0, -0.2 * reach), rng.uniform(0.65, 0.85) * reach, 255)
        jaw = np.array([(-0.6, 0), (0.6, 0), (0.4, 1), (-0.4, 1)]) * reach * (rng.uniform(0.7, 1.2), 1)
        cv2.fillPoly(ink, [_pixels(jaw)], (255,))
        eye, wide = rng.uniform((0.25, -0.2), (0.4, 0.3)) * reach, rng.uniform(0.13, 0.25) * reach
        _disc(ink, eye, wide, 0)
        _disc(ink, eye * (-1, 1), wide, 0)
        _strokes(ink, 0.7 * reach, int(rng.integers(3)), 0, rng)
    elif kind == 3:  # a badge
        _disc(ink, (0, 0), reach, 255)
        if rng.random() < 0.6:
            _disc(ink, (0, 0), reach * rng.uniform(0.7, 0.9), 0)
        ink ^= np.asarray(cv2.warpAffine(logo(rng), _zoom(0.8 * reach), (SIDE, SIDE)), np.uint8)
    elif kind == 4:  # a line drawing
        _strokes(ink, reach, int(rng.integers(3, 8)), 255, rng)
    else:  # a beast or a weapon
        turns = np.sort(rng.uniform(0, 2 * np.pi, rng.integers(9, 24)))
        radii = reach * rng.uniform(0.25, 1.15, (len(turns), 1))
        cv2.fillPoly(ink, [_pixels(np.column_stack([np.sin(turns), np.cos(turns)]) * radii)], (255,))
        _strokes(ink, reach, 2, 255, rng)
        _strokes(ink, reach, int(rng.integers(4)), 0, rng)
    if kind > 3 and rng.random() < 0.6:
        ink |= ink[:, ::-1]
    return ink


def ornament(rng: np.random.Generator, clear: float = 0) -> Ink:
    """Vines and runes all over, but for a clearing where the numeral goes."""
    cells = int(rng.integers(9, 26))
    hills = cv2.resize(rng.normal(0, 1, (cells, cells)), (SIDE, SIDE), interpolation=cv2.INTER_CUBIC)
    lines = np.abs(hills) < rng.uniform(0.1, 0.45) if rng.random() < 0.6 else hills > rng.uniform(0, 1)
    ink: Ink = lines.astype(np.uint8) * 255
    clearing = max(clear, rng.uniform(0.4, 0.8))
    if rng.random() < 0.4:
        _disc(ink, (0, 0), clearing + rng.uniform(0.05, 0.2), 255)
    _disc(ink, (0, 0), clearing, 0)
    return ink


def _word(rng: np.random.Generator) -> str:
    return "".join(rng.choice(list(string.ascii_uppercase + string.digits), rng.integers(2, 6)))


def _zoom(scale: float) -> NDArray[np.float64]:
    return np.asarray(cv2.getRotationMatrix2D((_MIDDLE, _MIDDLE), 0, scale), float)


def _pixels(places: NDArray[np.float64]) -> NDArray[np.int32]:
    return np.round(places * REACH + _MIDDLE).astype(np.int32)


def _disc(ink: Ink, place: tuple[float, float] | NDArray[np.float64], radius: float, level: int) -> None:
    x, y = (round((float(at) * REACH + _MIDDLE) * 16) for at in place)
    cv2.circle(ink, (x, y), round(radius * REACH * 16), (level,), -1, cv2.LINE_AA, 4)


def _strokes(ink: Ink, reach: float, count: int, level: int, rng: np.random.Generator) -> None:
    stroke = int(rng.integers(1, 4))
    for path in rng.uniform(-0.85 * reach, 0.85 * reach, (count, 3, 2)):
        cv2.polylines(ink, [_pixels(path)], False, (level,), stroke, cv2.LINE_AA)
