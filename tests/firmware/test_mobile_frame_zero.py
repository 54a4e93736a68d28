"""Mobile Frame Zero at the table: what the screen says, and what a press or a throw does."""

import json
from collections import Counter
from itertools import combinations
from random import Random

import pytest

from tableside_firmware.game.builds import build_of, built
from tableside_firmware.games.mobile_frame_zero import MobileFrameZeroGame
from tableside_firmware.games.mobile_frame_zero.names import BRIEF_PARTS
from tableside_firmware.screens.canvas import wordings
from tableside_firmware.screens.lists import MenuScreen
from tableside_firmware.screens.prompt import PromptScreen
from tableside_rules.game import End
from tableside_rules.mobile_frame_zero import pilot
from tableside_rules.mobile_frame_zero.tables import SYSTEMS
from tests.firmware.seat import Seat

GAME = MobileFrameZeroGame()
POOL = "5 2 3b 4g 1y 6r 2r"
CROWD = {
    "frames": {"mammoths": {"systems": ["hand-to-hand", "artillery", "movement", "defence"]}},
    "companies": {
        f"wombats{n}": {"frames": ["mammoths", "line"] * 4 if n else ["mammoths", "gunner"]} for n in range(5)
    },
}


def seated(*edits, **choices):
    """Blue is to go, after edits such as "red.1/spot 4"."""
    state = GAME.rules.start(choices.pop("setup", {}))
    for edit in edits:
        state, _ = GAME.edited(state, *edit.split())
    return Seat(state, game=GAME, **choices)


def at_the_last_turn(*edits):
    """Blue 4 has just taken it."""
    gone = [f"{key}/defence-die 1" for key in GAME.rules.start({}).frames if key != "blue.4"]
    return seated(*edits, *gone).throw("1 1 1g 1y 1y").press("1 ok")


def test_the_first_screen_names_the_defender_and_the_log_has_the_deployment():
    seat = Seat(game=GAME)
    assert seat.lines[:2] == ["Blue defends", "Red takes point"]
    assert seat.prompt == ("Blue Line 1 at Red Line 1", "Throw 7", "2 white + blue + green + yellow + 2 red")
    assert seat.press("hold-back").screen.rows[0].startswith("Deploy 1: Blue's stations")


def test_a_whole_turn_takes_two_throws_and_two_presses():
    seat = seated("red.1/defence-die 3").throw(POOL)
    assert seat.prompt == ("At Red Line 1, in the open", "Throw 3", "Def 5  Move 4  Atk 6  Spot 2")
    assert seat.throw("5 6 1").prompt[:2] == ("Red Line 1: 2 hits", "Lose movement, comms")
    assert seat.press("ok").prompt == ("Blue Line 1 spots with 2", "Red Line 1", "Direct range, any cover")
    assert seat.press("ok").prompt[0] == "Blue Line 2 at Red Line 1"
    assert seat.state.frames["red.1"].systems == ("defence", "direct")


def test_up_picks_the_frame_and_down_the_target():
    seat = Seat(game=GAME).press("up up down")
    assert seat.prompt[0] == "Blue Gunner 3 at Red Line 2"
    assert "Artillery; 1 d8" in seat.lines
    assert seat.press("up up ok").prompt[0] == "Red Line 1 at Blue Line 1"  # Blue passed


def test_a_rocket_is_fired_from_other_attacks_and_its_d8_is_typed_with_the_arrows():
    seat = seated("red.1/defence-die 3").choose("Other attack").press("up").throw(POOL)
    assert seat.prompt[1:] == ("Throw 1 d8", "Red d8, for the attack")
    assert seat.press("down ok").prompt[1:] == ("Throw 5", "Def 5  Move 4  Atk 8  Spot 2")
    assert seat.state.frames["blue.1"].rockets == 0


def test_the_box_can_roll_the_d8s():
    seat = seated(setup={"d8": "box"}).press("up up").throw("1 1 1b 1y 1r 1r")
    (pool,) = (event for event in seat.timeline.steps[-1].events if event["event"] == "pool")
    assert seat.main == f"Attack {pool['dice']['red-d8'][0]}"


def test_down_moves_the_whites_and_up_changes_the_cover():
    seat = seated("red.1/defence-die 3").throw(POOL)
    assert [seat.press("down").prompt[2] for _ in range(3)] == [
        "Def 3  Move 4  Atk 6  Spot 5",
        "Def 3  Move 5  Atk 6  Spot 2",
        "Def 3  Move after  Atk 6",
    ]
    assert seat.press("up").prompt[0] == "At Red Line 1, behind terrain"
    assert seat.press("up").main == "No attack"


