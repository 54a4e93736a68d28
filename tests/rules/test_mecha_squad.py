"""The rules of Mecha Squad: the worked example, the stated odds and each ruling."""

from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import combinations_with_replacement, product
from math import factorial, prod
from random import Random

import pytest

from tableside_rules.game import End, Roll, RulesError
from tableside_rules.mecha_squad import MechaSquad, city, edits, pilot
from tableside_rules.mecha_squad.attack import pools, reroll_for
from tableside_rules.mecha_squad.combinations import FACES, Die, bonuses, made_by
from tableside_rules.mecha_squad.state import Fate
from tableside_rules.mecha_squad.tables import STARTERS
from tableside_rules.simulation import played_out

RULES = MechaSquad()


class Table:
    """At the first fate roll, with no head start taken."""

    def __init__(self, stage=1, pilots=1, city="box", **changes):
        self.state = RULES.start({"stage": str(stage), "pilots": str(pilots), "city": city})
        self.events = []
        self.say(*["none"] * pilots)
        self.state = replace(self.state, **changes)

    @property
    def request(self):
        return RULES.request(self.state)

    @property
    def parts(self):
        return tuple(self.state.mechas[0].parts.values())

    def say(self, *answers):
        for answer in answers:
            self.state, events = RULES.answer(self.state, answer)
            self.events += events
        return self

    def throw(self, **dice):
        return self.say({purpose: [int(digit) for digit in str(it)] for purpose, it in dice.items()})

    def edit(self, **values):
        """Of pilot 1."""
        for thing, value in values.items():
            self.state = edits.edited(self.state, f"1.{thing.replace('_', '-')}", str(value))
        return self

    def offered(self, about, answer=None):
        """Answer that choice if it is the one being asked, by default with its first option."""
        if getattr(self.request, "about", None) == about:
            self.say(answer or self.request.options[0])
        return self

    def fate(self, own=(1, 2), enemy=(1, 1), black=1, slot="extra"):
        red, white = (f"{mine}{theirs}" for mine, theirs in zip(own, enemy, strict=True))
        self.throw(red=red, white=white, black=black).offered("place", f"red.{own[0]}")
        self.throw(white=white, black=black).offered("place", f"white.{own[1]}")
        return self.throw(black=black).offered("place", f"black.{slot}")

    def to_attack(self):
        while getattr(self.request, "about", "") in ("part", "shape", "drawing", "box", "pool"):
            self.say(pilot.choose(self.state, self.request))
        return self

    def miss(self):
        faces = iter(range(1, 7))
        self.to_attack().say({it: [next(faces) for _ in range(n)] for it, n in self.request.dice.items()})
        return self.offered("attack")

    def told(self, name):
        return [event for event in self.events if event["event"] == name]


def dice(text):
    return [Die.named(name) for name in text.split()]


def example(slot="ability"):
    """The pilot has 6 and 2, the enemy 4 and 5, and the black die is a 5."""
    table = Table().edit(a3="crossed", c1="crossed", b3="crossed", c2="crossed")
    return table.fate(own=(6, 2), enemy=(4, 5), black=5, slot=slot)


def example_attack():
    table = example().to_attack().throw(red=135, white=36).say("earned.w6").throw(white=2)
    return table.say("white-step.w2.3", "reroll.r1").throw(red=5)


def test_placing_red_then_black_then_white_takes_rolls_of_5_3_and_2():
    table = Table()
    assert table.request == Roll({"red": 2, "white": 2, "black": 1})
    assert table.throw(red=64, white=11, black=2).say("red.6").request == Roll({"white": 2, "black": 1})
    assert table.throw(white=33, black=5).say("black.ability").request == Roll({"white": 2})


def test_enemy_dice_4_and_5_hit_core_or_arms_and_draw_the_shape_for_9():
    table = example()
    assert set(table.request.options) == {"core", "arms"}
    assert table.say("arms").parts == (4, 5, 6, 10)
    assert table.told("city") == [{"event": "city", "sum": 9, "shape": "##./.##"}]


def test_a_modifier_of_2_shifts_the_row_and_not_the_damage():
    table = Table(mood="raged").fate(enemy=(4, 5))
    assert set(table.request.options) == {"legs", "core"}
    assert table.say("legs").parts == (4, 6, 4, 10)


