from itertools import chain, combinations, pairwise

import cv2
import numpy as np
import pytest

from tableside_vision.render.dice import Lamp
from tableside_vision.render.light import Light
from tableside_vision.render.sheet_sketch import sketch
from tableside_vision.render.styles import FIRST_TEST_SEED
from tableside_vision.render.table import SimulatedTable
from tableside_vision.render.things import Glare, Sheet
from tableside_vision.sheets.layout import layouts

DICE = [(1, "white"), (4, "red"), (6, "blue")]
BLUE = [(value, "blue") for value in range(1, 6)]


def small_table(seed=0, **options):
    return SimulatedTable(FIRST_TEST_SEED + seed, (320, 240), **options)


@pytest.fixture(params=["bare", "sheet"])
def table(request):
    """With no noise, so that frames can be compared."""
    layout = layouts()["paper-mech-1.7"]
    sheet = Sheet(layout, sketch(layout)) if request.param == "sheet" else None
    return SimulatedTable(FIRST_TEST_SEED, (480, 360), sheet=sheet, die_size=18, noise=False, side=20)


def last(frames):
    *_, (frame, _) = frames
    return frame


def skin(frame):
    """Where the hand is, on a blue table with no red or yellow on it."""
    return frame[..., 2].astype(int) - frame[..., 0] > 30


def hidden(frame, dice):
    return [bool(skin(frame)[round(die.y), round(die.x)]) for die in dice]


def detail(frame):
    return cv2.Laplacian(frame, cv2.CV_32F).std()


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


def test_the_noise_is_as_strong_as_the_light_says_and_never_repeats():
    frames = np.array([frame for frame, _ in small_table(light=Light(noise=3)).wait(2)], float)
    assert frames.std(0, ddof=1).mean() == pytest.approx(3, rel=0.05)
    assert len({frame.tobytes() for frame in frames}) == len(frames)


def test_gestures_with_dice_leave_them_off_the_sheet_and_the_table_as_it_was(table):
    bare = last(table.wait(0.1))
    last(
        chain(table.throw(BLUE), table.nudge(0, 2), table.tidy(), table.leave_spares(["red"]), table.wave(1))
    )
    assert all(bare[round(die.y), round(die.x)].max() < 150 for die in table.dice)
    assert np.array_equal(last(chain(table.take_spares(), table.pass_shadow(1), table.clear())), bare)


def test_glare_washes_out_the_top_of_a_cube_that_stands_in_it_and_of_no_other():
    layout = layouts()["paper-mech-1.7"]
    sheet = Sheet(layout, sketch(layout), glare=Glare(layout.boxes["time.0"].centre, 30))
    table = SimulatedTable(FIRST_TEST_SEED, (640, 480), sheet=sheet, noise=False)
    for space in ("time.0", "time.7"):
        table.put_cube("blue", space)
    frame = last(table.wait(0.1))
    washed, clear = (frame[round(y), round(x)] for x, y in (table.pixel(it.x, it.y) for it in table.cubes))
    assert washed.min() > 170
    assert clear.min() < 70


def test_a_cube_needs_a_sheet():
    with pytest.raises(ValueError, match="no sheet"):
        small_table().put_cube("red", "radar.3L")


def test_the_picture_changes_until_the_last_die_has_stopped(table):
    shots = list(table.throw(BLUE, roll_on=0.5))
    assert [np.array_equal(frame, shots[-1][0]) for frame, _ in shots] == [
        seconds >= table.stopped for _, seconds in shots
    ]
    assert table.stopped - shots[0][1] > 1


@pytest.mark.parametrize("gather", [0.4, 1])
def test_dice_that_are_gathered_lie_in_view_for_just_so_long(table, gather):
    views = []
    for frame, seconds in table.throw(BLUE, gather=gather):
        if len(table.dice) == len(BLUE):
            views.append((seconds - table.stopped, any(hidden(frame, table.dice)), skin(frame).any()))
    assert gather < next(after for after, covered, _ in views if covered) < gather + 0.45
    assert next(after for after, _, hand in views if hand) <= gather
    assert table.dice == []


def test_a_hand_may_hover_over_a_die_that_has_stopped(table):
    shots = list(table.throw(BLUE, hover=0.6))
    covered = [seconds for frame, seconds in shots if hidden(frame, table.dice)[0]]
    assert table.stopped + 0.6 <= covered[-1] < table.stopped + 1
    assert not skin(shots[-1][0]).any()


@pytest.mark.parametrize("side", [0, 75, 200, 290])
def test_an_arm_that_stays_hides_no_die_casts_a_shadow_and_is_never_still(side):
    table = SimulatedTable(FIRST_TEST_SEED, die_size=30, noise=False, side=side, lamp=Lamp(side + 30, 50))
    bare, table.arm_stays = last(table.wait(0.1)), True
    frame = last(table.throw(BLUE))
    assert skin(frame).mean() > 0.02
    assert not any(hidden(frame, table.dice))
    assert (frame[..., 0] < 0.85 * bare[..., 0]).mean() > 0.04
    assert len({frame.tobytes() for frame, _ in table.wait(1)}) >= 7


def test_a_hand_may_be_in_view_from_the_first_frame(table):
    table.put_hand()
    assert skin(next(table.wait(1))[0]).any()


def test_a_drifting_view_wanders_slowly_and_stays_near(table):
    table.put(DICE)
    table.film.drift = 3
    greys = [np.float32(frame[..., 2]) for frame, _ in table.wait(20)][::10]
    shifts = [complex(*cv2.phaseCorrelate(greys[0], grey)[0]) for grey in greys]
    assert 1.5 < np.median(np.abs(np.diff(shifts))) < 3.5
    assert max(map(abs, shifts)) < 15


def test_refocusing_and_over_exposure_pass(table):
    table.put(DICE)
    before = last(table.wait(0.1))
    blurred, bright = ([frame for frame, _ in spell(1.5)] for spell in (table.refocus, table.over_expose))
    assert detail(blurred[7]) < detail(before) / 4
    assert bright[7].mean() > 1.5 * before.mean()
    assert np.array_equal(blurred[-1], before)
    assert np.array_equal(bright[-1], before)


def test_automatic_exposure_follows_a_pale_hand_late():
    table = small_table(noise=False)
    table.film.exposure_lag = 0.5
    gestures = chain(table.wait(0.1), table.rest_hand(2, (100, 150)), table.withdraw(), table.wait(3))
    corner = [frame[20:40, -40:-20].mean() for frame, _ in gestures]
    assert corner[24] < 0.85 * corner[4] <= 0.85 * corner[0]
    assert corner[29] < 0.9 * corner[0]
    assert corner[-1] == pytest.approx(corner[0], abs=1)


@pytest.mark.parametrize(
    ("dice", "cause"), [([(7, "red")], "no red 7"), ([(1, "tan")], "no tan 1"), (DICE * 50, "no room")]
)
def test_an_impossible_throw(dice, cause):
    with pytest.raises(ValueError, match=cause):
        next(small_table().throw(dice))
