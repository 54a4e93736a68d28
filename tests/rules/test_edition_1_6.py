"""Edition 1.6: each of its rules, and each ruling."""

from collections import Counter
from functools import partial

import pytest

from tableside_rules import RulesError
from tableside_rules.paper_mech import edits
from tableside_rules.paper_mech.mech import time_for
from tests.rules import positions
from tests.rules.positions import RULES, act, asked, attack, play, wait

SETUP = {"edition": "1.6"}
enemy, position = partial(positions.enemy, setup=SETUP), partial(positions.position, setup=SETUP)
SLOW = "right-shoulder.3"
FULL = (1, 2, 3, 4, 5, 6)
EVASIVE, MARKSMAN, ENGINEER = ("Evasion",) * 3, ("Marksman",) * 3, ("Engineer",)


def at(location, *dice):
    return {"location": [location], "attack": list(dice)}


def due(code, space, row=1, hits=0, action=SLOW, **fields):
    """At that enemy's activation, one unit after the player's choice."""
    return play(position(enemy(code, space, row, time=1, damage=hits), **fields), action)


class TestWaves:
    @staticmethod
    def start(wave, **options):
        state = RULES.start(SETUP | options)
        state.wave = wave
        return state

    @staticmethod
    def arrived(state):
        while asked(state) == {"position": 1}:
            state = play(state, {"position": [3]})
        return "".join(each.code for each in state.enemies)

    @pytest.mark.parametrize(
        ("wave", "bike", "bag", "drawn", "enemies"),
        [
            (1, "leaves", "BHF", "F", "F"),
            (1, "leaves", "BHF", "BH", "BH"),
            (2, "leaves", "BHFJR", "RJ", "RJ"),
            (2, "leaves", "BHFJR", "HBJ", "HBJ"),
            (3, "leaves", "HFJR", "JH", "TJH"),
            (4, "leaves", "HFJRT", "TR", "MTR"),
            (3, "stays", "BHFJR", "BFR", "TBFR"),
            (4, "stays", "BHFJRT", "FR", "MFR"),
        ],
    )
    def test_the_player_tells_what_was_drawn(self, wave, bike, bag, drawn, enemies):
        state = self.start(wave, draws="player", bike=bike)
        assert asked(state) == set(bag)
        assert self.arrived(play(state, *drawn)) == enemies

    def test_a_token_is_drawn_once(self):
        assert asked(play(self.start(2, draws="player"), "J")) == set("BHFR")

    @pytest.mark.parametrize(
        ("wave", "bike", "bag"), [(1, "leaves", 3), (2, "leaves", 5), (3, "leaves", 4), (4, "stays", 6)]
    )
    def test_the_die_gives_every_token_the_same_chance(self, wave, bike, bag):
        after = [play(self.start(wave, bike=bike), {"token": [die]}) for die in range(1, 7)]
        drawn = Counter(state.events[0]["enemy"] for state in after if state.events)
        assert list(drawn.values()) == [6 // bag] * bag
        assert all(state == self.start(wave, bike=bike) for state in after if not state.events)


class TestEnemies:
    @pytest.mark.parametrize(
        ("code", "row"),
        [("H", "Machine Gun"), ("F", "Flame Gun"), ("R", "Missiles"), ("T", "PPC"), ("M", "Missiles")],
    )
    def test_the_first_attack_is_the_best_at_long_or_else_the_quickest(self, code, row):
        state = play(TestWaves.start(4, draws="player"), *("HF" if code in "HFM" else "RT"))
        state = play(state, *[{"position": [2]}] * 3)
        assert (state.enemy(code).row.name, str(state.enemy(code).space)) == (row, "2L")

    @pytest.mark.parametrize(
        ("code", "space", "row", "hits", "then"),
        [
            ("H", "3L", 2, 0, "3M Missiles"),
            ("H", "3L", 2, 2, "3M Machine Gun"),
            ("H", "3S", 2, 0, "2S Missiles"),
            ("F", "3M", 1, 0, "3S Flame Gun"),
            ("F", "4S", 2, 0, "5S Flame Gun"),
            ("R", "7L", 1, 0, "7L Missiles"),
            ("T", "1M", 1, 3, "8M Laser"),
            ("M", "3L", 1, 0, "3M Missiles"),
            ("M", "8S", 1, 0, "8C Fist"),
            ("M", "3M", 3, 5, "3S Fist"),
        ],
    )
    def test_moving_and_choosing(self, code, space, row, hits, then):
        row = max(row, enemy(code, space, damage=hits).usable_rows[0])
        state = due(code, space, row, hits)
        while isinstance(dice := asked(state), dict):
            state = play(state, {purpose: [1] * count for purpose, count in dice.items()})
        [it] = state.enemies
        assert (f"{it.space} {it.row.name}", it.time) == (then, it.row.time)

    def test_a_disabled_row_is_replaced_with_no_roll(self):
        state = act(position(enemy("H", "3M")), "right-shoulder.1", attack(3, 3))
        assert (state.enemy("H").row.name, state.enemy("H").time) == ("Machine Gun", 3)


class TestJet:
    def test_its_whole_circuit(self):
        state, flight = position(enemy("J", "2L", time=1)), []
        for _ in range(60):
            request = asked(state)
            if isinstance(request, dict):
                state = play(
                    state,
                    {purpose: [4] if purpose == "position" else [1] * n for purpose, n in request.items()},
                )
            else:
                state = play(
                    state,
                    next(it for it in ("continue", "none", "left-arm.3") if it in request or "arm" in it),
                )
            for event in state.events:
                if event["event"] in ("enemy-move", "enemy-choice", "hit"):
                    told = event.get("time") or event["space"].removeprefix("radar.")
                    flight.append("bombs" if event["event"] == "hit" else told)
            if "4M" in flight:
                break
        assert flight == [
            *("2M", 1, "2S", 1, "2C", 1, "bombs", "6C", 1, "6S", 1, "6M", 1, "6L", 1, "away", 3),
            *("4L", 1, "4M", 1),
        ]

    def test_it_does_not_bomb_while_outbound(self):
        state = play(position(enemy("J", "3C", time=1, outbound=True)), SLOW)
        assert (asked(state), str(state.enemy("J").space)) == ({"continue", "haste", "change"}, "3S")

    @pytest.mark.parametrize("move", ["left", "forwards"])
    def test_off_the_radar_it_is_neither_shot_nor_shifted(self, move):
        state = act(position(enemy("J", "away", outbound=True)), "right-shoulder.1")
        assert state.events[-1]["event"] == "wasted"
        assert RULES.to_json(play(state, move))["enemies"][0]["space"] == "away"

    def test_its_flight_can_be_edited(self):
        state = edits.edited(position(enemy("J", "5M")), "J.flight", "away")
        assert state.enemy("J").away
        assert "J.band" not in edits.editable(state)
        jet = edits.edited(state, "J.flight", "inbound").enemy("J")
        assert (str(jet.space), jet.outbound) == ("3L", False)


class TestHits:
    @pytest.mark.parametrize(
        ("space", "damage", "location"),
        [
            ("3L", {}, None),
            ("3L", {"left-arm": (1,), "right-arm": (1, 2), "legs": (1, 2, 3)}, "right-arm"),
            ("8L", {"left-arm": (1,), "right-arm": (1, 2)}, "right-arm"),
            ("2L", {"left-arm": (1,), "right-arm": (1, 2)}, "left-arm"),
            ("3L", {"left-arm": (1,), "right-arm": (2,)}, None),
            ("3L", {"left-arm": FULL, "right-arm": (2,)}, "right-arm"),
            ("1L", {"left-arm": FULL}, "left-shoulder"),
            ("1L", {"left-arm": FULL, "left-shoulder": FULL, "right-arm": (1,)}, None),
        ],
    )
    def test_the_most_damaged_mount_in_view_or_else_a_roll(self, space, damage, location):
        state = due("T", space, damage=damage)
        assert ("location" in asked(state)) == (location is None)
        if location:
            assert play(state, attack(1, 1, 1, 1)).events[1]["location"] == location

    def test_reflex_covers_every_enemy_due_and_the_free_move_follows(self):
        state = position(enemy("T", "3L", time=1), enemy("R", "4L", 2, time=1), damage={"right-arm": (1,)})
        state = play(state, "left-shoulder.1", "T", attack(1, 1, 1, 5), {"circle": [6]}, attack(1, 1, 1, 5))
        state = play(state, {"circle": [6]}, "continue")
        assert (state.damage["left-shoulder"], "forwards" in asked(state)) == ((1, 6), True)

    def test_each_point_rolls_its_own_circle(self):
        state = play(due("T", "3L", damage={"left-arm": (6,)}), attack(1, 4, 5, 6))
        assert asked(state) == {"circle": 3}
        assert play(state, {"circle": [3, 6, 3]}).damage["left-arm"] == (1, 3, 4, 6)

    def test_the_legs_fill_from_the_top(self):
        assert play(due("T", "3L"), at(6, 1, 1, 5, 6)).damage["legs"] == (1, 2)

    def test_spill_over_fills_a_mount_from_the_top(self):
        state = due("T", "3L", damage={"left-arm": (1, 2, 3, 4, 5), "left-shoulder": (2,)})
        state = play(state, attack(1, 4, 4, 4), {"spill": [5]})
        assert (state.damage["left-arm"], state.damage["left-shoulder"]) == (FULL, (1, 2, 3))

    def test_armour_by_sector(self):
        hits = (play(due("T", f"{sector}L"), at(6, 1, 1, 1, 1)).events[1] for sector in range(1, 9))
        assert [hit["armour"] for hit in hits] == [3, 4, 4, 4, 4, 3, 2, 2]

    def test_the_torso_slows_the_mech(self):
        states = (position(enemy("T", "3L"), damage={"torso": FULL[:hits]}) for hits in range(4))
        assert [time_for(state, "legs.3") for state in states] == [1, 1, 2, 3]


class TestKeywords:
    def test_recoil_delays_the_player_if_it_damages(self):
        state = due("R", "3L")
        assert (state.time, play(state, at(1, 1, 1, 1, 1)).time, play(state, at(1, 1, 1, 6, 6)).time) == (
            3,
            3,
            4,
        )
        assert play(due("R", "3L", row=2), at(1, 1, 1, 6, 6)).time == 3

    def test_recoil_stops_at_7(self):
        state = edits.edited(due("R", "3L"), "time", "7")
        assert play(state, at(1, 1, 1, 1, 6)).time == 7

    def test_recoil_ends_reflex(self):
        state = position(enemy("R", "3L", time=1), enemy("T", "4L", time=1), damage={"right-arm": (1, 2, 3)})
        state = play(state, "left-shoulder.1", "R", attack(1, 1, 1, 5), {"circle": [6]}, attack(1, 1, 1, 1))
        assert (state.time, state.events[0]) == (1, {"event": "weak-spot", "location": "right-arm"})

    def test_recoil_comes_after_a_forced_change_of_action(self):
        state = play(due("R", "3L", damage={"right-shoulder": (5,)}), attack(1, 1, 1, 6), {"circle": [6]})
        state = play(state, "left-arm.1")
        assert [event["time"] for event in state.events] == [2, 3]

    def test_accurate_rolls_the_lowest_miss_again(self):
        state = act(position(enemy("T", "3M")), "left-arm.3", attack(4, 1, 5, 2))
        assert asked(state) == {"reroll": 1}
        assert play(state, {"reroll": [6]}).events[1]["dice"] == [4, 5, 2, 6]

    def test_an_enemys_laser_is_accurate_too(self):
        state = due("F", "3M")
        assert play(state, at(6, 1, 2, 5), {"reroll": [5]}).damage["legs"] == (1, 2)
        assert play(state, at(6, 5, 5, 5)).damage["legs"] == (1, 2, 3)

    def test_punch_and_combo_on_another_target(self):
        state = act(position(enemy("T", "3C"), enemy("M", "4C")), "right-arm.1", "T", attack(1, 1, 1))
        assert asked(act(state, "right-arm.1", "M")) == {"attack": 4}

    @pytest.mark.parametrize(
        ("before", "die", "after"), [(0, 4, 0), (0, 5, 2), (2, 5, 5), (4, 6, 5), (6, 4, 6)]
    )
    def test_crush_fills_the_row_that_it_hit(self, before, die, after):
        state = act(position(enemy("M", "3C", 3, damage=before)), "right-arm.3", attack(die))
        assert state.enemy("M").damage == after

    def test_a_crush_of_two_hits_fills_the_row_of_the_second(self):
        state = position(enemy("M", "3C", 3, damage=1), combo=("right-arm", "M"))
        assert act(state, "right-arm.3", attack(5, 5)).enemy("M").damage == 5


def test_only_the_standard_load_out():
    assert RULES.start(SETUP).loadout.weapons["left-arm"].rows[0].name == "Quick Beam"
    with pytest.raises(RulesError, match="only the standard load-out"):
        RULES.start(SETUP | {"loadout": "missile,missile,laser,fist,5,4"})


class TestRepairs:
    CIRCLES = (*(f"left-arm.c{n}" for n in FULL), "legs.c1", "legs.c2", "legs.c3")

    @staticmethod
    def cleared(**fields):
        return position(
            damage={"left-arm": FULL, "legs": (1, 2, 3)}, setup=SETUP | {"draws": "player"}, **fields
        )

    def test_up_to_seven_with_no_roll(self):
        assert asked(self.cleared()) == {*self.CIRCLES, "none"}
        state = play(self.cleared(), *self.CIRCLES[:7])
        assert (asked(state), state.time, state.damage["legs"]) == ({"stand", "squat"}, 7, (2, 3))

    def next_wave(self, repairs):
        state = play(self.cleared(), *self.CIRCLES[:repairs], "none", "stand", "R", "H")
        return play(state, {"position": [3]}, {"position": [4]})

    @pytest.mark.parametrize(("repairs", "ranger_in"), [(0, 4), (3, 1)])
    def test_the_first_action_waits_for_them(self, repairs, ranger_in):
        state = self.next_wave(repairs)
        assert (RULES.request(state).about, state.enemy("R").time) == ("action", ranger_in)

    def test_enemies_due_then_act_first_and_their_recoil_counts(self):
        state = play(self.next_wave(4), attack(1, 1, 1, 6), {"circle": [1]})
        assert (RULES.request(state).about, state.enemy("R").time) == ("action", 3)

    @pytest.mark.parametrize(("repairs", "feats"), [(3, ()), (4, ENGINEER)])
    def test_four_make_an_engineer_but_still_cost_four(self, repairs, feats):
        state = play(self.cleared(), *self.CIRCLES[:repairs], "none")
        assert (state.feats, state.time) == (feats, repairs)

    def test_an_engineer_has_one_more_for_nothing(self):
        state = self.cleared(feats=ENGINEER)
        assert play(state, self.CIRCLES[0], "none").action is None
        state = play(state, *self.CIRCLES[:8])
        assert (asked(state), state.time) == ({"stand", "squat"}, 7)


class TestSkills:
    def test_evasion_is_earned_unhurt_and_standing(self):
        assert play(due("T", "3L"), at(1, 5, 5, 5, 5)).feats == ("Evasion",)
        assert play(due("T", "3L"), at(1, 5, 5, 5, 6)).feats == ()
        assert play(due("T", "3L", stance="squat"), at(1, 5, 5, 5)).feats == ()
        assert RULES.to_json(play(due("T", "3L", feats=EVASIVE), at(1, 5, 5, 5, 5)))["skills"]["Evasion"] == 3

    @pytest.mark.parametrize(
        ("feats", "dice", "hits"),
        [(EVASIVE, (6, 5, 5, 1), 2), (EVASIVE, (6, 6, 1, 1), 2), (EVASIVE[1:], (5, 1, 1, 1), 1)],
    )
    def test_evasion_spoils_one_die_that_only_just_damages(self, feats, dice, hits):
        assert len(play(due("T", "3L", feats=feats), at(6, *dice)).damage["legs"]) == hits

    def test_evasion_comes_after_the_re_roll(self):
        assert play(due("F", "3M", feats=EVASIVE), at(6, 1, 1, 1), {"reroll": [5]}).damage["legs"] == ()

    @pytest.mark.parametrize(
        ("action", "rolls", "feats"),
        [
            ("right-shoulder.1", [attack(6, 6)], 0),
            ("right-shoulder.2", [attack(6, 6, 6, 4)], 0),
            ("right-shoulder.2", [attack(6, 6, 6, 5)], 1),
            ("left-arm.2", [attack(5, 5, 1), {"reroll": [5]}], 1),
        ],
    )
    def test_marksman_is_earned_by_three_dice_that_all_damage(self, action, rolls, feats):
        assert act(position(enemy("M", "3M")), action, *rolls).feats.count("Marksman") == feats

    @pytest.mark.parametrize(("feats", "hits"), [(MARKSMAN, 2), (MARKSMAN[1:], 1)])
    def test_marksman_helps_one_die_that_only_just_misses(self, feats, hits):
        state = act(position(enemy("M", "3M"), feats=feats), "right-shoulder.2", attack(4, 4, 5, 1))
        assert state.enemy("M").damage == hits

    def test_marksman_comes_after_the_re_roll_and_can_make_a_hasted_six_count(self):
        state = play(position(enemy("M", "3M"), feats=MARKSMAN), "left-arm.3", "continue", "haste")
        assert play(state, attack(1, 1, 1, 1), {"reroll": [6]}).enemy("M").damage == 1

    def test_skills_outlast_the_wave_and_1_5_has_none(self):
        state = act(position(enemy("B", "3M"), feats=EVASIVE), "right-shoulder.1", attack(6, 6), "stand")
        assert (state.wave, state.feats) == (2, EVASIVE)
        state = wait(play(positions.position(positions.enemy("T", "3M")), "left-arm.2"))
        assert play(state, attack(6, 6, 6)).feats == ()
