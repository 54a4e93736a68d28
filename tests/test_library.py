"""What programs may import, and what they are told when they get it wrong."""

from importlib import import_module

import numpy as np
import pytest

from tableside_firmware import find_game
from tableside_hardware.camera import open_camera
from tableside_vision import ThrowWatcher, dice_beside, find_sheet, read_dice, read_sheet

RELEASED = {
    "tableside_rules": "Choice End Roll Rules RulesError",
    "tableside_vision": "Die Reading read_dice",
    "tableside_vision.read.dice": "read_dice",
    "tableside_vision.read.sheet": "find_sheet follow_sheet read_sheet dice_beside",
    "tableside_vision.read.table": "TableWatcher",
    "tableside_vision.read.throws": "ThrowWatcher Look",
    "tableside_vision.read.palette": "Palette",
    "tableside_hardware.camera": "open_camera load_picture CameraError",
}
FRAME = np.zeros((48, 64, 3), np.uint8)


@pytest.mark.parametrize("name", [*RELEASED, "tableside_firmware", "tableside_firmware.game"])
def test_released_and_listed_names_are_there(name):
    module = import_module(name)
    wanted = [*RELEASED.get(name, "").split(), *getattr(module, "__all__", ())]
    assert [it for it in wanted if not hasattr(module, it)] == []


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda: read_dice("photo.jpg"), "not str: load_picture"),
        (lambda: find_sheet(None), "not NoneType"),
        (lambda: find_sheet(FRAME[..., 0]), "height x width x 3 bytes"),
        (lambda: read_sheet(FRAME, None), "if a sheet is in view"),
        (lambda: dice_beside(FRAME, None), "if a sheet is in view"),
        (lambda: ThrowWatcher().watch(FRAME / 255, 0), "of float64"),
        (lambda: ThrowWatcher().watch(FRAME, float("nan")), "when the frame was taken"),
        (lambda: open_camera(0), 'is "usb:0"'),
        (lambda: find_game("chess"), "choose from paper-mech"),
    ],
)
def test_a_wrong_argument_is_named(mistake, cause):
    with pytest.raises((TypeError, ValueError, LookupError), match=cause):
        mistake()
