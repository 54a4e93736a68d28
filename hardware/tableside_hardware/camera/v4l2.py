"""A webcam's own controls, on Linux. OpenCV can set some, but does not tell their ranges."""

import fcntl
import os
import struct
from contextlib import suppress

GAIN, MAINS = 0x00980913, 0x00980918
EXPOSURE_MODE, EXPOSURE = 0x009A0901, 0x009A0902
LENS, AUTOFOCUS = 0x009A090A, 0x009A090C

_QUERY, _GET, _SET = 0xC0445624, 0xC008561B, 0xC008561C
_DESCRIPTION, _VALUE = struct.Struct("II32siiiiI8x"), struct.Struct("Ii")
_DISABLED, _READ_ONLY = 1, 4


class Controls:
    """Of /dev/videoN. Webcams refuse things as they please, so nothing here raises."""

    def __init__(self, number: int) -> None:
        self._path = f"/dev/video{number}"

    def range(self, control: int) -> range:
        """Empty if the webcam has no such control."""
        if not (answer := self._ask(_QUERY, _DESCRIPTION.pack(control, 0, b"", 0, 0, 0, 0, 0))):
            return range(0)
        *_, least, most, step, _, flags = _DESCRIPTION.unpack(answer)
        return range(0) if flags & (_DISABLED | _READ_ONLY) else range(least, most + 1, max(1, step))

    def get(self, control: int) -> int | None:
        answer = self._ask(_GET, _VALUE.pack(control, 0))
        return int(_VALUE.unpack(answer)[1]) if answer else None

    def set(self, control: int, value: int) -> bool:
        return bool(self._ask(_SET, _VALUE.pack(control, value)))

    def _ask(self, request: int, question: bytes) -> bytes:
        with suppress(OSError):
            device = os.open(self._path, os.O_RDWR | os.O_NONBLOCK)
            try:
                return fcntl.ioctl(device, request, question)
            finally:
                os.close(device)
        return b""
