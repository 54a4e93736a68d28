"""A stand-in for picamera2, as awkward as its source and libcamera's say that the real one is.

tests/system checks its signatures against the real class.
"""

import os
import sys
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from types import SimpleNamespace
from unittest.mock import patch

import numpy as np

from tools.soak_camera.room import Room


@dataclass(frozen=True)
class Module:
    model: str
    sensor: tuple[int, int]
    fastest: int
    """Frames a second."""
    most_gain: float
    blur: float = 0
    """Pixels for each dioptre out of focus, from its aperture. 0 if it has no motor."""


MODULES = {
    "module-1": Module("ov5647", (2592, 1944), 43, 64),
    "module-2": Module("imx219", (3280, 2464), 41, 10.7),
    "module-3": Module("imx708", (4608, 2592), 56, 16, blur=3.1),
    "wide": Module("imx708_wide", (4608, 2592), 56, 16, blur=0.8),
}
WEBCAM = {"Model": "HD Webcam", "Id": "/base/scb/pcie@7d500000/pci@0,0/usb@0,0-1.3:1.0-046d:0825"}
SENSOR_GAINS = (2.1, 1.6)
"""Red and blue, for daylight."""
DELAY, START_UP = 7, 5
"""Frames."""
EXPOSURE_RATE, COLOUR_RATE, LENS_RATE = 0.2, 0.05, 1.5
"""For each run of the algorithms: shares of the error, and dioptres."""
BUSY = "[0:01:{:02}.1] [812] ERROR V4L2 v4l2_device.cpp:390 Unable to set controls: Device or resource busy\n"


class Pi:
    """A board, and what is plugged into it. `rate` scales how fast everything in the camera answers."""

    def __init__(
        self,
        room: Room,
        module: str | None = "module-3",
        board: str = "pi-4",
        rate: float = 1,
        webcams: int = 0,
    ) -> None:
        self.room, self.module, self.board, self.rate = room, module and MODULES[module], board, rate
        self.webcams = webcams
        self.busy = self.lens_stuck = self.cable_loose = False
        self.frames_missed = 0
        """Between one capture and the next, as when reading is slow."""
        self.leaked = 0
        self.camera: Picamera2 | None = None

    @contextmanager
    def installed(self) -> Iterator["Pi"]:
        """Makes `import picamera2` bring it."""
        module = SimpleNamespace(Picamera2=type("Picamera2", (Picamera2,), {"pi": self}))
        with patch.dict(sys.modules, picamera2=module):
            yield self


