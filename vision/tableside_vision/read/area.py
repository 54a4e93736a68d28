"""The part of the view where dice count."""

import math
from dataclasses import dataclass


@dataclass(frozen=True)
class Area:
    """A rectangle, in fractions of the view's width and height. Raises `ValueError` if it is none."""

    left: float = 0.0
    top: float = 0.0
    right: float = 1.0
    bottom: float = 1.0
    without: tuple[tuple[float, float], ...] = ()
    """The corners of a part where nothing counts, such as the play sheet. They may lie out of view."""

    def __post_init__(self) -> None:
        if not (0 <= self.left < self.right <= 1 and 0 <= self.top < self.bottom <= 1):
            raise ValueError(
                "a dice area is left, top, right and bottom, each from 0 to 1, "
                "with left less than right and top less than bottom"
            )
        corners = all(len(corner) == 2 and all(map(math.isfinite, corner)) for corner in self.without)
        if not corners or 0 < len(self.without) < 3:
            raise ValueError(
                "the part left out of a dice area needs three or more corners, each an x and a y"
            )
