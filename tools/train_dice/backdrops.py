"""Busy pictures with no die in them. A real photograph is nearly all such stuff, seen at every scale."""

import string

import cv2
import numpy as np

from tableside_vision.dice import Frame
from tableside_vision.render.clutter import drop_oddment
from tableside_vision.render.dice import Lamp, PlacedDie, Viewpoint, draw_dice
from tableside_vision.render.styles import Colour, DieStyle, random_colour, random_style
from tableside_vision.render.surfaces import SURFACES, draw_surface, noise


def draw_backdrop(side: int, rng: np.random.Generator) -> Frame:
    return _BACKDROPS[rng.integers(len(_BACKDROPS))](side, rng)


def _fractal(side: int, rng: np.random.Generator) -> np.ndarray:
    roughness, stretch = rng.uniform(0, 0.8), rng.uniform(1, 2)
    layers = sum(noise(side, side, bump * stretch, bump, rng) * bump**roughness for bump in (1.5, 4, 10, 25))
    return layers / layers.std()


def _roughen(picture: Frame, rng: np.random.Generator) -> Frame:
    shades = cv2.convertScaleAbs(
        np.maximum(1 + _fractal(len(picture), rng) * rng.uniform(0, 0.3), 0), alpha=128
    )
    return cv2.multiply(picture, cv2.merge([shades] * 3), scale=1 / 128)


def _warp(picture: Frame, rng: np.random.Generator) -> Frame:
    side, bump = len(picture), rng.uniform(4, 30)
    steps, strength = np.arange(side, dtype=np.float32), bump * rng.uniform(0, 0.2)
    across, down = (noise(side, side, bump, bump, rng) * strength for _ in range(2))
    return cv2.remap(
        picture, across + steps, down + steps[:, None], cv2.INTER_LINEAR, None, cv2.BORDER_REFLECT
    )


def _palette(rng: np.random.Generator) -> list[Colour]:
    return [random_colour(rng) for _ in range(rng.integers(1, 5))] + [(25, 25, 25), (230, 232, 235)]


def _leaves(side: int, rng: np.random.Generator) -> Frame:
    """Shapes of all sizes heaped on each other, which has much the statistics of a photograph."""
    palette = _palette(rng)
    picture = np.full((side, side, 3), palette[0], np.uint8)
    for reach in np.sort(np.exp(rng.uniform(0.7, 4.2, rng.integers(30, 140))))[::-1]:
        colour = np.multiply(palette[rng.integers(len(palette))], rng.uniform(0.6, 1.2)).tolist()
        box = (tuple(rng.uniform(0, side, 2)), tuple(reach * rng.uniform(0.3, 2, 2)), rng.uniform(0, 180))
        if rng.random() < 0.5:
            cv2.ellipse(picture, box, colour, -1, cv2.LINE_AA)
        else:
            cv2.fillConvexPoly(picture, cv2.boxPoints(box).astype(np.int32), colour, cv2.LINE_AA)
    return _roughen(_warp(picture, rng) if rng.random() < 0.5 else picture, rng)


def _tufts(side: int, rng: np.random.Generator) -> Frame:
    """Rows of loops or stitches, each up to the size of a die."""
    colour, pitch = np.array(random_colour(rng)), np.exp(rng.uniform(2, 3.8))
    picture = np.full((side, side, 3), colour * rng.uniform(0.1, 0.8), np.uint8)
    fill, jitter, angle = rng.uniform(0.35, 1.1, 2), rng.uniform(0.02, 0.25), rng.uniform(0, 180)
    for cell in np.ndindex(int(side / pitch) + 2, int(side / pitch) + 2):
        box = (tuple(rng.normal(cell, jitter) * pitch), tuple(pitch * fill * rng.uniform(0.7, 1.2)), angle)
        cv2.ellipse(picture, box, (colour * rng.uniform(0.8, 1.3) + 15).tolist(), -1)
    return _roughen(_warp(cv2.GaussianBlur(picture, (0, 0), pitch * rng.uniform(0.02, 0.12)), rng), rng)


def _mottle(side: int, rng: np.random.Generator) -> Frame:
    """Stone, foliage and the like."""
    palette = np.array([_palette(rng)], np.uint8)
    colours = cv2.resize(palette[:, rng.integers(palette.shape[1], size=4)], (256, 1))
    levels = np.clip(128 + _fractal(side, rng) * rng.uniform(20, 70), 0, 255).astype(np.uint8)
    return _roughen(cv2.LUT(cv2.merge([levels] * 3), colours), rng)


