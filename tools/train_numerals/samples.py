"""Cuts a crop out of a picture, as each of the reader's looks would."""

import cmath
import math

import cv2
import numpy as np

from tableside_vision.dice import Frame
from tableside_vision.read import nets
from tools.train_dice.samples import IGNORE, expose
from tools.train_numerals.pictures import DIE, Truth

PLAINLY_NEAREST = {6: 0.3, 8: 0.17, 10: 0.16, 12: 0.22, 20: 0.15}
"""How far from a face's middle, in die widths, the crop's centre is still on that face."""


def sample(picture: Frame, truth: Truth, rng: np.random.Generator) -> tuple[np.ndarray, ...]:
    """The crop; its shape, number and colour; its body, face, up and lean; and which of those ten count."""
    body, face, up, lean = (complex(*truth[first : first + 2]) for first in (3, 5, 7, 9))
    shape, look = nets.SHAPES[truth.shape], rng.choice(("first", "centred", "upright"), p=(0.22, 0.36, 0.42))
    miss, misjudged = {"first": (0.13, 0.17), "centred": (0.055, 0.08), "upright": (0.03, 0.07)}[look]
    centre = (face + (body - face) * rng.random() * (look == "first")) + DIE * complex(
        *rng.normal(0, miss, 2)
    )
    misjudged = float(np.clip(rng.normal(0, misjudged), -0.4, 0.4))
    turn = (
        -1j / up * cmath.rect(1, rng.normal(0, 0.16))
        if look == "upright"
        else cmath.rect(1, rng.uniform(0, 7))
    )
    stretch = math.exp(rng.normal(0, 0.035))
    linear = np.diag([stretch, 1 / stretch]) @ [[turn.real, -turn.imag], [turn.imag, turn.real]]
    linear *= nets.NUMERAL_DIE / DIE * math.exp(misjudged)
    warp = np.column_stack([linear, (nets.NUMERAL_CROP - 1) / 2 - linear @ (centre.real, centre.imag)])
    crop = cv2.warpAffine(picture, warp, (nets.NUMERAL_CROP,) * 2, borderMode=cv2.BORDER_REPLICATE)
    if rng.random() < 0.5:
        amount = rng.uniform(-0.5, 1.2)
        crop = cv2.addWeighted(crop, 1 + amount, cv2.GaussianBlur(crop, (3, 3), 0), -amount, 0)
    any_hue = rng.random() < 0.4
    crop = expose(crop, rng, any_hue)

    on_face = abs(centre - face) < DIE * PLAINLY_NEAREST.get(shape, 0.2)
    labels = [truth.shape, truth.number if on_face else IGNORE, IGNORE if any_hue else truth.colour]
    if shape == "unreadable" and not on_face:
        labels[0] = IGNORE
    offsets = [(it - centre) * turn * math.exp(misjudged) / DIE for it in (body, face)]
    pairs = [(it.real, it.imag) for it in (*offsets, up * turn, lean * turn)]
    geometry = [*pairs[0], misjudged, *pairs[1], *pairs[2], *pairs[3]]
    is_die, read = shape != "no die", labels[1] != IGNORE
    counts = [is_die] * 3 + [is_die and on_face] * 2 + [read] * 4
    return nets.face_input(crop), np.array(labels), np.float32(geometry), np.float32(counts)
