"""A stand-in for a webcam: OpenCV's capture and V4L2's controls in one."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from unittest.mock import patch

from tableside_hardware.camera import v4l2
from tools.soak_camera.room import DAYLIGHT, Room

AUTOMATIC, DELAY = 3, 4
RANGES = {
    v4l2.EXPOSURE_MODE: range(4),
    v4l2.EXPOSURE: range(3, 2048),
    v4l2.GAIN: range(256),
    v4l2.MAINS: range(3),
    v4l2.AUTOFOCUS: range(2),
    v4l2.LENS: range(0, 251, 5),
}
DIOPTRES, BLUR = 0.05, 2.0
"""For each unit of the lens, and pixels for each dioptre."""


class UsbCamera:
    """What it reports of its automatic settings is stale, and its gain has a scale of its own."""

    def __init__(self, room: Room, rate: float = 1) -> None:
        self.room, self.ranges, self._rate = room, dict(RANGES), rate
        self.values = dict(zip(RANGES, (AUTOMATIC, 156, 0, 2, 1, 0), strict=True))
        self.obeys = True
        self._on_the_way = deque([dict(self.values)] * round(DELAY / rate))
        self._light, self._balance = 20_000.0, DAYLIGHT

    @contextmanager
    def installed(self) -> Iterator["UsbCamera"]:
        with (
            patch("cv2.VideoCapture", return_value=_Capture(self)),
            patch.object(v4l2, "Controls", return_value=self),
        ):
            yield self

    def range(self, control):
        return self.ranges.get(control, range(0))

    def get(self, control):
        return self.values[control] if control in self.ranges else None

    def set(self, control, value):
        automatic = {
            v4l2.EXPOSURE: self.values[v4l2.EXPOSURE_MODE] == AUTOMATIC,
            v4l2.LENS: self.values[v4l2.AUTOFOCUS],
        }
        if allowed := value in self.range(control) and not automatic.get(control):
            self.values[control] = value
        return allowed

    def frame(self):
        room, now = self.room, self._on_the_way.popleft()
        self._on_the_way.append(dict(self.values) if self.obeys else now)
        room.pass_time(0.1)
        if now[v4l2.EXPOSURE_MODE] == AUTOMATIC:
            self._light = min(self._light * (0.2 / (room.statistics(self._light).mean() + 1e-4)) ** 0.2, 4e5)
            microseconds, gain = min(self._light, 30_000), max(1, self._light / 30_000)
        else:
            microseconds, gain = now[v4l2.EXPOSURE] * 100, 1 + now[v4l2.GAIN] / 40
        share = 0.1 * self._rate
        self._balance = tuple(
            old + (new - old) * share for old, new in zip(self._balance, room.tint, strict=True)
        )
        blur = 0 if now[v4l2.AUTOFOCUS] else BLUR * abs(now[v4l2.LENS] * DIOPTRES - room.dioptres)
        return room.photograph(microseconds, gain, self._balance, blur, "webcam")


class _Capture:
    def __init__(self, camera: UsbCamera) -> None:
        self._camera = camera

    def isOpened(self):
        return True

    def set(self, name, value):
        return True

    def read(self):
        return True, self._camera.frame()

    def release(self):
        pass
