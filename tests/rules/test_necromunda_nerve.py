from random import Random

import pytest

from tableside_rules.game import Choice, End
from tableside_rules.necromunda import nerve, pilot
from tableside_rules.simulation import played_out
from tests.rules.gangs import RULES, Table, fighter, tough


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
