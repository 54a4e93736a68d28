import json
import re
import tomllib
from pathlib import Path

import pytest

from tableside_rules.content import ContentError
from tableside_rules.game import RulesError
from tableside_rules.necromunda import Necromunda

RULES = Necromunda()
MANUAL = (Path(__file__).parents[2] / "docs" / "necromunda.md").read_text()
EXAMPLE = re.search(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1]
FIGHTER = '[gangs.own.fighters.one]\nprofile = "4 3 3 3 3 1 3 1 7"\n'


def start(text, **setup):
    return RULES.start({"content": json.dumps(tomllib.loads(text)), **setup})


def test_the_manuals_example_faces_a_starter_gang_and_is_kept_in_the_save():
    state = start(EXAMPLE)
    chief, lasgun = state["a1"].profile, state["a2"].weapon("lasgun")
    assert [gang.name for gang in state.scenario.gangs.values()] == ["Rats", "Ash"]
    assert (chief.name, chief.leader, chief.bs, chief.armour, chief.weapons[1].boost) == (
        "Chief",
        True,
        4,
        6,
        1,
    )
    assert (lasgun.ranges, lasgun.ammo) == ((9, 20), 2)
    assert RULES.from_json(RULES.to_json(state)) == state


def test_the_manual_has_the_starter_profiles():
    for fighter in RULES.start({}).gang("a"):
        figures = (
            getattr(fighter.profile, name) for name in ("m", "ws", "bs", "s", "t", "w", "i", "a", "ld")
        )
        assert re.search(rf"\| {fighter.profile.name[:4]}.* \| {' '.join(map(str, figures))} \|", MANUAL)


def test_a_roster_reads_as_people_write_it():
    typed = """
        [Weapons."Bolt Pistol"]
        name = "Bolter"
        Kind = "Pistol"
        range = '8"/16"'
        to_hit = "+2, 0"
        strength = "4"
        damage = "D3"
        [gangs.Own.fighters.One]
        profile = [4, 3, 3, 3, 3, 1, 3, 1, 7]
        weapons = "bolt_pistol"
        armour = "5+"
    """
    fighter = start(typed)["a1"]
    gun = fighter.weapon("bolt-pistol")
    assert (gun.ranges, gun.to_hit, gun.damage, gun.ammo, fighter.profile.armour) == (
        (8, 16),
        (2, 0),
        "d3",
        6,
        5,
    )


def test_changing_a_starter_weapon_keeps_the_rest_of_it_and_arms_the_starter_gangs():
    rifle = start('[weapons.rifle]\nammo = "2+"')["b2"].weapon("rifle")
    assert (rifle.ammo, rifle.ranges, rifle.save) == (2, (10, 22), -1)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[weapons.club]\nkind = "close"\nstrength = -1', "weapons.club.strength is -1"),
        ("[gangs.own]", "gangs.own.fighters is missing: expected a fighter"),
        (FIGHTER.replace(" 7", ""), "gangs.own.fighters.one.profile is a list of 8: expected a list of 9"),
        (FIGHTER.replace(" 7", " 11"), "gangs.own.fighters.one.profile.Ld is"),
        (FIGHTER + 'weapons = ["riffle"]', "did you mean rifle?"),
        (FIGHTER.replace("one", "much-too-long"), "much-too-long.name is missing"),
        (FIGHTER + FIGHTER.replace("one", "two") + 'name = "One"', "two fighters named One"),
        ("leader = true\n".join([FIGHTER, FIGHTER.replace("one", "two"), ""]), "keep one leader"),
        ("".join(FIGHTER.replace("one", f"f{n}") for n in range(15)), "has 15 entries: expected at most 14"),
        ('[weapons.axe]\nkind = "close"\nammo = 4', "weapons.axe.ammo means nothing"),
        ('[weapons.gun]\nkind = "basic"\nrange = [12, 6]', "weapons.gun.range.2 is 6"),
        ('[weapons.gun]\nkind = "basic"\nrange = [6, 12]\nstrength = 3', "weapons.gun.ammo is missing"),
    ],
    ids=lambda each: each[:30],
)
def test_a_mistake_is_named_by_its_key(text, message):
    with pytest.raises(ContentError, match=re.escape(message)):
        start(text)


def test_a_side_that_is_not_named_takes_a_gang_that_is_free():
    assert [gang.key for gang in RULES.start({"gang-b": "Ash"}).scenario.gangs.values()] == ["bilge", "ash"]
    with pytest.raises(RulesError, match="gang-a is 'rats': choose from ash, bilge"):
        RULES.start({"gang-a": "rats"})
