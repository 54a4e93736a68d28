"""How often the plain pilot wins a set-up, worked out in a thread while New game is on show."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from random import Random
from threading import Thread
from typing import Any

from tableside_firmware.game import Game, Setup
from tableside_rules.simulation import played_out

GAMES = 200


class WinRates:
    def __init__(self, done: Callable[[], None]) -> None:
        self._done = done
        self._known: dict[Hashable, float] = {}
        self._wanted: Hashable = None

    def of(self, game: Game[Any], setup: Setup) -> float | None:
        key = game.name, *sorted(setup.items())
        if key not in self._known and key != self._wanted:
            self._wanted = key
            Thread(target=self._play, args=(key, game, setup), name="win rate", daemon=True).start()
        return self._known.get(key)

    def _play(self, key: Hashable, game: Game[Any], setup: Setup) -> None:
        won = 0
        with suppress(Exception):  # a fault in the game is shown when it is played
            start = game.rules.start(game.unattended(setup))
            for number in range(GAMES):
                if key != self._wanted:
                    return
                _, end = played_out(game.rules, start, game.pilot, Random(number))
                won += end is not None and end.result == "won"
            self._known[key] = won / GAMES
            self._done()
