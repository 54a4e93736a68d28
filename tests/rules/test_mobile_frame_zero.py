"""Mobile Frame Zero's rules, by worked examples and by counting every roll."""

import json
from collections import Counter
from fractions import Fraction
from itertools import combinations, product
from random import Random

import pytest

from tableside_rules.game import Choice, End, Roll, RulesError
from tableside_rules.mobile_frame_zero import MobileFrameZero, edits, pilot
from tableside_rules.mobile_frame_zero.attack import damage_dice, hits
from tableside_rules.mobile_frame_zero.pool import Plan, plans, pool, ranges, turn_with
from tableside_rules.mobile_frame_zero.state import Frame
from tableside_rules.mobile_frame_zero.tables import SYSTEMS
from tableside_rules.simulation import played_out

RULES = MobileFrameZero()
D6 = range(1, 7)


class Battle:
    """Blue leads the standard one, with Line 1 and 2, Gunner 3 and Lookout 4."""

    def __init__(self, **setup):
        self.state, self.events = RULES.start(setup), []

    @property
    def request(self):
        return RULES.request(self.state)

    @property
    def asked(self):
        return self.request.about, RULES.to_json(self.state)["acting"]

    @property
    def scores(self):
        return RULES.to_json(self.state)["scores"]

    def __getitem__(self, frame):
        return self.state.frames[frame]

    def say(self, *answers):
        for answer in answers:
            self.state, events = RULES.answer(self.state, answer)
            self.events += events
        return self

    def roll(self, **dice):
        """Any dice that are not given show 1."""
        return self.say({it: dice.get(it.replace("-", "_"), [1] * n) for it, n in self.request.dice.items()})

    def set(self, owner, **values):
        for part, value in values.items():
            key = f"{owner}/{part.replace('_', '-')}".lstrip("/")
            self.state = edits.edited(self.state, key, str(value))
        return self

    def aim(self, target="red.1", **dice):
        """Blue 1 rolls for direct fire."""
        return self.say("blue.1", target, "direct", "0").roll(**dice)

    def hit(self, count, target="red.1"):
        self.set(target, defence_die=0).aim(target, red=[6, 6]).say("own", "open")
        return self.roll(damage=[6] * count + [1] * (6 - count))

    def until(self, about):
        """Nobody attacks or spots, and nobody counts down."""
        while not isinstance(request := self.request, End) and getattr(request, "about", "") != about:
            if isinstance(request, Roll):
                self.say(request.thrown(Random(len(self.events))))
            else:
                self.say(next((it for it in request.options if it in ("none", "hold")), request.options[0]))
        return self

    def last(self, kind):
        return [event for event in self.events if event["event"] == kind][-1]


@pytest.mark.parametrize(("dice", "count"), [((6, 4, 5), 5), ((3, 1, 6), 0), ((8, 6, 2), 12)])
def test_damage_dice_are_attack_and_spot_less_defence(dice, count):
    attack, spot, defence = dice
    battle = Battle().set("red.1", defence_die=defence, spot=spot).say("blue.1", "red.1", "direct", "1")
    battle.roll(red_d8=[attack])
    if count:
        assert battle.say("own", "yes", "open").request == Roll({"damage": count})
    else:
        assert (battle.last("no-attack")["futile"], battle.asked) == (True, ("spot", "blue.1"))


def test_a_four_breaks_the_cover_and_lets_the_five_through():
    battle = Battle().set("red.1", defence_die=5, spot=5).aim(red=[3, 2]).say("own", "yes", "terrain")
    assert battle.request == Roll({"damage": 3})
    battle.roll(damage=[1, 4, 5]).say("1")
    assert [battle.last("damage")[it] for it in ("hits", "cover_hits", "bricks")] == [1, 1, 6]
    assert battle["red.1"].spot == 0


@pytest.mark.parametrize(
    ("aim", "cover", "then", "target", "screen", "bricks"),
    [
        (["hand-to-hand"], [], [], 3, 0, 0),
        (["direct", "0"], ["open"], [], 2, 0, 0),
        (["direct", "0"], ["terrain"], ["holds"], 1, 0, 12),
        (["direct", "0"], ["frame"], ["red.2"], 1, 1, 0),
    ],
)
def test_where_damage_dice_land(aim, cover, then, target, screen, bricks):
    battle = Battle().set("red.1", defence_die=0).set("blue.1", comms=0, hand_to_hand=1)
    battle.say("blue.1", "red.1", *aim).roll(red=[4, 1]).say("own", *cover)
    battle.roll(damage=[3, 4, 5, 6]).say(*then).until("stations")
    assert [6 - battle[key].hits_left for key in ("red.1", "red.2")] == [target, screen]
    assert battle.last("damage")["bricks"] == bricks


