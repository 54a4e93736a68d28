"""Whose a cube is follows from its place first, and then from its colour."""

import cmath
from dataclasses import replace

import pytest

from tableside_firmware.game import Piece
from tableside_firmware.match.cubes.board import Board
from tableside_vision.cubes import SheetReading
from tests.firmware.cube_seat import CubeSeat
from tests.firmware.lit_tabletop import cube_in_glare
from tests.rules.positions import act, attack, enemy, position

RADAR = ("radar.",)
CORNERS = (0, 630, 630 + 890j, 890j)


def piece(owner):
    return Piece(owner, "radar", owner, RADAR, shared=True, chooses=True)


def cube(paint, space, glare=0.0, aside=0):
    """It stands at the same point of its space every time, unless it is so many millimetres `aside`."""
    sector, band = int(space[0]), "CSML".index(space[1])
    point = 300 + 400j + cmath.rect(60 + 50 * band, sector * cmath.pi / 4) + 3 * aside
    return replace(
        cube_in_glare(paint, glare), space=f"radar.{space}", x=round(point.real), y=round(point.imag)
    )


def washed(space, aside=0):
    return cube("blue", space, 1, aside)


class Radar:
    def __init__(self, *cubes, **wanted):
        self.board, self.saved = Board(), {}
        self.want(**wanted).see(*cubes)

    def want(self, **spaces):
        self.wanted = {piece(owner): f"radar.{space}" for owner, space in spaces.items()}
        return self

    def see(self, *cubes, sure=True, bump=lambda point: point):
        points = [bump(complex(it.x, it.y)) for it in cubes]
        cubes = [
            replace(it, x=round(at.real), y=round(at.imag)) for it, at in zip(cubes, points, strict=True)
        ]
        corners = tuple((at.real, at.imag) for at in map(bump, CORNERS))
        for _ in range(2):  # as in play, where a reading is looked at again after every press
            self.board.colours.keep({it.owner for it in self.wanted}, self.saved)
            self.board.look(SheetReading("", tuple(cubes), sure, corners=corners), self.wanted, [RADAR])
        return self

    @property
    def seen(self):
        return [space and space[-2:] for space in self.board.seen.values()]

    @property
    def names(self):
        return [self.board.colours.name(it) for it in self.wanted]

    @property
    def strays(self):
        return [f"{it.colour} {it.space[-2:]}" for it in self.board.strays]


def two(first="blue", second="green"):
    return Radar(cube(first, "3M"), cube(second, "4M"), T="3M", A="4M")


@pytest.mark.parametrize(
    "now",
    [
        (washed("3M"), washed("4M")),
        (cube("orange", "3M"), washed("4M")),
        (cube("orange", "3M"), cube("yellow", "4M")),
        (cube("blue", "3M"), cube("orange", "4M")),
    ],
)
def test_a_cube_that_has_not_moved_is_the_cube_that_it_was(now):
    radar = two("red", "orange").see(*now)
    assert (radar.seen, radar.strays) == (["3M", "4M"], [])


@pytest.mark.parametrize("arrives", [washed("7L"), cube("yellow", "7L"), cube("green", "7L")])
def test_the_cube_that_leaves_is_the_one_that_arrives(arrives):
    radar = two().see(cube("green", "4M"), arrives)
    assert (radar.seen, radar.strays) == (["7L", "4M"], [])


def test_a_cube_that_stays_is_not_taken_for_one_of_a_like_colour_that_goes_into_the_glare():
    radar = Radar(cube("red", "3M"), washed("4M"), T="3M", A="4M").see(
        cube("red", "3M"), cube("red", "5M", 0.1)
    )
    assert radar.see(washed("2M"), cube("red", "5M", 0.1)).seen == ["2M", "5M"]


def test_washed_out_cubes_that_all_move_at_once_keep_their_order():
    assert two().see(washed("4M", aside=4), washed("5M")).seen == ["4M", "5M"]


def test_washed_out_cubes_that_all_move_at_once_have_gone_where_they_were_asked_to():
    assert two().want(T="5L", A="2L").see(washed("2L"), washed("5L")).seen == ["5L", "2L"]


def test_of_two_washed_out_cubes_in_a_space_the_one_that_stays_is_known_though_the_sheet_is_bumped():
    radar = Radar(cube("blue", "3M"), cube("green", "3M", aside=9), T="3M", A="3M")
    radar.see(washed("3M"), washed("3M", aside=9))
    assert radar.see(washed("3M"), washed("4M"), bump=lambda at: at * 1j + 900).seen == ["3M", "4M"]


@pytest.mark.parametrize(
    "paints", [("blue", "green"), ("white", "blue"), ("black", "white"), ("blue", "purple")]
)
def test_plainly_different_cubes_can_swap_places_exactly(paints):
    assert two(*paints).see(cube(paints[1], "3M"), cube(paints[0], "4M")).seen == ["4M", "3M"]


@pytest.mark.parametrize("paints", [("red", "orange"), ("red", "dark red")])
def test_cubes_of_like_colours_can_swap_spaces(paints):
    assert two(*paints).see(cube(paints[1], "3M", aside=4), cube(paints[0], "4M")).seen == ["4M", "3M"]


def test_cubes_can_swap_though_one_space_is_in_the_glare():
    radar = two().see(washed("3M"), cube("green", "4M"))
    assert radar.see(washed("3M"), cube("blue", "4M", aside=4)).seen == ["4M", "3M"]


@pytest.mark.parametrize(("sure", "meanwhile"), [(True, None), (False, "3M")], ids=["in the hand", "hidden"])
def test_a_cube_that_is_out_of_sight_for_a_while_is_the_one_that_arrives(sure, meanwhile):
    radar = two().see(washed("4M"), sure=sure).see(washed("4M"), sure=sure)
    assert radar.seen == [meanwhile, "4M"]
    assert radar.see(washed("4M"), washed("5M")).seen == ["5M", "4M"]


