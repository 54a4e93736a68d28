from collections import Counter

import pytest

from tableside_rules.necromunda import blasts, charts
from tableside_rules.necromunda.harm import Harm
from tests.rules.gangs import RULES, Table, fighter, throws, told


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
