"""A USB webcam, through OpenCV."""

import os
import sys
import time
from collections.abc import Callable
from pathlib import Path

import cv2

from .adjuster import Adjuster
from .source import CameraError, Frame, NoCamera, Shot
from .video import quietly, read_frame
from .webcam_controls import WebcamControls

WEBCAM_SIZE, WEBCAM_RATE = (1280, 720), 20
"""Asked for, not insisted on: the driver takes the nearest that it has."""
DEVICES = Path("/dev")

_TRIES = 3
"""A webcam drops the odd frame, above all just after it is opened."""


class Webcam:
    """A USB webcam; on Linux, number N is /dev/videoN."""

    live = True

    def __init__(self, number: int = 0, clock: Callable[[], float] = time.monotonic) -> None:
        self.name = f"USB webcam {number}"
        with quietly():
            self._capture = cv2.VideoCapture(number, cv2.CAP_V4L2 if sys.platform == "linux" else cv2.CAP_ANY)
            if not self._capture.isOpened():
                raise self._refusal(number)
            # Uncompressed, USB 2 carries only a few frames a second at this size.
            self._capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
            self._capture.set(cv2.CAP_PROP_FRAME_WIDTH, WEBCAM_SIZE[0])
            self._capture.set(cv2.CAP_PROP_FRAME_HEIGHT, WEBCAM_SIZE[1])
            self._capture.set(cv2.CAP_PROP_FPS, WEBCAM_RATE)
            # A queue of frames would show the table as it was, not as it is.
            self._capture.set(cv2.CAP_PROP_BUFFERSIZE, 1)
        self._clock, self._opened = clock, clock()
        self._controls = WebcamControls(number)
        self.adjuster = Adjuster(self._controls) if self._controls.any else None
        try:
            self.capture()  # Some devices open and never give a picture, such as a Pi's video encoders.
        except CameraError:
            self.close()
            raise

    def capture(self) -> Shot:
        for _ in range(_TRIES):
            if (frame := read_frame(self._capture)) is not None:
                return Shot(self._in_rows(frame), self._clock() - self._opened)
        raise CameraError(f"{self.name} sends no pictures; unplug it and plug it in again")

    def put_back(self) -> None:
        """A webcam keeps its controls for the next program, so leave them as they were. For any thread."""
        self._controls.put_back()

    def close(self) -> None:
        self.put_back()
        self._capture.release()

    def _in_rows(self, frame: Frame) -> Frame:
        """From a device that itself sends blue, green and red, OpenCV 4.11 gives one long row of bytes."""
        if frame.ndim == 3:
            return frame
        sides = (cv2.CAP_PROP_FRAME_HEIGHT, cv2.CAP_PROP_FRAME_WIDTH)
        height, width = (int(self._capture.get(side)) for side in sides)
        if frame.size != height * width * 3:
            raise CameraError(f"{self.name} sends pictures in a form that cannot be read; use another")
        return frame.reshape(height, width, 3)

    def _refusal(self, number: int) -> CameraError:
        device = DEVICES / f"video{number}"
        if not device.exists() or not _is_usb(number):
            return NoCamera(f"{self.name} cannot be opened; plug it in, and close programs that use it")
        if not os.access(device, os.R_OK | os.W_OK):
            return CameraError(
                f"{self.name} is not yours to use; run sudo usermod -aG video $USER, and restart"
            )
        return CameraError(f"{self.name} cannot be opened; close programs that use it")


def _is_usb(number: int) -> bool:
    """The low numbers also go to a Pi's camera port."""
    return "/usb" in os.path.realpath(DEVICES.parent / f"sys/class/video4linux/video{number}")
