"""What must hold of every game on the box, whoever wrote it."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tableside_firmware.games import GAMES, SHIPPED
from tableside_firmware.sim.tour import screens
from tableside_firmware.storage.saves import SaveFile
from tableside_firmware.storage.timeline import Timeline
from tableside_firmware.testing import CHECKS
from tests.firmware.seat import Seat, tableside

pytestmark = pytest.mark.parametrize("game", SHIPPED.values(), ids=list(SHIPPED))

SAMPLES = Path(__file__).parents[1] / "samples"
LONG_CHECKS = ("undo_restores", "nothing_a_player_does")


@pytest.mark.parametrize(
    "check",
    [pytest.param(it, marks=[pytest.mark.slow] * it.__name__.startswith(LONG_CHECKS)) for it in CHECKS],
    ids=lambda check: check.__name__,
)
def test_the_checks_that_any_game_must_pass(game, check):
    check(game)


def test_a_version_1_save_opens_whole_and_plays_on(game, tmp_path):
    path = shutil.copy(SAMPLES / f"save-1-{game.name}.sqlite", tmp_path)
    with closing(sqlite3.connect(path)) as save:
        rows = save.execute("SELECT json FROM steps WHERE number >= 0 ORDER BY number").fetchall()
    seat = Seat(game=game, resumed=Timeline.load(SaveFile(Path(path)), GAMES))
    stored = [json.loads(text)["state"] for [text] in rows]
    assert [game.rules.to_json(step.state) for step in seat.timeline.steps] == stored
    player = seat.player()
    for _ in range(5):
        player.act()
    assert len(seat.timeline.steps) > len(stored)


def test_it_is_chosen_from_the_menu_and_undo_returns_to_the_game_before(game):
    seat = Seat(games=GAMES)
    first = seat.timeline
    seat.menu("New game").press("down")
    for _ in range(list(GAMES.values()).index(game)):
        seat.press("ok" if len(GAMES) == 2 else "ok up ok")
    assert seat.screen.rows[1] == ("Game", game.title)
    assert seat.press("up ok").timeline.game is game
    assert seat.timeline is not first
    while seat.timeline is not first:
        assert seat.press("back").screen.drawn().clipped == []


@pytest.mark.slow
def test_no_screen_of_the_gallery_is_clipped(game):
    gallery = screens(game, games_played=1)
    assert {"resume", "new game", "doubt", "typing", "log", "undo"} <= set(gallery)
    assert {name: screen.drawn().clipped for name, screen in gallery.items() if screen.drawn().clipped} == {}


def test_it_speaks_the_protocol(game):
    run = tableside("play", game.name, "--json", typed='"nonsense"\n')
    request, error = map(json.loads, run.stdout.splitlines())
    assert {"ask", "state", "events"} <= set(request)
    assert set(error) == {"error"}
