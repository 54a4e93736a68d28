"""Ray-traces dice of any shape and marking, and counters. Each rests where the cube of `cube.py` would."""

import itertools
import math
from dataclasses import dataclass
from functools import cache
from typing import Literal

import cv2
import numpy as np
from numpy.typing import NDArray

from tableside_vision.render import markings
from tableside_vision.render.cube import Floats, Shine, body_paint, linear, lit, unit
from tableside_vision.render.numerals import Lettering
from tableside_vision.render.styles import DieStyle

DICE_SHAPES = ("d4", "d6", "d8", "d10", "d12", "d20")
_PRISMS = {"counter": (20, 0.15), "draught": (20, 0.4), "peg": (8, 0.9), "tile": (4, 0.1)}
"""The number of sides and the height of each piece that is no die."""
PIECE_SHAPES = tuple(_PRISMS)
_DIE_RADIUS = 0.7
"""To the corners of a polyhedral die, in a set whose cube has edge 1."""


@dataclass(frozen=True)
class Solid:
    shape: str
    """One of `DICE_SHAPES` or `PIECE_SHAPES`."""
    marking: Literal["none", "pips", "numerals", "tens", "crest", "ornate", "logo", "symbols"]
    """`logo` has pips and `crest` numerals, with a logo on top. `symbols` has one on every face."""
    lettering: Lettering | None = None
    """For numerals like a real die's, in a TrueType font. Otherwise they are in one of OpenCV's."""


@dataclass(frozen=True)
class _Faces:
    """A row for each face, the uppermost first."""

    normals: Floats
    offsets: Floats
    centres: Floats
    axes: Floats
    """Across and down its marking, scaled so that the nearest edge is at 1."""
    edge_slopes: Floats
    """Turns a point's depth behind each other face into its distance from their common edge."""
    corners: Floats
    """Of the whole solid, 3 x n."""


def corners(solid: Solid) -> Floats:
    return _faces(solid.shape).corners


def top_marking(solid: Solid) -> Floats:
    """In columns: the die's middle, the middle of its top face, and a point above the numeral on that."""
    faces = _faces(solid.shape)
    return np.column_stack(
        [faces.corners.mean(1), faces.centres[0], faces.centres[0] - unit(faces.axes[0, 1]) / 4]
    )


def trace(
    eye: Floats,
    rays: Floats,
    solid: Solid,
    value: int,
    style: DieStyle,
    shine: Shine,
    rng: np.random.Generator,
) -> tuple[NDArray[np.intp], Floats]:
    """As `cube.trace`. The top face shows `value`."""
    faces = _faces(solid.shape)
    middle = faces.corners.mean(1, keepdims=True)
    # As on the cube, a ball wears the corners away.
    wear = style.corner_reach / math.sqrt(0.75)
    wear = wear if solid.shape == "d6" else 1 if solid.shape in _PRISMS else math.sqrt(wear)
    radius = float(np.linalg.norm(faces.corners - middle, axis=0).max()) * wear
    start = eye[:, None] + rays * ((middle[:, 0] - eye) @ rays)
    half_chord = np.sqrt(np.maximum(radius**2 - np.square(start - middle).sum(0), 0))
    slopes = faces.normals @ rays + 1e-9
    crossings = (faces.offsets - faces.normals @ start) / slopes
    enter = np.maximum(np.where(slopes < 0, crossings, -9).max(0), -half_chord)
    hits = np.flatnonzero(enter < np.minimum(np.where(slopes > 0, crossings, 9).min(0), half_chord))
    rays = rays.take(hits, axis=1)
    if not len(hits):
        return hits, rays
    points = start.take(hits, axis=1) + rays * enter[hits]

    depths = faces.offsets - faces.normals @ points
    face = depths.argmin(0)
    rounding = style.edge_radius * (0.3 if solid.shape == "d6" else 0.1)
    normals = unit(faces.normals.T @ np.exp((depths.min(0) - depths) / rounding))
    on_ball = np.clip((np.linalg.norm(points - middle, axis=0) - radius) / 0.03 + 1, 0, 1)
    normals = unit(normals + ((points - middle) / radius - normals) * on_ball)

    cover = _cover(points, face, solid, value, style, rng)
    if solid.marking == "ornate" or (solid.shape in _PRISMS and rng.random() < 0.4):
        edge_slopes = faces.edge_slopes[:, face]
        from_edge = np.where(edge_slopes > 0, depths * edge_slopes, 9).min(0)
        border = np.abs(from_edge - rng.uniform(0, 0.08)) < rng.uniform(0, 0.05)
        cover = np.maximum(cover * (from_edge > 0.05), border)
    paint = body_paint(points, style, rng)
    paint += (linear(style.pip) - paint) * cover * (1 - on_ball)
    curved = np.clip((1 - (faces.normals @ normals).max(0)) * 80, 0.04, 1)
    # Some of the many faces mirror a window or a pale wall.
    sheen = rng.random(len(depths)) ** 4 * (0.25 * style.gloss * rng.random() ** 2)
    return hits, lit(paint + sheen[face], points, rays, normals, curved, style, shine, rng)


