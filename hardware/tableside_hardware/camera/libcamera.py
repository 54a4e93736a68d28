"""Finds a camera module in libcamera's list, and passes on what libcamera says when it will not open."""

import os
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from .source import CameraError, NoCamera

_STANDARD_ERROR = 2
_COMPLAINT = re.compile(r"(?:ERROR|FATAL) +\S+ +\S+:\d+ +(.+)")
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")


def open_module() -> Any:
    """A `Picamera2`. Raises `CameraError`."""
    try:
        from picamera2 import Picamera2
    except ImportError as error:
        if error.name != "picamera2":
            mend = "run sudo apt update && sudo apt full-upgrade"
            raise CameraError(f"picamera2 will not load ({error}); {mend}") from None
        raise NoCamera(
            "picamera2 cannot be imported; on a Pi, run `sudo apt install python3-picamera2` "
            "and make the venv with --system-site-packages"
        ) from None
    except ValueError:
        raise CameraError("picamera2 does not work with this numpy; remove the one pip installed") from None
    with explaining(
        "the Pi camera will not open", "close programs that use it, or power off and reseat its cable"
    ):
        # Asked for a camera that is not there, picamera2 leaks a file descriptor, or opens a webcam.
        for number, listed in enumerate(Picamera2.global_camera_info()):
            if "/usb" not in listed["Id"]:
                return Picamera2(number)
        raise NoCamera("no Pi camera was found; power off and reseat its cable at both ends")


@contextmanager
def explaining(trouble: str, mend: str) -> Iterator[None]:
    """Turns picamera2's errors into ours. libcamera gives the cause only on standard error."""
    with tempfile.TemporaryFile() as said:
        terminal = os.dup(_STANDARD_ERROR)
        os.dup2(said.fileno(), _STANDARD_ERROR)
        try:
            yield
        except (RuntimeError, IndexError, OSError, NoCamera) as error:
            said.seek(0)
            complaint = _COMPLAINT.search(_COLOUR.sub("", said.read().decode(errors="replace")))
            if isinstance(error, NoCamera) and not complaint:
                raise
            cause = complaint[1] if complaint else str(error.__cause__ or error)
            raise CameraError(f"{trouble} ({' '.join(cause.replace(';', ',').split())}); {mend}") from None
        finally:
            os.dup2(terminal, _STANDARD_ERROR)
            os.close(terminal)
