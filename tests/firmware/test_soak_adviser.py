"""The audit of advice notices what it is there to notice."""

from random import Random

import pytest

from tableside_rules.paper_mech import adviser, pilot
from tools.soak_adviser import audited


def faults(choose, games=1, **setup):
    played = (audited(setup, lambda *asked: (choose(*asked),), Random(seed)) for seed in range(games))
    return {fault for game in played for fault in game["faults"]}


@pytest.mark.parametrize("edition", ["1.5", "1.6"])
def test_the_adviser_passes(edition):
    assert faults(adviser.choose, edition=edition) == set()


def test_a_pilot_who_aims_at_where_the_enemy_is_now_does_not():
    assert "a certain miss" in faults(pilot.choose, games=3)


def test_nor_does_one_who_mends_the_arms_first():
    assert "repairs left it unable to turn" in faults(pilot.rule_of_thumb, games=150)
