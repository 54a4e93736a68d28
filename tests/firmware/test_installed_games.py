"""Games from other packages: the tutorial's Pig, and some that are broken."""

import os
import runpy
import sys
from pathlib import Path

import pytest

from tableside_firmware.game import Game, Purpose
from tableside_firmware.games.installed import installed_games
from tableside_firmware.sim.tour import screens
from tableside_firmware.testing import CHECKS
from tableside_rules import Choice, End, Roll, Rules, RulesError
from tests.firmware.browser import Browser
from tests.firmware.seat import GAME, Seat, tableside

EXAMPLE = Path(__file__).parents[2] / "docs/examples/pig"
PIG = runpy.run_path(EXAMPLE / "pig.py")["Pig"]()
BROKEN = {
    "absent": ("nowhere:Game", "ModuleNotFoundError"),
    "quits": ("quits:Game", "SystemExit"),
    "plain": ("math:pi", "is not a Game"),
    "empty": ("tableside_firmware.game:Game", "AttributeError"),
    "twin": ("tableside_firmware.games.necromunda:NecromundaGame", "another game has that name"),
}


@pytest.fixture
def install(tmp_path, monkeypatch):
    def install(**entries):
        (about := tmp_path / "mine-1.0.dist-info").mkdir(exist_ok=True)
        (about / "METADATA").write_text("Name: mine\nVersion: 1.0\n")
        lines = ["[tableside.games]", *(f"{name} = {value}" for name, value in entries.items())]
        (about / "entry_points.txt").write_text("\n".join(lines))

    (tmp_path / "quits.py").write_text("raise SystemExit(3)")
    for folder in (tmp_path, EXAMPLE):
        monkeypatch.syspath_prepend(folder)
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(sys.path))
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    return install


def test_the_example_is_short():
    assert sum(len(path.read_text().splitlines()) for path in EXAMPLE.glob("*.*")) <= 150


@pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.__name__)
def test_pig_passes_the_checks(check):
    check(PIG)


def test_pig_is_played_by_throwing_and_is_logged_and_edited_with_no_code_for_that():
    seat = Seat(game=PIG).throw("4")
    assert (seat.lines, seat.prompt[:2]) == (["You roll 4: pot 4"], ("Push on? Roll", "Throw 1"))
    assert seat.throw("5").press("down ok").state.you == 9
    assert seat.press("hold-back").screen.rows[0] == "You: banked 9"
    assert seat.press("back").menu("Edit the game").press("ok ok up ok").state.you == 10


@pytest.mark.slow
def test_pig_has_a_gallery():
    assert {"doubt", "log", "editing", "position", "about"} <= set(screens(PIG, games_played=1))


def test_the_checks_notice_a_state_that_is_changed_in_place():
    class Careless(Rules):
        def start(self, setup):
            return {"rolls": 0}

        def request(self, state):
            return End("won", 1) if state["rolls"] > 2 else Roll({"die": 1})

        def answer(self, state, answer):
            state["rolls"] += 1
            return state, []

        to_json = from_json = staticmethod(dict)

    with pytest.raises(AssertionError, match="changed the old state"):
        CHECKS[0](type("Careless", (Game,), {"name": "careless", "title": "Careless", "rules": Careless()})())


def test_a_name_a_title_and_rules_are_enough():
    class Bare(Game):
        name, title, rules = "bare", "Bare", PIG.rules

    for check in CHECKS:
        check(Bare())
    assert Bare().pilot(None, Choice("any", ("first", "second"))) == "first"


def test_broken_games_are_named_and_the_rest_are_found(install):
    install(pig="pig:Pig", **{name: value for name, (value, _) in BROKEN.items()})
    games, broken = installed_games(taken=["necromunda"])
    assert list(games) == ["pig"]
    assert [name for name, (_, cause) in BROKEN.items() if cause not in broken[name]] == []


@pytest.mark.slow
def test_the_box_starts_beside_a_broken_game_and_keeps_the_save_of_one_that_has_gone(install, home):
    install(pig="pig:Pig")
    assert tableside("play", "pig", "--camera", "none", typed="\n" * 6).returncode == 0
    saved = (save := home / "games/game-0001.sqlite").read_bytes()
    install(pig="quits:Pig")
    run = tableside("play", "--camera", "none", typed="\n" * 4)
    assert run.returncode == 0
    assert "the game pig is left out (SystemExit: 3)" in run.stderr
    assert "game-0001.sqlite is kept until pig is installed" in run.stderr
    assert (save.read_bytes(), save.with_name("game-0002.sqlite").exists()) == (saved, True)


class Duel(Rules):
    """Two kinds of dice, and long words."""

    def start(self, setup):
        return {"answers": 0}

    def request(self, state):
        long = Choice(
            "what will you do on this turn of yours", ("hit it with all of your might and main", "flee")
        )
        return [long, Roll({"to-hit": 1}), Roll({"damage": 1}, {"damage": 8}), End("lost", 0)][
            state["answers"]
        ]

    def answer(self, state, answer):
        return {"answers": state["answers"] + 1}, []

    to_json = from_json = staticmethod(dict)


def duel(**more):
    return type("DuelGame", (Game,), {"name": "duel", "title": "Duel", "rules": Duel(), **more})()


def test_only_an_unusual_die_need_be_described_and_long_words_are_cut_short():
    for check in CHECKS:
        check(duel(purposes={"damage": Purpose("damage", sides=8)}))


def test_a_d8_is_never_rolled_as_a_d6():
    with pytest.raises(RulesError, match="damage is a d8"):
        Seat(game=duel(), box_rolls="everything").press("ok ok")


def test_a_position_that_its_game_cannot_show_does_not_keep_the_page_from_starting(site, mocker):
    site.switch_on().press("ok ok")
    mocker.patch.object(type(GAME.rules), "request", side_effect=AttributeError)
    assert "Something went wrong" in Browser(site.switch_on()).state["oled"]["words"]
