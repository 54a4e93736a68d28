"""Whole games from drawn frames, through the real vision. Too slow for `make test`."""

import pytest

from tableside_firmware.cli.demo import DEMO_SEED
from tableside_firmware.games import DEFAULT_GAME, GAMES, SHIPPED
from tableside_firmware.sim.demo import Demo
from tools.soak_games.evening import evening


@pytest.mark.parametrize("number", [0, 1, 3, 5])
def test_the_box_plays_the_dice_thrown_and_the_moves_intended(number):
    game = evening(number)
    assert (game["fault"], game["misreadings"]) == ("", [])
    assert game["box"].get("questions", 0) <= game["box"]["throws"] / 5


@pytest.mark.parametrize("name", [name for name in SHIPPED if name != DEFAULT_GAME.name])
def test_every_other_game_is_played_to_its_end_with_no_die_misread(name):
    demo = Demo(GAMES[name], DEMO_SEED)
    demo.play()
    assert demo.outcome().startswith("Game over")
    assert len(demo.player.thrown) > 10
    assert demo.player.misreads == 0
    assert demo.player.questions <= len(demo.player.thrown) / 10
