"""The first seconds of an evening of the camera's soak, sound and with faults put in."""

from dataclasses import replace

import pytest

from tableside_firmware.games import DEFAULT_GAME
from tableside_firmware.inputs import Sighting
from tableside_firmware.sim.rereading import sightings
from tableside_firmware.storage.recording import Recorder, Recording, StartUp, describe
from tableside_firmware.storage.settings import Settings
from tableside_hardware.camera.exposure import Exposure
from tableside_vision.read.table import TableWatcher
from tools.soak_camera import evening
from tools.soak_camera.__main__ import report

pytestmark = pytest.mark.slow


def faults(change, camera="module-3"):
    """Of an evening that starts well, and then has that change."""
    played = evening.Evening(camera, "pi-4", 1, seed=2102)

    def script():
        played.room.lux = 200
        yield from played.lay_sheet()
        yield from played.check("the start", 7)
        yield from change(played)
        yield from played.check("the change")

    record = played.run(script())
    assert report([{"evening": 0, "setting": [], **record}]) is not bool(record["faults"])
    return record["faults"]


def lamp(played):
    played.room.lux *= 5
    yield from played.throw("the change")
    yield from played.clear("the change")


def knock(played):
    played.room.dioptres += 3.5
    yield from played.act(played._table.bump_camera(stay=True))


@pytest.mark.parametrize("change", [lamp, knock])
def test_a_sound_box_passes(change):
    assert faults(change) == []


def test_an_exposure_that_is_never_taken_again_is_noticed(mocker):
    def frozen(played):
        mocker.patch.object(Exposure, "_step", return_value=False)
        yield from lamp(played)

    assert any(fault.startswith("the change: ") for fault in faults(frozen))


def test_a_sheet_that_is_not_read_again_once_it_is_in_focus_is_noticed(mocker):
    def forgetful(played):
        mocker.patch.object(TableWatcher, "look_again")
        yield from knock(played)

    assert faults(forgetful) == ["the change: no sure sheet in the box"]


def test_a_replay_also_reads_the_sheet_again(mocker, tmp_path):
    start_up = StartUp(DEFAULT_GAME.name, {}, 0, True, Settings.parse({}))
    recorder, heard = Recorder(tmp_path, start_up, None, lambda: 0), mocker.spy(evening.Evening, "_hear")
    faults(knock)
    for (_, message), _ in heard.call_args_list:
        if isinstance(message, Sighting):
            recorder.note(message, None)
    pairs = [
        (line["saw"], describe(seen.look)) for line, seen in sightings(Recording(tmp_path)) if line["saw"]
    ]
    sure = [recorded["cubes_sure"] for recorded, _ in pairs]
    again = sure.index(True, sure.index(False, sure.index(True)))
    assert pairs[again][0] == pairs[again][1]


def test_a_lost_throw_is_noticed(mocker):
    watch = TableWatcher.watch
    mocker.patch.object(TableWatcher, "watch", lambda *given: replace(watch(*given), throw=None))
    assert faults(lamp) == ["the change: a throw was lost"]
