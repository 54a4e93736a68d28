"""Rendered stills of sheets in play, harsher than most tables."""

import json
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from tableside_firmware.games.paper_mech.sheet import layout_for, picture
from tableside_vision.dice import Frame
from tableside_vision.render.light import random_light
from tableside_vision.render.sheet_cubes import WIDTH
from tableside_vision.render.sheet_scene import Truth, random_scene
from tableside_vision.sheets.layout import Layout, layouts


def harsh_scene(seed: int, layout: Layout, page: Frame, size: tuple[int, int]) -> tuple[Frame, Truth]:
    """Some have cubes of 7 to 12 mm, some glare, some too long an exposure, and some clipped print."""
    rng = np.random.default_rng([seed, 4])
    sized, glossy, burnt, clipped = rng.random(4) < (1 / 2, 1 / 3, 1 / 5, 1 / 4)
    width, glare, brightness, clip = rng.uniform((7, 0.3, 1.1, 0.3), (12, 1, 1.3, 1.4))
    light = replace(random_light(rng), jpeg_quality=int(rng.integers(75, 96)))
    margin = min((marker.x for marker in layout.markers.values()), default=5) + clip
    return random_scene(
        seed,
        layout,
        within_margin(page, layout, margin) if clipped else page,
        size,
        light=replace(light, brightness=brightness) if burnt else light,
        cube_width=width if sized else WIDTH,
        glare=glare * glossy,
    )


def within_margin(page: Frame, layout: Layout, margin: float) -> Frame:
    """As from a printer that leaves so many millimetres blank all round."""
    blank = round(margin * page.shape[1] / layout.page[0])
    inside = page[blank:-blank, blank:-blank]
    return np.pad(inside, ((blank,), (blank,), (0,)), constant_values=255)


def own_sheets() -> list[tuple[Layout, Frame]]:
    return [(layout_for(setup), picture(setup, 6)) for setup in ({"edition": "1.5"}, {"edition": "1.6"})]


def designers_sheets(folder: Path) -> list[tuple[Layout, Frame]]:
    sheets = []
    for path in sorted(folder.glob("*.json")):
        image = json.loads(path.read_text(encoding="utf-8"))["image"]
        blank = round(image["offset_mm"][1] / image["mm_per_px"])
        page = np.pad(cv2.imread(str(folder / image["file"])), ((blank,), (0,), (0,)), constant_values=255)
        sheets.append((layouts()[path.stem], page))
    return sheets
