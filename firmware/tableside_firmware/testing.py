"""What must hold of every game. Each of `CHECKS` takes a game, and raises AssertionError if it does not."""

import json
import tempfile
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import Any

from tableside_firmware.box.box import Box
from tableside_firmware.game import Game, Setup
from tableside_firmware.game.prompts import BOX_ROLLS
from tableside_firmware.inputs import Press
from tableside_firmware.sim.hands import PlainHand
from tableside_firmware.sim.player import SimulatedPlayer
from tableside_firmware.storage.recording import StartUp
from tableside_firmware.storage.saves import SaveFile
from tableside_firmware.storage.settings import Settings
from tableside_firmware.storage.timeline import Timeline
from tableside_rules.game import End, Roll
from tableside_rules.simulation import LONGEST_GAME
from tableside_vision.read.look import Look

__all__ = ["CHECKS"]

_KEYS = ["up", "down", "ok"] * 4 + ["back"] * 3 + [f"hold-{key}" for key in ("up", "down", "ok", "back")]
_COLOURS = ["white"] * 4 + ["red", "blue", "green", "yellow"]


def random_games_end_and_every_state_survives_json(game: Game[Any]) -> None:
    for rng in map(Random, range(3)):
        rules = game.rules
        state = rules.start(_any_setup(game, rng))
        saved = json.loads(json.dumps(rules.to_json(state), default=repr))
        assert rules.from_json(saved) == state, f"{state} is not saved whole: write to_json and from_json"
        for _ in range(LONGEST_GAME):
            if isinstance(request := rules.request(state), End):
                break
            text = json.dumps(rules.to_json(state))
            answer = request.thrown(rng) if isinstance(request, Roll) else rng.choice(request.options)
            after = rules.answer(state, answer)
            assert json.dumps(rules.to_json(state)) == text, f"{answer} changed the old state, {text}"
            assert rules.answer(rules.from_json(json.loads(text)), answer) == after, f"{text} is not whole"
            for purpose in request.dice if isinstance(request, Roll) else ():
                sides = game.purposes[purpose].sides
                assert isinstance(request, Roll)
                assert sides == request.sides_of(purpose), f"give {purpose} its `sides` in `purposes` too"
            state = after[0]
        else:
            raise AssertionError(f"a game did not end in {LONGEST_GAME} answers")


def nothing_a_player_does_breaks_the_box_or_clips_a_screen(game: Game[Any]) -> None:
    for seed in range(4):
        box, player = _any_table(game, rng := Random(seed))
        for _ in range(350):
            if not box.in_menu and rng.random() < 0.75:
                player.act()
            else:
                _meddle(box, rng)
            _check_fit(box)


def undo_restores_every_step_back_to_the_start(game: Game[Any]) -> None:
    box, player = _any_table(game, Random(5))
    timeline = _played(box, player)
    for position in reversed([game.rules.to_json(step.state) for step in timeline.steps[:-1]]):
        box.handle(Press("back"))
        assert game.rules.to_json(timeline.state) == position, f"undo did not bring back {position}"
        _check_fit(box)
    assert timeline.state == game.rules.start(timeline.setup), "undo did not reach the start"


def it_resumes_from_any_step_at_the_same_screen(game: Game[Any]) -> None:
    shown = {}
    box, player = _table(game, seed=6)
    played = _played(box, player, lambda steps: shown.update({steps: box.screen()}))
    with tempfile.TemporaryDirectory() as folder:
        played.move_to(save := SaveFile(Path(folder, "game.sqlite")))
        played.store()
        saved = Timeline.load(save, {game.name: game})
    for count, screen in shown.items():
        box, _ = _table(game, resumed=Timeline(game, saved.setup, saved.seed, saved.steps[:count], None))
        assert box.screen() == screen, f"step {count} resumes as {box.screen()}, not {screen}"


def every_option_fits_the_screen(game: Game[Any]) -> None:
    box, player = _table(game, seed=7)

    def go_through_the_options(steps: int) -> None:
        assert box.context.match
        rows = box.context.match.prompt.rows
        for number, row in enumerate(rows):
            for _ in row if len(row) > 1 else ():
                _check_fit(box)
                box.handle(Press("down"))
            if len(rows) > 1:
                box.handle(Press("up" if number < len(rows) - 1 else "back"))

    _played(box, player, go_through_the_options)


CHECKS = (
    random_games_end_and_every_state_survives_json,
    nothing_a_player_does_breaks_the_box_or_clips_a_screen,
    undo_restores_every_step_back_to_the_start,
    it_resumes_from_any_step_at_the_same_screen,
    every_option_fits_the_screen,
)


def _check_fit(box: Box) -> None:
    clipped = box.screen().drawn().clipped
    assert not clipped, f"{clipped} does not fit on {box.screen()}"


def _played(box: Box, player: SimulatedPlayer, before_each: Callable[[int], object] = id) -> Timeline[Any]:
    assert box.context.match
    timeline = box.context.match.timeline
    while not player.finished:
        before_each(len(timeline.steps))
        player.act()
    return timeline


def _any_setup(game: Game[Any], rng: Random) -> Setup:
    setup: Setup = {}
    for _ in range(6):
        if fields := game.setup_fields(setup):
            field = rng.choice(fields)
            setup = game.setup_with(setup, field.key, rng.choice(list(field.values)))
    return setup


def _any_table(game: Game[Any], rng: Random) -> tuple[Box, SimulatedPlayer]:
    return _table(
        game,
        _any_setup(game, rng),
        rng.randrange(1000),
        box_rolls=rng.choice(BOX_ROLLS),
        wait_for_enemy=rng.random() < 0.3,
        cubes=rng.choice(["radar", "all", "none"]),
        dice=dict(rng.choice([game.usual_dice, game.usual_dice, {"white": 6}, {"yellow": 4, "purple": 2}])),
    )


def _table(
    game: Game[Any],
    setup: Setup | None = None,
    seed: int = 0,
    resumed: Timeline[Any] | None = None,
    **settings: Any,
) -> tuple[Box, SimulatedPlayer]:
    chosen = Settings.parse({"dice": game.usual_dice} | settings)
    box = Box(game, StartUp(game.name, dict(setup or {}), seed, True, chosen), resumed=resumed)
    for _ in range(1 if resumed else 2):
        box.handle(Press("ok"))
    return box, SimulatedPlayer(box, box.handle, PlainHand(box.handle), seed, chosen.dice)


def _meddle(box: Box, rng: Random) -> None:
    match rng.randrange(8):
        case 0:
            dice = [(rng.randint(1, 6), rng.choice(_COLOURS)) for _ in range(rng.randint(1, 9))]
            PlainHand(box.handle).throw(dice, last=rng.choice((None, "unclear", "cocked")))
        case 1:
            PlainHand(box.handle).show(Look(muddled=True))
        case 2:
            box.handle(Press(str(rng.randrange(10))))
        case _:
            box.handle(Press(rng.choice(_KEYS)))
