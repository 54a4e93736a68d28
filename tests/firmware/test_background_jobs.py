"""Shutting down, saving a bug report, and keeping what the box writes within bounds."""

import shutil
from pathlib import Path

import pytest
from PIL import Image

from tableside_firmware.games import GAMES
from tableside_firmware.sim.hands import FilmedHand
from tableside_firmware.sim.replay import differences as replay
from tableside_firmware.storage import bug_report, recording
from tableside_firmware.storage.recording import Recording
from tableside_firmware.storage.saves import SaveFile
from tableside_firmware.storage.timeline import Timeline
from tableside_vision.render.styles import FIRST_TEST_SEED
from tableside_vision.render.table import SimulatedTable
from tests.firmware.disk import full_disk
from tests.firmware.seat import Seat
from tests.waiting import until


def outcome(rig, words):
    until(lambda: words in rig.box.context.dialogs[-1].text())
    until(lambda: rig.wait(0).bus.shows(rig.box.picture()))
    return rig.says[2]


def report(rig, words="Saved in"):
    said = outcome(rig.press("hold-ok").choose("Save what went wrong"), words)
    rig.press("ok back")
    return said


def test_shut_down_asks_first_and_then_runs_the_command(rig, tmp_path):
    rig.power_off[:] = ["touch", str(tmp_path / "off")]
    rig.switch_on().press("ok ok hold-ok").choose("Shut down").press("back")
    assert rig.says[2] == "Shut down"
    assert not (tmp_path / "off").exists()
    assert rig.press("ok ok").says[1] == "Shutting down"
    until((tmp_path / "off").exists)


def test_a_refusal_to_shut_down_is_shown(rig):
    rig.power_off[:] = ["sh", "-c", "echo Access denied >&2; exit 1"]
    rig.switch_on().press("hold-ok").choose("Shut down").press("ok")
    assert "Access denied" in outcome(rig, "would not")


def test_shut_down_is_only_for_the_service():
    labels = [label for label, _ in Seat().press("hold-ok").screen.rows]
    assert labels[-1] == "Save what went wrong"


def test_a_report_holds_the_game_the_screen_and_frames_that_can_be_read_again(rig, monkeypatch):
    monkeypatch.setattr(bug_report, "MOST_FRAMES", 9)
    hand = FilmedHand(SimulatedTable(FIRST_TEST_SEED, (320, 240), die_size=36), rig.sees)
    rig.switch_on().press("ok ok")
    for value in (3, 5, 2):
        hand.throw([(value, "white")])
    screen, folder = rig.box.picture(), rig.home / "reports/report-0001"
    report(rig)
    assert Timeline.load(SaveFile(folder / "game.sqlite"), GAMES).steps == rig.steps
    with Image.open(folder / "screen.png") as picture:
        assert picture.tobytes() == screen.tobytes()
    assert (folder / "log.txt").read_text().startswith("Tableside 0.")
    excerpt = Recording(folder)
    assert len(list(excerpt.shots())) == len(list(folder.glob("*.jpg"))) == 9
    assert list(replay(excerpt, GAMES, [])) == []
    [*_, last] = (line for line in excerpt.lines if line.get("saw"))
    last["saw"]["dice"] = ["white 6"]
    assert [line.split(": ")[1] for line in replay(excerpt, GAMES, [])] == ["saw white 2; recorded white 6"]


def test_only_the_last_reports_are_kept_and_one_that_fails_costs_none(rig, monkeypatch):
    monkeypatch.setattr(bug_report, "REPORTS_KEPT", 2)
    rig.switch_on()
    for _ in range(3):
        report(rig)
    with full_disk(10):
        assert report(rig, "Not saved").startswith("Not saved")
    assert sorted(path.name for path in (rig.home / "reports").iterdir()) == ["report-0002", "report-0003"]


@pytest.mark.parametrize(("limit", "value"), [("MAX_BYTES", 1500), ("ROOM_FOR_SAVES", 10**18)])
def test_a_recording_ends_at_its_limit_and_the_game_goes_on(rig, tmp_path, monkeypatch, caplog, limit, value):
    monkeypatch.setattr(recording, limit, value)
    steps = rig.switch_on(camera=False, record=tmp_path / "evening").press("ok " * 12).steps
    rig.switch_off()
    assert len(steps) > 10 > len(Recording(tmp_path / "evening").lines)
    assert caplog.text.count("the recording ends here") == 1
    assert list(replay(Recording(tmp_path / "evening"), GAMES, [])) == []


def test_a_copy_of_a_report_stays_and_so_do_notes_in_one(rig, monkeypatch):
    monkeypatch.setattr(bug_report, "REPORTS_KEPT", 1)
    report(rig.switch_on())
    first = rig.home / "reports/report-0001"
    copies = [Path(shutil.copytree(first, first.with_name(f"report-{it}"))) for it in ("2026", "20261226")]
    (first / "notes.txt").write_text("the red die")
    report(rig)
    report(rig)
    assert [path.name for path in first.iterdir()] == ["notes.txt"]
    assert sorted(first.parent.glob("*/log.txt")) == [
        it / "log.txt" for it in (first.with_name("report-0003"), *copies)
    ]
