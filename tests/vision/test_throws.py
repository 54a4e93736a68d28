"""Each test plays a scene on the simulated table, past the real reader.

Every scene is also replayed from its key frames alone, compressed as a recording stores them.
"""

from dataclasses import replace
from itertools import chain

import numpy as np
import pytest

from tableside_vision.read.dice import find_dice
from tableside_vision.read.table.view import View
from tableside_vision.read.throws import Area, Look
from tableside_vision.render.dice import PlacedDie, draw_dice
from tableside_vision.render.light import LIGHTS, Light
from tableside_vision.render.styles import FIRST_TEST_SEED
from tableside_vision.render.table import SimulatedTable
from tests.vision.throw_scene import SIX, THREE, TWO, Scene, faces

# The left of the view, less a notch at the bottom.
SHEET = Area(without=((-0.1, -0.1), (0.55, -0.1), (0.55, 0.6), (0.3, 0.6), (0.3, 1.1), (-0.1, 1.1)))


@pytest.mark.parametrize(("fps", "dropped"), [(3, 0), (5, 0.2), (10, 0), (30, 0.2)])
def test_a_throw_is_read_once_and_its_clearing_noticed(start, fps, dropped):
    scene, table = start(fps=fps, dropped=dropped)
    assert scene.play(table.throw(THREE), table.wait(1), table.clear()) == [THREE, "cleared"]


def test_a_throw_and_its_clearing_take_four_key_frames_however_long_a_hand_waves(start):
    scene, table = start()
    before = len(scene.keys)
    assert scene.play(table.throw(THREE), table.wave(10), table.clear()) == [THREE, "cleared"]
    assert len(scene.keys) - before == 4


def test_the_answer_comes_within_four_tenths_of_a_second(start):
    scene, table = start()
    for frame, seconds in table.throw(THREE):
        if not table.dice:
            last_tumbling = seconds
        if scene.play([(frame, seconds)]):
            break
    assert seconds - last_tumbling < 0.41


def test_dice_left_lying_are_not_read_again(start):
    scene, table = start(THREE)
    assert scene.play(table.throw(TWO), table.wave(1)) == [TWO]


def test_the_same_values_again_are_a_new_throw(start):
    scene, table = start()
    assert scene.play(table.throw(THREE), table.clear(), table.throw(THREE)) == [THREE, "cleared", THREE]


@pytest.mark.parametrize("fps", [5, 10, 30])
def test_dice_scooped_up_and_thrown_with_the_hand_never_leaving(start, fps):
    scene, table = start(THREE, fps=fps)
    assert scene.play(table.clear(stay=True), table.throw(TWO)) == [TWO]


@pytest.mark.parametrize(("fps", "seed"), [(5, 2), (10, 0), (30, 0)])
def test_three_dice_scooped_up_may_fall_as_they_lay(start, fps, seed):
    scene, table = start(THREE, fps=fps, seed=seed)
    assert scene.play(table.clear(stay=True), table.throw(THREE)) == [THREE]


def test_the_same_faces_that_were_never_seen_rolling_may_not_have_left_the_hand(start):
    scene, table = start(THREE)
    assert scene.play(table.clear(stay=True)) == []
    table.hand.move(None, table.seconds, 0)
    assert scene.play(table.wait(0.4)) == ["cleared"]
    table.put(THREE)
    assert scene.play(table.wait(1.5)) == ["unsure"]


@pytest.mark.parametrize("stay", [False, True])
def test_in_a_reroll_only_the_thrown_dice_count(start, stay):
    scene, table = start(SIX)
    assert scene.play(table.pick_up([0, 1], stay=stay), table.throw(TWO)) == [TWO]


@pytest.mark.parametrize("stay", [False, True])
def test_a_reroll_says_which_dice_were_picked_up_and_which_were_left(start, stay):
    scene, table = start(SIX)
    assert scene.play(table.pick_up([0, 4], stay=stay), table.throw(TWO)) == [TWO]
    assert (scene.picked_up, scene.left) == ([SIX[0], SIX[4]], [*SIX[1:4], SIX[5]])
    assert scene.play(table.throw(THREE[:1])) == [THREE[:1]]
    assert (scene.picked_up, len(scene.left)) == ([], 6)


