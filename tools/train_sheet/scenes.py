"""A piece of a flattened sheet with cubes, dice, hands and clutter on it, and the truth about them."""

import colorsys
import math
from dataclasses import dataclass

import cv2
import numpy as np

from tableside_vision.read.sheet import nets
from tools.train_sheet.prints import MM, SIDE, arc, draw_print, fill, oblong, stroke

GAMMA = 1 / 2.2
ONE_LAMP = 0.3
"""The share of scenes lit by a single low lamp, whose shadows are as black as a black cube."""
NEAR_PIPS = {1: [], 2: [(1, 1)], 3: [(1, 1)], 4: [(1, 1), (1, -1)], 5: [(1, 1), (1, -1)]}
NEAR_PIPS[6] = [(1, 1), (1, -1), (1, 0)]
"""Half of each face's pips; the others lie opposite, and an odd one in the middle."""


@dataclass
class Piece:
    foot: np.ndarray
    size: float
    turn: float
    colour: np.ndarray
    clearness: float = 0.0
    pips: int = 0

    def corners(self, grown: float = 0.0) -> np.ndarray:
        start = self.turn + math.pi / 4
        return arc(self.foot, (self.size + grown) * math.sqrt(0.5), start, start + 1.5 * math.pi, 4)


@dataclass
class Scene:
    """At the network's scale."""

    picture: np.ndarray
    lines: np.ndarray
    cover: np.ndarray
    lean: np.ndarray
    cubes: np.ndarray
    dice: np.ndarray
    vague: np.ndarray
    """Pieces that are partly hidden, so that no answer about them is wrong."""


def draw_scene(seed: int) -> Scene:
    rng = np.random.default_rng(seed)
    page = draw_print(rng)
    ink = rng.uniform(15, 75) if rng.random() < 0.8 else rng.uniform(75, 130)
    tones = (np.arange(256) / 255) ** rng.uniform(0.75, 1.5)
    tint = 1 + rng.normal(0, 0.12 if rng.random() < 0.15 else 0.015, 3) * 4 * (tones * (1 - tones))[:, None]
    table = ((ink + (nets.PAPER - ink) * tones[:, None]) * tint).clip(0, 255).astype(np.uint8)
    picture = cv2.LUT(cv2.cvtColor(page.picture, cv2.COLOR_GRAY2BGR), table[None])
    cover = np.zeros((SIDE, SIDE), np.uint8)
    if rng.random() < 0.2:
        edge = oblong((-9, -9), rng.uniform(20, 50), SIDE + 20)
        _lay(picture, cover, edge, _colour(rng) * rng.uniform(0.4, 1))
        fill(page.lines, edge, 0)
        stripe, colour = rng.uniform(4, 15) * MM, _colour(rng)
        for top in np.arange(0, SIDE * rng.integers(2), 2 * stripe):
            fill(picture, oblong((-9, top), edge[1, 0] + 9, stripe), colour)
    lean = arc(0, 0.85 * rng.random() ** 0.9, rng.uniform(0, math.tau), steps=1)[0]
    pieces = _pieces(page.homes, rng)
    _draw_pieces(picture, pieces, lean, rng)
    clutter = np.zeros_like(cover)
    for _ in range(rng.choice([0, 0, 0, 1, 1, 2])):
        _clutter(picture, clutter, rng)
    middles = [(piece, piece.foot + lean * piece.size / 2) for piece in pieces]
    spread = cv2.blur(clutter, (7 * MM, 7 * MM))
    hidden = [spread[tuple(at.clip(0, SIDE - 1).astype(int)[::-1])] / 255 for _, at in middles]
    seen = [pair for pair, share in zip(middles, hidden, strict=True) if share < 0.2]
    vague = np.array([at / 2 for (_, at), share in zip(middles, hidden, strict=True) if 0.2 <= share < 0.8])
    cubes, dice = (
        np.array([(at + 0.5) / 2 for it, at in seen if bool(it.pips) == die]).reshape(-1, 2)
        for die in (False, True)
    )
    coarse = photograph(_shade(picture, rng), rng)
    coarse = nets.under_white_light(coarse, nets.paper_white(coarse))
    return Scene(coarse, _halve(page.lines), _halve(cover | clutter), lean, cubes, dice, vague.reshape(-1, 2))


