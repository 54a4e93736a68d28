"""Keeps a second Tableside away from what the first is using."""

import fcntl
import os
from pathlib import Path

from tableside_hardware.errors import HardwareError


class Lock:
    """On a folder or a device, until it is closed or the process dies. It writes nothing."""

    def __init__(self, path: Path, if_taken: str) -> None:
        """Raises HardwareError(if_taken). What is missing, or cannot be locked at all, is let be."""
        self._descriptor: int | None = None
        try:
            self._descriptor = os.open(path, os.O_RDONLY)
            fcntl.flock(self._descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            self.close()
            if isinstance(error, BlockingIOError):
                raise HardwareError(if_taken) from None

    def close(self) -> None:
        if self._descriptor is not None:
            os.close(self._descriptor)
            self._descriptor = None
