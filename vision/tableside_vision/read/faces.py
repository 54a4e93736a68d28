"""One close look at a place where there may be a die."""

import math
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from tableside_vision.dice import Frame
from tableside_vision.read import nets
from tableside_vision.read.finder import Spot, shrink
from tableside_vision.read.pips import count_pips

FAINTEST_PIP = 0.2
# Plain interpolation copes with this much shrinking; bigger dice are halved first.
_MOST_SHRINKING = 1.5
SOFTNESS = 0.8
"""A big die shrinks to a crisper crop than any lens gives, so it is blurred by up to this many pixels."""


@dataclass(frozen=True)
class FaceReading:
    spot: Spot
    """Where the top face really is, as this look judges it."""
    values: nets.Floats
    """The chances of no die, 1 to 6, and an unreadable die."""
    colours: nets.Floats
    lean: tuple[float, float]
    """Which way the face points across the picture, as the sine of its angle from the line of sight."""
    pips: nets.Floats
    """Rows of x and y from the face's centre, in die widths, and how clearly that pip showed (0 to 1)."""
    crop: Frame
    centre: nets.Floats
    """The face's centre in the crop."""

    @cached_property
    def count(self) -> int | None:
        return count_pips(self.pips)

    def body(self) -> tuple[int, int, int]:
        """The median colour of the face between its pips."""
        mask = np.zeros(self.crop.shape[:2], np.uint8)
        x, y = np.clip(self.centre, 0, nets.CROP - 1).tolist()
        cv2.circle(mask, (round(x), round(y)), round(0.4 * nets.CROP_DIE), (1,), -1)
        face = mask.astype(bool)
        pip_radius = round((0.22 if len(self.pips) == 1 else 0.14) * nets.CROP_DIE)
        for x, y in (self.pips[:, :2] * nets.CROP_DIE + self.centre).tolist():
            cv2.circle(mask, (round(x), round(y)), pip_radius, (0,), -1)
        pixels = np.sort(self.crop[mask.astype(bool) if mask.any() else face], axis=0)
        blue, green, red = pixels[len(pixels) // 2].tolist()
        return blue, green, red


class CropPlace:
    """Mirroring, zooming and turning (in degrees) give a network a fresh view of the same spot."""

    def __init__(self, spot: Spot, mirrored: bool, zoom: float, turn: float) -> None:
        cos, sin, flip = math.cos(math.radians(turn)), math.sin(math.radians(turn)), -1 if mirrored else 1
        self.to_frame = np.array([[flip * cos, -sin], [flip * sin, cos]])
        self._spot, self._width = spot, spot.size / zoom

    def crop(
        self, frame: Frame, side: int = nets.CROP, die: int = nets.CROP_DIE, soften: bool = True
    ) -> Frame:
        """In which the die is so many pixels wide."""
        step = self._width / die
        crop = _crop(frame, self._spot, self.to_frame, step, side)
        softness = SOFTNESS * math.sqrt(max(1 - 1 / step**2, 0)) * soften
        return np.asarray(cv2.GaussianBlur(crop, (5, 5), softness) if softness else crop, np.uint8)

    def corrected(self, place: nets.Floats) -> Spot:
        """Where the die is, by a network's `PLACE` for this crop."""
        right, down = (self.to_frame @ place[:2] * self._width).tolist()
        spot = self._spot
        return Spot(spot.x + right, spot.y + down, self._width * math.exp(float(place[2])), spot.heat)


def look_at(
    frame: Frame, spot: Spot, mirrored: bool = False, zoom: float = 1.0, turn: float = 0.0
) -> FaceReading:
    """What the face network makes of the spot, with this `CropPlace`."""
    aim = CropPlace(spot, mirrored, zoom, turn)
    crop = aim.crop(frame)
    rows, maps = nets.run("faces", nets.face_input(crop)[None], ("row", "pips"))
    row = rows[0]
    lean_x, lean_y = (aim.to_frame @ row[nets.LEAN]).tolist()
    centre = row[nets.PLACE][:2] * nets.CROP_DIE + (nets.CROP - 1) / 2
    pips = _pips(nets.chance(nets.unfold(maps[0])[0]))
    pips[:, :2] = (pips[:, :2] - centre) / nets.CROP_DIE
    return FaceReading(
        aim.corrected(row[nets.PLACE]),
        nets.shares(row[nets.VALUE]),
        nets.shares(row[nets.COLOUR]),
        (lean_x, lean_y),
        pips,
        crop,
        centre,
    )


def _crop(frame: Frame, spot: Spot, to_frame: nets.Floats, step: float, side: int) -> Frame:
    """The square around the spot, with `step` of the frame's pixels to each of its own."""
    height, width = frame.shape[:2]
    reach = round(0.75 * side * step) + 2
    x, y = min(max(round(spot.x), 0), width - 1), min(max(round(spot.y), 0), height - 1)
    left, top = max(x - reach, 0), max(y - reach, 0)
    patch = frame[top : y + reach, left : x + reach]
    scale = 1.0
    while step * scale > _MOST_SHRINKING and min(patch.shape[:2]) > 1:
        patch, scale = shrink(patch, 0.5), scale / 2
    centre = (np.array([spot.x - left, spot.y - top]) + 0.5) * scale - 0.5
    linear = to_frame * step * scale
    warp = np.column_stack([linear, centre - linear.sum(axis=1) * (side - 1) / 2])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return np.asarray(
        cv2.warpAffine(patch, warp, (side, side), flags=flags, borderMode=cv2.BORDER_REPLICATE), np.uint8
    )


def _pips(pip_map: nets.Floats) -> nets.Floats:
    """The map's peaks, as rows of x and y in the crop's pixels, and height."""
    pips = []
    for row, column in nets.peaks(pip_map[1:-1, 1:-1], FAINTEST_PIP):
        around = cv2.moments(pip_map[row : row + 3, column : column + 3])
        x, y = column + around["m10"] / around["m00"], row + around["m01"] / around["m00"]
        pips.append(
            ((x + 0.5) * nets.PIP_CELL - 0.5, (y + 0.5) * nets.PIP_CELL - 0.5, pip_map[row + 1, column + 1])
        )
    return np.array(pips, np.float32).reshape(-1, 3)
