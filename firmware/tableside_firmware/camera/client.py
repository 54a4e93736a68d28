"""Runs the camera and the vision in a process of their own, which is killed if it hangs.

A loose cable can block a capture for ever, and closing the camera can stick inside the kernel.
"""

import logging
import os
import pickle
import socket
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from queue import SimpleQueue
from threading import Event, Lock, Thread
from typing import TYPE_CHECKING

from tableside_firmware.inputs import CameraNews, CameraRequest, Input, Sighting
from tableside_hardware.camera import Camera, Shot
from tableside_vision.read.area import Area

if TYPE_CHECKING:
    from tableside_vision.read.table import TableWatcher

HUNG = "the camera has stopped answering; power off and reseat its cable"
CRASHED = "the camera's program broke down; if it goes on, save what went wrong from the menu"
LONGEST_RETRY = 10
"""A multiple of the usual delay, for a camera that keeps failing."""
LEAVING_SECONDS = 0.5
"""For the child to put a webcam's controls back before it is killed."""

_THRIFT = {"OPENBLAS_NUM_THREADS": "1", "MALLOC_ARENA_MAX": "1"}

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class TimeLimits:
    """In seconds. They leave room for a Zero 2 W, which is some 30 times slower than a desktop."""

    capture: float = 10
    work: float = 90
    retry: float = 3


@dataclass(frozen=True)
class Busy:
    """From the child: it has hung if it says no more within this time."""

    seconds: float


@dataclass(frozen=True)
class Ended:
    """From the child: its last word. With no trouble, the film or folder has run out."""

    trouble: str = ""
    traceback: str = ""


@dataclass(frozen=True)
class Photo:
    """To the child, empty, to ask for one; and back with the next frame in it."""

    jpeg: bytes = b""


def open_source(source: str) -> Camera:
    from tableside_hardware.camera import open_camera  # here, as it brings OpenCV

    return open_camera(source)


def open_phone(address: str) -> Camera:
    from tableside_firmware.camera.phone import PhoneCamera  # the same

    return PhoneCamera(address)


def table_watcher(area: Area, game: str) -> "TableWatcher":
    from tableside_vision.read.table import TableWatcher  # here, as the box's own process has no use for it
    from tableside_vision.sheets.layout import layouts

    return TableWatcher(area, [layout for layout in layouts().values() if layout.game == game])


def sighting(watcher: "TableWatcher", shot: Shot) -> Sighting:
    return Sighting(shot.frame, shot.seconds, watcher.watch(shot.frame, shot.seconds))


