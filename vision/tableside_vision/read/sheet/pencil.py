"""Which of a sheet's circles are marked."""

from tableside_vision.dice import Frame
from tableside_vision.read.nets import Floats, chance, run
from tableside_vision.read.sheet import nets
from tableside_vision.read.sheet.pieces import cells_at
from tableside_vision.read.sheet.placement import Placement


def chances_filled(frame: Frame, placement: Placement, white: Frame, circles: Floats) -> Floats:
    """Each circle is its x, y and radius."""
    crops = placement.sample(frame, circles[:, :2], nets.CIRCLE_PLACES * circles[:, 2, None, None])
    batch = nets.pencil_input(crops, white[cells_at(circles[:, :2], white.shape)])
    return chance(run("pencil", batch, ("maps",))[0].ravel())
