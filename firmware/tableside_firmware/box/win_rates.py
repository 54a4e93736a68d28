"""How often the plain pilot wins a set-up, worked out in a thread while New game is on show."""

from collections.abc import Callable, Hashable
from random import Random
from threading import Thread
from typing import Any

from tableside_firmware.game import Game, Setup
from tableside_rules.simulation import played_out

GAMES, AT_A_TIME = 200, 10


class WinRates:
    """A few games, then a redraw, which asks again. So it stops when the player moves on."""

    def __init__(self, redraw: Callable[[], None]) -> None:
        self._redraw = redraw
        self._won: dict[Hashable, list[bool] | None] = {}
        """None for a game with a fault, which is shown when it is played."""
        self._busy = False

    def of(self, game: Game[Any], setup: Setup) -> float | None:
        key = game.name, *sorted(setup.items())
        if (won := self._won.setdefault(key, [])) is None:
            return None
        if len(won) >= GAMES:
            return sum(won) / GAMES
        if not self._busy:
            self._busy = True
            Thread(target=self._play, args=(key, won, game, setup), name="win rate", daemon=True).start()
        return None

    def _play(self, key: Hashable, won: list[bool], game: Game[Any], setup: Setup) -> None:
        try:
            start = game.rules.start(game.unattended(setup))
            for number in range(len(won), min(len(won) + AT_A_TIME, GAMES)):
                _, end = played_out(game.rules, start, game.pilot, Random(number))
                won.append(end is not None and end.result == "won")
        except Exception:
            self._won[key] = None
        self._busy = False
        self._redraw()
