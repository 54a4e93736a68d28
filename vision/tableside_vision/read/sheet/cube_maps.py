"""The cube network's maps of a flattened sheet. It is slow, so it is run again only where it must be."""

from dataclasses import dataclass

import cv2
import numpy as np

from tableside_vision.dice import Frame
from tableside_vision.read.nets import Floats, run, unfold
from tableside_vision.read.sheet import nets
from tableside_vision.read.sheet.placement import Points

CHANGED = 5
"""In levels, over a patch a third as wide as a cube. A white cube in flat light makes several times that."""
TILE = 2 * nets.CELL
"""The network's stride, in pixels. A part must be cut along it to get the same answer."""
SWAY, CONTEXT = 1, 3
"""In tiles: how far a change can alter the maps, and how much more the network is shown."""


@dataclass(frozen=True)
class CubeMaps:
    picture: Frame
    """Each part as the network last saw it, so that a slow change adds up until it counts."""
    maps: Floats
    fresh: Points
    """For each cell, whether the network has just been run there."""

    @classmethod
    def of(cls, picture: Frame, planes: Floats) -> "CubeMaps":
        return cls(picture, maps := _maps(planes), np.ones(maps.shape[1:], bool))

    def renewed(self, picture: Frame, planes: Floats) -> "CubeMaps":
        # Blurring first makes nothing of noise, and of a line that has shifted by a hair.
        moved = cv2.absdiff(cv2.blur(picture, (5, 5)), cv2.blur(self.picture, (5, 5)))
        rows, columns = np.nonzero(cv2.inRange(moved, np.zeros(3), np.full(3, CHANGED, float)) == 0)
        maps, seen, fresh = self.maps.copy(), self.picture.copy(), np.zeros_like(self.fresh)
        for part in _parts(planes, rows, columns):
            maps[:, *_cells(part)] = _look(planes, part)
            seen[part], fresh[_cells(part)] = picture[part], True
        return CubeMaps(seen, maps, fresh)


def _parts(planes: Floats, rows: Points, columns: Points) -> list[tuple[slice, ...]]:
    """Rectangles that hold all that those pixels can sway. The whole picture, if that is no more work."""
    tiles = np.zeros(np.floor_divide(planes.shape[1:], TILE), np.uint8)
    tiles[rows // TILE, columns // TILE] = 1
    swayed = cv2.dilate(tiles, np.ones((2 * SWAY + 1,) * 2, np.uint8))
    boxes = cv2.connectedComponentsWithStats(swayed)[2][1:, :4]
    if (boxes[:, 2:] + 2 * CONTEXT).prod(axis=1).sum() > tiles.size:
        boxes = np.array([(0, 0, *tiles.shape[::-1])])
    return [
        (slice(top, top + height), slice(left, left + width))
        for left, top, width, height in (boxes * TILE).tolist()
    ]


def _look(planes: Floats, part: tuple[slice, ...]) -> Floats:
    shown = [slice(max(span.start - CONTEXT * TILE, 0), span.stop + CONTEXT * TILE) for span in part]
    inside = (slice(it.start - by.start, it.stop - by.start) for it, by in zip(part, shown, strict=True))
    return _maps(np.ascontiguousarray(planes[:, *shown]))[:, *_cells(tuple(inside))]


def _cells(part: tuple[slice, ...]) -> tuple[slice, ...]:
    return tuple(slice(span.start // nets.CELL, span.stop // nets.CELL) for span in part)


def _maps(planes: Floats) -> Floats:
    return unfold(run("cubes", planes[None], ("maps",))[0][0])
