"""Waits for a change of the camera's controls to show in its pictures."""

from collections.abc import Callable, Generator
from typing import TypeAlias, TypeVar

import numpy as np
from numpy.typing import ArrayLike

T = TypeVar("T")
Job: TypeAlias = Generator[None, None, T]
"""It yields whenever it needs the next frame."""

SOONEST, LATEST = 0.3, 1.5
"""Seconds. A Pi takes about seven frames."""
ALIKE = 0.025


def response(measure: Callable[[], ArrayLike], clock: Callable[[], float], least: float = ALIKE) -> Job[bool]:
    """Until the measure has changed by that share and come to rest. False if it never changed."""
    began, changed = clock(), False
    before = last = measure()
    while clock() - began < LATEST:
        yield
        now = measure()
        changed = not np.allclose(now, before, ALIKE, 0)
        arrived = not np.allclose(now, before, least, 0)
        if arrived and clock() - began >= SOONEST and np.allclose(now, last, ALIKE / 2, 0):
            break
        last = now
    return changed
