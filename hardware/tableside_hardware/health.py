"""What Linux and the firmware say of the board, its power and its card. None: they do not say."""

import os
import re
import subprocess
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from enum import IntFlag
from pathlib import Path

_SINCE_BOOT = 16
"""The firmware repeats its flags this many bits up, for anything that has happened since it started."""


class Strain(IntFlag):
    LOW_VOLTAGE = 1
    CAPPED = 2
    THROTTLED = 4
    WARM = 8


@dataclass(frozen=True)
class Power:
    now: Strain
    since_boot: Strain


@dataclass(frozen=True)
class Machine:
    root: Path = Path("/")

    @property
    def pi(self) -> str | None:
        """Such as "Raspberry Pi 4 Model B Rev 1.4"."""
        model = self._text("proc/device-tree/model").strip("\0\n ")
        return model if model.startswith("Raspberry Pi") else None

    def has(self, device: str) -> bool:
        return (self.root / "dev" / device).exists()

    def power(self) -> Power | None:
        said = ""
        with suppress(OSError, subprocess.SubprocessError):
            command = [str(self.root / "usr/bin/vcgencmd"), "get_throttled"]
            said = subprocess.run(command, capture_output=True, text=True, timeout=5, check=True).stdout
        said = said or self._text("sys/devices/platform/soc/soc:firmware/get_throttled")
        if not (found := re.fullmatch(r"(?:throttled=0x)?([0-9a-f]+)", said.strip())):
            return None
        flags = int(found[1], 16)
        return Power(Strain(flags & 0xF), Strain((flags | flags >> _SINCE_BOOT) & 0xF))

    def celsius(self) -> float | None:
        thousandths = self._text("sys/class/thermal/thermal_zone0/temp").strip()
        return int(thousandths) / 1000 if thousandths.isdigit() else None

    def megabytes(self, kind: str) -> int | None:
        """Of memory. `kind` is a name in /proc/meminfo."""
        found = re.search(rf"^{kind}: +(\d+) kB", self._text("proc/meminfo"), re.MULTILINE)
        return int(found[1]) // 1024 if found else None

    def i2c_hertz(self) -> int | None:
        return int.from_bytes(self._bytes("sys/bus/i2c/devices/i2c-1/of_node/clock-frequency"), "big") or None

    def file_system(self, folder: Path) -> str | None:
        """The kind that holds the folder, such as "ext4"."""
        mounts = (line.split() for line in self._text("proc/mounts").splitlines())
        kinds = {Path(place.replace("\\040", " ")): kind for _, place, kind, *_ in mounts}
        folder = folder.resolve()
        return next((kinds[each] for each in (folder, *folder.parents) if each in kinds), None)

    def _text(self, path: str) -> str:
        return self._bytes(path).decode(errors="replace")

    def _bytes(self, path: str) -> bytes:
        try:
            return (self.root / path).read_bytes()
        except OSError:
            return b""


def write_through(folder: Path) -> None:
    """Put about as much as a saved step on the disk itself, and leave nothing behind. Raises OSError."""
    with tempfile.TemporaryFile(dir=folder) as file:
        file.write(os.urandom(8192))
        file.flush()
        os.fsync(file.fileno())
