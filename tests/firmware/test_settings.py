from pathlib import Path

import pytest

from tableside_firmware.core.settings import TEMPLATE, Settings, SettingsError, SettingsFile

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
