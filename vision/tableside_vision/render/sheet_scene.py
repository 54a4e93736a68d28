"""Stills of a game in play, each with the truth about it.

    frame, truth = random_scene(FIRST_TEST_SEED, layout, sketch(layout))
    frame, truth = random_scene(FIRST_TEST_SEED, layout, picture, tilt=0, cubes=[("red", "radar.3C")])

A picture covers the layout's whole page. Whatever is not given is left to the seed.
"""

import math
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from tableside_vision.dice import COLOURS, Frame
from tableside_vision.render.cube import Floats
from tableside_vision.render.dice import Lamp, PlacedDie
from tableside_vision.render.light import Light, photograph, random_light
from tableside_vision.render.sheet_camera import A4, LETTER, Camera, Paper
from tableside_vision.render.sheet_cubes import WIDTH, PlacedCube, Placer, cube_style, spaces
from tableside_vision.render.sheet_page import Page
from tableside_vision.render.sheet_stage import Stage, Tabletop
from tableside_vision.render.styles import from_hsv, random_style
from tableside_vision.render.surfaces import SURFACES
from tableside_vision.sheets.layout import Layout

GLARE_REACH = 90
"""Millimetres."""


@dataclass(frozen=True)
class Truth:
    cubes: tuple[PlacedCube, ...]
    """Those on the sheet."""
    filled: frozenset[str]
    erased: frozenset[str]
    covered: frozenset[str]
    """Circles that a piece hides, or nearly hides, whether filled or not."""
    dice_on_sheet: int
    """Outside any dice area of its own."""
    dice: tuple[PlacedDie, ...]
    spares: tuple[PlacedDie, ...]
    light: Light
    surface: str
    stage: Stage
    """Its `pixels` says where points of the layout are in the frame. It has the camera, paper and lamp."""


def random_scene(
    seed: int,
    layout: Layout,
    picture: Frame,
    size: tuple[int, int] = (1640, 1232),
    *,
    cubes: Sequence[tuple[str, str]] | None = None,
    filled: Iterable[str] | None = None,
    dice_on_sheet: int = 0,
    tilt: float | None = None,
    turn: float | None = None,
    light: Light | None = None,
    surface: str | None = None,
    sloppy: float | None = None,
    cube_width: float = WIDTH,
    glare: float = 0.0,
) -> tuple[Frame, Truth]:
    """`cubes` are colours and spaces. By default there are up to four colours with three cubes each.

    `glare` is that on the top of a cube which stands just where the lamp is mirrored. It fades from there.
    """
    view_rng, page_rng, cube_rng, rng = (np.random.default_rng([seed, part]) for part in range(4))
    paper = _paper(layout, turn, view_rng)
    camera = _camera(size, paper, tilt, view_rng)
    lamp = Lamp(rng.uniform(0, 360), rng.uniform(28, 85), rng.uniform(0.3, 0.8), rng.uniform(0.04, 0.35))
    light = light or replace(random_light(rng), jpeg_quality=int(rng.integers(75, 96)))
    surface = surface or str(rng.choice(SURFACES))
    page, marked, erased = _page(layout, picture, paper, camera, filled, page_rng)
    stage = Stage(camera, Tabletop(surface, camera, rng), paper, page, lamp)

    sloppy = cube_rng.random() if sloppy is None else sloppy
    placed = _cubes(Placer(layout, cube_rng, cube_width / paper.scale, sloppy, touching=0.5), cubes)
    styles = {colour: cube_style(colour, cube_rng) for colour in COLOURS}
    mirrored_at = cube_rng.uniform(0, layout.page)
    pieces = [
        replace(
            stage.cube(cube, styles[cube.colour], cube_width),
            glare=glare * math.exp(-((math.dist((cube.x, cube.y), mirrored_at) / GLARE_REACH) ** 2)),
        )
        for cube in placed
    ]
    die_width = rng.uniform(12, 16)
    dice: list[PlacedDie] = []
    spares: list[PlacedDie] = []
    for on_sheet in [True] * dice_on_sheet + [False] * int(rng.integers(7)):
        die = PlacedDie(int(rng.integers(1, 7)), 0, 0, die_width, random_style(rng))
        dice += scatter(die, stage, layout, pieces + dice, rng, on_sheet=on_sheet)
    for colour in rng.choice(COLOURS, max(0, int(rng.integers(-5, 9)))):
        spare = PlacedDie(0, 0, 0, cube_width, styles[colour])
        spares += scatter(spare, stage, layout, pieces + dice + spares, rng)
    pieces += dice + spares

    covered = frozenset(
        name
        for name, circle in layout.circles.items()
        if any(math.dist(stage.pixels([circle[:2]])[0], (it.x, it.y)) < 1.1 * it.size for it in pieces)
    )
    truth = Truth(
        tuple(placed),
        marked,
        erased,
        covered,
        dice_on_sheet,
        tuple(dice),
        tuple(spares),
        light,
        surface,
        stage,
    )
    return photograph(stage.draw(pieces), light, rng), truth


