"""A few of the soak's games: drawn frames, the real vision, and a referee. Too slow for `make test`."""

import pytest

from tools.soak_games.evening import evening


@pytest.mark.parametrize("number", [0, 3, 4])
def test_the_box_plays_the_dice_thrown_and_the_moves_intended(number):
    game = evening(number)
    assert game["fault"] == ""
    assert game["box"].get("questions", 0) <= game["box"]["throws"] / 5
