"""Two ways to draw a scene's pieces, so that the network learns the habits of neither."""

import math
from dataclasses import replace

import cv2
import numpy as np

from tableside_vision.render.dice import Lamp, PlacedDie, Viewpoint, draw_dice
from tableside_vision.render.styles import DieStyle, random_style
from tools.train_sheet.pieces import Piece
from tools.train_sheet.prints import SIDE, arc, fill, hull, stroke

GAMMA = 1 / 2.2
ONE_LAMP = 0.4
"""The share of scenes lit by a single low lamp, whose shadows are as black as a black cube."""
NEAR_PIPS = {1: [], 2: [(1, 1)], 3: [(1, 1)], 4: [(1, 1), (1, -1)], 5: [(1, 1), (1, -1)]}
NEAR_PIPS[6] = [(1, 1), (1, -1), (1, 0)]
"""Half of each face's pips; the others lie opposite, and an odd one in the middle."""
FAR = 30_000
"""Pixels. From so far off and to one side, a camera sees what a flattened sheet shows."""


def ray_trace(picture, pieces: list[Piece], lean, white: float, rng) -> None:
    lamp = Lamp(rng.uniform(0, 360), rng.uniform(26, 88), rng.uniform(0.25, 0.85), rng.uniform(0.03, 0.4))
    if rng.random() < ONE_LAMP:
        lamp = Lamp(lamp.direction, rng.uniform(28, 55), rng.uniform(0.08, 0.4), rng.uniform(0.02, 0.12))
    view = Viewpoint(focal=FAR, centre=tuple(SIDE / 2 - lean * FAR))
    draw_dice(picture, [_placed(piece, lean, white, rng) for piece in pieces], view, lamp)


def _placed(piece: Piece, lean, white: float, rng) -> PlacedDie:
    body = tuple(piece.colour.round().tolist())
    style = DieStyle("any", body, body, edge_radius=rng.uniform(0.02, 0.14), corner_reach=0.86)
    style = replace(style, gloss=rng.random(), translucency=piece.clearness)
    if piece.pips:
        style = random_style(rng)
    elif rng.random() < 0.15:
        style = replace(style, marble=tuple((piece.colour * rng.uniform(0.85, 0.95)).tolist()))
    x, y = piece.foot + lean * piece.size
    glare, seed = 2 * piece.glare * (white / 255) ** 2, int(rng.integers(1 << 30))
    return PlacedDie(piece.pips, x, y, piece.size, style, math.degrees(piece.turn), glare=glare, seed=seed)


