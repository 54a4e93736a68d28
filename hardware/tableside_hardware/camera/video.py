"""A video file, through OpenCV."""

import math
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import cv2
import numpy as np

from .source import CameraError, Frame, Shot

_LOG_SILENT = 0
_TEXT_CODEC = cv2.VideoWriter.fourcc(*"ansi")
"""FFmpeg will play a text file, as a film of a terminal."""


@contextmanager
def quietly() -> Iterator[None]:
    """Keep OpenCV's and FFmpeg's own complaints off the terminal; ours say more."""
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    level = cv2.setLogLevel(_LOG_SILENT)
    try:
        yield
    finally:
        cv2.setLogLevel(level)


def read_frame(capture: cv2.VideoCapture) -> Frame | None:
    with quietly():
        got, frame = capture.read()
    return np.asarray(frame, np.uint8) if got else None


class VideoFile:
    """A video, with its own times; `fps` serves only for a file that states none."""

    live = False

    def __init__(self, path: Path, fps: float = 10) -> None:
        self.name = f"video {path}"
        with quietly():
            # An absolute path cannot be mistaken for one of FFmpeg's addresses.
            self._capture = cv2.VideoCapture(str(path.resolve()), cv2.CAP_FFMPEG)
        self._first = (
            None if self._capture.get(cv2.CAP_PROP_FOURCC) == _TEXT_CODEC else read_frame(self._capture)
        )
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
        frame = read_frame(self._capture)
        if frame is None:
            return None
        # Phones film at a varying rate, so a frame's own time is better than a count of frames.
        stamp = self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
        self._seconds = stamp if stamp > self._seconds else self._seconds + self._step
        return Shot(frame, self._seconds)

    def close(self) -> None:
        self._first = None
        self._capture.release()
