"""Doing the next thing takes the default, the enemy needs no button, and undo says what to put back."""

from tableside_rules.paper_mech.edits import edited
from tests.firmware.seat import Seat
from tests.rules.positions import enemy, position


def charging(*enemies, **settings):
    return Seat(position(*enemies or [enemy("F", "3M")]), **settings).choose("Full Charge")


def test_a_plain_throw_never_hastes():
    seat = charging()
    assert seat.prompt == ("Full Charge at Firethrower", "Throw 4", "Need 4+: hurt >99%, kill 32%")
    assert seat.throw("4 4 4 4").lines[0] == "Firethrower destroyed"


def test_each_press_of_up_is_one_unit_earlier_and_shows_the_penalty():
    seat = charging(odds=False)
    notes = [seat.press("up").prompt[2] for _ in range(5)]
    assert notes == [
        "Haste -1: hits on 5+", "Haste -2: hits on 6+", "Haste -3: cannot hit!",
        "OK: drop Full Charge", "Hits on 4+",
    ]  # fmt: skip
    assert seat.press("up up").throw("6 6 5 4").lines == ["2 hits so far"]


def test_back_leaves_the_offer_of_haste_and_undoes_nothing():
    assert charging(odds=False).press("up back").prompt[1:] == ("Throw 4", "Hits on 4+")


def test_haste_gets_in_before_the_enemys_throw():
    seat = charging(enemy("F", "3M", time=3))
    assert seat.prompt[0] == "Firethrower fires Laser"
    assert seat.press("up").throw("6 6 6 6").lines[0] == "Firethrower destroyed"


def test_an_action_can_be_changed():
    seat = charging().press("up down ok").choose("Multi Launch")
    assert seat.prompt[0] == "Multi Launch at Firethrower"


def test_undo_reaches_the_chance_to_haste_before_a_turn_that_the_box_ran():
    seat = Seat(position(enemy("H", "3L", attack=2, time=3)), odds=False).choose("Full Salvo")
    assert seat.lines[0] == "Helo to 3 Medium"
    assert seat.press("back").lines == ["Undid Helo moves", "Helo to 3 Long"]
    assert seat.press("up").prompt == ("Full Salvo at Helo", "Throw 6", "Haste -2: hits on 5+")


def test_the_target_is_preselected_and_down_cycles_it():
    seat = charging(enemy("T", "3M"), enemy("H", "4M"))
    assert seat.prompt[0] == "Full Charge at Helo"
    assert seat.press("down").throw("5 5 5 5").lines == ["Tank: fill 1 2 3 4"]


def test_choosing_the_next_action_declines_the_free_move_and_ok_repeats_the_last():
    seat = charging(enemy("T", "3M")).throw("5 5 1 1").throw("1 1")
    assert seat.main == "Full Charge"
    assert seat.press("ok").prompt[:2] == ("Full Charge at Tank", "Throw 4")
    assert str(seat.state.enemy("T").space) == "3M"


def test_the_free_move_is_under_up_and_says_where_the_cubes_go():
    seat = charging(enemy("T", "3M")).throw("5 5 5 5").press("up")
    assert seat.prompt == ("Free move", "Walk forwards", "Tank at 3 Short")
    assert seat.press("ok").lines == ["Tank to 3 Short"]


def test_a_pull_needs_no_press_to_decline():
    start = position(enemy("T", "3S"), loadout="wing-shield,missile,energy-whip,fist,5,4")
    seat = Seat(start).choose("Sweep").throw("6 1")
    assert seat.prompt[:2] == ("Free move, or action", "Sweep")
    assert seat.press("up ok").lines == ["Tank to 3 Close"]


def test_enemies_due_together_act_in_sheet_order():
    seat = charging(enemy("M", "3M", attack=2, time=1), enemy("T", "4M", time=1))
    assert seat.prompt[0] == "Tank fires Laser"
    assert seat.press("down").prompt[0] == "Mech fires Laser"


def test_a_shot_with_no_target_is_warned_of_and_never_wasted_unasked():
    seat = Seat(position(enemy("T", "7M")))
    while seat.main != "Full Charge":
        seat.press("down")
    assert seat.prompt[2] == "Nobody in its arc!"
    assert seat.press("ok").main == "No target!"
    assert seat.press("ok").lines == ["Shot wasted"]


def cleared():
    damaged = position(enemy("F", "3M"), damage={"torso": (1,), "legs": (3,), "right-arm": (1,)})
    return Seat(damaged).choose("Full Charge").throw("6 6 6 6")


def test_ok_accepts_the_repairs():
    seat = cleared().throw("3 6 2")
    assert seat.lines == ["2 repairs", "Legs: erase 3?", "Torso: erase 1?"]
    assert seat.press("ok").lines == ["Legs: erase 3", "Torso: erase 1", "Erase enemy circles"]


def test_repairs_can_be_picked_one_by_one():
    assert cleared().throw("3 1 2").choose("Right arm 1").state.damage["right-arm"] == ()


def test_throwing_the_wave_die_confirms_the_stance():
    seat = cleared().throw("1 1 1").press("down")
    assert seat.prompt[:2] == ("Wave 2: you squat", "Throw 1")
    seat.throw("3")
    assert (seat.state.wave, seat.state.stance, seat.prompt[0]) == (2, "squat", "Your action")
    assert [each.code for each in seat.state.enemies] == ["H", "F"]


def busy_sky():
    return position(enemy("H", "3L", attack=2, time=3), enemy("B", "4L", time=1))


