"""A Raspberry Pi camera module, through picamera2."""

import time
from contextlib import suppress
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

FRAME_WAIT = 3.0
"""Seconds. With a loose cable nothing is raised, and a capture with no limit blocks for ever."""

FOCUS_WAIT = 5.0

_WIDEST_FRAME = 2304
_BUFFERS = 3
_MANUAL_FOCUS = 0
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
            self._hold_focus()
        except TimeoutError:
            raise self._give_up() from None
        except (RuntimeError, OSError) as error:
            self.close()
            raise CameraError(f"the Pi camera would not start ({error}); restart the Pi") from None
        self._opened = time.monotonic()

    def capture(self) -> Shot:
        if self._closed:
            raise CameraError("the Pi camera has been closed; open it again")
        try:
            frame = self._camera.capture_array("main", wait=FRAME_WAIT)
        except (TimeoutError, RuntimeError):
            raise self._give_up() from None
        return Shot(frame, time.monotonic() - self._opened)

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
            width, height = self._camera.sensor_resolution
            mode = {"output_size": (width, height)}
            shrink = min(1.0, _WIDEST_FRAME / width)
            size = (int(width * shrink) // 2 * 2, int(height * shrink) // 2 * 2)
        # "RGB888" gives blue, green, red. A video configuration would cap the exposure at 33 ms.
        configuration = self._camera.create_preview_configuration(
            main={"size": size, "format": "RGB888"}, sensor=mode, buffer_count=_BUFFERS
        )
        self._camera.configure(configuration)

    def _hold_focus(self) -> None:
        """Focus on the table and stay there, so that the lens does not chase hands."""
        if "AfMode" not in self._camera.camera_controls:
            return
        self._camera.autofocus_cycle(wait=FOCUS_WAIT)
        position = self._camera.capture_metadata(wait=FRAME_WAIT).get("LensPosition")
        if position is not None:
            self._camera.set_controls({"AfMode": _MANUAL_FOCUS, "LensPosition": position})

    def _give_up(self) -> CameraError:
        # Closing would wait on the capture that never finished.
        self._camera.cancel_all_and_flush()
        self.close()
        return CameraError(_LOOSE_CABLE)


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
