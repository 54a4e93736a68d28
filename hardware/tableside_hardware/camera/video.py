"""The two sources that OpenCV opens: a USB webcam and a video file."""

import math
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import cv2
import numpy as np

from .source import CameraError, Frame, Shot

WEBCAM_SIZE = (1280, 720)
"""Asked for, not insisted on: the driver takes the nearest size it has."""

_WEBCAM_TRIES = 3
"""A webcam drops the odd frame, above all just after it is opened."""

_LOG_SILENT = 0
_TEXT_CODEC = cv2.VideoWriter.fourcc(*"ansi")
"""FFmpeg will play a text file, as a film of a terminal."""


@contextmanager
def _quietly() -> Iterator[None]:
    """Keep OpenCV's and FFmpeg's own complaints off the terminal; ours say more."""
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    level = cv2.setLogLevel(_LOG_SILENT)
    try:
        yield
    finally:
        cv2.setLogLevel(level)


def _read(capture: cv2.VideoCapture) -> Frame | None:
    with _quietly():
        got, frame = capture.read()
    return np.asarray(frame, np.uint8) if got else None


class Webcam:
    """A USB webcam; on Linux, number N is /dev/videoN."""

    live = True

    def __init__(self, number: int = 0) -> None:
        self.name = f"USB webcam {number}"
        with _quietly():
            self._capture = cv2.VideoCapture(number, cv2.CAP_V4L2 if sys.platform == "linux" else cv2.CAP_ANY)
            if not self._capture.isOpened():
                raise CameraError(f"{self.name} cannot be opened; plug it in, and close programs that use it")
            # Uncompressed, USB 2 carries only a few frames a second at this size.
            self._capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
            self._capture.set(cv2.CAP_PROP_FRAME_WIDTH, WEBCAM_SIZE[0])
            self._capture.set(cv2.CAP_PROP_FRAME_HEIGHT, WEBCAM_SIZE[1])
            # A queue of frames would show the table as it was, not as it is.
            self._capture.set(cv2.CAP_PROP_BUFFERSIZE, 1)
        self._opened = time.monotonic()
        try:
            self.capture()  # Some devices open and never give a picture, such as a Pi's video encoders.
        except CameraError:
            self.close()
            raise

    def capture(self) -> Shot:
        for _ in range(_WEBCAM_TRIES):
            if (frame := _read(self._capture)) is not None:
                return Shot(frame, time.monotonic() - self._opened)
        raise CameraError(f"{self.name} sends no pictures; unplug it and plug it in again")

    def close(self) -> None:
        self._capture.release()


class VideoFile:
    """A video, with its own times; `fps` serves only for a file that states none."""

    live = False

    def __init__(self, path: Path, fps: float = 10) -> None:
        self.name = f"video {path}"
        with _quietly():
            # An absolute path cannot be mistaken for one of FFmpeg's addresses.
            self._capture = cv2.VideoCapture(str(path.resolve()), cv2.CAP_FFMPEG)
        self._first = None if self._capture.get(cv2.CAP_PROP_FOURCC) == _TEXT_CODEC else _read(self._capture)
        if self._first is None:
            self.close()
            raise CameraError(
                f"{path} is not a video, or is damaged; give an MP4, an AVI or a folder of frames"
            )
        stated = self._capture.get(cv2.CAP_PROP_FPS)
        self._step = 1 / (stated if math.isfinite(stated) and stated > 0 else fps)
        self._seconds = 0.0

    def capture(self) -> Shot | None:
        if self._first is not None:
            first, self._first = self._first, None
            return Shot(first, 0.0)
        frame = _read(self._capture)
        if frame is None:
            return None
        # Phones film at a varying rate, so a frame's own time is better than a count of frames.
        stamp = self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
        self._seconds = stamp if stamp > self._seconds else self._seconds + self._step
        return Shot(frame, self._seconds)

    def close(self) -> None:
        self._first = None
        self._capture.release()
