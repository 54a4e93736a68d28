"""Watches the camera on a thread of its own, so that buttons never wait for it."""

import logging
import time
from collections.abc import Callable
from contextlib import closing, suppress
from queue import SimpleQueue
from threading import Event, Thread

from tableside_firmware.core.inputs import CameraNews, Input, Sighting
from tableside_hardware.camera import Camera, CameraError, Shot
from tableside_vision.read.table import TableWatcher
from tableside_vision.read.throws import Area, ThrowWatcher
from tableside_vision.sheets.layout import layouts

RETRY_SECONDS = 3.0
log = logging.getLogger(__name__)


def table_watcher(area: Area, game: str) -> TableWatcher:
    return TableWatcher(area, [layout for layout in layouts().values() if layout.game == game])


def sighting(watcher: TableWatcher | ThrowWatcher, shot: Shot) -> Sighting:
    return Sighting(shot.frame, shot.seconds, watcher.watch(shot.frame, shot.seconds))


class Eyes:
    """A live camera gives its newest frame each time; a video or folder gives every one, at its own pace."""

    def __init__(self, camera: Camera, reopen: Callable[[], Camera | None], area: Area, game: str) -> None:
        self._reopen, self._area, self._game = reopen, area, game
        self._seen: SimpleQueue[Input] = SimpleQueue()
        self._stop = Event()
        self._thread = Thread(target=self._run, args=(camera,), name="eyes", daemon=True)
        self._thread.start()

    def poll(self) -> list[Input]:
        return [self._seen.get() for _ in range(self._seen.qsize())]

    def close(self) -> None:
        self._stop.set()
        self._thread.join(timeout=2)  # a camera can stick inside the kernel

    def _run(self, first: Camera) -> None:
        camera: Camera | None = first
        while camera:
            try:
                with closing(camera):
                    self._watch(camera)
            except CameraError as error:
                log.warning("%s", error)
            except Exception:
                log.exception("the camera's frames could not be read")
            self._seen.put(CameraNews(working=False))
            camera = self._wait_for_camera() if camera.live else None

    def _watch(self, camera: Camera) -> None:
        watcher, offset = table_watcher(self._area, self._game), None
        while not self._stop.is_set() and (shot := camera.capture()):
            if not camera.live:
                offset = time.monotonic() - shot.seconds if offset is None else offset
                self._stop.wait(offset + shot.seconds - time.monotonic())
            if (seen := sighting(watcher, shot)).look.key:
                self._seen.put(seen)

    def _wait_for_camera(self) -> Camera | None:
        while not self._stop.wait(RETRY_SECONDS):
            with suppress(CameraError):
                if camera := self._reopen():
                    self._seen.put(CameraNews(working=True))
                    return camera
        return None
