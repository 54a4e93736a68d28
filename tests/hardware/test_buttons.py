import sys

import pytest

from tableside_hardware.buttons import Buttons
from tableside_hardware.errors import HardwareError
from tableside_hardware.gpio import mock_pins, open_pins

WIRING = {"up": 17, "down": 22, "ok": 6, "back": 5}


class Switches:
    def __init__(self):
        self.now, self.pins = 0.0, mock_pins()
        self.buttons = Buttons(WIRING, self.pins, lambda: self.now)

    def work(self, script, polling=True):
        """Such as "+ok 80 -ok": down, 80 milliseconds, up. "!ok" is a release that is never reported."""
        presses = []
        for word in [*script.split(), "100"]:
            if word.isdigit():
                for _ in range(int(word) // 5):
                    self.now += 0.005
                    presses += self.buttons.poll() if polling else []
                continue
            pin = self.pins.pin(WIRING[word[1:]])
            if word[0] == "!":
                pin._state = True
            else:
                pin.drive_low() if word[0] == "+" else pin.drive_high()
        return " ".join(presses + self.buttons.poll())


@pytest.fixture
def box():
    return Switches()


@pytest.mark.parametrize("polling", [True, False], ids=["polled", "polled late"])
@pytest.mark.parametrize(
    ("script", "presses"),
    [
        ("+up 80 -up 80 +down 80 -down 80 +ok 80 -ok 80 +back 80 -back", "up down ok back"),
        ("+ok 80 -ok 80 +up 80 -up", "ok up"),
        ("+ok 200", ""),
        ("+ok 50 -ok 50 +ok 50 -ok", "ok ok"),
        ("+ok 500", "hold-ok"),
        ("+ok 3000 -ok", "hold-ok"),
        pytest.param("+ok 5 -ok 20 +ok 80 -ok 20 +ok 20 -ok", "ok", id="bounce at both ends"),
        pytest.param("+ok 5 -ok 5 +ok 300 -ok 20 +ok 900 -ok 5 +ok 5 -ok", "hold-ok", id="bounce in a hold"),
        pytest.param("+back 2000 +ok 80 -ok 2000", "hold-back ok", id="stuck"),
    ],
)
def test_what_fingers_and_switches_do_becomes_presses(box, script, presses, polling):
    assert box.work(script, polling) == presses


def test_a_lost_release_is_no_hold_and_the_next_press_counts(box):
    assert box.work("+ok 80 !ok 2000") == "ok"
    assert box.work("+ok 100 -ok 100 +ok 30 -ok") == "ok ok"


def test_a_button_that_is_down_from_the_start_is_never_a_press(box, mocker):
    box.buttons.close()
    mocker.patch("gpiozero.pins.mock.MockPin._set_pull", lambda pin, pull: setattr(pin, "_pull", pull))
    for name, pin in WIRING.items():
        box.pins.pin(pin)._state = name != "ok"
    box.buttons = Buttons(WIRING, box.pins, lambda: box.now)
    assert box.work("2000 +up 80 -up 100 -ok") == "up"
    assert box.work("+ok 80 -ok") == "ok"


def test_the_pins_are_pulled_up_and_lgpio_is_asked_for_a_short_debounce(box):
    assert {(box.pins.pin(pin).pull, box.pins.pin(pin).bounce) for pin in WIRING.values()} == {("up", 0.015)}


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
    mocker.patch.dict(sys.modules, lgpio=lgpio).pop("gpiozero.pins.lgpio", None)
    mocker.patch("gpiozero.pins.local.LocalPiFactory._get_revision", return_value=0xC04170)  # a Pi 5
    assert open_pins(tmp_path).chip == 11  # gpiozero's real factory, which by itself would pick 0


def test_a_machine_with_no_gpio_says_so(tmp_path):
    with pytest.raises(HardwareError, match="no GPIO"):
        open_pins(tmp_path)


@pytest.mark.parametrize(
    ("error", "mend"),
    [(ImportError, "apt install python3-lgpio"), (FileNotFoundError, "folder that you can")],
)
def test_an_lgpio_that_will_not_load_is_named(tmp_path, mocker, error, mend):
    (tmp_path / "gpiochip0").touch()
    (tmp_path / "lgpio.py").write_text(f"raise {error.__name__}")
    mocker.patch.object(sys, "path", [str(tmp_path), *sys.path])
    mocker.patch.dict(sys.modules).pop("lgpio", None)
    with pytest.raises(HardwareError, match=mend):
        open_pins(tmp_path)
