import sys
from types import SimpleNamespace

import pytest

from tableside_hardware.buttons import HOLD_SECONDS, Buttons
from tableside_hardware.errors import HardwareError
from tableside_hardware.gpio import mock_pins, open_pins

WIRING = {"up": 17, "down": 22, "ok": 6, "back": 5}


@pytest.fixture
def box():
    box = SimpleNamespace(now=0.0, pins=mock_pins())
    box.buttons = Buttons(WIRING, box.pins, lambda: box.now)
    return box


def test_a_press_counts_once_when_it_is_let_go(box):
    for name, pin in WIRING.items():
        box.pins.pin(pin).drive_low()
        assert box.buttons.poll() == []
        box.pins.pin(pin).drive_high()
        assert box.buttons.poll() == [name]


def test_a_hold_counts_while_it_is_held_and_is_no_press(box):
    box.pins.pin(6).drive_low()
    box.now = HOLD_SECONDS
    assert box.buttons.poll() == ["hold-ok"]
    box.now = 60
    assert box.buttons.poll() == []
    box.pins.pin(6).drive_high()
    assert box.buttons.poll() == []


def test_a_short_press_stays_short_however_late_it_is_polled(box):
    box.pins.pin(6).drive_low()
    box.pins.pin(6).drive_high()
    box.now = 60
    assert box.buttons.poll() == ["ok"]


def test_a_pin_in_use_is_named(box):
    with pytest.raises(HardwareError, match="GPIO 17 cannot be the up button"):
        Buttons(WIRING, box.pins, lambda: 0)


def test_the_header_is_found_by_its_label(tmp_path, mocker):
    labels = {0: "gpio-brcmstb", 11: "pinctrl-rp1"}
    for chip in labels:
        (tmp_path / f"gpiochip{chip}").touch()
    lgpio = mocker.Mock(
        error=OSError, gpiochip_open=int, gpio_get_chip_info=lambda chip: [0, 54, "", labels[chip]]
    )
    backend = mocker.Mock()
    mocker.patch.dict(sys.modules, {"lgpio": lgpio, "gpiozero.pins.lgpio": backend})
    open_pins(tmp_path)
    backend.LGPIOFactory.assert_called_once_with(chip=11)


def test_a_machine_with_no_gpio_says_so(tmp_path):
    with pytest.raises(HardwareError, match="no GPIO"):
        open_pins(tmp_path)
