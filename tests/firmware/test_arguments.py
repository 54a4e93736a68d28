"""The set-up options that the commands share."""

import pytest
from click.testing import CliRunner

from tableside_firmware.cli import tableside
from tableside_firmware.cli.arguments import given_setup
from tableside_firmware.games import GAMES


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_key_of_a_set_up_reaches_its_game_and_the_help_says_whose_it_is(game):
    play = tableside.commands["play"]
    parsed = play.make_context("play", [f"--{key}=x" for key in game.setup_help]).params
    options = [option for option in play.params if f"[{game.name}]" in str(getattr(option, "help", ""))]
    assert given_setup(game, {it.name: parsed[it.name] for it in options}) == dict.fromkeys(
        game.setup_help, "x"
    )


@pytest.mark.parametrize("command", ["play", "demo", "gallery", "simulate", "sheet"])
def test_another_games_option_is_refused(command):
    other = next(game for game in GAMES.values() if "loadout" not in game.setup_help)
    refused = CliRunner().invoke(tableside, [command, other.name, "--loadout", "x"])
    assert refused.exit_code == 2
    assert f"{other.title} has no --loadout: leave it out, or name paper-mech" in refused.stderr
