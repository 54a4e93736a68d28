"""The camera's own process, which `CameraClient` starts. Requests and news share one socket."""

import math
import os
import pickle
import socket
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from threading import Thread
from typing import NoReturn

import cv2

from tableside_firmware.camera.aim import view_of
from tableside_firmware.camera.client import CRASHED, Busy, Ended, Photo, TimeLimits, table_watcher
from tableside_firmware.camera.dice_colours import with_throw
from tableside_firmware.camera.late_throws import Sightings
from tableside_firmware.camera.memory import give_back_frames, give_back_heap
from tableside_firmware.camera.phone import PhoneCamera
from tableside_firmware.inputs import CameraNews, CameraRequest
from tableside_hardware.camera import Camera, CameraError, Shot, Webcam
from tableside_hardware.camera.adjuster import adjuster_of
from tableside_hardware.camera.metering import Corners
from tableside_hardware.camera.source import Interrupted, NoCamera
from tableside_vision.read import nets

VIEW_SECONDS = 0.15
"""A slow I2C bus needs most of this to show one."""
PAUSE_SECONDS = 0.05
SHEET_NETWORKS = ("cubes", "pencil")
PHOTO_PIXELS, PHOTO_QUALITY = 900, 75


class CameraWorker:
    """A live camera gives its newest frame each time; a video or folder gives every one, at its own pace."""

    def __init__(
        self,
        camera_request: CameraRequest,
        send: Callable[[object], None],
        limits: TimeLimits,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.camera_request = camera_request
        self.photo_wanted = False
        """Set these at any time, from any thread."""
        self._send, self._limits, self._clock = send, limits, clock
        self._camera: Camera | None = None
        self._film_began: float | None = None
        self._corners: Corners = ()
        """Where the sheet was last seen, which outlasts a change of task."""

    def run(self, open_camera: Callable[[], Camera]) -> None:
        """Until the film ends. Raises CameraError."""
        self._camera = camera = self._await(open_camera)
        interrupted = isinstance(camera, PhoneCamera)
        with suppress(EOFError):
            while True:
                try:
                    if interrupted:  # it is not back until a frame has come
                        self._capture(camera)
                    interrupted = False
                    camera_request = self.camera_request
                    self._send(CameraNews(True, words=camera.name))
                    (self._watch if camera_request.task == "watch" else self._show)(camera, camera_request)
                except Interrupted as error:
                    self._send(CameraNews(False, words=str(error)))
                    interrupted = True

    def leave(self) -> NoReturn:
        """Ends the process, from any thread. Closing a camera may hang, and the kernel does it for us."""
        try:
            if isinstance(self._camera, Webcam):
                self._camera.put_back()
        finally:
            os._exit(0)

    def _await(self, open_camera: Callable[[], Camera]) -> Camera:
        """A camera that is there and will not open ends the process, since each such try leaks."""
        while True:
            self._send(Busy(self._limits.work))
            try:
                return open_camera()
            except NoCamera as error:
                self._send(CameraNews(False, words=str(error)))
            time.sleep(self._limits.retry)

    def _watch(self, camera: Camera, camera_request: CameraRequest) -> None:
        watcher, adjuster = table_watcher(camera_request.area, camera_request.game), adjuster_of(camera)
        sightings = Sightings(watcher, self._clock)
        while self.camera_request == camera_request:
            if self.camera_request.idle and not camera.live:
                self._pause_film()
                continue
            shot, seen = self._capture(camera), None
            if adjuster and adjuster.note(shot, camera_request.mains_hz, self._corners, watcher.busy):
                watcher.look_again()
            # Dice that a jump in the light hides and then shows again would pass for a throw.
            if not (adjuster and adjuster.blinded):
                seen = sightings.of(shot)
                self._corners = watcher.placement.corners.tolist() if watcher.placement else ()
            if seen:
                self._send(with_throw(seen, self.camera_request))
                if adjuster and (throw := seen.look.throw):
                    adjuster.note_throw(seen.throw_frame, ((it.x, it.y, it.size) for it in throw.dice))
                if seen.look.sheet:
                    nets.unload(*SHEET_NETWORKS)
                give_back_heap()
            del shot, seen  # or this frame would stay in memory while the next is read

    def _pause_film(self) -> None:
        self._send(Busy(self._limits.work))
        time.sleep(PAUSE_SECONDS)
        self._film_began = None

    def _show(self, camera: Camera, camera_request: CameraRequest) -> None:
        due, adjuster = -math.inf, adjuster_of(camera)
        if adjuster and adjuster.focus and camera_request.task == "focus":
            adjuster.set_focus(lambda: self._capture(camera), self._corners)
        while self.camera_request == camera_request:
            shot = self._capture(camera)
            if adjuster:
                adjuster.note(shot, camera_request.mains_hz, self._corners)
            if self._clock() >= due:
                self._send(view := view_of(camera, shot.frame, camera_request))
                if camera_request.task == "aim":
                    self._corners = [
                        (x * shot.frame.shape[1], y * shot.frame.shape[0]) for x, y in view.corners
                    ]
                due = self._clock() + VIEW_SECONDS

    def _capture(self, camera: Camera) -> Shot:
        self._send(Busy(self._limits.capture if camera.live else self._limits.work))
        if (shot := camera.capture()) is None:
            raise EOFError
        wait = 0.0
        if not camera.live:
            if self._film_began is None:
                self._film_began = time.monotonic() - shot.seconds
            wait = max(0.0, self._film_began + shot.seconds - time.monotonic())
        self._send(Busy(wait + self._limits.work))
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
    requests, news = channel.makefile("rb"), channel.makefile("wb")
    open_camera, camera_request, limits = pickle.load(requests)
    os.nice(5)  # a press comes first
    give_back_frames()

    def send(message: object) -> None:
        pickle.dump(message, news, pickle.HIGHEST_PROTOCOL)
        news.flush()

    def listen() -> None:
        try:
            while True:
                if isinstance(asked := pickle.load(requests), Photo):
                    watching.photo_wanted = True
                else:
                    watching.camera_request = asked
        finally:
            watching.leave()  # the box has gone: let go, even if the other thread is stuck in the camera

    watching = CameraWorker(camera_request, send, limits)
    Thread(target=listen, daemon=True).start()
    try:
        watching.run(open_camera)
        send(Ended())
    except CameraError as error:
        send(Ended(str(error)))
    except Exception:
        send(Ended(CRASHED, traceback.format_exc()))
    finally:
        watching.leave()


if __name__ == "__main__":
    main()
