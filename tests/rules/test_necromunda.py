import json
from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from tableside_rules.game import Choice, End, Roll, RulesError
from tableside_rules.necromunda import Necromunda, agenda, blasts, charts, edits, nerve, pilot
from tableside_rules.necromunda.combat import Combat, attack_dice
from tableside_rules.necromunda.harm import Harm
from tableside_rules.necromunda.turn import Movement, Recover, Turn
from tableside_rules.simulation import played_out

RULES = Necromunda()
D6 = range(1, 7)
USUAL = {"m": 4, "ws": 3, "bs": 3, "s": 3, "t": 3, "w": 1, "i": 3, "a": 1, "ld": 7}
GUN = {"kind": "basic", "range": [12, 24], "strength": 3, "ammo": 4}
WEAPONS = {
    "gun": GUN,
    "sure": GUN | {"ammo": 2},
    "fickle": GUN | {"ammo": 6},
    "heavy": GUN | {"strength": 4, "save": -1},
    "cannon": GUN | {"kind": "heavy", "damage": "d3"},
    "launcher": GUN | {"blast": True},
    "sword": {"kind": "close", "parry": True},
    "maul": {"kind": "close", "strength": "user+2", "two-handed": True},
}


def fighter(*weapons, **given):
    profile = [given.pop(name, usual) for name, usual in USUAL.items()]
    return {"profile": profile, "weapons": list(weapons or ["gun"]), **given}


class Table:
    """Gang a's first movement phase, with gangs of five unless `sizes` says otherwise."""

    def __init__(self, sizes=(5, 5), chart="sheet", **fighters):
        gangs = {
            side: {
                "fighters": {f"{side}{n}": fighters.get(f"{side}{n}", fighter()) for n in range(1, size + 1)}
            }
            for side, size in zip("ab", sizes, strict=True)
        }
        self.state = RULES.start(
            {"content": json.dumps({"weapons": WEAPONS, "gangs": gangs}), "wound-chart": chart}
        )
        self.events = []
        self.say({"gang-a": [6], "gang-b": [1]})

    def say(self, *answers):
        for answer in answers:
            self.state, events = RULES.answer(self.state, answer)
            self.events += events
        return self

    def roll(self, *values):
        """In the order of the request, which must be for just that many."""
        assert sum(self.request.dice.values()) == len(values), self.request
        dice = iter(values)
        return self.say({it: [next(dice) for _ in range(count)] for it, count in self.request.dice.items()})

    def then(self, *steps):
        self.state.next(*steps)
        agenda.settle(self.state)
        return self

    def edit(self, **statuses):
        for each, status in statuses.items():
            self.state = edits.edited(self.state, f"{each}.status", status)
        return self

    def shoot(self, shot="gun in-range open"):
        return self.say("done", "a1>b1", shot)

    def charge(self, *pairs):
        for pair in pairs or ["a1>b1"]:
            self.say("charge", pair)
        return self.say("done", "done")

    def brawl(self):
        """A bout of a1 and b1 with nobody charging."""
        self.state.join("a1", "b1")
        return self.then(Combat()).say("level")

    def last(self, kind):
        return [event for event in self.events if event["event"] == kind][-1]

    def __getitem__(self, each):
        return self.state[each]

    @property
    def request(self):
        return RULES.request(self.state)


def throws(roll):
    for values in product(*(product(D6, repeat=count) for count in roll.dice.values())):
        yield dict(zip(roll.dice, values, strict=True))


def chance_of(happened, state, events=()):
    """Over every way in which the dice can fall before the next choice."""
    if happened(state, events):
        return Fraction(1)
    if not isinstance(roll := RULES.request(state), Roll):
        return Fraction(0)
    outcomes = [RULES.answer(state, dice) for dice in throws(roll)]
    return sum(chance_of(happened, *outcome) for outcome in outcomes) / len(outcomes)


def told(kind, **facts):
    return lambda state, events: any(it["event"] == kind and facts.items() <= it.items() for it in events)


def tough():
    """Nothing but the dice to hit are thrown at him."""
    return fighter(t=10)


@pytest.mark.parametrize(("die", "status"), [(4, "pinned"), (3, "standing")])
def test_bs3_hits_on_a_4_and_any_hit_pins(die, status):
    assert Table().shoot().roll(die, 1, 6)["b1"].status == status


