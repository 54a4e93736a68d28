"""Our camera code and its stand-in, against the real picamera2. This proves signatures, not behaviour."""

import importlib
import inspect
import sys
from importlib.machinery import ModuleSpec
from pathlib import Path
from unittest.mock import MagicMock, create_autospec, patch

import pytest

from tableside_hardware.camera import CameraError, PiCamera
from tests.hardware.scenes import with_sheet
from tools.soak_camera import pi_camera
from tools.soak_camera.room import Room

FOLDER = Path(__file__).parents[2] / "build/picamera2"
ONLY_ON_A_PI = "libcamera videodev2 prctl piexif simplejpeg pidng pidng.camdefs pidng.core pykms"
METHODS = [name for name in vars(pi_camera.Picamera2) if not name.startswith("_")]


@pytest.fixture(scope="module")
def picamera2():
    if not (FOLDER / "picamera2").is_dir():
        pytest.skip("needs picamera2: run make build/picamera2")
    stubs = {
        name: MagicMock(__path__=[], __spec__=ModuleSpec(name, None), __all__=[])
        for name in ONLY_ON_A_PI.split()
    }
    for kind in (stubs["libcamera"].Transform, stubs["libcamera"].ColorSpace):
        kind.__str__ = lambda _: ""
    with patch.dict(sys.modules, stubs), patch.object(sys, "path", [str(FOLDER), *sys.path]):
        yield importlib.import_module("picamera2")


@pytest.mark.parametrize("method", METHODS)
def test_any_call_that_the_stand_in_takes_suits_the_real_class(picamera2, method):
    ours = inspect.signature(getattr(pi_camera.Picamera2, method)).parameters.values()
    real = inspect.signature(getattr(picamera2.Picamera2, method))
    in_order = [each.name for each in ours if each.kind is each.POSITIONAL_OR_KEYWORD]
    assert in_order == list(real.parameters)[: len(in_order)]
    real.bind(**{each.name: None for each in ours})


def test_the_stand_ins_attributes_are_real(picamera2):
    for name in ("camera_properties", "camera_controls", "sensor_resolution"):
        assert hasattr(picamera2.Picamera2, name) or f"self.{name} =" in inspect.getsource(
            picamera2.Picamera2
        )


def test_every_call_that_we_make_suits_the_real_class(picamera2, mocker):
    pi = pi_camera.Pi(Room(with_sheet()))
    fake = type("Picamera2", (pi_camera.Picamera2,), {"pi": pi})()
    real = create_autospec(picamera2.Picamera2)
    real.global_camera_info.side_effect, checked = fake.global_camera_info, real.return_value
    for method in METHODS:
        getattr(checked, method).side_effect = getattr(fake, method)
    checked.camera_properties, checked.camera_controls = fake.camera_properties, fake.camera_controls
    mocker.patch.object(picamera2, "Picamera2", real)
    camera = PiCamera(pi.room.clock)
    assert camera.hold_exposure(60)
    assert camera.capture().frame.any()
    checked.capture_array.side_effect = TimeoutError
    with pytest.raises(CameraError, match="reseat"):
        camera.capture()
    assert {call[0] for call in checked.method_calls} == set(METHODS) - {"global_camera_info"}


def test_a_control_that_the_camera_lacks_is_an_error_there_too(picamera2):
    controls = picamera2.controls.Controls(MagicMock(camera_ctrl_info={"ExposureTime": ()}))
    controls.set_controls({"ExposureTime": 0})
    with pytest.raises(RuntimeError, match="not advertised"):
        controls.set_controls({"AfMode": 0})


def test_a_job_that_never_ends_raises_the_timeout_that_we_catch(picamera2):
    camera = MagicMock(_job_list=[], completed_requests=[])
    with pytest.raises(TimeoutError):
        picamera2.Picamera2.dispatch_functions(camera, [lambda: (False, None)], wait=0.01)


def test_rgb888_is_blue_first(picamera2):
    source = Path(picamera2.request.__file__).read_text()
    assert '"RGB888": "BGR"' in source