def test_what_the_cover_can_take_is_asked_only_when_it_matters():
    seat = seated("red.1/defence-die 3").throw(POOL).press("up").throw("4 4 1")
    assert seat.lines[:2] == ["Take 12 bricks off", "Red 1 unhurt"]
    assert seat.press("back up").throw("4 5 1").prompt[:2] == ("2 hits on the cover", "It holds")
    assert seat.choose("Gone after 1").prompt[0] == "Red Line 1: 1 hit"


def test_a_frame_under_attack_rolls_and_then_finishes_with_the_dice_that_the_box_kept():
    seat = Seat(game=GAME).throw(POOL).press("ok")
    assert (seat.lines[0], seat.prompt[0]) == ("Red Line 1 must roll", "Red Line 1 at Blue Line 1")
    assert seat.throw("4 1 2b 5g 3y 6r 1r").prompt[1:] == ("Throw 2", "Red 1 def 4, keeps mv 5 atk 6")
    seat.throw("1 2").press("up ok")
    assert seat.prompt == ("At Blue Line 1, in the open", "Throw 1", "Def 4  Move 5  Atk 6  Spot 3")


def test_up_dodges_a_hit_and_undo_says_what_to_put_back():
    seat = seated("red.1/defence-die 0").throw(POOL).throw("6 6 6 6 6 6")
    assert (seat.main, seat.press("up").main) == ("Destroyed", "Lose all but 1 white")
    assert seat.press("up ok").lines[:2] == ["Red Line 1 destroyed", "Blue 49, Red 21"]
    assert "Put Red Line 1 back" in seat.press("back").lines


def test_every_choice_of_losses_is_spelt_out_on_the_screen():
    state = seated("red.1/defence-die 0").throw(POOL).throw("6 6 6 1 1 1").state
    for systems in {tuple(sorted(it)) for it in combinations(SYSTEMS * 2, 4)}:
        state.mark("red.1", systems=systems)
        for option in GAME.prompt(state, {}).options:
            canvas = PromptScreen("", option.main).drawn()
            shown = " ".join(words for _, words in canvas.words)
            assert canvas.clipped == []
            assert all(lost in shown or BRIEF_PARTS[lost] in shown for lost in option.answers[1:]), shown


def test_a_station_can_be_taken_in_the_last_turn_and_win_the_game():
    seat = at_the_last_turn("clock 1", "blue/per-asset 4")
    assert seat.main == "Doomsday"
    assert seat.press("up down").prompt == ("A station of Blue's", "Red takes it", "Red 27, Blue 24")
    assert seat.press("ok ok").main == "Red wins: 27"


def test_a_shared_win_names_the_winners():
    state = GAME.rules.start({"companies": "green,amber=line+line+line+line+line"})
    for key in ("green/per-asset", "amber/per-asset", "amber.5/whites"):
        state, _ = GAME.edited(state, key, "5" if "asset" in key else "0")
    main, _ = GAME.ending(state, End("won", 35))
    assert "Green and Amber win" in [words for _, words in PromptScreen("", main).drawn().words]


def test_the_leader_is_offered_the_count_down_first_and_the_other_the_hold():
    seat = at_the_last_turn()
    assert seat.prompt == ("Round 1 ends: Blue", "Count down", "The clock goes to 9")
    assert seat.press("ok").prompt == ("Round 1 ends: Red", "Hold", "The clock stays at 9")


def test_a_misread_pool_is_corrected_and_the_attack_is_played_again():
    seat = seated("red.1/defence-die 3").throw(POOL).throw("1 1 1")
    seat.press("hold-back up ok 5 2 3 6 1 6 2")
    assert "Blue 1: def 5, move 6" in seat.lines


def test_a_player_with_only_white_dice_throws_one_colour_at_a_time():
    seat, asked = Seat(game=GAME, dice={"white": 6}), []
    for dice in ("5 2", "3", "4", "1", "6 2"):
        asked.append(seat.prompt[2])
        seat.throw(dice)
    assert asked == ["White dice", "Blue die", "Green die", "Yellow die", "Red dice"]
    assert seat.prompt[1:] == ("Attack 6", "Def 5  Move 4  Atk 6  Spot 2")


