"""Space Infantry at the box, by throws and presses."""

import json
from random import Random

import pytest

from tableside_firmware.games.space_infantry import SpaceInfantryGame
from tableside_firmware.screens.panels import Figure, Tracks
from tableside_rules.game import End
from tests.firmware.seat import Seat
from tests.rules.test_space_infantry import combat, play, standing_at

GAME = SpaceInfantryGame()


def seated(state=None, **choices):
    """A new game throws for each unit. test_choosing_with_dice has the whole squad."""
    return Seat(state, game=GAME, **({"setup": {} if state else {"throws": "unit"}} | choices))


def words(screen):
    return [text for _, text in screen.drawn().words]


def test_a_turn_needs_no_press():
    seat = seated()
    assert seat.prompt == ("Pathfinder: Advance 3", "Throw 2", "black + red")
    assert seat.throw("6k 5r").lines == ["RN 6: 2 SL"]
    assert "T1/14 Ridge 2/3" in words(seat.screen)
    assert seat.throw("4k 1r").lines == ["RN 4: 1 SL", "Ridge resolved"]
    assert seat.throw("1k 2r").lines == ["RN 0: no event", "Wreck: 3 SL of Survey?"]
    assert seat.throw("3k 3r").state.attempt == "wreck"


def test_the_next_throw_spends_the_cp_on_offer_unless_down_keeps_it():
    offered = play(GAME.rules.start({}), "command", 3, "pathfinder-1", 5)
    assert seated(offered).lines[-1] == "Spend 1 CP: +1 SL?"
    assert seated(offered).throw("2k 2r").state.levels == {"ridge": 2}
    kept = seated(offered).press("down").throw("2k 2r").state
    assert (kept.levels, kept.cp) == ({"ridge": 1}, 1)


@pytest.mark.parametrize(
    ("state", "resource"),
    [
        (play(standing_at("ridge"), "wreck", 0, "pathfinder-1", 3, 0), "intel"),
        (play(combat("hulk"), 3), "intel"),
        (play(combat("hulk"), 0, 0), "grenades"),
    ],
    ids=["Intel", "ambush", "Grenade"],
)
def test_a_throw_spends_intel_or_a_grenade_only_after_down(state, resource):
    assert seated(state).throw("2k 2r").state.resources[resource] == 2
    assert seated(state).press("down").throw("2k 2r").state.resources[resource] == 1


def test_up_chooses_who_rolls_first():
    assert seated().press("up").prompt[0] == "Leader: Advance 4"


def test_the_enemy_needs_no_press_and_back_reaches_the_wound_that_it_dealt():
    content = {"enemies": {"spitter": {"skills": {"fire": 2}}}}
    last_shot = play(combat("spitter spitter", content=content), 0, 8, "rifle-1", 0)
    seat = seated(last_shot).throw("2k 2r")
    assert seat.state.squad["rifle-1"].wounds
    assert any(line.hurts for line in seat.screen.lines)
    while seat.state.squad["rifle-1"].wounds:
        seat.press("back")
    assert seat.press("down ok").state.squad["leader-1"].wounds
    assert seated(last_shot, wait_for_enemy=True).throw("2k 2r").prompt[:2] == (
        "Spitter A: Fire 2",
        "OK: roll",
    )
    assert seated(last_shot, box_rolls="nothing").throw("2k 2r").prompt[:2] == (
        "Spitter A: Fire 2",
        "Throw 2",
    )


def test_with_one_colour_the_second_die_is_asked_for_only_if_it_matters():
    seat = seated(dice={"white": 2})
    assert seat.throw("4").lines == ["RN 4: 1 SL"]
    assert seat.throw("6").prompt == ("Leader: Advance 4", "Throw 1", "Red die")
    assert seat.throw("2").lines[0] == "RN 8: 2 SL"


def test_a_misread_die_is_corrected_from_the_log():
    seat = seated().throw("2k 5r").throw("4k 4r").press("hold-back up")
    assert seat.screen.rows[:2] == ["Black 2, red 5: RN 2", "Pathfinder, Advance 3: 0 SL"]
    assert seat.press("ok up ok ok").state.levels == {"ridge": 2}


