"""The Pi's pins, through gpiozero."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from tableside_hardware.errors import HardwareError

HEADER_CHIPS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")


def open_pins(devices: Path = Path("/dev")) -> Any:
    """gpiozero's lgpio factory, built by hand because gpiozero hides its failures. Raises HardwareError."""
    chips = sorted(int(path.name.removeprefix("gpiochip")) for path in devices.glob("gpiochip[0-9]*"))
    if not chips:
        raise HardwareError("no GPIO pins")
    try:
        import lgpio
        from gpiozero.pins.lgpio import LGPIOFactory
    except ImportError as error:
        raise HardwareError("lgpio is missing: run sudo apt install python3-lgpio") from error
    except OSError as error:
        raise HardwareError("lgpio cannot make its pipe: start in a folder that you can write to") from error
    for chip in chips:  # the header's number differs between kernels, so go by its label
        with suppress(lgpio.error):
            handle = lgpio.gpiochip_open(chip)
            *_, label = lgpio.gpio_get_chip_info(handle)
            lgpio.gpiochip_close(handle)
            if label in HEADER_CHIPS:
                return LGPIOFactory(chip=chip)
    raise HardwareError("the Pi's GPIO header cannot be opened: add this user to the gpio group")


def mock_pins() -> Any:
    """gpiozero's stand-in: `pin(n).drive_low()` presses a button."""
    from gpiozero.pins.mock import MockFactory, MockPWMPin

    return MockFactory(pin_class=MockPWMPin)


class OutputPins:
    """The part of RPi.GPIO that luma's SPI uses, so that no second GPIO library is needed."""

    LOW, HIGH, OUT = 0, 1, "out"

    def __init__(self, pins: Any) -> None:
        self._pins = pins
        self._outputs: dict[int, Any] = {}

    def setup(self, pin: int, mode: str) -> None:
        from gpiozero import OutputDevice

        if pin not in self._outputs:
            self._outputs[pin] = OutputDevice(pin, pin_factory=self._pins)

    def output(self, pin: int, level: int) -> None:
        self._outputs[pin].value = level

    def cleanup(self, pins: object = None) -> None:
        while self._outputs:
            self._outputs.popitem()[1].close()
