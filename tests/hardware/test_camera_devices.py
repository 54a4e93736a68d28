import os
import sys

import cv2
import numpy as np
import pytest

from tableside_hardware.camera import CameraError, find_camera, open_camera, v4l2, webcam
from tableside_hardware.camera.source import NoCamera
from tools.soak_camera.pi_camera import Module, Pi, Picamera2
from tools.soak_camera.room import Room

FRAME = np.zeros((4, 6, 3), np.uint8)


@pytest.fixture
def pi():
    with Pi(Room(np.full((48, 64, 3), 128, np.uint8))).installed() as pi:
        yield pi


@pytest.fixture
def no_picamera2(mocker):
    mocker.patch.dict(sys.modules, picamera2=None)


@pytest.fixture
def webcams(mocker, tmp_path):
    """Call it with a number to plug a webcam in there."""
    plugged = {}
    absent = mocker.Mock(**{"isOpened.return_value": False})

    def plug(number):
        plugged[number] = mocker.create_autospec(cv2_capture, instance=True)
        plugged[number].read.return_value = (True, FRAME)
        return plugged[number]

    cv2_capture = cv2.VideoCapture
    mocker.patch.object(webcam, "DEVICES", tmp_path / "dev")
    mocker.patch.object(v4l2.Controls, "_ask", return_value=b"")
    mocker.patch("cv2.VideoCapture", side_effect=lambda number, _: plugged.get(number, absent))
    return plug


@pytest.mark.parametrize(
    ("model", "mode", "size"),
    [
        ("imx708", (2304, 1296), (1536, 864)),
        ("imx708_wide", (2304, 1296), (1536, 864)),
        ("imx219", (1640, 1232), (1344, 1010)),
        ("ov5647", (1296, 972), (1296, 972)),
    ],
)
def test_the_pi_camera_sees_its_whole_view_in_opencvs_colour_order(pi, model, mode, size):
    pi.module = Module(model, (4608, 2592), 56, 16)
    camera = open_camera("pi")
    asked = pi.camera.configuration
    assert asked["main"] == {"size": size, "format": "RGB888"}
    assert (asked["sensor"], asked["buffer_count"]) == ({"output_size": mode, "bit_depth": 10}, 3)
    assert (camera.name, camera.live) == (f"Pi camera ({model})", True)


def test_the_frame_rate_is_capped_and_there_is_no_raw_stream(pi):
    camera, began = open_camera("pi"), pi.room.seconds
    for _ in range(20):
        camera.capture()
    assert (pi.room.seconds - began, pi.camera.configuration["raw"]) == (pytest.approx(1), None)


def test_an_unknown_sensor_is_read_whole_and_scaled_down(pi):
    pi.module = Module("imx519", (4656, 3496), 30, 16)
    open_camera("pi")
    assert pi.camera.configuration["sensor"] == {"output_size": (4656, 3496)}
    assert pi.camera.configuration["main"]["size"] == (1344, 1010)


def test_a_missing_pi_camera_leaks_nothing_however_often_it_is_looked_for(pi, webcams):
    pi.module, open_files = None, len(os.listdir("/dev/fd"))  # noqa: PTH208
    for _ in range(20):
        with pytest.raises(NoCamera, match="no camera was found"):
            open_camera("auto")
    assert (pi.leaked, len(os.listdir("/dev/fd"))) == (0, open_files)  # noqa: PTH208


def test_a_webcam_in_libcameras_list_is_opened_as_a_webcam(pi, webcams):
    pi.module, pi.webcams = None, 1
    webcams(0)
    assert (open_camera("auto").name, pi.camera) == ("USB webcam 0", None)
    with pytest.raises(CameraError, match="no Pi camera was found"):
        open_camera("pi")


@pytest.mark.parametrize("source", ["pi", "auto"])
def test_libcameras_own_complaint_is_passed_on_in_the_same_words_each_time(pi, webcams, source, capfd):
    pi.busy, said = True, set()
    for _ in range(2):
        with pytest.raises(CameraError, match=r"will not open \(.*Device or resource busy\); close") as error:
            open_camera(source)
        said.add((str(error.value), isinstance(error.value, NoCamera)))
    assert [absent for _, absent in said] == [False]
    os.write(2, b"after")
    assert capfd.readouterr().err == "after"


