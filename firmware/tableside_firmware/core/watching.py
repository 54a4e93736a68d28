"""The camera's own process, which `Eyes` starts. Wishes come in and news goes out, on one socket."""

import os
import pickle
import socket
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from threading import Thread

import cv2

from tableside_firmware.core.aim import view_of
from tableside_firmware.core.eyes import CRASHED, Busy, Ended, Patience, Photo, table_watcher
from tableside_firmware.core.inputs import CameraNews, Wish
from tableside_firmware.core.late_throws import Sightings
from tableside_firmware.core.light import LightMeter
from tableside_firmware.core.memory import give_back_frames
from tableside_hardware.camera import Adjustable, Camera, CameraError, Shot

VIEW_SECONDS = 0.15
"""A slow I2C bus needs most of this to show one."""
PAUSE_SECONDS = 0.05
PHOTO_PIXELS, PHOTO_QUALITY = 900, 75


class Watching:
    """A live camera gives its newest frame each time; a video or folder gives every one, at its own pace."""

    def __init__(self, wish: Wish, send: Callable[[object], None], patience: Patience) -> None:
        self.wish = wish
        self.photo_wanted = False
        """Set these at any time, from any thread."""
        self._send, self._patience = send, patience
        self._locked_hz = 0
        self._film_began: float | None = None

    def run(self, open_camera: Callable[[], Camera]) -> None:
        """Until the film ends. Raises CameraError."""
        camera = self._await(open_camera)
        with suppress(EOFError):
            while True:
                wish = self.wish
                self._adjust(camera, wish)
                self._send(CameraNews(True, words=camera.name))
                (self._watch if wish.task == "watch" else self._show)(camera, wish)

    def _await(self, open_camera: Callable[[], Camera]) -> Camera:
        while True:
            self._send(Busy(self._patience.work))
            try:
                return open_camera()
            except CameraError as error:
                self._send(CameraNews(False, words=str(error)))
            time.sleep(self._patience.retry)

    def _adjust(self, camera: Camera, wish: Wish) -> None:
        if not isinstance(camera, Adjustable):
            return
        if wish.task in ("aim", "focus"):
            camera.free_exposure(wish.mains_hz)
            self._locked_hz = 0
        elif self._locked_hz != wish.mains_hz:
            self._hold(camera, wish)
        if wish.task == "focus":
            camera.focus()

    def _hold(self, camera: Adjustable, wish: Wish) -> None:
        self._locked_hz = wish.mains_hz if camera.hold_exposure(wish.mains_hz) else 0

    def _watch(self, camera: Camera, wish: Wish) -> None:
        sightings, meter = Sightings(table_watcher(wish.area, wish.game), time.monotonic), LightMeter()
        adjustable = camera if isinstance(camera, Adjustable) else None
        while self.wish == wish:
            if self.wish.idle and not camera.live:
                self._pause_film()
                continue
            shot = self._capture(camera)
            if seen := sightings.of(shot):
                self._send(seen)
            if adjustable and meter.wants_exposure(shot, busy=seen is not None):
                self._hold(adjustable, wish)
                meter = LightMeter()
            del shot, seen  # or this frame would stay in memory while the next is read

    def _pause_film(self) -> None:
        self._send(Busy(self._patience.work))
        time.sleep(PAUSE_SECONDS)
        self._film_began = None

    def _show(self, camera: Camera, wish: Wish) -> None:
        due, lens = 0.0, camera if isinstance(camera, Adjustable) else None
        while self.wish == wish:
            shot = self._capture(camera)
            if time.monotonic() >= due:
                self._send(replace(view_of(lens, shot.frame, wish.task), locked_hz=self._locked_hz))
                due = time.monotonic() + VIEW_SECONDS

    def _capture(self, camera: Camera) -> Shot:
        self._send(Busy(self._patience.capture if camera.live else self._patience.work))
        if (shot := camera.capture()) is None:
            raise EOFError
        wait = 0.0
        if not camera.live:
            if self._film_began is None:
                self._film_began = time.monotonic() - shot.seconds
            wait = max(0.0, self._film_began + shot.seconds - time.monotonic())
        self._send(Busy(wait + self._patience.work))
        time.sleep(wait)
        if self.photo_wanted:
            self.photo_wanted = False
            self._send(_photo(shot))
        return shot


def _photo(shot: Shot) -> Photo:
    scale = min(1, PHOTO_PIXELS / max(shot.frame.shape))
    small = cv2.resize(shot.frame, None, fx=scale, fy=scale)
    return Photo(cv2.imencode(".jpg", small, (cv2.IMWRITE_JPEG_QUALITY, PHOTO_QUALITY))[1].tobytes())


def main() -> None:
    channel = socket.socket(fileno=0)
    wishes, news = channel.makefile("rb"), channel.makefile("wb")
    open_camera, wish, patience = pickle.load(wishes)
    os.nice(5)  # a press comes first
    give_back_frames()

    def send(message: object) -> None:
        pickle.dump(message, news, pickle.HIGHEST_PROTOCOL)
        news.flush()

    def listen() -> None:
        try:
            while True:
                if isinstance(asked := pickle.load(wishes), Photo):
                    watching.photo_wanted = True
                else:
                    watching.wish = asked
        finally:
            os._exit(0)  # the box has gone: let go of the camera, even if the other thread is stuck in it

    watching = Watching(wish, send, patience)
    Thread(target=listen, daemon=True).start()
    try:
        watching.run(open_camera)
        send(Ended())
    except CameraError as error:
        send(Ended(str(error)))
    except Exception:
        send(Ended(CRASHED, traceback.format_exc()))
    finally:
        os._exit(0)  # closing the camera may hang, and the kernel does it for us


if __name__ == "__main__":
    main()