@pytest.mark.parametrize(("second", "status"), [(4, "pinned"), (3, "standing")])
def test_overwatch_at_a_glimpse_in_cover_needs_7_and_an_ammo_roll_either_way(second, status):
    table = Table().say("done", "done", "overwatch", "a1>b1", "gun in-range cover glimpsed").roll(6)
    assert (table.last("shot")["needs"], table.request) == (7, Roll({"ammo": 1}))
    assert table.roll(4).roll(second, 1, 1)["b1"].status == status
    assert (table.request.about, table.state.side) == ("move", "b")


def test_only_those_who_did_nothing_in_their_turn_are_on_overwatch():
    table = Table()
    assert "overwatch" not in table.request.options
    table.say("run", "a2").shoot().roll(1, 1, 1).say("done", "overwatch")
    assert {option[:2] for option in table.request.options} == {"a3", "a4", "a5"}


@pytest.mark.parametrize("shot", ["gun in-range cover fast", "gun too-far"])
def test_a_shot_that_needs_10_or_is_out_of_range_misses_with_no_dice(shot):
    table = Table(a1=fighter(bs=1), b1=fighter(m=5, size="small")).shoot(shot)
    assert told("shot", needs=10, die=None, result="miss")(None, table.events)
    assert table.request.about == "shooter"


def test_a_1_always_misses():
    table = Table(a1=fighter(bs=7), b1=fighter(size="large")).shoot().roll(1, 6, 6)
    assert table.last("shot")["result"] == "miss"


def test_a_weapon_adds_its_modifier_for_the_range():
    needs = [
        Table(a1=fighter("pistol")).shoot(f"pistol {band} partial").roll(1, 1, 1)
        for band in ("short", "long")
    ]
    assert [table.last("shot")["needs"] for table in needs] == [4, 6]


@pytest.mark.parametrize(
    ("needs", "chance"),
    list(enumerate(["5/6", "5/6", "2/3", "1/2", "1/3", "1/6", "1/12", "1/18", "1/36", "0"], 1)),
)
def test_the_chance_of_a_hit(needs, chance):
    bs, shot = (7 - needs, "open") if needs < 7 else (max(1, 9 - needs), "cover" + " fast" * (needs > 8))
    target = fighter(t=10, m=5, size="small" if needs == 10 else "normal")
    table = Table(a1=fighter(bs=bs), b1=target).shoot(f"gun in-range {shot}")
    assert (
        chance_of(told("shot", result="hit"), table.state)
        == Fraction(chance)
        == charts.chance_to_hit(max(2, needs))
    )


@pytest.mark.parametrize(
    ("strength", "toughness", "sheet", "classic"),
    [
        (3, 3, 4, 4),
        (3, 4, 5, 5),
        (3, 5, 6, 6),
        (3, 6, 7, 6),
        (3, 7, 7, 7),
        (4, 3, 3, 3),
        (10, 1, 2, 2),
        (10, 10, 4, 4),
    ],
)
def test_the_wound_charts(strength, toughness, sheet, classic):
    assert [charts.to_wound(strength, toughness, chart) for chart in ("sheet", "classic")] == [sheet, classic]


def test_the_charts_differ_in_seven_cells_and_the_set_up_chooses_one():
    cells = product(range(1, 11), repeat=2)
    differ = [cell for cell in cells if charts.to_wound(*cell, "sheet") != charts.to_wound(*cell, "classic")]
    assert differ == [(strength, strength + 3) for strength in range(1, 8)]
    assert list(Table(b1=fighter(t=6)).shoot().request.dice) == ["hit"]
    assert "wound" in Table(b1=fighter(t=6), chart="classic").shoot().request.dice


def test_strength_worsens_a_save_until_there_is_none():
    assert [charts.save_modifier(s) for s in range(1, 11)] == [0, 0, 0, -1, -2, -3, -4, -5, -6, -6]
    state = Table(a1=fighter(s=5), a2=fighter(s=6), b1=fighter(armour="carapace")).state
    assert Harm.by_hand(state, state["a1"], "b1").saves_on(state) == 6
    assert "save" not in Harm.by_hand(state, state["a2"], "b1").dice(state)


@pytest.mark.parametrize(
    ("weapon", "armour", "cover", "happened", "chance"),
    [
        ("gun", "none", "open", told("injury"), "1/4"),
        ("gun", "none", "cover", told("injury"), "1/12"),
        ("gun", "none", "open", told("status", status="out"), "1/24"),
        ("heavy", "mesh", "open", told("injury"), "5/18"),
    ],
)
def test_the_chances_along_the_chain(weapon, armour, cover, happened, chance):
    table = Table(a1=fighter(weapon), b1=fighter(armour=armour)).shoot(f"{weapon} in-range {cover}")
    assert chance_of(happened, table.state) == Fraction(chance)