def test_when_the_box_rolls_enemy_turns_run_on_and_end_in_one_summary():
    seat = Seat(busy_sky(), box_rolls="enemy").choose("Full Salvo")
    assert seat.main == "Throw 6"
    assert [step.name for step in seat.timeline.steps if step.by_box] == [
        "Bike moves",
        "Bike attack",
        "Bike attack",
    ]
    assert [line for line in seat.lines if line.startswith("Bike to")] == ["Bike to 6 Short"]


def test_a_setting_waits_for_ok_before_each():
    seat = Seat(busy_sky(), box_rolls="enemy", wait_for_enemy=True).choose("Full Salvo")
    assert seat.prompt[:2] == ("Bike is out of range", "OK: go on")
    assert seat.press("ok").lines == ["Bike to 4 Short"]
    assert seat.prompt[:2] == ("Bike fires Machine Gun", "OK: roll 3")


def test_undo_is_no_free_reroll_of_the_boxs_dice():
    seat = Seat(busy_sky(), camera=False).choose("Full Salvo").press("ok")
    first = seat.timeline.steps[1:]
    while len(seat.timeline.steps) > 1:
        seat.press("back")
    assert seat.press("back").lines[0] == "Nothing to undo"
    assert seat.choose("Full Salvo").press("ok").timeline.steps[1:] == first


def test_with_no_camera_the_box_rolls_or_dice_are_typed():
    seat = charging(enemy("T", "3M"), camera=False)
    assert seat.main == "OK: roll 4"
    assert seat.press("5 5 5 5").lines == ["Tank: fill 1 2 3 4"]
    assert charging(camera=False, box_rolls_without_camera="dull").main == "Throw 4"


def test_undo_says_what_to_put_back():
    seat = charging(enemy("T", "3L", attack=2, time=2)).throw("5 6 6 1 6r 1b 6g")
    assert seat.press("back").lines == ["Undid Tank attack", "Legs: erase 1 2 3", "Tank to 3 Long"]


def test_the_working_is_one_press_away():
    seat = charging(enemy("T", "3L", attack=2, time=1)).throw("4 5 6 1 4r 1b 6g").press("hold-back")
    assert "Of 4 5 6 1, 4 5 6 beat armour" in seat.screen.rows


def test_levels_of_bookkeeping():
    def lines(cubes):
        return charging(enemy("T", "3L", attack=2, time=2), cubes=cubes).throw("6 1 1 1 1r 1b 1g").lines

    assert lines("none") == ["Torso: fill 1"]
    assert lines("radar") == ["Torso: fill 1", "Tank to 2 Long"]
    assert lines("all") == [
        "Torso: fill 1",
        "Tank to 2 Long",
        "Tank: Laser",
        "You to time 2",
        "Tank to time 3",
    ]


def test_the_state_is_edited_from_the_menu_and_the_edit_can_be_undone():
    seat = Seat(start := position(enemy("T", "3M")))
    seat.menu("Edit the game").press("ok ok up up ok back back back")
    assert seat.state == edited(start, "T.sector", "5")
    assert seat.press("back").state == start


def test_a_load_out_is_built_with_the_buttons():
    seat = Seat().menu("New game").press("up ok down")
    assert seat.screen.note == "Weight 11, no penalty"
    assert seat.press("ok down ok").state.loadout.text == "wing-shield,missile,laser,fist,5,3"


def test_a_rematch_is_one_press():
    seat = Seat(setup={"loadout": "rifle,missile,laser,fist,3,3"})
    seat.player().play()
    assert seat.press("ok").prompt[0] == "Wave 1: who comes?"
    assert seat.state.loadout.text == "rifle,missile,laser,fist,3,3"


def test_times_are_shown_as_they_stand_at_the_throw():
    seat = charging(enemy("T", "3M", time=3), enemy("F", "4L", time=5), cubes="all")
    assert seat.lines[-3:] == ["You to time 1", "Tank to time 0", "Firethrower to time 2"]
    assert seat.screen.asides[:2] == [
        ("Tank 3M Laser in 0", "Tank acts in 0", "T 3M Laser in 0"),
        "You: Full Charge in 1",
    ]
    assert seat.press("hold-up").screen.state.time == 1
    assert seat.press("back up").lines[-3:] == ["You to time 2", "Tank to time 1", "Firethrower to time 3"]


def test_after_undo_an_enemy_is_shown_where_it_was():
    seat = Seat(position(enemy("F", "3L", time=3))).choose("Full Salvo").press("back")
    assert seat.lines[1] == "Firethrower to 3 Long"
    assert seat.screen.asides[0][0].startswith("Firethrower 3L")


def test_actions_with_a_target_come_first_and_equal_rows_once():
    [options] = Seat(position(enemy("T", "3M"))).box.context.match.prompt.rows
    names = [option.name for option in options]
    assert set(names[:6]) == {
        "Single Launch",
        "Multi Launch",
        "Full Salvo",
        "Quick Pulse",
        "Laser Blast",
        "Full Charge",
    }
    assert (names.count("Defend"), names[-1]) == (1, "Turn or Stance")


def test_a_last_remaining_action_is_named():
    full = (1, 2, 3, 4, 5, 6)
    wrecked = {"left-shoulder": full, "left-arm": full, "right-arm": full, "legs": (1, 2, 3)}
    seat = Seat(position(enemy("T", "3M"), damage=wrecked)).choose("Full Salvo").throw("1 1 1 1 1 1")
    assert seat.prompt[:2] == ("Your only action", "Turn or Stance")


def test_the_box_never_rolls_the_players_own_dice_unasked():
    seat = charging(camera=False).press("4 1 1 1")
    assert seat.prompt[:2] == ("Accurate: re-roll misses", "OK: roll 3")
