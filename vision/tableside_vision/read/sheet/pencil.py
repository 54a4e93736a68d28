"""Which of a sheet's circles are pencilled in."""

import cv2
import numpy as np

from tableside_vision.dice import Frame
from tableside_vision.read.nets import Floats, chance, run
from tableside_vision.read.sheet import nets
from tableside_vision.read.sheet.pieces import cells_at
from tableside_vision.read.sheet.placement import Placement

_STEPS = (np.arange(nets.CIRCLE_CROP) - (nets.CIRCLE_CROP - 1) / 2) / nets.CIRCLE_RADIUS
_CROP = np.dstack(np.meshgrid(_STEPS, _STEPS)).reshape(-1, 2).astype(np.float32)


def chances_filled(frame: Frame, placement: Placement, white: Frame) -> Floats:
    """For each circle of the layout, in order."""
    circles = np.array(list(placement.layout.circles.values()), np.float32)
    crops = placement.sample(frame, circles[:, :2], _CROP * circles[:, 2, None, None])
    paper = white[cells_at(circles[:, :2], white.shape)][:, None].repeat(len(_CROP), axis=1)
    grey = cv2.cvtColor(cv2.divide(crops, paper, scale=nets.PAPER), cv2.COLOR_BGR2GRAY)
    batch = nets.levels(np.asarray(grey, np.uint8)).reshape(-1, 1, nets.CIRCLE_CROP, nets.CIRCLE_CROP)
    return chance(run("pencil", batch, ("maps",))[0].ravel())
