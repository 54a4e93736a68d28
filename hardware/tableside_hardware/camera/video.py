"""A video file, through OpenCV."""

import math
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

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
        try:
            self._file = path.open("rb")
        except OSError as error:
            raise CameraError(f"{path} cannot be opened ({error.strerror}); check its permissions") from None
        with quietly():
            # Not by name: FFmpeg may take that for an address, and OpenCV crashes unless it is UTF-8.
            self._capture = cv2.VideoCapture(f"/dev/fd/{self._file.fileno()}", cv2.CAP_FFMPEG)
        self._capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
        codec = self._capture.get(cv2.CAP_PROP_FOURCC)
        self._first = None if codec == _TEXT_CODEC else read_frame(self._capture)
        if self._first is None:
            cause = _why_unread(codec, self._file)
            self.close()
            raise CameraError(f"{path} {cause}")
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
        self._file.close()


def _why_unread(codec: float, file: BinaryIO) -> str:
    if codec == cv2.VideoWriter.fourcc(*"AV01"):
        return "is in the AV1 codec, which OpenCV cannot play; convert it to H.264"
    if file.seekable() and os.pread(file.fileno(), 4, 4) == b"ftyp":
        return "is cut short or damaged; copy it again from the original"
    return "is not a video, or is damaged; give an MP4, an AVI or a folder of frames"
