"""Which checks are made for each part, on a Pi and elsewhere."""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Any

from tableside_firmware.cli.doctor import system
from tableside_firmware.cli.doctor.camera import check_camera
from tableside_firmware.cli.doctor.controls import check_buttons, check_sound
from tableside_firmware.cli.doctor.display import check_display
from tableside_firmware.cli.doctor.findings import Findings, Owner, fault_from, ok, skipped
from tableside_firmware.cli.doctor.speed import check_reader
from tableside_firmware.storage.settings import SettingsFile
from tableside_hardware.errors import HardwareError
from tableside_hardware.gpio import open_pins
from tableside_hardware.health import Machine
from tableside_hardware.lock import Lock

PI_ONLY = ("libraries", "groups", "display", "buttons", "power")
DEVICES = ("camera", "display", "buttons", "sound")


class Checkup:
    def __init__(self, machine: Machine, home: Path, owner: Owner | None) -> None:
        self._machine, self._home, self._path = machine, home, home / "settings.toml"
        self._file = SettingsFile.salvage(self._path)  # as play does
        settings, on_pi = self._file.settings, bool(machine.pi)
        spi, buzzer = settings.oled_bus == "spi", settings.buzzer and on_pi
        self._checks: dict[str, Callable[[], Findings]] = {
            "board": lambda: system.check_board(machine),
            "libraries": system.check_libraries,
            "settings": self._check_settings,
            "groups": lambda: system.check_rights(settings),
            "storage": lambda: system.check_storage(machine, home),
            "camera": lambda: check_camera(settings.camera, settings.mains_hz, on_pi, owner),
            "display": lambda: check_display(machine, settings.panel, self._pins if spi else None, owner),
            "buttons": lambda: check_buttons(settings, self._pins, owner),
            "sound": lambda: check_sound(settings, self._pins if buzzer else None, owner),
            "speed": check_reader,
            "power": lambda: system.check_power(machine),
        }

    def check(self, part: str) -> Findings:
        if part in PI_ONLY and not self._machine.pi:
            yield skipped("only on a Pi")
            return
        try:
            if part in DEVICES:
                Lock(self._home, "Tableside is playing, and holds it: quit that first").close()
            yield from self._checks[part]()
        except HardwareError as error:
            yield fault_from(error, "check that this is Raspberry Pi OS, and run the installer again")

    def _check_settings(self) -> Findings:
        for mistake in self._file.mistakes:
            yield fault_from(mistake.in_file(self._path), "mend that line")
        if not self._file.mistakes:
            yield ok(str(self._path) if self._path.exists() else f"the defaults, with no {self._path} yet")

    @cached_property
    def _pins(self) -> Any:
        """Raises HardwareError."""
        return open_pins(self._machine.root / "dev")
