"""Whole games by a player who sees only the OLED, checked by a referee."""

from collections import Counter
from functools import partial

import pytest

from tableside_vision.sheets.layout import layouts
from tests.firmware.lit_tabletop import LitTabletop
from tests.firmware.refereed import sit_down
from tools.soak_games.hard_colours import LIKE_COLOURS, glare_on_radar
from tools.soak_games.referee import Foul
from tools.soak_games.rule_book import rule_book


def test_a_careful_player_has_half_the_books_work_and_no_press_for_the_enemy():
    _, _, simulated, referee = sit_down(7)
    simulated.play(referee.check)
    assert referee.state.wave == 4
    assert all(referee.choices[kind] for kind in ("haste", "target", "declined move"))
    assert Counter(simulated.counts).total() <= 0.55 * rule_book(referee.turns).total()
    assert simulated.counts["presses"] <= 25
    assert simulated.counts["presses for the enemy"] == 0
    assert simulated.misreadings == []


@pytest.mark.parametrize(("seed", "cubes"), [(1, "radar"), (2, "radar"), (3, "all")])
@pytest.mark.slow
def test_a_clumsy_player_is_put_right_every_time(seed, cubes):
    box, _, simulated, referee = sit_down(seed, clumsy=0.1, cubes=cubes)
    simulated.play(referee.check)
    assert box.context.match.over
    assert simulated.counts["slips"] >= 3
    assert simulated.misreadings == []


@pytest.mark.parametrize(
    ("seed", "cubes"), [(1, "radar"), (2, "radar"), (3, "radar"), (5, "all"), (7, "all")]
)
@pytest.mark.slow
def test_every_cube_keeps_its_owner_through_glare_and_like_colours(seed, cubes):
    top = partial(LitTabletop, glare=glare_on_radar(layouts()["paper-mech-1.7"], seed), seed=seed)
    box, _, simulated, referee = sit_down(seed, 0.04, top, LIKE_COLOURS[seed % 3], cubes=cubes)
    simulated.play(referee.check)
    assert box.context.match.over
    assert simulated.misreadings == []


def test_the_referee_catches_a_cube_given_to_the_wrong_owner():
    _, tabletop, simulated, referee = sit_down(7)
    simulated.sit_down()
    while len({space for _, space in tabletop.cubes if space.startswith("radar.")}) < 2:
        simulated.player.act()
        referee.check()
    other = {"blue": "green", "green": "blue"}
    tabletop.cubes = [(other.get(colour, colour), space) for colour, space in tabletop.cubes]  # unseen
    with pytest.raises(Foul, match=r"the box took green on radar.* for blue"):
        referee.check()


def test_the_referee_catches_a_misread_die(mocker):
    _, tabletop, simulated, referee = sit_down(1)
    throw = tabletop.throw
    mocker.patch.object(tabletop, "throw", lambda dice, _: throw([(7 - value, c) for value, c in dice]))
    with pytest.raises(Foul, match="wave: the box played"):
        simulated.play(referee.check)


def test_the_referee_catches_a_choice_that_the_player_did_not_make():
    box, _, simulated, referee = sit_down(1)
    simulated.sit_down()
    while simulated.shown.caption != "Your action":
        simulated.player.act()
    box.context.match.take(box.context.match.prompt.default)
    with pytest.raises(Foul, match="action: the box played"):
        referee.check()


def test_a_throw_that_goes_unseen_after_a_muddle_is_not_believed_played(mocker):
    box, tabletop, simulated, _ = sit_down(1)
    simulated.sit_down()
    box.context.dialogs[-1].muddle(True)
    mocker.patch.object(tabletop, "throw", side_effect=lambda *_: tabletop.clear())
    simulated.throw(meaning := mocker.Mock())
    assert not meaning.called
    assert simulated.counts["questions"] == 1
