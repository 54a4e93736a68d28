from pathlib import Path

import pytest

from tableside_firmware.storage.settings import TEMPLATE, Settings, SettingsError, SettingsFile

SAMPLES = Path(__file__).parent.parent / "samples"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "settings.toml"


def test_no_file_means_the_defaults(path):
    assert SettingsFile.load(path).settings == Settings.parse({})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_from_any_editor_reads_like_a_clean_one(path, encoding):
    path.write_bytes('# für mich\r\nBox-Rolls = "Enemy"\r\n[dice]\r\nWhite = 5\r\n'.encode(encoding))
    assert SettingsFile.load(path).settings == Settings.parse({"box_rolls": "enemy", "dice": {"white": 5}})


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('box_roll = "dull"', "line 3: there is no setting 'box_roll': did you mean box_rolls?"),
        ('cubes = "some"', 'line 3: cubes is "some": it must be one of "radar", "all", "none"'),
        ('wait_for_enemy = "yes"', "it must be true or false"),
        ("up_pin = 40", "up_pin is 40: it must be a number from 0 to 27"),
        ("up_pin = 22", "line 3: up_pin is 22, which down_pin uses"),
        ("ok_pin = 2", "line 3: ok_pin is 2, which the I2C bus uses"),
        ("dice_area = [0.5, 0, 0.2, 1]", "[left, top, right, bottom]"),
        ("dice = { pink = 2 }", "from white, black"),
        ('palette = "{}"', "as the box wrote it"),
        ("cubes = all", "line 3"),
        ("version = 2", "from a newer Tableside"),
    ],
)
def test_a_mistake_is_named_in_one_line(path, line, message):
    path.write_text(f"# mine\n\n{line}\n")
    with pytest.raises(SettingsError) as refusal:
        SettingsFile.load(path)
    assert message in str(refusal.value)
    assert str(refusal.value).startswith(str(path))
    assert "\n" not in str(refusal.value)


def test_a_change_keeps_the_comments_and_leaves_overrides_out(path):
    file = SettingsFile.load(path)
    file.override(box_rolls="everything")
    file.change(cubes="all", dice={"white": 5, "red": 1})
    assert SettingsFile.load(path).settings == Settings.parse(
        {"cubes": "all", "dice": {"white": 5, "red": 1}}
    )
    comments = [line for line in TEMPLATE.splitlines() if "#" in line]
    assert [line for line in path.read_text().splitlines() if "#" in line] == comments


def test_a_change_to_a_hand_written_file_lands_on_the_right_key(path):
    path.write_text('Cubes = "none"\n[dice]\nwhite = 2\n')
    SettingsFile.load(path).change(cubes="all", wait_for_enemy=True, dice={"red": 6})
    expected = {"cubes": "all", "wait_for_enemy": True, "dice": {"red": 6}}
    assert SettingsFile.load(path).settings == Settings.parse(expected)


def test_a_change_holds_even_if_it_cannot_be_written(path, caplog):
    path.write_text("")
    file = SettingsFile.load(path / "settings.toml")
    file.change(cubes="all")
    assert file.settings.cubes == "all"
    assert "cannot be written" in caplog.text


def test_version_1_settings_open():
    settings = SettingsFile.load(SAMPLES / "settings-1.toml").settings
    assert (settings.box_rolls, settings.panel.controller, settings.wiring["ok"]) == ("enemy", "sh1106", 13)
    assert set(settings.learnt_colours.colours) == {"white", "red", "blue", "green"}


@pytest.mark.parametrize(
    ("mistake", "named"),
    [
        ("cubes = all", "cubes cannot be read"),
        ("cubes = “all”", "cubes cannot be read"),
        ("dice_area = [0, 0,", "dice_area cannot be read"),
        ("ok_pin = 4", "ok_pin is set twice"),
        ("[oled", "oled cannot be read"),
        ("mains_hz = 55", "mains_hz is 55: it must be 50 or 60"),
        ("buzzer = true", "buzzer_pin is 18, which ok_pin uses"),
        ("version = 2", "version 2 is from a newer"),
        ("\0" * 50, "this line cannot be read"),
        pytest.param("x = " + "[" * 2000, "x cannot be read", id="deep"),
    ],
)
def test_one_mistake_costs_one_setting_and_the_file_is_left_alone(path, mistake, named):
    text = f'ok_pin = 18\n{mistake}\noled_controller = "sh1106"\ndice = {{ red = 2 }}\n'
    path.write_text(text, encoding="utf-8")
    file = SettingsFile.salvage(path)
    [found] = file.mistakes
    assert (found.line, found.words[: len(named)]) == (2, named)
    assert file.settings == Settings.parse({"ok_pin": 18, "oled_controller": "sh1106", "dice": {"red": 2}})
    file.change(cubes="none")
    assert (file.settings.cubes, path.read_text(encoding="utf-8")) == ("none", text)


@pytest.mark.parametrize(
    "content",
    [bytes(range(256)) * 300, b"#" * 200_000, b"".join(b"k%d = 1\n" % n for n in range(9000)), None],
    ids=["binary", "huge", "another program's", "a folder"],
)
def test_a_file_that_is_no_settings_gives_the_defaults(path, content):
    path.write_bytes(content) if content else path.mkdir()
    file = SettingsFile.salvage(path)
    assert file.mistakes
    assert file.settings == Settings.parse({})


@pytest.mark.parametrize(
    ("text", "up"),
    [
        ("", 22),
        (TEMPLATE.replace("oled_upside_down = false", ""), 22),
        ("up_pin = 17\nbuttons_turn_with_oled = false", 17),
        ("up_pin = 6\ndown_pin = 19\nok_pin = 21", 6),
    ],
    ids=["alone", "a new file", "buttons apart", "an older file"],
)
def test_an_upside_down_oled_turns_up_and_down(tmp_path, text, up):
    (path := tmp_path / "settings.toml").write_text(f"oled_upside_down = true\n{text}")
    assert SettingsFile.load(path).settings.wiring["up"] == up
