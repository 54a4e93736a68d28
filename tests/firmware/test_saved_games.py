"""Several games in hand, redoing, resigning, and what the box may delete."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from tableside_firmware.games import GAMES
from tableside_firmware.inputs import Order
from tableside_firmware.sim.replay import differences as replay
from tableside_firmware.storage import save_folder
from tableside_firmware.storage.recording import Recording
from tableside_firmware.storage.results import Results
from tableside_firmware.storage.saves import SaveFile
from tableside_firmware.storage.timeline import Timeline
from tests.firmware.browser import Browser
from tests.firmware.disk import full_disk
from tests.firmware.rig import SET_UP
from tests.firmware.seat import TABLESIDE, Seat, tableside

SAMPLES = Path(__file__).parents[1] / "samples"
BOX_ROLLS = SET_UP + 'box_rolls = "everything"\n'


@pytest.fixture
def site(site):
    """A few steps into a game."""
    return site.switch_on(BOX_ROLLS).press("ok ok ok ok ok")


def start(site, game="paper-mech"):
    return site.sees(Order({"start": game, "build": {}}))


def saves(site):
    return sorted(path.name for path in (site.home / "games").glob("game-*"))


def test_a_game_that_was_left_for_another_is_picked_up_and_stays_in_hand(site):
    first = site.steps
    start(site, "mecha-squad").switch_on(None).choose("Saved games").press("down")
    assert site.says[2] == "Paper 'Mech"
    assert site.note.startswith("Wave 1, ")
    assert site.press("ok").steps == first
    assert site.switch_on(None).choose("Resume").steps == first
    assert start(site).switch_on(None).box.context.match.timeline.save_name == "game-0003.sqlite"


def test_resigning_asks_counts_as_a_loss_and_can_be_undone(site):
    before = site.steps
    assert site.press("hold-ok").choose("Resign").press("back").steps == before
    assert site.press("hold-ok").choose("Resign").press("ok").says[1:] == (
        "Game over: resigned",
        "You resign",
    )
    assert [(it.won, it.how) for it in Results(site.home).read()] == [(False, "resigned")]
    assert site.press("back").steps == before
    assert Results(site.home).read() == []


def test_a_finished_game_is_stepped_through_and_the_one_in_hand_stays(site):
    names = [step.name[0].upper() + step.name[1:] for step in site.sees(Order({"resign": True})).steps]
    in_hand = start(site).steps
    site.press("hold-ok").choose("Saved games").choose("✓ Paper 'Mech")
    assert list(dict.fromkeys(site.press("down" * bool(at)).says[1] for at in range(30))) == [
        *dict.fromkeys(names)
    ]
    browser = Browser(site)
    shown = [browser.get(f"/api/games/game-0001.sqlite/{at}").json for at in range(len(names))]
    assert [step["passages"][0]["title"] for step in shown] == names
    assert shown[0]["panels"] != shown[-1]["panels"]
    assert browser.get(f"/api/games/game-0001.sqlite/{len(names)}").status_code == 404
    assert site.steps == in_hand


def test_undo_is_redone_even_after_a_restart_until_play_goes_another_way(site):
    steps = site.steps
    site.press("back back").switch_on(None).choose("Resume")
    for _ in range(2):
        site.press("hold-ok").choose("Redo")
    assert site.steps == steps
    assert site.says[0].startswith(f"Redid {steps[-1].name}")
    site.press("back").sees(Order({"edit": "stance", "value": "squat"}))
    assert site.press("hold-ok").says[2] != "Redo"


def test_doing_the_same_again_leaves_the_later_steps_to_redo():
    seat = Seat(box_rolls="everything").press("ok ok ok ok")
    steps = list(seat.timeline.steps)
    while len(seat.timeline.steps) > 3:
        seat.press("back")
    seat.press("ok")
    assert seat.timeline.undone == steps[len(seat.timeline.steps) :] != []


def test_undoing_into_the_game_before_keeps_a_game_that_was_played(site):
    played = start(site).press("ok ok").steps
    site.press("back " * len(played))
    assert site.box.context.match.timeline.save_name == "game-0001.sqlite"
    site.sees(Order({"resume": "game-0002.sqlite"})).sees(Order({"redo": len(played) - 1}))
    assert site.steps == played


def test_the_option_on_show_outlasts_a_pulled_plug(site, tmp_path):
    while site.says[2] == site.press("up").says[2] or site.box.context.dialogs[0].now.row == 0:
        site.press("ok")
    screen = site.press("down").wait(1).box.screen()
    pulled = SaveFile(Path(shutil.copy(site.home / "games/game-0001.sqlite", tmp_path)))
    resumed = Seat(resumed=Timeline.load(pulled, GAMES), box_rolls="everything", dice={"white": 6})
    assert resumed.screen == screen


@pytest.mark.parametrize(
    "name", ["game-20261226.sqlite", "game-2026.sqlite", "game-0000.sqlite", "best.sqlite"]
)
def test_a_copy_among_the_saves_is_never_changed_or_deleted_and_can_be_played(site, monkeypatch, name):
    monkeypatch.setattr(save_folder, "FINISHED_KEPT", 1)
    games, steps = site.home / "games", site.steps
    whole = Path(shutil.copy(games / "game-0001.sqlite", games / name)).read_bytes()
    start(site.switch_on(None)).sees(Order({"resign": True}))
    assert {"game-0001.sqlite", "game-0002.sqlite"} <= set(saves(site))
    assert site.sees(Order({"resume": name})).steps == steps
    site.sees(Order({"resign": True}))
    assert site.box.context.match.timeline.save_name == "game-0003.sqlite"
    assert (games / name).read_bytes() == whole


def test_only_the_oldest_finished_games_and_stray_drafts_are_deleted(site, monkeypatch):
    monkeypatch.setattr(save_folder, "FINISHED_KEPT", 2)
    others = ["game-0001.sqlite.best", "game-0001.sqlite.set-aside-1"]
    for name in (*others, "game-0001.sqlite.77.draft"):
        (site.home / "games" / name).touch()
    for _ in range(4):
        start(site).sees(Order({"resign": True}))
    assert saves(site) == ["game-0001.sqlite", *others, "game-0004.sqlite", "game-0005.sqlite"]


@pytest.mark.parametrize("then", ["idling", "quitting"])
def test_a_game_finished_on_a_full_disk_catches_up(site, then):
    with full_disk():
        steps = site.press("ok ok").sees(Order({"resign": True})).steps
        assert start(site).says[0].startswith("Not saved")
        assert Browser(site).state["unsaved"].startswith("Not saved")
    if then == "idling":
        assert "saved" not in site.wait(1).says[0]
    else:
        site.switch_off()
    assert Timeline.load(SaveFile(site.home / "games/game-0001.sqlite"), GAMES).steps == steps
    assert [result.save for result in Results(site.home).read()] == ["game-0001.sqlite"]


def test_a_setting_that_cannot_be_kept_says_so_and_is_kept_once_it_can(site):
    site.switch_on(SET_UP + "network = true\noddz = true\n").press("ok").choose("Settings").choose("Phones")
    assert site.press("ok").says[1] == "Settings not saved"
    (site.home / "settings.toml").write_text(SET_UP + "network = true\n")
    assert site.wait(1).says[1] == "Phones"
    assert not site.switch_on(None).box.context.settings.network


def test_a_recording_replays_picking_up_another_game(site, tmp_path):
    start(site, "mecha-squad").switch_on(None, record=tmp_path / "evening")
    site.choose("Saved games").press("down ok ok back hold-ok").choose("Redo").switch_off()
    recording = Recording(tmp_path / "evening")
    assert len({json.dumps(line.get("position")) for line in recording.lines}) > 3
    assert list(replay(recording, GAMES, [])) == []


@pytest.mark.parametrize("name", ["recording-1-menus", "recording-2"])
def test_a_recording_finds_the_menus_that_it_was_made_with(name):
    assert list(replay(Recording(SAMPLES / name), GAMES, [])) == []


def test_a_version_2_home_opens_whole(site):
    site.switch_off()
    shutil.rmtree(site.home / "games")
    shutil.copytree(SAMPLES / "recording-2/games", site.home / "games")
    shutil.copy(SAMPLES / "history-2.jsonl", site.home / "history.jsonl")
    timeline, browser = site.switch_on(None).box.context.match.timeline, Browser(site)
    assert (timeline.save_name, len(timeline.undone), timeline.selected) == ("game-0001.sqlite", 1, (0, 1))
    assert [it["progress"] for it in browser.get("/api/games").json["games"]] == ["Wave 1", "lost: resigned"]
    assert [it["how"] for it in browser.get("/api/history").json["games"]] == ["resigned"]


@pytest.mark.slow
def test_a_save_has_one_writer(tmp_path):
    command = ["play", "--json", "--save", str(save := tmp_path / "game.sqlite")]
    with subprocess.Popen([*TABLESIDE, *command], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as first:
        first.stdout.readline()
        second = tableside(*command, typed='{"wave": [6]}\n')
        assert (second.returncode, second.stdout, "is in use" in second.stderr) == (2, "", True)
        first.communicate(b'{"wave": [1]}\n"undo"\n"redo"\n')
    assert Timeline.load(SaveFile(save), GAMES).steps[-1].answers == [{"wave": [1]}]
    assert list(tmp_path.iterdir()) == [save]


@pytest.mark.slow
def test_nor_can_a_program_write_the_game_that_the_box_has(site):
    assert tableside("play", "--json", "--save", site.home / "games/game-0001.sqlite").returncode == 2


def test_a_file_that_is_no_save_is_refused_and_untouched(tmp_path):
    (notes := tmp_path / "notes.txt").write_text("Buy dice.")
    assert tableside("play", "--json", "--save", notes).returncode == 2
    assert (list(tmp_path.iterdir()), notes.read_text()) == ([notes], "Buy dice.")


def test_a_backup_that_is_put_back_in_mid_game_is_kept_and_so_is_the_game(site):
    save = site.home / "games/game-0001.sqlite"
    backup = save.read_bytes()
    site.press("ok ok ok")
    save.write_bytes(backup)
    steps = site.press("ok").wait(1).steps
    assert "saved" not in site.says[0]
    assert (site.switch_on(None).steps, save.read_bytes()) == (steps, backup)


def test_a_backup_of_a_game_that_has_since_ended_is_not_deleted(site, monkeypatch):
    monkeypatch.setattr(save_folder, "FINISHED_KEPT", 1)
    backup = (save := site.home / "games/game-0001.sqlite").read_bytes()
    start(site.sees(Order({"resign": True})))
    save.write_bytes(backup)
    site.sees(Order({"resign": True}))
    assert save.read_bytes() == backup


def test_a_dated_copy_of_a_version_1_save_does_not_take_over(site):
    site.switch_off()
    for name in ("game-0001.sqlite", "game-1226.sqlite"):
        shutil.copy(SAMPLES / "save-1.sqlite", site.home / "games" / name)
    assert site.switch_on(None).box.context.match.timeline.save_name == "game-0001.sqlite"
    assert start(site).box.context.match.timeline.save_name == "game-0002.sqlite"


def test_a_recording_replays_after_a_save_was_set_aside(site, tmp_path):
    start(site).switch_off()
    (save := site.home / "games/game-0002.sqlite").write_bytes(save.read_bytes()[:500])
    site.switch_on(None, record=tmp_path / "evening").press("ok ok ok").switch_off()
    assert list(replay(Recording(tmp_path / "evening"), GAMES, [])) == []
