"""The whole box as `tableside play` runs it, on mock pins and a decoded I2C bus, with a clock of its own."""

import os
import socket
import tempfile
from contextlib import ExitStack, suppress
from pathlib import Path
from unittest.mock import patch

from tableside_firmware.cli import parts
from tableside_firmware.cli.table import switch_on
from tableside_firmware.inputs import CameraNews
from tableside_firmware.screens.canvas import wordings
from tableside_firmware.screens.spoken import parts_of
from tableside_firmware.sim.hands import PlainHand
from tableside_hardware.errors import HardwareError
from tableside_hardware.gpio import mock_pins
from tableside_hardware.service import Service
from tests.firmware.seat import GAME
from tests.hardware.stand_ins import Bus
from tests.waiting import until

SET_UP = "camera_set_up = true\ndice = { white = 6 }\n"


class Rig:
    """It runs as the service, and so with no terminal. It is its own camera: see `sees`."""

    def __init__(self, home):
        self.home, self.now, self.bus, self.pins = home, 0.0, Bus(), mock_pins()
        self.power_off = ["true"]
        self.has_pins, self._seen, self._on, self.requested = True, [], ExitStack(), None
        self._bench = bench = ExitStack()
        folder = bench.enter_context(tempfile.TemporaryDirectory())  # a socket's path must be short
        self._systemd = bench.enter_context(socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM))
        self._systemd.bind(address := str(Path(folder) / "notify"))
        self._systemd.setblocking(False)
        self.told = []
        bench.enter_context(patch.dict(os.environ, NOTIFY_SOCKET=address))
        bench.enter_context(patch.object(Service.__init__, "__defaults__", (self.power_off,)))
        bench.enter_context(patch.object(parts, "open_pins", self._open_pins))
        bench.enter_context(patch("luma.core.interface.serial.i2c", self.bus.open))
        bench.enter_context(patch("tableside_firmware.cli.table.CameraClient", lambda *_, **__: self))
        self.hand = PlainHand(self.sees)

    def switch_on(self, settings=SET_UP, camera=True, game=GAME, **options):
        """With None for `settings`, the file is left as it is."""
        self._on.close()
        if settings is not None:
            self.home.mkdir(exist_ok=True)
            (self.home / "settings.toml").write_text(settings)
        self.running = switch_on(self._on, game, {}, 0, self.home, clock=lambda: self.now, **options)
        self.box = self.running.box
        if camera is not None:
            self.sees(CameraNews(camera, absent=not camera, words="" if camera else "no camera was found"))
        return self

    def switch_off(self):
        self._on.close()

    def dismantle(self):
        with self._bench:
            self._on.close()

    def wait(self, seconds, turns=1):
        for _ in range(turns):
            self.now += seconds / turns
            assert self.running.turn()
            with suppress(BlockingIOError):
                while True:
                    self.told.append(self._systemd.recv(100).decode())
        return self

    def press(self, keys):
        for key in keys.split():
            pin = self.pins.pin(self.box.context.settings.wiring[key.removeprefix("hold-")])
            pin.drive_low()
            self.wait(0.6 if key.startswith("hold-") else 0.1)
            pin.drive_high()
            self.wait(0.1)
        return self

    def choose(self, label):
        for _ in range(20):
            if self.says[2].startswith(label):
                return self.press("ok")
            self.press("down")
        raise AssertionError(f"{label} is not on offer")

    def sees(self, happened):
        self._seen.append(happened)
        until(lambda: not self.wait(0)._seen)
        return self

    def throw(self, *values, last=None):
        self.hand.throw([(value, "white") for value in values], last)
        return self

    @property
    def says(self):
        """The result, heading and prompt, having checked that all of it is on the glass."""
        drawn = self.box.screen().drawn()
        assert self.bus.shows(self.box.picture())
        assert drawn.clipped == []
        return parts_of(self.box.screen())

    @property
    def note(self):
        assert self.says
        return wordings(self.box.screen().note)[0]

    @property
    def steps(self):
        return list(self.box.context.match.timeline.steps)

    def poll(self):
        seen, self._seen = self._seen, []
        return seen

    def camera_request(self, camera_request):
        self.requested = camera_request

    def close(self):
        """As the camera."""

    def _open_pins(self):
        if not self.has_pins:
            raise HardwareError("no GPIO pins")
        return self.pins