def _cartoon(side: int, rng: np.random.Generator) -> Frame:
    """Flat colours with inked outlines, stripes and dotted trails, as on cards and tiles."""
    palette, stroke = _palette(rng), int(rng.integers(1, 3))
    ink = palette[-2] if rng.random() < 0.8 else palette[-1]
    picture = np.full((side, side, 3), palette[rng.choice((0, -1))], np.uint8)
    for reach in np.sort(rng.uniform(8, 70, rng.integers(8, 35)))[::-1]:
        centre, angle = rng.uniform(0, side, 2), rng.uniform(0, 180)
        for storey in range(rng.integers(1, 5)):
            middle = centre + storey * reach * 0.4 * np.array(
                [np.sin(np.radians(angle)), -np.cos(np.radians(angle))]
            )
            box = (tuple(middle), (reach * rng.uniform(0.6, 1.1), reach * rng.uniform(0.3, 0.7)), angle)
            outline = (cv2.boxPoints(box) + rng.normal(0, reach * 0.06, (4, 2))).astype(np.int32)
            cv2.fillPoly(picture, [outline], palette[rng.integers(-1, len(palette))], cv2.LINE_AA)
            cv2.polylines(picture, [outline], True, ink, stroke, cv2.LINE_AA)
            for window in np.linspace(outline[:2].mean(0), outline[2:].mean(0), rng.integers(2, 7))[1:-1]:
                pane = cv2.boxPoints((tuple(window), tuple(reach * rng.uniform(0.06, 0.2, 2)), angle))
                cv2.fillPoly(picture, [pane.astype(np.int32)], palette[rng.integers(-2, 0)], cv2.LINE_AA)
    for _ in range(rng.integers(3, 16)):
        dot, count = rng.uniform(2, 7), rng.integers(2, 10)
        headings = rng.uniform(0, 7) + np.cumsum(rng.normal(0, 0.5, count))
        trail = np.cumsum(
            np.column_stack([np.cos(headings), np.sin(headings)]) * dot * rng.uniform(1.4, 2.6), 0
        )
        shape, angle = (dot * rng.uniform(1, 1.7), dot), rng.uniform(0, 180)
        for place in trail + rng.uniform(0, side, 2):
            cv2.ellipse(picture, (tuple(place), shape, angle), ink, -1, cv2.LINE_AA)
    return _warp(picture, rng)


def _inked(side: int, rng: np.random.Generator) -> Frame:
    """Towers of heavily outlined panels with dots in them, which are all but drawings of dice."""
    palette = _palette(rng)
    ground = (palette[0], palette[-1])[rng.integers(2)]
    page = np.full((2 * side, 2 * side, 3), ground, np.uint8)
    ink = np.multiply(random_colour(rng), 0.2).tolist()
    for _ in range(rng.integers(5, 12)):
        width, angle = rng.uniform(35, 100), rng.uniform(0, 2 * np.pi)
        stroke, taper = max(round(width * rng.uniform(0.04, 0.14)), 2), rng.uniform(0.75, 1.1)
        along = np.array([np.cos(angle), np.sin(angle)])
        across, foot = np.array([-along[1], along[0]]), rng.uniform(0, 2 * side, 2)
        fills = [palette[rng.integers(len(palette) - 2)], palette[-1]][:: rng.choice((1, -1))]
        for storey in range(rng.integers(1, 6)):
            head, next_width = foot + along * width * rng.uniform(0.35, 1.1), width * taper
            ends = [foot - across * width / 2, foot + across * width / 2]
            panel = np.array([*ends, head + across * next_width / 2, head - across * next_width / 2])
            cv2.fillPoly(page, [panel.astype(np.int32)], fills[storey % 2], cv2.LINE_AA)
            cv2.polylines(page, [panel.astype(np.int32)], True, ink, stroke, cv2.LINE_AA)
            count, spread = rng.choice((0, 1, 2, 2, 3, 4, 6)), width * rng.uniform(0.15, 0.35)
            dot, middle = width * rng.uniform(0.08, 0.2, 2), (foot + head) / 2 + rng.normal(0, width / 15, 2)
            row = across if rng.random() < 0.6 else rng.normal(0, 0.7, 2)
            for step in np.linspace(-1, 1, count) * (count > 1):
                place = middle + row * step * spread + rng.normal(0, width / 30, 2)
                cv2.ellipse(page, (tuple(place), tuple(dot), np.degrees(angle)), ink, -1, cv2.LINE_AA)
            foot, width = head, next_width
    for place in rng.uniform(0, 2 * side, (rng.integers(25), 2)):
        for fleck in place + rng.normal(0, 14, (rng.integers(1, 7), 2)):
            cv2.ellipse(page, (tuple(fleck), tuple(rng.uniform(4, 12, 2)), 30), ink, -1, cv2.LINE_AA)
    return _warp(cv2.resize(page, (side, side), interpolation=cv2.INTER_AREA), rng)


def _pieces(side: int, rng: np.random.Generator) -> Frame:
    """Heaps of wooden cubes, whose gaps and shadows can fall like pips."""
    picture = draw_surface(str(rng.choice(SURFACES)), side, side, rng, 40)
    size, cubes = rng.uniform(12, 34), []
    for middle in rng.uniform(0, side, (rng.integers(2, 5), 2)):
        paint = random_style(rng).body
        wood = DieStyle("other", paint, paint, edge_radius=0.04, corner_reach=0.86, gloss=rng.random() ** 2)
        for x, y in middle + rng.normal(0, size, (rng.integers(1, 6), 2)):
            cubes.append(PlacedDie(0, x, y, size, wood, rng.uniform(0, 90), rng.choice((0, 0, 30))))
    lamp = Lamp(rng.uniform(0, 360), rng.uniform(30, 85), rng.uniform(0.2, 0.8))
    draw_dice(picture, cubes, Viewpoint(rng.uniform(0, 50)), lamp)
    return picture


