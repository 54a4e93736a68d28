"""From a die that is misread at the table to a test that fails until the reader is mended."""

import json
from dataclasses import replace

import pytest
from click.testing import CliRunner

import tableside_firmware
from tableside_firmware.box.box import Box
from tableside_firmware.box.loop import Loop
from tableside_firmware.cli import tableside
from tableside_firmware.inputs import Order, Press
from tableside_firmware.sim.cutting import corrections
from tableside_firmware.sim.hands import FilmedHand, PlainHand
from tableside_firmware.storage.recording import INDEX, Recorder, Recording
from tableside_vision.read.table import TableWatcher
from tableside_vision.render.styles import FIRST_TEST_SEED
from tableside_vision.render.table import SimulatedTable
from tests.firmware.seat import GAME, start_up

WATCH = TableWatcher.watch


def fours_for_fives(watcher, *given):
    look = WATCH(watcher, *given)
    dice = (
        tuple(replace(die, value=4) if die.value == 5 else die for die in look.throw.dice)
        if look.throw
        else ()
    )
    return replace(look, throw=look.throw and replace(look.throw, dice=dice))


@pytest.fixture
def evening(tmp_path):
    """The box's input, at the first throw of a game that is being recorded."""
    begun = start_up(box_rolls="nothing", dice={"white": 6})
    loop = Loop(Box(GAME, begun), [], Recorder(tmp_path / "evening", begun, None, lambda: 0))
    press(loop.feed, "ok ok")
    return loop.feed


def press(feed, keys):
    for key in keys.split():
        feed(Press(key))


def run(*arguments):
    return CliRunner().invoke(tableside, list(map(str, arguments)))


def test_a_corrected_die_becomes_a_test_that_fails_until_the_reader_is_mended(evening, tmp_path, mocker):
    hand, five = FilmedHand(SimulatedTable(FIRST_TEST_SEED, fps=10), evening), tmp_path / "five"
    mocker.patch.object(TableWatcher, "watch", fours_for_fives)
    for value in (2, 5):
        hand.throw([(value, "white")])
    press(evening, "hold-back ok up ok")
    assert "was corrected to 5; tableside cut" in run("replay", tmp_path / "evening").output
    assert run("cut", tmp_path / "evening", five).exit_code == 0
    assert len(list(five.glob("*.jpg"))) <= 4 < len(list(tmp_path.glob("evening/*.jpg")))

    [difference] = tableside_firmware.replay(five)
    assert difference.endswith("saw white 4; the dice showed 5")
    mocker.stopall()
    assert tableside_firmware.replay(str(five)) == []


@pytest.mark.parametrize(
    ("doubt", "then", "truth"),
    [
        ("unclear", [Press("up"), Press("ok")], [[4]]),
        ("unclear", [Press("ok")], []),
        (None, [Order({"correct": 1, "dice": [6]})], [[6]]),
        (None, [Press("1"), Order({"correct": 1, "dice": [4]}), Press("ok")], [[4]]),
        (None, [Press("back"), Press("5")], []),
    ],
)
def test_only_a_correction_is_taken_for_the_truth(evening, tmp_path, doubt, then, truth):
    PlainHand(evening).throw([(3, "white")], doubt)
    for happened in then:
        evening(happened)
    assert [values for _, values in corrections(Recording(tmp_path / "evening"))] == truth


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ((), "no throw that was corrected"),
        (("--frame", "9.jpg"), "no frame '9.jpg'"),
        (("--frame", "00001.jpg"), "give what it showed with --dice"),
        (("--frame", "00001.jpg", "--dice", "12"), "values from 1 to 6"),
    ],
)
def test_what_cannot_be_cut_is_explained(evening, tmp_path, options, cause):
    PlainHand(evening).throw([(3, "white")])
    result = run("cut", tmp_path / "evening", tmp_path / "out", *options)
    assert (result.exit_code, cause in result.output, (tmp_path / "out").exists()) == (2, True, False)


def test_a_recording_that_was_edited_by_hand_needs_no_position_and_no_order_of_dice(evening, tmp_path):
    hand = FilmedHand(SimulatedTable(FIRST_TEST_SEED, fps=10), evening)
    hand.throw([(2, "white")])
    hand.throw([(1, "white"), (6, "white")])
    index = tmp_path / "evening" / INDEX
    lines = [json.loads(line) for line in index.read_text().splitlines()]
    for line in (line for line in lines if line.get("saw")):
        line["saw"]["dice"].reverse()
        line.pop("position", None)
    index.write_text("".join(json.dumps(line) + "\n" for line in lines))
    assert tableside_firmware.replay(tmp_path / "evening") == []