def _halve(picture):
    return cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


def _colour(rng) -> np.ndarray:
    kind = rng.random()
    if kind < 0.32:
        return rng.normal(200, 11) * (1 - rng.random() ** 2 * np.array([0.16, 0.05, 0]))
    if kind < 0.54:
        return rng.uniform(18, 70) + rng.normal(0, 2.5, 3)
    if kind < 0.57:
        return rng.uniform(70, 170) + rng.normal(0, 4, 3)
    return np.array(colorsys.hsv_to_rgb(rng.random(), rng.uniform(0.3, 0.95), rng.uniform(70, 215)))


def _pieces(homes, rng) -> list[Piece]:
    size = (rng.uniform(7.6, 9) if rng.random() < 0.85 else rng.uniform(7, 10.5)) * MM
    pieces: list[Piece] = []
    for _ in range(rng.integers(20, 48)):
        piece = Piece(rng.uniform(0, SIDE, 2), size * rng.normal(1, 0.02), rng.uniform(0, 7), _colour(rng))
        piece.turn = rng.normal(0, 0.15) if rng.random() < 0.5 else piece.turn
        if np.ptp(piece.colour) > 40 and rng.random() < 0.2:
            piece.clearness = rng.uniform(0.2, 0.8)
        kind = rng.random()
        if kind < 0.08:
            piece.size, piece.pips = rng.uniform(12, 17.5) * MM, int(rng.integers(1, 7))
        elif kind < 0.5 and pieces:
            other = pieces[-rng.integers(1, min(len(pieces), 3) + 1)]
            side = other.turn + rng.integers(4) * math.pi / 2
            piece.turn = other.turn + rng.choice([0, 0.1, 0.5]) * rng.normal()
            piece.colour = other.colour if rng.random() < 0.3 else piece.colour
            along = np.array([math.cos(side), math.sin(side)])
            piece.foot = other.foot + along * size + along[::-1] * (1, -1) * rng.normal(0, 0.25 * size)
            while _collide(piece, other):
                piece.foot = piece.foot + along
        elif kind < 0.8:
            piece.foot = homes[rng.integers(len(homes))] + rng.normal(0, 1.2 * MM, 2)
        if not any(_collide(piece, other) for other in pieces):
            pieces.append(piece)
    return pieces


def _collide(one: Piece, other: Piece) -> bool:
    if math.dist(one.foot, other.foot) > 0.71 * (one.size + other.size):
        return False
    return cv2.intersectConvexConvex(np.float32(one.corners()), np.float32(other.corners()))[0] > 2


def _hull(*shapes) -> np.ndarray:
    return cv2.convexHull(np.vstack(shapes).astype(np.float32))[:, 0]


def _blunt(face, cut: float) -> np.ndarray:
    return (face[:, None] * (1 - cut) + face[[(3, 1), (0, 2), (1, 3), (2, 0)], :] * cut).reshape(-1, 2)


