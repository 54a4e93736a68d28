"""A Zero 2 W has 512 MB for everything, and frames are large."""

import ctypes
from contextlib import suppress

_M_MMAP_THRESHOLD = -3
_LARGE = 1_000_000


def give_back_frames() -> None:
    """Or glibc, having once seen a frame freed, keeps room for as many as were ever alive together."""
    with suppress(AttributeError, OSError):  # other C libraries have neither the call nor the habit
        ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, _LARGE)


def give_back_heap() -> None:
    """Reading a frame leaves megabytes of gaps among what is kept."""
    with suppress(AttributeError, OSError):
        ctypes.CDLL(None).malloc_trim(0)
