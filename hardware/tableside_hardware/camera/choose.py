"""Opening the source a player names, or finding one."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from os import PathLike, fspath
from pathlib import Path

from .folder import FrameFolder
from .pi import PiCamera
from .pictures import HEIC_SUFFIXES, SUFFIXES
from .source import Camera, CameraError, NoCamera, is_stream, without_secrets
from .stream import Stream
from .video import VideoFile
from .webcam import Webcam

WEBCAMS_TRIED = 10
"""On a Pi, the numbers from 10 up belong to its own video hardware."""
NONE_FOUND = "no camera was found; plug in a webcam, or power off and reseat the camera's cable"


def open_camera(source: str | PathLike[str], fps: float = 10) -> Camera:
    """Open "auto", "pi", "usb", "usb:N", a stream, a video file or a folder of frames. Raises `CameraError`.

    `fps` is the rate of a folder, or of a video that states none.
    """
    if isinstance(source, int):
        raise TypeError(f'a source is text or a path: webcam {source} is "usb:{source}"')
    if (source := fspath(source)) == "auto":
        return _first_of((PiCamera, _first_webcam), NONE_FOUND)
    if source == "pi":
        return PiCamera()
    if source == "usb":
        return _first_webcam()
    if numbered := re.fullmatch(r"usb:([0-9]{1,3})", source):
        return Webcam(int(numbered[1]))
    if is_stream(source):
        return Stream(source)
    path = Path(source)
    if not source or not path.exists():
        mend = "give pi, usb, usb:N, a path, or an http or rtsp address"
        raise CameraError(f"there is no camera, file or folder '{without_secrets(source)}'; {mend}")
    if path.is_dir():
        return FrameFolder(path, fps)
    if path.suffix.lower() in (SUFFIXES | HEIC_SUFFIXES) - {".gif"}:
        raise CameraError(f"{path} is a single picture; give a video or a folder of frames")
    return VideoFile(path, fps)


def find_camera() -> Camera | None:
    """The Pi camera, or else a webcam, or else None."""
    with suppress(CameraError):
        return open_camera("auto")
    return None


def _first_webcam() -> Camera:
    openers = (partial(Webcam, number) for number in range(WEBCAMS_TRIED))
    return _first_of(openers, "no USB webcam was found; plug one in")


def _first_of(openers: Iterable[Callable[[], Camera]], none_found: str) -> Camera:
    """If none opens, the error is that of the first camera that is there."""
    trouble = ""
    for opener in openers:
        try:
            return opener()
        except NoCamera:
            pass
        except CameraError as error:
            trouble = trouble or str(error)
    raise CameraError(trouble) if trouble else NoCamera(none_found)
