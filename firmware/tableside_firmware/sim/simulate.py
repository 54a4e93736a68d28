"""Many games by a pilot, on as many cores as there are, and what came of them."""

import math
import multiprocessing
import os
import signal
import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from random import Random
from typing import Any

from tableside_firmware.game import Game, Setup
from tableside_rules.game import Json, RulesError
from tableside_rules.simulation import Pilot, played_out

PILOTS = ("plain", "adviser")
GAMES_PER_BATCH = {"plain": 25, "adviser": 1}
UNFINISHED = "Stalemate"
Z_95 = 1.959964


@dataclass(frozen=True)
class Tally:
    games: int = 0
    won: int = 0
    points: int = 0
    """The scores of the games won, added up."""
    lost_in: Counter[str] = field(default_factory=Counter)
    seconds: float = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*(mine + vars(other)[name] for name, mine in vars(self).items()))

    @property
    def win_rate(self) -> float:
        return self.won / max(1, self.games)

    @property
    def mean_score(self) -> float | None:
        """Of the games won."""
        return self.points / self.won if self.won else None

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's, at 95%: it stays honest with few games, or with no wins."""
        spread = Z_95 * math.sqrt(self.win_rate * (self.games - self.won) + Z_95**2 / 4)
        middle, weight = self.won + Z_95**2 / 2, self.games + Z_95**2
        return max(0, (middle - spread) / weight), min(1, (middle + spread) / weight)

    @property
    def losses(self) -> dict[str, int]:
        """By where they happened, with "Wave 10" after "Wave 9"."""
        return dict(sorted(self.lost_in.items(), key=lambda loss: (len(loss[0]), loss[0])))

    def to_json(self) -> Json:
        return {
            "games": self.games,
            "won": self.won,
            "seconds": round(self.seconds, 3),
            "win_rate": round(self.win_rate, 4),
            "interval": [round(bound, 4) for bound in self.interval],
            "mean_score": self.mean_score and round(self.mean_score, 2),
            "lost_in": self.losses,
        }


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def simulate(
    game: Game[Any],
    setup: Setup,
    games: int,
    seed: int = 0,
    pilot: str = "plain",
    jobs: int = 1,
    watch: Callable[[Tally], None] = lambda so_far: None,
) -> Tally:
    """Each game has dice of its own, so `jobs` changes nothing but the time. Raises RulesError.

    `watch` sees the tally after every few games, and may raise to stop them.
    """
    check(game, setup, pilot)
    size, tally, started = GAMES_PER_BATCH[pilot], Tally(), time.monotonic()
    batches = [range(first, min(first + size, games)) for first in range(0, games, size)]
    for played in _spread(partial(_play, game, setup, seed, pilot), batches, min(jobs, len(batches))):
        tally = replace(tally + played, seconds=time.monotonic() - started)
        watch(tally)
    return tally


def check(game: Game[Any], setup: Setup, pilot: str) -> None:
    """Raises RulesError unless that pilot can play that set-up."""
    check_it_ends(game)
    game.rules.start(setup)
    if pilot == "adviser" and not game.has_adviser:
        raise RulesError(f"{game.title} has no adviser: use the plain pilot")


def check_it_ends(game: Game[Any]) -> None:
    if game.endless:
        raise RulesError(f"{game.title} has no end to play to: try tableside play {game.name} --virtual")


def play_one(game: Game[Any], start: Any, pilot: Pilot[Any], seed: int, number: int) -> Tally:
    state, end = played_out(game.rules, start, pilot, Random(f"{seed} {number}"))
    if end and end.result == "won":
        return Tally(1, won=1, points=end.score)
    place = game.lost_in(state) if end else UNFINISHED
    return Tally(1, lost_in=Counter([place] if place else []))


def _play(game: Game[Any], setup: Setup, seed: int, pilot: str, numbers: range) -> Tally:
    start = game.rules.start(game.unattended(setup))
    choose = game.adviser if pilot == "adviser" else game.pilot
    return sum((play_one(game, start, choose, seed, number) for number in numbers), Tally())


def _spread(play: Callable[[range], Tally], batches: list[range], jobs: int) -> Iterator[Tally]:
    if jobs <= 1:
        yield from map(play, batches)
        return
    # Ctrl-C reaches every process, and only this one is to answer it.
    with multiprocessing.Pool(jobs, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        yield from pool.imap(play, batches)
