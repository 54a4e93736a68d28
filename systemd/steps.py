"""The installer's steps that need the new version's own Python.

pin FILE               Write pip constraints that hold apt's libraries at apt's versions.
try                    Fail unless apt's libraries were left alone, and the dice reader works.
settings FILE [BOARD]  Fail unless the settings can be read. Write them if missing, with a board's over them.
"""

import sys
import tomllib
from importlib import import_module, metadata
from pathlib import Path

APT_LIBRARIES = "/usr/lib/python3/dist-packages"
HELD = {"numpy", "pillow", "picamera2", "lgpio", "spidev"}


def pin(constraints: str) -> None:
    """This runs before Tableside is installed, so it cannot use it."""
    found = metadata.distributions(path=[APT_LIBRARIES])
    held = {name: each.version for each in found if (name := (each.name or "").lower()) in HELD}
    if missing := {"numpy", "pillow"} - set(held):
        sys.exit(f"apt's {min(missing)} is missing: run sudo apt reinstall python3-numpy python3-pil")
    Path(constraints).write_text("".join(f"{name}=={version}\n" for name, version in sorted(held.items())))


def try_out() -> None:
    from tableside_firmware.cli.doctor.findings import Level
    from tableside_firmware.cli.doctor.speed import check_reader
    from tableside_firmware.cli.doctor.system import check_libraries

    import_module("tableside_firmware.cli.table")
    for check in (check_libraries, check_reader):
        for finding in check():
            if finding.level is Level.FAULT:
                sys.exit(f"{finding.seen}: {finding.mend}")


def settings(path: str, board: str = "") -> None:
    from tableside_firmware.storage.settings import Settings, SettingsError, SettingsFile

    values = tomllib.loads(Path(board).read_text(encoding="utf-8")) if board else {}
    try:
        file = SettingsFile.load(Path(path))
        wanted = Settings.parse(vars(file.settings) | values)
        if values or not Path(path).exists():
            file.change(**values)
        if not Path(path).exists() or SettingsFile.load(Path(path)).settings != wanted:
            sys.exit(f"{path} cannot be written: make room on the card")
    except SettingsError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    {"pin": pin, "try": try_out, "settings": settings}[sys.argv[1]](*sys.argv[2:])