def flat_shade(picture, pieces: list[Piece], lean, white: float, rng) -> None:
    ambient, bounce = rng.uniform(0.22, 0.97) ** 2.2, rng.uniform(0.35, 1.05)
    slant = arc(0, 1 / math.tan(math.radians(rng.triangular(24, 40, 88))), rng.uniform(0, 7), steps=1)[0]
    second = rng.normal(0, 0.6, 2) if rng.random() < 0.25 else None
    softness = rng.uniform(0.5, 2.6) ** 2
    if rng.random() < ONE_LAMP:
        ambient, softness, second = rng.triangular(0.18, 0.3, 0.75) ** 2.2, rng.uniform(0.3, 2), None
        slant *= rng.uniform(0.6, 1.8) / np.hypot(*slant)
    printed = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    _cast_shadows(picture, pieces, ambient, slant, second, softness, rng)

    def shown(linear):
        return np.minimum(white * linear**GAMMA, 255)

    bevel, sheen = rng.uniform(0, 1), rng.uniform(0, 1) ** 3 * 0.09
    reflected = rng.uniform(0.02, 0.3) * (1 - ambient)
    rounding, wear = rng.uniform(0, 0.4) ** 2, rng.uniform(0, 0.6) * (rng.random() < 0.2)
    rim_glare = rng.random() ** 2
    clear, rough = np.zeros_like(printed), np.zeros_like(printed)
    for piece in sorted(pieces, key=lambda piece: -piece.foot @ lean):
        base, linear = piece.corners(-1), (piece.colour / white) ** 2.2
        top = base + lean * piece.size
        edges, cut = [], rng.uniform(0.05, 0.25) if piece.pips else rounding
        if cut > 0.05:
            fill(picture, hull(_blunt(base, cut), _blunt(top, cut)), shown(linear * 0.7))
        for index in range(4):
            ends = [index, (index + 1) % 4]
            normal = (base[ends].mean(0) - piece.foot) * 2 / piece.size
            light = ambient * bounce + (1 - ambient) * max(normal @ slant, 0) + reflected
            if normal @ lean < 0:
                side = np.vstack([base[ends], top[ends[::-1]]])
                fill(picture, _blunt(side, cut), shown(linear * light))
                if piece.pips:
                    _pips(picture, side, rng.integers(1, 7), piece.colour / white, white)
            shine = sheen * rng.uniform(0, 3) * (normal @ slant > 0) + wear * rng.random() ** 3
            rim = top[ends] + (top[ends[::-1]] - top[ends]) * cut
            edges.append((rim, shown(linear * (1 + bevel * (light - 0.9)) + shine + piece.glare * rim_glare)))
        glare = piece.glare + sheen * rng.random()
        # Glare seldom lies evenly.
        brightest = top.mean(0) + rng.uniform(-0.5, 0.5, 2) @ (top[[1, 3]] - top[0])
        for share, strength in ((1, rng.uniform(0.4, 1)), (0.75, rng.uniform(0.8, 1)), (0.5, 1)):
            patch = brightest + (_blunt(top, cut) - brightest) * share
            fill(picture, patch, shown(linear + glare * strength))
        for ends, colour in edges:
            stroke(picture, ends, colour)
        if piece.pips:
            _pips(picture, top, piece.pips, piece.colour / white, white)
        fill(clear, hull(base, top), 255 * piece.clearness)
        fill(rough, hull(base, top), 255 * min(0.4 * rng.random() + piece.glare * rng.random(), 1))
    grain = cv2.resize(rng.normal(0, rng.uniform(0, 0.16), rng.integers(40, 200, 2)), (SIDE, SIDE))
    through = 1 - clear / 255 * (1 - printed / white) + grain * rough / 255
    picture[:] = cv2.multiply(picture, cv2.merge([np.float32(through)] * 3), dtype=cv2.CV_8U)


def _cast_shadows(picture, pieces, ambient, slant, second, softness, rng) -> None:
    shadows, near = np.full_like(picture, 255), np.full_like(picture, 255)
    dusk, glow = rng.triangular(150, 255, 255), rng.uniform(0, 0.5)
    for piece in pieces:
        base, hue = piece.corners(), piece.colour / piece.colour.max()
        if second is not None:
            fill(shadows, hull(base, base + second * piece.size), [255 * ambient ** (GAMMA / 2)] * 3)
        fill(near, piece.corners(4), np.minimum(dusk * (1 + glow * (hue - hue.mean())), 255))
    # The light that reaches a shadow is not the lamp's colour.
    sky = np.exp(rng.normal(0, 0.12 * rng.random() ** 2, 3))
    for piece in pieces:
        base, hue = piece.corners(), piece.colour / piece.colour.max()
        shade = 255 * (ambient * sky + (1 - ambient) * piece.clearness * hue**2) ** GAMMA
        fill(shadows, hull(base, base - slant * piece.size), np.minimum(shade, 255))
    for layer, blur in ((shadows, softness), (near, rng.uniform(2, 4))):
        box = (int(blur * 1.2) * 2 + 1,) * 2
        cv2.multiply(picture, cv2.blur(cv2.blur(layer, box), box), picture, 1 / 255)


def _blunt(face, cut: float) -> np.ndarray:
    return (face[:, None] * (1 - cut) + face[[(3, 1), (0, 2), (1, 3), (2, 0)], :] * cut).reshape(-1, 2)


def _pips(picture, face, count, paint, white) -> None:
    axes = np.array([face[1] - face[0], face[3] - face[0]])
    places = [(x * way, y * way) for x, y in NEAR_PIPS[count] for way in (1, -1)] + [(0, 0)] * (count % 2)
    for place in places:
        pip = face.mean(0) + arc(np.array(place) * 0.26, 0.085, steps=10) @ axes
        fill(picture, pip, [white * (0.12 if paint[1] > 0.7 else 0.97)] * 3)
