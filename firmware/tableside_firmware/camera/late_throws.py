"""A throw is late, and answers nothing, if its dice already lay there when a press last moved the game on.

That happens when the player types in dice that slow vision has yet to read. `Sightings` runs with the
camera and `LateThrows` with the box, on clocks that must agree.
"""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from tableside_firmware.camera.client import sighting
from tableside_firmware.inputs import Input, Order, Press, Sighting
from tableside_hardware.camera import Shot

if TYPE_CHECKING:
    from tableside_vision.read.table import TableWatcher


class Sightings:
    """Dates a throw by when its dice were first seen lying."""

    def __init__(self, watcher: "TableWatcher", clock: Callable[[], float]) -> None:
        self._watcher, self._clock = watcher, clock

    def of(self, shot: Shot) -> Sighting | None:
        """For a shot that has just been taken. None unless it is a key frame."""
        taken, seen = self._clock(), sighting(self._watcher, shot)
        return replace(seen, lying_since=taken - seen.look.lain) if seen.look.key else None


class LateThrows:
    """Hands every input on to the box, with late throws marked."""

    def __init__(
        self, handle: Callable[[Input], None], progress: Callable[[], object], clock: Callable[[], float]
    ) -> None:
        """`progress` differs whenever the game has moved."""
        self._handle, self._progress, self._clock = handle, progress, clock
        self._pressed = -math.inf

    def feed(self, happened: Input) -> None:
        if isinstance(happened, Sighting) and happened.look.throw and happened.lying_since < self._pressed:
            happened = replace(happened, late=True)
        progress, now = self._progress(), self._clock()
        self._handle(happened)
        if isinstance(happened, Press | Order) and self._progress() != progress:
            self._pressed = now
