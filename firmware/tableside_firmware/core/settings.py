"""The settings, and the commented TOML file that holds them."""

import codecs
import json
import logging
import os
import re
import tomllib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from difflib import get_close_matches
from importlib.resources import files
from pathlib import Path
from typing import Any

import tomlkit

from tableside_firmware.core.match import BOX_ROLLS
from tableside_firmware.core.saves import sync_folder
from tableside_hardware.buttons import BUTTONS
from tableside_hardware.display import CONTROLLERS, Panel
from tableside_vision.dice import COLOURS
from tableside_vision.read.palette import Palette

VERSION = 1
CUBES = ("radar", "all", "none")
BUS_PINS = {"i2c": (2, 3), "spi": (8, 10, 11)}
MAX_BYTES = 100_000
TEMPLATE = files(__package__).joinpath("settings.toml").read_text(encoding="utf-8")

log = logging.getLogger(__name__)


class SettingsError(Exception):
    """One line with the setting, what is wrong and what it may be."""

    def __init__(self, message: str, key: str = "") -> None:
        super().__init__(message)
        self.key = key


@dataclass(frozen=True)
class Settings:
    """settings.toml, beside this file, explains each one and holds its default."""

    version: int
    box_rolls: str
    box_rolls_without_camera: str
    wait_for_enemy: bool
    cubes: str
    camera: str
    dice_area: list[float]
    oled_controller: str
    oled_bus: str
    oled_address: int
    oled_dc_pin: int
    oled_reset_pin: int
    oled_upside_down: bool
    up_pin: int
    down_pin: int
    ok_pin: int
    back_pin: int
    buzzer: bool
    buzzer_pin: int
    speech: bool
    dice: dict[str, int]
    palette: str

    @property
    def panel(self) -> Panel:
        return Panel(**{key[5:]: value for key, value in vars(self).items() if key.startswith("oled_")})

    @property
    def wiring(self) -> dict[str, int]:
        return {button: getattr(self, f"{button}_pin") for button in BUTTONS}

    @property
    def learnt_colours(self) -> Palette | None:
        """Unless `dice` has since been given other colours by hand."""
        palette = Palette.from_json(json.loads(self.palette)) if self.palette else None
        return palette if palette and set(palette.colours) == set(self.dice) else None

    @classmethod
    def parse(cls, given: Mapping[str, Any]) -> "Settings":
        """The defaults with these values over them. Raises SettingsError."""
        values = tomllib.loads(TEMPLATE)
        if type(version := given.get("version")) is int and version > VERSION:
            raise SettingsError(f"version {version} is from a newer Tableside: upgrade to read it", "version")
        for spelling, value in given.items():
            key = _plain_key(spelling)
            if key not in values:
                near = get_close_matches(key, values, n=1)
                mend = f"did you mean {near[0]}?" if near else "remove it"
                raise SettingsError(f"there is no setting {spelling!r:.40}: {mend}", spelling)
            values[key] = value if key == "palette" else _lower_case(value)
            allowed, expected = _CHECKS[key]
            if not allowed(values[key]):
                shown = json.dumps(value, default=str)
                raise SettingsError(f"{key} is {shown:.40}: it must be {expected}", spelling)
        _check_pins(values, given)
        return cls(**values)


