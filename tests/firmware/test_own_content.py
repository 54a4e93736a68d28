"""A player's own tables, from their file to the game and its save."""

import json
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from tableside_firmware.cli import tableside

MANUAL = (Path(__file__).parents[2] / "docs" / "own-content.md").read_text()
EXAMPLE = re.search(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1]
WALKER_ENTERS = '{"wave": [1]}\n{"enemy-attack": [1], "position": [3]}\n'
RAILGUN = "wing-shield,railgun,laser,fist,4,4"


@pytest.fixture
def mine(tmp_path):
    (path := tmp_path / "mine.toml").write_text(EXAMPLE)
    return path


def play(*options, typed=WALKER_ENTERS):
    return CliRunner().invoke(tableside, ["play", "paper-mech", "--json", *map(str, options)], input=typed)


def last(run):
    return json.loads(run.stdout.splitlines()[-1])


def test_the_manuals_example_is_played(mine):
    typed = WALKER_ENTERS + '"right-shoulder.1"\n"continue"\n"continue"\n{"attack": [3, 2]}\n'
    [walker] = last(play("--content", mine, "--loadout", RAILGUN, typed=typed))["state"]["enemies"]
    assert walker == {"code": "W", "space": "radar.3L", "attack": 1, "time": 2, "damage": 1}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_notepads_file_reads_like_a_clean_one(mine, encoding):
    clean = play("--content", mine, "--loadout", RAILGUN).stdout
    typed = (
        EXAMPLE.replace("enemies.W", "Enemies.w").replace("railgun]", "RAILGUN]").replace("armour", "Armour")
    )
    mine.write_text(typed.replace('"long"', "\u201cLong\u201d"), encoding, newline="\r\n")
    assert play("--content", mine, "--loadout", RAILGUN).stdout == clean
    assert "Cannon" in clean


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ('range = "long", power', 'range = "lng", power', re.search(r"mine\.toml: (.*)", MANUAL)[1]),
        ("armour = 5", "armor = 5", "enemies.T.armor is unknown: did you mean armour?"),
        ("armour = 3\n", "", "enemies.W.armour is missing: expected a whole number from 1 to 5"),
        ('"W H T"', '"W H Z"', 'waves.5.tokens is "W H Z": expected 1 to 6 different letters from A B F H'),
        ("waves.5", "waves.7", "waves.7 is no wave: expected a number from 1 to 5"),
        ('"Walker"', "Walker", "line 2 (name = Walker) is not TOML"),
    ],
)
def test_a_mistake_is_named_by_file_key_and_expected_value(mine, right, wrong, message):
    mine.write_text(EXAMPLE.replace(right, wrong))
    refused = play("--content", mine)
    assert (refused.exit_code, refused.stdout) == (2, "")
    assert f"{mine}: {message}" in refused.stderr


def test_a_save_keeps_its_tables_when_the_file_has_gone(mine, tmp_path):
    save = tmp_path / "game.sqlite"
    before = last(play("--content", mine, "--save", save))
    mine.unlink()
    assert last(play("--save", save, typed=""))["state"] == before["state"]
    typed = '"right-shoulder.3"\n' + '"continue"\n' * 3
    assert last(play("--save", save, typed=typed))["events"][0]["attack"] == "Cannon"


def test_simulate_compares_it_with_the_standard_game_in_either_edition(mine):
    arguments = ["simulate", "--content", mine, "--edition=1.5", "--edition=1.6", "--standard", "--games=3"]
    report = json.loads(CliRunner().invoke(tableside, [*map(str, arguments), "--jobs=1", "--json"]).stdout)
    assert [each["games"] for each in report["setups"]] == [3, 3, 3]
    assert "Stalemate" not in report["lost_in"]


def test_the_box_reads_the_file_in_its_home_and_a_begun_game_outlasts_a_mistake_there(rig):
    rig.home.mkdir()
    (file := rig.home / "paper-mech.toml").write_text(EXAMPLE)
    rig.switch_on(camera=False).press("ok ok")
    file.write_text(EXAMPLE.replace("armour = 5", "armour = 6"))
    assert "paper-mech.toml: enemies.T.armour is 6" in " ".join(rig.switch_on(camera=False).says)
    assert rig.press("ok ok").box.context.match.timeline.state.edition.enemies["T"].armour == 5
