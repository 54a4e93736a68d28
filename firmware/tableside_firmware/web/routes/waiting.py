"""Limits the requests that wait for news, so that a press always finds a free thread."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import BoundedSemaphore

MOST_WAITING = 8
WAIT_SECONDS = 10


class WaitingRoom:
    def __init__(self) -> None:
        self._seats = BoundedSemaphore(MOST_WAITING)

    @contextmanager
    def patience(self, seconds: float) -> Iterator[float]:
        """None, if the room is full: the request is then answered as things stand."""
        seated = self._seats.acquire(blocking=False)
        try:
            yield seconds if seated else 0
        finally:
            if seated:
                self._seats.release()
