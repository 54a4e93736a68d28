import sys

import cv2
import numpy as np
import pytest

from tableside_hardware.camera import CameraError, find_camera, open_camera

FRAME = np.zeros((4, 6, 3), np.uint8)


@pytest.fixture
def picamera2(mocker):
    """A Module 3 behind picamera2's class. Anything not listed, `sensor_modes` above all, is an error."""
    methods = "create_preview_configuration configure start close autofocus_cycle set_controls"
    methods += " capture_array capture_metadata cancel_all_and_flush"
    camera = mocker.Mock(spec=methods.split())
    camera.camera_properties = {"Model": "imx708"}
    camera.camera_controls = {"AfMode": (0, 2, 0), "LensPosition": (0.0, 15.0, 1.0)}
    camera.capture_metadata.return_value = {"LensPosition": 2.7}
    camera.capture_array.return_value = FRAME
    module = mocker.Mock(Picamera2=mocker.Mock(return_value=camera))
    mocker.patch.dict(sys.modules, picamera2=module)
    return module.Picamera2


@pytest.fixture
def no_picamera2(mocker):
    mocker.patch.dict(sys.modules, picamera2=None)


@pytest.fixture
def webcams(mocker):
    """Call it with a number to plug a webcam in there."""
    plugged = {}
    absent = mocker.Mock(**{"isOpened.return_value": False})

    def plug(number):
        plugged[number] = mocker.create_autospec(cv2_capture, instance=True)
        plugged[number].read.return_value = (True, FRAME)
        return plugged[number]

    cv2_capture = cv2.VideoCapture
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
def test_the_pi_camera_sees_its_whole_view_in_opencvs_colour_order(picamera2, model, mode, size):
    device = picamera2.return_value
    device.camera_properties = {"Model": model}
    camera = open_camera("pi")
    device.create_preview_configuration.assert_called_once_with(
        main={"size": size, "format": "RGB888"}, sensor={"output_size": mode, "bit_depth": 10}, buffer_count=3
    )
    device.configure.assert_called_once_with(device.create_preview_configuration.return_value)
    assert (camera.name, camera.live) == (f"Pi camera ({model})", True)
    assert camera.capture().frame is FRAME


def test_an_unknown_sensor_is_read_whole_and_scaled_down(picamera2):
    device = picamera2.return_value
    device.camera_properties = {"Model": "imx519"}
    device.sensor_resolution = (4656, 3496)
    open_camera("pi")
    asked = device.create_preview_configuration.call_args.kwargs
    assert asked["sensor"] == {"output_size": (4656, 3496)}
    assert asked["main"]["size"] == (1344, 1010)


def test_focus_is_found_once_and_held(picamera2):
    open_camera("pi")
    calls = [call[0] for call in picamera2.return_value.method_calls]
    assert calls[2:] == ["start", "autofocus_cycle", "capture_metadata", "set_controls"]
    picamera2.return_value.set_controls.assert_called_once_with({"AfMode": 0, "LensPosition": 2.7})


def test_a_fixed_lens_is_sent_no_focus_controls(picamera2):
    picamera2.return_value.camera_controls = {}
    open_camera("pi")
    picamera2.return_value.autofocus_cycle.assert_not_called()
    picamera2.return_value.set_controls.assert_not_called()


@pytest.mark.parametrize("error", [RuntimeError, IndexError])
def test_a_missing_or_busy_pi_camera(picamera2, error):
    picamera2.side_effect = error
    with pytest.raises(CameraError, match="no Pi camera is free"):
        open_camera("pi")


def test_a_pi_camera_that_will_not_start_is_let_go(picamera2):
    picamera2.return_value.configure.side_effect = OSError("Cannot allocate memory")
    with pytest.raises(CameraError, match="Cannot allocate memory"):
        open_camera("pi")
    picamera2.return_value.close.assert_called_once()


@pytest.mark.parametrize("call", ["autofocus_cycle", "capture_metadata", "capture_array"])
def test_a_loose_cable_times_out_and_frees_the_camera(picamera2, call):
    device = picamera2.return_value
    getattr(device, call).side_effect = TimeoutError
    with pytest.raises(CameraError, match="reseat its cable"):
        open_camera("pi").capture()
    assert 0 < getattr(device, call).call_args.kwargs["wait"] <= 5
    assert [made[0] for made in device.method_calls][-2:] == ["cancel_all_and_flush", "close"]


def test_a_closed_pi_camera_is_left_alone(picamera2):
    camera = open_camera("pi")
    camera.close()
    camera.close()
    with pytest.raises(CameraError, match="closed"):
        camera.capture()
    picamera2.return_value.close.assert_called_once()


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


def test_the_pi_camera_is_preferred(picamera2, webcams):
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
