"""systemd, when it runs the box: telling it that all is well, and asking it to power off."""

import socket
import subprocess
from collections.abc import Mapping, Sequence
from contextlib import suppress

from tableside_hardware.errors import HardwareError

POWER_OFF = ("systemctl", "poweroff")
POWER_OFF_SECONDS = 30


class Service:
    def __init__(self, address: str, power_off: Sequence[str] = POWER_OFF) -> None:
        self._address = "\0" + address[1:] if address.startswith("@") else address
        self._power_off = power_off

    @classmethod
    def find(cls, environment: Mapping[str, str]) -> "Service | None":
        address = environment.get("NOTIFY_SOCKET")
        return cls(address) if address else None

    def ready(self) -> None:
        self._tell(b"READY=1")

    def alive(self) -> None:
        self._tell(b"WATCHDOG=1")

    def power_off(self) -> None:
        """Raises HardwareError."""
        try:
            subprocess.run(self._power_off, capture_output=True, timeout=POWER_OFF_SECONDS, check=True)
        except (OSError, subprocess.SubprocessError) as error:
            said = (getattr(error, "stderr", None) or b"").decode(errors="replace")
            cause = " ".join(said.split()) or error
            raise HardwareError(f"the Pi would not shut down ({cause}): run the installer again") from error

    def _tell(self, news: bytes) -> None:
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
            channel.sendto(news, socket.MSG_DONTWAIT, self._address)
