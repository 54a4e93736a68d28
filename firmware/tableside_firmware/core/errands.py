"""Jobs that a page asks for and that are too slow for the loop."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from typing import TypeAlias

Errand: TypeAlias = Callable[[], "Future[str]"]
"""Starts a job, which ends in a sentence for the player."""


def _pretend() -> "Future[str]":
    done: Future[str] = Future()
    done.set_result("Nothing was done: this is not a real box.")
    return done


@dataclass(frozen=True)
class Errands:
    save_report: Errand = _pretend
    shut_down: Errand = _pretend