def test_pools():
    battle = Battle().say("blue.1", "red.1", "direct", "1")
    line = {"white": 2, "blue": 1, "green": 1, "yellow": 1}
    assert battle.request == Roll(line | {"red": 2, "red-d8": 1}, {"red-d8": 8})
    brawler = Battle().say("pass", "red.3", "blue.1", "hand-to-hand").request
    assert brawler.dice == {"white": 2, "blue": 1, "green": 1, "green-d8": 1, "red": 2, "red-d8": 1}
    disarmed = Battle().set("blue.1", direct=0).say("blue.1", "none")
    assert disarmed.request.dice == line | {"green-d8": 1}


def test_a_rocket_is_a_weapon_for_one_roll_and_leaves_the_green_d8():
    battle = Battle().set("blue.1", direct=0).say("blue.1", "red.1", "direct")
    assert (battle.request.dice["red-d8"], battle.request.dice["green-d8"]) == (1, 1)
    assert battle.roll(white=[6, 1], red_d8=[2]).until("attack").request.options[0] == "own"
    assert ranges(battle.say("none")["blue.1"]) == ("hand-to-hand",)


def test_five_hits_leave_a_white_die_and_six_destroy():
    assert Battle().hit(5).say("no")["red.1"][3:6] == ((), 1, 1)  # systems, rockets and whites
    assert Battle().hit(6).say("no").last("destroyed")["frame"] == "red.1"


def test_the_owner_picks_what_goes_and_may_dodge_one_hit():
    battle = Battle().hit(3).say("yes", "direct", "comms")
    assert battle["red.1"].systems == ("defence", "movement")
    assert battle.asked == ("spot", "blue.1")


def test_starting_scores_and_what_stations_and_frames_are_worth():
    battle = Battle()
    assert [company.per_asset for company in battle.state.companies.values()] == [3, 7]
    assert (battle.scores, battle.state.tactical_order()) == ({"red": 24, "blue": 49}, ["blue", "red"])
    assert battle.until("stations").say("changed", "blue>red").scores == {"red": 27, "blue": 42}
    battle.set("blue.1", defence_die=0).say("same", "pass", "red.1", "blue.1", "direct", "0")
    battle.roll(red=[6, 1]).say("own", "open").roll(damage=[6] * 6).say("no")
    assert battle.scores == {"red": 27, "blue": 35}


@pytest.mark.parametrize(("new", "left"), [(3, 4), (4, 4), (5, 5)])
def test_only_a_higher_spot_replaces_one(new, left):
    battle = Battle().set("red.1", spot=4).say("blue.1", "none").roll(yellow=[new])
    assert battle.say("red.1" if "red.1" in battle.request.options else "none")["red.1"].spot == left


def test_the_clock_drops_once_and_again_for_each_player_who_wants():
    battle = Battle(players="3").set("red.1", spot=3).until("clock").say("count-down", "hold", "count-down")
    assert (battle.state.clock, battle.state.round) == (8, 2)
    assert {(frame.defence, frame.spot) for frame in battle.state.frames.values()} == {(None, 0)}
    assert Battle(players="3").set("", clock=1).until("clock").request == End("lost", 0)


def test_a_tie_at_doomsday_is_shared_and_a_company_with_no_frames_still_counts_down():
    battle = Battle().set("", clock=3)
    for number in range(1, 5):
        battle.set(f"blue.{number}", whites=0)
    battle.set("red.5", whites=0).until("clock").say("count-down", "count-down")
    assert (battle.request, RULES.to_json(battle.state)["winners"]) == (End("won", 21), ["red", "blue"])


def test_combat_order_suspends_turns_and_runs_on_down_the_chain():
    battle = Battle().aim(red=[5, 1]).say("own")
    assert battle.asked == ("target", "red.1")
    battle.say("blue.2", "direct", "0").roll(blue=[4], red=[6, 2]).say("open").roll(damage=[6])
    assert battle.say("no", "direct").asked == ("spot", "blue.1")
    assert battle.say("none").asked == ("attack", "red.1")
    assert battle.say("own").asked == ("target", "blue.2")
    battle.say("none").roll(blue=[2]).say("open")
    assert battle.request == Roll({"damage": 4})  # the red dice outlive the weapon
    assert battle.roll().say("none").asked == ("spot", "blue.2")
    assert battle.say("none", "same").request == Choice("frame", ("blue.3", "blue.4", "pass"))


