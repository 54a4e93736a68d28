"""Ray-traces one rounded cube with pips. It has edge 1 and its centre at the origin; +z is its top face."""

from dataclasses import dataclass
from functools import cache
from typing import Any, TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

from tableside_vision.render.styles import Colour, DieStyle

Floats: TypeAlias = NDArray[np.floating[Any]]

PIPS: dict[int, tuple[tuple[int, int], ...]] = {
    1: ((0, 0),),
    2: ((-1, -1), (1, 1)),
    3: ((-1, -1), (0, 0), (1, 1)),
    4: ((-1, -1), (-1, 1), (1, -1), (1, 1)),
    5: ((-1, -1), (-1, 1), (0, 0), (1, -1), (1, 1)),
    6: ((-1, -1), (-1, 0), (-1, 1), (1, -1), (1, 0), (1, 1)),
}

_GRID = 32
_GRID_REACH = 2.0
_GLASS_BEND = 0.65


@dataclass(frozen=True)
class Shine:
    """The light on a cube; directions are in the cube's own axes."""

    to_lamp: Floats
    up: Floats
    ambient: float
    glare: float


def pip_places(value: int, style: DieStyle) -> Floats:
    """The centres of a face's pips, as rows of x and y."""
    places = np.array(PIPS.get(value, ()), np.float32).reshape(-1, 2) * style.pip_spread
    places[:, 0] *= style.six_squeeze if value == 6 else 1
    return places


def trace(
    eye: Floats, rays: Floats, value: int, style: DieStyle, shine: Shine, rng: np.random.Generator
) -> tuple[NDArray[np.intp], Floats]:
    """Which of the unit rays (3 x n) from the eye meet the cube, and the colours they see (3 x hits, 0-255).

    A value of 0 gives a blank cube.
    """
    hits, points = _meet(eye, rays, style)
    rays = rays.take(hits, axis=1)
    faces = _number_faces(value, rng)
    normals = _normals(points, style)
    paint = body_paint(points, style, rng)
    if style.translucency:
        paint = _look_inside(paint, points, rays, normals, faces, style, rng)

    cover, numbers, from_pip = _pips_at(points, faces, style)
    normals = unit(normals - from_pip * (cover * style.pip_depth))
    pip_paint = _pip_paints(style).take(numbers, axis=1)
    if style.metal_pips:
        pip_paint *= np.exp(_grain(normals, 5, rng) * (1.5 * style.metal_pips))
    paint += (pip_paint - paint) * cover
    curved = np.clip((1 - np.abs(normals).max(0)) * 40, 0.04, 1)
    return hits, lit(paint, points, rays, normals, curved, style, shine, rng)


def lit(
    paint: Floats,
    points: Floats,
    rays: Floats,
    normals: Floats,
    curved: Floats,
    style: DieStyle,
    shine: Shine,
    rng: np.random.Generator,
) -> Floats:
    """The colours (0-255) that painted points show. `curved` is from 0 on a flat face to 1 on an edge."""
    direct = np.maximum(shine.to_lamp @ normals, 0) / max(float(shine.to_lamp @ shine.up), 0.55)
    # Light that bounces off the table or soaks through the plastic can leave the sides as bright as the top.
    dimming = rng.uniform(0, 0.45)
    sky = 1 - dimming * (1 - shine.up @ normals)
    low_down = np.clip(0.97 + 1.4 * dimming * (shine.up @ points), 0.55, 1)
    light = (shine.ambient * sky + (1 - shine.ambient) * direct) * low_down

    bounced = rays - 2 * (rays * normals).sum(0) * normals
    window = unit(shine.up + rng.normal(0, 0.8, 3).astype(np.float32))
    glint = np.exp((shine.to_lamp @ bounced - 1) * rng.uniform(12, 80)) * (
        style.gloss * rng.uniform(0.1, 1.2)
    )
    glint += np.exp((window @ bounced - 1) * rng.uniform(6, 30)) * (style.gloss * rng.random() ** 3)
    # A flat face mirrors the lamp all over or not at all, so `glare` alone decides that.
    mirrored = glint * curved + 0.015 * style.gloss * rng.random()
    if style.polish:
        mirrored += np.clip(_grain(bounced, 5, rng) * 4 - 1.6, 0, 1) * curved * style.polish
    if shine.glare:
        across = np.clip(0.7 + rng.normal(0, 0.5, 3).astype(np.float32) @ (points - _TOP), 0, 1.2)
        mirrored += shine.glare * 0.6 * across * np.clip(normals[2] * 12 - 11, 0, 1)
    colours: Floats = 255 * np.sqrt(np.minimum(paint * light + mirrored, 1))
    return colours


