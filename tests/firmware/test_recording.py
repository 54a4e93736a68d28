"""Recording an evening, and replaying it."""

import json
import shutil
from pathlib import Path

import pytest

from tableside_firmware.games import GAMES
from tableside_firmware.sim.demo import Demo
from tableside_firmware.sim.replay import differences as replay
from tableside_firmware.storage.recording import INDEX, Recording, RecordingError
from tests.firmware.seat import GAME, tableside

SAMPLE = Path(__file__).parent.parent / "samples" / "recording-1"


@pytest.fixture
def copy(tmp_path):
    return Path(shutil.copytree(SAMPLE, tmp_path / "evening"))


def differences(folder):
    return list(replay(Recording(folder), GAMES, []))


def throws(folder):
    return [line for line in Recording(folder).lines if line.get("saw")]


def test_a_version_1_recording_replays_as_recorded():
    run = tableside("replay", SAMPLE)
    assert (run.returncode, run.stderr) == (0, "")
    assert run.stdout.endswith("the same as the recorded outcome\n")


@pytest.mark.slow
def test_a_new_recording_keeps_few_frames_and_replays(tmp_path):
    demo = Demo(GAME, seed=4, record=tmp_path)
    demo.player.sit_down()
    while len(demo.player.thrown) < 3:
        demo.player.player.act()
    assert (
        len([line for line in throws(tmp_path) if "dice" in line["saw"]]) == 4
    )  # with the showing of the dice
    assert len(list(tmp_path.glob("*.jpg"))) <= 4 * 8 + 3 * (demo.player.counts["cube moves"] + 3)
    assert differences(tmp_path) == []


@pytest.mark.slow
def test_a_different_reading_is_reported_with_its_frame(copy):
    line = throws(copy)[1]
    wrong = json.dumps(line | {"saw": {"dice": ["purple 1"], "sure": False}}, separators=(",", ":"))
    index = (copy / INDEX).read_text().splitlines()
    (copy / INDEX).write_text("".join((wrong if json.loads(row) == line else row) + "\n" for row in index))
    run = tableside("replay", copy)
    assert run.returncode == 1
    assert f"{line['frame']}: saw {line['saw']['dice'][0]}; recorded purple 1 (not sure)" in run.stdout


def test_a_game_that_goes_another_way_is_reported_where_it_parts(copy):
    index = copy / INDEX
    index.write_text(index.read_text().replace('"stance":"stand"', '"stance":"squat"'))
    [difference] = differences(copy)
    assert difference.endswith('ok: state.stance is "stand", recorded "squat"')


@pytest.mark.slow
def test_play_records_a_resumed_game_from_its_presses(tmp_path):
    tableside("play", "--camera", "none", "--seed", "1", typed="\n\n\n")
    assert tableside("play", "--camera", "none", "--record", tmp_path / "r", typed="\n" * 12).returncode == 0
    recording = Recording(tmp_path / "r")
    assert len({json.dumps(line.get("position")) for line in recording.lines}) > 5
    [resumed] = (path.read_bytes() for path in (tmp_path / "r/games").iterdir())
    assert differences(tmp_path / "r") == []
    assert [path.read_bytes() for path in (tmp_path / "r/games").iterdir()] == [resumed]


@pytest.mark.slow
def test_read_rolls_takes_a_recordings_own_times():
    lines = [json.loads(line) for line in tableside("read", "rolls", SAMPLE, "--json").stdout.splitlines()]
    read = [sorted(f"{die['colour']} {die['value']}" for die in line["dice"]) for line in lines]
    assert read == [line["saw"]["dice"] for line in throws(SAMPLE)]


def test_a_last_line_cut_by_a_pulled_plug_is_passed_over(copy):
    (copy / INDEX).write_bytes((copy / INDEX).read_bytes()[:-9] + bytes(40))
    assert Recording(copy).lines == Recording(SAMPLE).lines[:-1]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [('{"version":1,"game"', '{"version":3,"game"', "upgrade"), ('"press"', '"prss"', "line 2 is damaged")],
)
def test_a_newer_or_damaged_recording_is_refused(copy, old, new, message):
    (copy / INDEX).write_text((copy / INDEX).read_text().replace(old, new))
    with pytest.raises(RecordingError, match=message):
        Recording(copy)


def test_so_is_an_empty_last_frame(copy):
    with (copy / INDEX).open("a") as index:
        index.write('{"at": 99, "frame": "99999.jpg", "seconds": 99, "saw": null}\n')
    (copy / "99999.jpg").touch()
    assert Recording(copy).lines == Recording(SAMPLE).lines


def test_the_input_that_breaks_the_box_is_recorded(tmp_path, mocker):
    demo = Demo(GAME, seed=4, record=tmp_path)
    mocker.patch.object(demo.box, "handle", side_effect=ZeroDivisionError)
    with pytest.raises(ZeroDivisionError):
        demo.player.press("down")
    assert [line["press"] for line in Recording(tmp_path).lines] == ["down"]
