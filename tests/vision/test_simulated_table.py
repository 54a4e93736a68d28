from itertools import chain, combinations, pairwise

import cv2
import numpy as np
import pytest

from tableside_vision.render.styles import FIRST_TEST_SEED
from tableside_vision.render.table import SimulatedTable
from tools import soak_throws

DICE = [(1, "white"), (4, "red"), (6, "blue")]


def small_table(seed=0, **options):
    return SimulatedTable(FIRST_TEST_SEED + seed, (320, 240), **options)


def test_the_seed_decides_every_pixel():
    first, again, other = ([frame for frame, _ in small_table(seed).throw(DICE)] for seed in (1, 1, 2))
    assert np.array_equal(first, again)
    assert not np.array_equal(first[-1], other[-1])


def test_the_clock_runs_on_through_gestures_and_dropped_frames():
    table = small_table(dropped=0.3)
    times = [seconds for _, seconds in chain(table.wait(1), table.throw(DICE), table.clear())]
    steps = {round((later - earlier) * 10, 3) for earlier, later in pairwise(times)}
    assert {1, 2} <= steps <= set(range(1, 10))
    assert table.seconds >= times[-1]


def test_thrown_dice_lie_apart_and_clearing_leaves_the_table_as_it_was():
    table = small_table(noise=False)
    ((bare, _),) = table.wait(0.1)
    *_, (thrown, _) = table.throw(DICE * 3)
    assert [(die.value, die.style.colour) for die in table.dice] == DICE * 3
    assert min(np.hypot(a.x - b.x, a.y - b.y) for a, b in combinations(table.dice, 2)) > 1.41 * table.die_size
    *_, (cleared, _) = table.clear()
    assert not np.array_equal(thrown, bare)
    assert np.array_equal(cleared, bare)


def test_a_frame_without_noise_is_small_as_a_jpeg():
    *_, (frame, _) = SimulatedTable(FIRST_TEST_SEED, noise=False).throw(DICE)
    assert len(cv2.imencode(".jpg", frame, (cv2.IMWRITE_JPEG_QUALITY, 90))[1]) < 50_000


@pytest.mark.parametrize(
    ("dice", "cause"), [([(7, "red")], "no red 7"), ([(1, "tan")], "no tan 1"), (DICE * 50, "no room")]
)
def test_an_impossible_throw(dice, cause):
    with pytest.raises(ValueError, match=cause):
        next(small_table().throw(dice))


@pytest.mark.parametrize(
    ("early", "answers", "outcome"),
    [
        ([], [DICE], "right"),
        ([], [None], "question"),
        ([None], [DICE], "question"),
        ([], [], "missed"),
        ([], [DICE[:2]], "wrong"),
        ([], [DICE, DICE], "wrong"),
        ([DICE], [DICE], "wrong"),
    ],
)
def test_the_soak_lets_nothing_pass_that_was_not_thrown(early, answers, outcome):
    assert soak_throws.outcome(early, answers, DICE) == outcome


@pytest.mark.parametrize(
    ("read", "caught"), [(DICE[:2], True), (DICE * 2, True), (DICE, False), ([(1, "purple")], False)]
)
def test_the_soak_knows_which_wrong_readings_the_count_gives_away(read, caught):
    assert soak_throws.miscounted([read], DICE) == caught
