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
