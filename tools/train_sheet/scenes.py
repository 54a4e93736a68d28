"""A piece of a flattened sheet with cubes, dice, hands and clutter on it, and the maps wanted for it."""

import math

import cv2
import numpy as np

from tableside_vision.read.sheet import nets
from tools.train_sheet.camera import light, photograph
from tools.train_sheet.pieces import Piece, any_colour, place_pieces
from tools.train_sheet.prints import MM, SIDE, Print, arc, draw_print, fill, hull, oblong
from tools.train_sheet.shading import flat_shade, ray_trace

CELL = round(nets.CELL * MM / nets.COARSE)
"""In the scene's pixels."""
VAGUE, NEAR, PAINTED = range(nets.LEVEL_ERROR, nets.LEVEL_ERROR + 3)
"""In place of the error: where heat does not count, where a piece's shape does, and where its level does."""
_CELLS = np.stack(np.meshgrid(*[np.arange(SIDE // CELL) + 0.5] * 2))


def draw_scene(seed: int) -> tuple[np.ndarray, np.ndarray]:
    """The cube network's input and its maps, for each quarter of a scene."""
    rng = np.random.default_rng(seed)
    page, white = draw_print(rng), rng.uniform(170, 235)
    paper = white * (rng.uniform(0.55, 0.9) if rng.random() < 0.1 else 1)
    picture, cover = _printed(page, paper, rng), np.zeros((SIDE, SIDE), np.uint8)
    if rng.random() < 0.2:
        _table(page, picture, cover, white, rng)
    reach = rng.uniform(0, 0.6) if rng.random() < 0.75 else rng.uniform(0, 1.1)
    lean = arc(0, reach, rng.uniform(0, math.tau), steps=1)[0]
    pieces = place_pieces(page.homes, white, rng)
    (ray_trace if rng.random() < 0.4 else flat_shade)(picture, pieces, lean, white, rng)
    clutter = np.zeros_like(cover)
    for _ in range(rng.choice([0, 0, 0, 0, 1, 1, 2])):
        _clutter(picture, clutter, white, rng)

    contrast, flare = rng.uniform(0.85, 1.3), rng.uniform(0, 0.09) * rng.random()

    def tone(levels):
        return np.hypot(levels / paper, flare) ** contrast

    picture = cv2.LUT(picture, np.minimum(tone(np.arange(256)) * paper, 255).round().astype(np.uint8))
    shot = photograph(light(picture, paper, rng), rng.uniform(0.55, 1.3), rng)
    coarse = _shrunk(cv2.resize(shot, (SIDE, SIDE)), 2)
    # The lean is worked out from a guess at the lens, so the network may not trust it far.
    told = lean * rng.normal(1, 0.15) + rng.normal(0, 0.03 if rng.random() < 0.85 else 0.15, 2)
    even = nets.under_white_light(coarse, nets.paper_white(coarse))
    planes = nets.cube_input(even, _shrunk(page.lines, 2), np.float32(told)[:, None, None])
    wanted = np.zeros((PAINTED + 1, *_CELLS.shape[1:]), np.float32)
    wanted[nets.COVER] = _shrunk(cover | clutter, CELL) / 255
    hidden = cv2.blur(clutter, (7 * MM, 7 * MM)) / 255
    for piece in pieces:
        _mark(wanted, piece, lean, tone(piece.colour), hidden)
    return _quarters(planes), _quarters(wanted)


def _quarters(planes) -> np.ndarray:
    return np.array([it for half in np.split(planes, 2, 1) for it in np.split(half, 2, 2)], np.float16)


def _mark(wanted, piece: Piece, lean, paint, hidden) -> None:
    middle = piece.foot + lean * piece.size / 2
    offsets = ((middle + 0.5) / CELL)[:, None, None] - _CELLS
    squares = (offsets**2).sum(0)
    share = hidden[tuple(middle.clip(0, SIDE - 1).astype(int)[::-1])]
    if share >= 0.2:
        wanted[VAGUE, squares < 4 * (share < 0.8)] = 1
        return
    kind, near = nets.DIE if piece.pips else nets.CUBE, squares < 1
    wanted[kind] = np.maximum(wanted[kind], np.exp(-squares / (2 * nets.SPREADS[kind] ** 2)))
    wanted[nets.PLACE, near] = offsets[:, near]
    wanted[nets.LEAN, near] = (lean * piece.size / CELL)[:, None]
    wanted[nets.WIDTH, near] = math.log(piece.size / CELL)
    wanted[nets.LEVEL, near] = math.log(paint.max())
    wanted[NEAR, near], wanted[PAINTED, near] = 1, kind == nets.CUBE


def _shrunk(picture, times: int):
    return cv2.resize(picture, None, fx=1 / times, fy=1 / times, interpolation=cv2.INTER_AREA)


def _printed(page: Print, paper: float, rng):
    ink = rng.uniform(0.05, 0.4) if rng.random() < 0.85 else rng.uniform(0.4, 0.65)
    tones = (np.arange(256) / 255) ** rng.uniform(0.75, 1.5)
    tint = 1 + rng.normal(0, 0.12 if rng.random() < 0.15 else 0.012, 3) * 4 * (tones * (1 - tones))[:, None]
    table = (paper * (ink + (1 - ink) * tones[:, None]) * tint).clip(0, 255).astype(np.uint8)
    return cv2.LUT(cv2.cvtColor(page.picture, cv2.COLOR_GRAY2BGR), table[None])


def _table(page: Print, picture, cover, white: float, rng) -> None:
    """What shows beyond the paper's edge, on any side."""
    turn, reach = rng.integers(4), rng.uniform(12, 45)
    stripe, colour = rng.uniform(4, 15) * MM, any_colour(rng, white)
    beyond = np.full_like(picture, np.minimum(any_colour(rng, white) * rng.uniform(0.4, 1), 255))
    for top in np.arange(0, SIDE * rng.integers(2), 2 * stripe):
        fill(beyond, oblong((-9, top), SIDE + 20, stripe), colour)
    for layer, laid in ((picture, beyond), (cover, cover + 255), (page.lines, page.lines * 0)):
        np.rot90(layer, turn)[:, : int(reach)] = laid[:, : int(reach)]


def _lay(picture, mask, shape, colour) -> None:
    fill(picture, shape, colour)
    fill(mask, shape, 255)


def _clutter(picture, mask, white, rng) -> None:
    """A hand, a pencil, a coin or a card, with its shadow."""
    layer, shape = np.zeros_like(picture), np.zeros_like(mask)
    at, turn, kind = rng.uniform(0, SIDE, 2), rng.uniform(0, 7), rng.random()
    along = np.array([math.cos(turn), math.sin(turn)])
    across = along[::-1] * (1, -1)
    if kind < 0.45:
        skin = np.array([rng.uniform(0.5, 0.85), rng.uniform(0.7, 0.86), 1]) * rng.uniform(70, 215)
        for finger in range(rng.integers(1, 6)):
            root = at + across * finger * 19 * MM
            tip = root + (along + across * rng.normal(0, 0.15)) * rng.uniform(20, 70) * MM
            for radius, shade in ((9, 0.8), (7.5, 0.92), (5, 1)):
                ends = arc(root - along * 200, radius * MM * 1.3), arc(tip, radius * MM)
                _lay(layer, shape, hull(*ends), skin * shade)
            fill(layer, arc(tip, 5 * MM), skin * rng.uniform(1, 1.15))
    elif kind < 0.8:
        colour, half, end = any_colour(rng, white), across * rng.uniform(3.3, 5) * MM, at + along * 450
        _lay(layer, shape, [at + half, at - along * 18 * MM, at - half], (130, 165, 190))
        _lay(layer, shape, [at + half, at - half, end - half, end + half], colour)
        fill(layer, [at + half, at + half / 3, end + half / 3, end + half], colour * rng.uniform(0.5, 1.1))
        if rng.random() < 0.5:
            butt = at + along * rng.uniform(6, 12) * MM
            fill(layer, [at + half, at - half, butt - half, butt + half], any_colour(rng, white))
    elif kind < 0.88:
        _lay(layer, shape, arc(at, rng.uniform(8, 40) * MM, steps=40), any_colour(rng, white))
    else:
        card = oblong(0, rng.uniform(25, 80), rng.uniform(14, 60)) * MM @ np.array([along, across])
        _lay(layer, shape, at + card, any_colour(rng, white))
    shadow = cv2.warpAffine(shape, np.hstack([np.eye(2), rng.normal(0, 8, (2, 1))]), (SIDE, SIDE))
    blur = int(rng.integers(3, 20))
    lit = (255 - cv2.blur(shadow, (blur, blur)) * rng.uniform(0, 0.45)) * (1 - shape / 255)
    cv2.add(cv2.multiply(picture, cv2.merge([np.uint8(lit)] * 3), scale=1 / 255), layer, picture)
    mask |= shape
