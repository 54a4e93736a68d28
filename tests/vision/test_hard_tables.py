"""Sittings of the soak that each hold one hard kind of table."""

from tools.soak_throws import Sitting


def outcomes(sitting, throws):
    return [outcome for _, outcome in Sitting(sitting).play(throws)]


def test_a_black_cloth_with_no_dice_on_it_is_cleared_and_not_dark():
    assert outcomes(4000, 7)[3:] == ["right"] * 4


def test_the_bare_table_that_an_unnoticed_hand_leaves_is_no_hand():
    assert outcomes(4027, 6)[3:] == ["right"] * 3
