"""Finds the places in a frame where there may be a die. It errs towards too many."""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np
from cv2.typing import MatLike

from tableside_vision.dice import Frame
from tableside_vision.read import nets

LEAST_HEAT = 0.15
LEAST_ANY_HEAT = 0.25
# With a known die size the frame is shrunk until a die is this wide, which leaves room for a wrong hint.
HINTED_WIDTH = 16
# With none, the search starts from this many pixels and halves the picture until nothing is left.
SEARCH_PIXELS = 480_000
SMALLEST_SIDE = 24
CONTEXT = 12
"""The pixels that the finder is shown on each side of a place to be searched."""
_GRAIN = 2 * nets.FINDER_CELL


@dataclass(frozen=True)
class Spot:
    """The centre and width of what may be a top face, in the frame's pixels."""

    x: float
    y: float
    size: float
    heat: float = 0.0


class AnyDieSpot(Spot):
    """One that the search for dice of any kind proposes. The others are of the search for pip dice."""


def find_spots(frame: Frame, die_size: float | None, within: MatLike | None = None) -> list[Spot]:
    """Likely places for dice, likeliest first.

    `within` is a mask of any size, stretched over the frame. Dice are sought only where it is not 0.
    """
    height, width = frame.shape[:2]
    scale = min(HINTED_WIDTH / die_size if die_size else math.sqrt(SEARCH_PIXELS / (width * height)), 1.0)
    if within is None:
        return sorted(_search_sizes(frame, scale, not die_size), key=lambda spot: -spot.heat)
    across, down = width / within.shape[1], height / within.shape[0]
    context = cv2.getStructuringElement(cv2.MORPH_RECT, (2 * math.ceil(CONTEXT / scale / across) + 1,) * 2)
    _, parts, boxes, _ = cv2.connectedComponentsWithStats(cv2.dilate(within, context))
    spots = []
    for part, (column, row, columns, rows, _) in enumerate(boxes.tolist()[1:], 1):
        left, top = int(column * across), int(row * down)
        patch = frame[top : math.ceil((row + rows) * down), left : math.ceil((column + columns) * across)]
        for spot in _search_sizes(patch, scale, not die_size):
            x, y = spot.x + left, spot.y + top
            cell = int(min(max(y, 0), height - 1) / down), int(min(max(x, 0), width - 1) / across)
            if within[cell] and parts[cell] == part:
                spots.append(replace(spot, x=x, y=y))
    return sorted(spots, key=lambda spot: -spot.heat)


def _search_sizes(frame: Frame, scale: float, bigger_too: bool) -> list[Spot]:
    picture = shrink(frame, scale)
    spots = _search(picture, scale)
    while bigger_too and min(picture.shape[:2]) >= 2 * SMALLEST_SIDE:
        picture, scale = shrink(picture, 0.5), scale / 2
        spots += _search(picture, scale)
    return spots


def shrink(picture: Frame, scale: float) -> Frame:
    """Resize without aliasing. Halving is several times quicker than area averaging by any other factor."""
    while scale <= 0.5 and min(picture.shape[:2]) > 1:
        even = picture[: picture.shape[0] & ~1, : picture.shape[1] & ~1]
        picture = np.asarray(cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA), np.uint8)
        scale *= 2
    if scale == 1 or min(picture.shape[:2]) * scale < 1:
        return picture
    return np.asarray(cv2.resize(picture, None, fx=scale, fy=scale), np.uint8)


def spots_in_maps(folded: nets.Floats, scale: float, least_heat: float = LEAST_HEAT) -> list[Spot]:
    """The finder's answer for a picture that had been resized by `scale`."""
    maps = nets.unfold(folded)
    heat = nets.chance(maps[0])
    spots = []
    for row, column in nets.peaks(heat, least_heat):
        right, down, log_size = maps[1:, row, column].tolist()
        x, y = ((cell + 0.5) * nets.FINDER_CELL / scale - 0.5 for cell in (column + right, row + down))
        spots.append(Spot(x, y, nets.FINDER_SIZE * math.exp(log_size) / scale, float(heat[row, column])))
    return spots


def _search(picture: Frame, scale: float) -> list[Spot]:
    height, width = picture.shape[:2]
    padded = cv2.copyMakeBorder(picture, 0, -height % _GRAIN, 0, -width % _GRAIN, cv2.BORDER_REPLICATE)
    planes = nets.finder_input(np.asarray(padded, np.uint8))
    (pip_dice,), (any_dice,) = nets.run("finder", planes[None], ("maps", "any"))
    others = spots_in_maps(any_dice, scale, LEAST_ANY_HEAT)
    return spots_in_maps(pip_dice, scale) + [AnyDieSpot(it.x, it.y, it.size, it.heat) for it in others]
