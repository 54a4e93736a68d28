"""The reader of a player's own content."""

import json

import pytest

from tableside_rules.content import MOST_CHARACTERS, ContentError, Entry
from tableside_rules.mecha_squad import MechaSquad
from tableside_rules.mobile_frame_zero import MobileFrameZero
from tableside_rules.necromunda import Necromunda
from tableside_rules.paper_mech import PaperMech
from tableside_rules.space_infantry import SpaceInfantry


def troll(**values):
    top = Entry.of(json.dumps({"Monsters": {"Cave_Troll": values}})).table("monsters")
    [(key, entry)] = top["monsters"].named(most=2).items()
    given = entry.table("name", "hit-points", "size", "bites", "flies")
    return (
        key,
        given["name"].name(12, default="Troll"),
        given["hit-points"].number(1, 9, default=3),
        given["size"].word(("small", "Very Large"), default="small"),
        [bite.number(1, 6) for bite in given["bites"].items(most=2, least=0)],
        given["flies"].flag(default=False),
    )


def test_what_is_left_out_takes_its_default():
    assert troll() == ("cave-troll", "Troll", 3, "small", [], False)
    assert Entry.of("").table("monsters")["monsters"].named(most=1) == {}


def test_any_spelling_reads_like_the_clean_one():
    typed = {
        "NAME": " Zoë\u2019s  Pet",
        "Hit Points": "7",
        "size": "very_large",
        "bites": 2.0,
        "Flies": "Yes",
    }
    assert troll(**typed) == ("cave-troll", "Zoë's Pet", 7, "Very Large", [2], True)
    assert list(Entry("enemies", {"b": 1, "WingShield": 2}).named(2, known=("B", "wing-shield"))) == [
        "B",
        "wing-shield",
    ]


def test_tables_that_differ_only_in_spelling_are_one():
    def monsters(second):
        top = Entry("", {"Monsters": {"orc": {"size": 1}}, "monsters": second}).table("monsters")
        return {key: entry.value for key, entry in top["monsters"].named(most=2).items()}

    assert monsters({"imp": {}, "Orc": {"bites": 2}}) == {"orc": {"size": 1, "bites": 2}, "imp": {}}
    with pytest.raises(ContentError, match=r"monsters\.orc\.size is given twice"):
        monsters({"orc": {"size": 2}})


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"hitpoint": 1}, "hitpoint is unknown: did you mean hit-points?"),
        ({"zzz": 1}, "zzz is unknown: expected name, hit-points, size, bites or flies"),
        ({"size": "small", "Size": "small"}, "Size is given twice, also as Monsters.Cave_Troll.size"),
        ({"hit-points": 10}, "hit-points is 10: expected a whole number from 1 to 9"),
        ({"hit-points": True}, "hit-points is true: expected a whole number"),
        ({"hit-points": 2.5}, "hit-points is 2.5: expected a whole number"),
        ({"size": "smal"}, 'size is "smal": expected small or Very Large; did you mean small?'),
        ({"bites": [1, 2, 3]}, "bites is a list of 3: expected a list of 0 to 2"),
        ({"bites": [1, {}]}, "bites.2 is a table: expected a whole number from 1 to 6"),
        ({"flies": 3}, "flies is 3: expected true or false"),
        ({"name": "\u9f8d\x1b"}, 'name is "\u9f8d?": expected a name in quotes, of at most 12 letters'),
        ({"name": "x" * 13}, 'name is "xxxxxxxxxxxxx": expected a name'),
    ],
)
def test_a_mistake_names_its_key_and_what_is_expected(values, message):
    with pytest.raises(ContentError) as refusal:
        troll(**values)
    assert str(refusal.value).startswith(f"Monsters.Cave_Troll.{message}")


def test_limits_and_missing_values():
    with pytest.raises(ContentError, match="m has 3 entries: expected at most 2"):
        Entry("m", dict.fromkeys("abc", 1)).named(most=2)
    with pytest.raises(ContentError, match="cannot be a key"):
        Entry("m", {"a,b": 1}).named(most=2)
    with pytest.raises(ContentError, match="armour is missing: expected a whole number from 1 to 5"):
        Entry("armour").number(1, 5)
    with pytest.raises(ContentError, match="shorten it"):
        Entry.of(" " * (MOST_CHARACTERS + 1))


@pytest.mark.parametrize("rules", [PaperMech, MechaSquad, SpaceInfantry, MobileFrameZero, Necromunda])
def test_every_games_file_may_state_its_version(rules):
    def first_request(**file):
        return rules().request(rules().start({"content": json.dumps(file)}))

    assert first_request(version=1) == first_request(Version="1") == first_request()
    with pytest.raises(ContentError, match="version is 2: expected 1; a later file needs a newer Tableside"):
        first_request(version=2)