def test_damage_past_a_parts_last_box_is_lost():
    assert Table().edit(arms=1).fate(enemy=(1, 3)).say("arms").parts == (4, 0, 6, 10)


def test_a_zone_is_damaged_only_when_its_shape_is_filled():
    table = Table(outline=city.named(["a2"])).fate().say("b2").miss()
    assert (table.state.threatened, table.state.damaged) == (("lab",), ())
    assert table.fate().say("b1").state.damaged == ("lab",)


def test_pilots_dice_6_and_2_give_five_dice_a_white_reroll_and_one_overload():
    table = example().to_attack()
    assert table.request == Roll({"red": 3, "white": 2})
    assert (table.state.reroll, table.state.fate.overload) == (("white",), 1)


def test_the_last_box_of_a_row_and_a_column_unlocks_two_abilities():
    table = example().to_attack()
    assert [event["line"] for event in table.told("unlock")] == ["row-3", "column-3"]
    assert table.state.mecha.uses == ("reroll", "reroll", "white-step")


def test_a_black_5_adds_one_white_or_red_up_to_the_cap():
    assert example("extra").say("arms").offered("shape").request.options == ("4r2w", "3r3w")


def test_a_black_5_lifts_the_reroll_sum_to_9():
    (pool,) = example("reroll").to_attack().told("pool")
    assert (pool["sum"], pool["reroll"]) == (9, ["red"])


def test_a_die_takes_one_ability_and_the_earned_reroll_is_not_one():
    table = example_attack()
    assert [die.name for die in table.state.dice] == ["r3", "r5", "r5", "w3", "w3"]
    assert [die.name for die in table.state.dice if die.changed] == ["r5", "w3"]
    table.edit(reroll=3).say("reroll.r5").throw(red=5).say("reroll.w3").throw(white=3)
    for second in ("reroll.r5", "reroll.w3", "earned.w3"):
        with pytest.raises(RulesError, match="not an option"):
            table.say(second)


@pytest.mark.parametrize(("strike", "life", "bonus"), [("three", 27, ""), ("pair", 29, "lower-row")])
def test_the_examples_two_combinations(strike, life, bonus):
    state = example_attack().say(f"strike.{strike}").state
    assert (state.life, state.next_bonus) == (life, bonus)


def test_one_six_on_heads_hits_a_chosen_part_and_turns_the_coin():
    table = example_attack().say("strike.three")
    assert table.request.options == ("head", "arms", "legs", "core")
    assert (table.say("legs").state.mecha.parts["legs"], table.state.coin) == (5, "tails")


def test_the_odds_of_two_dice():
    pairs, state = list(product(FACES, FACES)), Table().state
    first_pools = Counter(next(iter(pools(state, Fate({"red": a, "white": b})))) for a, b in pairs)
    assert first_pools == {"4r0w": 6, "2r1w": 10, "2r2w": 8, "2r3w": 6, "3r2w": 4, "3r3w": 2}
    rerolls = Counter(reroll_for(a + b) for a, b in pairs)
    assert rerolls == {(): 10, ("white",): 16, ("red",): 7, ("red", "white"): 3}


def throws(count):
    """Each sorted throw, with the number of ways to make it."""
    for values in combinations_with_replacement(FACES, count):
        yield values, factorial(count) // prod(map(factorial, Counter(values).values()))


@pytest.mark.parametrize(
    ("count", "stated"),
    [
        (5, {"pair": 7056, "three": 1656, "four": 156, "five": 6, "straight": 240}),
        (6, {"three": 17136, "four": 2436, "five": 186, "six": 6, "straight": 4320, "long-straight": 720}),
    ],
)
def test_the_odds_of_each_combination(count, stated):
    assert {
        name: sum(n for values, n in throws(count) if name in made_by(values)) for name in stated
    } == stated


def test_the_odds_of_a_pair_of_one_colour():
    def earns(reds, whites):
        return bonuses([*map(partial(Die, "red"), reds), *map(partial(Die, "white"), whites)]).get("pair")

    assert (
        sum(m * n for (reds, m), (whites, n) in product(throws(3), throws(2)) if earns(reds, whites)) == 4176
    )


