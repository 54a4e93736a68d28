"""Checks that the pips seen on a face are laid out as a die's are."""

import numpy as np

from tableside_vision.read.nets import Floats

CLEAR_PIP = 0.35
# Both in die widths.
OFF_CENTRE = 0.14
OUT_OF_PLACE = 0.1


def count_pips(pips: Floats) -> int | None:
    """The face that these pips (x, y, clearness) make, or None if they make none.

    Every face is the same after half a turn about its centre, from whatever angle it is seen. A missed
    pip, or a stray one from a side face or a glint, nearly always spoils that.
    """
    places = pips[pips[:, 2] >= CLEAR_PIP, :2]
    if not 1 <= len(places) <= 6:
        return None
    middle = places.mean(axis=0)
    turned = 2 * middle - places
    misses = np.linalg.norm(places[:, None] - turned, axis=2).min(axis=1)
    if np.linalg.norm(middle) > OFF_CENTRE or misses.max() > OUT_OF_PLACE:
        return None
    return len(places)
