"""The box explains itself: the story of a turn, the log, lessons, help, levels and taps."""

import re
from random import Random

import pytest

from tableside_firmware.game.builds import build_of, built
from tableside_firmware.inputs import Order
from tableside_firmware.screens.spoken import in_full, parts_of
from tableside_firmware.storage.passages import passages
from tableside_firmware.ui.dialog import Dialog
from tableside_firmware.ui.explanation import Explanation
from tests.firmware.cube_seat import CubeSeat
from tests.firmware.seat import GAME, Seat
from tests.rules.positions import enemy, position
from tests.waiting import until

FULL = (1, 2, 3, 4, 5, 6)


def shelled(**damage):
    return Seat(position(enemy("T", "3L", attack=2, time=1), damage=damage)).choose("Single Launch")


def tap(seat, label):
    labels = [it.label for it in seat.box.cues().taps]
    seat.box.handle(Order({"tap": labels.index(label)}))
    return seat


class TestStory:
    def test_it_says_who_fired_what_where_it_hit_and_where_it_went(self):
        seat = shelled().throw("6 5 1 1 4r 1b 1g")
        assert seat.story[0] == ["Tank fires Shells", "2 hits on your left arm", "It circles to 2 Long"]
        assert seat.screen.story[0].dice == [[4], [6, 5, 1, 1], [1]]
        assert [line.text for line in seat.screen.lines][:2] == [
            "Tank's Shells: 2 hits",
            "Tank circles",
        ]

    def test_spill_over_is_named_and_spoken(self):
        seat = shelled(**{"left-arm": FULL}).throw("6 5 1 1 4r 1b 1g").throw("1")
        said = in_full(parts_of(seat.screen)[0])
        assert said.startswith("2 spill over into the legs. It circles to 2 Long")
        assert "Legs: fill 1, 2" in said

    def test_it_tells_your_move_from_the_enemys(self):
        seat = Seat(position(enemy("F", "3L", time=2)), box_rolls="enemy").choose("Walk Forwards")
        assert [line.text for line in seat.screen.lines][:2] == [
            "You walk forwards",
            "Firethrower to 3 Medium",
        ]
        seat = Seat(position(enemy("F", "3L", time=1)), box_rolls="enemy").choose("Defend")
        assert [line.text for line in seat.screen.lines][:2] == [
            "Firethrower closes in",
            "Firethrower to 3 Medium",
        ]

    def test_turns_follow_each_other_with_no_press_and_a_press_ends_them(self, rig):
        rig.switch_on(camera=False).press("ok ok")
        while len(rig.box.screen().story) < 2:
            rig.press("ok")
        screen = rig.box.screen()
        for page in (*map(screen.page, range(len(screen.story))), screen):
            assert rig.bus.shows(page.drawn().image)
            rig.wait(3.1)
        rig.press("ok")
        while not rig.box.screen().story:
            rig.press("ok")
        assert rig.box.story_page == 0
        assert rig.press("down").bus.shows(rig.box.screen().drawn().image)

    @pytest.mark.parametrize("edition", ["1.5", "1.6"])
    def test_every_page_fits_and_the_log_has_no_raw_key(self, edition):
        seat = Seat(seed=4, setup={"edition": edition}, box_rolls="enemy")
        player, pages = seat.player(4), 0
        while not player.finished:
            player.act()
            screen = seat.screen
            assert not [it for n in range(len(screen.story)) for it in screen.page(n).drawn().clipped]
            pages += len(screen.story)
        told = [it for step in seat.timeline.steps for it in passages(GAME, step)]
        words = " | ".join(line for it in told for line in (it.title, *it.working))
        assert pages > 10
        assert not re.findall(r"[a-z]\.[a-z\d]|(?:left|right)-|\b[LR]\.|\b[BAHFTMJR]\b|\b\d[CSML]\b", words)

    def test_an_enemys_turn_is_not_logged_under_your_step(self):
        seat = Seat(position(enemy("F", "3L", time=1, setup={"edition": "1.6"}), setup={"edition": "1.6"}))
        step = seat.choose("Quick Beam").timeline.steps[1]
        assert [(it.title, it.working[0]) for it in passages(GAME, step)] == [
            ("Quick Beam", "You begin Quick Beam, due in 2"),
            ("Firethrower's turn", "Firethrower is out of range"),
        ]

    def test_the_log_opens_at_the_last_step_and_tells_an_edit_in_words(self):
        seat = Seat(position(enemy("T", "3L", attack=2, time=1)), box_rolls="enemy").choose("Single Launch")
        assert seat.press("hold-back").screen.title[0] == "Tank attack"
        seat.box.handle(Order({"edit": "torso.c3", "value": "filled"}))
        assert seat.press("hold-back").screen.rows[0].startswith("Torso: circle 3 is now")


class TestUndo:
    def test_twice_lists_all_that_is_to_be_erased(self):
        seat = Seat(position(enemy("A", "3L", time=1), enemy("T", "4L", attack=2, time=1))).choose(
            "Full Salvo"
        )
        seat.throw("6 1 1 1 1 4r 1b").throw("6 1 1 1 5r 1b 1g").press("back back back")
        assert {"Left arm: erase 1", "Right arm: erase 1"} <= set(seat.lines)

    def test_into_an_earlier_wave_erases_the_later_enemies(self):
        before = position(enemy("H", "3L", damage=1))
        after = position(enemy("F", "3L", damage=2))
        assert {"Firethrower: erase 1 2", "Helo: fill 1"} <= {
            it.text for it in GAME.summary(after, before, [], "radar")
        }


