"""Whole games of Paper 'Mech at the box, with no sheet in view."""

import re
from collections import defaultdict
from random import Random

import pytest

from tableside_firmware.game.prompts import BOX_ROLLS
from tableside_firmware.games.paper_mech.names import LOCATIONS, enemy_name
from tableside_firmware.sim.tour import screens
from tests.firmware.seat import GAME, Seat


class Sheet:
    """Pencil and cubes that do just what the screen says."""

    def __init__(self):
        self.circles, self.radar, self.stance = defaultdict(set), {}, "stand"

    def follow(self, lines):
        undoing = any(line.startswith("Undid") for line in lines)  # it repeats what the last undo asked for
        for line in lines:
            if found := re.fullmatch(r"([\w ]+): (fill|erase) ([\d ]+)", line):
                numbers = set(map(int, found[3].split()))
                circles = self.circles[found[1]]
                assert undoing or numbers & circles == (numbers if found[2] == "erase" else set())
                self.circles[found[1]] = circles | numbers if found[2] == "fill" else circles - numbers
            elif found := re.fullmatch(r"(\w+) to (\d) ([CSML])\w+", line):
                self.radar[found[1]] = found[2] + found[3]
            elif found := re.fullmatch(r"(\w+) destroyed|Take (\w+) off", line):
                assert self.radar.pop(found[1] or found[2], None) or undoing
                self.circles.pop(found[1] or found[2], None)
            elif found := re.fullmatch(r"(\w+) flies off", line):
                del self.radar[found[1]]
            elif line.startswith("Stance to "):
                self.stance = line.split()[-1]

    def agrees_with(self, state):
        for location, filled in state.damage.items():
            assert self.circles[LOCATIONS[location]] == set(filled)
        for each in state.enemies:
            assert self.circles[enemy_name(state, each.code)] == set(range(1, each.damage + 1))
        assert self.radar == {
            enemy_name(state, each.code): str(each.space) for each in state.enemies if not each.away
        }
        assert self.stance == state.stance


@pytest.mark.parametrize("box_rolls", BOX_ROLLS)
@pytest.mark.parametrize("edition", ["1.5", "1.6"])
def test_a_sheet_kept_by_the_screens_words_always_agrees_with_the_box(box_rolls, edition):
    seat = Seat(box_rolls=box_rolls, seed=3, setup={"edition": edition})
    sheet, rng = Sheet(), Random(box_rolls)
    player = seat.player(3)
    while not player.finished:
        sheet.follow(seat.lines)
        sheet.agrees_with(seat.state)
        seat.press("back") if len(seat.timeline.steps) > 1 and rng.random() < 0.2 else player.act()


@pytest.mark.parametrize("box_rolls", ["nothing", "dull", "enemy"])
@pytest.mark.parametrize(("edition", "games"), [("1.5", 1), ("1.6", 2)])
def test_the_enemy_needs_no_press(box_rolls, edition, games):
    asked, steps = set(), 0
    for seed in range(5, 5 + games):
        seat = Seat(box_rolls=box_rolls, seed=seed, setup={"edition": edition})
        player = seat.player(seed)
        while not player.finished:
            if not seat.main.startswith("Throw") and "▲ hastes your shot" not in seat.lines:
                caption = re.sub(r"\d ?|s(?= left)", "", seat.prompt[0])
                asked.add(caption if seat.main != "No target!" else "wasted")
            player.act()
        steps += len(seat.timeline.steps)
    assert steps > 50
    assert asked <= {
        "Your action",
        "Free move, or action",
        "Which way?",
        "repair left",
        "Repairs cost time",
        "Wave : you stand",
        "wasted",
    }


@pytest.mark.slow
def test_the_gallery_has_every_kind_of_screen_and_none_is_clipped():
    gallery = screens(GAME, games_played=4)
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