def test_that_is_said_as_soon_as_dice_go_and_a_nudged_die_was_left(start):
    scene, table = start(THREE)
    assert scene.play(table.nudge(1, 1), table.pick_up([0])) == []
    assert (scene.picked_up, scene.left) == (THREE[:1], THREE[1:])


def test_a_reroll_may_show_the_face_it_had(start):
    scene, table = start(THREE)
    assert scene.play(table.pick_up([0], stay=True), table.throw(THREE[:1])) == [THREE[:1]]


def test_eight_dice_as_six_and_then_two(start):
    scene, table = start()
    assert scene.play(table.throw(SIX), table.throw(TWO)) == [SIX, TWO]


def test_an_old_die_that_is_jostled_is_left_out(start):
    scene, table = start(THREE)
    assert scene.play(table.throw(TWO, knock=(0, 0.4, 2))) == [TWO]


def test_an_old_die_that_is_knocked_away_is_left_out_with_a_question(start):
    scene, table = start(THREE)
    assert scene.play(table.throw(TWO, knock=(0, 1.7, 2))) == ["unsure"]
    assert faces(scene.throw.dice) == TWO


@pytest.mark.parametrize("fps", [3, 30])
def test_an_old_die_that_is_knocked_over_is_a_muddle(start, fps):
    scene, table = start(THREE, fps=fps)
    assert scene.play(table.throw(TWO, knock=(0, 1.5, 3)), table.clear()) == ["muddled", "cleared"]


def test_picking_up_is_no_throw_and_only_the_last_die_clears(start):
    scene, table = start(THREE)
    assert scene.play(table.pick_up([0])) == []
    assert scene.play(table.clear()) == ["cleared"]


@pytest.mark.parametrize("distance", [0.2, 1.5, 4])
def test_a_nudge_is_no_throw(start, distance):
    scene, table = start(THREE)
    assert scene.play(table.nudge(1, distance)) == []
    assert scene.play(table.throw(TWO)) == [TWO]


@pytest.mark.parametrize("fps", [3, 10])
def test_tidying_is_no_throw(start, fps):
    scene, table = start(THREE, fps=fps)
    assert scene.play(table.tidy()) == []


@pytest.mark.parametrize("distance", [0, 4])
def test_a_die_turned_over_is_a_muddle(start, distance):
    scene, table = start(THREE)
    assert scene.play(table.nudge(0, distance, value=3), table.wait(1)) == ["muddled"]


@pytest.mark.parametrize("surface", ["tray", "wood", "print"])
@pytest.mark.parametrize("seconds", [0.8, 4])
def test_a_hand_resting_on_the_dice_is_no_throw_and_no_clearing(start, surface, seconds):
    scene, table = start(TWO[:1], surface=surface)
    die = table.dice[0]
    assert scene.play(table.rest_hand(seconds, at=(die.x, die.y)), table.withdraw()) == []
    assert scene.play(table.throw(THREE)) == [THREE]


@pytest.mark.parametrize("lying", [THREE[:1], THREE])
def test_a_die_nudged_by_a_hand_too_faint_to_find_is_no_throw(mocker, start, lying):
    sort = View._sort
    mocker.patch.object(View, "_sort", lambda view, solid: (view.nothing, *sort(view, solid)[1:]))
    scene, table = start(lying)
    said = scene.play(table.nudge(0, 1, stay=True), table.wait(0.6), table.withdraw())
    assert said == []


def test_a_throw_is_read_only_when_the_hand_has_gone(start):
    scene, table = start()
    assert scene.play(table.throw(THREE, stay=True), table.rest_hand(2, at=(240, 300))) == []
    assert scene.play(table.withdraw()) == [THREE]


def test_a_hand_that_stays_for_good_clear_of_the_dice_does_not_stop_play(start):
    scene, table = start()
    gestures = table.throw(TWO[:1], first_at=(80, 80), stay=True), table.rest_hand(3, (420, 380))
    assert scene.play(*gestures) == [TWO[:1]]
    assert scene.play(table.withdraw()) == []


def test_a_hand_that_stays_over_a_part_of_the_throw_makes_a_question(start):
    scene, table = start(size=(640, 480))
    assert scene.play(table.throw(SIX, first_at=(450, 150), hover=7, stay=True)) == ["unsure"]
    assert 0 < len(scene.throw.dice) < 6


@pytest.mark.parametrize("seconds", [1, 5])
def test_a_passing_shadow_is_no_throw(start, seconds):
    scene, table = start(THREE, surface="wood")
    assert scene.play(table.pass_shadow(seconds)) == []


