"""Things that go wrong with the box, each brought about on purpose. test_eyes has the camera's own."""

import errno
import logging
import time
from contextlib import ExitStack

import click
import numpy as np
import pytest

from tableside_firmware.box.log_limit import MOST_MESSAGES, QUIET_SECONDS, LogLimit
from tableside_firmware.cli.table import switch_on
from tableside_firmware.games import GAMES
from tableside_firmware.inputs import CameraNews, Sighting
from tableside_firmware.screens.prompt import PromptScreen
from tableside_firmware.sim.replay import differences as replay
from tableside_firmware.storage.recording import Recording
from tableside_firmware.storage.save_folder import SaveFolder
from tableside_firmware.storage.timeline import Timeline
from tableside_vision.dice import Die, Reading
from tableside_vision.read.look import Look
from tests.firmware.disk import full_disk
from tests.firmware.rig import SET_UP
from tests.firmware.seat import GAME

WRONG = "Something went wrong"


def saved(rig):
    return Timeline.load(SaveFolder(rig.home / "games").latest(), GAMES).steps


def test_systemd_hears_ready_with_the_first_screen_and_then_a_heartbeat_from_the_loop(rig):
    rig.switch_on(camera=None)
    assert rig.says[1] == "Tableside"
    assert rig.wait(5, turns=10).told == ["READY=1", *["WATCHDOG=1"] * 5]


def test_with_no_oled_and_no_buttons_the_service_waits_quietly_and_picks_them_up(rig, caplog, capsys):
    rig.has_pins, rig.bus.fails_on = False, "command"
    rig.switch_on().wait(600, turns=300)
    printed = capsys.readouterr()
    assert (printed.out, len(printed.err.splitlines()), caplog.messages) == ("", 4, [])
    rig.has_pins, rig.bus.fails_on = True, ()
    assert rig.wait(1).says[1] == "Tableside"
    assert rig.press("ok").says[1] == "New game"


def test_buttons_that_cannot_be_opened_are_named_on_the_oled(rig):
    rig.has_pins = False
    assert rig.switch_on().says[1] == "No buttons"
    assert "GPIO" in " ".join(rig.says)
    rig.has_pins = True
    assert rig.wait(1).press("ok").says[1] == "Tableside"


def test_the_oled_drops_off_the_bus_in_mid_game_and_comes_back_with_no_press(rig, caplog):
    rig.switch_on().press("ok ok")
    for _ in range(5):
        rig.bus.fails_on = "command"
        rig.bus.repower()
        rig.throw(3).wait(2)
        rig.bus.fails_on = ()
        assert rig.wait(1).says[1] == "Your action"
    assert len(caplog.messages) == 2


def test_a_screen_is_sent_only_when_it_changes(rig):
    frames = rig.switch_on().bus.frames
    assert rig.wait(10, turns=20).press("back down").bus.frames == frames + 1


def test_the_screen_dims_then_goes_dark_and_the_waking_press_does_nothing_else(rig, tmp_path):
    rig.switch_on(record=tmp_path / "evening").press("ok ok")
    bright, prompt = rig.wait(170).bus.contrast, rig.says
    assert rig.wait(20).bus.contrast < bright
    assert (rig.press("hold-ok").says, rig.bus.contrast) == (prompt, bright)
    assert not rig.wait(15 * 60).bus.on
    assert rig.press("ok").says == prompt
    assert rig.wait(15 * 60).throw(3).says[1] == "Your action"  # a throw both wakes it and counts
    rig.switch_off()
    lines = Recording(tmp_path / "evening").lines
    assert [line.get("press", "frame" in line) for line in lines] == [False, "ok", "ok", True]


def test_a_jumping_date_changes_nothing(rig, mocker):
    rig.switch_on().press("ok ok").throw(3)
    mocker.patch("time.time", return_value=86_400.0)  # a Pi has no clock battery
    mocker.patch("time.time_ns", return_value=86_400 * 10**9)
    rig.press("hold-ok").choose("New game").press("ok").throw(5)
    steps, prompt = rig.steps, rig.says
    time.time.return_value = 4e9
    assert rig.wait(1).says == prompt
    assert rig.bus.contrast > 127
    assert rig.switch_on(None).press("ok").steps == steps  # the later game, whatever its file's date


def test_a_second_copy_is_refused_and_the_first_plays_on(rig):
    rig.switch_on().press("ok ok")
    with pytest.raises(click.ClickException, match="already running"), ExitStack() as stack:
        switch_on(stack, GAME, {}, 0, rig.home)
    assert rig.throw(3).steps == saved(rig)


def test_a_full_disk_at_the_very_first_start(rig):
    with full_disk(0):
        rig.switch_on(None, camera=False).press("ok ok")
        assert rig.says[0].startswith("Not saved")
    assert rig.press("ok").steps == saved(rig)


def test_a_read_only_disk(rig, mocker):
    read_only = OSError(errno.EROFS, "Read-only file system")
    mocker.patch("pathlib.Path.mkdir", side_effect=read_only)
    rig.switch_on(None, camera=False).press("ok ok")
    assert rig.says[0].startswith("Not saved: read-only")
    rig.press("hold-ok").choose("Settings").choose("Enemy waits")
    assert rig.says[2] == "Enemy waits: yes"


