"""Things on a table that are not pip dice, though a reader might take them for some."""

import math
import string

import cv2
import numpy as np
from numpy.typing import NDArray

from tableside_vision.dice import Frame
from tableside_vision.render.styles import Colour, random_colour

_FONTS = (cv2.FONT_HERSHEY_SIMPLEX, cv2.FONT_HERSHEY_DUPLEX, cv2.FONT_HERSHEY_COMPLEX)
_LETTERS = list(string.ascii_letters + string.digits * 4 + "   ")


def print_on(frame: Frame, rng: np.random.Generator, die_size: float) -> None:
    """Cover the frame with a game sheet's kind of print: boxes, words, rules, and rows of circles."""
    height, width = frame.shape[:2]
    side = math.ceil(math.hypot(width, height))
    page = np.full((side, side, 3), 255, np.uint8)
    ink = _grey(rng.uniform(10, 110)) if rng.random() < 0.8 else random_colour(rng)
    for _ in range(int((side / die_size) ** 2 * rng.uniform(0.15, 0.8)) + 1):
        x, y = (int(place) for place in rng.integers(0, side, 2))
        mark = _MARKS[rng.integers(len(_MARKS))]
        mark(page, x, y, die_size, ink, rng)
    angle = rng.uniform(0, 360) if rng.random() < 0.7 else 0
    turn = cv2.getRotationMatrix2D((side / 2, side / 2), angle, 1)
    turn[:, 2] -= ((side - width) / 2, (side - height) / 2)
    frame[:] = cv2.multiply(frame, cv2.warpAffine(page, turn, (width, height)), scale=1 / 255)


def drop_thing(frame: Frame, x: int, y: int, die_size: float, rng: np.random.Generator) -> None:
    """Draw a counter, a numbered die, a tile, some keys, a cable or some crumbs at this place."""
    _THINGS[rng.integers(len(_THINGS))](frame, x, y, die_size, _plastic(rng), rng)


def drop_oddment(frame: Frame, x: int, y: int, die_size: float, rng: np.random.Generator) -> None:
    """As `drop_thing`, but nothing that could fairly be called a die."""
    _ODDMENTS[rng.integers(len(_ODDMENTS))](frame, x, y, die_size, _plastic(rng), rng)


def _grey(level: float) -> Colour:
    return int(level), int(level), int(level)


def _plastic(rng: np.random.Generator) -> Colour:
    return (_grey(rng.uniform(10, 60)), _grey(rng.uniform(190, 250)), random_colour(rng))[
        min(int(rng.integers(4)), 2)
    ]


def _shaded(colour: Colour, gain: float) -> Colour:
    blue, green, red = (min(255, int(part * gain + 12 * max(gain - 1, 0))) for part in colour)
    return blue, green, red


def _contrasting(colour: Colour, rng: np.random.Generator) -> Colour:
    if rng.random() < 0.2:
        return random_colour(rng)
    return _grey(rng.uniform(10, 60) if sum(colour) > 400 else rng.uniform(190, 250))


def _stroke(size: float, rng: np.random.Generator) -> int:
    return max(1, round(size * rng.uniform(0.01, 0.05)))


def _polygon(x: float, y: float, radius: float, sides: int, turn: float) -> NDArray[np.int32]:
    angles = turn + np.arange(sides) * 2 * np.pi / sides
    corners: NDArray[np.int32] = np.column_stack([x + radius * np.cos(angles), y + radius * np.sin(angles)])
    return corners.round().astype(np.int32)