@pytest.mark.parametrize("before", [LIGHTS["dim"], Light(brightness=0.08, noise=3), Light(brightness=0)])
def test_a_lamp_switched_on_is_no_throw(start, before):
    scene, table = start(THREE, light=before)
    table.film.light = LIGHTS["side-lamp"]
    assert scene.play(table.wait(1.5), table.throw(TWO)) == [TWO]


def test_a_moment_of_darkness_is_no_clearing(start):
    scene, table = start(THREE)
    light, table.film.light = table.film.light, Light(brightness=0.02, noise=2)
    assert scene.play(table.wait(2)) == []
    table.film.light = light
    assert scene.play(table.wait(2)) == []


@pytest.mark.parametrize(("fault", "amount"), [("flicker", 0.2), ("wobble", 0.008)])
@pytest.mark.parametrize("surface", ["tray", "wood"])
def test_flicker_and_wobble_make_no_throw_and_hide_none(start, fault, amount, surface):
    scene, table = start(THREE, surface=surface)
    setattr(table.film, fault, amount)
    before = len(scene.keys)
    assert scene.play(table.wait(3)) == []
    assert len(scene.keys) - before <= 2
    assert scene.play(table.throw(TWO), table.clear()) == [TWO, "cleared"]


@pytest.mark.parametrize("fps", [3, 10, 30])
def test_a_spinning_die_is_waited_for(start, fps):
    scene, table = start(fps=fps)
    assert scene.play(table.throw(THREE, spin=2)) == [THREE]


def test_a_cocked_die_is_in_doubt(start):
    scene, table = start()
    assert scene.play(table.throw(THREE, cocked=True, first_at=(240, 180))) == ["unsure"]
    assert sorted(die.doubt or "" for die in scene.throw.dice) == ["", "", "cocked"]


def test_a_cocked_die_left_lying_does_not_spoil_the_next_throw(start):
    scene, table = start()
    assert scene.play(table.throw(THREE, cocked=True, first_at=(240, 180)), table.throw(TWO)) == [
        "unsure",
        TWO,
    ]


def test_a_die_half_out_of_view_is_cut_off(start):
    scene, table = start()
    assert scene.play(table.throw(THREE[::-1], first_at=(2, 180))) == ["unsure"]
    assert [die.doubt for die in scene.throw.dice] == ["cut-off", None, None]


def test_only_dice_in_the_area_count_and_they_are_placed_in_the_whole_frame(start):
    scene, table = start(area=Area(0.5, 0.25, 1, 1))
    assert scene.play(table.throw(TWO[:1], first_at=(100, 180))) == []
    assert scene.play(table.throw(TWO[1:], first_at=(380, 250))) == [TWO[1:]]
    assert (scene.throw.dice[0].x, scene.throw.dice[0].y) == pytest.approx((380, 250), abs=4)
    assert scene.play(table.throw(THREE[:1], first_at=(246, 180))) == ["unsure"]
    assert [die.doubt for die in scene.throw.dice] == ["cut-off"]


@pytest.mark.parametrize("edges", [(0.5, 0, 0.5, 1), (0, 0.8, 1, 0.2), (0, 0, 640, 480), (-0.1, 0, 1, 1)])
def test_an_area_must_be_a_rectangle_in_the_view(edges):
    with pytest.raises(ValueError, match="from 0 to 1"):
        Area(*edges)


@pytest.mark.parametrize("corners", [((0, 0), (1, 1)), ((0, 0), (1, 0), (1, float("nan"))), ((0,),) * 3])
def test_the_part_left_out_must_be_a_polygon(corners):
    with pytest.raises(ValueError, match="three or more corners"):
        Area(without=corners)


