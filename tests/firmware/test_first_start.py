"""Setting the camera up with four buttons and the OLED."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from tableside_firmware.camera import aim
from tableside_firmware.camera.aim import view_of
from tableside_firmware.games import GAMES
from tableside_firmware.inputs import CameraNews, CameraRequest, SetUpView
from tableside_firmware.sim.replay import differences as replay
from tableside_firmware.sim.set_up_tour import box_screens
from tableside_firmware.storage.recording import Recording
from tableside_firmware.storage.settings import SettingsFile
from tableside_firmware.ui.camera_setup import SHARP
from tableside_hardware.camera.adjuster import Adjuster
from tableside_vision.read.sheet import Placement
from tableside_vision.read.throws import Area
from tableside_vision.render.sheet_sketch import sketch
from tableside_vision.render.styles import FIRST_TEST_SEED
from tableside_vision.render.table import SimulatedTable
from tableside_vision.render.things import Sheet
from tableside_vision.sheets.layout import layouts
from tests.firmware.seat import GAME

LAYOUT = layouts()["paper-mech-1.7"]
ON_THE_LEFT = ((0.05, 0.1), (0.6, 0.1), (0.6, 0.9), (0.05, 0.9))


@pytest.fixture(scope="module")
def frame():
    return next(SimulatedTable(FIRST_TEST_SEED, (960, 720), sheet=Sheet(LAYOUT, sketch(LAYOUT))).wait(1))[0]


def stored(rig):
    return SettingsFile.load(rig.home / "settings.toml").settings


def look(rig, adjustable=True, **seen):
    return rig.sees(SetUpView(rig.requested.task, adjustable=adjustable, **seen))


def test_from_a_new_box_to_the_first_throw_and_its_replay(rig, tmp_path):
    rig.switch_on(None, record=tmp_path / "evening")
    assert (rig.says[1], rig.requested.task) == ("Aim the camera", "aim")
    assert look(rig, hint=aim.RAISE).note == "Raise the camera"
    assert look(rig, corners=ON_THE_LEFT).note == "Good: all in view"
    assert rig.press("ok").note == "All beside the sheet"
    assert rig.press("down").note == "Right of the sheet"
    assert rig.press("ok").requested.task == "focus"
    assert [look(rig, sharpness=each).note[:4] for each in (0.2, 0.8, 0.5)] == ["Turn", "Shar", "Turn"]
    assert (rig.press("ok down").requested.task, rig.requested.mains_hz) == ("light", 60)
    assert "locked" not in look(rig, locked_hz=50).box.screen().keys
    assert "locked" in look(rig, locked_hz=60).box.screen().keys
    assert rig.press("ok").says[1] == "Show me your dice"
    assert (rig.requested.task, rig.requested.area, rig.requested.mains_hz) == (
        "watch",
        Area(0.6, 0, 1, 1),
        60,
    )
    assert rig.press("ok ok ok").says[2].startswith("Throw 1")
    assert rig.switch_on(None).says[1] == "Tableside"
    assert (rig.requested.area, rig.requested.mains_hz) == (Area(0.6, 0, 1, 1), 60)
    assert list(replay(Recording(tmp_path / "evening"), GAMES, [])) == []
    assert sum("view" in line for line in Recording(tmp_path / "evening").lines) == 3  # of seven


@pytest.mark.parametrize("keys", ["back", "ok ok back back back", "ok hold-back"])
def test_it_can_be_skipped_for_good_and_is_then_in_the_menu(rig, keys):
    assert rig.switch_on(None).press(keys).says[1] == "Tableside"
    assert rig.switch_on(None).says[1] == "Tableside"
    assert rig.choose("Settings").choose("Set up the camera").requested.task == "aim"


def test_a_webcam_has_no_light_to_lock(rig):
    assert look(rig.switch_on(None), adjustable=False).press("ok ok ok").says[1] == "Show me your dice"


def test_the_area_by_hand_stays_one_that_the_settings_allow(rig):
    rig.switch_on(None).press("ok up ok up " + "down " * 38 + "ok down ok down up ok down down ok")
    assert stored(rig).dice_area == [0.9, 0.025, 1, 0.95]


def test_it_waits_for_a_camera_and_never_breaks_into_a_game(rig):
    rig.switch_on(None, camera=False).choose("Settings").choose("Set up the camera")
    assert rig.says[1:] == ("No camera", "No camera was found.")
    rig.press("ok back back").choose("New game").press("ok").sees(CameraNews(working=True))
    assert rig.box.context.playing
    assert rig.requested.task == "watch"
    assert rig.switch_on(None).says[1] == "Aim the camera"


def asking(task):
    return CameraRequest("", Area(), 50, task)


def test_the_outline_is_where_the_sheet_is(frame):
    table = SimulatedTable(FIRST_TEST_SEED, (960, 720), sheet=Sheet(LAYOUT, sketch(LAYOUT)))
    view = view_of(None, frame, asking("aim"))
    assert view.hint == ""
    assert np.multiply(view.corners[2], (960, 720)) == pytest.approx(table.pixel(*LAYOUT.page), abs=8)


def test_bad_light_is_named(frame, mocker):
    glaring = cv2.circle(frame.copy(), (300, 360), 70, (255, 255, 255), -1)
    starved = mocker.Mock(adjuster=Adjuster(mocker.Mock(lens=None, **{"short_of_light.return_value": True})))
    assert (
        view_of(None, frame // 5, asking("light")).hint
        == view_of(starved, frame, asking("light")).hint
        == aim.TOO_DARK
    )
    assert (view_of(None, glaring, asking("light")).hint, view_of(None, frame, asking("light")).hint) == (
        aim.GLARE,
        "",
    )


@pytest.mark.parametrize(
    ("pixels_per_mm", "corner", "keystone", "size", "hint"),
    [
        (2.2, (20, 20), 0, (960, 720), ""),
        (2.7, (20, -20), 0, (960, 720), aim.RAISE),
        (2.2, (-40, 20), 0, (960, 720), "Slide the sheet right"),
        (2.2, (20, 200), 0, (960, 720), "Slide the sheet up"),
        (2.2, (20, 20), 0.002, (960, 720), aim.SLANTED),
        (2.2, (20, 20), 0, (540, 720), aim.NO_ROOM),
        (1.2, (20, 20), 0, (960, 720), aim.LOWER),
        (1.9, (20, 20), 0, (960, 720), aim.LOWER),
        (1.9, (20, 20), 0, (600, 600), aim.TOO_COARSE),
    ],
)
def test_bad_framing_is_named(mocker, pixels_per_mm, corner, keystone, size, hint):
    homography = np.array([[pixels_per_mm, 0, corner[0]], [0, pixels_per_mm, corner[1]], [0, keystone, 1]])
    mocker.patch.object(
        aim, "find_sheet", return_value=Placement(replace(LAYOUT, page=(210, 297)), homography)
    )
    assert view_of(None, np.full((*size[::-1], 3), 128, np.uint8), asking("aim")).hint == hint


def test_sharpness_falls_with_blur_and_not_with_light(frame):
    def sharpness(picture):
        return view_of(None, picture, asking("focus")).sharpness

    sharp, soft, blurred = (sharpness(cv2.GaussianBlur(frame, (0, 0), blur)) for blur in (0.1, 1.5, 3))
    assert sharp > soft > blurred
    assert sharp > SHARP > blurred
    assert sharpness(frame // 2) == pytest.approx(sharp, abs=0.05)
    assert sharpness(np.random.default_rng(0).integers(90, 110, frame.shape, np.uint8)) is None


def test_every_screen_and_hint_fits(frame):
    screens = dict(box_screens(GAME, frame))
    hints = [hint for name, hint in vars(aim).items() if name.isupper() and isinstance(hint, str)]
    for screen in (*screens.values(), *(replace(screens["aim"], note=hint) for hint in hints)):
        assert screen.drawn().clipped == []
