"""Times Paper 'Mech's plain pilot and its adviser, on one thread.

python -m tools.bench_pilots
"""

import time
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tableside_firmware.games import GAMES
from tableside_firmware.sim.simulate import Tally, play_one, simulate
from tableside_rules.game import Choice
from tableside_rules.paper_mech import adviser
from tableside_rules.paper_mech.state import State

GAME = GAMES["paper-mech"]
SEED = 731_904
"""One that played no part in tuning the adviser."""
PLAIN_GAMES, ADVISED_GAMES, COLD_EVERY = 1000, 8, 20


class TimedAdviser:
    """It counts the processor's time and not the clock's, so that a busy machine matters less."""

    def __init__(self, budget: int = adviser.BUDGET) -> None:
        self._budget = budget
        self.asked: list[tuple[State, Choice]] = []
        self.milliseconds: list[float] = []

    def __call__(self, state: State, choice: Choice) -> str:
        self.asked.append((state.copy(), choice))
        started = time.process_time()
        answer = adviser.choose(state, choice, self._budget)
        self.milliseconds.append(round(1000 * (time.process_time() - started), 1))
        return answer


def _cold(asked: Sequence[tuple[State, Choice]]) -> list[float]:
    """With no odds worked out yet: they are remembered for one edition, so a copy of it finds none."""
    timed = TimedAdviser()
    for state, choice in asked:
        timed(replace(state, edition=replace(state.edition)), choice)
    return timed.milliseconds


def main() -> None:
    started = time.process_time()
    simulate(GAME, {}, PLAIN_GAMES, SEED)
    rate = PLAIN_GAMES / (time.process_time() - started)
    print(f"The plain pilot: {rate:.0f} games a second on one core")

    timed, start = TimedAdviser(), GAME.rules.start({})
    tally = sum((play_one(GAME, start, timed, SEED, number) for number in range(ADVISED_GAMES)), Tally())
    pairs = zip(timed.asked, timed.milliseconds, strict=True)
    rows = {
        "every decision": timed.milliseconds,
        "actions alone": [taken for (_, choice), taken in pairs if choice.about == "action"],
        "first after switching on": _cold(timed.asked[::COLD_EVERY]),
    }
    print(f"The adviser: {tally.games} games at a budget of {adviser.BUDGET}, in ms")
    print(f"{'':24}{'count':>8}{'median':>8}{'95%':>8}{'most':>8}")
    for name, times in rows.items():
        figures = "".join(f"{figure:8.1f}" for figure in np.percentile(times, (50, 95, 100)))
        print(f"{name:24}{len(times):8}{figures}")


if __name__ == "__main__":
    main()
