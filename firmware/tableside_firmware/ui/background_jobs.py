"""Jobs that a dialog asks for and that are too slow for the loop."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from typing import Any, TypeAlias

from tableside_firmware.game import Game, Setup

Job: TypeAlias = Callable[[], "Future[str]"]
"""Starts a job, which ends in a sentence for the player."""


def _pretend() -> "Future[str]":
    done: Future[str] = Future()
    done.set_result("Nothing was done: this is not a real box.")
    return done


@dataclass(frozen=True)
class BackgroundJobs:
    save_report: Job = _pretend
    shut_down: Job = _pretend
    win_rate: Callable[[Game[Any], Setup], float | None] = lambda game, setup: None
    """The plain pilot's. It is None until it has been worked out, and the screen is then redrawn."""
