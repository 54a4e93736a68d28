"""Other people's photographs of painted blocks and of marked forms, as the sheet reader reads them."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from tableside_vision.cubes import Cube, SheetReading
from tableside_vision.dice import Frame
from tableside_vision.read.sheet import Placement, read_sheet
from tableside_vision.read.sheet.colours import PAPER_WHITE, name_colour
from tableside_vision.sheets.layout import Circle, Layout, Line, Rectangle
from tools.bench_dice import labelled

CIRCLE_RADIUS = 1.6
"""Millimetres. Each form is scaled so that its circles are as small as a play sheet's."""
_PATCH = np.dstack(np.meshgrid(*[np.linspace(-1, 1, 7)] * 2)).reshape(-1, 2)


@dataclass(frozen=True)
class Block:
    paint: str
    cube: Cube | None
    """What the reader made of it, if it found it."""
    by_its_top: str
    """A baseline: the name of the colour in the middle of its labelled top, against the board's."""

    @property
    def name(self) -> str:
        return self.paint.replace("pink", "other")

    @property
    def is_named(self) -> bool:
        return self.cube is not None and self.cube.colour == self.name


@dataclass(frozen=True)
class BlockPhoto:
    name: str
    blocks: list[Block]
    invented: list[Cube]

    @property
    def right(self) -> bool:
        return not self.invented and all(block.is_named for block in self.blocks)

    @property
    def sure(self) -> bool:
        """By the cubes alone, since a robot that stands on the board makes the reading itself unsure."""
        cubes = [block.cube for block in self.blocks if block.cube] + self.invented
        return not any(cube.doubt or cube.odd_shade for cube in cubes)

    def pairs(self, of_one_paint: bool) -> list[tuple[Cube, Cube]]:
        pairs = combinations([block for block in self.blocks if block.cube], 2)
        return [(one.cube, other.cube) for one, other in pairs if (one.paint == other.paint) == of_one_paint]


@dataclass(frozen=True)
class FormPhoto:
    name: str
    circles: int
    filled: frozenset[str]
    reading: SheetReading
    dark: frozenset[str]
    """A baseline: the circles that are a quarter darker inside than the usual one."""


def block_photos(folder: Path) -> Iterator[BlockPhoto]:
    for label, frame in labelled(folder):
        yield read_blocks(label, frame)


def read_blocks(label: dict[str, Any], frame: Frame) -> BlockPhoto:
    page = Rectangle(0, 0, *label["page_mm"])
    lines = tuple(Line(*line) for line in label["lines"])
    placement = _placed(_layout(page, {"board": page}, {}, lines), label["corners"])
    unclaimed = list(read_sheet(frame, placement).cubes)
    eye, blocks = placement.eye(frame), []
    board = np.median(placement.flatten(frame, 1), axis=(0, 1))
    for block in label["cubes"]:
        top = placement.to_sheet((block["x"], block["y"]))[0]
        foot = top - (top - eye[:2]) / eye[2] * 8
        away = {cube: math.dist(placement.to_sheet((cube.x, cube.y))[0], foot) for cube in unclaimed}
        cube = min((cube for cube in away if away[cube] < 5), key=away.get, default=None)
        unclaimed = [other for other in unclaimed if other is not cube]
        if block.get("odd") not in ("small", "stacked"):
            shares = np.median(placement.sample(frame, top[None], 2 * _PATCH)[0], axis=0) / board
            body = (shares * min(PAPER_WHITE, 255 / shares.max())).round().astype(int).tolist()
            blocks.append(Block(block["colour"], cube, name_colour(body)[0]))
    ignored = [Rectangle(left, top, right - left, low - top) for left, top, right, low in label["ignore"]]
    invented = [cube for cube in unclaimed if not any(box.holds(cube.x, cube.y) for box in ignored)]
    return BlockPhoto(label["file"], blocks, invented)


def form_photos(folder: Path, pixels_per_mm: float | None = None) -> Iterator[FormPhoto]:
    """At their own size, or with those that are finer than `pixels_per_mm` reduced to that."""
    for label, frame in labelled(folder):
        page = Rectangle(0, 0, *np.multiply(label["page_radii"], CIRCLE_RADIUS).tolist())
        bare = _placed(_layout(page, {"form": page}, {}), label["corners"])
        centres = bare.to_sheet([(circle["x"], circle["y"]) for circle in label["circles"]]).tolist()
        circles = {str(number): Circle(*centre, CIRCLE_RADIUS) for number, centre in enumerate(centres)}
        filled = frozenset(str(number) for number, it in enumerate(label["circles"]) if it["filled"])
        scale = min((pixels_per_mm or math.inf) / bare.pixels_per_mm, 1)
        reduced = cv2.resize(frame, None, None, scale, scale, cv2.INTER_AREA)
        corners = (np.array(label["corners"]) + 0.5) * scale - 0.5
        placement = _placed(_layout(page, {"form": page}, circles), corners)
        levels = placement.sample(reduced, np.array(centres), _PATCH).mean(axis=(1, 2))
        dark = frozenset(map(str, np.flatnonzero(levels < 0.75 * np.median(levels))))
        yield FormPhoto(label["file"], len(circles), filled, read_sheet(reduced, placement), dark)


def _layout(page: Rectangle, boxes: dict, circles: dict, lines: tuple[Line, ...] = ()) -> Layout:
    return Layout("photograph", "none", "1", page[2:], {}, boxes, circles, {}, None, lines)


def _placed(layout: Layout, corners: Any) -> Placement:
    page = np.float32(Rectangle(0, 0, *layout.page).corners)
    return Placement(layout, cv2.getPerspectiveTransform(page, np.float32(corners)))
