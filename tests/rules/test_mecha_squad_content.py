"""A player's own figures for Mecha Squad."""

import json
import re
import tomllib
from pathlib import Path

import pytest

from tableside_rules.content import ContentError
from tableside_rules.mecha_squad import MechaSquad
from tableside_rules.mecha_squad.tables import STARTERS

RULES = MechaSquad()
MANUAL = Path(__file__).parents[2] / "docs" / "mecha-squad.md"


def start(toml, stage=1):
    return RULES.start({"content": json.dumps(tomllib.loads(toml)), "stage": str(stage)})


def test_the_manuals_example_changes_what_it_names_and_a_save_keeps_it():
    (example,) = re.findall(r"```toml\n(.*?)```", MANUAL.read_text(), re.DOTALL)
    first, second = (RULES.from_json(RULES.to_json(start(example, stage))).sheet for stage in (1, 2))
    assert (first.life, second.moods) == (30, {"calm": 20, "panic": 10})
    assert (first.parts["core"], second.parts["core"], second.parts["head"]) == (8, 8, 4)
    assert (second.pools[1], second.damage["four"], second.shapes[7]) == ((2, 2), 6, "##/##/#.")
    assert second.grid.rewards["row-2"] == ("reroll", "reroll")
    assert (first.city, len(second.city.rows)) == (STARTERS[1].city, 8)


def test_a_map_and_a_shape_read_as_people_type_them():
    sheet = start('City = ["s . l", "…"]\nPanic = " ## / #. "').sheet
    assert (sheet.city.rows, sheet.panic) == (("S.L", "..."), "##/#.")
    assert start('panic = """\n  # #\n  # .\n"""').sheet.panic == "##/#."


@pytest.mark.parametrize(
    ("toml", "complaint"),
    [
        ("part.core = 3", "part is unknown: did you mean parts"),
        ("parts.core = 0", "parts.core is 0: expected a whole number from 1 to 20"),
        ("pools.1.red = 5", "pools.1.red is 5"),
        ("pools.1.red = 3", "pools.1.white is missing"),
        ("stages.4.life = 3", "stages.4 is unknown"),
        ("stages.3.life = 16", r"stages.3.life is 16: .*\[4, 4, 4, 4\] for raged"),
        ("stages.2.life = [60, 60]", "at most 99 boxes"),
        ('shapes.5 = "#./.#"', "shapes.5 .* joined by their edges"),
        ('shapes.5 = "######"', "up to 5 by 5"),
        ('tails = ["#"]', "tails is a list of 1: expected a list of 3"),
        ('city = ["...", "..."]', "city has 0 starting squares"),
        ('city = ["S..", ".."]', "city.2 .* 3 squares, like the first row"),
        ('city = ["S.?", "..."]', "city.1 .* each a dot or S"),
        ("grid.boxes = [[1, 2], [3]]", "grid.boxes.2 is a list of 1"),
        ("grid.boxes = [[1, 2], [3, 4]]", "grid.rows is missing: expected a list of 2"),
        ('grid.rows = ["flip", "flop", "set"]', "grid.rows.2.1 .* did you mean flip"),
    ],
)
def test_a_mistake_is_named_by_its_key(toml, complaint):
    with pytest.raises(ContentError, match=complaint):
        start(toml)