class SettingsFile:
    """The settings in force. With a path, changes are written back, and comments survive."""

    def __init__(self, settings: Settings, path: Path | None = None) -> None:
        self.settings, self._path = settings, path

    @classmethod
    def load(cls, path: Path) -> "SettingsFile":
        """A missing file means the defaults. Raises SettingsError."""
        text = ""
        try:
            text = _read(path)
            return cls(Settings.parse(tomllib.loads(text)), path)
        except tomllib.TOMLDecodeError as error:
            message = f'{path}: {error}: write name = value, with words in "straight quotes"'
            raise SettingsError(message) from error
        except OSError as error:
            raise SettingsError(f"{path} cannot be read ({error.strerror}): mend or remove it") from error
        except SettingsError as error:
            found = error.key and re.search(rf"^[ \t\[]*{re.escape(error.key)}\b", text, re.MULTILINE)
            line = f", line {len(text[: found.end()].splitlines())}" if found else ""
            raise SettingsError(f"{path}{line}: {error}") from error

    def override(self, **values: Any) -> None:
        """For this run only."""
        self.settings = replace(self.settings, **values)

    def change(self, **values: Any) -> None:
        """Also writes the file if there is none. A disk that refuses is reported, and the change holds."""
        self.override(**values)
        if self._path is None:
            return
        try:
            document = tomlkit.parse(_read(self._path))
            spellings = {_plain_key(key): key for key in document}
            for key, value in values.items():
                inline = tomlkit.inline_table()
                inline.update(value if isinstance(value, dict) else {})
                document[spellings.get(key, key)] = inline if isinstance(value, dict) else value
            _write(self._path, tomlkit.dumps(document))
        except (OSError, ValueError, SettingsError) as error:
            log.warning("%s cannot be written (%s): settings last until switch-off", self._path, error)


def _read(path: Path) -> str:
    """The text as any editor saves it."""
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_BYTES + 1)
    except (FileNotFoundError, NotADirectoryError):
        return TEMPLATE
    if len(raw) > MAX_BYTES:
        raise SettingsError(f"it is over {MAX_BYTES // 1000} kB, which no settings file is: remove it")
    wide = raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = raw.decode("utf-16" if wide else "utf-8-sig", errors="replace")
    return "\n".join(text.replace("\xa0", " ").splitlines()) + "\n"


def _write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.draft")
    with draft.open("w", encoding="utf-8") as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
    sync_folder(path.parent)


def _check_pins(values: Mapping[str, Any], given: Mapping[str, Any]) -> None:
    bus, spellings = values["oled_bus"], {_plain_key(key): key for key in given}
    taken = dict.fromkeys(BUS_PINS[bus], f"the {bus.upper()} bus")
    keys = [f"{part}_pin" for part in (*BUTTONS, *(("oled_dc", "oled_reset") if bus == "spi" else ()))]
    keys += ["buzzer_pin"] * values["buzzer"]
    for key in sorted(
        keys, key=lambda key: key in spellings
    ):  # so that the blame falls on a line of the file
        if (pin := values[key]) in taken:
            raise SettingsError(
                f"{key} is {pin}, which {taken[pin]} uses: pick a free pin", spellings.get(key, "")
            )
        taken[pin] = key


def _plain_key(key: str) -> str:
    return key.lower().replace("-", "_")


def _lower_case(value: Any) -> Any:
    if isinstance(value, dict):
        return {key.lower(): each for key, each in value.items()}
    return value.strip().lower() if isinstance(value, str) else value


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
    except (LookupError, TypeError, ValueError, AttributeError):
        return False


def _is_camera(value: Any) -> bool:
    return isinstance(value, str) and bool(re.fullmatch(r"auto|none|pi|usb(:\d+)?", value))


_SWITCH: Check = (lambda value: isinstance(value, bool)), "true or false"
_CHECKS: dict[str, Check] = {
    "version": (_number(1, VERSION)[0], str(VERSION)),
    "box_rolls": _word(*BOX_ROLLS),
    "box_rolls_without_camera": _word(*BOX_ROLLS),
    "wait_for_enemy": _SWITCH,
    "cubes": _word(*CUBES),
    "camera": (_is_camera, '"auto", "none", "pi", "usb" or "usb:N"'),
    "dice_area": (_is_area, "[left, top, right, bottom], each from 0 to 1, at least 0.05 wide and high"),
    "oled_controller": _word(*CONTROLLERS),
    "oled_bus": _word("i2c", "spi"),
    "oled_address": _number(3, 119),
    "oled_upside_down": _SWITCH,
    **{f"{part}_pin": _number(0, 27) for part in (*BUTTONS, "oled_dc", "oled_reset", "buzzer")},
    "buzzer": _SWITCH,
    "speech": _SWITCH,
    "dice": (_is_dice, f"counts by colour, such as {{ white = 5, red = 1 }}, from {', '.join(COLOURS)}"),
    "palette": (_is_palette, 'as the box wrote it, or "" to forget the colours'),
}
