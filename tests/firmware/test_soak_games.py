"""The game soak notices misreadings that are put into its way."""

from dataclasses import replace
from random import Random

import pytest

from tableside_firmware.game.player_view import Shown
from tableside_vision.cubes import Cube
from tableside_vision.read.table import TableWatcher
from tests.firmware.refereed import sit_down
from tests.firmware.seat import GAME
from tools.soak_games.__main__ import report
from tools.soak_games.evening import Evening
from tools.soak_games.referee import Foul


def act_until(simulated, referee, caption):
    simulated.sit_down()
    while caption not in simulated.shown.caption:
        simulated.player.act()
        referee.check()


def test_a_dropped_die_is_a_misreading_though_the_player_undoes_it(mocker):
    _, tabletop, simulated, referee = sit_down(1)
    simulated.sit_down()
    while simulated.shown.main == "Throw 1" or not simulated.shown.main.startswith("Throw"):
        simulated.player.act()
    throw, taken = tabletop.throw, len(simulated.thrown)
    mocker.patch.object(tabletop, "throw", lambda dice, _: throw(dice[1:]))
    simulated.throw(mocker.Mock())
    referee.check()
    assert len(simulated.thrown) == taken
    assert [words.split()[0] for words in simulated.misreadings] == ["undid"]


def test_a_phantom_throw_is_a_foul_even_of_a_die_that_the_box_may_roll():
    _, tabletop, simulated, referee = sit_down(1, box_rolls="nothing")
    simulated.sit_down()
    while not (simulated.thrown and simulated.shown.main.startswith("Throw")):
        simulated.player.act()
    referee.check()
    tabletop.throw([(3, "green")])  # for the enemy's choice of attack
    with pytest.raises(Foul, match=r"played \[3\], and the player threw nothing"):
        referee.check()


@pytest.mark.parametrize("read", ["legs.1", "torso", None], ids=["another action", "no action", "no cube"])
def test_a_sure_misread_cube_is_a_misreading_though_the_player_puts_it_right(mocker, read):
    _, tabletop, simulated, referee = sit_down(1)
    act_until(simulated, referee, "Your action")
    show = tabletop.show

    def misread(lingering=False):
        true = tabletop.cubes
        others = [cube for cube in true if not cube[1].startswith(("left-", "right-"))]
        tabletop.cubes = others + [("orange", read)] * bool(read and others != true)
        show(lingering)
        tabletop.cubes = true

    mocker.patch.object(tabletop, "show", misread)
    for _ in range(4):
        simulated.player.act()
    assert simulated.misreadings


def test_an_undo_after_a_slip_is_no_misreading():
    _, _, simulated, referee = sit_down(1, clumsy=0.3)
    acts = []
    simulated.narrate = acts.append
    simulated.sit_down()
    while "presses BACK" not in acts:
        simulated.player.act()
        referee.check()
    assert simulated.counts["slips"]
    assert simulated.misreadings == []


def test_a_move_that_is_not_taken_does_not_make_the_player_undo_the_action_before_it(mocker):
    ticked = Shown(("✓ Turn or Stance",), "Which way?", "Turn left")
    before = replace(ticked, lines=(*ticked.lines, "✓ green Tank to 2 Medium"))
    seat = mocker.Mock(shown=ticked, cube_colours=())
    seat.press.side_effect = AssertionError
    assert not GAME.player(seat, {}, Random(0))._was_taken("Turn left", [before])
    seat.not_taken.assert_called_once_with("Turn left")


def test_the_same_dice_twice_running_are_two_throws(mocker):
    _, _, simulated, referee = sit_down(1)
    mocker.patch.object(simulated, "_roll", lambda colours: [(1, colour) for colour in colours])
    simulated.sit_down()
    while len(simulated.thrown) < 2 or simulated.thrown[-1] != simulated.thrown[-2]:
        simulated.player.act()
        referee.check()
    assert simulated.counts["questions"] == 0


def test_a_sure_wrong_reading_of_the_filmed_sheet_counts_even_if_nothing_comes_of_it(mocker):
    watch = TableWatcher.watch

    def with_a_spare_cube(watcher, frame, seconds):
        look = watch(watcher, frame, seconds)
        sheet = look.sheet and replace(look.sheet, cubes=(Cube("red", "time.3"),), sure=True)
        return replace(look, sheet=sheet)

    mocker.patch.object(TableWatcher, "watch", with_a_spare_cube)
    game = Evening(0)
    mocker.patch.object(game.simulated, "play", side_effect=lambda _: game.simulated.wait())
    record = game.play()
    assert record["fault"] == ""
    assert "was sure of ['time.3']" in record["misreadings"][0]


@pytest.mark.parametrize(
    ("changes", "met"), [({}, True), ({"misreadings": ["undid Walk"]}, False), ({"fault": "Foul"}, False)]
)
def test_one_misreading_fails_the_soak_and_both_levels_of_cubes_are_reported(capsys, changes, met):
    game = {"game": 0, "sheet": "", "clumsy": False, "cubes": "radar", "fault": "", "misreadings": []}
    game |= {"wave": 4, "same again": 0, "box": {"throws": 40, "presses": 5}, "book": {"throws": 100}}
    game |= {"choices": {"haste": 1, "target": 1, "declined move": 1}}
    twelve = game | {"cubes": "all", "box": {"throws": 80, "presses": 2}}
    assert report([game, twelve, game | changes]) == met
    printed = capsys.readouterr().out
    assert "45% of the book's" in printed
    assert "82% of the book's" in printed
