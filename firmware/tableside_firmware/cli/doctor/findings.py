"""What a check finds, and the person whom it may ask."""

import re
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import TypeAlias

import click


class Level(StrEnum):
    OK = "ok"
    SKIPPED = "skipped"
    WARNING = "warning"
    """The box will play, but not as well as it could."""
    FAULT = "FAULT"


@dataclass(frozen=True)
class Finding:
    level: Level
    seen: str
    mend: str = ""


Findings: TypeAlias = Iterator[Finding]


def ok(seen: str) -> Finding:
    return Finding(Level.OK, seen)


def skipped(why: str) -> Finding:
    return Finding(Level.SKIPPED, why)


def warning(seen: str, mend: str) -> Finding:
    return Finding(Level.WARNING, seen, mend)


def fault(seen: str, mend: str) -> Finding:
    return Finding(Level.FAULT, seen, mend)


def fault_from(error: Exception | str, mend: str = "run the installer again") -> Finding:
    """Our errors end in their own mend, after a colon or semicolon. `mend` is for any that does not."""
    found = re.fullmatch(r"(.+)[:;] (.+)", str(error), re.DOTALL)
    return fault(found[1], found[2]) if found else fault(str(error), mend)


@dataclass(frozen=True)
class Owner:
    """Somebody at the box, who can look, listen and press."""

    tell: Callable[[str], object] = lambda words: click.echo(f"  > {words}", err=True)
    ask: Callable[[str], bool] = lambda question: click.confirm(f"  > {question}", default=None, err=True)
    clock: Callable[[], float] = time.monotonic
    sleep: Callable[[float], None] = time.sleep
