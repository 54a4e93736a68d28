"""Notices that the evening's light has changed under a locked exposure."""

import cv2
import numpy as np
from numpy.typing import NDArray

from tableside_hardware.camera import Shot

STILL_SECONDS = 3.0
"""Far longer than any pause within a throw."""
BRIGHTER, TINTED = 1.2, 1.12
"""Ratios of pixel levels. The first is about half a stop."""
MOVED = 16
"""Levels, in any one cell of the thumbnail."""

_CELLS = (48, 36)
_FLOOR = 8  # keeps the ratios of a dark picture from being all noise


class LightMeter:
    """Make one after each lock: its first frame is what the table ought to look like."""

    def __init__(self) -> None:
        self._as_locked: NDArray[np.float32] | None = None
        self._still: tuple[NDArray[np.float32], float] | None = None

    def wants_exposure(self, shot: Shot, busy: bool) -> bool:
        """Only once nothing has moved for a while, and the watcher has not been `busy` with a throw."""
        step = max(1, shot.frame.shape[1] // (4 * _CELLS[0]))
        cells = cv2.resize(shot.frame[::step, ::step], _CELLS, interpolation=cv2.INTER_AREA)
        now = cells.astype(np.float32) + _FLOOR
        if self._as_locked is None:
            self._as_locked = now
        if busy or self._still is None or np.abs(now - self._still[0]).max() > MOVED:
            self._still = now, shot.seconds
        if shot.seconds - self._still[1] < STILL_SECONDS:
            return False
        # The median, so that a sleeve or a mug is not taken for a change of light.
        blue, green, red = np.median(np.log(now / self._as_locked), axis=(0, 1))
        return bool(abs(green) > np.log(BRIGHTER) or abs(blue - red) > np.log(TINTED))
