"""What must hold of every game on the box, whoever wrote it."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from tableside_firmware.core.history import History
from tableside_firmware.core.match import BOX_ROLLS
from tableside_firmware.core.saves import SaveFile
from tableside_firmware.games import GAMES
from tableside_firmware.sim.tour import screens
from tableside_rules.game import End, Roll
from tableside_vision.read.look import Look
from tests.firmware.seat import Seat, tableside

pytestmark = pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))

SAMPLES = Path(__file__).parents[1] / "samples"
LONGEST_GAME = 20_000
KEYS = ["up", "down", "ok"] * 4 + ["back"] * 3 + [f"hold-{key}" for key in ("up", "down", "ok", "back")]


def any_setup(game, rng):
    setup = {}
    for _ in range(6):
        if fields := game.setup_fields(setup):
            field = rng.choice(fields)
            setup = game.setup_with(setup, field.key, rng.choice(list(field.values)))
    return setup


def any_table(game, rng, **choices):
    return Seat(
        game=game,
        setup=any_setup(game, rng),
        seed=rng.randrange(1000),
        box_rolls=rng.choice(BOX_ROLLS),
        wait_for_enemy=rng.random() < 0.3,
        cubes=rng.choice(["radar", "all", "none"]),
        dice=rng.choice([game.usual_dice, game.usual_dice, {"white": 6}, {"yellow": 4, "purple": 2}]),
        **choices,
    )


def meddle(seat, rng):
    match rng.randrange(8):
        case 0:
            dice = " ".join(f"{rng.randint(1, 6)}{rng.choice('wwwwrbgy')}" for _ in range(rng.randint(1, 9)))
            seat.throw(dice, last=rng.choice([None, "unclear", "cocked"]))
        case 1:
            seat.hand.show(Look(muddled=True))
        case 2:
            seat.press(str(rng.randrange(10)))
        case _:
            seat.press(rng.choice(KEYS))


@pytest.mark.parametrize("seed", range(3))
def test_a_random_game_ends_and_every_state_survives_json(game, seed):
    rng, rules = Random(seed), game.rules
    state = rules.start(any_setup(game, rng))
    for _ in range(LONGEST_GAME):
        if isinstance(request := rules.request(state), End):
            return
        text = json.dumps(rules.to_json(state))
        answer = request.thrown(rng) if isinstance(request, Roll) else rng.choice(request.options)
        after = rules.answer(state, answer)
        assert json.dumps(rules.to_json(state)) == text
        assert rules.answer(rules.from_json(json.loads(text)), answer) == after
        state = after[0]
    pytest.fail("the game did not end")


@pytest.mark.parametrize("seed", range(4))
def test_nothing_a_player_does_breaks_the_box_or_clips_a_screen(game, seed):
    seat = any_table(game, rng := Random(seed))
    player = seat.player(seed)
    for _ in range(350):
        if len(seat.box.table.pages) == 1 and rng.random() < 0.75:
            player.act()
        else:
            meddle(seat, rng)
        assert seat.screen.drawn().clipped == [], seat.screen


def test_undo_restores_every_step_exactly_back_to_the_start(game):
    seat = any_table(game, Random(5))
    seat.player(5).play()
    positions = [game.rules.to_json(step.state) for step in seat.history.steps]
    for position in reversed(positions[:-1]):
        assert game.rules.to_json(seat.press("back").state) == position
        assert seat.screen.drawn().clipped == []
    assert seat.state == game.rules.start(seat.history.setup)


def test_it_resumes_from_any_step_at_the_same_screen(game, tmp_path):
    seat, shown = Seat(game=game), {}
    player = seat.player(6)
    while not player.finished:
        shown[len(seat.history.steps)] = seat.screen
        player.act()
    played = seat.history
    History(game, played.setup, played.seed, played.steps, save := SaveFile(tmp_path / "game.sqlite")).store()
    saved = History.load(save, GAMES)
    for count, screen in shown.items():
        resumed = History(game, saved.setup, saved.seed, saved.steps[:count], None)
        assert Seat(game=game, resumed=resumed).screen == screen


def test_a_version_1_save_opens_whole_and_plays_on(game, tmp_path):
    path = shutil.copy(SAMPLES / f"save-1-{game.name}.sqlite", tmp_path)
    with closing(sqlite3.connect(path)) as save:
        rows = save.execute("SELECT json FROM steps WHERE number >= 0 ORDER BY number").fetchall()
    seat = Seat(game=game, resumed=History.load(SaveFile(Path(path)), GAMES))
    stored = [json.loads(text)["state"] for [text] in rows]
    assert [game.rules.to_json(step.state) for step in seat.history.steps] == stored
    player = seat.player()
    for _ in range(5):
        player.act()
    assert len(seat.history.steps) > len(stored)


def test_it_is_chosen_from_the_menu_and_undo_returns_to_the_game_before(game):
    seat = Seat(games=GAMES)
    first = seat.history
    seat.menu("New game").press("down")
    for _ in range(list(GAMES.values()).index(game)):
        seat.press("ok" if len(GAMES) == 2 else "ok up ok")
    assert seat.screen.rows[1] == ("Game", game.title)
    assert seat.press("up ok").history.host is game
    assert seat.history is not first
    while seat.history is not first:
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
