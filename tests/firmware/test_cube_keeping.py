"""The box and the sheet are kept in step: errands, colours, disagreements, pencil and levels."""

from dataclasses import replace

import pytest

from tableside_firmware.games import GAMES
from tableside_firmware.storage.saves import SaveFile
from tableside_firmware.storage.timeline import Timeline
from tableside_vision.cubes import Cube
from tableside_vision.read.look import Look
from tests.firmware.cube_seat import CubeSeat
from tests.firmware.seat import GAME
from tests.rules.positions import act, attack, enemy, position


def two_have_moved(**choices):
    seat = CubeSeat(position(enemy("H", "3L", time=1), enemy("F", "5L", time=1)), **choices)
    return seat.move("orange torso right-shoulder.1")


def wave_two():
    return CubeSeat(position(enemy("B", "3M"))).move("orange torso right-shoulder.1").throw("6 6").throw("3")


def test_each_cube_is_ticked_off_as_it_arrives():
    seat = two_have_moved()
    assert seat.lines[1:] == ["blue Helo to 3 Medium", "green Firethrower to 5 Medium"]
    assert seat.move("green 5L 5M").lines[1:] == ["blue Helo to 3 Medium", "✓ green Firethrower to 5 Medium"]


def test_a_cube_that_is_not_moved_stays_on_the_screen_and_does_not_block_play():
    seat = two_have_moved().linger().throw("1 1")
    assert seat.lines[-2:] == ["blue Helo to 3 Medium", "green Firethrower to 5 Medium"]
    assert seat.move("orange right-shoulder.1 left-arm.1").steps[-1] == "Quick Pulse"


def test_a_misplaced_cube_is_named_after_a_few_seconds_until_it_is_moved():
    seat = two_have_moved().move("blue 3L 2M")
    assert seat.main == "Throw 2"
    shown = seat.linger().shown
    assert (shown.lines, shown.main) == (("blue Helo is on 2 Medium",), "blue Helo to 3M")
    assert shown.note == "OK: the table is right"
    assert (seat.move("blue 2M 3M").main, seat.radar) == ("Throw 2", ["3M", "5M"])


def test_the_table_can_be_declared_right_in_one_step_that_undo_takes_back():
    seat = two_have_moved().move("blue 3L 2S").linger().press("ok")
    assert (seat.steps[-1], seat.radar, seat.linger().main) == ("Table is right", ["2S", "5M"], "Throw 2")
    assert "blue Helo to 3 Medium" in seat.press("back").lines


def test_a_disagreement_gives_way_to_a_throw_or_to_back():
    assert two_have_moved().move("blue 3L 2M").linger().throw("1 1").steps[-1] == "Single Launch at Helo"
    seat = two_have_moved().move("blue 3L 2M").linger().press("back").linger()
    assert (seat.main, seat.radar, seat.lines[1]) == ("Throw 2", ["3M", "5M"], "blue Helo to 3 Medium")


def test_a_cube_that_has_been_named_stays_on_the_screen_after_a_throw():
    seat = CubeSeat(position(enemy("T", "3M"))).move("orange torso right-shoulder.1").move("blue 3M 7C")
    assert seat.lines == ["✓ Single Launch"]
    assert seat.linger().throw("1 1").lines == ["Tank unhurt", "blue Tank to 3 Medium"]


def test_a_missing_cube_is_named_but_not_while_something_may_hide_it():
    seat = CubeSeat(position(enemy("T", "3M")))
    sheet = seat.box.context.camera.sheet
    seat.hand.show(Look(sheet=replace(sheet, cubes=sheet.cubes[1:], sure=False), lingering=True))
    assert seat.shown.caption == "Your action"
    shown = seat.move("blue 3M -").linger().shown
    assert (shown.lines, shown.note) == (("blue Tank is not in view",), "OK: carry on")


def test_colours_are_learnt_from_where_the_cubes_are_put():
    seat = wave_two().move("blue 3M -")
    helo, firethrower = seat.radar
    assert seat.lines == [f"Helo to {helo[0]} Long", f"Firethrower to {firethrower[0]} Long"]
    seat.move(f"yellow - {helo}").move(f"blue - {firethrower}")
    assert seat.lines == [f"✓ yellow Helo to {helo[0]} Long", f"✓ blue Firethrower to {firethrower[0]} Long"]


def test_a_dead_enemys_cube_is_to_be_taken_off_and_is_not_taken_for_a_new_one():
    seat = wave_two().linger()
    assert (seat.shown.caption, seat.lines[0]) == ("Your action", "Take blue off 3 Medium")


