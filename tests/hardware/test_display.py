"""luma's real drivers, on a bus that decodes their bytes."""

import numpy as np
import pytest
from PIL import Image

from tableside_hardware.display import CONTROLLERS, SPI_HZ, Panel, open_oled
from tableside_hardware.errors import HardwareError
from tableside_hardware.gpio import mock_pins
from tests.hardware.stand_ins import Bus

PICTURE, OTHER = (Image.fromarray(np.random.default_rng(seed).random((64, 128)) < 0.5) for seed in (0, 1))


@pytest.fixture
def wire(mocker):
    def wire(controller="ssd1306"):
        mocker.patch("luma.core.interface.serial.i2c", (bus := Bus(controller)).open)
        return bus

    return wire


@pytest.mark.parametrize("controller", CONTROLLERS)
@pytest.mark.parametrize("upside_down", [False, True])
def test_every_pixel_reaches_the_panel(wire, controller, upside_down):
    bus = wire(controller)
    open_oled(Panel(controller, upside_down=upside_down), None).show(PICTURE)
    assert bus.shows(PICTURE.rotate(180 * upside_down))


@pytest.mark.parametrize("fails_on", ["command", "data"])
def test_a_panel_that_drops_off_the_bus_is_set_up_again_with_the_latest_picture(wire, fails_on):
    bus = wire()
    oled = open_oled(Panel(), None)
    oled.show(OTHER)
    bus.fails_on = fails_on
    oled.show(PICTURE)
    assert not oled.answers()
    assert bus.opened == 0
    bus.fails_on = ()
    bus.repower()
    assert oled.answers()
    assert bus.shows(PICTURE)


def test_waiting_for_a_missing_panel_leaves_no_exit_hooks_or_open_buses(wire, mocker):
    bus, hooks = wire(), mocker.patch("atexit.register")
    bus.fails_on = "command"
    with pytest.raises(HardwareError, match=r"no OLED on I2C: .*0x3C"):
        open_oled(Panel(), None)
    assert (hooks.call_count, bus.opened) == (0, 0)


@pytest.mark.parametrize("controller", CONTROLLERS)
def test_a_panel_dims_goes_dark_and_wakes_even_if_it_lost_its_power_meanwhile(wire, controller):
    bus = wire(controller)
    oled = open_oled(Panel(controller), None)
    oled.show(PICTURE)
    oled.glow("dim")
    assert bus.shows(PICTURE)
    assert bus.contrast < 16
    oled.glow("off")
    assert not bus.on
    bus.repower()
    oled.glow("bright")
    assert bus.shows(PICTURE)
    assert bus.contrast > 127
    oled.close()
    assert (bus.on, bus.opened) == (False, 0)


def test_a_second_copy_is_kept_off_the_panel(wire, tmp_path):
    bus = wire()
    (tmp_path / "i2c-1").touch()
    first = open_oled(Panel(), None, tmp_path)
    first.show(PICTURE)
    with pytest.raises(HardwareError, match="another Tableside"):
        open_oled(Panel(), None, tmp_path)
    assert bus.shows(PICTURE)
    first.close()
    assert open_oled(Panel(), None, tmp_path).answers()


def test_spi_drives_its_pins_through_gpiozero(mocker):
    spidev = mocker.Mock()
    mocker.patch.dict("sys.modules", {"spidev": spidev, "RPi": None})
    pins = mock_pins()
    oled = open_oled(Panel("sh1106", "spi"), pins)
    for glow in ("off", "bright"):  # which sets it up again, on the same pins
        oled.glow(glow)
    oled.show(PICTURE)
    assert spidev.SpiDev().max_speed_hz == SPI_HZ
    assert (pins.pin(24).state, pins.pin(25).state) == (1, 1)  # sending data, and out of reset
