"""The wiring diagram and the ready settings in hardware/."""

import tomllib

import pytest

from tableside_firmware.storage.settings import Settings, SettingsFile
from tableside_hardware.display import Panel
from tools.wiring import DIAGRAM, draw

BOARDS = {
    "adafruit-bonnet": (Panel("ssd1306", "i2c", 0x3C), {"up": 17, "down": 22, "ok": 6, "back": 5}),
    "waveshare-hat": (
        Panel("sh1106", "spi", 0x3C, 24, 25, True),
        {"up": 6, "down": 19, "ok": 21, "back": 20},
    ),
}


def test_the_diagram_is_not_stale():
    assert DIAGRAM.read_text(encoding="utf-8") == draw(Settings.parse({})), "run python -m tools.wiring"


def test_the_diagram_follows_the_settings():
    moved = draw(Settings.parse({"up_pin": 27, "buzzer_pin": 23}))
    assert "pin 13, GPIO27" in moved
    assert "pin 16, GPIO23" in moved
    assert "GPIO17" not in moved


@pytest.mark.parametrize("path", sorted(DIAGRAM.parent.glob("boards/*.toml")), ids=lambda path: path.stem)
def test_a_board_is_a_settings_file_and_leaves_room_for_the_buzzer(path):
    settings = SettingsFile.load(path).settings
    assert (settings.panel, settings.wiring) == BOARDS[path.stem]
    assert Settings.parse(tomllib.loads(path.read_text()) | {"buzzer": True}).buzzer
