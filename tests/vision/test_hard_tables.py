"""Sittings of the soak that each hold one hard kind of table."""

import pytest

from tools.soak_throws import Sitting


@pytest.mark.slow
def test_a_black_cloth_with_no_dice_on_it_is_cleared_and_not_dark():
    after_clearing = [outcome for habit, outcome in Sitting(4000).play(14) if habit == "cleared"]
    assert after_clearing == ["right"] * len(after_clearing)
    assert len(after_clearing) >= 8


@pytest.mark.slow
def test_the_bare_table_that_an_unnoticed_hand_leaves_is_no_hand():
    assert [outcome for _, outcome in Sitting(4027).play(6)][3:] == ["right"] * 3


@pytest.mark.slow
def test_where_spare_cubes_lay_beside_a_die_is_no_hand():
    assert [*Sitting(10064).play(15)][-1] == ("cubes", "right")


@pytest.mark.slow
def test_a_die_moved_by_a_hand_unseen_as_the_lamp_changes_is_not_played():
    assert [*Sitting(10084).play(9)][-1] in [("fiddled", "right"), ("fiddled", "question")]


@pytest.mark.slow
def test_two_ones_that_touch_are_not_the_top_and_side_of_one_die():
    assert [*Sitting(10131).play(14)][-1] == ("scooped", "right")


@pytest.mark.slow
def test_dice_tidied_by_a_hand_as_dark_as_the_table_are_not_played():
    assert [*Sitting(20124).play(17)][-1] in [("fiddled", "right"), ("fiddled", "question")]


@pytest.mark.slow
def test_two_dice_tidied_one_by_one_on_busy_print_are_not_played():
    assert [*Sitting(40335).play(4)][-1] in [("fiddled", "right"), ("fiddled", "question")]


@pytest.mark.slow
def test_a_die_paled_by_glare_is_not_surely_a_strangers():
    assert [*Sitting(40356).play(20)][-1] in [("beside", "right"), ("beside", "question")]


@pytest.mark.slow
def test_a_die_that_the_finder_draws_towards_its_neighbour_is_still_read():
    assert [*Sitting(40452).play(13)][-1] == ("cleared", "right")


@pytest.mark.slow
def test_a_dark_die_in_dim_light_is_found_after_the_camera_has_wobbled():
    assert [*Sitting(50469).play(1)] == [("scooped", "right")]


@pytest.mark.slow
def test_a_die_whose_neighbour_is_thrown_again_is_not_played_again():
    assert [*Sitting(50410).play(12)][-1] in [("some again", "right"), ("some again", "question")]
