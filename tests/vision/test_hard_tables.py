"""What real film shows and a tidy render does not, and tables on which hands and dice are hard to see."""

import pytest

from tableside_vision.render.light import LIGHTS
from tests.vision.throw_scene import THREE, TWO, Scene, faces

ROOMY = {"size": (640, 480), "die_size": 34}


@pytest.mark.parametrize(("fps", "seconds"), [(10, 0.4), (30, 0.4), (5, 0.7)])
def test_dice_that_are_gathered_at_once_are_still_a_throw(start, fps, seconds):
    scene, table = start(fps=fps, **ROOMY)
    said = scene.play(table.throw(THREE, gather=seconds), table.throw(TWO, gather=seconds))
    assert said == [THREE, "cleared", TWO, "cleared"]


def test_an_arm_and_its_shadow_may_stay(start):
    scene, table = start(**ROOMY)
    table.arm_stays = True
    said = scene.play(table.throw(THREE), table.wait(2), table.clear(), table.throw(TWO), table.wait(2))
    assert said == [THREE, "cleared", TWO]


@pytest.mark.parametrize("surface", ["tray", "wood"])
def test_a_hand_in_view_from_the_start_is_not_waited_for_when_it_has_gone(start, surface):
    scene, table = start(hand=(400, 330), surface=surface, **ROOMY)
    assert scene.play(table.throw(THREE)) == [THREE]


def test_a_film_may_begin_in_mid_throw(start):
    scene, table = start(lead=0, **ROOMY)
    rolling = (shot for shot in table.throw(THREE) if table.stopped and shot[1] > table.stopped - 0.3)
    assert scene.play(rolling) in ([THREE], ["unsure"])
    assert faces(scene.throw.dice) == THREE


@pytest.mark.parametrize("spell", ["refocus", "over_expose"])
@pytest.mark.parametrize("seconds", [0.5, 1.6, 8])
def test_dice_that_blur_or_glare_hid_are_the_same_dice(start, spell, seconds):
    scene, table = start(surface="wood")
    assert scene.play(table.throw(THREE), getattr(table, spell)(seconds), table.throw(TWO)) == [THREE, TWO]


def test_dice_thrown_while_the_camera_refocuses_are_read_when_it_has(start):
    scene, table = start(surface="wood")
    assert scene.play(table.refocus(2, stay=True), table.throw(TWO), table.wait(2)) == [TWO]


def test_dice_that_lie_under_a_camera_that_starts_out_of_focus_are_no_throw(start):
    scene, table = start(THREE, lead=0, surface="wood")
    assert scene.play(table.refocus(2), table.throw(TWO)) == [TWO]


@pytest.mark.parametrize(("fault", "amount"), [("drift", 4), ("exposure_lag", 0.4)])
def test_a_camera_that_drifts_or_chases_the_hand_makes_no_throw_and_hides_none(start, fault, amount):
    scene, table = start(surface="wood", **ROOMY)
    setattr(table.film, fault, amount)
    said = scene.play(table.throw(THREE), table.wave(2), table.wait(4), table.throw(TWO), table.clear())
    assert said == [THREE, TWO, "cleared"]


@pytest.mark.slow
def test_a_table_that_is_nearly_black_is_cleared_and_not_dark(start):
    scene, table = start(surface="plain", seed=1018, light=LIGHTS["dim"])
    assert scene.play(table.throw(TWO), table.clear(), table.throw(THREE)) == [TWO, "cleared", THREE]


@pytest.mark.slow
@pytest.mark.parametrize("surface", ["wood", "plain", "print"])
@pytest.mark.parametrize("seed", range(3))
def test_dice_tidied_by_a_hand_of_the_tables_colour_are_not_played(surface, seed):
    """Not replayed: such a hand is within JPEG's noise."""
    options = {"surface": surface, "seed": seed, "light": LIGHTS["dim"], **ROOMY}
    scene = Scene(TWO, skin=Scene(lead=0, **options).table_colour(), **options)
    table = scene.table
    said = scene.play(table.tidy(), table.change_light(LIGHTS["side-lamp"]), table.nudge(0, 1))
    assert set(map(str, said)) <= {"unsure", "muddled", "cleared"}
    assert scene.play(table.clear(), table.throw(THREE))[-1] == THREE


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("dice", [[(1, "white")] * 2, [(2, "black"), (5, "white")]])
def test_dice_that_touch_are_both_read(start, dice, seed):
    scene, table = start(seed=seed, touching=1)
    assert scene.play(table.throw(dice, first_at=(240, 180))) == [dice]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_a_die_whose_neighbour_is_thrown_again_is_not_played_again(start, seed):
    scene, table = start(seed=seed, touching=1)
    assert scene.play(table.throw(TWO, first_at=(240, 180))) == [TWO]
    assert scene.play(table.pick_up([1], stay=True), table.throw(THREE[:1])) == [THREE[:1]]


@pytest.mark.slow
def test_a_dark_die_in_dim_light_is_found_under_a_wobbling_camera(start):
    scene, table = start(surface="wood", light=LIGHTS["dim"])
    table.film.wobble = 0.006
    assert scene.play(table.wait(1), table.throw([(3, "black")])) == [[(3, "black")]]


@pytest.mark.parametrize("seed", range(3))
def test_no_die_is_left_out_once_one_has_hardly_shown_against_the_table(start, seed):
    scene, table = start(surface="paper", light=LIGHTS["dim"], seed=seed, **ROOMY)
    dice = [(2, "white"), (3, "white"), (5, "red")]
    for _ in range(4):
        assert scene.play(table.throw(dice)) in ([dice], ["unsure"])
        scene.play(table.clear())


def test_a_throw_is_not_played_in_part_when_some_of_it_is_taken_before_it_is_believed(start):
    scene, table = start(**ROOMY)
    said = scene.play(table.throw(THREE, stay=True), table.wait(0.2), table.pick_up([0]), table.wait(2))
    assert said in ([THREE], ["unsure"])