def _stamp(
    frame: Frame, text: str, x: int, y: int, height: float, ink: Colour, rng: np.random.Generator
) -> None:
    """Write a short text centred on a place, at any angle."""
    side = int(height * 3) + 4
    font, scale, stroke = (
        _FONTS[rng.integers(len(_FONTS))],
        height / 22,
        max(1, int(height / rng.uniform(5, 12))),
    )
    (wide, tall), _ = cv2.getTextSize(text, font, scale, stroke)
    mask = np.zeros((side, side), np.uint8)
    cv2.putText(
        mask, text, ((side - wide) // 2, (side + tall) // 2), font, scale, (255,), stroke, cv2.LINE_AA
    )
    left, top = max(x - side // 2, 0), max(y - side // 2, 0)
    patch = frame[top : top + side, left : left + side]
    if patch.size:
        turn = cv2.getRotationMatrix2D((side / 2, side / 2), rng.uniform(0, 360), 1)
        turn[:, 2] += (x - side // 2 - left, y - side // 2 - top)
        cover = cv2.warpAffine(mask, turn, patch.shape[1::-1])[..., None] / np.float32(255)
        patch[:] = patch * (1 - cover) + cover * ink


def _words(page: Frame, x: int, y: int, size: float, ink: Colour, rng: np.random.Generator) -> None:
    height = size * rng.uniform(0.12, 0.45)
    font, stroke = _FONTS[rng.integers(len(_FONTS))], max(1, int(height / 7))
    for line in range(rng.integers(1, 4)):
        text = "".join(rng.choice(_LETTERS, rng.integers(1, 12)))
        cv2.putText(
            page, text, (x, int(y + line * height * 1.6)), font, height / 22, ink, stroke, cv2.LINE_AA
        )


def _box(page: Frame, x: int, y: int, size: float, ink: Colour, rng: np.random.Generator) -> None:
    wide, tall = (int(length) for length in size * rng.uniform(0.4, 3) * rng.uniform(0.6, 1.2, 2))
    cv2.rectangle(page, (x, y), (x + wide, y + tall), _grey(rng.choice((255, 255, 200, 150, 90))), -1)
    cv2.rectangle(page, (x, y), (x + wide, y + tall), ink, _stroke(size, rng))
    if rng.random() < 0.6:
        _stamp(page, str(rng.integers(13)), x + wide // 2, y + tall // 2, min(wide, tall) * 0.5, ink, rng)


def _circles(page: Frame, x: int, y: int, size: float, ink: Colour, rng: np.random.Generator) -> None:
    radius = max(2, int(size * rng.uniform(0.07, 0.24)))
    pitch, filled, stroke = int(radius * rng.uniform(2.2, 3.4)), rng.random(), _stroke(size * 0.6, rng)
    for row in range(rng.choice((1, 1, 2, 3))):
        for column in range(rng.integers(1, 8)):
            centre = (x + column * pitch, y + row * pitch)
            if rng.random() < filled:
                cv2.circle(page, centre, radius, _grey(rng.uniform(20, 140)), -1, cv2.LINE_AA)
            cv2.circle(page, centre, radius, ink, stroke, cv2.LINE_AA)


def _dial(page: Frame, x: int, y: int, size: float, ink: Colour, rng: np.random.Generator) -> None:
    radius, stroke = int(size * rng.uniform(0.25, 1.2)), _stroke(size, rng)
    for _ in range(rng.integers(3)):
        start, shade = rng.uniform(0, 360), _grey(rng.uniform(30, 220))
        cv2.ellipse(page, (x, y), (radius, radius), 0, start, start + rng.uniform(40, 180), shade, -1)
    for ring in range(rng.integers(1, 4)):
        cv2.circle(page, (x, y), radius * (ring + 1), ink, stroke, cv2.LINE_AA)
    if rng.random() < 0.5:
        _blot(page, x, y, size, ink, rng)


def _rule(page: Frame, x: int, y: int, size: float, ink: Colour, rng: np.random.Generator) -> None:
    sides = int(rng.choice((2, 4, 4, 8)))
    stroke = _stroke(size * rng.choice((1, 1, 5)), rng)
    for end in _polygon(x, y, size * rng.uniform(0.4, 5), sides, rng.choice((0, 0, rng.random()))):
        cv2.line(page, (x, y), (int(end[0]), int(end[1])), ink, stroke, cv2.LINE_AA)


def _blot(page: Frame, x: int, y: int, size: float, ink: Colour, rng: np.random.Generator) -> None:
    """A small drawing or a scribble."""
    points = rng.normal((x, y), size * rng.uniform(0.1, 0.4), (rng.integers(4, 14), 2)).astype(np.int32)
    if rng.random() < 0.5:
        cv2.fillPoly(page, [points], ink if rng.random() < 0.5 else random_colour(rng), cv2.LINE_AA)
    cv2.polylines(page, [points], False, ink, _stroke(size, rng), cv2.LINE_AA)


def _solid(
    frame: Frame, outline: NDArray[np.int32], size: float, colour: Colour, rng: np.random.Generator
) -> None:
    """A flat-topped piece, with its side and its shadow."""
    under = frame[
        np.clip(outline[0, 1], 0, frame.shape[0] - 1), np.clip(outline[0, 0], 0, frame.shape[1] - 1)
    ]
    for paint, reach in (
        (_shaded(tuple(under.tolist()), rng.uniform(0.3, 0.9)), 0.14),
        (_shaded(colour, 0.65), 0.08),
    ):
        moved = outline + rng.normal(0, size * reach, 2).astype(np.int32)
        cv2.fillConvexPoly(frame, cv2.convexHull(np.vstack([outline, moved])), paint, cv2.LINE_AA)
    cv2.fillConvexPoly(frame, outline, colour, cv2.LINE_AA)


def _counter(frame: Frame, x: int, y: int, size: float, colour: Colour, rng: np.random.Generator) -> None:
    """A round counter, a ring or a bottle's cap."""
    radius = size * rng.uniform(0.25, 0.8)
    _solid(frame, _polygon(x, y, radius, 24, 0), size, colour, rng)
    face = rng.random()
    if face < 0.5:
        inner = int(radius * rng.uniform(0.6, 0.9))
        cv2.circle(frame, (x, y), inner, _plastic(rng), -1, cv2.LINE_AA)
        off_x, off_y = rng.normal(0, radius * 0.15, 2)
        cv2.circle(frame, (int(x + off_x), int(y + off_y)), int(inner * 0.85), _plastic(rng), -1, cv2.LINE_AA)
    elif face < 0.8:
        _stamp(frame, str(rng.integers(13)), x, y, radius * 0.9, _contrasting(colour, rng), rng)


def _numbered_die(
    frame: Frame, x: int, y: int, size: float, colour: Colour, rng: np.random.Generator
) -> None:
    radius, sides, turn = size * rng.uniform(0.55, 0.85), int(rng.choice((3, 3, 5))), rng.uniform(0, 7)
    outer, inner = _polygon(x, y, radius, sides * 2, turn), _polygon(x, y, radius * 0.62, sides, turn)
    ink = _contrasting(colour, rng)
    _solid(frame, outer, size, colour, rng)
    for corner in range(sides * 2):
        facet = np.array([outer[corner - 1], outer[corner], inner[corner // 2], inner[(corner - 1) // 2]])
        cv2.fillConvexPoly(frame, cv2.convexHull(facet), _shaded(colour, rng.uniform(0.5, 1.15)), cv2.LINE_AA)
    for at_x, at_y in _polygon(x, y, radius * 0.66, sides, turn + np.pi / sides):
        _stamp(frame, str(rng.integers(1, 21)), int(at_x), int(at_y), radius * 0.27, ink, rng)
    _stamp(frame, str(rng.integers(1, 21)), x, y, radius * rng.uniform(0.3, 0.55), ink, rng)


def _tile(frame: Frame, x: int, y: int, size: float, colour: Colour, rng: np.random.Generator) -> None:
    radius = size * rng.uniform(0.5, 1.5)
    _solid(
        frame, _polygon(x, y, radius, int(rng.choice((3, 4, 4, 4, 6))), rng.uniform(0, 7)), size, colour, rng
    )
    if rng.random() < 0.5:
        _stamp(frame, str(rng.choice(_LETTERS)), x, y, radius * 0.7, _contrasting(colour, rng), rng)
    else:
        _blot(frame, x, y, radius, _contrasting(colour, rng), rng)


def _keys(frame: Frame, x: int, y: int, size: float, colour: Colour, rng: np.random.Generator) -> None:
    pitch, turn = size * rng.uniform(0.6, 1.3), rng.uniform(0, 7)
    ink = _contrasting(colour, rng)
    cv2.fillConvexPoly(frame, _polygon(x, y, pitch * 2.3, 4, turn + np.pi / 4), _plastic(rng), cv2.LINE_AA)
    for column, row in np.ndindex(3, 3):
        at = complex(x, y) + complex(column - 1, row - 1) * pitch * np.exp(1j * turn)
        cv2.fillConvexPoly(
            frame, _polygon(at.real, at.imag, pitch * 0.6, 4, turn + np.pi / 4), colour, cv2.LINE_AA
        )
        _stamp(frame, str(rng.choice(_LETTERS)), int(at.real), int(at.imag), pitch * 0.28, ink, rng)


def _cable(frame: Frame, x: int, y: int, size: float, colour: Colour, rng: np.random.Generator) -> None:
    headings = rng.uniform(0, 7) + np.cumsum(rng.normal(rng.normal(0, 0.1), 0.1, 30))
    path = np.cumsum(np.column_stack([np.cos(headings), np.sin(headings)]) * size * 0.25, axis=0)
    points = (path - path[15] + (x, y)).astype(np.int32)
    stroke = int(size * rng.uniform(0.08, 0.4)) + 1
    cv2.polylines(frame, [points], False, colour, stroke, cv2.LINE_AA)
    cv2.polylines(frame, [points[14:17]], False, colour, stroke * 2, cv2.LINE_AA)


def _crumbs(frame: Frame, x: int, y: int, size: float, colour: Colour, rng: np.random.Generator) -> None:
    """Crumbs, studs, or knots in the wood."""
    for at_x, at_y in rng.normal((x, y), size * 0.9, (rng.integers(1, 7), 2)):
        wide, tall = (int(length) + 1 for length in size * rng.uniform(0.02, 0.16) * rng.uniform(0.7, 1.2, 2))
        cv2.ellipse(
            frame, (int(at_x), int(at_y)), (wide, tall), rng.uniform(0, 180), 0, 360, colour, -1, cv2.LINE_AA
        )


_MARKS = (_words, _words, _box, _box, _circles, _circles, _dial, _rule, _blot)
_THINGS = (
    _counter,
    _counter,
    _numbered_die,
    _numbered_die,
    _tile,
    _tile,
    _keys,
    _cable,
    _crumbs,
    _blot,
    _words,
)
_ODDMENTS = tuple(thing for thing in _THINGS if thing not in (_numbered_die, _tile))
