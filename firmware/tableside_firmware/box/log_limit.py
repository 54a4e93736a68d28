"""Keeps the log small: a fault that comes and goes must not fill the journal."""

import logging
import time
from collections import deque
from collections.abc import Callable

LINES_KEPT = 200
QUIET_SECONDS = 600
MOST_MESSAGES = 60
"""In any `QUIET_SECONDS`."""


class LogLimit(logging.Filter):
    """Lets each message through once in ten minutes. A handler needs one of its own."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        super().__init__()
        self._clock = clock
        self._said: dict[str, float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        now, message = self._clock(), f"{record.getMessage()} {record.exc_info and record.exc_info[1]!r}"
        said = {words: when for words, when in self._said.items() if now - when < QUIET_SECONDS}
        allowed = message not in said and len(said) < MOST_MESSAGES
        self._said = said | {message: now} if allowed else said
        return allowed


class RecentLog(logging.Handler):
    """The last messages, for a bug report."""

    def __init__(self) -> None:
        super().__init__()
        self.lines: deque[str] = deque(maxlen=LINES_KEPT)

    def emit(self, record: logging.LogRecord) -> None:
        self.lines.append(f"{record.relativeCreated / 1000:.1f} s: {self.format(record)}")
