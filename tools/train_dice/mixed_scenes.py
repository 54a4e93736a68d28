"""Scenes in which numbered and logo dice lie among pip dice, cubes, counters, keys and fingers."""

import math
import string
from dataclasses import replace

import cv2
import numpy as np

from tableside_vision.dice import Frame
from tableside_vision.render import markings
from tableside_vision.render.clutter import drop_oddment
from tableside_vision.render.dice import Lamp, PlacedDie, Viewpoint, draw_dice, top_face
from tableside_vision.render.solids import DICE_SHAPES, PIECE_SHAPES, Solid
from tableside_vision.render.styles import DieStyle, from_hsv, random_colour
from tableside_vision.render.surfaces import draw_surface, noise
from tools.train_dice import scenes
from tools.train_dice.backdrops import draw_backdrop
from tools.train_dice.scenes import SIDE, Scene, TrueDie
from tools.train_dice.snapshots import snapshot

NO_PIPS = -1
"""The value of a die whose top face has a numeral or a logo."""
WITHOUT_DICE = 0.3
SHAPE_SHARES = (0.03, 0.3, 0.16, 0.17, 0.14, 0.2)
FAINTEST_MARKING = 0.1
"""The spread of levels in the middle of a face, on the networks' log scale."""


def make_mixed_scene(seed: int) -> Scene:
    rng = scenes.training_rng(seed)
    return _grainy(_scene(rng), rng)


def _scene(rng: np.random.Generator) -> Scene:
    size = rng.uniform(27, 35)
    if rng.random() < WITHOUT_DICE:
        return Scene(snapshot(without_dice(size, rng), size, rng), [], [], upright=False)
    if rng.random() < scenes.CLOSE_UPS:
        return scenes.close_up(rng)
    upright = rng.random() < 0.25
    view = (
        scenes.random_view(upright, size, rng)
        if upright or rng.random() < 0.75
        else Viewpoint(focal=60 * size)
    )
    lamp = Lamp(rng.uniform(0, 360), rng.uniform(25, 88), rng.uniform(0.12, 0.95), rng.uniform(0.02, 0.3))
    ground = rng.random()
    if ground < 0.1:  # a light box or black velvet, where no shadow shows
        picture = np.full((SIDE, SIDE, 3), rng.choice((8, 250)), np.uint8)
        lamp = replace(lamp, height=89, ambient=1)
    else:
        picture = draw_backdrop(SIDE, rng) if ground < 0.18 else scenes.random_table(size, rng)
    decoys = [(*rng.uniform(0, SIDE, 2), size) for _ in range(rng.choice((0, 0, 1, 2, 4)))]
    for x, y, _ in decoys:
        drop_oddment(picture, int(x), int(y), size, rng)
    if rng.random() < 0.1:
        decoys += _add_fingers(picture, size, rng)

    thrown = [_vary(die, rng) for die in scenes.random_throw(size, view, rng)]
    thrown = [die for die in thrown if scenes.has_clear_top(top_face(picture, die, view), upright)]
    faces = draw_dice(picture, thrown, view, lamp)
    for die, face in zip(thrown, faces, strict=True):
        if _has_pips(die):
            scenes.add_wear(picture, die, face, rng)
    if rng.random() < 0.1:  # over-exposed, or with the contrast turned up
        picture = cv2.addWeighted(picture, rng.uniform(1.2, 1.9), picture, 0, -rng.uniform(0, 60))
    if rng.random() < 0.8:  # The rest are as crisp as close-ups are when shrunk.
        picture = snapshot(picture, size, rng)
    dice = []
    for die, face in zip(thrown, faces, strict=True):
        if not _is_a_die(die):
            low = die.solid and die.solid.shape in PIECE_SHAPES
            decoys.append(
                (*np.subtract((die.x, die.y), np.multiply(face.lean, 0.7 * size if low else 0)), size)
            )
        elif _has_pips(die):
            dice.append(scenes.truth(picture, die, face))
        else:
            centre = np.array([die.x, die.y])
            dice.append(
                TrueDie(NO_PIPS, 0, centre, die.size, np.empty((0, 2)), face.lean, _faint(picture, die))
            )
    return Scene(picture, dice, decoys, upright)


