"""Which of a sheet's circles are marked."""

import numpy as np

from tableside_vision.dice import Frame
from tableside_vision.read.nets import Floats, chance, run
from tableside_vision.read.sheet import nets
from tableside_vision.read.sheet.pieces import cells_at
from tableside_vision.read.sheet.placement import Placement


def chances_filled(frame: Frame, placement: Placement, white: Frame) -> Floats:
    """For each circle of the layout, in order."""
    circles = np.array(list(placement.layout.circles.values()), np.float32)
    crops = placement.sample(frame, circles[:, :2], nets.CIRCLE_PLACES * circles[:, 2, None, None])
    batch = nets.pencil_input(crops, white[cells_at(circles[:, :2], white.shape)])
    return chance(run("pencil", batch, ("maps",))[0].ravel())
