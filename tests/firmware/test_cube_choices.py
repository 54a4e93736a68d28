"""The table is the controller: what moving a cube chooses."""

import pytest

from tests.firmware.cube_seat import CubeSeat
from tests.rules.positions import act, attack, enemy, position


def facing(*enemies, **fields):
    return CubeSeat(position(*enemies or [enemy("T", "3M")], **fields))


def after_a_shot(*enemies):
    return CubeSeat(act(position(*enemies), "right-shoulder.1", *["T"] * (len(enemies) > 1), attack(1, 1)))


def test_placing_the_action_cube_chooses_the_action():
    seat = facing().move("orange torso left-arm.2")
    assert (seat.steps, seat.state.action) == (["Laser Blast"], "left-arm.2")
    assert (seat.lines, seat.shown.caption, seat.main) == (
        ["✓ Laser Blast"],
        "Laser Blast at blue Tank",
        "Throw 3",
    )


def test_a_row_that_the_buttons_leave_out_can_be_chosen_by_cube():
    assert facing().move("orange torso left-shoulder.3").state.last_action == "left-shoulder.3"


def test_until_the_next_throw_moving_it_again_is_a_free_correction():
    seat = facing(enemy("T", "3L", time=1)).move("orange torso right-shoulder.3").move("blue 3L 3M")
    seat.move("orange right-shoulder.3 left-arm.1")
    assert (seat.steps, seat.state.action) == (["Quick Pulse"], "left-arm.1")


def test_after_a_throw_it_is_a_change_of_action_which_moving_back_takes_back():
    seat = facing(enemy("T", "3M", time=1)).move("orange torso left-arm.3").throw("1 1 1 1r 1b 4g")
    seat.move("blue 3M 2M").move("orange left-arm.3 left-arm.1")
    assert seat.steps == ["Full Charge", "Tank attack", "change of action", "Quick Pulse"]
    assert seat.state.enemies[0].time == 3
    assert seat.move("orange left-arm.1 left-arm.3").steps == ["Full Charge", "Tank attack"]


def test_after_an_action_has_run_its_course_the_cube_chooses_the_next():
    seat = facing().move("orange torso left-shoulder.1").move("orange left-shoulder.1 left-arm.1")
    assert seat.steps == ["Defend", "Quick Pulse"]


def test_a_walk_is_corrected_only_while_the_radar_still_shows_it_unmade():
    assert facing().move("orange torso legs.3").move("orange legs.3 left-arm.1").steps == ["Quick Pulse"]
    seat = facing().move("orange torso legs.3").move("blue 3M 3S").move("orange legs.3 left-arm.1")
    assert seat.steps == ["Walk Forwards", "Quick Pulse"]


def test_the_last_action_is_repeated_by_ok_or_by_way_of_the_torso():
    def again():
        return facing(last_action="left-arm.1")

    assert again().press("ok").steps == ["Quick Pulse"]
    assert again().move("orange left-arm.1 torso").move("orange torso left-arm.1").steps == ["Quick Pulse"]
    assert again().move("orange left-arm.1 -").linger().move("orange - left-arm.1").steps == []


@pytest.mark.parametrize(
    ("box", "fields", "lines"),
    [
        ("left-arm.1", {"damage": {"left-arm": (1, 2)}}, ["Not Left arm 1:", "both circles filled"]),
        ("legs.1", {"damage": {"legs": (1,)}}, ["Not Legs 1:", "its circle is filled"]),
        ("legs.2", {"stance": "squat"}, ["Not Legs 2:", "you must be standing"]),
        ("right-shoulder.1", {"recoiling": "right-shoulder"}, ["Not Right shoulder 1:", "not twice running"]),
        (
            "right-arm.1",
            {"loadout": "rifle,rifle,rifle,ppc,3,3"},
            ["Not Right arm 1:", "you must be squatting"],
        ),
    ],
)
def test_an_illegal_choice_is_explained(box, fields, lines):
    seat = facing(**fields).move(f"orange torso {box}").linger()
    assert (seat.steps, seat.lines) == ([], lines)


def test_a_shot_with_no_target_is_warned_of():
    assert "No target when it lands!" in facing().move("orange torso right-arm.1").lines


def test_a_cube_in_doubt_chooses_nothing_until_ok():
    seat = facing()
    seat.top.doubted.add("left-arm.2")
    assert seat.move("orange torso left-arm.2").steps == []
    assert (seat.linger().shown.caption, seat.shown.note) == ("Not sure of a cube", "OK: Laser Blast")
    assert seat.press("ok").steps == ["Laser Blast"]


