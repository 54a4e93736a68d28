"""A Raspberry Pi camera module, through picamera2."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from .source import CameraError, Shot

FULL_VIEW_MODES = {
    "ov5647": ((1296, 972), 10),
    "imx219": ((1640, 1232), 10),
    "imx477": ((2028, 1520), 12),
    "imx708": ((2304, 1296), 10),
}
"""Size and bit depth of each sensor's smallest uncropped mode.

Asking by size alone silently zooms in, and listing `sensor_modes` can run a Zero 2 W out of memory.
"""

MOST_PIXELS = 1_360_000
"""Over a sheet and a tray, about the three to a millimetre that the readers use. More only costs memory."""

FRAME_WAIT = 3.0
"""Seconds. With a loose cable nothing is raised, and a capture with no limit blocks for ever."""

FOCUS_WAIT = 5.0

_BUFFERS = 3
_MANUAL_FOCUS, _MANUAL_FLICKER = 0, 1
_CONTROL_DELAY = _BUFFERS + 4
"""Frames before a control shows in the pictures."""
_MOST_FRAMES = 40
_STEADY, _ROUNDING = 0.02, 0.1
_DIM = 33_000 * 8
"""Microseconds times gain, beyond which a rolling die is a smear or pips drown in noise."""
_LOOSE_CABLE = "the Pi camera sends no pictures; power off and reseat its cable at both ends"


class PiCamera:
    """The first Pi camera, seeing its whole field of view, focused once on the table."""

    live = True

    def __init__(self) -> None:
        self._camera = _open()
        self._closed = False
        model = str(self._camera.camera_properties.get("Model", "unknown"))
        self.name = f"Pi camera ({model})"
        try:
            self._configure(model)
            self._camera.start()
        except (RuntimeError, OSError) as error:
            self.close()
            raise CameraError(f"the Pi camera would not start ({error}); restart the Pi") from None
        self.motorised = "AfMode" in self._camera.camera_controls
        self.focus()
        self._opened = time.monotonic()

    def capture(self) -> Shot:
        with self._answering():
            frame = self._camera.capture_array("main", wait=FRAME_WAIT)
        return Shot(frame, time.monotonic() - self._opened)

    def focus(self) -> None:
        if self.motorised:
            with self._answering():
                self._camera.autofocus_cycle(wait=FOCUS_WAIT)
            if (position := self._metadata().get("LensPosition")) is not None:
                self._set(AfMode=_MANUAL_FOCUS, LensPosition=position)

    def free_exposure(self, mains_hz: int) -> None:
        self._set(AeEnable=True, ExposureTime=0, AnalogueGain=0.0, AwbEnable=True)  # 0 is automatic
        self._set(AeFlickerMode=_MANUAL_FLICKER, AeFlickerPeriod=_flicker_period(mains_hz))

    def hold_exposure(self, mains_hz: int) -> bool:
        self.free_exposure(mains_hz)
        settled, period = self._settled(), _flicker_period(mains_hz)
        light, microseconds = _light(settled), settled["ExposureTime"]
        if light >= period:  # or else the room is so bright that one period would burn the picture out
            microseconds = max(1, int(microseconds / period + _STEADY)) * period
        self._set(ExposureTime=microseconds, AnalogueGain=max(1.0, light / microseconds))
        if gains := settled.get("ColourGains"):
            self._set(AwbEnable=False, ColourGains=tuple(gains))
        for _ in range(_CONTROL_DELAY):
            held = self._metadata()
        return bool(abs(held["ExposureTime"] / microseconds - 1) <= _ROUNDING)

    def short_of_light(self) -> bool:
        return _light(self._metadata()) > _DIM

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            with suppress(RuntimeError, OSError):  # A camera that has failed may fail to close, too.
                self._camera.close()

    def _configure(self, model: str) -> None:
        sensor = model.split("_")[0]  # Such as imx708_wide_noir.
        if sensor in FULL_VIEW_MODES:
            size, bit_depth = FULL_VIEW_MODES[sensor]
            mode = {"output_size": size, "bit_depth": bit_depth}
        else:
            size = self._camera.sensor_resolution
            mode = {"output_size": size}
        # "RGB888" gives blue, green, red. A video configuration would cap the exposure at 33 ms.
        configuration = self._camera.create_preview_configuration(
            main={"size": frame_size(*size), "format": "RGB888"}, sensor=mode, buffer_count=_BUFFERS
        )
        self._camera.configure(configuration)

    def _settled(self) -> Any:
        """The metadata once automatic exposure and white balance have stopped moving."""
        before: list[float] = []
        for frame in range(_MOST_FRAMES):
            metadata = self._metadata()
            now = [_light(metadata), *metadata.get("ColourGains", ())]
            steady = all(abs(new - old) <= _STEADY * old for new, old in zip(now, before, strict=False))
            if steady and frame > _CONTROL_DELAY:
                break
            before = now
        return metadata

    def _metadata(self) -> Any:
        with self._answering():
            return self._camera.capture_metadata(wait=FRAME_WAIT)

    def _set(self, **controls: object) -> None:
        """Those that this camera has: any other is an error."""
        with self._answering():
            known = self._camera.camera_controls
            self._camera.set_controls({name: value for name, value in controls.items() if name in known})

    @contextmanager
    def _answering(self) -> Iterator[None]:
        if self._closed:
            raise CameraError("the Pi camera has been closed; open it again")
        try:
            yield
        except (TimeoutError, RuntimeError):
            self._camera.cancel_all_and_flush()  # or closing would wait on the capture that never finished
            self.close()
            raise CameraError(_LOOSE_CABLE) from None


def frame_size(width: int, height: int) -> tuple[int, int]:
    """For a sensor mode of this size. The camera's own hardware does the shrinking."""
    if width * height <= MOST_PIXELS:
        return width, height
    shrunk = int(math.sqrt(MOST_PIXELS * width / height)) // 32 * 32
    return shrunk, round(shrunk * height / width / 2) * 2


def _flicker_period(mains_hz: int) -> int:
    """In microseconds. A lamp flashes twice in each cycle."""
    return 500_000 // mains_hz


def _light(metadata: Any) -> float:
    return float(metadata["ExposureTime"] * metadata["AnalogueGain"])


def _open() -> Any:
    try:
        from picamera2 import Picamera2
    except ImportError:
        raise CameraError(
            "picamera2 cannot be imported; on a Pi, run `sudo apt install python3-picamera2` "
            "and make the venv with --system-site-packages"
        ) from None
    except ValueError:
        raise CameraError("picamera2 does not work with this numpy; remove the one pip installed") from None
    try:
        return Picamera2()
    except (RuntimeError, IndexError):  # Which of the two depends on the release.
        raise CameraError(
            "no Pi camera is free; close programs that use it, or power off and reseat its cable"
        ) from None
