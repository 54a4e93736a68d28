"""Plays Paper 'Mech by the adviser, beside the plain pilot, and then with other search budgets.

python -m tools.soak_adviser [--games 500] [--others 100] [--jobs 1]
"""

import argparse
import sys
from functools import partial

import numpy as np

from tableside_firmware.sim.simulate import Tally, play_one, simulate
from tableside_rules.paper_mech.adviser import BUDGET
from tools.bench_pilots import GAME, MOST_MILLISECONDS, SEED, TimedAdviser
from tools.ledger import results

OTHER_BUDGETS = (10, 30, 100, 1000)
LEAST_WIN_RATE = 0.5


def _game(edition: str, budget: int, seed: int, number: int) -> dict:
    timed = TimedAdviser(budget)
    tally = play_one(GAME, GAME.rules.start({"edition": edition}), timed, seed, number)
    return {"won": tally.won, "points": tally.points, "ms": timed.milliseconds}


def _advised(edition: str, budget: int, games: int, seed: int, jobs: int) -> tuple[Tally, float]:
    """With the time in which 95% of its decisions were made."""
    name, play = f"soak-adviser-{edition}-{budget}-{seed}", partial(_game, edition, budget, seed)
    played = list(results(name, play, range(games), jobs))
    tally = sum((Tally(1, game["won"], game["points"]) for game in played), Tally())
    slow = float(np.percentile([taken for game in played for taken in game["ms"]], 95))
    _row(edition, f"budget {budget}", tally, f"{slow:.1f}")
    return tally, slow


def _row(edition: str, pilot: str, tally: Tally, slow: str = "") -> None:
    interval = "{:.1%} to {:.1%}".format(*tally.interval)
    wins = f"{tally.games:6}{tally.win_rate:8.1%}{interval:>17}{tally.mean_score or 0:7.1f}"
    print(f"{edition:9}{pilot:12}{wins}{slow:>9}", flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--games", type=int, default=500, help="of 1.5, at the usual budget")
    parser.add_argument("--others", type=int, default=100, help="games at each other budget, and of 1.6")
    parser.add_argument("--seed", type=int, default=SEED, help="as for tableside simulate")
    parser.add_argument("--jobs", type=int, default=1, help="processes to use")
    options = parser.parse_args()
    advised = partial(_advised, seed=options.seed, jobs=options.jobs)

    print(f"{'edition':9}{'pilot':12}{'games':>6}{'won':>8}{'95% interval':>17}{'score':>7}{'95%, ms':>9}")
    for edition in ("1.5", "1.6"):
        _row(edition, "plain", simulate(GAME, {"edition": edition}, options.games, options.seed))
    tally, slow = advised("1.5", BUDGET, options.games)
    advised("1.6", BUDGET, options.others)
    for budget in OTHER_BUDGETS:
        advised("1.5", budget, options.others)
    return 0 if tally.win_rate >= LEAST_WIN_RATE and slow < MOST_MILLISECONDS else 1


if __name__ == "__main__":
    sys.exit(main())