def _jumble(side: int, rng: np.random.Generator) -> Frame:
    """Any table, from much nearer or further, strewn with things."""
    size = np.exp(rng.uniform(2.8, 5))
    picture = draw_surface(str(rng.choice((*SURFACES, "print", "print", "print"))), side, side, rng, size)
    for x, y in rng.integers(side, size=(rng.integers(0, 14), 2)).tolist():
        drop_oddment(picture, x, y, min(size, 90) * rng.uniform(0.6, 1.2), rng)
    return picture


def _form(side: int, rng: np.random.Generator) -> Frame:
    """A close-set printed form: panels of words, numbers in boxes, and blocks of circles to fill in."""
    page = np.full((2 * side, 2 * side, 3), rng.uniform(200, 250), np.uint8)
    ink, line = (rng.uniform(10, 90),) * 3, int(rng.integers(12, 36))
    stroke, letters = 1 + line // 18, list(string.ascii_letters + string.digits * 3 + "+-() ")
    for _ in range(int(14_000 / line**2) + 4):
        left, top = rng.integers(-line, 2 * side, 2).tolist()
        rows, columns, kind = int(rng.integers(1, 5)), int(rng.integers(1, 5)), rng.integers(3)
        length = int(rng.integers(1, 6)) if kind else 1
        pitch = int(line * (0.5 + 0.55 * length))
        corners = (
            (left - line // 3, top - line // 3),
            (left + columns * pitch + line // 3, top + rows * line + line // 3),
        )
        cv2.rectangle(page, *corners, (rng.choice((240, 240, 215, 170)).item(),) * 3, -1)
        if rng.random() < 0.6:
            cv2.rectangle(page, *corners, ink, stroke)
        for row, column in np.ndindex(rows, columns):
            x, y = left + column * pitch, top + row * line
            if kind == 0:
                width = -1 if rng.random() < 0.15 else stroke
                cv2.circle(page, (x + line // 2, y + line // 2), int(line * 0.38), ink, width, cv2.LINE_AA)
                continue
            text = "".join(rng.choice(letters, length))
            cv2.putText(
                page, text, (x + line // 5, y + line * 4 // 5), 0, line / 38, ink, stroke, cv2.LINE_AA
            )
            if kind == 2:
                cv2.rectangle(page, (x, y), (x + pitch, y + line), ink, 1)
    turn = cv2.getRotationMatrix2D((side, side), rng.uniform(0, 360), 1)
    page = cv2.warpAffine(page, turn, page.shape[:2], borderMode=cv2.BORDER_REFLECT)
    picture = cv2.resize(page, (side, side), interpolation=cv2.INTER_AREA)
    cubes = []
    for x, y in rng.uniform(0, side, (rng.integers(5), 2)):
        wood = DieStyle(
            "other", random_style(rng).body, (0, 0, 0), edge_radius=0.04, corner_reach=0.86, gloss=0.1
        )
        cubes.append(PlacedDie(0, x, y, rng.uniform(17, 32), wood, rng.uniform(0, 90)))
    draw_dice(picture, cubes, lamp=Lamp(rng.uniform(0, 360), rng.uniform(35, 85)))
    return _roughen(picture, rng) if rng.random() < 0.3 else picture


def _from_afar(side: int, rng: np.random.Generator) -> Frame:
    """Whole sheets and tiles with pieces on them, which from far enough look like faces with pips."""
    picture = draw_surface(str(rng.choice(("wood", "felt", "plain"))), side, side, rng, 15)
    face = (_form, _cartoon, _inked, _jumble)[rng.integers(4)](side, rng)
    for _ in range(rng.integers(3, 8)):
        wide = int(rng.integers(26, 70))
        tall = int(wide * rng.uniform(0.7, 1))
        card = cv2.resize(face[: rng.integers(side // 3, side)], (wide, tall), interpolation=cv2.INTER_AREA)
        if rng.random() < 0.3:
            card[:] = rng.uniform(190, 245)
        for place in rng.uniform(0.2, 0.8, (rng.integers(6), 2)) * (wide, tall):
            piece = cv2.boxPoints((tuple(place), (wide * rng.uniform(0.05, 0.15),) * 2, rng.uniform(0, 90)))
            cv2.fillConvexPoly(card, piece.astype(np.int32), random_colour(rng), cv2.LINE_AA)
        move = cv2.getRotationMatrix2D((wide / 2, tall / 2), rng.uniform(0, 360), 1)
        move[:, 2] += rng.uniform(0, side - wide, 2)
        cv2.warpAffine(card, move, (side, side), picture, borderMode=cv2.BORDER_TRANSPARENT)
    return picture


_BACKDROPS = (
    _leaves,
    _tufts,
    _mottle,
    _cartoon,
    _inked,
    _inked,
    _pieces,
    _jumble,
    _jumble,
    _form,
    _form,
    _from_afar,
    _from_afar,
)
