"""Moves the lens a step at a time for as long as the picture gets sharper.

The camera's own scan runs through its whole range, which blurs the table for seconds, and when it fails it
leaves the lens anywhere. This never strays more than a step from the best position yet seen.
"""

from collections.abc import Callable

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

from .controls import Controls, LensRange
from .metering import CELLS, MOVED
from .response import ALIKE, Job, response
from .source import SHARP, Frame, Shot

SOFTER = 0.88
"""The share of its sharpness below which a picture that was in focus no longer is."""
RETRY_SECONDS = 20
PATCH = 6
"""Cells each way, of the part of the picture that is judged."""

Patch = tuple[slice, slice]


class Focus:
    def __init__(self, controls: Controls, lens: LensRange, latest: Callable[[], Shot]) -> None:
        self._controls, self._lens, self._latest = controls, lens, latest
        self.position = lens.first
        self._taken_over = False
        self._reached: tuple[float, float] | None = None
        """The sharpness after the last focusing, and its time."""

    def forget(self) -> None:
        self._reached = None

    def is_off(self, patch: Patch) -> bool:
        shot = self._latest()
        if (now := sharpness(shot.frame[patch])) is None:
            return False
        if self._reached is None:
            return True
        reached, seconds = self._reached
        return now < SOFTER * reached or (now < SHARP and shot.seconds - seconds > RETRY_SECONDS)

    def correct(self, patch: Patch) -> Job[None]:
        """If a hand or a change of light comes between, the lens goes back to the best so far."""
        lens, outline = self._lens, _outline(self._latest().frame[patch])

        def strength() -> float:
            return _edge_strength(self._latest().frame[patch], 1)

        def move(position: float) -> Job[bool]:
            self._controls.move_lens(position)
            yield from response(strength, lambda: self._latest().seconds)
            return cv2.norm(outline, _outline(self._latest().frame[patch]), cv2.NORM_INF) <= MOVED

        if not self._taken_over:  # the picture may still be from wherever the camera had the lens
            self._taken_over = True
            if not (yield from move(self.position)):
                return
        self.forget()
        best, start, strengths = 0, self.position, {0: strength()}
        try:
            for way in (1, -1):
                while (
                    best + way not in strengths and lens.least <= self.position + way * lens.step <= lens.most
                ):
                    if not (yield from move(self.position + way * lens.step)):
                        return
                    strengths[best + way] = strength()
                    if strengths[best + way] > strengths[best] * (1 + ALIKE):
                        best += way
                        self.position = start + best * lens.step
            self.position += lens.step * _peak(*(strengths.get(best + way) for way in (-1, 0, 1)))
        finally:
            self._controls.move_lens(self.position)
        # If it is no longer as sharp as it was here, the camera has been knocked meanwhile.
        if (yield from move(self.position)) and strength() > SOFTER * strengths[best]:
            self._reached = sharpness(self._latest().frame[patch]) or 0, self._latest().seconds


def detailed_patch(frame: Frame, page: NDArray[np.bool_] | None) -> Patch:
    """The part with most to focus on: of the sheet, if there is one."""
    small = cv2.resize(frame, (4 * CELLS[0], 4 * CELLS[1]))[..., 1]
    edges = cv2.morphologyEx(small, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)).astype(np.float32)
    detail = cv2.resize(edges * edges, CELLS, interpolation=cv2.INTER_AREA) * (1 if page is None else page)
    sums = cv2.boxFilter(detail, -1, (PATCH, PATCH), anchor=(0, 0))[: 1 - PATCH, : 1 - PATCH]
    left, top = cv2.minMaxLoc(sums)[3]
    high, wide = frame.shape[0] / CELLS[1], frame.shape[1] / CELLS[0]
    rows = slice(int(top * high), int((top + PATCH) * high) + 1)
    return rows, slice(int(left * wide), int((left + PATCH) * wide) + 1)


def sharpness(picture: Frame) -> float | None:
    """From 0 to 1: how much of the strongest edges a further blur takes away. None if there are none."""
    fine, coarse = (_edge_strength(picture, blur) for blur in (1, 3))
    return round(float(np.clip((fine / coarse - 1) / 2, 0, 1)), 2) if coarse > 2 else None


def _edge_strength(picture: Frame, blur: float) -> float:
    """In levels a pixel."""
    green = cv2.GaussianBlur(picture[..., 1].astype(np.float32), (0, 0), blur)
    across, down = (cv2.Sobel(green, cv2.CV_32F, *way, scale=1 / 8) for way in ((1, 0), (0, 1)))
    slopes = np.asarray(cv2.magnitude(across, down), np.float32).ravel()
    strongest = max(1, slopes.size // 300)
    return float(np.partition(slopes, -strongest)[-strongest:].mean())


def _outline(picture: Frame) -> MatLike:
    """Too coarse for focus to change it."""
    return cv2.resize(picture, (2, 2), interpolation=cv2.INTER_AREA)


def _peak(below: float | None, best: float | None, above: float | None) -> float:
    """In steps from the best, by a parabola; none unless the three make a clear peak."""
    if not (below and best and above) or (bend := 2 * best - below - above) < ALIKE * best:
        return 0
    return float(np.clip((above - below) / (2 * bend), -0.5, 0.5))
