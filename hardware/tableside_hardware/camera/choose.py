"""Opening the source a player names, or finding one."""

import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from .folder import FrameFolder
from .pi import PiCamera
from .pictures import HEIC_SUFFIXES, SUFFIXES
from .source import Camera, CameraError
from .video import VideoFile, Webcam

WEBCAMS_TRIED = 10
"""On a Pi, the numbers from 10 up belong to its own video hardware."""


def open_camera(source: str, fps: float = 10) -> Camera:
    """Open "auto", "pi", "usb", "usb:N", a video file or a folder of frames. Raises `CameraError`.

    `fps` is the rate of a folder, or of a video that states none.
    """
    if source == "auto":
        if camera := find_camera():
            return camera
        raise CameraError("no camera was found; plug in a webcam, or power off and reseat the camera's cable")
    if source == "pi":
        return PiCamera()
    if source == "usb":
        return _first_webcam()
    if numbered := re.fullmatch(r"usb:([0-9]{1,3})", source):
        return Webcam(int(numbered[1]))
    path = Path(source)
    if not source or not path.exists():
        raise CameraError(f"there is no camera, file or folder '{source}'; give pi, usb, usb:N or a path")
    if path.is_dir():
        return FrameFolder(path, fps)
    if path.suffix.lower() in (SUFFIXES | HEIC_SUFFIXES) - {".gif"}:
        raise CameraError(f"{path} is a single picture; give a video or a folder of frames")
    return VideoFile(path, fps)


def is_device(source: str) -> bool:
    """Whether it names a camera, which may be plugged in later, and not a file or folder."""
    return bool(re.fullmatch(r"auto|pi|usb(:[0-9]{1,3})?", source))


def find_camera() -> Camera | None:
    """The Pi camera, or else a webcam, or else None."""
    openers: tuple[Callable[[], Camera], ...] = (PiCamera, _first_webcam)
    for opener in openers:
        with suppress(CameraError):
            return opener()
    return None


def _first_webcam() -> Camera:
    for number in range(WEBCAMS_TRIED):
        with suppress(CameraError):
            return Webcam(number)
    raise CameraError("no USB webcam was found; plug one in, and close programs that use it")