@pytest.mark.parametrize(("weapon", "chance"), [("sure", "1/36"), ("gun", "1/12"), ("fickle", "5/36")])
def test_the_chance_that_a_weapon_fails(weapon, chance):
    table = Table(a1=fighter(weapon), b1=tough()).shoot(f"{weapon} in-range open")
    assert chance_of(lambda state, _: not state["a1"].guns, table.state) == Fraction(chance)


def test_a_weapon_that_fails_still_hits_and_its_twin_works_on():
    table = Table(a1=fighter("pistol", "pistol")).shoot("pistol short open").roll(6, 1, 1).roll(1)
    assert (table["b1"].status, len(table["a1"].weapons), attack_dice(table["a1"])) == ("pinned", 1, 1)


@pytest.mark.parametrize(("leadership", "chance"), [(6, "5/12"), (7, "7/12"), (8, "13/18"), (9, "5/6")])
def test_the_chance_of_passing_a_test_of_leadership(leadership, chance):
    table = Table(a1=fighter(ld=leadership)).then(nerve.NerveTest("a1"))
    assert 1 - chance_of(told("test", passed=False), table.state) == Fraction(chance)


def test_a_flesh_wound_costs_ws_and_bs_and_takes_out_a_fighter_who_has_none_left():
    hurt = Table().shoot().roll(4, 4, 1)["b1"]
    assert (hurt.ws, hurt.bs, hurt.wounds, hurt.status) == (2, 2, 1, "pinned")
    novice = Table(b1=fighter(ws=2, bs=1)).shoot().roll(4, 4, 1)["b1"]
    assert (novice.bs, novice.status) == (0, "out")


def test_injury_is_rolled_for_the_last_wound_and_each_one_after():
    assert Table(b1=fighter(w=2)).shoot().roll(4, 4)["b1"].wounds == 1
    table = Table(a1=fighter("cannon"), b1=fighter(w=2)).shoot("cannon in-range open").roll(4, 4).roll(5)
    assert table.request == Roll({"injury": 2})


@pytest.mark.parametrize(("die", "status", "flesh_wounds"), [(1, "down", 1), (3, "down", 0), (6, "out", 0)])
def test_wounding_a_fighter_who_is_down(die, status, flesh_wounds):
    victim = Table().edit(b1="down").shoot().roll(4, 4, die)["b1"]
    assert (victim.status, victim.flesh_wounds) == (status, flesh_wounds)


def test_a_downed_fighter_left_alone_goes_out_half_the_time_after_three_rolls_on_average():
    ends = Counter(Table().edit(a1="down").then(Recover("a1")).roll(die)["a1"].status for die in D6)
    settled = ends["out"] + ends["standing"]
    assert (Fraction(ends["out"], settled), Fraction(6, settled)) == (Fraction(1, 2), 3)


def test_only_the_side_whose_turn_it_is_recovers():
    table = Table().edit(a2="down", b2="down").say("done", "done").roll(1)
    assert (table["a2"].status, table["a2"].wounds, table["a2"].flesh_wounds) == ("standing", 1, 1)
    assert (table["b2"].status, table.state.side) == ("down", "b")


def test_a_pinned_fighter_loses_his_turn_and_stands_at_its_end():
    table = Table().say("done", "a1>b2", "gun in-range open").roll(4, 1, 1).say("done")
    assert table.request == Choice("pinned", ("nobody", "b2"))
    table.say("nobody", "done")
    assert not [option for option in table.request.options if option.startswith("b2")]
    assert table.say("done")["b2"].status == "standing"


@pytest.mark.parametrize(("die", "status"), [(3, "standing"), (4, "pinned")])
def test_a_friend_lets_him_test_initiative_and_a_leader_needs_none(die, status):
    assert Table().edit(b2="pinned").say("done", "done", "b2").roll(die)["b2"].status == status
    assert Table().edit(b1="pinned").say("done", "done").roll(die)["b1"].status == status


def test_one_who_is_pinned_in_his_own_turn_stays_down_for_the_next():
    table = Table().say("done", "done", "overwatch", "a1>b2", "gun in-range open").roll(4, 1, 1)
    assert table.say("done", "done")["b2"].status == "pinned"