class TestGuide:
    IDEAS = ("Time", "Range and arc", "Armour", "Hits", "Spill-over", "Free moves", "Haste")

    def lessons(self, seat, player):
        while seat.state.wave == 1:
            while isinstance(lesson := seat.box.context.dialogs[-1], Explanation):
                yield seat.screen.title
                while seat.box.context.dialogs[-1] is lesson:
                    assert seat.screen.drawn().clipped == []
                    seat.press("ok")
            player.act()

    @pytest.mark.parametrize("seed", range(3))
    def test_every_idea_is_taught_once_in_the_first_wave(self, seed):
        seat = Seat(seed=seed).menu("Learn to play")
        taught = list(self.lessons(seat, seat.player(seed)))
        assert set(self.IDEAS) <= set(taught)
        assert len(set(taught)) == len(taught)
        assert taught.index("Range and arc") < taught.index("Armour") < taught.index("Hits")

    def test_it_is_offered_on_the_first_screen_until_a_game_has_been_played(self, rig):
        assert "Learn to play" in rig.switch_on(camera=False).box.screen().asides[0]
        assert rig.press("down ok").says[1] == "Your first game"
        rig.switch_off()
        assert "Learn to play" not in str(rig.switch_on(camera=False).box.screen())

    def test_a_lesson_gives_way_to_a_throw_and_a_rematch_has_none(self):
        seat = Seat().menu("Learn to play").throw("3")
        assert (seat.screen.title, len(seat.state.enemies)) == ("The radar", 1)
        seat.box.handle(Order({"resign": True}))
        assert seat.press("ok").prompt[0] == "Wave 1: who comes?"


class TestHelp:
    def test_every_dialog_has_words_of_its_own(self):
        def leaves(kind):
            return [leaf for it in kind.__subclasses__() for leaf in leaves(it)] or [kind]

        silent = [
            it for it in leaves(Dialog) if it.help == Dialog.help and it.explanation is Dialog.explanation
        ]
        assert silent == []

    def test_it_explains_the_prompt_and_leaves_it_as_it_was(self):
        seat = Seat(position(enemy("T", "3M"))).choose("Full Charge").press("up")
        before = seat.screen
        assert "every die counts 1 less" in seat.menu("Help").box.cues().hint
        assert seat.press("back").screen == before

    def test_holding_ok_explains_any_other_screen(self):
        assert "misread die" in Seat().press("hold-back hold-ok").box.cues().hint


class TestSetUp:
    def test_our_levels_change_the_enemys_dice_and_are_kept_apart(self):
        def power(level):
            return GAME.rules.start({"level": level}).edition.enemies["T"].rows[0].power

        assert [power(it) for it in ("easier", "standard", "harder")] == [2, 3, 4]
        assert "level" not in build_of(GAME, {})
        assert build_of(GAME, {"level": "easier"})["level"] == "easier"
        assert built(GAME, {"level": "harder"}, build_of(GAME, {}))["level"] == "standard"

    def test_skills_can_be_left_out_and_a_save_keeps_that(self):
        state = GAME.rules.start({"edition": "1.6", "skills": "off", "level": "easier"})
        assert (state.edition.skills, GAME.rules.from_json(GAME.rules.to_json(state))) == ((), state)

    def test_new_game_says_how_hard_it_is_and_that_1_6_is_a_draft(self, rig, mocker, no_win_rates):
        mocker.stop(no_win_rates)
        rig.switch_on(camera=False).press("ok down down ok up up")
        until(lambda: rig.box.screen().title != "New game")
        assert (rig.wait(0.1).says[1], rig.note) == ("Very hard: 0% are won", "The 2026 draft: rarely won")


class TestTaps:
    def test_an_option_that_needs_a_throw_is_selected_and_any_other_is_taken(self):
        seat = tap(Seat(position(enemy("T", "3M"), enemy("H", "4M"))), "Quick Pulse")
        assert {it.option.spot for it in seat.box.cues().taps if it.option} >= {"T", "H"}
        assert tap(seat, "Quick Pulse at Tank").throw("6 6").state.enemy("T").damage == 2

    def test_the_hint_is_of_whatever_is_on_show(self):
        seat = CubeSeat(position(enemy("T", "3M")))
        assert seat.box.cues().hint == "Choose by moving the orange Action cube, or pick an option."
        assert seat.press("hold-ok").box.cues().hint.startswith("Menu.")
        assert tap(seat, "Resign").box.cues().hint == "It counts as a loss. Resign?"

    def test_half_a_turn_asks_for_the_other_cube_and_not_for_the_first_one_back(self):
        seat = (
            CubeSeat(position(enemy("T", "3M"), enemy("H", "5L")))
            .move("orange torso legs.4")
            .move("blue 3M 4M")
        )
        cues = seat.box.cues()
        assert [(it.piece.name, it.space) for it in cues.cube_moves] == [("Helo", "radar.6L")]
        assert cues.hint == "Move the green Helo cube to 6 Long."

    def test_squatting_between_waves_asks_for_no_cube_back(self):
        seat = CubeSeat(position(last_action="left-arm.1")).move("orange stance.stand stance.squat")
        cues = seat.box.cues()
        assert (cues.cube_moves, "stance.squat" in cues.cubes.values()) == ([], True)

    @pytest.mark.parametrize("seed", range(2))
    def test_no_tap_breaks_the_box(self, seed):
        seat, rng = Seat(seed=seed, camera=False), Random(seed)
        for _ in range(150):
            taps = seat.box.cues().taps
            seat.box.handle(Order({"tap": rng.randrange(len(taps))})) if taps else seat.press("back")
            assert seat.screen.drawn().clipped == []
