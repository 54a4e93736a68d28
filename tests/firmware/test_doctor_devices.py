"""The doctor's checks of camera, OLED, buttons and sound, through the real drivers."""

import re
import subprocess
from types import SimpleNamespace

import numpy as np
import pytest
from luma.core.error import DeviceNotFoundError

from tableside_firmware.cli.doctor import camera, controls, display
from tableside_firmware.cli.doctor.findings import Owner
from tableside_firmware.storage.settings import Settings
from tableside_hardware.camera import PiCamera, Shot
from tableside_hardware.camera.source import NoCamera
from tableside_hardware.display import Panel
from tableside_hardware.gpio import mock_pins
from tableside_vision.render.dice import PlacedDie, draw_dice
from tableside_vision.render.sheet_sketch import sketch
from tableside_vision.render.styles import FIRST_TEST_SEED, PLAIN_STYLES
from tableside_vision.render.table import SimulatedTable
from tableside_vision.render.things import Sheet
from tableside_vision.sheets.layout import layouts
from tests.firmware.doctor_fakes import answering, fake_pi, troubles
from tools.soak_camera.pi_camera import MODULES, Pi
from tools.soak_camera.room import Room

SETTINGS = Settings.parse({})
WIRING = SETTINGS.wiring


@pytest.fixture
def pi():
    """Well set up, over a red five."""
    picture = np.full((240, 320, 3), 200, np.uint8)
    draw_dice(picture, [PlacedDie(5, 150, 110, 48, PLAIN_STYLES["red"], turn=20)])
    with Pi(Room(picture)).installed() as pi:
        yield pi


def examined(pi, with_dice=False):
    return list(camera.examine(PiCamera(pi.room.clock), 50, with_dice))


def test_a_well_camera(pi):
    found = examined(pi, with_dice=True)
    assert (troubles(found), found[-1].seen) == ("", "the camera reads red 5")
    assert "exposure is held at whole flashes of 50 Hz mains" in [finding.seen for finding in found]


@pytest.mark.parametrize(
    ("lux", "expected"), [(6, "dice will blur"), (9000, "too bright for an exposure that evens out flicker")]
)
def test_light_that_is_too_dim_or_too_bright(pi, lux, expected):
    pi.room.lux = lux
    [trouble] = troubles(examined(pi)).splitlines()
    assert expected in trouble


def test_a_focus_that_has_failed_is_a_fault_whatever_the_camera_reports(pi):
    pi.lens_stuck, pi.room.dioptres = True, 4.5
    assert re.fullmatch("FAULT the picture is blurred.*", troubles(examined(pi)))
    assert pi.camera.capture_metadata()["LensPosition"] > 2


def test_a_module_1_and_a_cropped_view(pi, mocker):
    pi.module = MODULES["module-1"]
    mocker.patch.object(PiCamera, "share_of_view", return_value=0.44)
    assert re.fullmatch(".*cropped to 44%.*\n.*Module 1.*fixed.*", troubles(examined(pi)))


def test_the_dark(pi):
    pi.room.lux = 0.01
    assert re.fullmatch(r".*will blur.*\n.*dark.*\nFAULT no dice.*", troubles(examined(pi, with_dice=True)))


def test_cubes_are_not_read_as_dice():
    layout = layouts()["paper-mech-1.7"]
    table = SimulatedTable(FIRST_TEST_SEED, (1024, 768), sheet=Sheet(layout, sketch(layout)))
    for cube in (("red", "radar.3L"), ("white", "stance.stand"), ("black", "radar.7M")):
        table.put_cube(*cube)
    table.put([(4, "blue")])
    frame, _ = next(table.wait(1))
    still = SimpleNamespace(name="a camera", capture=lambda: Shot(frame, 0))
    assert "the camera reads blue 4" in [found.seen for found in camera.examine(still, 50, with_dice=True)]


def test_a_loose_cable_and_a_missing_camera(pi, mocker):
    def found(on_pi=True):
        return troubles(camera.open_and_examine("auto", 50, on_pi, with_dice=False))

    mocker.patch("tableside_hardware.camera.choose.Webcam", side_effect=NoCamera)
    pi.cable_loose = True
    assert re.fullmatch("FAULT the Pi camera sends no pictures -> .*reseat.*", found())
    assert pi.camera.closed
    pi.busy = True
    assert re.fullmatch(r"FAULT .*resource busy\) -> close programs.*", found())
    pi.module = None
    assert (found()[:15], found(on_pi=False)[:7]) == ("FAULT no camera", "warning")


def test_the_camera_is_examined_in_another_process():
    assert re.match("FAULT .*999", troubles(camera.check_camera("usb:999", 50, False, None)))


def test_a_driver_that_crashes_after_a_wrong_reading():
    script = """echo noise; echo '["ok", "the camera reads blue 5", ""]'; exit 139"""
    found = troubles(camera.check_camera("pi", 50, True, answering(True, False), ["sh", "-c", script]))
    assert re.fullmatch(r"FAULT the camera reads blue 5, which is wrong.*\nFAULT.*crashed.*", found)