def _draw_pieces(picture, pieces, lean, rng) -> None:
    ambient, bounce = rng.uniform(0.22, 0.97) ** 2.2, rng.uniform(0.45, 1.05)
    slant = arc(0, 1 / math.tan(math.radians(rng.triangular(24, 40, 88))), rng.uniform(0, 7), steps=1)[0]
    second = rng.normal(0, 0.6, 2) if rng.random() < 0.25 else None
    softness = rng.uniform(0.5, 2) ** 2
    if rng.random() < ONE_LAMP:
        ambient, softness, second = rng.uniform(0.2, 0.5) ** 2.2, rng.uniform(0.5, 2.4), None
        slant *= rng.uniform(0.6, 1.6) / np.hypot(*slant)
    printed = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    shadows, near = np.full_like(picture, 255), np.full_like(picture, 255)
    dusk, glow = rng.triangular(150, 255, 255), rng.uniform(0, 0.5)
    for piece in pieces:
        base, hue = piece.corners(), piece.colour / piece.colour.max()
        if second is not None:
            fill(shadows, _hull(base, base + second * piece.size), [255 * ambient ** (GAMMA / 2)] * 3)
        fill(near, piece.corners(4), np.minimum(dusk * (1 + glow * (hue - hue.mean())), 255))
    for piece in pieces:
        base, hue = piece.corners(), piece.colour / piece.colour.max()
        shade = 255 * (ambient + (1 - ambient) * piece.clearness * hue**2) ** GAMMA
        fill(shadows, _hull(base, base - slant * piece.size), shade)
    for layer, blur in ((shadows, softness), (near, rng.uniform(2, 4))):
        box = (int(blur * 1.2) * 2 + 1,) * 2
        cv2.multiply(picture, cv2.blur(cv2.blur(layer, box), box), picture, 1 / 255)

    bevel, sheen = rng.uniform(0, 1), rng.uniform(0, 1) ** 3 * 0.09
    reflected = rng.uniform(0.02, 0.3) * (1 - ambient)
    rounding = rng.uniform(0, 0.4) ** 2
    clear, solid = np.zeros_like(printed), np.zeros_like(printed)
    for piece in sorted(pieces, key=lambda piece: -piece.foot @ lean):
        base, linear = piece.corners(-1), (piece.colour.clip(0) / nets.PAPER) ** 2.2
        top = base + lean * piece.size
        edges, cut = [], rng.uniform(0.05, 0.25) if piece.pips else rounding
        if cut > 0.05:
            fill(picture, _hull(_blunt(base, cut), _blunt(top, cut)), piece.colour * 0.85)
        for index in range(4):
            ends = [index, (index + 1) % 4]
            normal = (base[ends].mean(0) - piece.foot) * 2 / piece.size
            light = ambient * bounce + (1 - ambient) * max(normal @ slant, 0) + reflected
            if normal @ lean < 0:
                side = np.vstack([base[ends], top[ends[::-1]]])
                fill(picture, _blunt(side, cut), nets.PAPER * (linear * light) ** GAMMA)
                if piece.pips:
                    _pips(picture, side, rng.integers(1, 7), piece.colour)
            shine = sheen * rng.uniform(0, 3) * (normal @ slant > 0)
            rim = top[ends] + (top[ends[::-1]] - top[ends]) * cut
            edges.append((rim, nets.PAPER * (linear * (1 + bevel * (light - 0.9)) + shine) ** GAMMA))
        fill(picture, _blunt(top, cut), nets.PAPER * (linear + sheen * rng.random()) ** GAMMA)
        for ends, colour in edges:
            stroke(picture, ends, colour)
        if piece.pips:
            _pips(picture, top, piece.pips, piece.colour)
        fill(clear, _hull(base, top), 255 * piece.clearness)
        fill(solid, _hull(base, top), 255 * rng.random())
    grain = cv2.resize(rng.normal(0, rng.uniform(0, 0.06), rng.integers(40, 200, 2)), (SIDE, SIDE))
    through = 1 - clear / 255 * (1 - printed / nets.PAPER) + grain * solid / 255
    picture[:] = cv2.multiply(picture, cv2.merge([np.float32(through)] * 3), dtype=cv2.CV_8U)


def _pips(picture, face, count, body) -> None:
    axes = np.array([face[1] - face[0], face[3] - face[0]])
    places = [(x * way, y * way) for x, y in NEAR_PIPS[count] for way in (1, -1)] + [(0, 0)] * (count % 2)
    for place in places:
        pip = face.mean(0) + arc(np.array(place) * 0.26, 0.085, steps=10) @ axes
        fill(picture, pip, [25 if body[1] > 140 else 195] * 3)


def _lay(picture, mask, shape, colour) -> None:
    fill(picture, shape, colour)
    fill(mask, shape, 255)


