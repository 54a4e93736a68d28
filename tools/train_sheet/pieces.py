"""The cubes and dice of a scene: what they are made of, and where they stand."""

import colorsys
import math
from dataclasses import dataclass

import cv2
import numpy as np

from tableside_vision.dice import COLOURS
from tableside_vision.render.styles import random_style
from tools.train_sheet.prints import MM, SIDE, arc


@dataclass
class Piece:
    foot: np.ndarray
    size: float
    turn: float
    colour: np.ndarray
    clearness: float = 0.0
    pips: int = 0
    glare: float = 0.0
    """The light that its top mirrors, as a share of what white paper gives."""

    def corners(self, grown: float = 0.0) -> np.ndarray:
        start = self.turn + math.pi / 4
        return arc(self.foot, (self.size + grown) * math.sqrt(0.5), start, start + 1.5 * math.pi, 4)


def any_colour(rng, white: float) -> np.ndarray:
    """White and black are the hardest to see, so they are the commonest. `white` is white paper's level."""
    kind = rng.random()
    if kind < 0.23:
        shares = rng.normal(1, 0.07) * (1 - rng.random() ** 2 * np.array([0.25, 0.07, 0]))
    elif kind < 0.38:
        shares = rng.uniform(0.06, 0.33) * rng.normal(1, 0.05, 3)
    elif kind < 0.42:
        shares = rng.uniform(0.45, 0.65) * rng.normal(1, 0.02, 3)
    elif kind < 0.7:
        named = rng.choice(COLOURS)
        shares = np.divide(random_style(rng, named).body, rng.triangular(170, 230, 245))
    else:
        shares = np.array(colorsys.hsv_to_rgb(rng.random(), rng.uniform(0.25, 1), rng.uniform(0.3, 1.25)))
    return np.maximum(shares * white, 1)


def place_pieces(homes, white: float, rng) -> list[Piece]:
    usual = (rng.uniform(7.6, 9) if rng.random() < 0.45 else rng.uniform(6.5, 13.5)) * MM
    mixed, glare = rng.random() < 0.15, rng.uniform(0, 1) * (rng.random() < 0.4)
    pieces: list[Piece] = []
    for _ in range(rng.integers(14, 48)):
        size = rng.uniform(6.5, 13.5) * MM if mixed else usual * rng.normal(1, 0.02)
        turn = rng.normal(0, 0.15) if rng.random() < 0.5 else rng.uniform(0, 7)
        piece = Piece(rng.uniform(0, SIDE, 2), size, turn, any_colour(rng, white))
        # Pale paint is the first to be washed out.
        piece.glare = glare * rng.random() ** 1.5 * (1.8 if piece.colour.max() > 0.8 * white else 0.8)
        if np.ptp(piece.colour) > 0.25 * white and rng.random() < 0.15:
            piece.clearness = rng.uniform(0.2, 0.8)
        kind = rng.random()
        if kind < 0.07:
            piece.size, piece.pips = rng.uniform(12, 18) * MM, int(rng.integers(1, 7))
            piece.glare *= 0.3
        elif kind < 0.33 and pieces:
            _push_against(piece, pieces[-rng.integers(1, min(len(pieces), 3) + 1)], rng)
        elif kind < 0.7:
            piece.foot = homes[rng.integers(len(homes))] + rng.normal(0, 1.2 * MM, 2)
        if not any(_collide(piece, other) for other in pieces):
            pieces.append(piece)
    return pieces


def _push_against(piece: Piece, other: Piece, rng) -> None:
    side = other.turn + rng.integers(4) * math.pi / 2
    piece.turn = other.turn + rng.choice([0, 0.1, 0.5]) * rng.normal()
    piece.colour = other.colour if rng.random() < 0.3 else piece.colour
    along = np.array([math.cos(side), math.sin(side)])
    aside = along[::-1] * (1, -1) * rng.normal(0, 0.25 * piece.size)
    piece.foot = other.foot + along * (piece.size + other.size) / 2 + aside
    while _collide(piece, other):
        piece.foot = piece.foot + along


def _collide(one: Piece, other: Piece) -> bool:
    if math.dist(one.foot, other.foot) > 0.71 * (one.size + other.size):
        return False
    return cv2.intersectConvexConvex(np.float32(one.corners()), np.float32(other.corners()))[0] > 2