class CameraClient:
    """No method waits for the camera."""

    def __init__(
        self,
        open_camera: Callable[[], Camera],
        camera_request: CameraRequest,
        live: bool,
        limits: TimeLimits | None = None,
    ) -> None:
        """`open_camera` is pickled for the child. A `live` one is opened again whenever it fails."""
        self._open_camera, self._camera_request, self._live = open_camera, camera_request, live
        self._limits = limits or TimeLimits()
        self._seen: SimpleQueue[Input] = SimpleQueue()
        self._news: CameraNews | None = None
        self._ever_worked = self._saw_something = False
        self._channel: socket.socket | None = None
        self._photo: Future[bytes] | None = None
        self._stop, self._taken, self._sending = Event(), Event(), Lock()
        self._thread = Thread(target=self._run, name="camera", daemon=True)
        self._thread.start()

    def poll(self) -> list[Input]:
        seen = [self._seen.get() for _ in range(self._seen.qsize())]
        self._taken.set()
        return seen

    def camera_request(self, camera_request: CameraRequest) -> None:
        with self._sending, suppress(OSError):  # the next child is told as it starts
            changed, self._camera_request = vars(camera_request) != vars(self._camera_request), camera_request
            if changed and self._channel:
                self._channel.sendall(pickle.dumps(camera_request))

    def photo(self) -> "Future[bytes]":
        """A JPEG of the next frame, which never comes if the camera is not working. For any thread."""
        with self._sending, suppress(OSError):
            if self._channel and self._photo is None:
                self._photo = Future()
                self._channel.sendall(pickle.dumps(Photo()))
            return self._photo or Future()
        return Future()

    def close(self) -> None:
        self._stop.set()
        self._taken.set()
        with self._sending, suppress(OSError):
            if self._channel:
                self._channel.shutdown(socket.SHUT_RDWR)
        self._thread.join(timeout=2)

    def _run(self) -> None:
        failures = 0
        while not self._stop.is_set():
            self._saw_something = False
            try:
                self._run_child()
            except OSError as error:
                self._tell(CameraNews(False, words=f"the camera's program cannot start ({error.strerror})"))
            if not self._live:
                return
            failures = 1 if self._saw_something else min(failures + 1, LONGEST_RETRY)
            self._stop.wait(failures * self._limits.retry)

    def _run_child(self) -> None:
        ours, theirs = socket.socketpair()
        with ours:
            with theirs:
                child = _start(theirs)
            try:
                ended = self._listen(ours)
            except TimeoutError:
                ended = Ended(HUNG)
            except (OSError, EOFError, pickle.UnpicklingError):
                ended = Ended(CRASHED)
            finally:
                with suppress(OSError, subprocess.TimeoutExpired):
                    ours.shutdown(socket.SHUT_RDWR)
                    child.wait(LEAVING_SECONDS)
                child.kill()
                with self._sending:
                    self._channel = self._photo = None
        if not self._stop.is_set():
            if ended.traceback:
                log.warning("%s", ended.traceback)
            self._tell(CameraNews(False, words=ended.trouble or "the film has ended"))
        while not self._stop.is_set() and child.poll() is None:  # one stuck in the kernel keeps its memory
            self._stop.wait(0.05)
        with suppress(subprocess.TimeoutExpired):
            child.wait(timeout=1)

    def _listen(self, channel: socket.socket) -> Ended:
        with self._sending:
            channel.sendall(pickle.dumps((self._open_camera, self._camera_request, self._limits)))
            self._channel = channel
        channel.settimeout(self._limits.work)
        with channel.makefile("rb") as messages:
            while not self._stop.is_set():
                match pickle.load(messages):
                    case Busy(seconds):
                        channel.settimeout(seconds)
                    case Ended() as ended:
                        return ended
                    case Photo(jpeg):
                        with self._sending:
                            awaited, self._photo = self._photo, None
                        if awaited:
                            awaited.set_result(jpeg)
                    case CameraNews() as news:
                        self._tell(news)
                    case seen:
                        self._hand_over(seen)
                        del seen
        return Ended()

    def _hand_over(self, seen: Input) -> None:
        """And wait until it is taken: frames are large, and must not pile up behind a busy loop."""
        self._saw_something = True
        self._seen.put(seen)
        while not (self._seen.empty() or self._stop.is_set()):
            self._taken.wait()
            self._taken.clear()

    def _tell(self, news: CameraNews) -> None:
        self._ever_worked |= news.working
        news = CameraNews(news.working, not self._ever_worked, news.words)
        changed, self._news = news != self._news, news
        if changed:
            log.warning("%s%s", "Camera: " * news.working, news.words)
        if changed or news.working:
            self._seen.put(news)


def _start(channel: socket.socket) -> "subprocess.Popen[bytes]":
    """A fresh Python, since a fork would inherit lgpio's thread in whatever state it was."""
    quiet = subprocess.DEVNULL  # libcamera prints many lines each time that it is tried
    return subprocess.Popen(
        [sys.executable, "-P", "-X", "no_debug_ranges", "-m", "tableside_firmware.camera.worker"],
        stdin=channel.fileno(),
        stdout=quiet,
        stderr=quiet,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), **_THRIFT},
        process_group=0,  # Ctrl-C is for the box, which then ends this
    )
