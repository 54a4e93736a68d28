"""The 128x64 OLED, through luma."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

from PIL.Image import Image

from tableside_hardware.errors import HardwareError
from tableside_hardware.gpio import OutputPins

WIDTH, HEIGHT = 128, 64
CONTROLLERS = ("ssd1306", "ssd1309", "sh1106")
SPI_HZ = 4_000_000  # the SH1106's limit, and half of luma's default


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
    """A luma device. One that drops off the bus is set up again for the next picture."""

    def __init__(self, name: str, connect: Callable[[], Any]) -> None:
        self.name = name
        self._connect = connect
        self.device = connect()

    def show(self, picture: Image) -> None:
        try:
            self.device = self.device or self._connect()
            self.device.display(picture)
        except _bus_errors():
            self.device = None

    def close(self) -> None:
        """Nothing to do: luma blanks the panel when the process ends."""


def open_oled(panel: Panel, pins: Any | None) -> Oled:
    """The real panel. `pins` is gpiozero's pin factory, which SPI needs. Raises HardwareError."""
    from luma.core.interface import serial
    from luma.oled import device

    if panel.bus == "spi" and pins is None:
        raise HardwareError("an SPI panel needs the Pi's GPIO pins")
    gpio = OutputPins(pins)

    def connect() -> Any:
        if panel.bus == "spi":
            bus = serial.spi(gpio=gpio, gpio_DC=panel.dc_pin, gpio_RST=panel.reset_pin, bus_speed_hz=SPI_HZ)
        else:
            bus = serial.i2c(port=1, address=panel.address)
        return getattr(device, panel.controller)(bus, rotate=2 if panel.upside_down else 0)

    try:
        return Oled(f"{panel.controller.upper()} OLED on {panel.bus.upper()}", connect)
    except _bus_errors() as error:
        raise HardwareError(f"no OLED on {panel.bus.upper()}: {error}") from error


def dummy_oled() -> Oled:
    """luma's stand-in, which keeps the last picture in `device.image`."""
    from luma.core.device import dummy

    return Oled("dummy OLED", lambda: dummy(width=WIDTH, height=HEIGHT, mode="1"))


def _bus_errors() -> tuple[type[Exception], ...]:
    from luma.core.error import Error

    # luma raises its own during a command, OSError during data, and ImportError for SPI without spidev.
    return (Error, OSError, ImportError)