def test_a_cube_can_be_put_where_one_stood_that_is_now_in_the_hand():
    assert two().see(washed("4M")).want(T="2M", A="3M").see(washed("3M")).seen == [None, "3M"]


@pytest.mark.parametrize("dead", [washed("3M"), cube("green", "3M")])
def test_a_dead_enemys_cube_is_not_taken_for_one_that_is_in_the_hand(dead):
    radar = Radar(cube("green", "3M"), cube("green", "4M"), T="3M", A="4M").want(A="4M").see(dead)
    assert (radar.seen, radar.strays) == ([None], ["green 3M"])


def test_a_dead_enemys_cube_can_be_taken_from_beside_another_in_the_glare():
    radar = Radar(cube("blue", "3M"), cube("green", "3M", aside=9), T="3M", A="3M")
    radar.want(A="3M").see(washed("3M"), washed("3M", aside=9))
    assert radar.strays == ["blue 3M"]
    assert (radar.see(washed("3M", aside=9)).seen, radar.strays) == (["3M"], [])


def test_a_dead_enemys_cube_is_taken_off_as_a_new_one_is_put_on():
    radar = two().want(A="4M", H="6L").see(washed("4M"), cube("yellow", "6L"))
    assert (radar.seen, radar.names, radar.strays) == (["4M", "6L"], ["green", "yellow"], [])


def test_a_dead_enemys_cube_that_was_hidden_does_not_come_back_as_the_new_one():
    radar = two().want(H="6L").see(sure=False).see(washed("3M"))
    assert (radar.seen, radar.strays) == ([None], ["blue 3M"])


def test_a_new_enemy_does_not_take_the_cube_that_stands_where_it_enters():
    radar = Radar(washed("4L"), M="4L", T="5L", A="4L").see(washed("4L"), cube("green", "8L"))
    assert radar.seen == ["4L", "8L", None]


def test_a_new_cube_is_not_taken_for_one_that_is_in_the_hand():
    radar = two().want(T="3M", A="4M", H="6L").see(cube("blue", "3M"), cube("yellow", "6L"))
    assert radar.seen == ["3M", None, "6L"]


def test_undo_gives_a_dead_enemy_its_cube_back_in_the_glare():
    radar = two()
    saved = dict(radar.board.colours.paints)
    radar.want(A="4M").see(washed("3M"), washed("4M")).saved = saved
    radar.want(T="2M", A="4M").see(washed("3M"), washed("4M"))
    assert (radar.seen, radar.names) == (["3M", "4M"], ["blue", "green"])


@pytest.mark.parametrize(
    ("cubes", "seen"),
    [
        ((washed("3M"), washed("4M")), ["3M", "4M"]),
        ((cube("purple", "3M"), cube("yellow", "4M")), ["3M", "4M"]),
        ((cube("green", "3M"), cube("blue", "4M")), ["4M", "3M"]),
        ((cube("blue", "3M"), cube("red", "7L")), ["3M", None]),
    ],
    ids=["glare", "another lamp", "swapped", "a spare"],
)
def test_a_resumed_game_finds_its_cubes(cubes, seen):
    radar = Radar()
    radar.saved = {"T": ["blue", 175, 75, 28], "A": ["green", 66, 135, 30]}
    assert radar.want(T="3M", A="4M").see(*cubes).seen == seen


@pytest.mark.parametrize(("paint", "glare"), [("blue", 1), ("red", 0.7), ("black", 0.3)])
def test_a_name_learnt_in_glare_is_put_right_and_a_good_one_is_kept(paint, glare):
    radar = Radar(cube(paint, "3M", glare), H="3M")
    assert radar.names != [paint]
    assert radar.want(H="4M").see(cube(paint, "4M")).names == [paint]
    assert radar.want(H="3M").see(cube(paint, "3M", glare)).names == [paint]


def test_a_cube_that_is_changed_for_another_gives_its_owner_the_new_colour():
    assert two().see(cube("yellow", "3M", aside=4), cube("green", "4M")).names == ["yellow", "green"]


def test_an_ivory_cube_is_not_called_yellow():
    ivory = replace(cube("white", "4M"), body=(195, 228, 236))
    assert Radar(cube("yellow", "3M"), ivory, T="3M", A="4M").names == ["yellow", "white"]


def test_either_of_two_cubes_of_one_paint_will_do_though_one_has_some_glare_on_it():
    radar = Radar(cube("red", "3M"), cube("red", "4M", 0.15), T="3M", A="4M").want(T="4M", A="5M")
    assert radar.see(cube("red", "4M", 0.15), cube("red", "5M")).seen == ["4M", "5M"]


def test_a_zone_can_hold_any_number_of_cubes():
    spaces = [f"{sector}{band}" for sector in range(1, 9) for band in "ML"]
    radar = Radar(*(cube("red", it) for it in spaces), **{f"at {it}": it for it in spaces})
    assert radar.see(*(washed(it) for it in spaces[1:]), washed("1S")).seen == ["1S", *spaces[1:]]


def test_a_turn_is_made_with_cubes_that_are_washed_out():
    seat = CubeSeat(act(position(enemy("T", "3M"), enemy("A", "5L")), "right-shoulder.1", "T", attack(1, 1)))
    seat.move("blue 3M -", "white - 4M").move("green 5L -", "white - 6L")
    assert seat.steps == ["Turn left"]
    assert seat.choose("Turn or Stance").choose("Turn left").lines[:2] == [
        "blue Tank to 5 Medium",
        "green Artillery to 7 Long",
    ]