def scatter(
    piece: PlacedDie,
    stage: Stage,
    layout: Layout,
    others: Sequence[PlacedDie],
    rng: np.random.Generator,
    *,
    on_sheet: bool = False,
) -> list[PlacedDie]:
    """The piece, whose size is in millimetres, somewhere free; or nothing, if there is no room.

    It lies beside the sheet or, if it is a die, in the sheet's own dice area, unless it is `on_sheet`.
    """
    camera, paper, width = stage.camera, stage.paper, piece.size
    edge = 1.6 * width * camera.pixels_per_mm
    pixels = rng.uniform(edge, np.subtract(camera.size, edge), (400, 2))
    places = camera.places(pixels, width)
    free = may_lie(places, width, paper, layout, on_sheet)
    if not (piece.value or on_sheet):
        free &= paper.beyond(places) > 0
    for other in others:
        free &= np.hypot(*(pixels - (other.x, other.y)).T) > 0.8 * (other.size + width * camera.pixels_per_mm)
    if not free.any():
        return []
    place = places[free][0]
    foot = np.append(place, paper.height(place) if paper.beyond(place) < 0 else 0)
    block = camera.block(foot, width, rng.uniform(0, 360), piece.style, int(rng.integers(1 << 30)))
    return [replace(block, value=piece.value)]


def may_lie(places: Floats, width: float, paper: Paper, layout: Layout, on_sheet: bool) -> NDArray[np.bool_]:
    """At which places a die is well off the sheet or in its dice area; or, `on_sheet`, far from both."""
    beyond, in_area = paper.beyond(places), np.full(len(places), -math.inf)
    if area := layout.dice_area:
        in_area = (np.divide(area[2:], 2) - np.abs(paper.on_page(places) - area.centre)).min(1)
    if on_sheet:
        return (beyond < -1.5 * width) & (in_area < -width)
    return (beyond > 1.5 * width) | (in_area > 1.2 * width)


def _paper(layout: Layout, turn: float | None, rng: np.random.Generator) -> Paper:
    width, height = A4 if rng.random() < 0.7 else LETTER
    size = (width, height) if layout.page[0] < layout.page[1] else (height, width)
    scale = min(rng.uniform(0.9, 1.03), 1, *np.divide(size, layout.page))
    squarely = 90 * int(rng.integers(4)) + rng.normal(0, 5)
    any_way = squarely if rng.random() < 0.5 else rng.uniform(0, 360)
    sides, ends, fold = np.maximum(rng.uniform(-2, (3, 3, 2)), 0)
    return Paper(layout.page, size, (0, 0), any_way if turn is None else turn, scale, (sides, ends), fold)


def _camera(size: tuple[int, int], paper: Paper, tilt: float | None, rng: np.random.Generator) -> Camera:
    leaning, towards, lens, barrel = rng.uniform((0, 0, 0.7, -0.005), (20, 360, 1.1, 0.012))
    camera = Camera(size, 3, (0, 0), leaning if tilt is None else tilt, towards, 0, lens, barrel)
    camera = camera.framing(paper.corners, margin=8)
    camera = replace(camera, pixels_per_mm=camera.pixels_per_mm * rng.uniform(0.72, 1))
    for _ in range(50):
        x, y = camera.aim + rng.uniform(-150, 150, 2) * (1, 0.3)
        corners = replace(camera, aim=(x, y)).pixels(paper.corners)
        if (corners > 10).all() and (corners < np.subtract(size, 10)).all():
            return replace(camera, aim=(x, y))
    return camera


def _page(
    layout: Layout,
    picture: Frame,
    paper: Paper,
    camera: Camera,
    filled: Iterable[str] | None,
    rng: np.random.Generator,
) -> tuple[Page, frozenset[str], frozenset[str]]:
    """The page, and which of its circles are filled and which rubbed out."""
    tint = from_hsv(rng.choice((45, 220)), rng.uniform(0, 0.06), rng.uniform(0.8, 0.96))
    page = Page(picture, paper, 1.4 * camera.pixels_per_mm, tint, toner=rng.uniform(0.62, 0.92))
    pressure, damage, wear = rng.uniform(0.55, 1), rng.uniform(0, 0.5), rng.uniform(-0.2, 0.4)
    chosen = frozenset(name for name in layout.circles if rng.random() < damage)
    marked = chosen if filled is None else frozenset(filled)
    erased = frozenset(name for name in layout.circles if rng.random() < wear) - marked
    for name in sorted(erased):
        page.fill(layout.circles[name], rng, pressure)
        page.rub_out(layout.circles[name], rng.uniform(0.08, 0.28))
    for name in sorted(marked):
        page.fill(layout.circles[name], rng, pressure * rng.uniform(0.85, 1))
    page.write_on(layout, int(rng.integers(50)), rng, pressure)
    return page, marked, erased


def _cubes(placer: Placer, wanted: Sequence[tuple[str, str]] | None) -> list[PlacedCube]:
    cubes: list[PlacedCube] = []
    if wanted is not None:
        for colour, space in wanted:
            cubes = placer.add(cubes, colour, space)
        return cubes
    rng, layout = placer.rng, placer.layout
    roomy = [name for name, box in layout.boxes.items() if min(box[2:]) > 1.5 * WIDTH]
    snug = [name for name in layout.boxes if name not in roomy]
    wedges = [name for name in spaces(layout) if name not in layout.boxes]
    for colour in rng.choice(COLOURS, rng.choice((2, 3, 4, 4, 4)), replace=False):
        for names in filter(None, (wedges, roomy, snug)):
            taken = [cube.space for cube in cubes if cube.space in names]
            free = [name for name in names if name not in taken] or names
            shares = taken and names is not snug and rng.random() < 0.25
            with suppress(ValueError):
                cubes = placer.add(cubes, str(colour), str(rng.choice(np.array(taken if shares else free))))
    return cubes