def test_a_fresh_hit_pins_him_afresh():
    table = Table().edit(b2="pinned").say("done", "done", "nobody", "overwatch", "a1>b2", "gun in-range open")
    assert table.roll(4, 1, 1).say("done", "done")["b2"].status == "pinned"


def test_a_charge_clears_a_pin_and_the_engaged_neither_shoot_nor_are_pinned():
    table = Table().edit(b1="pinned").say("charge", "a2>b1").shoot().roll(4, 1, 1)
    assert table["b1"].status == "standing"
    assert not [option for option in table.request.options if option.startswith("a2")]


def test_a_charge_with_two_sixes_against_a_fumble():
    table = Table(a1=fighter(ws=4, a=3), b1=fighter(a=2)).charge().say("level").roll(6, 6, 1, 5, 1)
    assert [sum(score.values()) for score in table.last("bout")["scores"]] == [13, 9]
    assert table.request == Roll({"wound": 4})


@pytest.mark.parametrize(("initiative", "winner", "hits"), [(4, "a1", 1), (3, None, 0), (2, "b1", 1)])
def test_initiative_breaks_a_tie(initiative, winner, hits):
    bout = Table(a1=fighter(i=initiative), b1=fighter(ws=4)).brawl().roll(4, 3).last("bout")
    assert [sum(score.values()) for score in bout["scores"]] == [7, 7]
    assert (bout["winner"], bout["hits"]) == (winner, hits)


@pytest.mark.parametrize(
    ("attacks", "charging", "counts"),
    [(1, False, [15, 6, 15]), (1, True, [21, 4, 11]), (2, False, [118, 32, 66])],
)
def test_the_chances_of_a_bout(attacks, charging, counts):
    table = Table(a1=fighter(a=attacks))
    state = (table.charge().say("level") if charging else table.brawl()).state
    winners = Counter(RULES.answer(state, dice)[1][0]["winner"] for dice in throws(RULES.request(state)))
    assert [winners[it] for it in ("a1", None, "b1")] == counts


@pytest.mark.parametrize(
    ("weapons", "dice"),
    [
        ("blade", 1),
        ("pistol blade", 2),
        ("pistol blade grenade", 2),
        ("pistol blade gun", 1),
        ("pistol maul", 1),
    ],
)
def test_two_close_combat_weapons_give_a_die(weapons, dice):
    assert attack_dice(Table(a1=fighter(*weapons.split()))["a1"]) == dice


def test_ground_load_and_obstacles_count_and_the_charge_only_in_its_turn():
    table = Table(a1=fighter("cannon")).charge().say("b-higher obstacle").roll(5, 3)
    assert table.last("bout")["scores"] == [
        {"die": 5, "WS": 3, "charge": 1, "encumbered": -1, "obstacle": -1},
        {"die": 3, "WS": 3, "higher": 1},
    ]
    assert table.say("done", "done").request.options == ("level", "a-higher", "b-higher")
    assert "charge" not in table.say("level").roll(3, 2).last("bout")["scores"][0]


def test_the_winner_strikes_with_his_best_weapon():
    table = Table(a1=fighter("pistol", "maul")).brawl().roll(4, 3).roll(1, 1)
    assert (table.last("wound")["cause"], table.last("wound")["strength"]) == ("Maul", 5)


def test_a_parry_re_rolls_the_best_die_and_opposing_ones_cancel():
    table = Table(a1=fighter(a=2), b1=fighter("sword")).brawl().roll(6, 2, 3).say("parry").roll(1)
    assert table.last("bout")["scores"] == [{"die": 2, "WS": 3}, {"die": 3, "WS": 3, "fumbles": 1}]
    assert Table(a1=fighter("sword"), b1=fighter("sword")).brawl().roll(6, 3).request == Roll({"wound": 3})


def test_each_further_attacker_gains_a_die_and_a_point():
    table = Table().charge("a1>b1", "a2>b1", "a3>b1")
    for allies in range(3):
        assert table.say("level").request.dice == {"gang-a": 1 + allies, "gang-b": 1}
        table.roll(*[2] * (1 + allies), 3 + allies)
        assert table.last("bout")["winner"] is None


def test_going_down_in_a_fight_is_the_end_unless_a_friend_fights_on():
    alone = Table().charge().say("level").roll(2, 4).roll(4, 3)
    assert (alone["a1"].status, alone.state.fights) == ("out", ())
    group = Table().charge("a1>b1", "a2>b1").say("level").roll(2, 4).roll(4, 3).say("nobody")
    assert group["a1"].status == "down"
    group.say("level").roll(2, 2, 5).roll(4, 3)
    assert (group["a1"].status, group["a2"].status) == ("out", "out")