def test_a_game_begun_with_no_camera_picks_one_up(rig):
    rig.switch_on(camera=False)
    assert rig.says[0] == "No camera"
    assert rig.press("ok ok ok").says[2].startswith("OK: roll")
    assert rig.sees(CameraNews(working=True)).says[2].startswith("Throw")


def test_dice_are_typed_in_while_the_camera_is_lost(rig):
    rig.switch_on().press("ok ok").sees(CameraNews(working=False))
    assert "No camera: OK to type" in rig.box.screen().asides
    assert rig.press("ok up ok").says[1] == "Your action"


def test_a_throw_that_was_typed_in_before_slow_vision_read_it_does_not_count_twice(rig, tmp_path):
    def read(lying_since):
        throw = Reading((Die(3, "white", 0, 0, 1),), sure=True)
        return Sighting(np.zeros((8, 8, 3), np.uint8), 0, Look(throw, key=True), lying_since)

    thrown = rig.switch_on(record=tmp_path / "evening").press("ok ok").now
    steps = rig.press("ok up ok ok").steps
    assert rig.says[2].startswith("Throw")
    assert rig.sees(read(thrown)).steps == steps
    assert rig.sees(read(rig.now)).steps != steps
    rig.switch_off()
    assert [line.get("late") for line in Recording(tmp_path / "evening").lines[-2:]] == [True, None]


def test_a_fault_in_the_rules_loses_only_the_step_that_met_it(rig, mocker, caplog):
    steps = rig.switch_on().press("ok ok").steps
    broken = mocker.patch.object(GAME.rules, "answer", side_effect=KeyError("tank"))
    assert rig.throw(3).says[1:] == (WRONG, "Carry on")
    assert "KeyError: 'tank'" in caplog.text
    assert rig.steps == steps == saved(rig)
    mocker.stop(broken)
    assert rig.press("back ok").throw(3).says[1] == "Your action"


@pytest.mark.parametrize("again", [False, True], ids=["at once", "after switching on again"])
@pytest.mark.parametrize("way_out", ["Undo", "New game"])
@pytest.mark.parametrize("part", ["prompt", "drawing", "request"])
def test_a_position_that_cannot_be_shown_offers_undo_or_a_new_game(rig, mocker, part, way_out, again):
    first = rig.switch_on().press("ok ok").says
    thing, name, cursed = {
        "prompt": (GAME, "prompt", lambda state, *_: state.enemies),
        "drawing": (PromptScreen, "draw", lambda screen, _: screen.caption == "Your action"),
        "request": (GAME.rules, "request", lambda state: state.enemies),
    }[part]
    rig.throw(3)
    if again:
        rig.switch_off()
    real = getattr(thing, name)
    mocker.patch.object(thing, name, lambda *given: 1 / 0 if cursed(*given) else real(*given))
    rig.box.context.match._prompted = None
    if again:
        rig.switch_on(None)
    if part != "request" or not again:  # which fails before Resume can be offered
        rig.wait(0.1).press("ok" if again else "down")
    assert rig.says[1:] == (WRONG, "Undo the last step")
    rig.choose(way_out).press("ok" if way_out == "New game" else "")
    assert rig.says[1:] == first[1:]
    assert rig.steps == saved(rig)


def test_a_save_that_breaks_the_loader_is_set_aside(rig, mocker):
    rig.switch_on().press("ok ok").throw(3)
    mocker.patch.object(GAME.rules, "from_json", side_effect=ZeroDivisionError)
    assert rig.switch_on(None).says[::2] == ("Damaged save set aside", "New game")


def test_settings_mistakes_are_named_on_the_oled_and_the_rest_of_the_file_holds(rig, caplog, tmp_path):
    text = f'cubes = all\nwait_for_enemy = "yes"\nok_pin = 13\n{SET_UP}'
    rig.switch_on(text, camera=False, record=tmp_path / "evening")
    assert rig.says[2].startswith("settings.toml, line 1: cubes cannot be read")
    assert rig.press("ok").says[2].startswith('settings.toml, line 2: wait_for_enemy is "yes"')
    assert f"{rig.home}/settings.toml, line 2" in caplog.text
    rig.press("ok").choose("Settings").choose("Enemy waits")
    assert (rig.box.context.settings.wait_for_enemy, rig.box.context.settings.ok_pin) == (True, 13)
    assert (rig.home / "settings.toml").read_text() == text
    assert rig.press("back").choose("New game").press("ok ok ok").steps
    rig.switch_off()
    assert list(replay(Recording(tmp_path / "evening"), GAMES, [])) == []


def test_the_log_is_rationed():
    now = [0.0]
    limit = LogLimit(lambda: now[0])

    def passed(messages):
        return sum(limit.filter(logging.makeLogRecord({"msg": message})) for message in messages)

    assert passed(["lost", "back"] * 100) == 2
    assert passed(map(str, range(1000))) == MOST_MESSAGES - 2
    now[0] += QUIET_SECONDS
    assert passed(["lost", "back"] * 100) == 2
