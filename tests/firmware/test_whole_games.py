"""Whole games at the box, played sensibly and played at random."""

import re
from collections import defaultdict
from random import Random

import pytest

from tableside_firmware.core.match import BOX_ROLLS
from tableside_firmware.core.settings import CUBES
from tableside_firmware.games.paper_mech.names import LOCATIONS, enemy_name
from tableside_firmware.sim.demo import Demo
from tableside_firmware.sim.gallery import screens
from tableside_firmware.sim.player import DICE
from tableside_rules.paper_mech.loadout import ARMOURS, weapons_for
from tableside_rules.paper_mech.tables import EDITIONS, MOUNTS
from tableside_vision.read.throws import Look
from tests.firmware.seat import GAME, Seat

BAGS = (DICE, {"white": 6}, {"white": 5, "red": 1}, {"yellow": 3, "orange": 1, "purple": 1, "green": 1})
KEYS = ["up", "down", "ok"] * 4 + ["back"] * 3 + [f"hold-{key}" for key in ("up", "down", "ok", "back")]


def any_table(rng):
    weapons = [rng.choice(weapons_for(mount, EDITIONS["1.5"])) for mount in MOUNTS]
    return Seat(
        setup={"loadout": ",".join([*weapons, *(str(rng.choice(ARMOURS)) for _ in range(2))])},
        seed=rng.randrange(1000),
        box_rolls=rng.choice(BOX_ROLLS),
        wait_for_enemy=rng.random() < 0.3,
        cubes=rng.choice(CUBES),
        dice=rng.choice(BAGS),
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


@pytest.mark.parametrize("seed", range(12))
def test_nothing_a_player_does_breaks_the_box_or_clips_a_screen(seed):
    seat = any_table(rng := Random(seed))
    player = seat.player(seed)
    for _ in range(600):
        if len(seat.box.table.pages) == 1 and rng.random() < 0.75:
            player.act()
        else:
            meddle(seat, rng)
        assert seat.screen.drawn().clipped == [], seat.screen


@pytest.mark.parametrize("seed", range(6))
def test_undo_restores_every_step_exactly_back_to_the_start(seed):
    seat = any_table(Random(seed))
    seat.player(seed).play()
    positions = [GAME.rules.to_json(step.state) for step in seat.history.steps]
    for position in reversed(positions[:-1]):
        assert GAME.rules.to_json(seat.press("back").state) == position
        assert seat.screen.drawn().clipped == []
    assert seat.state == GAME.rules.start(seat.history.setup)


class Sheet:
    """Pencil and cubes that do just what the screen says."""

    def __init__(self):
        self.circles, self.radar, self.stance = defaultdict(set), {}, "stand"

    def follow(self, lines):
        for line in lines:
            if found := re.fullmatch(r"(\S+): (fill|erase) ([\d ]+)", line):
                numbers = set(map(int, found[3].split()))
                assert numbers & self.circles[found[1]] == (numbers if found[2] == "erase" else set())
                self.circles[found[1]] ^= numbers
            elif found := re.fullmatch(r"(\w+) to (\d[CSML])", line):
                self.radar[found[1]] = found[2]
            elif found := re.fullmatch(r"(\w+) destroyed|Take (\w+) off", line):
                del self.radar[found[1] or found[2]]
                self.circles.pop(found[1] or found[2], None)
            elif line.startswith("Stance to "):
                self.stance = line.split()[-1]

    def agrees_with(self, state):
        for location, filled in state.damage.items():
            assert self.circles[LOCATIONS[location]] == set(filled)
        for each in state.enemies:
            assert self.circles[enemy_name(state, each.code)] == set(range(1, each.damage + 1))
        assert self.radar == {enemy_name(state, each.code): str(each.space) for each in state.enemies}
        assert self.stance == state.stance


@pytest.mark.parametrize("box_rolls", BOX_ROLLS)
def test_a_sheet_kept_by_the_screens_words_always_agrees_with_the_box(box_rolls):
    seat, sheet, rng = Seat(box_rolls=box_rolls, seed=3), Sheet(), Random(box_rolls)
    player = seat.player(3)
    while not player.finished:
        sheet.follow(seat.lines)
        sheet.agrees_with(seat.state)
        seat.press("back") if len(seat.history.steps) > 1 and rng.random() < 0.2 else player.act()


@pytest.mark.parametrize("box_rolls", ["nothing", "dull", "enemy"])
def test_the_enemy_needs_no_press(box_rolls):
    seat = Seat(box_rolls=box_rolls, seed=5)
    player, asked = seat.player(5), set()
    while not player.finished:
        if not seat.main.startswith("Throw"):
            asked.add(
                re.sub(r"\d ?|s(?= left)", "", seat.prompt[0]) if seat.main != "No target!" else "wasted"
            )
        player.act()
    assert len(seat.history.steps) > 50
    assert asked <= {
        "Your action",
        "Free move, or action",
        "Which way?",
        "repair left",
        "Wave : you stand",
        "wasted",
    }


def test_a_whole_game_through_the_camera_plays_the_dice_that_were_thrown():
    demo = Demo(GAME, seed=1)
    demo.play()
    steps = demo.box.table.match.history.steps
    assert steps[-1].state.wave == 4
    played = [step.dice for step in steps if step.thrown]
    assert len(played) == len(demo.player.thrown) > 40
    roles = dict(
        zip(demo.box.table.settings.dice, ("attack", "location", "circle", "enemy-attack"), strict=True)
    )
    for dice, thrown in zip(played, demo.player.thrown, strict=True):
        [only, *others] = dice
        expected = [(roles[colour] if others else only, value) for value, colour in thrown]
        assert sorted((purpose, value) for purpose in dice for value in dice[purpose]) == sorted(expected)
    assert demo.player.questions <= len(played) // 10


def test_the_gallery_has_every_kind_of_screen_and_none_is_clipped():
    gallery = screens(GAME)
    wanted = {
        "resume",
        "new game",
        "doubt",
        "typing",
        "log",
        "radar and time",
        "damage",
        "undo",
        "won",
        "lost",
    }
    assert wanted | {"repair, then OK", "throw spill", "wait, up to throw"} <= set(gallery)
    assert {name: screen.drawn().clipped for name, screen in gallery.items() if screen.drawn().clipped} == {}
