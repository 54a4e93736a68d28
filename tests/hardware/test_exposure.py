"""Locking the Pi camera's exposure and white balance."""

import sys

import pytest

from tableside_hardware.camera import Adjustable, PiCamera
from tests.hardware.stand_ins import Picamera2


@pytest.fixture
def device(mocker):
    mocker.patch.dict(sys.modules, picamera2=mocker.Mock(**{"Picamera2.return_value": Picamera2()}))
    return sys.modules["picamera2"].Picamera2()


@pytest.mark.parametrize(
    ("hertz", "needs", "period", "microseconds"),
    [(50, 54_000, 10_000, 20_000), (60, 54_000, 8333, 24_999), (50, 10_500, 10_000, 10_000)],
)
def test_exposure_is_whole_flashes_of_the_lamp_and_gain_makes_up_the_rest(
    device, hertz, needs, period, microseconds
):
    device.needs, camera = needs, PiCamera()
    assert isinstance(camera, Adjustable)
    assert camera.hold_exposure(hertz)
    held = device.controls
    assert (held["AeFlickerMode"], held["AeFlickerPeriod"], held["ExposureTime"]) == (1, period, microseconds)
    assert held["ExposureTime"] * held["AnalogueGain"] == pytest.approx(needs, rel=0.03)
    assert (held["AwbEnable"], held["ColourGains"]) == (False, device.lamp)


def test_daylight_keeps_its_short_exposure(device):
    device.needs, camera = 2000, PiCamera()
    assert camera.hold_exposure(50)
    assert camera.capture().frame.mean() == pytest.approx(120, abs=2)


def test_a_lock_holds_until_it_is_taken_again(device):
    camera = PiCamera()
    camera.hold_exposure(50)
    device.needs, device.lamp = 400_000, (1.4, 2.4)
    assert [camera.capture().frame for _ in range(30)][-1].mean() < 60
    camera.hold_exposure(50)
    assert camera.capture().frame[0, 0] == pytest.approx([120] * 3, abs=2)
    assert camera.short_of_light()


def test_a_lock_that_does_not_take_is_noticed(device):
    del device.camera_controls["ExposureTime"]
    assert not PiCamera().hold_exposure(50)


def test_an_older_libcamera_is_sent_no_flicker_controls(device):
    del device.camera_controls["AeFlickerMode"], device.camera_controls["AeFlickerPeriod"]
    assert PiCamera().hold_exposure(50)
