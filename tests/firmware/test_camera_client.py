"""The camera's own process, for real: it is started, fed faults, and killed."""

import fcntl
import os
import signal
import subprocess
import sys
import time
from contextlib import closing
from functools import partial

import numpy as np
import pytest

from tableside_firmware.camera.client import CRASHED, HUNG, CameraClient, TimeLimits
from tableside_firmware.inputs import CameraNews, CameraRequest
from tableside_vision.read.throws import Area
from tableside_vision.render.styles import FIRST_TEST_SEED
from tableside_vision.render.table import SimulatedTable
from tests.firmware.cameras import Gated, Scripted
from tests.waiting import until

WISH = CameraRequest("paper-mech", Area(), 50)
WORKING = "scripted camera"


@pytest.fixture
def script(tmp_path):
    return tmp_path / "script"


def watching(script, acts, capture=60):
    script.write_text(acts)
    return closing(
        CameraClient(partial(Scripted, script), WISH, True, TimeLimits(capture, work=60, retry=0.01))
    )


def pid(script, act="pid"):
    return int(script.with_name(act).read_text())


def alive(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True


def free(camera):
    try:
        fcntl.flock(camera, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


@pytest.mark.slow
def test_a_camera_that_is_missing_busy_or_breaks_down_is_reported_once_and_picked_up(script, caplog):
    news = []
    with watching(script, "missing missing busy fails crashes raises works") as camera_client:
        until(
            lambda: len(news) >= 9,
            lambda: news.extend(n for n in camera_client.poll() if isinstance(n, CameraNews)),
        )
    assert [(each.words, each.absent) for each in news] == [
        ("the camera is missing", True),
        ("the camera is busy", True),
        *(
            (words, False)
            for words in (WORKING, "the cable is loose", WORKING, CRASHED, WORKING, CRASHED, WORKING)
        ),
    ]
    assert "ZeroDivisionError: in the vision" in caplog.text
    until(lambda: not alive(pid(script)))


@pytest.mark.slow
def test_a_camera_that_hangs_in_mid_game_is_killed_while_dice_are_typed_in(rig, script, caplog):
    table, turn = rig.switch_on(camera=None).press("ok ok").box.context, partial(rig.wait, 0)
    with watching(script, "hangs missing", capture=1) as rig.running.camera_client:
        until(script.with_name("hangs").exists)
        hung = pid(script, "hangs")
        assert rig.press("hold-ok").says[1] == "Menu"
        until(lambda: "missing" in table.camera.trouble, turn)
        assert HUNG in caplog.messages
        assert not alive(hung)
        assert rig.press("back ok up ok").says[1] == "Your action"
        script.write_text("works")
        until(lambda: not table.camera.lost, turn)


def test_the_camera_is_let_go_when_the_box_is_killed(script):
    script.write_text("hangs")
    box = (
        "import functools, pathlib, sys, time; from tests.firmware import cameras as c;"
        "from tableside_firmware.camera import client as e;"
        "e.CameraClient(functools.partial(c.Scripted, pathlib.Path(sys.argv[1])),"
        " e.CameraRequest('', e.Area(), 50), True);"
        "time.sleep(3600)"
    )
    paths = {"PYTHONPATH": os.pathsep.join(sys.path)}
    with subprocess.Popen([sys.executable, "-c", box, script], env=os.environ | paths) as process:
        try:
            until(script.with_name("pid").exists)
        finally:
            process.kill()
    with script.open() as camera:
        until(lambda: free(camera))


def test_however_slow_the_vision_presses_are_answered_at_once_and_the_throw_follows(rig, tmp_path):
    """Its process is stopped dead in the middle of a throw, which is slower than any Zero 2 W."""
    table = SimulatedTable(FIRST_TEST_SEED, (320, 240), die_size=36)
    frames = [frame for frame, _ in (*table.wait(1), *table.throw([(3, "white")]))]
    np.save(tmp_path / "frames.npy", frames)
    (allowed := tmp_path / "allowed").write_text("14")
    rig.now = time.monotonic() - 100
    rig.switch_on(camera=None).press("ok ok")
    with closing(
        CameraClient(partial(Gated, tmp_path), WISH, True, TimeLimits(capture=90))
    ) as rig.running.camera_client:
        until((tmp_path / "pid").exists, partial(rig.wait, 0))  # it waits for each key frame to be taken
        os.kill(pid(allowed), signal.SIGSTOP)
        try:
            allowed.write_text(str(len(frames)))
            assert rig.press("hold-ok").says[1] == "Menu"
            assert rig.press("back").says[2].startswith("Throw 1")
        finally:
            os.kill(pid(allowed), signal.SIGCONT)
        until(lambda: rig.wait(0).says[1] == "Your action")
    assert rig.steps[1].dice == {"wave": [3]}