_TOP = np.array([[0], [0], [0.5]], np.float32)


def unit(vectors: Floats) -> Floats:
    scaled: Floats = vectors / np.sqrt((vectors * vectors).sum(0) + 1e-12)
    return scaled


def linear(colour: Colour) -> Floats:
    """A colour as a column of light intensities, taking the camera's gamma as 2."""
    return np.square(np.array(colour, np.float32) / 255).reshape(3, 1)


def _meet(eye: Floats, rays: Floats, style: DieStyle) -> tuple[NDArray[np.intp], Floats]:
    """The die is what a cube and a ball share, with its edges then rounded off."""
    closest = -(eye @ rays)
    # Starting from the nearest point to the centre keeps single precision good enough.
    start = eye[:, None] + rays * closest
    chord = style.corner_reach**2 - (start * start).sum(0)
    half_chord = np.sqrt(np.maximum(chord, 0))
    slowness = 1 / (rays + 1e-9)
    middle, half = -start * slowness, 0.5 * np.abs(slowness)
    enter = np.maximum((middle - half).max(0), -half_chord)
    hits = np.flatnonzero(enter < np.minimum((middle + half).min(0), half_chord))
    rays = rays.take(hits, axis=1)
    points = start.take(hits, axis=1) + rays * enter[hits]
    for _ in range(3):
        beyond = np.maximum(np.abs(points) - (0.5 - style.edge_radius), 0)
        gap = np.maximum(np.sqrt((beyond * beyond).sum(0)) - style.edge_radius, 0)
        points += rays * (gap * 1.4)
    landed = np.flatnonzero(gap < 0.015)
    return hits[landed], points.take(landed, axis=1)


def _normals(points: Floats, style: DieStyle) -> Floats:
    flat = unit(np.copysign(np.maximum(np.abs(points) - (0.5 - style.edge_radius), 0), points))
    reach = np.sqrt((points * points).sum(0))
    on_ball = np.clip((reach - style.corner_reach) / 0.03 + 1, 0, 1)
    return unit(flat + (points / reach - flat) * on_ball)


def _number_faces(value: int, rng: np.random.Generator) -> NDArray[np.intp]:
    """The numbers on -x, +x, -y, +y, -z and +z; opposite ones make seven."""
    if not value:
        return np.zeros(6, np.intp)
    first, *rest = rng.permutation([n for n in range(1, 7) if n not in (value, 7 - value)])
    second = next(n for n in rest if n != 7 - first)
    return np.array([7 - first, first, 7 - second, second, 7 - value, value], np.intp)


@cache
def _nearest_pips() -> Floats:
    """For each number and each cell of a grid over its face, the x and y of the nearest pip."""
    steps = (np.arange(_GRID) + 0.5) / _GRID * 2 * _GRID_REACH - _GRID_REACH
    cells = np.stack(np.meshgrid(steps, steps), -1).reshape(-1, 1, 2)
    table = np.full((7, _GRID * _GRID, 2), 99, np.float32)
    for number, pips in PIPS.items():
        table[number] = np.array(pips)[np.square(cells - pips).sum(-1).argmin(1)]
    return np.ascontiguousarray(table.reshape(-1, 2).T)


