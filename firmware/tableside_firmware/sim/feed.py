"""Takes a simulated table's frames, and a player's presses, to the box by the path that play uses."""

from collections.abc import Callable

from tableside_firmware.box.box import Box
from tableside_firmware.camera.client import table_watcher
from tableside_firmware.camera.late_throws import LateThrows, Sightings
from tableside_firmware.inputs import Input
from tableside_hardware.camera import Shot
from tableside_vision.render.table import Frames, SimulatedTable

PRESS_AFTER = 0.01
"""Seconds after the latest frame."""


class Feed:
    def __init__(self, table: SimulatedTable, box: Box, handle: Callable[[Input], None]) -> None:
        """`handle` is the box's own, or something that calls it."""
        self.table, self._box = table, box
        self.send = LateThrows(handle, lambda: box.progress, lambda: table.seconds + PRESS_AFTER).feed
        self.watch_afresh()

    def watch_afresh(self) -> None:
        """As when the camera has just been opened."""
        camera_request = self._box.camera_request()
        self._sightings = Sightings(
            table_watcher(camera_request.area, camera_request.game), lambda: self.table.seconds
        )

    def film(self, frames: Frames) -> None:
        for frame, seconds in frames:
            if seen := self._sightings.of(Shot(frame, seconds)):
                self.send(seen)
