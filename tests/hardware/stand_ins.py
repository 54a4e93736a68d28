"""Stand-ins for what only a Pi has. tests/system checks this picamera2 against the real one."""

from collections import deque

import numpy as np
from luma.core.error import DeviceNotFoundError

CONTROLS = "AeEnable ExposureTime AnalogueGain AeFlickerMode AeFlickerPeriod AwbEnable ColourGains"
CONTROLS += " AfMode LensPosition"


class Picamera2:
    """A Module 3 over a grey table. Automatic exposure creeps, and controls come late and rounded."""

    def __init__(self):
        self.camera_properties = {"Model": "imx708"}
        self.camera_controls = dict.fromkeys(CONTROLS.split(), (0, 1, 0))
        self.sensor_resolution = (4608, 2592)
        self.needs, self.lamp = 54_000, (2.0, 1.6)
        """The microseconds times gain, and the colour gains, that suit the room."""
        self.controls, self.configuration, self.focused = {}, None, 0
        self._on_the_way = deque([{} for _ in range(6)])
        self._light, self._gains = 1000.0, (1.0, 1.0)

    def create_preview_configuration(self, main=None, *, buffer_count=4, sensor=None):
        return {"main": main, "sensor": sensor, "buffer_count": buffer_count}

    def configure(self, camera_config):
        self.configuration = camera_config

    def start(self):
        pass

    def close(self):
        pass

    def cancel_all_and_flush(self):
        pass

    def autofocus_cycle(self, wait=None):
        self.focused += 1
        return True

    def set_controls(self, controls):
        if unknown := set(controls) - set(self.camera_controls):
            raise RuntimeError(f"Control {unknown} is not advertised by libcamera")
        self._on_the_way[-1].update(controls)

    def capture_metadata(self, wait=None):
        self.controls |= self._on_the_way.popleft()
        self._on_the_way.append({})
        if microseconds := self.controls.get("ExposureTime"):
            self._light = microseconds * self.controls["AnalogueGain"]
        else:
            self._light += (self.needs - self._light) / 2
            microseconds = min(self._light, 27_000)
        self._gains = self.lamp if self.controls.get("AwbEnable", True) else self.controls["ColourGains"]
        return {
            "ExposureTime": microseconds // 13 * 13,
            "AnalogueGain": self._light / microseconds,
            "ColourGains": self._gains,
            "LensPosition": 2.7,
        }

    def capture_array(self, name="main", wait=None):
        self.capture_metadata()
        red, blue = np.divide(self._gains, self.lamp)
        levels = 120 * (np.array([blue, 1, red]) * self._light / self.needs) ** 0.45
        return np.full((48, 64, 3), levels.clip(0, 255), np.uint8)


class Bus:
    """luma's serial interface, with an OLED controller behind it that obeys the bytes it is sent."""

    def __init__(self, controller="ssd1306"):
        self._paged = controller == "sh1106"
        self.fails_on = ()
        self.frames = self.opened = 0
        self.repower()

    def repower(self):
        self.on = self._pumping = False
        self.contrast = None
        self._memory, self._page, self._column = np.zeros((8, 132), np.uint8), 0, 0

    def open(self, **wiring):
        self.opened += 1
        return self

    def cleanup(self):
        self.opened -= 1

    def command(self, *codes):
        if "command" in self.fails_on:
            raise DeviceNotFoundError("I2C device not found on address: 0x3C")
        codes = iter(codes)
        for code in codes:
            if code in (0xAE, 0xAF):
                self.on = code == 0xAF
            elif code == 0x81:
                self.contrast = next(codes)
            elif code == 0x8D:
                self._pumping = next(codes) == 0x14
            elif code in (0xD5, 0xA8, 0xD3, 0xDA, 0xD9, 0xDB) or (code == 0x20 and not self._paged):
                next(codes)
            elif code in (0x21, 0x22) and not self._paged:
                assert (next(codes), next(codes)) == (0, 127 if code == 0x21 else 7)
                self._page = self._column = 0
            elif self._paged and 0xB0 <= code <= 0xB7:
                self._page, self._column = code - 0xB0, next(codes) + 16 * (next(codes) - 0x10)

    def data(self, data):
        if "data" in self.fails_on:
            raise OSError(121, "Remote I/O error")
        if self._paged:
            self._memory[self._page, self._column : self._column + len(data)] = data
        else:
            self._memory[:, 2:130] = np.reshape(data, (8, 128))
        self.frames += not self._paged or self._page == 7

    @property
    def pixels(self):
        """64 rows of 128. The SH1106's glass shows the middle of its 132 columns."""
        lit = np.unpackbits(self._memory[:, 2:130], axis=0, bitorder="little")
        return lit.astype(bool) & self.on & self._pumping

    def shows(self, picture):
        return bool(self.pixels.any() and (self.pixels == np.asarray(picture)).all())
