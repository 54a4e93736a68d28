"""Settings and tables as people's editors save and name them."""

import pytest

from tableside_firmware.inputs import Order
from tableside_firmware.screens.prompt import PromptScreen
from tableside_firmware.storage.content import with_content, with_home_content
from tableside_firmware.storage.files import decoded
from tableside_firmware.storage.settings import SettingsFile
from tests.firmware.browser import Browser
from tests.firmware.seat import GAME

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1252"]
TANK = "[enemies.T]\nname = {}\n"


def tank(setup):
    return GAME.rules.start(setup).edition.enemies["T"].name


def own(tmp_path, name, encoding="utf-8"):
    (path := tmp_path / "mine.toml").write_text(TANK.format(name), encoding)
    return with_content(GAME, {}, path)


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_change_from_the_menu_keeps_the_accents_in_the_settings(tmp_path, encoding):
    comment = "# Für Zoë \u2013 à côté du poêle, 5 €\n"
    (path := tmp_path / "settings.toml").write_text(f"{comment}odds = true\n", encoding)
    SettingsFile.load(path).change(odds=False)
    assert path.read_text("utf-8") == f"{comment}odds = false\n"


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("name", ["Géant", "Großer", "Ærø", "É", "ÀÉÎÕÜ ñçß", "Œil d'Ångström"[:12]])
def test_a_name_keeps_its_letters(tmp_path, name, encoding):
    assert tank(own(tmp_path, f'"{name}"', encoding)) == name


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("\u2018Brute\u2019", "Brute"),
        ("\u2018King\u2019s Own\u2019\t# it\u2019s big", "King's Own"),
        ("'Brute\u2019", "Brute"),
        ('"A \u2018B\u2019."', "A 'B'."),
        ('"Танк"', "Танк"),
        ('"Ge\u0301ant"', "Géant"),
    ],
)
def test_any_quotes_and_alphabet_will_do(tmp_path, typed, name):
    assert tank(own(tmp_path, typed)) == name


def test_the_oled_spells_a_name_in_its_own_letters():
    assert (
        PromptScreen("Großer Танк", "✓ Géant").drawn().image.tobytes()
        == PromptScreen("Grosser Tank", "✓ Geant").drawn().image.tobytes()
    )


@pytest.mark.parametrize(("name", "printed"), [("Géant", "GÉANT"), ("Łoś", "ŁOŚ"), ("Танк", "TANK")])
def test_the_sheet_has_the_name_as_far_as_its_typeface_goes(tmp_path, name, printed):
    assert f"T · {printed}" in [label.text for label in GAME.sheet(own(tmp_path, f'"{name}"')).labels]


@pytest.mark.parametrize(
    "name", ["Paper-Mech.toml", "paper_mech.toml", "paper-mech.toml.txt", "Paper 'Mech (1).TOML"]
)
def test_tables_are_found_under_any_spelling_of_their_name(tmp_path, name):
    (tmp_path / name).write_text(TANK.format('"Brute"'))
    setup, mistake = with_home_content(GAME, {}, tmp_path)
    assert (tank(setup), mistake) == ("Brute", "")


def test_of_two_such_files_neither_is_guessed_at(tmp_path):
    for name in ("papermech.toml", "paper_mech.toml"):
        (tmp_path / name).write_text(TANK.format('"Brute"'))
    mistake = "paper_mech.toml: there is also papermech.toml: name one of them paper-mech.toml"
    assert with_home_content(GAME, {}, tmp_path) == ({}, mistake)


def test_a_misnamed_settings_file_is_named(site, home, caplog):
    home.mkdir()
    (home / "settings.toml.txt").write_text("odds = false")
    site.switch_on()
    assert "settings.toml.txt is not read" in caplog.text


def test_games_with_own_tables_are_marked_and_counted_apart(site, home):
    def hangar_says_and_a_game_is_resigned():
        site.switch_on().sees(Order({"start": GAME.name, "build": {}})).sees(Order({"resign": True}))
        return Browser(site).post("hangar/try", {"game": GAME.name, "build": {}}).json["tables"]

    assert hangar_says_and_a_game_is_resigned() == "With the standard tables."
    (home / "paper-mech.toml").write_text(TANK.format('"Géant"'), "utf-8")
    assert hangar_says_and_a_game_is_resigned().startswith("With your own tables")
    (home / "paper-mech.toml").write_text(TANK.format("3"))
    assert (
        "yours have a mistake. paper-mech.toml: enemies.T.name is 3" in hangar_says_and_a_game_is_resigned()
    )
    standard, own_tables = Browser(site).get("/api/history").json["loadouts"]
    assert (standard["played"], own_tables["played"]) == (2, 1)
    assert own_tables["loadout"] == f"{standard['loadout']} (own tables {own_tables['tables']})"


@pytest.mark.parametrize("words", ["Танк", "→", "Zaku Ω", "£5", "½"])
@pytest.mark.parametrize("encoding", ENCODINGS[:3])
def test_a_short_file_is_not_taken_for_windows_1252(words, encoding):
    assert decoded(f"# {words}\nnetwork = false".encode(encoding)) == f"# {words}\nnetwork = false"
