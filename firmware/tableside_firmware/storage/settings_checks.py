"""What each setting may be."""

import json
import re
from collections.abc import Callable
from typing import Any

from tableside_firmware.game.prompts import BOX_ROLLS
from tableside_hardware.buttons import BUTTONS
from tableside_hardware.display import CONTROLLERS
from tableside_vision.dice import COLOURS
from tableside_vision.read.palette import Palette

VERSION = 1
CUBES = ("radar", "all", "none")
MAINS_HZ = (50, 60)

Check = tuple[Callable[[Any], bool], str]


def _word(*words: str) -> Check:
    return (lambda value: value in words), "one of " + ", ".join(f'"{word}"' for word in words)


def _number(low: int, high: int) -> Check:
    return (lambda value: type(value) is int and low <= value <= high), f"a number from {low} to {high}"


def _is_area(value: Any) -> bool:
    if not (
        isinstance(value, list) and len(value) == 4 and all(type(edge) in (int, float) for edge in value)
    ):
        return False
    left, top, right, bottom = value
    return bool(0 <= left <= right - 0.05 <= 0.951 and 0 <= top <= bottom - 0.05 <= 0.951 and max(value) <= 1)


def _is_dice(value: Any) -> bool:
    is_count, _ = _number(1, 99)
    return isinstance(value, dict) and all(key in COLOURS and is_count(each) for key, each in value.items())


def _is_palette(value: Any) -> bool:
    try:
        return value == "" or bool(Palette.from_json(json.loads(value)).colours)
    except (LookupError, TypeError, ValueError, AttributeError, RecursionError):
        return False


def _is_camera(value: Any) -> bool:
    return isinstance(value, str) and bool(re.fullmatch(r"auto|none|phone|pi|usb(:[0-9]{1,3})?", value))


_SWITCH: Check = (lambda value: isinstance(value, bool)), "true or false"
CHECKS: dict[str, Check] = {
    "version": (_number(1, VERSION)[0], str(VERSION)),
    "box_rolls": _word(*BOX_ROLLS),
    "box_rolls_without_camera": _word(*BOX_ROLLS),
    "wait_for_enemy": _SWITCH,
    "cubes": _word(*CUBES),
    "odds": _SWITCH,
    "camera": (_is_camera, '"auto", "none", "phone", "pi", "usb" or "usb:N"'),
    "dice_area": (_is_area, "[left, top, right, bottom], each from 0 to 1, at least 0.05 wide and high"),
    "mains_hz": ((lambda value: type(value) is int and value in MAINS_HZ), "50 or 60"),
    "camera_set_up": _SWITCH,
    "dim_minutes": _number(0, 1000),
    "oled_controller": _word(*CONTROLLERS),
    "oled_bus": _word("i2c", "spi"),
    "oled_address": _number(3, 119),
    "oled_upside_down": _SWITCH,
    **{f"{part}_pin": _number(0, 27) for part in (*BUTTONS, "oled_dc", "oled_reset", "buzzer")},
    "buttons_turn_with_oled": _SWITCH,
    "buzzer": _SWITCH,
    "speech": _SWITCH,
    "network": _SWITCH,
    "dice": (_is_dice, f"counts by colour, such as {{ white = 5, red = 1 }}, from {', '.join(COLOURS)}"),
    "palette": (_is_palette, 'as the box wrote it, or "" to forget the colours'),
}
