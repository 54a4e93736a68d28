"""Small pictures, each of one die or of something that the finder took for one."""

import math
from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from tableside_vision.dice import COLOURS, Frame
from tableside_vision.read import nets
from tableside_vision.read.finder import find_spots
from tableside_vision.render.dice import Lamp, PlacedDie, Viewpoint, draw_dice, marking_places, top_face
from tableside_vision.render.numerals import Lettering
from tableside_vision.render.solids import DICE_SHAPES, PIECE_SHAPES, Solid
from tableside_vision.render.styles import DieStyle, from_hsv, random_colour, random_style
from tableside_vision.render.surfaces import draw_surface
from tools.train_dice import scenes
from tools.train_dice.makes import everyday_style, fancy_style
from tools.train_dice.mixed_scenes import without_dice
from tools.train_dice.samples import IGNORE
from tools.train_dice.snapshots import snapshot

SIDE, DIE = 104, 44
SUBJECTS = {"d6": 0.12, "d8": 0.12, "d10": 0.14, "d12": 0.12, "d20": 0.22, "unreadable": 0.06, "pips": 0.06,
            "piece": 0.03, "part": 0.03, "table": 0.1}  # fmt: skip
STEEPEST = {"d6": 46, "d20": 33}
"""Degrees between the top face and the line of sight. For the others it is 38."""
FAINTEST = 0.13
"""The spread of levels on a face whose numeral can be read, on the networks' log scale."""


class Truth(NamedTuple):
    """Places are in the picture's pixels."""

    shape: int
    number: int = IGNORE
    colour: int = IGNORE
    body_x: float = SIDE / 2
    body_y: float = SIDE / 2
    face_x: float = SIDE / 2
    face_y: float = SIDE / 2
    up_x: float = 0
    up_y: float = -1
    lean_x: float = 0
    lean_y: float = 0


