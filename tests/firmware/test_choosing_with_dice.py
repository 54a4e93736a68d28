"""The other games at the table: dice on slots, dice picked up, the squad's throw, and its cube."""

import copy

import pytest

from tableside_firmware.games import GAMES
from tableside_firmware.games.space_infantry.cube import spaces
from tableside_firmware.storage.passages import passages
from tableside_vision.cubes import SheetReading
from tableside_vision.dice import Die, Reading
from tableside_vision.read.look import Look
from tableside_vision.sheets.layout import layouts
from tests.firmware.seat import COLOURS, Seat
from tests.firmware.test_mecha_squad import at_the_attack
from tests.rules.test_space_infantry import combat, play, standing_at
from tools import bench_games
from tools.table_player import FilmedTable, PlainTable

MECHA, INFANTRY = GAMES["mecha-squad"], GAMES["space-infantry"]
MAP, STAGE = layouts()["tableside-space-infantry"], layouts()["tableside-mecha-squad"]


def dice(text):
    return tuple(Die(int(die[0]), COLOURS[die[1:] or "w"], 0, 0, 1) for die in text.split())


def on_slots(seat, **slots):
    faces = tuple((name.replace("_", "."), value) for name, value in slots.items())
    seat.hand.show(Look(sheet=SheetReading(STAGE.name, (), True, slots=faces), key=True))
    return seat


def thrown_again(seat, picked_up, left, thrown):
    seat.hand.show(Look(Reading(dice(thrown), True), key=True, picked_up=dice(picked_up), left=dice(left)))
    return seat


class TestFateDice:
    def test_a_colour_is_placed_once_both_of_its_dice_are_on_their_slots(self):
        seat = Seat(game=MECHA).throw("6r 4r 1 2 3k")
        assert on_slots(seat, pilot_red=4).state.fate.own == {}
        assert on_slots(seat, pilot_red=4, foe_red=6).state.fate.own == {"red": 4}
        assert (seat.main, seat.lines[0]) == ("Throw 3", "✓ Red: you 4, foe 6")
        on_slots(seat.throw("1 2 5k"), pilot_red=4, foe_red=6, black_extra=5)
        assert seat.state.fate.slot == "extra"

    def test_dice_that_lay_there_before_the_throw_or_were_undone_choose_nothing(self):
        seat = on_slots(Seat(game=MECHA), pilot_red=4, foe_red=6).throw("6r 4r 1 2 3k")
        assert on_slots(seat, pilot_red=4, foe_red=6).state.fate.own == {}
        on_slots(seat, pilot_red=6, foe_red=4).press("back")
        assert on_slots(seat, pilot_red=6, foe_red=4).state.fate.own == {}

    def test_the_camera_reads_them_there(self):
        seat = Seat(game=MECHA)
        table = FilmedTable(seat.box, STAGE, {}, 0)
        table.throw([(6, "red"), (4, "red"), (1, "white"), (2, "white"), (3, "black")])
        table.place({"pilot.white": (2, "white"), "foe.white": (1, "white")})
        assert (seat.state.fate.own, seat.box.context.camera.sheet.dice) == ({"white": 2}, 0)


class TestReRoll:
    """The hand is red 1 3 5 and white 3 6, and only white may be re-rolled."""

    @pytest.mark.parametrize(("picked_up", "left", "kept"), [("3", "6", 6), ("6", "3", 3)])
    def test_it_is_of_the_dice_that_were_picked_up(self, picked_up, left, kept):
        seat = thrown_again(at_the_attack(), picked_up, f"1r 3r 5r {left}", "2")
        assert [die.value for die in seat.state.dice if die.colour == "white"] == [2, kept]

    def test_dice_that_may_not_be_re_rolled_change_nothing(self):
        before = (seat := at_the_attack()).state
        thrown_again(seat, "1r", "3r 5r 3 6", "2r")
        assert (seat.state, seat.lines[0]) == (before, "Cannot re-roll those")

    def test_the_page_has_a_spot_for_each_die_of_each_re_roll(self):
        seat = at_the_attack()
        drawn = {shape.spot for panel in MECHA.panels(seat.state) for shape in getattr(panel, "shapes", ())}
        wanted = [it.spot.split() for it in seat.box.context.match.prompt.options if it.picked_up]
        assert (sorted(map(len, wanted)), all(set(it) <= drawn for it in wanted)) == ([1, 1, 2], True)


class TestSquad:
    def test_its_dice_go_to_the_units_from_left_to_right_and_spare_ones_lapse(self):
        seat = Seat(game=INFANTRY)
        assert seat.prompt == ("Squad: Advance", "Throw 5", "Read from left to right")
        seat.throw("3 2 4 5 5")
        checks = [it for step in seat.timeline.steps for it in step.events if it["event"] == "check"]
        assert [(it["name"], it["rn"]) for it in checks] == [
            ("Pathfinder", 3),
            ("Leader", 2),
            ("Rifle A", 4),
            ("Rifle B", 5),
        ]
        assert seat.lines == ["4 units: 3 SL", "Ridge resolved"]
        assert seat.throw("1k 2r").throw("2k 3r").prompt[:2] == ("Squad: Survey", "Throw 2")

    @pytest.mark.parametrize(("box_rolls", "asked"), [("nothing", "Red die"), ("dull", None)])
    def test_a_red_die_follows_only_a_one_or_a_six(self, box_rolls, asked):
        seat = Seat(game=INFANTRY, box_rolls=box_rolls).throw("2 2 2 2 6")
        assert (seat.prompt[2] == "Red die") == bool(asked)

    def test_it_stops_for_a_choice_of_target_and_the_log_files_the_wound_under_that_roll(self):
        seat = Seat(play(combat("mite spitter"), 0, 8), game=INFANTRY).throw("3 2")
        assert seat.screen.down == "target"
        told = passages(INFANTRY, seat.press("ok").timeline.steps[seat.box.context.match.latest])
        assert (told[0].title, told[0].has_dice, "hit" in told[0].working[0]) == (
            "Before this roll",
            False,
            True,
        )

    def test_a_first_release_recording_still_throws_for_each_unit(self):
        (game := copy.copy(INFANTRY)).recording_version = 1
        assert Seat(game=game).main == "Throw 2"

    def test_the_cube_chooses_the_node_and_is_told_where_it_cannot_go(self):
        seat = Seat(standing_at("wreck"), game=INFANTRY)
        table, at = PlainTable(seat.box, MAP), spaces(seat.state.mission)
        for node in ("wreck", "gate"):
            table.move_cube(at[node])
        assert {"Not Gate:", "no link leads there"} <= set(seat.lines)
        table.move_cube(at["depot"])
        assert seat.state.attempt == "depot"


def test_the_bench_counts_fewer_chores_at_the_table_and_notices_a_box_that_ignores_the_slots(mocker):
    before, after = (bench_games.played("mecha-squad", 0, how)[0] for how in ("by buttons", "at the table"))
    assert (after["presses"] < before["presses"], after["unread"]) == (True, 0)
    mocker.patch("tableside_firmware.match.by_dice.Slots.meaning", return_value=None)
    assert bench_games.played("mecha-squad", 0, "at the table")[0]["unread"] > 0