def _is_a_die(die: PlacedDie) -> bool:
    return bool(die.value) and (not die.solid or die.solid.shape in DICE_SHAPES)


def _has_pips(die: PlacedDie) -> bool:
    return not die.solid or die.solid.marking == "pips"


def _faint(picture: Frame, die: PlacedDie) -> bool:
    middle = cv2.getRectSubPix(picture, (round(0.45 * die.size),) * 2, np.clip((die.x, die.y), 0, SIDE - 1))
    return np.log(cv2.GaussianBlur(middle, (3, 3), 0.7) + 16.0).std((0, 1)).max() < FAINTEST_MARKING


def _vary(die: PlacedDie, rng: np.random.Generator) -> PlacedDie:
    """Both tracers draw pip dice and plain cubes, so that the tracer is no clue to the kind."""
    luck = rng.random()
    if not die.value or luck < 0.1:
        wood = DieStyle("other", die.style.body, die.style.pip, edge_radius=rng.uniform(0.02, 0.1))
        wood = replace(wood, corner_reach=rng.uniform(0.8, 0.87), gloss=rng.random() ** 2)
        wood = replace(wood, speckle=0.3 * rng.random() ** 3, pearl=0.3 * rng.random() ** 3)
        return replace(die, value=0, style=wood, solid=Solid("d6", "none") if rng.random() < 0.6 else None)
    if luck < 0.21:
        return die
    if luck < 0.33:
        if rng.random() < 0.3:  # a casino's
            style = replace(die.style, edge_radius=0.015, corner_reach=0.866, one_radius=None, six_squeeze=1)
            die = replace(die, style=replace(style, pip_spread=rng.uniform(0.26, 0.32)))
        return replace(die, solid=Solid("d6", "pips"))
    die = replace(die, smear=(0, 0), spin=0, glare=0, style=_numbered_style(die.style, rng))
    if luck < 0.43:
        shape = str(rng.choice(PIECE_SHAPES, p=(0.45, 0.3, 0.15, 0.1)))
        # From above, a square tile with a numeral on it is just like a die, so it is not taught as either.
        plain = shape in ("peg", "tile") or rng.random() < 0.45
        solid = Solid(shape, "none" if plain else str(rng.choice(("numerals", "symbols"))))
        return replace(die, solid=solid, value=int(rng.integers(1, 11)), cocked=0)
    if luck < 0.57:
        return replace(die, solid=Solid("d6", "logo" if rng.random() < 0.75 else "symbols"))
    shape = str(rng.choice(DICE_SHAPES, p=SHAPE_SHARES))
    if rng.random() < 0.7:  # sharper than pip dice are
        sharp = {"corner_reach": rng.uniform(0.8, 0.87), "edge_radius": rng.uniform(0.02, 0.1)}
        die = replace(die, style=replace(die.style, **sharp))
    solid = Solid(shape, "ornate" if rng.random() < 0.25 else "numerals")
    return replace(die, solid=solid, value=int(rng.integers(1, int(shape[1:]) + 1)))


def _numbered_style(style: DieStyle, rng: np.random.Generator) -> DieStyle:
    """Numerals come in more colours than pips do, and would be lost in the boldest marbling."""
    if style.marble and rng.random() < 0.7:
        style = replace(style, marble=tuple(np.average([style.body, style.marble], 0, (2, 1)).astype(int)))
    style = replace(style, polish=style.polish * rng.random() ** 2)
    if rng.random() > 0.2:
        return style
    while True:
        ink = random_colour(rng)
        if np.abs(np.subtract(ink, style.body)).max() > 70:
            return replace(style, pip=ink)


def without_dice(size: float, rng: np.random.Generator) -> Frame:
    luck = rng.random()
    if luck < 0.1:
        return _keyboard(rng)
    if luck < 0.25:  # from so near that a tuft is as big as a die
        return draw_surface(str(rng.choice(("carpet", "cloth"))), SIDE, SIDE, rng, rng.uniform(40, 150))
    picture = draw_backdrop(SIDE, rng)
    if luck < 0.35:
        _add_fingers(picture, size, rng)
    return picture