def test_a_frame_destroyed_in_combat_order_does_nothing():
    battle = Battle().set("red.1", defence=0).aim(red=[6, 1]).say("own", "blue.1", "direct", "0")
    battle.roll(red=[6, 6]).say("white-1", "open").roll(damage=[6] * 5).say("no", "none")
    assert (battle.request.about, battle.state.turns) == ("stations", {})


def test_a_defence_of_nought_is_an_activation_and_a_dropped_attack_is_none():
    assert Battle().set("red.1", defence_die=0).aim().say("own").asked == ("cover", "blue.1")
    battle = Battle().aim().say("none", "none")
    assert (battle.request.about, battle["red.1"].defence) == ("stations", None)


def test_a_white_die_is_used_once_and_the_move_may_wait_for_the_attack():
    battle = Battle().set("red.1", defence_die=2).aim(white=[6, 5]).say("white-6")
    assert battle.request.options == ("own", "white-5", "later")
    assert battle.say("later").request.options == ("white-5", "none")
    assert battle.say("none").asked == ("move", "blue.1")
    assert battle.say("own", "red.2")["red.2"].spot == 5


def test_plans_that_another_outdoes_are_left_out():
    turn = turn_with({"white": [5, 2], "blue": [3], "green": [4], "yellow": [1], "red": [6, 2]})
    assert plans(turn, ("defence", "move", "attack"), 0) == [
        Plan(5, 4, 6, 2),
        Plan(3, 4, 6, 5),
        Plan(3, 5, 6, 2),
    ]


def test_a_spot_is_optional_and_is_not_wasted():
    battle = Battle().set("red.1", defence_die=2, spot=4).aim(red=[5, 1]).say("own", "no", "open")
    assert (battle.request, battle["red.1"].spot) == (Roll({"damage": 3}), 4)
    battle = Battle().set("red.1", defence_die=6, spot=1).aim(red=[3, 1])
    assert (battle.last("no-attack")["futile"], battle["red.1"].spot) == (True, 1)


@pytest.mark.parametrize(
    ("fitted", "left", "through"),
    [({"comms": 0, "defence": 2}, 6, 1), ({"comms": 0, "direct": 0, "movement": 0}, 0, 3)],
)
def test_a_covering_frame_takes_the_fives_until_it_falls_unless_doubly_armoured(fitted, left, through):
    battle = Battle().set("red.2", **fitted).set("red.1", defence_die=0).aim(red=[6, 1]).say("own", "frame")
    battle.roll(damage=[5, 5, 5, 5, 5, 6]).say("red.2")
    assert (battle["red.2"].hits_left, battle.last("damage")["hits"]) == (left, through)


def test_terrain_has_no_defence_and_loses_six_bricks_a_hit():
    battle = Battle().aim("terrain", red=[4, 1]).say("own").roll(damage=[3, 4, 5, 6])
    assert battle.last("damage")["bricks"] == 18


def test_own_frames_are_no_targets_and_the_last_player_cannot_pass():
    assert not any(it.startswith("blue") for it in Battle().say("blue.1").request.options)
    battle = Battle().say("pass")
    assert "pass" not in battle.request.options
    assert battle.until("stations").say("same").request.options[0] == "blue.1"
    with pytest.raises(RulesError, match="not an option"):
        battle.say("red.2")


def test_a_tie_in_play_is_rolled_off_and_the_order_then_stands():
    battle = Battle().set("red", stations=2).set("blue", per_asset=3)
    battle.roll(roll_off=[3]).roll(roll_off=[3]).roll(roll_off=[2]).roll(roll_off=[5])
    assert battle.until("stations").say("same").state.tactical_order() == ["blue", "red"]
    assert sum(event["event"] == "roll-off" for event in battle.events) == 4


def test_a_contested_station_is_nobodys_until_someone_takes_it():
    battle = Battle(players="3").until("stations").say("changed")
    assert "nobody>blue" not in battle.request.options
    battle.say("red>nobody").until("stations").say("changed", "nobody>blue")
    assert [company.stations for company in battle.state.companies.values()] == [1, 3, 2]
    assert Battle().until("stations").say("changed").request.options == ("red>blue", "blue>red")


def test_a_tie_for_the_lead_changes_a_company_and_the_scores_are_worked_out_again():
    battle = Battle(companies="red=line+line+line+line,blue=line+line+line+line")
    assert battle.scores == {"red": 35, "blue": 35}
    assert battle.roll(roll_off=[1]).roll(roll_off=[2]).request == Choice("tie", ("blue", "red"))
    assert battle.say("red", "remove red.1").scores == {"red": 42, "blue": 21}
    assert sum(frame.rockets for frame in battle.state.standing("red")) == 3


