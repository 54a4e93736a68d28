"""Pulling the plug is the normal way to switch off."""

import json
import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from tableside_firmware.games import GAMES
from tableside_firmware.storage.save_folder import SaveFolder
from tableside_firmware.storage.saves import SaveError, SaveFile
from tableside_firmware.storage.timeline import Timeline
from tableside_rules import Roll
from tests.firmware.disk import full_disk
from tests.firmware.seat import GAME, TABLESIDE, Seat, tableside

SAMPLES = Path(__file__).parent.parent / "samples"


def played(save, acts, **choices):
    save_folder = SaveFolder(save.path.parent)
    save_folder.new = lambda: save
    seat = Seat(save_folder=save_folder, **choices)
    player = seat.player()
    for _ in range(acts):
        player.act()
    return seat, player


@pytest.fixture
def save(tmp_path):
    return SaveFile(tmp_path / "game-0001.sqlite")


def test_after_every_step_the_save_holds_the_screen_that_is_shown(save):
    seat, player = played(save, 0, dice={"white": 3})  # so few that throws are often half made
    for turn in range(45):
        player.act()
        resumed = Seat(resumed=Timeline.load(save, GAMES), dice={"white": 3})
        assert resumed.timeline.steps == seat.timeline.steps
        assert resumed.screen == seat.screen
        if turn % 7 == 6:
            seat.press("back")
            assert Timeline.load(save, GAMES).steps == seat.timeline.steps


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.slow
def test_a_kill_in_mid_step_loses_nothing_that_was_shown(save, seed):
    rng, state, states, answers = Random(seed), GAME.rules.start({}), [], []
    for _ in range(30):
        states.append(state)
        request = GAME.rules.request(state)
        answers.append(request.thrown(rng) if isinstance(request, Roll) else GAME.pilot(state, request))
        state, _ = GAME.rules.answer(state, answers[-1])
    command = [*TABLESIDE, "play", "--json", "--save", str(save.path)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as box:
        box.stdin.write("".join(json.dumps(answer) + "\n" for answer in answers[:-1]))
        box.stdin.flush()
        shown = [box.stdout.readline() for _ in range(rng.randint(1, 10))]
        box.kill()
        shown += box.stdout.readlines()
    kept = [step.state for step in Timeline.load(save, GAMES).steps]
    assert kept in (states[: len(shown)], states[: len(shown) + 1])


def test_a_save_that_is_cut_or_zeroed_anywhere_is_whole_or_set_aside(save):
    seat, _ = played(save, 12)
    whole, set_aside = save.path.read_bytes(), 0
    for offset in range(0, len(whole), 701):
        for damaged in (whole[:offset], whole[:offset] + bytes(200) + whole[offset + 200 :]):
            save.path.write_bytes(damaged)
            try:
                assert Timeline.load(save, GAMES).steps == seat.timeline.steps
            except SaveError as error:
                if b"TBLS" not in damaged[:72]:  # nothing shows that it is the box's to rename
                    assert save.path.read_bytes() == damaged
                    continue
                set_aside += 1
                assert str(error).endswith(f"kept as {save.path.name}.set-aside-{set_aside}")  # noqa: PT017
                assert Path(f"{save.path}.set-aside-{set_aside}").read_bytes() == damaged
                assert not save.path.exists()
    assert set_aside > len(whole) // 701


def test_a_newer_save_is_set_aside_and_the_box_starts(home):
    save = SaveFolder(home / "games").new()
    played(save, 3)
    with closing(sqlite3.connect(save.path)) as database:
        database.execute("PRAGMA user_version = 3")
    newer = save.path.read_bytes()
    run = tableside("play", "--camera", "none", typed="\n\n")
    assert run.returncode == 0
    assert "was made by a newer Tableside; it is kept as game-0001.sqlite.set-aside-1" in run.stderr
    assert (home / "games/game-0001.sqlite.set-aside-1").read_bytes() == newer
    assert SaveFolder(home / "games").latest().path.name == "game-0002.sqlite"


def test_when_the_disk_refuses_play_goes_on_and_the_save_catches_up(save, caplog):
    seat, player = played(save, 3)
    with full_disk(100):
        for _ in range(10):
            player.act()
    assert seat.lines[0].startswith("Not saved")
    assert len(caplog.records) == 1
    assert len(Timeline.load(save, GAMES).steps) < len(seat.timeline.steps)
    player.act()
    assert not seat.lines[0].startswith("Not saved")
    assert Timeline.load(save, GAMES).steps == seat.timeline.steps


@pytest.mark.parametrize(
    ("pragma", "shown"),
    [("max_page_count = 1", "Not saved: disk full"), ("query_only = 1", "Not saved: read-only")],
)
def test_a_full_or_read_only_disk_is_named(save, mocker, pragma, shown):
    def connect(*arguments, real=sqlite3.connect, **options):
        database = real(*arguments, **options)
        database.execute(f"PRAGMA {pragma}")
        return database

    mocker.patch("sqlite3.connect", connect)
    seat, _ = played(save, 5)
    assert seat.lines[0] == shown
    assert len(seat.timeline.steps) > 5
    assert list(save.path.parent.iterdir()) == []


def test_a_new_game_never_writes_over_another_file(save):
    save.path.write_text("mine")
    assert played(save, 1)[0].timeline.trouble
    assert save.path.read_text() == "mine"


def test_a_version_1_save_opens_and_plays_on(save):
    shutil.copy(SAMPLES / "save-1.sqlite", save.path)
    seat = Seat(resumed=Timeline.load(save, GAMES))
    assert seat.timeline.position() == json.loads((SAMPLES / "save-1.json").read_text())
    seat.player().play()
    while len(seat.timeline.steps) > 1:
        seat.press("hold-back back back")
    assert seat.prompt[0] == "Wave 1: who comes?"


def test_a_save_that_vanishes_is_made_again(save):
    seat, player = played(save, 3)
    save.path.unlink()
    player.act()
    assert Timeline.load(save, GAMES).steps == seat.timeline.steps


def test_a_rematch_begun_by_mistake_is_undone_into_the_game_before(tmp_path):
    save_folder = SaveFolder(tmp_path)
    seat = Seat(save_folder=save_folder, box_rolls="everything")
    seat.player().play()
    end = seat.screen
    assert seat.press("ok back back").screen == end
    assert Timeline.load(save_folder.latest(), GAMES).steps == seat.timeline.steps


def test_an_older_game_is_not_offered_in_place_of_a_damaged_one(tmp_path):
    save_folder = SaveFolder(tmp_path)
    for _ in range(2):
        played(save_folder.new(), 1)
    save_folder.latest().set_aside(save_folder.latest().unplayable("is damaged"))
    assert SaveFolder(tmp_path).latest() is None
