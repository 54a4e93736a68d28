"""What the watcher makes of a video, a folder of frames, a recording or a camera, with no game beside it."""

import logging
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from tableside_firmware.sim.rereading import sightings
from tableside_firmware.storage.recording import INDEX, Recording
from tableside_hardware.camera import CameraError, open_camera
from tableside_hardware.camera.source import Interrupted, is_stream
from tableside_vision import read_dice
from tableside_vision.dice import Frame
from tableside_vision.read.look import Look
from tableside_vision.read.throws import ThrowWatcher

FOR_PHOTOGRAPHS = "for separate photographs, use tableside read dice"
GIVE_UP_SECONDS = 30

log = logging.getLogger(__name__)


class Film:
    def __init__(self, source: str, fps: float) -> None:
        self._source, self._fps = source, fps
        self._last: Frame | None = None
        self._last_key: Frame | None = None
        self._resized_at: int | None = None

    def looks(self) -> Iterator[tuple[Frame, Look]]:
        """One for each frame. Raises CameraError and RecordingError."""
        for number, (frame, look) in enumerate(self._watch()):
            if self._last is not None and frame.shape != self._last.shape:
                self._resized_at = self._resized_at or number
            self._last, self._last_key = frame, frame if look.key else self._last_key
            yield frame, look

    def why_no_throw(self) -> str:
        if self._resized_at:
            return (
                f"the picture changes size at frame {self._resized_at}, and dice that are in view"
                f" at a new size are no throw; {FOR_PHOTOGRAPHS}"
            )
        if any(frame is not None and read_dice(frame).dice for frame in (self._last, self._last_key)):
            return f"there are dice, but none was seen to arrive and then lie still; {FOR_PHOTOGRAPHS}"
        return "no dice came to rest in view"

    def _watch(self) -> Iterator[tuple[Frame, Look]]:
        if not is_stream(self._source) and (Path(self._source) / INDEX).is_file():
            yield from ((seen.frame, seen.look) for _, seen in sightings(Recording(Path(self._source))))
            return
        watcher = ThrowWatcher()
        with closing(open_camera(self._source, self._fps)) as camera:
            lost_at = None
            while True:
                try:
                    if (shot := camera.capture()) is None:
                        return
                except Interrupted as error:
                    if lost_at is None:
                        log.warning("%s", error)
                        lost_at, watcher = time.monotonic(), ThrowWatcher()
                    elif time.monotonic() - lost_at > GIVE_UP_SECONDS:
                        raise CameraError(
                            f"{camera.name} has not come back; check that its app is running"
                        ) from error
                else:
                    lost_at = None
                    yield shot.frame, watcher.watch(shot.frame, shot.seconds)