def _grainy(scene: Scene, rng: np.random.Generator) -> Scene:
    """Noise on a plain cube or a big pip must not pass for a marking."""
    if rng.random() > 0.25:
        return scene
    bump, strength = rng.uniform(1, 2.5), rng.uniform(2, 9)
    shared = noise(SIDE, SIDE, bump, bump, rng)
    grain = cv2.merge([shared + 0.6 * noise(SIDE, SIDE, bump, bump, rng) for _ in range(3)])
    return replace(scene, picture=cv2.add(scene.picture, grain * strength, dtype=cv2.CV_8U))


def _keyboard(rng: np.random.Generator) -> Frame:
    """Each key alone is just like a numbered die."""
    side, pitch, gap = 2 * SIDE, int(rng.uniform(25, 70)), rng.uniform(0.06, 0.25)
    key, ink = ((rng.uniform(10, 60), rng.uniform(150, 250)), (rng.uniform(190, 245), 40))[rng.random() < 0.3]
    case = rng.choice((5, 30, 130, 190)).item()
    picture = np.full((side, side, 3), case, np.uint8)
    wide, margin = int(pitch * (1 - gap)), int(rng.integers(side // 3, side // 2 + 1) * (rng.random() < 0.7))
    height, stagger = rng.uniform(0.5, 1.3), rng.choice((0, 0.25, 0.5))
    for row, top in enumerate(range(margin, side - pitch, pitch)):
        for left in range(margin + int(row * stagger % 1 * pitch), side - pitch, pitch):
            letter = markings.writing(
                str(rng.choice(list(string.ascii_uppercase + string.digits))), height, rng
            )
            cover = cv2.resize(letter, (wide, wide), interpolation=cv2.INTER_AREA)[..., None] / 255
            picture[top : top + wide, left : left + wide] = key + (ink - key) * cover
    move = cv2.getRotationMatrix2D((SIDE, SIDE), rng.uniform(0, 360), 1) * [[1], [rng.uniform(0.6, 1)]]
    move[:, 2] = SIDE / 2 - move[:, :2] @ (SIDE * 1.1, SIDE * 1.1)
    return cv2.warpAffine(picture, move, (SIDE, SIDE), borderValue=(case,) * 3)


def _add_fingers(picture: Frame, size: float, rng: np.random.Generator) -> list[tuple[float, float, float]]:
    """Draws a few, with nails, and gives the places of their tips."""
    skin = np.array(from_hsv(rng.uniform(8, 28), rng.uniform(0.2, 0.6), rng.uniform(0.3, 0.95)))
    nail = skin * 0.7 + 70 if rng.random() < 0.75 else np.array(random_colour(rng))
    heading, first, tips = rng.uniform(0, 2 * math.pi), rng.uniform(0.2, 0.8, 2) * SIDE, []
    for finger in range(rng.integers(1, 5)):
        turn = heading - finger * rng.uniform(0, 0.1)
        along, wide = np.array([math.cos(turn), math.sin(turn)]), size * rng.uniform(0.8, 1.3)
        tip = first + along[::-1] * (-1, 1) * finger * size * 1.2 + along * rng.normal(0, size / 2)
        mask = np.zeros((SIDE, SIDE), np.uint8)
        cv2.line(mask, tip.astype(int), (tip + along * 2 * SIDE).astype(int), 255, int(wide))
        shadow = cv2.blur(np.roll(mask, rng.integers(-8, 9, 2), (0, 1)), (11, 11))
        picture[:] = picture * (1 - shadow[..., None] / 255 * rng.uniform(0, 0.5))
        paint = np.full((SIDE, SIDE, 3), skin, np.uint8)
        box = (tuple(tip + along * wide * 0.05), (wide * 0.75, wide * 0.6), math.degrees(turn))
        cv2.ellipse(paint, box, nail.tolist(), -1, cv2.LINE_AA)
        cv2.ellipse(paint, box, (skin * 0.8).tolist(), 1, cv2.LINE_AA)
        rounded = np.sqrt(np.minimum(cv2.distanceTransform(mask, cv2.DIST_L2, 3) / wide * 2, 1))
        cv2.copyTo((paint * (0.55 + 0.45 * rounded[..., None])).astype(np.uint8), mask, picture)
        tips.append((*tip, wide))
    return tips
