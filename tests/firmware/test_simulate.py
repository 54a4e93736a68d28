"""Simulated games: the same for a seed however they are spread, and fairly counted."""

import json
import os
import pty
import signal
import subprocess
import sys

import pytest
from click.testing import CliRunner

from tableside_firmware.cli import tableside
from tableside_firmware.game import Game
from tableside_firmware.games import GAMES, SHIPPED
from tableside_firmware.sim import simulate as sim
from tableside_firmware.sim.simulate import Tally, simulate
from tableside_rules import Choice, End, Roll, RulesError, simulation

OTHER_MECH = "wing-shield,missile,missile,laser,5,3"


class Guess(Game):
    """Call high or low, and then throw a d8. It has only rules and a pilot."""

    name = title = "guess"

    class rules:
        def start(setup):
            return ()

        def request(state):
            if len(state) < 2:
                return Roll({"die": 1}, {"die": 8}) if state else Choice("call", ("high", "low"))
            return End("won", state[1]) if (state[1] > 6) == (state[0] == "high") else End("lost", 0)

        def answer(state, answer):
            return (*state, answer["die"][0] if state else answer), []

    def pilot(self, state, choice):
        return "high"


def run(*arguments):
    return CliRunner().invoke(tableside, ["simulate", *map(str, arguments)])


def test_rules_and_a_pilot_are_enough_and_the_dice_are_fair():
    tally = simulate(Guess(), {}, 2000, seed=1)
    low, high = tally.interval
    assert low < 2 / 8 < high
    assert tally.mean_score == pytest.approx(7.5, abs=0.1)
    assert (tally.games, tally.losses) == (2000, {})
    assert simulate(Guess(), {}, 2000, seed=2).won != tally.won


@pytest.mark.parametrize("name", SHIPPED)
def test_the_number_of_cores_changes_nothing(name, monkeypatch):
    alone = simulate(GAMES[name], {}, 4, seed=7)
    monkeypatch.setitem(sim.GAMES_PER_BATCH, "plain", 1)
    spread = simulate(GAMES[name], {}, 4, seed=7, jobs=2)
    assert alone.games == 4
    assert spread.to_json() | {"seconds": 0} == alone.to_json() | {"seconds": 0}


def test_playing_in_place_gives_the_same_games(monkeypatch):
    game = GAMES["paper-mech"]
    hurried = simulate(game, {}, 6, seed=3)
    monkeypatch.setattr(simulation, "Hurried", bool)
    assert simulate(game, {}, 6, seed=3).to_json() | {"seconds": 0} == hurried.to_json() | {"seconds": 0}


@pytest.mark.parametrize(
    ("won", "games", "interval"), [(0, 10, (0, 0.2775)), (81, 263, (0.2553, 0.3662)), (20, 20, (0.8389, 1))]
)
def test_the_interval_is_wilsons(won, games, interval):
    assert Tally(games, won).interval == pytest.approx(interval, abs=1e-4)


def test_a_game_that_never_ends_is_given_up(monkeypatch):
    monkeypatch.setattr(simulation, "LONGEST_GAME", 5)
    assert simulate(GAMES["paper-mech"], {}, 2).losses == {"Stalemate": 2}


def test_an_illegal_choice_is_not_played(monkeypatch):
    monkeypatch.setattr(Guess, "pilot", lambda *_: "middle")
    with pytest.raises(RulesError, match="'middle', which is not an option"):
        simulate(Guess(), {}, 1)


def test_json_is_one_object_in_which_every_game_is_counted():
    report = json.loads(run("paper-mech", "--games", 8, "--seed", 1, "--pilot", "plain", "--json").stdout)
    assert (report["games"], report["seed"]) == (8, 1)
    assert report["won"] + sum(report["lost_in"].values()) == 8
    assert set(report["lost_in"]) <= {"Wave 1", "Wave 2", "Wave 3", "Wave 4"}
    assert report["seconds"] > 0


def test_a_set_up_scores_the_same_beside_others_as_alone():
    both = run("--games", 5, "--seed", 1, "--standard", "--loadout", OTHER_MECH, "--json")
    standard, other = json.loads(both.stdout)["setups"]
    alone = simulate(GAMES["paper-mech"], {"loadout": OTHER_MECH}, 5, seed=1)
    assert (standard["setup"], other["setup"]) == ({}, {"loadout": OTHER_MECH})
    assert (other["won"], other["lost_in"]) == (alone.won, alone.losses)


def test_people_get_a_row_for_each_set_up():
    *_, heads, first, second = run("--games", 3, "--standard", "--loadout", OTHER_MECH).stdout.splitlines()
    assert "95% interval" in heads
    assert (first.split()[:2], second.split()[:2]) == (["standard", "3"], [OTHER_MECH, "3"])


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--games", 0], "--games"),
        (["--loadout", OTHER_MECH, "--loadout", "lazer,missile,laser,fist,5,4"], "did you mean laser?"),
        (["--content", "nowhere.toml"], "nowhere.toml: there is no such file"),
        ([f"--edition={number}" for number in range(40)], "at most 32 set-ups"),
    ],
)
def test_bad_input_is_refused_before_any_game(arguments, words):
    refused = run(*arguments)
    assert (refused.exit_code, refused.stdout) == (2, "")
    assert words in refused.stderr


def test_a_game_with_no_adviser_says_so():
    with pytest.raises(RulesError, match="guess has no adviser: use the plain pilot"):
        simulate(Guess(), {}, 1, pilot="adviser")


def test_ctrl_c_stops_every_core_and_keeps_the_games_so_far():
    screen, terminal = pty.openpty()
    command = "from tableside_firmware.cli import main; main()"
    with subprocess.Popen(
        [sys.executable, "-c", command, "simulate", "--games", "100000", "--jobs", "2", "--json"],
        stdout=subprocess.PIPE,
        stderr=terminal,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job ignores it
    ) as process:
        os.close(terminal)
        bar = b""
        while b" 25/100000" not in bar:
            bar += os.read(screen, 4096)
        os.killpg(process.pid, signal.SIGINT)
        report = json.loads(process.communicate()[0])  # the pipe closes only once the workers have gone
    rest = os.read(screen, 65536)
    os.close(screen)
    assert process.returncode == 130
    assert 25 <= report["games"] < 100_000
    assert b"Traceback" not in rest