def test_charging_a_fighter_who_is_down_takes_him_out():
    assert Table().edit(b1="down").charge()["b1"].status == "out"


def test_friends_near_a_casualty_test_and_the_broken_run_and_may_rally_later():
    table = Table().shoot().roll(4, 4, 6)
    assert table.request == Choice("nerve", ("nobody", "b2", "b3", "b4", "b5"))
    table.say("b2").roll(3, 4).say("b3").roll(4, 4).roll(2, 5)
    assert (table["b2"].status, table["b3"].status, table["b3"].ws) == ("standing", "broken", 0)
    assert (table.last("flees")["inches"], table.request.options) == (7, ("nobody", "b4", "b5"))
    table.say("nobody", "done").roll(1, 1).say("done", "done")
    assert table.request == Choice("rally", ("nobody", "b3"))
    assert table.say("b3").roll(3, 4)["b3"].status == "standing"


def test_one_who_breaks_in_a_fight_takes_a_free_hit_and_does_not_rally_that_turn():
    table = Table().say("charge", "a1>b1").then(nerve.NerveTest("a1")).roll(6, 6).roll(1, 1).roll(3, 3)
    assert (table.last("free-hit")["by"], table.state.fights) == ("b1", ())
    assert table.say("done", "done").state.side == "b"


@pytest.mark.parametrize(("size", "casualties", "tested"), [(9, 2, False), (9, 3, True), (8, 2, True)])
def test_bottle_tests_begin_at_a_quarter(size, casualties, tested):
    fallen = dict(zip(("b2", "b3", "b4")[:casualties], ("down", "out", "out"), strict=False))
    assert (Table((5, size)).edit(**fallen).say("done", "done").request.about == "bottle") == tested


def test_the_bottle_test_is_the_leaders_or_else_the_best_that_is_left():
    def facing(**statuses):
        return Table(b1=fighter(ld=6), b2=fighter(ld=9)).edit(b5="out", **statuses).say("done", "done")

    assert facing(b4="out").say("test").roll(3, 4).request == End("won", 2)
    assert facing(b1="out").say("test").roll(4, 5).request.about == "move"
    assert facing(b4="out").say("quit").request == End("won", 2)


def test_a_gang_with_nobody_up_loses():
    assert Table((1, 5)).edit(a1="out").request == End("lost", 0)
    assert Table((5, 1)).edit(b1="down").say("done", "done").request == End("won", 1)


def test_gangs_that_cannot_hurt_each_other_draw_after_50_rounds():
    state, end = played_out(RULES, Table((1, 1), a1=tough(), b1=tough()).state, pilot.choose, Random(0))
    assert (state.round, state.agenda[0].how, end) == (50, "stalemate", End("lost", 0))


def test_the_higher_die_starts_and_a_tie_is_rolled_again():
    tied, _ = RULES.answer(RULES.start({}), {"gang-a": [3], "gang-b": [3]})
    assert RULES.answer(tied, {"gang-a": [2], "gang-b": [3]})[0].side == "b"


def lobbed(weapon="grenade"):
    """At the scatter and artillery dice."""
    return Table(a1=fighter(weapon)).shoot(f"{weapon} in-range open").roll(2)


def test_a_blast_hits_everyone_named_before_any_nerve_is_tested():
    table = Table(a1=fighter("grenade")).shoot("grenade in-range open").roll(4).roll(4, 6)
    assert table.request.options == ("nobody", "b2", "b3", "b4", "b5", "a1", "a2", "a3", "a4", "a5")
    assert table.say("a2").roll(1, 1)["a2"].status == "pinned"
    assert table.say("nobody").request.about == "nerve"


@pytest.mark.parametrize(("weapon", "inches"), [("grenade", 4), ("launcher", 8)])
def test_a_miss_scatters_and_a_grenade_half_as_far(weapon, inches):
    table = lobbed(weapon).roll(4, 4).roll(1, 3)
    assert told("lands", origin="b1", inches=inches, clock=3)(None, table.events)
    assert table.request.about == "blast"


