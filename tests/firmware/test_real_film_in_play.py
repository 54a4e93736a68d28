"""`tableside play --camera CLIP` on other people's film, from the camera's own process to the OLED."""

import json

import pytest

from tableside_firmware.camera.client import CameraClient
from tableside_firmware.storage.timeline import Step, Timeline
from tests.firmware.rig import SET_UP
from tests.firmware.seat import GAME
from tests.rules.positions import enemy, position
from tests.waiting import until

CLIPS = ("tirada_1.mp4", "tirada_3.mp4", "tirada_4.mp4", "dice.mp4")


@pytest.mark.slow
@pytest.mark.parametrize("name", CLIPS)
def test_each_real_throw_is_played_and_shown(rig, shared, mocker, name):
    labels = json.loads((shared / "real-film" / "labels.json").read_text(encoding="utf-8"))
    [clip] = (it for it in labels if it["file"].endswith(name))
    # An attack of eight dice takes any handful.
    state = position(enemy("M", "3M"), enemy("T", "3M"), loadout="ppc,missile,laser,fist,3,3", stance="squat")
    saved = Timeline(GAME, {}, 0, [Step("New game", state)], None)
    mocker.patch("tableside_firmware.cli.table._resume", return_value=(saved, []))
    mocker.patch("tableside_firmware.cli.table.CameraClient", CameraClient)
    rig.switch_on(SET_UP, camera=None, source=str(shared / "real-film" / clip["file"])).press("ok")

    for throw in clip["throws"]:
        if rig.says[1] == "Your action":
            rig.choose("PPC Auto")
        assert sorted(next_step(rig).dice["attack"]) == throw["values"]
        assert [sorted(row) for row in rig.box.screen().dice] == [throw["values"]]
        assert rig.bus.shows(rig.box.picture())


def next_step(rig):
    before = len(rig.steps)
    until(lambda: len(rig.wait(0).steps) > before)
    return rig.steps[before]