def test_dice_only_shows_the_levels_at_every_skill():
    seat = seated(setup={"mission": "bare"}).throw("6k 1r")
    assert seat.lines == ["RN 7", "Skill 2: 3 SL", "Skill 3: 2 SL", "Skill 4-7: 1 SL"]
    assert seat.press("down ok").state.turn == 2
    assert seat.press("down down ok").main == "Mission won"


def test_the_set_up_screen_owns_up_to_its_starter_data():
    seat = seated().menu("New game")
    assert seat.screen.note == "Starter data, house rules"
    assert seat.press("down down down ok up").screen.note == "The rest: 3 MedKits"


def test_the_set_up_screen_warns_of_a_skill_that_the_squad_lacks():
    content = {"squads": {"pair": {"units": ["leader", "pathfinder"]}}}
    assert GAME.setup_note({"content": json.dumps(content)}, None) == "Nobody has Tech"


def test_the_edit_menu_sets_hit_points():
    seat = seated().menu("Edit the game").menu("Squad HP").press("ok down ok back back back")
    assert seat.lines == ["Leader: 1 HP"]
    assert seat.press("hold-back").screen.rows == ["Leader set to 1 HP"]


def test_the_browser_has_both_sides_and_the_map():
    enemy, squad, chart, _ = GAME.panels(play(combat("spitter"), 0, 8, "rifle-1", 3))
    assert isinstance(enemy, Tracks)
    assert (enemy.rows[0].groups, len(squad.rows)) == ([[True, False]], 2)
    assert isinstance(chart, Figure)
    assert {"Relay, goal", "Depot, cache", "Survey 0/3, 5+/A"} <= {shape.words for shape in chart.shapes}


def test_a_player_who_takes_every_default_hardly_presses():
    seat, rng, presses = seated(), Random(0), 0
    while not isinstance(seat.timeline.request, End):
        if seat.main == "Throw 2":
            seat.throw(f"{rng.randint(1, 6)}k {rng.randint(1, 6)}r")
        else:
            seat.press("ok")
            presses += 1
    assert presses <= seat.state.turn / 2


def widest_content(rng):
    """Every name and number as wide as a file may make it."""
    name, skill = "W" * 10, "w" * 10
    skills = {"fire": 1, "melee": 2, skill: 1}
    cards = {
        f"u{n}": {"name": name, "hp": 3 + 3 * n, "armour": 7 * (n == 1), "skills": skills} for n in range(3)
    }
    nodes = {"n0": {"name": name}}
    for n in range(1, 24):
        node = {
            "name": name,
            "skill": skill,
            "levels": 20,
            "event": "4+/A",
            "links": [f"n{rng.randrange(n)}"],
        }
        nodes[f"n{n}"] = node | {"cache": dict.fromkeys(("medkits", "grenades", "intel"), 9)}
    units = {key: card | {"skills": skills | {"command": 1}} for key, card in cards.items()}
    return {
        "units": units,
        "enemies": {key: card | {"skills": {"fire": 4, "melee": 3}} for key, card in cards.items()},
        "squads": {"s": {"name": name, "units": [*cards, *cards, "u0", "u1"]}},
        "races": {"r": {"presence": {"a": {"0-8": [*cards, *cards, "u0", "u1"]}}}},
        "missions": {"m": {"name": name, "race": "r", "turns": 60, "nodes": nodes, "goals": ["n22", "n23"]}},
        "rules": {"resources": 20},
    }


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 4))])
def test_nothing_is_clipped_with_the_widest_names(seed):
    rng = Random(seed)
    setup = {"content": json.dumps(widest_content(rng))}
    seat = seated(setup=setup, seed=seed, box_rolls=("dull", "nothing", "everything", "enemy")[seed % 4])
    glances = [
        "hold-up down back",
        "hold-back back",
        "back",
        "hold-ok down down down ok down ok back back back",
    ]
    for _ in range(150 if seed else 40):
        for key in rng.choice(["", "down", "down down", "up", rng.choice(glances)]).split():
            assert seat.press(key).screen.drawn().clipped == [], seat.screen
        dice = f"{rng.randint(1, 6)}k {rng.randint(1, 6)}r"
        screen = (seat.throw(dice) if seat.main == "Throw 2" else seat.press("ok")).screen
        assert screen.drawn().clipped == [], screen
        seat.box.context.dialogs[-1].back_to_play()
