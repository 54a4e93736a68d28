"""Floors under the reader's accuracy on other people's pictures, which nothing was trained on."""

import statistics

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
    assert statistics.mean(reading.sure for _, reading in top_down) >= 0.78


@pytest.mark.parametrize("die_size", [None, 42])
@pytest.mark.slow
def test_table_frames(shared, die_size):
    right = []
    for label, frame in labelled(shared / "table-frames"):
        reading = read_dice(frame, die_size)
        right.append(has_dice(reading, [(die["value"], die["colour"]) for die in label["dice"]]))
        assert right[-1] or not reading.sure, label["file"]
    assert statistics.mean(right) >= 0.95
