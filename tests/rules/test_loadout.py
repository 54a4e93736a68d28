import pytest

from tableside_rules import RulesError
from tableside_rules.paper_mech.loadout import STANDARD
from tests.rules.positions import RULES


def loadout(text):
    return RULES.start({"loadout": text}).loadout


@pytest.mark.parametrize(
    ("text", "weight", "penalty"),
    [
        (STANDARD, 12, 0),
        ("wing-shield,wing-shield,machine-gun,fist,3,3", 5, 0),
        ("wing-shield,missile,laser,fist,5,5", 13, 1),
        ("disruptor,missile,laser,fist,5,5", 14, 1),
        ("rifle,missile,laser,fist,5,5", 15, 2),
    ],
)
def test_every_two_over_twelve_or_part_of_two_adds_one(text, weight, penalty):
    assert (loadout(text).weight, loadout(text).time_penalty) == (weight, penalty)


def test_case_and_spacing_do_not_matter():
    assert loadout(" Wing Shield, MISSILE ,laser,fist, 5, 4,").text == STANDARD


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "wing-shield,missle,laser,fist,5,4",
            "unknown weapon 'missle' on the right shoulder: did you mean missile",
        ),
        ("wing-shield,banana,laser,fist,5,4", "unknown weapon 'banana' .* choose from missile, rifle"),
        ("fist,missile,laser,fist,5,4", "fist does not fit the left shoulder"),
        ("wing-shield,missile,laser,fist,6,4", "torso armour is '6': it must be 3, 4 or 5"),
        ("wing-shield,missile,laser,fist,5", "six things"),
    ],
)
def test_a_mistake_is_named(text, message):
    with pytest.raises(RulesError, match=message):
        loadout(text)