def test_the_orientations_of_the_starter_shapes():
    counts = [len(city.orientations(STARTERS[1].shapes[total])) for total in range(2, 13)]
    assert counts == [1, 2, 2, 4, 1, 4, 8, 4, 2, 8, 1]


@pytest.mark.parametrize(
    ("thrown", "combination", "bonus"),
    [
        ("r2 w2", "pair", ""),
        ("w2 w2 w2", "three", "spare-city"),
        ("r2 r2 r2 r2", "four", "spare-mecha"),
        ("r2 r2 r2 w2", "four", ""),
        ("r2 r3 r4 w5 w6", "straight", "stun"),
        ("r2 r2 r2 w2 w2", "five", "stun"),
        ("r1 r2 r3 w4 w5 w6", "long-straight", "unlock"),
        ("r2 r2 r2 w2 w2 w2", "six", "unlock"),
    ],
)
def test_bonuses(thrown, combination, bonus):
    assert bonuses(dice(thrown))[combination] == bonus


@pytest.mark.parametrize(
    ("stage", "rows"),
    [
        (1, ["", "core1 arms1", "head2 arms2", "legs2 core2", "core2", "core2"]),
        (2, ["head1 arms1 legs1 core1", "legs2 core2", "core3 arms3", "head2 arms3", "core2+head1", "core4"]),
        (3, ["head1 arms1 legs1 core1", "core2 arms2", "head2 arms2", "legs3 core3", "core3+head1", "core5"]),
    ],
)
def test_every_row_of_mecha_damage(stage, rows):
    def taken(row, part=None):
        table = Table(stage, mood="calm").fate(enemy=(1, 1 + row)).offered("part", part)
        return "+".join(f"{hit['part']}{hit['points']}" for hit in table.told("damage"))

    for row, expected in enumerate(rows):
        assert " ".join(taken(row, hit[:4]) for hit in expected.split() or [""]) == expected


@pytest.mark.parametrize(("enemy", "core"), [((1, 4), 8), ((1, 5), 7)])
def test_damage_with_no_part_left_goes_to_the_core(enemy, core):
    assert Table(2).edit(head=0, arms=0).fate(enemy=enemy).parts == (0, 0, 6, core)


@pytest.mark.parametrize(
    ("changes", "enemy", "row"),
    [({"bonus": "lower-row"}, (2, 2), 0), ({"mood": "moribund"}, (1, 3), 1), ({"mood": "raged"}, (1, 6), 5)],
)
def test_the_row_is_shifted_and_clamped(changes, enemy, row):
    assert Table(**changes).fate(enemy=enemy).told("row")[0]["row"] == row


def test_row_4_bars_using_abilities_but_not_gaining_them():
    table = Table().edit(a1="crossed", b1="crossed").fate(enemy=(1, 5), black=3, slot="ability")
    table.offered("shape").say("c1").throw(red=11, white=3)
    assert (table.state.turn, table.state.mecha.uses) == (2, ("flip",))


@pytest.mark.parametrize(
    ("bonus", "core", "sums"),
    [("", 8, [2, 7]), ("spare-city", 8, []), ("spare-mecha", 10, [7]), ("stun", 10, [])],
)
def test_what_each_bonus_spares_of_row_5(bonus, core, sums):
    table = Table(bonus=bonus).fate(enemy=(1, 6))
    if table.request == Roll({"city": 2}):
        table.throw(city=11)
    table.to_attack()
    assert (table.parts[-1], [event["sum"] for event in table.told("city")]) == (core, sums)
    assert bool(table.state.filled) == bool(sums)


def test_a_shape_touches_the_last_stays_on_the_map_and_overlaps_nothing():
    table = Table(filled=city.named(["a7"])).fate(enemy=(1, 2)).offered("part")
    assert set(table.request.options) == {"a4.a5", "a5.b5", "b5.b6", "b6.b7", "b6.c6"}


def test_a_shape_that_cannot_be_drawn_loses():
    table = Table(filled=city.named(["a5", "b6", "a7"])).fate()
    assert (table.request, table.state.outcome) == (End("lost", 0), "city")


