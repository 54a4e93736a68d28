"""Dice with numerals, drawn in a font that training never saw, and in photographs."""

from itertools import chain, islice

import pytest

from tableside_vision.read.dice import read_dice
from tableside_vision.read.throws import ThrowWatcher
from tableside_vision.render.styles import FIRST_TEST_SEED
from tableside_vision.render.table import SimulatedTable
from tools.bench_dice import ORNATE, has_values, labelled

MIXED = [(3, "white"), (7, "red d8"), (9, "blue d10"), (6, "green d12"), (17, "black d20"), (4, "yellow d6")]


def faces(dice):
    return sorted((die.value, f"{die.colour} d{die.sides}" if die.sides else die.colour) for die in dice)


def lying(dice, size):
    table = SimulatedTable(FIRST_TEST_SEED, (800, 600), die_size=size)
    table.put(dice)
    return next(table.wait(1))[0]


def test_each_shape_is_read_with_its_colour_among_pip_dice():
    assert faces(read_dice(lying(MIXED, 56)).dice) == sorted(MIXED)


def test_a_d20_with_too_few_pixels_is_never_sure():
    reading = read_dice(lying([(17, "black d20")], 30), 30)
    assert (reading.sure, {die.doubt for die in reading.dice} <= {"small"}) == (False, True)


def test_a_lone_d20_is_sure_only_under_a_camera_known_to_be_overhead():
    frame = lying([(17, "black d20")], 56)
    readings = read_dice(frame), read_dice(frame, 56)
    assert [(faces(it.dice), it.sure) for it in readings] == [
        ([(17, "black d20")], it) for it in (False, True)
    ]


def test_the_watcher_reports_a_throw_of_them_once():
    table, watcher = SimulatedTable(FIRST_TEST_SEED, (800, 600), die_size=52), ThrowWatcher()
    film = chain(table.wait(1), table.throw(MIXED[:3]), table.wait(2), table.clear())
    throws = [look.throw for shot in film if (look := watcher.watch(*shot)).throw]
    assert [faces(it.dice) for it in throws] == [sorted(MIXED[:3])]


@pytest.mark.slow
def test_cubes_and_numbered_boxes_on_a_sheet_are_not_taken_for_dice(shared):
    frames = islice(labelled(shared / "table-frames"), 0, None, 3)
    assert [it["file"] for it, frame in frames if any(die.sides for die in read_dice(frame).dice)] == []


@pytest.mark.slow
def test_photographs_from_above(shared):
    photos = labelled(shared / "numbered-dice")
    read = [
        (read_dice(frame), it) for it, frame in photos if it["view"] == "top" and ORNATE not in it["source"]
    ]
    assert sum(has_values(*it) for it in read) >= 0.9 * len(read)
    assert [it["file"] for reading, it in read if reading.sure and not has_values(reading, it)] == []
