"""Floors under the reader's accuracy on other people's pictures, which nothing was trained on."""

import statistics

import cv2
import pytest

from tableside_vision.read.dice import read_dice
from tools.bench_dice import has_dice, has_values, labelled


@pytest.mark.slow
def test_photographs(shared):
    readings = [(label, read_dice(frame)) for label, frame in labelled(shared / "real-dice")]
    with_dice = [(label, reading) for label, reading in readings if label["values"]]
    top_down = [(label, reading) for label, reading in with_dice if label["view"] == "top"]

    assert [
        label["file"] for label, reading in readings if reading.sure and not has_values(reading, label)
    ] == []
    assert statistics.mean(has_values(reading, label) for label, reading in top_down) >= 0.92
    assert statistics.mean(has_values(reading, label) for label, reading in with_dice) >= 0.88
    assert statistics.mean(reading.sure for _, reading in top_down) >= 0.84


@pytest.mark.slow
@pytest.mark.parametrize("folder", ["awkward-dice", "numbered-dice"])
def test_a_photograph_of_dice_that_cannot_all_be_read_is_never_sure(shared, folder):
    readings = [(label, read_dice(frame)) for label, frame in labelled(shared / folder)]
    assert readings
    assert [label["file"] for label, it in readings if it.sure and not has_values(it, label)] == []


@pytest.mark.parametrize(
    "alter",
    [
        pytest.param(lambda frame: cv2.rotate(frame, cv2.ROTATE_90_CLOCKWISE), id="turned"),
        pytest.param(
            lambda frame: cv2.resize(frame, None, fx=0.75, fy=0.75, interpolation=cv2.INTER_AREA),
            id="smaller",
        ),
        pytest.param(lambda frame: (frame * (0.4, 0.5, 0.6)).astype("uint8"), id="dim and warm"),
    ],
)
@pytest.mark.slow
def test_a_die_missed_in_an_altered_photograph_makes_the_reading_unsure(shared, alter):
    for label, frame in labelled(shared / "real-dice"):
        if label["view"] == "top":
            reading = read_dice(alter(frame))
            assert has_values(reading, label) or not reading.sure, label["file"]


@pytest.mark.parametrize("die_size", [None, 42])
@pytest.mark.slow
def test_table_frames(shared, die_size):
    right = []
    for label, frame in labelled(shared / "table-frames"):
        reading = read_dice(frame, die_size)
        right.append(has_dice(reading, [(die["value"], die["colour"]) for die in label["dice"]]))
        assert right[-1] or not reading.sure, label["file"]
    assert statistics.mean(right) >= 0.95