def test_nothing_on_the_sheet_counts_or_is_searched(mocker, start):
    scene, table = start(area=SHEET, hint=40, surface="wood")
    search = mocker.patch("tableside_vision.read.table.search.find_dice")
    for count, (frame, seconds) in enumerate(table.wait(3)):
        draw_dice(frame, [PlacedDie(5, 130 + 98 * (count // 10 % 2), 100, 40)])
        assert scene.watcher.watch(frame, seconds) == Look()
    search.assert_not_called()
    mocker.stopall()


def test_dice_count_beside_the_sheet_and_in_its_notch_and_are_cut_off_across_its_edge(start):
    scene, table = start(area=SHEET, hint=40)
    assert scene.play(table.throw(TWO[:1], first_at=(70, 100))) == []
    assert scene.play(table.throw(TWO[1:], first_at=(200, 290))) == [TWO[1:]]
    assert (scene.throw.dice[0].x, scene.throw.dice[0].y) == pytest.approx((200, 290), abs=4)
    assert scene.play(table.throw(THREE[:1], first_at=(266, 100))) == ["unsure"]
    assert [die.doubt for die in scene.throw.dice] == ["cut-off"]


def test_a_hand_that_reaches_in_over_the_sheet_is_a_hand(start):
    near_sheet = Area(without=((-1, 0.7), (0.9, 0.7), (0.9, 2), (-1, 2)))
    scene, table = start(area=near_sheet, hint=40)
    assert scene.play(table.throw(TWO[:1], first_at=(200, 190))) == [TWO[:1]]
    assert scene.play(table.rest_hand(4, at=(200, 290)), table.withdraw()) == []


def test_a_sheet_may_leave_no_table(start):
    scene, table = start(area=Area(without=((-1, -1), (2, -1), (2, 2), (-1, 2))))
    assert scene.play(table.throw(TWO)) == []


@pytest.mark.parametrize("hint", [40 * 14 / 16, 40 * 14 / 12])
def test_a_hint_spares_the_search_at_every_size(mocker, start, hint):
    search = mocker.patch("tableside_vision.read.table.search.find_dice", wraps=find_dice)
    scene, table = start(hint=hint)
    assert scene.play(table.throw(THREE)) == [THREE]
    assert [call.args[1] for call in search.call_args_list] == [hint, hint]


@pytest.mark.parametrize("colours", [["red"], ["white", "white", "white"], ["blue", "yellow", "black"]])
def test_spare_cubes_are_nothing_even_just_before_a_throw(start, colours):
    scene, table = start(TWO[:1], surface="wood", hint=40)
    assert scene.play(table.leave_spares(colours), table.take_spares()) == []
    assert scene.play(table.leave_spares(colours, stay=True), table.throw(TWO)) == [TWO]
    assert scene.play(table.take_spares(stay=True), table.throw(THREE[:1])) == [THREE[:1]]


def test_a_flat_die_far_from_the_middle_of_the_view_is_not_cocked(start):
    scene, table = start(area=Area(0.78, 0.7, 1, 1), size=(640, 480), hint=40)
    assert scene.play(table.throw(TWO[:1], first_at=(590, 430))) == [TWO[:1]]


@pytest.mark.parametrize("sizes", [(32, 70), (70, 32)])
def test_dice_of_another_size_are_still_read(start, sizes):
    scene, table = start(size=(640, 480), die_size=sizes[0])
    assert scene.play(table.throw(TWO), table.clear()) == [TWO, "cleared"]
    table.die_size = sizes[1]
    assert scene.play(table.throw(THREE)) == [THREE]


@pytest.mark.parametrize("touching", [0, 1])
def test_a_die_that_the_reader_overlooks_makes_the_throw_unsure(mocker, touching):
    def overlook_one(*arguments):
        found = find_dice(*arguments)
        return replace(found, dice=found.dice[1:], stances=found.stances[1:])

    mocker.patch("tableside_vision.read.table.search.find_dice", overlook_one)
    scene = Scene(touching=touching)
    assert scene.play(scene.table.throw([(2, "red"), (5, "red")], first_at=(240, 180))) == ["unsure"]
    assert len(scene.throw.dice) == 1


def test_a_reopened_camera_starts_afresh():
    scene = Scene()
    for size in ((480, 360), (640, 480)):
        reopened = SimulatedTable(FIRST_TEST_SEED + size[0], size, die_size=36)
        reopened.put(THREE)
        assert scene.play(reopened.wait(1), reopened.throw(TWO)) == [TWO]


def test_a_camera_may_reuse_its_buffer():
    scene = Scene(THREE)
    buffer = np.empty((360, 480, 3), np.uint8)

    def through_buffer(frames):
        for frame, seconds in frames:
            buffer[:] = frame
            yield buffer, seconds

    gestures = chain(scene.table.clear(stay=True), scene.table.throw(TWO))
    assert scene.play(through_buffer(gestures)) == [TWO]