def test_on_paper_the_players_report_zones_or_no_room():
    table = Table(city="paper").fate().say("lab+reactor").miss().fate()
    assert table.request.options == ("clear", "power-plant", "no-room")
    assert table.say("clear").state.damaged == ("lab", "reactor")
    assert table.miss().fate().say("no-room").state.outcome == "city"


@pytest.mark.parametrize(
    ("damaged", "head", "slots"),
    [
        ((), 4, "ability extra reroll"),
        (("lab",), 4, "extra reroll"),
        ((), 0, "extra reroll"),
        (("power-plant",), 4, "ability"),
        (("lab", "power-plant"), 4, "unused"),
    ],
)
def test_the_black_dies_slots(damaged, head, slots):
    options = Table(damaged=damaged).edit(head=head).throw(red=11, white=11, black=5).request.options
    assert " ".join(it.removeprefix("black.") for it in options if "black" in it) == slots


def test_the_ability_slot_needs_a_box_of_that_value():
    assert "black.ability" not in Table().edit(c3="crossed").throw(red=11, white=11, black=5).request.options


@pytest.mark.parametrize(("lost", "pool"), [("arms", {"red": 2}), ("legs", {"white": 1})])
def test_a_lost_limb_takes_its_colour(lost, pool):
    assert Table().edit(**{lost: 0}).fate().to_attack().request == Roll(pool)


def test_with_no_limbs_there_is_no_attack():
    assert Table().edit(arms=0, legs=0).fate().to_attack().state.turn == 2


def test_equal_dice_give_four_of_any_colours():
    assert Table().fate(own=(2, 2)).offered("shape").request.options == (
        "4r0w",
        "3r1w",
        "2r2w",
        "1r3w",
        "0r4w",
    )


@pytest.mark.parametrize(
    ("own", "black", "damaged", "count"),
    [((6, 6), 1, (), 2), ((6, 6), 6, (), 3), ((1, 2), 6, (), 1), ((1, 2), 1, ("lab", "power-plant"), 1)],
)
def test_overload_counts_sixes_and_an_unused_black_even_under_a_stun(own, black, damaged, count):
    table = Table(bonus="stun", damaged=damaged).fate(own, black=black, slot="reroll").miss().offered("part")
    assert table.told("overload")[0]["count"] == count
    assert table.parts == ({1: 3, 2: 3, 3: 1}[count], 6, 6, 10)


def test_overload_on_tails_draws_a_shape():
    table = Table(coin="tails").fate(own=(6, 6)).miss().offered("shape")
    assert ([event["shape"] for event in table.told("shape")], table.state.coin) == (["#", "##"], "heads")


def test_victory_comes_before_overload_and_scores_the_boxes_left():
    table = Table(life=1).edit(core=1).fate(own=(6, 5)).to_attack().throw(red=22, white=1).say("strike.pair")
    assert (table.request, table.told("overload")) == (End("won", 17), [])


def test_an_eliminated_pilots_turn_stops_and_the_rest_play_on():
    table = Table(pilots=2).edit(core=2).fate(enemy=(1, 6))
    assert (table.state.pilot, table.told("city")) == (2, [])
    assert table.fate().miss().state.pilot == 2
    assert Table().edit(core=2).fate(enemy=(1, 6)).state.outcome == "pilots"


def test_a_black_six_overloads_on_any_slot_but_abilities():
    assert [Fate(black=6, slot=it).overload for it in ("ability", "extra", "reroll", "unused")] == [
        0,
        1,
        1,
        1,
    ]


def test_an_ability_from_six_dice_goes_at_once_to_the_pilot_who_struck():
    table = Table(pilots=2).fate(own=(1, 6)).to_attack().throw(red=123, white=456)
    table.say("strike.long-straight", "column-2", "head")
    assert ([mecha.uses for mecha in table.state.mechas], table.request.dice["black"]) == ([("set",), ()], 1)


def test_the_reactor_allows_four_more_turns():
    table = Table(pilots=2, threatened=("reactor",))
    while not table.state.outcome:
        table.fate().miss()
    assert (table.state.turn, table.state.outcome) == (5, "reactor")


