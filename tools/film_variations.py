"""Ways to get more film out of a few clips."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from random import Random

import cv2
import numpy as np

from tableside_vision.dice import Frame


@dataclass(frozen=True)
class Variation:
    fps: float = 10
    alter: Callable[[Frame, float], Frame] = lambda frame, seconds: frame
    dropped: float = 0
    """The share of frames that are lost."""
    lead: float = math.inf
    """The film starts no more than so many seconds before the first throw has settled."""
    slowdown: float = 0
    """The watcher takes so many times as long as it does here, and misses the frames meanwhile."""

    def drops(self, number: int) -> bool:
        return Random(number).random() < self.dropped


def drifting(frame: Frame, seconds: float) -> Frame:
    """By up to about 12 pixels a second, and turning a little."""
    height, width = frame.shape[:2]
    move = cv2.getRotationMatrix2D((width / 2, height / 2), 0.3 * math.sin(0.9 * seconds), 1)
    move[:, 2] += (9 * math.sin(1.1 * seconds), 6 * math.sin(1.7 * seconds + 1))
    return cv2.warpAffine(frame, move, (width, height), borderMode=cv2.BORDER_REPLICATE)


def dimmed(frame: Frame, seconds: float) -> Frame:
    """To 40%, with a sensor's noise."""
    cv2.setRNGSeed(round(1000 * seconds))
    noise = cv2.randn(np.empty((len(frame) // 2, frame[0].size // 2), np.uint8), 128, 3)
    noise = np.resize(noise, frame.shape)
    return cv2.addWeighted(frame, 0.4, noise, 1, -128)


def _halved(frame: Frame, seconds: float) -> Frame:
    return cv2.resize(frame, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


AS_FILMED, TEN_A_SECOND, ON_A_PI = "as filmed", "10 frames a second", "9 times slower"
VARIATIONS = {
    AS_FILMED: Variation(fps=math.inf),
    TEN_A_SECOND: Variation(),
    ON_A_PI: Variation(fps=math.inf, slowdown=9),
    "5 frames a second": Variation(fps=5),
    "mirrored": Variation(alter=lambda frame, _: cv2.flip(frame, 1)),
    "turned": Variation(alter=lambda frame, _: cv2.rotate(frame, cv2.ROTATE_90_CLOCKWISE)),
    "half the size": Variation(alter=_halved),
    "drifting": Variation(alter=drifting),
    "dimmed": Variation(alter=dimmed),
    "started 1 s before": Variation(lead=1),
    "started 0.5 s before": Variation(lead=0.5),
    "half the frames dropped": Variation(fps=math.inf, dropped=0.5),
}
