"""luma's real drivers, on a bus that keeps the bytes."""

import pytest
from luma.core.error import DeviceNotFoundError
from PIL import Image

from tableside_hardware.display import CONTROLLERS, SPI_HZ, Panel, open_oled
from tableside_hardware.errors import HardwareError
from tableside_hardware.gpio import mock_pins


class Bus:
    def __init__(self):
        self.sent, self.unplugged = [], False

    def command(self, *command):
        if self.unplugged:
            raise DeviceNotFoundError("I2C device not found on address: 0x3C")

    def data(self, data):
        self.sent += data

    def cleanup(self):
        pass

    def lit(self):
        memory = self.sent[-1024:]
        return [(x, y) for y in range(64) for x in range(128) if memory[y // 8 * 128 + x] >> y % 8 & 1]


@pytest.fixture
def bus(mocker):
    return mocker.patch("luma.core.interface.serial.i2c", return_value=Bus()).return_value


def dot(x, y):
    picture = Image.new("1", (128, 64))
    picture.putpixel((x, y), 255)
    return picture


@pytest.mark.parametrize("controller", CONTROLLERS)
@pytest.mark.parametrize(("upside_down", "lit"), [(False, (5, 13)), (True, (122, 50))])
def test_a_pixel_reaches_the_panel(bus, controller, upside_down, lit):
    open_oled(Panel(controller, upside_down=upside_down), None).show(dot(5, 13))
    assert bus.lit() == [lit]


def test_a_panel_that_drops_off_the_bus_comes_back(bus):
    oled = open_oled(Panel(), None)
    bus.unplugged = True
    oled.show(dot(1, 1))
    oled.show(dot(2, 2))
    bus.unplugged = False
    oled.show(dot(3, 3))
    assert bus.lit() == [(3, 3)]


def test_a_missing_panel_is_named(bus):
    bus.unplugged = True
    with pytest.raises(HardwareError, match=r"no OLED on I2C: .*0x3C"):
        open_oled(Panel(), None)


def test_spi_drives_its_pins_through_gpiozero(mocker):
    spidev = mocker.Mock()
    mocker.patch.dict("sys.modules", {"spidev": spidev})
    pins = mock_pins()
    oled = open_oled(Panel("sh1106", "spi"), pins)
    oled.show(dot(0, 0))
    assert spidev.SpiDev().max_speed_hz == SPI_HZ
    assert (pins.pin(24).state, pins.pin(25).state) == (1, 1)  # sending data, and out of reset
