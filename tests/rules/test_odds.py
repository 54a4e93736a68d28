"""Paper 'Mech's odds, against putting every single throw to the rules."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import comb

import pytest

from tableside_rules import Roll
from tableside_rules.paper_mech import odds
from tableside_rules.paper_mech.damage import RollCircles, SpillInto, SpillOver
from tableside_rules.paper_mech.enemy_turn import EnemyAttacks, Hit
from tableside_rules.paper_mech.player_turn import Aim, Fire
from tests.rules.positions import RULES, enemy, play, position, wait

NEW = {"edition": "1.6"}
FULL = (1, 2, 3, 4, 5, 6)
ENDLESS = Fraction(1, 10**9)
"""What may be left unplayed of a spill-over that goes round and round."""


def every_throw(roll):
    """Circle dice show 1, since they only say which circles fill."""
    counts = {purpose: count for purpose, count in roll.dice.items() if purpose != "circle"}
    circles = {"circle": [1] * roll.dice["circle"]} if "circle" in roll.dice else {}
    for dice in product(*(product(FULL, repeat=count) for count in counts.values())):
        yield Fraction(1, 6 ** sum(counts.values())), dict(zip(counts, dice, strict=True)) | circles


def endings(start, steps):
    """The chance of each state that follows once those steps are over."""
    going = [(Fraction(1), start)]
    while sum(chance for chance, _ in going) > ENDLESS:
        chances, states = Counter(), {}
        for reached, state in going:
            for chance, dice in every_throw(RULES.request(state)):
                after = play(state, dice)
                key = after.agenda[0], *after.damage.values(), *(each.damage for each in after.enemies)
                chances[key] += reached * chance
                states[key] = after
        going = []
        for key, state in states.items():
            if isinstance(state.agenda[0], steps):
                going.append((chances[key], state))
            else:
                yield chances[key], state


def firing(action, *targets, haste=0, weapons="wing-shield,missile,laser,fist", setup=(), **fields):
    enemies = [enemy(code, space, attack=1, damage=damage, setup=setup) for code, space, damage in targets]
    for each in enemies:
        each.attack = each.usable_rows[0]
    state = play(position(*enemies, loadout=f"{weapons},5,4", setup=setup, **fields), action)
    while haste and state.time > haste:
        state = play(state, "continue")
    state = play(state, "haste") if haste else wait(state)
    return play(state, "+".join(code for code, *_ in targets)) if isinstance(state.agenda[0], Aim) else state


ATTACKS = {
    "plain": firing("right-shoulder.1", ("H", "3L", 2)),
    "hasted": firing("right-shoulder.1", ("B", "3L", 0), haste=1),
    "hopeless": firing("right-shoulder.2", ("T", "3L", 4), haste=2),
    "accurate": firing("left-arm.1", ("F", "3M", 2)),
    "accurate, hasted": firing("left-arm.1", ("T", "3M", 4), haste=1),
    "crush": firing("right-arm.3", ("T", "3C", 2)),
    "crush with combo": firing("right-arm.3", ("T", "3C", 1), combo=("right-arm", "T")),
    "weak": firing("left-arm.1", ("T", "3S", 3), weapons="wing-shield,missile,machine-gun,fist"),
    "sniper": firing("left-arm.1", ("T", "3L", 3), weapons="wing-shield,missile,rifle,fist"),
    "proximity": firing("left-arm.2", ("H", "3M", 2), weapons="wing-shield,missile,flamethrower,fist"),
    "area": firing("left-shoulder.1", ("H", "3M", 1), ("T", "4M", 3), weapons="mortar,missile,laser,fist"),
    "1.6 accurate": firing("left-arm.1", ("F", "3M", 2), setup=NEW),
    "1.6 crush": firing("right-arm.3", ("T", "3C", 3), setup=NEW),
    "1.6 marksman": firing("left-arm.1", ("T", "3M", 3), haste=1, setup=NEW, feats=("Marksman",) * 3),
}


@pytest.mark.parametrize("name", ATTACKS)
def test_an_attack(name):
    state = ATTACKS[name]
    ends, fire = list(endings(state, Fire)), state.agenda[0]
    hits = [each.damage for each in state.enemies]
    damaged = sum(chance for chance, end in ends if [each.damage for each in end.enemies] != hits)
    destroyed = sum(chance for chance, end in ends if len(end.enemies) < len(hits))
    assert (odds.to_damage(state, fire), odds.to_destroy(state, fire)) == (damaged, destroyed)
    assert (destroyed > 0) == (name != "hopeless")


def test_many_dice_are_binomial():
    state = firing("right-shoulder.3", ("T", "3L", 1))
    four_or_more = sum(comb(6, hits) * 2**hits * 4 ** (6 - hits) for hits in (4, 5, 6))
    assert odds.to_destroy(state, state.agenda[0]) == Fraction(four_or_more, 6**6)


def attacked(code, space, row=1, action="right-shoulder.3", loadout=None, setup=(), **fields):
    attacker = enemy(code, space, row, time=1, setup=setup)
    fields |= {"loadout": loadout} if loadout else {}
    return play(position(attacker, setup=setup, **fields), action)


DYING = {"torso": (1, 2, 3)}
LEFT_GONE = DYING | {"left-arm": FULL, "left-shoulder": FULL[1:]}
SWORD, TOWER = (f"wing-shield,missile,{weapon},fist,5,4" for weapon in ("plasma-sword", "tower-shield"))
THREATS = {
    "front": attacked("H", "3S", damage=DYING),
    "rear": attacked("H", "8S", damage={"torso": (1, 2)}),
    "side, by spill-over": attacked("H", "1S", damage=LEFT_GONE),
    "round and round": attacked("H", "2S", damage=LEFT_GONE | {"legs": FULL[:4], "left-shoulder": FULL}),
    "squatting": attacked("H", "3S", stance="squat", damage=LEFT_GONE),
    "parry": attacked("B", "3S", loadout=SWORD, damage=DYING | {"left-arm": FULL[1:], "legs": FULL[:4]}),
    "parry, two dice": attacked("H", "2S", loadout=SWORD, damage=DYING | {"left-arm": FULL[1:]}),
    "wall": attacked("H", "3S", loadout=TOWER, wall="left-arm", damage=DYING | {"left-arm": FULL[1:]}),
    "1.6 weak spot": attacked("B", "1S", setup=NEW, damage=LEFT_GONE),
    "1.6 evasion": attacked("B", "8S", setup=NEW, damage=DYING, feats=("Evasion",) * 3),
    "1.6 accurate": attacked("F", "7M", setup=NEW, stance="squat", damage=LEFT_GONE),
}


@pytest.mark.parametrize("name", THREATS)
def test_losing_the_torso(name):
    state = THREATS[name]
    assert isinstance(RULES.request(state), Roll)
    ends = endings(state, (EnemyAttacks, Hit, RollCircles, SpillOver, SpillInto))
    lost = sum(chance for chance, end in ends if not end.unfilled("torso"))
    assert 0 < lost <= odds.to_lose_torso(state, state.enemies[0]) <= lost + ENDLESS


def test_an_enemy_out_of_range_is_no_threat():
    state = position(enemy("H", "3L"), damage=DYING)
    assert odds.to_lose_torso(state, state.enemies[0]) == 0
