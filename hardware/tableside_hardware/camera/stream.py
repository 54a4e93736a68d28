"""An MJPEG or RTSP stream, as webcam apps give."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Condition, Event, Thread

import cv2
import numpy as np

from .source import CameraError, Frame, Interrupted, Shot, without_secrets
from .video import quietly

OPEN_SECONDS, SILENT_SECONDS, RETRY_SECONDS = 5, 1.5, 0.5
LONGEST_SIDE = 1920
_OPTIONS = "OPENCV_FFMPEG_CAPTURE_OPTIONS"
_AT_ONCE = "rtsp_transport;tcp|analyzeduration;100000|protocol_whitelist;http,https,tls,tcp,rtsp,rtp,udp"
"""Left to itself, FFmpeg studies five seconds of a stream before it gives the first frame."""


class Stream:
    """A thread takes every frame as it comes, so that none is old by the time that it is read."""

    live = True

    def __init__(self, address: str) -> None:
        self.name, self._address = f"the stream at {without_secrets(address)}", address
        self._began, self._arrived, self._closed = time.monotonic(), Condition(), Event()
        self._newest: Shot | None = None
        self._broken = False
        if (capture := self._open()) is None:
            mend = "check the address and any password, and that its app is running"
            raise CameraError(f"{self.name} does not answer; {mend}")
        self._thread = Thread(target=self._follow, args=(capture,), name="stream", daemon=True)
        self._thread.start()

    def capture(self) -> Shot:
        with self._arrived:
            self._arrived.wait_for(lambda: self._newest or self._broken, SILENT_SECONDS)
            shot, broken, self._newest, self._broken = self._newest, self._broken, None, False
        if broken or shot is None:
            raise Interrupted(f"the stream has stopped; trying {without_secrets(self._address)} again")
        return shot

    def close(self) -> None:
        self._closed.set()
        self._thread.join(OPEN_SECONDS)  # Python may crash if it ends while FFmpeg is at work

    def _open(self) -> cv2.VideoCapture | None:
        limits = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, 1000 * OPEN_SECONDS, cv2.CAP_PROP_READ_TIMEOUT_MSEC, 3000]
        with quietly(), _ffmpeg_options():
            capture = cv2.VideoCapture(
                self._address.encode(errors="replace").decode(), cv2.CAP_FFMPEG, limits
            )
        return capture if capture.isOpened() else None

    def _follow(self, capture: cv2.VideoCapture | None) -> None:
        while not self._closed.is_set():
            if capture is None:
                capture = None if self._closed.wait(RETRY_SECONDS) else self._open()
                continue
            with quietly():
                got, frame = capture.read()
            with self._arrived:
                seconds = time.monotonic() - self._began
                self._newest = Shot(_shrunk(np.asarray(frame, np.uint8)), seconds) if got else None
                self._broken |= not got
                self._arrived.notify()
            capture = capture if got else None


@contextmanager
def _ffmpeg_options() -> Iterator[None]:
    """OpenCV takes them only from the environment. The player's own stand."""
    if ours := _OPTIONS not in os.environ:
        os.environ[_OPTIONS] = _AT_ONCE
    try:
        yield
    finally:
        if ours:
            os.environ.pop(_OPTIONS, None)


def _shrunk(frame: Frame) -> Frame:
    if (scale := LONGEST_SIDE / max(frame.shape)) >= 1:
        return frame
    return np.asarray(cv2.resize(frame, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA), np.uint8)