def _cover(
    points: Floats,
    face: NDArray[np.intp],
    solid: Solid,
    value: int,
    style: DieStyle,
    rng: np.random.Generator,
) -> Floats:
    """How much of each point is painted."""
    faces = _faces(solid.shape)
    count = len(faces.normals)
    others = [it for it in range(1, count + 1) if it not in (value, count + 1 - value)]
    numbers = [value, *np.resize(rng.permutation(others), count).tolist()]
    lettering, height = int(rng.integers(2**31)), rng.uniform(0.75, 1.35) * (1 if count in (6, 12) else 1.2)
    inks = np.zeros((count, markings.SIDE, markings.SIDE), np.uint8)
    for index in np.unique(face).tolist():
        if solid.marking == "none" or (index and solid.shape in _PRISMS):
            continue
        if solid.marking == "symbols" or (solid.marking in ("logo", "crest") and not index):
            inks[index] = markings.logo(rng)
        elif solid.marking in ("pips", "logo"):
            inks[index] = markings.pips(numbers[index], style, rng)
        elif solid.lettering:
            inks[index] = solid.lettering.face(numbers[index], count, tens=solid.marking == "tens")
            if solid.marking == "ornate":
                inks[index] |= markings.ornament(
                    np.random.default_rng(lettering), clear=0.7 * solid.lettering.height
                )
        elif solid.marking == "ornate":
            numeral = markings.writing(str(numbers[index]), 0.8 * height, np.random.default_rng(lettering))
            inks[index] = markings.ornament(np.random.default_rng(lettering)) | numeral
        else:
            inks[index] = markings.writing(str(numbers[index]), height, np.random.default_rng(lettering))
    places = np.einsum("nij,nj->in", faces.axes[face], points.T - faces.centres[face])
    x, y = (places * markings.REACH + markings.SIDE / 2).clip(0, markings.SIDE - 1).astype(np.intp)
    cover: Floats = inks[face, y, x] / np.float32(255)
    return cover


def _planes(shape: str) -> tuple[Floats, Floats]:
    """Each face's direction and its distance from the middle. The solid rests on the first."""
    if shape in _PRISMS or shape == "d6":
        sides, height = _PRISMS.get(shape, (4, 1))
        around = [(math.cos(turn), math.sin(turn), 0) for turn in np.arange(sides) * 2 * np.pi / sides]
        return np.array([(0, 0, -1), (0, 0, 1), *around]), np.array([height / 2] * 2 + [0.5] * sides)
    golden = (1 + math.sqrt(5)) / 2
    signs = np.array(list(itertools.product((1.0, -1.0), repeat=3)))

    def cycled(first: float, second: float) -> Floats:
        return np.vstack([np.roll(signs[:4] * (0, first, second), step, axis=1) for step in range(3)])

    directions = {
        "d4": signs[signs.prod(1) > 0],
        "d8": signs,
        "d10": np.array(
            [(math.cos(n * np.pi / 5), math.sin(n * np.pi / 5), 0.8 * (-1) ** n) for n in range(10)]
        ),
        "d12": cycled(1, golden),
        "d20": np.vstack([signs, cycled(1 / golden, golden)]),
    }[shape]
    return unit(directions.T).T, np.ones(len(directions))


@cache
def _faces(shape: str) -> _Faces:
    normals, offsets = _planes(shape)
    axis = np.cross(normals[0], (0, 0, -1))
    normals = normals @ cv2.Rodrigues(unit(axis) * math.acos(-normals[0, 2]))[0].T
    threes = np.array(list(itertools.combinations(range(len(normals)), 3)))
    threes = threes[np.abs(np.linalg.det(normals[threes])) > 1e-6]
    points = np.linalg.solve(normals[threes], offsets[threes][..., None])[..., 0]
    points = np.unique(points[(points @ normals.T < offsets + 1e-6).all(1)].round(6), axis=0)
    if shape in DICE_SHAPES and shape != "d6":
        points *= _DIE_RADIUS / np.linalg.norm(points, axis=1).max()
    points[:, 2] -= points[:, 2].min() + 0.5
    normals = normals[np.argsort(-normals[:, 2], kind="stable")]
    offsets = (points @ normals.T).max(0)

    sines = np.sqrt(np.maximum(1 - np.square(normals @ normals.T), 0))
    slopes = (sines > 0.01) / np.maximum(sines, 0.01)
    centres, axes = [], []
    for normal, offset, slope in zip(normals, offsets, slopes, strict=True):
        own = points[points @ normal > offset - 1e-4]
        centre = own.mean(0)
        up = unit(own[np.linalg.norm(own - centre, axis=1).argmax()] - centre)
        if shape in ("d6", "tile"):  # towards an edge
            up = unit(up + np.cross(normal, up))
        reach = ((offsets - normals @ centre) * slope)[slope > 0].min()
        centres.append(centre)
        axes.append(np.array([np.cross(up, normal), -up]) / reach)
    parts = (normals, offsets[:, None], centres, axes, slopes, points.T)
    return _Faces(*(np.array(part, np.float32) for part in parts))
