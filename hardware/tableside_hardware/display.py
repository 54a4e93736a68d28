"""The 128x64 OLED, through luma."""

from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, Protocol, TypeAlias

from PIL.Image import Image

from tableside_hardware.errors import HardwareError
from tableside_hardware.gpio import OutputPins
from tableside_hardware.lock import Lock

WIDTH, HEIGHT = 128, 64
TEXT = "text"
"""In a picture's `info`, if it is all words: its rows, and whether each is lit."""
CONTROLLERS = ("ssd1306", "ssd1309", "sh1106")
SPI_HZ = 4_000_000  # the SH1106's limit, and half of luma's default

Glow: TypeAlias = Literal["bright", "dim", "off"]

_CONTRASTS = {"bright": 0xCF, "dim": 0x01}
_DO_NOTHING = 0xE3
_IN_USE = "another Tableside is using the OLED: quit it, or run sudo systemctl stop tableside"


class Display(Protocol):
    name: str

    def show(self, picture: Image) -> None:
        """Show a one-bit picture of WIDTH x HEIGHT."""

    def close(self) -> None: ...


@dataclass(frozen=True)
class Panel:
    """Which OLED is fitted, and how it is wired."""

    controller: str = "ssd1306"
    bus: str = "i2c"
    address: int = 0x3C
    dc_pin: int = 24
    reset_pin: int = 25
    upside_down: bool = False


class Oled:
    """A luma device that may drop off the bus. `device` is None until it is back."""

    def __init__(self, name: str, connect: Callable[[], Any], release: Callable[[], None] = lambda: None):
        """Raises HardwareError, as `connect` does."""
        self.name, self._connect, self._release = name, connect, release
        self._picture: Image | None = None
        self._glow: Glow = "bright"
        self.device = connect()

    def show(self, picture: Image) -> None:
        self._picture = picture
        self._send(lambda device: device.display(picture))

    def glow(self, glow: Glow) -> None:
        if glow == self._glow:
            return
        if self._glow == "off":  # an SPI panel cannot tell us that it lost its power meanwhile
            self._drop()
        self._glow = glow
        self._send(self._light)

    def answers(self) -> bool:
        """Call it now and then, so that a panel which comes back need not wait for a new picture."""
        self._send(lambda device: device.command(_DO_NOTHING))
        return self.device is not None

    def close(self) -> None:
        if self.device:
            with suppress(*_bus_errors()):
                self.device.hide()
        self._drop()

    def _send(self, send: Callable[[Any], object]) -> None:
        try:
            if self.device:
                send(self.device)
                return
            self.device = self._connect()  # a panel that lost its power needs its whole set-up
            self._light(self.device)
            if self._picture:
                self.device.display(self._picture)
        except _bus_errors():
            self._drop()

    def _light(self, device: Any) -> None:
        if self._glow == "off":
            device.hide()
        else:
            device.contrast(_CONTRASTS[self._glow])

    def _drop(self) -> None:
        if self.device:
            vars(self.device).clear()  # luma's exit hook keeps every device, and each has 0.3 MB of tables
        self.device = None
        self._release()


def open_oled(panel: Panel, pins: Any | None, devices: Path = Path("/dev")) -> Oled:
    """The real panel. `pins` is gpiozero's pin factory, which SPI needs. Raises HardwareError."""
    from luma.core.interface import serial
    from luma.oled import device

    spi, held = panel.bus == "spi", ExitStack()
    if spi and pins is None:
        raise HardwareError("an SPI panel needs the Pi's GPIO pins")

    def release() -> None:
        with suppress(*_bus_errors()):
            held.close()

    def connect() -> Any:
        held.callback(Lock(devices / ("spidev0.0" if spi else "i2c-1"), _IN_USE).close)
        try:
            if spi:
                held.callback((gpio := OutputPins(pins)).cleanup)
                dc, reset = panel.dc_pin, panel.reset_pin
                bus = serial.spi(gpio=gpio, gpio_DC=dc, gpio_RST=reset, bus_speed_hz=SPI_HZ)
            else:
                bus = serial.i2c(port=1, address=panel.address)
            held.callback(bus.cleanup)
            bus.command(_DO_NOTHING)  # first, because even a device that fails to start is kept for good
            return getattr(device, panel.controller)(bus, rotate=2 if panel.upside_down else 0)
        except Exception as error:  # lgpio's own error class exists only on a Pi
            release()
            raise HardwareError(f"no OLED on {panel.bus.upper()}: {error}") from error

    return Oled(f"{panel.controller.upper()} OLED on {panel.bus.upper()}", connect, release)


def dummy_oled() -> Oled:
    """luma's stand-in, which keeps the last picture in `device.image`."""
    from luma.core.device import dummy

    return Oled("dummy OLED", lambda: dummy(width=WIDTH, height=HEIGHT, mode="1"))


def _bus_errors() -> tuple[type[Exception], ...]:
    from luma.core.error import Error

    return (HardwareError, Error, OSError)  # luma raises its own during a command, and OSError during data