def test_the_loser_of_a_tie_for_last_takes_point():
    battle = Battle(companies="red=line+line,blue=line+line,green=line").roll(roll_off=[2]).roll(roll_off=[4])
    assert battle.last("deploy") == {"event": "deploy", "defender": "green", "point": "red"}


def spread(count, situation, cover_takes=None):
    """How many of all the rolls give no hit, one hit and so on."""
    found = Counter(hits(dice, situation, cover_takes)[0] for dice in product(D6, repeat=count))
    return [found[number] for number in range(count + 1)]


@pytest.mark.parametrize(
    ("situation", "each", "of_three"),
    [("hand-to-hand", "1/2", "7/8"), ("open", "1/3", "19/27"), ("terrain", "1/6", "91/216")],
)
def test_chances_of_a_hit(situation, each, of_three):
    assert Fraction(spread(1, situation)[1], 6) == Fraction(each)
    assert Fraction(sum(spread(3, situation)[1:]), 216) == Fraction(of_three)


def test_spreads_of_hits():
    assert spread(5, "open") == [ways * 6**5 // 243 for ways in (32, 80, 80, 40, 10, 1)]
    assert spread(3, "terrain", 1) == [91, 96, 28, 1]


def test_the_best_red_die_and_what_it_does_to_a_defence_of_three():
    def attack(*dice):
        return turn_with({"white": [1], "red": dice[:2], "red-d8": dice[2:]}).attack

    two = [attack(*dice) for dice in product(D6, D6)]
    assert Fraction(sum(two), 36) == Fraction(161, 36)
    assert Fraction(sum(attack(*dice) for dice in product(D6, D6, range(1, 9))), 288) == Fraction(179, 32)
    spreads = [spread(damage_dice(best, 0, 3), "open") for best in two]
    chances = [(n, Fraction(ways, 36 * sum(it))) for it in spreads for n, ways in enumerate(it)]
    assert sum(n * chance for n, chance in chances) == Fraction(29, 54)
    assert sum(chance for n, chance in chances if n) == Fraction(407, 972)


def test_the_most_dice():
    frames = [Frame("red", 1, "", systems, 3) for n in range(5) for systems in combinations(SYSTEMS * 2, n)]
    pools = [pool(frame, at, 3 * (at == "direct")) for frame in frames for at in ranges(frame)]
    assert max(sum(dice.values()) for dice in pools) == 10
    battle = (
        Battle().set("red.1", defence_die=0, spot=6).say("blue.1", "red.1", "direct", "1").roll(red_d8=[8])
    )
    assert battle.say("own", "yes", "open").request == Roll({"damage": 14})


@pytest.mark.parametrize(
    ("players", "vote", "rounds"),
    [(2, "hold", 11), (2, "count-down", 4), (3, "count-down", 3), (4, "count-down", 3), (5, "count-down", 2)],
)
def test_the_longest_and_shortest_games(players, vote, rounds):
    def voter(state, choice):
        return {"clock": vote, "target": "none"}.get(choice.about) or pilot.choose(state, choice)

    state, end = played_out(RULES, RULES.start({"players": str(players)}), voter, Random(0))
    assert (state.round, state.clock, type(end)) == (rounds, 0, End)


@pytest.mark.parametrize("players", ["2", "4"])
def test_any_edit_at_any_moment_leaves_a_game_that_can_be_played_and_saved(players):
    rng, state = Random(players), RULES.start({"players": players})
    for _ in range(200):
        if isinstance(request := RULES.request(state), End):
            break
        if rng.random() < 0.3 and (fields := edits.editable(state)):
            key = rng.choice([key for key in fields if key != "clock"])
            state = edits.edited(state, key, rng.choice(fields[key][1]))
            assert RULES.from_json(json.loads(json.dumps(RULES.to_json(state)))) == state
        else:
            answer = request.thrown(rng) if isinstance(request, Roll) else pilot.choose(state, request)
            state, _ = RULES.answer(state, answer)


@pytest.mark.parametrize(("key", "value"), [("red.1/artillery", "1"), ("clock", "0"), ("red.9/spot", "1")])
def test_an_impossible_edit_is_refused(key, value):
    with pytest.raises(RulesError, match="cannot be set"):
        edits.edited(RULES.start({}), key, value)


@pytest.mark.parametrize(
    "damage", [{"clock": 12}, {"frames": {"red.1": {}}}, {"companies": {}}, {"memory": 3}]
)
def test_a_damaged_position_is_refused(damage):
    with pytest.raises(RulesError, match="not a position"):
        RULES.from_json(RULES.to_json(RULES.start({})) | damage)