@pytest.mark.parametrize(
    ("moves", "name"),
    [
        (("blue 3M 4M", "green 5L 6L"), "Turn left"),
        (("blue 3M 2M", "green 5L 4L"), "Turn right"),
        (("blue 3M 3S", "green 5L 6L"), "Walk forwards"),
        (("orange stance.stand stance.squat",), "Squat"),
    ],
)
def test_a_free_move_is_made_with_the_cubes_and_a_half_made_one_is_waited_for(moves, name):
    seat = after_a_shot(enemy("T", "3M"), enemy("A", "5L"))
    for move in moves:
        assert (seat.steps, seat.lines) == ([], [])
        seat.move(move)
    assert (seat.steps, seat.shown.caption) == ([name], "Your action")


def test_an_action_does_not_cut_a_half_made_move_short():
    seat = after_a_shot(enemy("T", "3M"), enemy("A", "5L")).move(
        "blue 3M 4M", "orange right-shoulder.1 left-arm.1"
    )
    assert seat.steps == []
    assert seat.linger().shown.caption == "Half a move?"
    assert seat.move("green 5L 6L").steps == ["Turn left", "Quick Pulse"]


def test_the_free_move_can_be_corrected_taken_back_or_made_after_the_action():
    seat = after_a_shot(enemy("T", "3M")).move("blue 3M 4M")
    assert seat.move("blue 4M 2M").steps == ["Turn right"]
    assert (seat.move("blue 2M 3M").steps, seat.lines[0]) == ([], "Undid Turn right")
    assert seat.move("orange right-shoulder.1 left-arm.1").steps == ["Quick Pulse"]
    assert seat.move("blue 3M 3S").steps == ["Walk forwards", "Quick Pulse"]


def test_a_move_picked_by_button_says_where_the_cubes_go():
    seat = after_a_shot(enemy("T", "3M")).choose("Turn left")
    assert seat.lines == ["blue Tank to 4 Medium"]
    assert (seat.move("blue 3M 4M").lines, seat.steps) == (["✓ blue Tank to 4 Medium"], ["Turn left"])


def test_a_legs_action_and_its_move_can_be_made_at_once_and_repeated_by_the_radar():
    seat = facing().move("orange torso legs.4", "blue 3M 4M")
    assert seat.steps == ["Turn or Stance", "Turn left"]
    assert (seat.move("blue 4M 5M").radar, len(seat.steps)) == (["5M"], 4)


def test_a_slip_does_not_rewrite_the_turn_before_the_last_action():
    seat = facing().move("orange torso legs.4").move("blue 3M 2M").choose("Turn or Stance")
    assert seat.move("blue 2M 4M").steps == ["Turn or Stance", "Turn right", "Turn or Stance"]


def test_turn_and_squat_is_chosen_by_its_turn():
    seat = facing().move("orange torso legs.1").move("blue 3M 2M")
    assert (seat.radar, seat.lines[-1]) == (["2M"], "Stance to squat")


def test_a_pull_is_made_with_the_cube():
    start = position(enemy("T", "3S"), enemy("A", "6L"), loadout="wing-shield,missile,energy-whip,fist,3,3")
    assert CubeSeat(act(start, "left-arm.1", attack(6, 1))).move("blue 3S 3C").steps == ["Pull to 3 Close"]


def test_a_turn_that_would_undo_the_enemys_move_counts_only_once_that_is_ticked_off():
    seat = facing(enemy("T", "3M", time=1)).move("orange torso legs.4").throw("1 1 1 1r 1b 4g")
    assert (seat.shown.caption, seat.lines[-1]) == ("Which way?", "blue Tank to 2 Medium")
    assert seat.linger().steps == seat.move("blue 3M 1M").steps == ["Turn or Stance", "Tank attack"]
    assert seat.move("blue 1M 2M").move("blue 2M 3M").steps[-1] == "Turn left"


def test_the_stance_cube_picks_the_stance_and_the_wave_die_confirms_it():
    seat = CubeSeat(act(position(enemy("B", "3M")), "right-shoulder.1", attack(6, 6)))
    assert seat.move("orange stance.stand stance.squat").shown.caption == "Wave 2: you squat"
    assert (seat.throw("1").state.wave, seat.state.stance) == (2, "squat")


def test_undo_is_not_undone_by_the_cube_that_still_stands_there():
    seat = facing().move("orange torso left-arm.2").press("back").linger()
    assert (seat.steps, seat.lines) == ([], ["Undid Laser Blast", "Action to torso"])
    assert seat.move("orange left-arm.2 left-arm.1").steps == ["Quick Pulse"]


def test_a_cube_left_from_the_last_game_chooses_nothing():
    seat = CubeSeat(laid=False)
    seat.top.cubes.append(("orange", "legs.3"))
    seat.press("hold-ok").move().menu("New game").press("ok").throw("1")
    assert (seat.steps, seat.shown.caption) == (["wave 1"], "Your action")


def test_enemies_may_share_one_colour():
    seat = CubeSeat(
        act(position(enemy("T", "3M"), enemy("A", "4M")), "right-shoulder.1", "T", attack(1, 1)), False
    )
    seat.move("red - 3M", "red - 4M", "red - stance.stand", "red - right-shoulder.1")
    assert seat.move("red 3M 5M").steps == ["Turn left"]