def _clutter(picture, mask, rng) -> None:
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
            for radius, light in ((9, 0.8), (7.5, 0.92), (5, 1)):
                ends = arc(root - along * 200, radius * MM * 1.3), arc(tip, radius * MM)
                _lay(layer, shape, _hull(*ends), skin * light)
            fill(layer, arc(tip, 5 * MM), skin * rng.uniform(1, 1.15))
    elif kind < 0.8:
        colour, half, end = _colour(rng), across * rng.uniform(3.3, 5) * MM, at + along * 450
        _lay(layer, shape, [at + half, at - along * 18 * MM, at - half], (130, 165, 190))
        _lay(layer, shape, [at + half, at - half, end - half, end + half], colour)
        fill(layer, [at + half, at + half / 3, end + half / 3, end + half], colour * rng.uniform(0.5, 1.1))
        if rng.random() < 0.5:
            butt = at + along * rng.uniform(6, 12) * MM
            fill(layer, [at + half, at - half, butt - half, butt + half], _colour(rng))
    elif kind < 0.88:
        _lay(layer, shape, arc(at, rng.uniform(8, 40) * MM, steps=40), _colour(rng))
    else:
        card = oblong(0, rng.uniform(25, 80), rng.uniform(14, 60)) * MM @ np.array([along, across])
        _lay(layer, shape, at + card, _colour(rng))
    shadow = cv2.warpAffine(shape, np.hstack([np.eye(2), rng.normal(0, 8, (2, 1))]), (SIDE, SIDE))
    blur = int(rng.integers(3, 20))
    light = (255 - cv2.blur(shadow, (blur, blur)) * rng.uniform(0, 0.45)) * (1 - shape / 255)
    cv2.add(cv2.multiply(picture, cv2.merge([np.uint8(light)] * 3), scale=1 / 255), layer, picture)
    mask |= shape


def _shade(picture, rng):
    """The lamp's colour and fall-off, and perhaps the shadow of a hand or a fold."""
    light = cv2.resize(np.float32(np.exp(rng.normal(0, 0.08, (3, 3)))), (SIDE, SIDE))
    if rng.random() < 0.35:
        shadow = np.zeros((SIDE, SIDE), np.uint8)
        for _ in range(rng.integers(1, 4)):
            stroke(shadow, rng.uniform(-100, SIDE + 100, (2, 2)), 255, int(rng.integers(40, 160)))
        blur = int(rng.integers(3, 50))
        light *= 1 - cv2.blur(shadow, (blur, blur)) * np.float32(rng.uniform(0.1, 0.5) / 255)
    lamp = rng.uniform(0.4, 1.25) * np.exp(rng.normal(0, 0.07, 3))
    return cv2.multiply(picture, cv2.merge([light * np.float32(gain) for gain in lamp]), dtype=cv2.CV_8U)


def photograph(picture, rng):
    """Through a lens, a sensor and JPEG at some other scale, and back to the network's."""
    side = int(SIDE * rng.uniform(0.55, 1.1))
    shot = cv2.resize(cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.3, 1.2)), (side, side))
    if rng.random() < 0.5:
        levels = np.arange(256) / 255
        curved = levels + rng.uniform(0, 0.7) * (levels**2 * (3 - 2 * levels) - levels)
        shot = cv2.LUT(shot, np.uint8(curved * 255))
    if rng.random() < 0.6:
        sharpening = rng.uniform(0.2, 1)
        shot = cv2.addWeighted(shot, 1 + sharpening, cv2.GaussianBlur(shot, (0, 0), 1.2), -sharpening, 0)
    noise = (rng.random(shot.shape, np.float32) - 0.5) * np.float32(rng.uniform(2, 20))
    shot = cv2.add(shot, noise, dtype=cv2.CV_8U)
    shot = cv2.imdecode(
        cv2.imencode(".jpg", shot, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(55, 96))])[1], 1
    )
    return _halve(cv2.resize(shot, (SIDE, SIDE)))