def draw(seed: int, fonts: list[str]) -> tuple[Frame, Truth]:
    rng = scenes.training_rng(seed)
    subject = str(rng.choice(list(SUBJECTS), p=list(SUBJECTS.values())))
    if subject == "table":
        return _mistaken(rng), Truth(nets.SHAPES.index("no die"))
    picture, die = _table(rng), _die(subject, fonts, rng)
    steepest = STEEPEST.get(subject, 38)
    view = Viewpoint(steepest * rng.random() ** 1.3, rng.uniform(0, 360), DIE * rng.uniform(9, 40))
    lamp = Lamp(rng.uniform(0, 360), rng.uniform(25, 88), rng.uniform(0.15, 1), rng.uniform(0.02, 0.3))
    if subject == "part":  # a side of a die that is far too big
        size, way = DIE * rng.uniform(2, 4.5), rng.normal(0, 0.35, 2)
        die = replace(die, size=size, x=die.x + way[0] * size, y=die.y + way[1] * size)
    thrown = [die]
    for heading in rng.uniform(0, 2 * math.pi) + 2.1 * np.arange(
        rng.choice((0, 0, 0, 0, 1, 2)) * (subject != "part")
    ):
        gap, other = (
            DIE * rng.uniform(1.2, 1.5),
            _die(str(rng.choice(("d6", "d8", "d20", "pips"))), fonts, rng),
        )
        other = replace(other, x=die.x + gap * math.cos(heading), y=die.y + gap * math.sin(heading))
        thrown.append(replace(other, style=die.style) if rng.random() < 0.5 else other)
    for each in thrown[::-1]:  # so that nothing hides it
        draw_dice(picture, [each], view, lamp)
    body, face, above = marking_places(picture, die, view)
    lean, picture = top_face(picture, replace(die, value=1), view).lean, _photographed(picture, rng)
    if subject in ("piece", "part"):
        return picture, Truth(nets.SHAPES.index("no die"))
    numbered, colour = subject.startswith("d"), COLOURS.index(die.style.colour)
    middle = cv2.getRectSubPix(picture, (DIE // (2 if subject == "d6" else 3),) * 2, face.tolist())
    legible = numbered and np.log(middle + 16.0).std((0, 1)).max() > FAINTEST / 2
    up = complex(*(above - face)) * 1j ** (-(die.solid.lettering.turn if numbered else 0) / 90)
    shape = nets.SHAPES.index(int(subject[1:]) if numbered else subject)
    face = body if die.solid and die.solid.shape == "d4" else face
    number = die.value - 1 if legible else IGNORE
    return picture, Truth(shape, number, colour, *body, *face, up.real / abs(up), up.imag / abs(up), *lean)


def _die(subject: str, fonts: list[str], rng: np.random.Generator) -> PlacedDie:
    shape, marking, style = subject, "ornate" if rng.random() < 0.07 else "numerals", _style(rng)
    if subject == "pips":
        shape, marking, style = "d6", "pips", (everyday_style if rng.random() < 0.6 else fancy_style)(rng)
    elif subject == "piece":
        shape = str(rng.choice((*PIECE_SHAPES[:3], "d6")))
        marking = "none" if shape in ("peg", "d6") or rng.random() < 0.5 else "numerals"
    elif subject == "part":
        shape = str(rng.choice(DICE_SHAPES[1:]))
    elif subject == "unreadable":
        others = (("d4", "numerals"), ("d10", "tens"), ("d6", "logo"), ("d6", "symbols"))
        shape, marking = (*others, *others[:2], (str(rng.choice(DICE_SHAPES[1:])), "crest"))[rng.integers(7)]
    sides = int(shape[1:]) if shape in DICE_SHAPES else 9
    solid = Solid(shape, marking, _lettering(sides, marking, fonts, rng) if shape in DICE_SHAPES else None)
    value = int(rng.choice((6, 9)) if sides > 9 and rng.random() < 0.08 else rng.integers(1, sides + 1))
    glare = rng.uniform(0.1, 0.7) if rng.random() < 0.1 else 0
    seed, traced = int(rng.integers(1_000_000)), None if subject == "pips" and rng.random() < 0.6 else solid
    return PlacedDie(
        value, SIDE / 2, SIDE / 2, DIE, style, rng.uniform(0, 360), glare=glare, seed=seed, solid=traced
    )


def _lettering(sides: int, marking: str, fonts: list[str], rng: np.random.Generator) -> Lettering:
    mark = rng.choice(
        ("line", "dot", "dot below", "none"), p=(0.33, 0.3, 0.02, 0.35) if sides < 9 else (0.5, 0.46, 0.04, 0)
    )
    turned = {6: (0, 0.04), 12: (36, 0.3)}.get(sides, (180, 0.02))
    turn = 90 if marking == "tens" and rng.random() < 0.6 else (turned[0] or 45) * (rng.random() < turned[1])
    return Lettering(
        str(rng.choice(fonts)),
        height=rng.uniform(0.72, 1.28) * (0.8 if marking == "ornate" else 1),
        width=rng.uniform(0.72, 1.12),
        weight=int(rng.choice((0, 0, 1))),
        mark=mark,
        zero=rng.random() < 0.7,
        drop=rng.normal(0, 0.07),
        turn=turn,
    )


def _style(rng: np.random.Generator) -> DieStyle:
    style = random_style(rng, str(rng.choice(COLOURS))) if rng.random() < 0.8 else fancy_style(rng)
    style = replace(style, polish=style.polish * rng.random() ** 2, translucency=0)
    if style.marble and rng.random() < 0.7:
        style = replace(style, marble=tuple(np.average([style.body, style.marble], 0, (2, 1)).astype(int)))
    if rng.random() < 0.75:  # sharper than pip dice are
        style = replace(style, corner_reach=rng.uniform(0.78, 0.87), edge_radius=rng.uniform(0.02, 0.25))
    finish = rng.random()
    if finish < 0.18:
        style = replace(style, pearl=rng.uniform(0.1, 0.7))
    elif finish < 0.28:  # flecks
        fleck = tuple(int(it * rng.choice((0.2, 0.5, 1.5)).item()) for it in style.body)
        fleck = fleck if rng.random() < 0.4 else ((20, 20, 20), (200, 200, 200))[rng.integers(2)]
        style = replace(style, marble=tuple(np.clip(fleck, 0, 255)), swirl=rng.uniform(25, 60))
    gold = from_hsv(rng.uniform(30, 52), rng.uniform(0.4, 0.85), rng.uniform(0.6, 0.95))
    for ink in (random_colour(rng), gold) if rng.random() < 0.25 else ():
        if np.abs(np.subtract(ink, style.body)).max() > 80 and rng.random() < 0.7:
            return replace(style, pip=ink)
    return style


def _table(rng: np.random.Generator) -> Frame:
    if rng.random() < 0.12:  # a light box or black velvet
        return np.full((SIDE, SIDE, 3), rng.choice((6, 14, 200, 250)), np.uint8)
    kind = str(rng.choice(list(scenes.SURFACE_SHARES), p=list(scenes.SURFACE_SHARES.values())))
    return draw_surface(kind, SIDE, SIDE, rng, DIE * rng.uniform(0.6, 1.3))


def _photographed(picture: Frame, rng: np.random.Generator) -> Frame:
    if rng.random() < 0.2:  # over-exposed, or with the contrast turned up
        picture = cv2.addWeighted(picture, rng.uniform(1.2, 2.2), picture, 0, -rng.uniform(0, 70))
    if rng.random() < 0.55:  # as crisp as a big die is when shrunk
        return picture
    side = SIDE if rng.random() < 0.75 else int(SIDE * rng.uniform(0.7, 1))
    small = snapshot(cv2.resize(picture, (side, side), interpolation=cv2.INTER_AREA), DIE, rng)
    return cv2.resize(small, (SIDE, SIDE))


def _mistaken(rng: np.random.Generator) -> Frame:
    picture = without_dice(30, rng) if rng.random() < 0.6 else scenes.random_table(40, rng)
    picture = snapshot(picture, 30, rng)
    spots = find_spots(picture, rng.uniform(22, 40))[:3]
    spot = spots[rng.integers(len(spots))] if spots else None
    x, y, size = (spot.x, spot.y, spot.size) if spot else (*rng.uniform(40, len(picture) - 40, 2), 35)
    return cv2.resize(cv2.getRectSubPix(picture, (round(size * SIDE / DIE),) * 2, (x, y)), (SIDE, SIDE))
