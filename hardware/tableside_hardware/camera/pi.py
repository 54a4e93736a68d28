"""A Raspberry Pi camera module, through picamera2."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from .adjuster import Adjuster
from .controls import LensRange, flash_length, time_and_gain
from .libcamera import explaining, open_module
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

FRAME_MICROSECONDS = 50_000
"""Twenty frames a second. It is whole flashes at both 50 and 60 Hz, so bands of flicker do not roll."""

LENS = LensRange(least=0, most=10, step=0.7, first=2.9)
"""In dioptres. It starts at about the height of the stand."""

FOCUSED_FAR = ("ov5647",)
"""Sensors whose module has its lens fixed for a metre and beyond."""

_BUFFERS = 3
_MANUAL_FOCUS, _MANUAL_FLICKER, _FAST_DENOISING = 0, 1, 1
_SHORTEST, _LONGEST, _MOST_GAIN = 100, 42_000, 12
_COLOUR_GAINS = (0.8, 5.0)
_DIM = 33_000 * 8
"""Microseconds times gain, beyond which a rolling die is a smear or pips drown in noise."""
_LOOSE_CABLE = "the Pi camera sends no pictures; power off and reseat its cable at both ends"


class PiCamera:
    """The first Pi camera, seeing its whole field of view, focused on the table."""

    live = True

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._camera, self._clock, self._opened = open_module(), clock, clock()
        self._closed = False
        model = str(self._camera.camera_properties.get("Model", "unknown"))
        self.name = f"Pi camera ({model})"
        try:
            with explaining("the Pi camera would not start", "restart the Pi"):
                self._configure(model)
                self._camera.start()
        except CameraError:
            self.close()
            raise
        self.motorised = "LensPosition" in self._camera.camera_controls
        self.lens = LENS if self.motorised else None
        self.focused_far = model in FOCUSED_FAR and not self.motorised
        self._light: float | None = None
        self._colours: tuple[float, float] | None = None
        """As they were last set. Each is None while the camera sees to it."""
        self._following_colours = True
        self.adjuster = Adjuster(self)
        if self.motorised:
            self.move_lens(LENS.first)
            self.focus()

    def capture(self) -> Shot:
        with self._answering():
            frame = self._camera.capture_array("main", wait=FRAME_WAIT)
        return Shot(frame, self._clock() - self._opened)

    def focus(self) -> None:
        self.adjuster.set_focus(self.capture)

    def free_exposure(self, mains_hz: int) -> None:
        self._light = None
        self._set(AeEnable=True, ExposureTime=0, AnalogueGain=0.0)  # 0 is automatic
        self._set(AeFlickerMode=_MANUAL_FLICKER, AeFlickerPeriod=flash_length(mains_hz))
        self.follow_colours(True)

    def hold_exposure(self, mains_hz: int) -> bool:
        self.follow_colours(True)
        self.adjuster.set_exposure(self.capture, mains_hz)
        self._await_colours()
        self.follow_colours(False)
        return self.holds_exposure

    @property
    def holds_exposure(self) -> bool:
        return self._light is not None

    def short_of_light(self) -> bool:
        return self._present_light() > _DIM

    def short_of_a_flash(self, mains_hz: int) -> bool:
        return self._present_light() < 0.95 * flash_length(mains_hz)

    def scale_exposure(self, factor: float, mains_hz: int) -> float:
        known = self._camera.camera_controls
        if not {"ExposureTime", "AnalogueGain"} <= known.keys():
            return 1
        before, most_gain = self._present_light(), min(known["AnalogueGain"][1], _MOST_GAIN)
        microseconds, gain = time_and_gain(max(before * factor, _SHORTEST), mains_hz, _LONGEST, most_gain)
        self._set(ExposureTime=microseconds, AnalogueGain=gain)
        self._light = microseconds * gain
        return self._light / before

    def scale_colours(self, blue: float, red: float) -> bool:
        if not (before := self._colours or self._metadata().get("ColourGains")):
            return False
        least, most = _COLOUR_GAINS
        red, blue = (min(max(gain, least), most) for gain in (before[0] * red, before[1] * blue))
        self._set(AwbEnable=False, ColourGains=(red, blue))
        self._colours, self._following_colours = (red, blue), False
        return not all(math.isclose(*pair, rel_tol=0.03) for pair in zip(before, self._colours, strict=True))

    def follow_colours(self, following: bool) -> None:
        if following != self._following_colours:
            self._set(AwbEnable=following)
            self._colours, self._following_colours = None, following

    def move_lens(self, position: float) -> None:
        if not self._closed:
            self._set(AfMode=_MANUAL_FOCUS, LensPosition=float(position))

    def share_of_view(self) -> float | None:
        """Of the sensor, that the frames show."""
        crop, sensor = (
            self._metadata().get("ScalerCrop"),
            self._camera.camera_properties.get("PixelArraySize"),
        )
        return float(math.prod(crop[2:]) / math.prod(sensor)) if crop and sensor else None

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
        configuration = self._camera.create_preview_configuration(
            main={"size": frame_size(*size), "format": "RGB888"},  # which gives blue, green, red
            raw=None,
            sensor=mode,
            buffer_count=_BUFFERS,
            controls=self._known(
                FrameDurationLimits=(FRAME_MICROSECONDS, FRAME_MICROSECONDS),
                NoiseReductionMode=_FAST_DENOISING,
            ),
        )
        self._camera.configure(configuration)

    def _await_colours(self) -> None:
        """The camera's white balance closes a twentieth of its error in a frame, so compare whole seconds."""
        before = (0.0, 0.0)
        for _ in range(10):
            for _ in range(1_000_000 // FRAME_MICROSECONDS):
                now = self._metadata().get("ColourGains", before)
            if all(math.isclose(*pair, rel_tol=0.01) for pair in zip(before, now, strict=True)):
                return
            before = now

    def _present_light(self) -> float:
        """Microseconds times gain."""
        if self._light:
            return self._light
        metadata = self._metadata()
        return float(metadata["ExposureTime"] * metadata["AnalogueGain"])

    def _metadata(self) -> Any:
        with self._answering():
            return self._camera.capture_metadata(wait=FRAME_WAIT)

    def _set(self, **controls: object) -> None:
        with self._answering():
            self._camera.set_controls(self._known(**controls))

    def _known(self, **controls: object) -> dict[str, object]:
        """Those that this camera has: any other is an error."""
        return {name: value for name, value in controls.items() if name in self._camera.camera_controls}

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