def test_companies_are_built_in_the_menu_and_odd_sizes_only_draw_a_warning():
    assert GAME.setup_note({}, None) == "Our own starter skirmish"
    setup = {}
    for key, value in (("players", "3"), ("1", "blue"), ("2.frames", "2"), ("2.1", "gunner")):
        setup = GAME.setup_with(setup, key, value)
    assert setup["companies"] == "blue,red=gunner+line,green"
    assert GAME.setup_note(setup, None) == "Odd sizes: 3-5 or 4-7 each"
    assert GAME.rules.start(built(GAME, {}, build_of(GAME, setup))) == GAME.rules.start(setup)


def test_a_tie_for_the_lead_is_settled_on_the_screen():
    seat = Seat(game=GAME, setup={"companies": "red=line+line,blue=line+line"}, box_rolls="nothing")
    assert seat.prompt[0] == "Roll-off: Red"
    assert seat.throw("2").throw("5").prompt[:2] == ("Tie for the lead: Blue picks", "Blue refits")
    assert seat.press("ok up ok").lines[:2] == ["Red defends", "Blue takes point"]


def test_the_browser_shows_each_frame_and_the_dice_of_a_suspended_turn():
    panels = {panel.title: panel for panel in GAME.panels(Seat(game=GAME).throw(POOL).press("ok").state)}
    assert panels["Tactical order"].rows[0] == ("Blue 49", "4 frames and 3 stations, at 7 each")
    assert panels["Dice in hand"].rows[0][1] == "defence 5, move 4, attack 6, spot 1, white 2"
    assert panels["Blue"].rows[0].note == "defence, movement, comms, direct; 1 rocket; activated, defence 5"
    hurt = GAME.panels(seated("red.1/comms 0").state)[-2].rows[0]
    assert hurt.groups == [[True, False, False, False], [False, False]]


@pytest.mark.slow
@pytest.mark.parametrize("players", ["2", "5"])
def test_the_longest_names_and_largest_companies_fit(players):
    setup, rng = {"content": json.dumps(CROWD), "players": players}, Random(1)
    for field in GAME.setup_fields(setup)[:12]:
        menu = MenuScreen(
            "", [(field.label, field.values[field.value])], 0, note=GAME.setup_note(setup, field.key)
        )
        assert menu.drawn().clipped == []
    seat = Seat(game=GAME, setup=setup, box_rolls="everything")
    for _ in range(120):
        assert seat.press(rng.choice(["ok"] * 4 + ["up", "down", "back"])).screen.drawn().clipped == []
    assert [view.drawn().clipped for view in GAME.views(seat.state)] == [[], []]


@pytest.mark.parametrize("d8", ["box", "typed"])
def test_a_d8_is_thrown_with_its_pool_unless_the_box_is_to_roll_it(d8):
    player = Seat(game=GAME, setup={"d8": d8}, seed=1).player(1)
    for _ in range(60):
        player.act()
    assert any("d8" in name for throw in player.thrown for _, name in throw) == (d8 == "typed")


def wandering(state, choice):
    """As if there were a table: any frame, target, cover and spot, whatever was preselected."""
    options = [it for it in choice.options if it in state.frames or it in ("open", "terrain")]
    if choice.about == "target":
        options = [it for it in options if it != "terrain"]
    if choice.about in ("frame", "target", "cover", "spot") and options:
        return Random(repr((state.frames, choice.about))).choice(options)
    return pilot.choose(state, choice)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("chooser", "d8", "most"),
    [(pilot.choose, "box", 3), (pilot.choose, "typed", 6), (wandering, "box", 7), (wandering, "typed", 10)],
)
def test_presses_in_a_turn(chooser, d8, most):
    game, count = MobileFrameZeroGame(), Counter()
    game.pilot = chooser
    for seed in range(5):
        seat = Seat(game=game, setup={"d8": d8}, seed=seed)
        (player := seat.player(seed)).play()
        steps = seat.timeline.steps
        typed = [
            it for step in steps if step.thrown for key in step.dice if "d8" in key for it in step.dice[key]
        ]
        arrows = sum(min(value, 9 - value) for value in typed)  # the player's digit stands for the OK
        turns = sum(event["event"] == "pool" for step in steps for event in step.events)
        count.update(turns=turns, presses=player.presses + arrows, throws=len(player.thrown))
        assert wordings(seat.screen.caption)[0].startswith("Game over")
    assert count["presses"] / count["turns"] < most