def test_a_head_start_is_a_box_for_each_player_and_completes_no_line():
    state = RULES.start({"pilots": "3"})
    for box in ("a1", "b1"):
        state, _ = RULES.answer(state, box)
    assert "c1" not in RULES.request(state).options
    state, _ = RULES.answer(state, "a2")
    assert (state.pilot, RULES.request(state).about) == (2, "head-start")


def test_the_monsters_states_follow_its_life():
    assert [STARTERS[2].mood_at(life) for life in (24, 9, 8)] == ["calm", "calm", "panic"]
    moods = [STARTERS[3].mood_at(life) for life in (13, 12, 9, 8, 5, 4)]
    assert moods == ["raged", "wounded", "wounded", "moribund", "moribund", "execute"]


def test_a_state_is_read_at_the_start_of_the_turn():
    table = Table(2, life=9).fate(own=(6, 5)).to_attack().throw(red=22, white=1).say("strike.pair")
    assert table.state.mood == "calm"
    assert table.offered("part").state.mood == "panic"
    assert table.fate(enemy=(3, 3)).to_attack().told("city")[-1]["shape"] == "###/##."


def test_a_wounded_monster_fixes_the_order_of_colours():
    table = Table(3, mood="wounded").throw(red=12, white=34, black=5)
    assert table.request.options == ("red.1", "red.2")
    assert table.say("red.1").throw(white=34, black=5).request.options == ("white.3", "white.4")


@pytest.mark.parametrize(
    ("red", "white", "strike", "life"), [(222, 45, "three", 4), (123, 45, "straight", 0)]
)
def test_only_four_alike_or_better_executes(red, white, strike, life):
    table = Table(3, life=4, mood="execute").fate(own=(5, 1)).to_attack().throw(red=red, white=white)
    assert table.say(f"strike.{strike}").state.life == life


def test_each_ability_keeps_to_its_colour_and_the_faces_of_a_die():
    table = Table().edit(flip=1, red_step=1, white_step=1).fate().to_attack().throw(red=66, white=2)
    moves = {"flip.r6.1", "flip.w2.5", "red-step.r6.5", "white-step.w2.1", "white-step.w2.3"}
    assert set(table.request.options) == {"strike.pair", *moves}
    assert table.edit(set=1).say("set.w2.6").told("ability")[0]["face"] == 6


def test_every_edit_leaves_a_position_that_can_be_saved_and_played():
    state = example().state
    for key, (_, values) in edits.editable(state).items():
        for value in (values[0], values[-1]):
            after = edits.edited(state, key, value)
            assert after.outcome or edits.editable(after)[key][0] == value
            assert RULES.from_json(RULES.to_json(after)) == after
    with pytest.raises(RulesError, match="cannot be set"):
        edits.edited(state, "monster.life", "31")


def test_the_countdown_is_edited_only_once_a_turn_has_begun():
    assert "city.turns" not in edits.editable(edits.edited(RULES.start({}), "city.reactor", "damaged"))
    last = edits.edited(edits.edited(Table().state, "city.reactor", "damaged"), "city.turns", "1")
    assert Table(last_turn=last.last_turn).fate().miss().state.outcome == "reactor"


@pytest.mark.parametrize("setup", [{"stage": "4"}, {"pilots": "0"}, {"city": "moon"}])
def test_a_wrong_setup_is_named(setup):
    with pytest.raises(RulesError, match=f"{next(iter(setup))} is .*: expected"):
        RULES.start(setup)


@pytest.mark.parametrize("damage", [{"stage": 7}, {"pilot": 2}, {"mechas": None}, {"coin": "edge"}])
def test_a_damaged_position_is_refused(damage):
    with pytest.raises(RulesError, match="not a position"):
        RULES.from_json(RULES.to_json(example().state) | damage)


def test_the_plain_pilot_beats_one_that_chooses_at_random():
    def wins(choose):
        ends = (played_out(RULES, RULES.start({"stage": "3"}), choose, Random(n))[1] for n in range(6))
        return sum(end.result == "won" for end in ends)

    rng = Random(0)
    assert wins(pilot.choose) > wins(lambda state, choice: rng.choice(choice.options))