def test_a_pi_camera_that_will_not_start_is_let_go(pi, webcams, mocker):
    mocker.patch.object(Picamera2, "configure", side_effect=OSError("Cannot allocate memory"))
    with pytest.raises(CameraError, match="Cannot allocate memory"):
        open_camera("auto")
    assert pi.camera.closed


@pytest.mark.parametrize("call", ["capture", "short_of_light", "focus"])
def test_a_loose_cable_times_out_and_frees_the_camera(pi, call, mocker):
    camera, flush = open_camera("pi"), mocker.patch.object(Picamera2, "cancel_all_and_flush")
    flush.side_effect, pi.cable_loose = lambda: pi.camera.closed and pytest.fail("closed first"), True
    with pytest.raises(CameraError, match="reseat its cable"):
        getattr(camera, call)()
    assert (flush.call_count, pi.camera.closed) == (1, True)


def test_a_closed_pi_camera_is_left_alone(pi, mocker):
    camera, close = open_camera("pi"), mocker.patch.object(Picamera2, "close")
    camera.close()
    camera.close()
    with pytest.raises(CameraError, match="closed"):
        camera.capture()
    close.assert_called_once()


def test_a_picamera2_that_is_there_but_broken_is_not_called_no_camera(webcams, tmp_path, monkeypatch):
    (tmp_path / "picamera2.py").write_text("import libcamera_of_another_release")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(CameraError, match=r"picamera2 will not load.*libcamera_of_another_release"):
        open_camera("auto")


@pytest.mark.parametrize(
    ("bus", "allowed", "expected"),
    [("usb1", True, "close programs"), ("usb1", False, "usermod"), ("csi", True, "no camera was found")],
)
def test_a_webcam_that_will_not_open_is_not_called_no_camera(
    no_picamera2, webcams, tmp_path, mocker, bus, allowed, expected
):
    for folder in ("dev/video1", "sys/class/video4linux"):
        (tmp_path / folder).mkdir(parents=True)
    (tmp_path / "sys/class/video4linux/video1").symlink_to(f"../../devices/{bus}/video1")
    mocker.patch("os.access", return_value=allowed)
    with pytest.raises(CameraError, match=expected):
        open_camera("auto")


def test_without_picamera2_the_message_says_how_to_get_it(no_picamera2):
    with pytest.raises(CameraError, match="apt install python3-picamera2"):
        open_camera("pi")


def test_a_webcam_by_number(webcams):
    webcams(0)
    device = webcams(2)
    camera = open_camera("usb:2")
    assert (camera.name, camera.live) == ("USB webcam 2", True)
    assert camera.capture().frame is FRAME
    device.set.assert_any_call(cv2.CAP_PROP_BUFFERSIZE, 1)
    with pytest.raises(CameraError, match="USB webcam 1 cannot be opened"):
        open_camera("usb:1")


def test_a_dropped_frame_is_forgiven_but_an_unplugged_webcam_is_not(webcams):
    device = webcams(0)
    camera = open_camera("usb")
    device.read.side_effect = [(False, None), (True, FRAME)] + [(False, None)] * 3
    assert camera.capture().frame is FRAME
    with pytest.raises(CameraError, match="plug it in again"):
        camera.capture()


def test_a_frame_that_opencv_gives_as_one_row_is_put_back_in_shape(webcams):
    device, picture = webcams(0), np.arange(72, dtype=np.uint8).reshape(4, 6, 3)
    device.get.side_effect = {cv2.CAP_PROP_FRAME_HEIGHT: 4.0, cv2.CAP_PROP_FRAME_WIDTH: 6.0}.get
    device.read.return_value = (True, picture.reshape(1, -1))
    camera = open_camera("usb")
    assert np.array_equal(camera.capture().frame, picture)
    device.read.return_value = (True, picture.reshape(1, -1)[:, :48])
    with pytest.raises(CameraError, match="cannot be read"):
        camera.capture()


def test_the_pi_camera_is_preferred(pi, webcams):
    webcams(0)
    assert find_camera().name == "Pi camera (imx708)"


def test_a_device_that_gives_no_pictures_is_passed_over(no_picamera2, webcams):
    mute = webcams(0)
    mute.read.return_value = (False, None)
    webcams(1)
    assert find_camera().name == "USB webcam 1"
    mute.release.assert_called_once()


def test_with_no_camera_none_is_found(no_picamera2, webcams):
    assert find_camera() is None
    with pytest.raises(CameraError, match="no USB webcam"):
        open_camera("usb")
