"""The settings, and the commented TOML file that holds them."""

import json
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import lru_cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from tableside_firmware.storage.files import Unsaved, read_text, write_text
from tableside_firmware.storage.settings_checks import CHECKS, VERSION
from tableside_firmware.storage.settings_checks import CUBES as CUBES
from tableside_firmware.storage.settings_mistakes import MOST_MISTAKES, Mistake, line_of, parse_leniently
from tableside_hardware.buttons import BUTTONS
from tableside_hardware.display import Panel
from tableside_vision.read.area import Area
from tableside_vision.read.palette import Palette

BUS_PINS = {"i2c": (2, 3), "spi": (8, 10, 11)}
TEMPLATE = files(__package__).joinpath("settings.toml").read_text(encoding="utf-8")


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
    odds: bool
    camera: str
    dice_area: list[float]
    mains_hz: int
    camera_set_up: bool
    dim_minutes: int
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
    buttons_turn_with_oled: bool
    buzzer: bool
    buzzer_pin: int
    speech: bool
    network: bool
    dice: dict[str, int]
    palette: str

    @property
    def panel(self) -> Panel:
        return Panel(**{key[5:]: value for key, value in vars(self).items() if key.startswith("oled_")})

    @property
    def area(self) -> Area:
        left, top, right, bottom = self.dice_area
        return Area(left, top, right, bottom)

    @property
    def wiring(self) -> dict[str, int]:
        return {button: getattr(self, key) for button, key in self.pin_keys.items()}

    @property
    def pin_keys(self) -> dict[str, str]:
        """The setting that holds each button's pin."""
        turned = {"up": "down", "down": "up"} if self.oled_upside_down and self.buttons_turn_with_oled else {}
        return {button: f"{turned.get(button, button)}_pin" for button in BUTTONS}

    @property
    def learnt_colours(self) -> Palette | None:
        """Unless `dice` has since been given other colours by hand."""
        palette = _palette(self.palette) if self.palette else None
        return palette if palette and set(palette.colours) == set(self.dice) else None

    @classmethod
    def parse(cls, given: Mapping[str, Any]) -> "Settings":
        """The defaults with these values over them. Raises SettingsError."""
        values = tomllib.loads(TEMPLATE)
        if type(version := given.get("version")) is int and version > VERSION:
            raise SettingsError(f"version {version} is from a newer Tableside: upgrade to read it", "version")
        if {"up_pin", "down_pin"} & set(map(_plain_key, given)):
            values["buttons_turn_with_oled"] = False  # older files have the pins swapped by hand
        for spelling, value in given.items():
            key = _plain_key(spelling)
            if key not in values:
                near = get_close_matches(key, values, n=1)
                mend = f"did you mean {near[0]}?" if near else "remove it"
                raise SettingsError(f"there is no setting {spelling!r:.40}: {mend}", spelling)
            values[key] = value if key == "palette" else _lower_case(value)
            allowed, expected = CHECKS[key]
            if not allowed(values[key]):
                shown = json.dumps(value, default=str)
                raise SettingsError(f"{key} is {shown:.40}: it must be {expected}", spelling)
        _check_pins(values, given)
        return cls(**values)


class SettingsFile:
    """The settings in force. With a path, changes are written back, and comments survive."""

    def __init__(self, settings: Settings, path: Path | None = None) -> None:
        self.settings, self._path = settings, path
        self.mistakes: list[Mistake] = []
        self.unsaved = Unsaved("Settings")
        self._borrowed: set[str] = set()
        self._waiting: dict[str, Any] = {}

    @classmethod
    def load(cls, path: Path) -> "SettingsFile":
        """A missing file means the defaults. Raises SettingsError."""
        file = cls.salvage(path)
        if file.mistakes:
            raise SettingsError(file.mistakes[0].in_file(path))
        return file

    @classmethod
    def salvage(cls, path: Path) -> "SettingsFile":
        """All that is right in the file, and defaults for its `mistakes`."""
        text = ""
        try:
            given, mistakes = parse_leniently(text := read_text(path, TEMPLATE))
        except OSError as error:
            given, mistakes = {}, [Mistake(0, f"it cannot be read ({error.strerror}): mend or remove it")]
        settings = None
        while settings is None:
            try:
                settings = Settings.parse(given)
            except SettingsError as error:
                mistakes.append(Mistake(line_of(error.key, text), str(error)))
                if given.pop(error.key, None) is None or len(mistakes) > MOST_MISTAKES:
                    given = {}
        file = cls(settings, path)
        file.mistakes = mistakes
        return file

    def override(self, **values: Any) -> None:
        """For this run only."""
        self.settings = replace(self.settings, **values)

    def borrow(self, **values: Any) -> None:
        """The same, and later changes to them are not written either."""
        self.override(**values)
        self._borrowed |= set(values)

    def change(self, **values: Any) -> None:
        """Also writes the file if there is none. The change holds even if it cannot be written."""
        self.override(**values)
        self._waiting |= {key: value for key, value in values.items() if key not in self._borrowed}
        if self._path:
            self._write(self._path)

    def catch_up(self) -> None:
        if self._path and self._waiting:
            self._write(self._path)

    def _write(self, path: Path) -> None:
        """A file with a mistake is left alone until it is mended."""
        try:
            if mistakes := self.salvage(path).mistakes:
                raise ValueError(mistakes[0].words)
            document = tomlkit.parse(read_text(path, TEMPLATE))
            spellings = {_plain_key(key): key for key in document}
            for key, value in self._waiting.items():
                inline = tomlkit.inline_table()
                inline.update(value if isinstance(value, dict) else {})
                document[spellings.get(key, key)] = inline if isinstance(value, dict) else value
            write_text(path, tomlkit.dumps(document))
        except (OSError, ValueError, TOMLKitError, RecursionError) as error:
            if self._waiting:
                self.unsaved.note(path, error)
        else:
            self._waiting = {}
            self.unsaved.clear()


@lru_cache(maxsize=1)
def _palette(text: str) -> Palette:
    return Palette.from_json(json.loads(text))


def _check_pins(values: Mapping[str, Any], given: Mapping[str, Any]) -> None:
    bus, spellings = values["oled_bus"], {_plain_key(key): key for key in given}
    taken = dict.fromkeys(BUS_PINS[bus], f"the {bus.upper()} bus")
    keys = [f"{part}_pin" for part in (*BUTTONS, *(("oled_dc", "oled_reset") if bus == "spi" else ()))]
    # The blame is to fall on a line of the file, and on the buzzer rather than on a button.
    keys.sort(key=lambda key: key in spellings)
    for key in keys + ["buzzer_pin"] * values["buzzer"]:
        if (pin := values[key]) in taken:
            blamed = spellings.get("buzzer" if key == "buzzer_pin" else key, "")
            raise SettingsError(f"{key} is {pin}, which {taken[pin]} uses: pick a free pin", blamed)
        taken[pin] = key


def _plain_key(key: str) -> str:
    return key.lower().replace("-", "_")


def _lower_case(value: Any) -> Any:
    if isinstance(value, dict):
        return {key.lower(): each for key, each in value.items()}
    return value.strip().lower() if isinstance(value, str) else value
