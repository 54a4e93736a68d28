"""Paper 'Mech 1.6 at the table, with buttons and with cubes."""

import json
from functools import partial

import pytest
from click.testing import CliRunner

from tableside_firmware.box.box import Box
from tableside_firmware.cli import tableside
from tableside_firmware.sim.demo import Demo
from tableside_firmware.sim.simulated_game import SimulatedGame
from tableside_firmware.sim.tabletops import PlainTabletop
from tableside_vision.sheets.layout import layouts
from tests.firmware.cube_seat import CubeSeat
from tests.firmware.seat import GAME, Seat, start_up
from tests.rules import positions
from tools.soak_games.referee import Referee

NEW = {"edition": "1.6"}
enemy, position = partial(positions.enemy, setup=NEW), partial(positions.position, setup=NEW)


def sitting_at(sheet, seed=0, **choices):
    box = Box(GAME, start_up(seed=seed, **choices))
    return box, SimulatedGame(box, box.handle, PlainTabletop(layouts()[sheet], box.handle), seed)


@pytest.mark.parametrize(
    ("sheet", "edition"),
    [
        ("paper-mech-1.7", "1.5"),
        ("paper-mech-1.8", "1.6"),
        ("tableside-paper-mech-1.5", "1.5"),
        ("tableside-paper-mech-1.6", "1.6"),
        ("tableside-paper-mech-1.5-b", "1.5"),
        ("tableside-paper-mech-1.6-b", "1.6"),
    ],
)
def test_the_sheet_picks_the_edition(sheet, edition):
    box, sitting = sitting_at(sheet)
    sitting.sit_down()
    assert box.context.match.timeline.state.edition.name == edition


def test_an_edition_that_was_asked_for_stands_and_the_wrong_sheet_is_mentioned():
    box, sitting = sitting_at("paper-mech-1.8", setup={"edition": "1.5"})
    sitting.sit_down()
    assert box.context.match.timeline.state.edition.name == "1.5"
    assert "Sheet is 1.6; game is 1.5" in sitting.shown.lines


def test_a_rematch_follows_a_new_sheet_and_each_edition_keeps_its_load_out():
    mine = "rifle,missile,laser,fist,3,3"
    on_new = GAME.setup_for_sheet({"loadout": mine}, layouts()["paper-mech-1.8"])
    back = GAME.setup_for_sheet(on_new, layouts()["paper-mech-1.7"])
    assert (GAME.rules.start(on_new).edition.name, GAME.rules.start(back).loadout.text) == ("1.6", mine)


def test_the_edition_and_who_draws_are_chosen_with_the_buttons():
    seat = Seat().menu("New game").menu("Edition").menu("Tokens").menu("Start")
    assert seat.prompt == ("Wave 1: draw a token", "Bike", "Which of B H F?")
    assert seat.press("ok").prompt == ("Wave 1: draw another", "Helo", "Which of H F?")
    assert [each.code for each in seat.choose("Firethrower").state.enemies] == ["B", "F"]


def test_the_box_draws_unless_the_player_throws_everything():
    assert Seat(setup=NEW).prompt[0] == "Your action"
    seat = Seat(setup=NEW, box_rolls="nothing")
    assert seat.prompt == ("Wave 1: who comes?", "Throw 1", "1-2:B 3-4:H 5-6:F")
    assert seat.throw("4").prompt[0] == "Helo enters"


def test_an_attack_on_the_weak_spot_needs_only_its_attack_dice_and_tells_of_recoil():
    seat = Seat(position(enemy("R", "3L", time=1), damage={"left-arm": (1, 2, 3, 4, 5)})).choose("Full Salvo")
    assert seat.prompt == ("Ranger fires Missiles", "Throw 4", "Left arm hurt on 4+")
    assert seat.throw("4 1 1 1").lines == ["Recoil delays you", "Left arm: fill 6", "Ranger to 2 Long"]


def test_a_skill_is_ticked_and_then_learnt():
    def missed(feats):
        seat = Seat(position(enemy("T", "3L", time=1), feats=("Evasion",) * feats)).choose("Full Salvo")
        return seat.throw("1 1 1 1 2r").lines[1]

    assert (missed(0), missed(2)) == ("Tick Evasion 1/3", "Evasion learnt!")


def test_repairs_show_their_cost_in_time_and_can_be_refused():
    seat = Seat(position(damage={"torso": (1,), "legs": (3,)}))
    assert seat.prompt == ("Repairs cost time", "Repair these", "Time 2; ▼ choose your own")
    assert seat.choose("Torso 1").prompt[0] == "Repairs: time 1 so far"
    state = seat.choose("Repair no more").state
    assert (state.time, state.damage["legs"]) == (1, (3,))


def test_the_jet_is_taken_off_the_radar_and_comes_back():
    seat = Seat(position(enemy("J", "3L", time=1, outbound=True)), box_rolls="nothing").choose("Full Salvo")
    assert (seat.lines[0], seat.prompt[:2]) == ("Jet flies off", ("Jet returns", "Throw 1"))
    assert seat.throw("5").lines == ["Jet to 5 Long"]


def test_a_turn_is_made_with_cubes_just_after_the_jet_has_come_back():
    start = position(enemy("R", "2L"), enemy("J", "away", time=1, outbound=True))
    seat = CubeSeat(start, sheet="paper-mech-1.8").move("orange torso legs.4")
    jet = seat.state.enemy("J").space
    seat.move(f"green - {jet}").move("blue 2L 3L").move(f"green {jet} {jet.turned(1)}")
    assert seat.steps == ["Turn or Stance", "Turn left"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("sheet", "cubes", "seed"), [("paper-mech-1.8", "radar", 6), ("tableside-paper-mech-1.6", "all", 3)]
)
def test_a_whole_game_with_cubes_agrees_with_the_referee(sheet, cubes, seed):
    box, sitting = sitting_at(sheet, seed, setup=NEW, cubes=cubes)
    referee = Referee(sitting, box)
    sitting.play(referee.check)
    assert referee.state.wave > 1
    assert sitting.counts["presses for the enemy"] == 0


def test_the_protocol_asks_for_tokens_and_shows_skills():
    arguments = ["play", "paper-mech", "--json", "--edition", "1.6"]
    run = CliRunner().invoke(tableside, arguments, input='{"token": [5]}\n{"position": [3]}\n')
    first, second, third = map(json.loads, run.stdout.splitlines())
    assert (first["dice"], second["dice"], third["about"]) == ({"token": 1}, {"position": 1}, "action")
    assert third["state"]["skills"] == {"Evasion": 0, "Marksman": 0, "Engineer": 0}


@pytest.mark.slow
def test_the_demo_takes_the_edition(mocker):
    play = mocker.patch.object(Demo, "play", autospec=True)
    CliRunner().invoke(tableside, ["demo", "--edition", "1.6"])
    assert GAME.rules.start(play.call_args.args[0].box.context.setup).edition.name == "1.6"
    assert CliRunner().invoke(tableside, ["demo", "--edition", "2"]).exit_code == 2