class Picamera2:
    pi: Pi

    @classmethod
    def global_camera_info(cls):
        modules = (
            [{"Model": cls.pi.module.model, "Id": "/base/soc/i2c0mux/i2c@1/imx@1a"}] if cls.pi.module else []
        )
        return modules + [WEBCAM] * cls.pi.webcams

    def __init__(self, camera_num=0):
        pi, listed = self.pi, self.global_camera_info()
        if camera_num >= len(listed) or pi.busy:
            pi.leaked += 1
            os.write(2, BUSY.format(pi.leaked % 60).encode() if pi.busy else b"")
            raise RuntimeError("Camera __init__ sequence did not complete.")
        pi.camera, self._is_webcam = self, listed[camera_num] is WEBCAM
        module = MODULES["module-2"] if self._is_webcam else pi.module
        self.sensor_resolution = module.sensor
        self.camera_properties = {"Model": listed[camera_num]["Model"], "PixelArraySize": module.sensor}
        names = (
            "AeEnable ExposureTime AeFlickerMode AeFlickerPeriod AwbEnable ColourGains FrameDurationLimits"
        )
        names += " NoiseReductionMode" + " AfMode LensPosition" * bool(module.blur)
        self.camera_controls = dict.fromkeys(names.split(), (0, 1, 0))
        self.camera_controls["AnalogueGain"] = (1.0, module.most_gain, 1.0)
        self.controls, self.configuration, self.closed = {}, None, False
        self.microseconds, self.gain, self.colours, self.lens = 20_000.0, 1.0, SENSOR_GAINS, 1.0
        self._module, self._frames, self._since_algorithms = module, 0, 1.0
        self._on_the_way = deque({} for _ in range(round(DELAY / pi.rate)))

    def create_preview_configuration(self, main=None, *, raw=(), buffer_count=4, controls=None, sensor=None):
        controls = {"FrameDurationLimits": (100, 83_333)} | (controls or {})
        return {
            "main": main,
            "raw": raw,
            "sensor": sensor,
            "buffer_count": buffer_count,
            "controls": controls,
        }

    def configure(self, camera_config):
        self.configuration = camera_config
        self.controls |= camera_config["controls"]

    def start(self):
        for _ in range(START_UP):  # libcamera drops these, while the algorithms converge at once
            self._next_frame()

    def close(self):
        self.closed = True

    def cancel_all_and_flush(self):
        pass

    def set_controls(self, controls):
        if unknown := set(controls) - set(self.camera_controls):
            raise RuntimeError(f"Control {unknown} is not advertised by libcamera")
        self._on_the_way[-1].update(controls)

    def capture_metadata(self, wait=None):
        self._await_frame(wait)
        if self._is_webcam:
            return {"SensorTimestamp": round(self.pi.room.seconds * 1e9)}
        metadata = {
            "ExposureTime": round(self.microseconds),
            "AnalogueGain": self.gain,
            "ColourGains": self.colours,
        }
        metadata["ScalerCrop"] = (0, 0, *self.sensor_resolution)
        return metadata | (
            {"LensPosition": self.controls.get("LensPosition", 1.0)} if self._module.blur else {}
        )

    def capture_array(self, name="main", wait=None):
        for _ in range(1 + self.pi.frames_missed):
            self._await_frame(wait)
        room, (red, blue) = self.pi.room, np.divide(SENSOR_GAINS, self.colours)
        blur = self._module.blur * abs(self.lens - room.dioptres)
        return room.photograph(self.microseconds, self.gain, (blue, 1, red), blur, self.pi.board)

    def _await_frame(self, wait):
        if self.pi.cable_loose:
            assert wait, "with no limit this would block for ever"
            raise TimeoutError
        self._next_frame()

    def _next_frame(self):
        shortest, longest = self.controls["FrameDurationLimits"]
        seconds = min(max(shortest, 1e6 / self._module.fastest, self.microseconds), longest) / 1e6
        self.pi.room.pass_time(seconds)
        self._frames += 1
        arrived = self._on_the_way.popleft()
        self._on_the_way.append({})
        self.controls |= arrived | ({"AwbEnable": False} if "ColourGains" in arrived else {})
        self._since_algorithms += seconds
        if self._since_algorithms >= 0.9 / 30:  # faster frames repeat the last one's values
            self._since_algorithms = 0
            self._expose(longest)
            self._balance(arrived)
            if not self.pi.lens_stuck and self.controls.get("AfMode", 0) == 0:
                reach = LENS_RATE * self.pi.rate
                self.lens += np.clip(self.controls.get("LensPosition", self.lens) - self.lens, -reach, reach)
        elif "ColourGains" in arrived:
            self._balance(arrived)

    def _expose(self, longest):
        microseconds, gain = self.controls.get("ExposureTime"), self.controls.get("AnalogueGain")
        if not (microseconds and gain):
            light = self.microseconds * self.gain
            seen = np.sort(self.pi.room.statistics(light), axis=None) + 1e-4
            lift = 0.2 if self._module.blur and self.pi.board == "pi-4" else 0.5
            wanted = light * max(0.16 / seen.mean(), lift / seen[-len(seen) // 50 :].mean())
            light += (min(wanted, longest * 8) - light) * self._share(EXPOSURE_RATE)
            microseconds = min(max(min(light, 30_000), light / 4), longest)
            if self.controls.get("AeFlickerMode") and microseconds >= (
                flash := self.controls.get("AeFlickerPeriod", 1)
            ):
                microseconds -= microseconds % flash
            gain = light / microseconds
        self.microseconds = max(26, min(microseconds, longest) // 13 * 13)  # whole rows of the sensor
        self.gain = min(max(1, round(gain * 32) / 32), self._module.most_gain)

    def _balance(self, arrived):
        if "ColourGains" in arrived:
            self.colours = tuple(arrived["ColourGains"])
        elif self.controls.get("AwbEnable", True):
            blue, _, red = self.pi.room.tint
            error = np.divide(SENSOR_GAINS, (red, blue)) - self.colours
            self.colours = tuple((self.colours + error * self._share(COLOUR_RATE)).tolist())

    def _share(self, rate):
        return 1 if self._frames <= START_UP else rate * self.pi.rate