def test_a_blast_aimed_beyond_its_range_scatters_from_there_and_not_from_the_target():
    def thrown():
        return Table(a1=fighter("grenade")).shoot("grenade too-far")

    straight = thrown().roll(5, 2)
    assert (straight.last("scatter")["result"], straight.request.about) == ("falls-short", "blast")
    assert straight.say("nobody")["b1"].status == "standing"
    assert told("lands", origin="", inches=2)(None, thrown().roll(1, 2).roll(1, 1).events)


def test_the_scatter_and_artillery_dice():
    results = Counter(RULES.answer(lobbed().state, dice)[1][0]["result"] for dice in throws(lobbed().request))
    assert results == {"strays": 20, "on-target": 10, "dud": 4, "wild": 2}
    assert [charts.throw_range(strength) for strength in range(1, 7)] == [4, 6, 8, 10, 12, 12]


@pytest.mark.parametrize(
    ("weapon", "wild", "inches"),
    [("grenade", 3, 9), ("launcher", 3, 20), ("launcher", 2, 9), ("launcher", 4, 20)],
)
def test_how_far_a_wild_shot_flies(weapon, wild, inches):
    lands = lobbed(weapon).roll(5, 6).roll(wild).roll(4, 5).roll(1, 1).last("lands")
    assert (lands["origin"], lands["inches"], lands["lies"]) == ("a1", inches, wild == 4)


def test_a_wild_1_bursts_on_the_thrower_and_a_6_is_a_dud():
    assert lobbed().roll(5, 6).roll(1).roll(4, 3)["a1"].status == "down"
    assert lobbed().roll(5, 6).roll(6).request.about == "shooter"


def test_an_unexploded_shell_is_rolled_for_in_every_turn_until_it_bursts():
    table = lobbed().roll(5, 6).roll(4).roll(1, 1).roll(1, 1).say("done").roll(3).say("done", "done").roll(4)
    assert (table.request.about, table.state.shells) == ("blast", ())


def test_a_shaken_dome_drops_debris_on_the_side_whose_turn_it_is():
    table = lobbed().roll(5, 6).roll(5).say("done").roll(2).say("done", "done").roll(1).roll(2, 2).roll(1, 1)
    assert told("wound", fighter="a2", strength=3)(None, table.events)


@pytest.mark.parametrize("size", [5, 14])
def test_debris_favours_nobody(size):
    state = Table((size, 5)).then(blasts.DebrisFalls()).state
    steps = (RULES.answer(state, dice)[0].agenda[0] for dice in throws(blasts.LOT))
    hit = Counter(step.target for step in steps if isinstance(step, Harm))
    assert list(hit.values()) == [36 // size] * size


def test_every_hour_of_the_clock_is_as_likely():
    state = lobbed().roll(1, 1).state
    hours = Counter(RULES.answer(state, dice)[1][0]["clock"] for dice in throws(blasts.LOT))
    assert hours == dict.fromkeys(range(1, 13), 3)


def test_the_pilot_ends_every_game_and_either_gang_can_win():
    ends = [played_out(RULES, RULES.start({}), pilot.choose, Random(seed))[1] for seed in range(12)]
    assert {end.result for end in ends} == {"won", "lost"}


@pytest.mark.parametrize("seed", range(6))
def test_any_edit_at_any_moment_leaves_a_game_that_saves_and_goes_on(seed):
    armed = {
        "a1": fighter("sword", "launcher"),
        "b1": fighter("cannon", w=3),
        "b2": fighter("pistol", "grenade"),
    }
    rng, state = Random(seed), Table(**armed).state
    while not isinstance(request := RULES.request(state), End):
        if rng.random() < 0.3:
            key, (_, values) = rng.choice(list(edits.editable(state).items()))
            state = edits.edited(state, key, rng.choice(values))
        else:
            state, _ = RULES.answer(
                state, request.thrown(rng) if isinstance(request, Roll) else rng.choice(request.options)
            )
        assert RULES.from_json(json.loads(json.dumps(RULES.to_json(state)))) == state


def test_a_fighter_edited_back_to_his_feet_can_act():
    table = Table().edit(a2="down").then(Turn("a")).edit(a2="standing")
    assert table.state.agenda[0] == Movement()
    assert "a2" in table.say("run").request.options


@pytest.mark.parametrize(
    "damage", [{"fighters": {}}, {"side": "c"}, {"fights": [["a1", "z9"]]}, {"memory": {}}]
)
def test_a_damaged_position_is_refused(damage):
    with pytest.raises(RulesError, match="not a position of Necromunda"):
        RULES.from_json(RULES.to_json(RULES.start({})) | damage)