def test_a_colour_holds_when_the_lamp_gives_it_another_name_and_shades_are_told_apart():
    seat = CubeSeat(
        act(position(enemy("T", "3M"), enemy("A", "4M")), "right-shoulder.1", "T", attack(1, 1)), False
    )

    def show(*cubes):
        own = Cube("green", "stance.stand"), Cube("green", "right-shoulder.1")
        seat.hand.show(Look(sheet=replace(seat.box.context.camera.sheet, cubes=(*own, *cubes))))

    show(Cube("red", "radar.3M", body=(40, 70, 220)), Cube("red", "radar.4M", body=(30, 20, 120)))
    show(Cube("red", "radar.5M", body=(40, 70, 220)), Cube("red", "radar.4M", body=(30, 20, 120)))
    assert seat.steps == []
    show(Cube("orange", "radar.4M", body=(40, 90, 230)), Cube("red", "radar.5M", body=(30, 25, 125)))
    assert seat.steps == ["Turn left"]


def test_colours_survive_a_pulled_plug(tmp_path):
    seat = (
        CubeSeat(position(enemy("H", "3L"), enemy("F", "3L")), laid=False)
        .move("green - 3L")
        .move("blue - 3L")
    )
    Timeline(GAME, {}, 0, seat.timeline.steps, save := SaveFile(tmp_path / "game.sqlite")).store()
    resumed = CubeSeat(resumed=Timeline.load(save, GAMES))
    assert [words[0].split()[:2] for words in resumed.screen.asides[-2:]] == [
        ["green", "Helo"],
        ["blue", "Firethrower"],
    ]


def test_the_level_of_bookkeeping_changes_in_mid_game():
    seat = CubeSeat(position(enemy("T", "3M", attack=2, time=4)))
    seat.box.context.files.settings.change(cubes="all")
    assert seat.move().lines == ["blue Tank: Shells", "You to time 0", "blue Tank to time 4"]
    seat.move("blue - enemy.T.2", "blue - time.4", "orange - time.0").move("orange torso left-arm.1")
    assert seat.lines[1:] == ["blue Tank to time 2"]
    seat.box.context.files.settings.change(cubes="none")
    seat.move("blue 3M 7C", "orange left-arm.1 legs.1").linger()
    assert (seat.steps, seat.main) == (["Quick Pulse"], "Throw 2")


def test_with_all_twelve_the_table_can_overrule_time_and_attack():
    seat = CubeSeat(position(enemy("T", "3M", time=4)), cubes="all")
    seat.move("blue time.4 time.6", "blue enemy.T.1 enemy.T.2").linger().press("ok")
    assert (seat.state.enemies[0].time, seat.state.enemies[0].attack) == (6, 2)


def test_play_goes_on_by_button_when_the_sheet_goes_from_view():
    seat = CubeSeat(position(enemy("T", "3M")))
    seat.hand.show(Look(sheet_lost=True))
    assert "The sheet is out of view" in seat.shown.lines
    assert seat.choose("Walk Forwards").lines == ["blue Tank to 3 Short", "Action to Legs 3"]


def test_a_die_on_the_sheet_is_asked_for_again():
    seat = CubeSeat(position(enemy("T", "3M"))).move("orange torso right-shoulder.2")
    seat.top.throw([(6, "white"), (1, "white"), (1, "white"), (5, "white")], on_sheet=1)
    assert (seat.lines[0], seat.main) == ("Die on sheet: throw again", "Throw 1 more")
    seat.top.throw([(2, "white")])
    assert seat.state.enemies[0].damage == 1


@pytest.mark.parametrize(
    ("filled", "notice"),
    [({"legs.c1"}, []), (set(), ["Pencil? Legs: fill 1"]), ({"torso.c2"}, ["Pencil differs: see menu"])],
)
def test_pencil_marks_get_a_notice_at_the_end_of_a_wave_and_change_nothing(filled, notice):
    seat = CubeSeat(position(enemy("B", "3M"), damage={"legs": (1,)}))
    seat.top.filled = filled
    assert seat.move("orange torso right-shoulder.1").lines == ["✓ Single Launch"]
    assert [line for line in seat.throw("6 6").lines if "Pencil" in line] == notice
    assert (seat.main, seat.state.damage["legs"]) == ("Throw 2", (1,))


def test_pencil_marks_are_checked_on_request():
    seat = CubeSeat(position(enemy("T", "3M", damage=1), damage={"left-arm": (2, 3)}))
    seat.top.filled = {"left-arm.c2", "torso.c1"}
    assert seat.move().menu("Pencil marks").lines == ["Left arm: fill 3", "Torso: erase 1", "Tank: fill 1"]
    seat.top.filled = {"left-arm.c2", "left-arm.c3", "enemy.T.c1"}
    assert seat.move().main == "They agree"
