"""What every source of frames offers."""

import re
from dataclasses import dataclass
from typing import Protocol, TypeAlias, runtime_checkable

import numpy as np
from numpy.typing import NDArray

Frame: TypeAlias = NDArray[np.uint8]
"""Height x width x 3, in OpenCV's blue, green, red order."""

SHARP = 0.4
"""The sharpness, from 0 to 1, of a picture that is fit to read."""


class CameraError(Exception):
    """No frame can be had. The message is one line that names the cause and the mend."""


class PictureError(CameraError):
    """A file cannot be read as a picture."""


class NoCamera(CameraError):
    """There is none of that kind, as against one that will not open."""


class Interrupted(CameraError):
    """No frame is coming just now. It comes back by itself, and a watcher must then start afresh."""


@dataclass(frozen=True)
class Shot:
    """A frame, and when it was taken, counted from the opening of its source."""

    frame: Frame
    seconds: float


class Camera(Protocol):
    name: str
    """For people, such as `Pi camera (imx708)`."""

    live: bool
    """A live camera never ends and drops the frames nobody asked for; a file gives every one."""

    def capture(self) -> Shot | None:
        """The next frame, or None at the end of a file or folder. Raises `CameraError`."""

    def close(self) -> None:
        """Let go of the device or file. Closing twice does no harm."""


@runtime_checkable
class Adjustable(Protocol):
    """A camera whose focus and exposure can be held, so that they do not chase hands.

    Every method raises `CameraError`.
    """

    motorised: bool

    def focus(self) -> None:
        """Focus on what is in view and stay there. A lens with no motor is left alone."""

    def free_exposure(self, mains_hz: int) -> None:
        """Let exposure and white balance follow the picture."""

    def hold_exposure(self, mains_hz: int) -> bool:
        """Let them settle and then lock them, to whole flashes of the lamps. False if that did not take."""

    def short_of_light(self) -> bool:
        """The picture may look bright, but only through a long exposure or a high gain."""


def is_device(source: str) -> bool:
    """Whether it names a camera, which may be plugged in later, and not a file or folder."""
    return bool(re.fullmatch(r"auto|pi|usb(:[0-9]{1,3})?", source)) or is_stream(source)


def is_stream(source: str) -> bool:
    return source.lower().startswith(("http://", "https://", "rtsp://"))


def without_secrets(source: str) -> str:
    """Of an address, only its scheme and its host: cameras take passwords before the host, and after it."""
    scheme, found, rest = source.partition("://") if "://" in source else ("", "", source)
    if not found and not re.match(r"[^/]*:.*@", source):
        return source
    return (
        scheme + found + re.split(r"[/?#;&]", rest.rpartition("@")[2])[0]
        if _host_is_plain(rest)
        else f"{scheme}{found}…"
    )


def _host_is_plain(rest: str) -> bool:
    """With an @ after a ? or an =, there is no telling the host from a part of a password."""
    return not re.search(r"[?=].*@", rest)