def test_a_driver_that_hangs_is_not_waited_for(mocker):
    process = mocker.patch("subprocess.Popen").return_value
    process.communicate.side_effect = subprocess.TimeoutExpired("", 90, b'["ok", "Pi camera", ""]\n')
    found = list(camera.check_camera("pi", 50, True, None))
    assert [finding.seen for finding in found] == ["Pi camera", "the camera's driver hung"]
    assert [call[0] for call in process.method_calls] == ["communicate", "kill"]


@pytest.fixture
def panel(mocker):
    """On I2C, at `address`."""
    panel = SimpleNamespace(address=0x3C, bus=mocker.Mock())
    absent = mocker.Mock(**{"command.side_effect": DeviceNotFoundError("I2C device not found")})
    at = mocker.patch("luma.core.interface.serial.i2c")
    at.side_effect = lambda port, address: panel.bus if address == panel.address else absent
    return panel


@pytest.mark.parametrize(
    ("address", "answers", "expected"),
    [
        (0x3C, [True, True], ""),
        (0x3C, [True, False], "FAULT.*set oled_upside_down = true"),
        (0x3C, [False, True], 'FAULT.*set oled_controller = "sh1106"'),
        (0x3C, [False, False], "FAULT.*either controller.*wires.*"),
        (0x3D, [], "FAULT.*set oled_address = 0x3D"),
        (None, [], "FAULT no OLED on I2C.*wires.*"),
    ],
)
def test_the_oled(tmp_path, panel, address, answers, expected):
    panel.address = address
    found = display.check_display(fake_pi(tmp_path), Panel(), None, answering(*answers))
    assert re.fullmatch(expected, troubles(found))


def test_a_bus_that_is_slow_unsteady_or_off(tmp_path, panel):
    pi = fake_pi(tmp_path, {"sys/bus/i2c/devices/i2c-1/of_node/clock-frequency": b"\x00\x01\x86\xa0"})
    panel.bus.data.side_effect = [None, OSError()]  # luma clears the panel first
    found = troubles(display.check_display(pi, Panel(), None, None))
    assert re.fullmatch(r"warning I2C runs at 100 kHz.*\nFAULT.*dropped off.*", found)
    assert "FAULT SPI is off" in troubles(display.check_display(pi, Panel(bus="spi"), None, None))


def test_the_test_card_fits():
    assert display.card().clipped == []


def pressing(pins, wired):
    """An owner whose buttons are really on these pins, each press closing every pin listed."""
    hand = SimpleNamespace(now=0.0, moves=[])

    def tell(words):
        for pin in map(pins.pin, wired[words.split()[1].lower()]):
            hand.moves += [pin.drive_low, *[None] * 8, pin.drive_high, *[None] * 8]

    def sleep(seconds):
        hand.now += seconds
        if hand.moves and (move := hand.moves.pop(0)):
            move()

    return Owner(tell=tell, clock=lambda: hand.now, sleep=sleep)


@pytest.mark.parametrize(
    ("miswired", "expected"),
    [
        ({}, ""),
        ({"back": []}, "FAULT Back did nothing -> wire it between GPIO 5 and ground"),
        (
            {"up": [22], "down": [17]},
            "FAULT Up acts as Down.*up_pin = 22\nFAULT Down acts as Up.*down_pin = 17",
        ),
        ({"ok": [6, 6]}, "warning OK counted 2 presses.*"),
    ],
)
def test_the_buttons(miswired, expected):
    owner = pressing(pins := mock_pins(), {name: [pin] for name, pin in WIRING.items()} | miswired)
    assert re.fullmatch(expected, troubles(controls.check_buttons(SETTINGS, pins, owner)))


def test_the_mend_names_the_right_setting_when_the_buttons_have_turned():
    owner = pressing(pins := mock_pins(), {name: [pin] for name, pin in WIRING.items()})
    found = troubles(controls.check_buttons(Settings.parse({"oled_upside_down": True}), pins, owner))
    assert re.match("FAULT Up acts as Down.*down_pin = 17", found)


def test_a_button_that_is_stuck_and_a_pin_that_is_taken():
    check = controls.check_buttons(SETTINGS, pins := mock_pins(), None)
    next(check)
    assert "FAULT GPIO 17 cannot be the up button" in troubles(controls.check_buttons(SETTINGS, pins, None))
    pins.pin(6).drive_low()
    assert re.fullmatch("FAULT OK is down all the time.*", troubles(check))


def test_sounds_that_are_not_heard(mocker):
    settings = Settings.parse({"buzzer": True, "speech": True})
    mocker.patch("shutil.which", return_value=None)
    assert "apt install espeak-ng" in troubles(controls.check_sound(settings, mock_pins(), None))
    mocker.patch.object(controls, "Voice")
    assert troubles(controls.check_sound(settings, mock_pins(), answering(True, True))) == ""
    found = troubles(controls.check_sound(settings, mock_pins(), answering(False, False)))
    assert re.fullmatch(r"FAULT.*GPIO 18.*\nFAULT.*default sound card.*", found)