def _pips_at(
    points: Floats, faces: NDArray[np.intp], style: DieStyle
) -> tuple[Floats, NDArray[np.intp], Floats]:
    """For points on the cube: how much a pip covers each, its face's number, and the way out of the pip."""
    x, y, z = points
    depth = np.abs(points)
    on_z = (depth[2] >= depth[0]) & (depth[2] >= depth[1])
    on_x = ~on_z & (depth[0] >= depth[1])
    numbers = faces[np.where(on_z, 4 + (z > 0), np.where(on_x, x > 0, 2 + (y > 0)))]
    place = np.stack([np.where(on_x, z, x), np.where(on_z | on_x, y, z)])
    cell = ((place / (style.pip_spread * _GRID_REACH) + 1) * (_GRID / 2)).clip(0, _GRID - 1).astype(np.intp)
    pips = _nearest_pips().take((numbers * _GRID + cell[1]) * _GRID + cell[0], axis=1) * style.pip_spread
    pips[0, numbers == 6] *= style.six_squeeze
    radii = np.full(7, style.pip_radius, np.float32)
    radii[1] = style.one_radius or style.pip_radius
    u, v = (place - pips) / radii[numbers]
    cover = np.clip((1 - np.sqrt(u * u + v * v)) * 6 + 0.5, 0, 1)
    return cover, numbers, np.stack([u * ~on_x, v * (on_z | on_x), np.where(on_x, u, v) * ~on_z])


def _pip_paints(style: DieStyle) -> Floats:
    paints = [style.pip] * 7
    paints[1], paints[4] = style.one_colour or style.pip, style.four_colour or style.pip
    return np.hstack([linear(paint) for paint in paints])


def _grain(points: Floats, fineness: float, rng: np.random.Generator) -> Floats:
    """Smooth noise from -1 to 1 that runs through the solid."""
    noise = cv2.resize(rng.uniform(-1, 1, (16, 16)).astype(np.float32), (64, 64), None, 0, 0, cv2.INTER_CUBIC)
    u, v = (rng.normal(0, fineness, (2, 3)).astype(np.float32) @ points + 256).astype(np.intp) & 63
    grain: Floats = noise[u, v]
    return grain


def body_paint(points: Floats, style: DieStyle, rng: np.random.Generator) -> Floats:
    paint = np.repeat(linear(style.body), points.shape[1], axis=1)
    if style.marble:
        swirl = np.clip(_grain(points, style.swirl, rng) * rng.uniform(0.6, 2) + 0.15, 0, 0.85)
        paint += (linear(style.marble) - paint) * swirl
        paint *= 1 + 0.35 * _grain(points, 14, rng)
    if style.pearl:
        paint *= np.exp(np.sin(4 * _grain(points, 7, rng)) * style.pearl)
    if style.speckle:
        paint += (0.35 - paint) * np.clip(_grain(points, 70, rng) * 2 - 0.6, 0, 1) * style.speckle
    return paint


def _look_inside(
    paint: Floats,
    points: Floats,
    rays: Floats,
    normals: Floats,
    faces: NDArray[np.intp],
    style: DieStyle,
    rng: np.random.Generator,
) -> Floats:
    """Glass is patchy where it mirrors its own walls, and the far faces' pips show through it."""
    bent = unit(rays * _GLASS_BEND - normals * (1 - _GLASS_BEND))
    slowness = 1 / (bent + 1e-9)
    exits = points + bent * (0.5 * np.abs(slowness) - points * slowness).min(0)
    ghosts = _pips_at(exits, faces, style)[0]
    walls = rng.uniform(0.15, 1.3, 3).astype(np.float32)[np.abs(exits).argmax(0)]
    inside = paint * (walls * (1 + 0.4 * _grain(exits, 8, rng)))
    inside += (paint * rng.uniform(0.2, 1.4) + rng.uniform(0, 0.07) - inside) * ghosts
    if style.polish:  # Light that is trapped inside comes out at the rounded edges.
        trapped = np.clip((np.sort(np.abs(exits), axis=0)[1] - 0.34) * 8, 0, 1)
        inside *= np.exp(trapped * _grain(exits, 12, rng) * 2 * style.polish)
    seen: Floats = paint + (inside - paint) * style.translucency
    return seen
