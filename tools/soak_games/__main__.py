"""Plays whole games through the camera path, checks them against the rules, and counts the player's work.

python -m tools.soak_games [--games 100] [--seed 0] [--jobs 1]
"""

import argparse
import sys
from collections import Counter
from statistics import median

from tools.ledger import results
from tools.soak_games.evening import evening

WORK = ("throws", "cube moves", "presses")
MOST_OF_THE_BOOK, MOST_PRESSES, LEAST_LONG = 0.55, 25, 0.3


def report(games: list[dict]) -> bool:
    faults, clumsy = [game for game in games if game["fault"]], [game for game in games if game["clumsy"]]
    long = [game for game in games if game["wave"] == 4]
    counted = [game for game in long if not game["clumsy"] and not game["fault"]]
    choices, box = (sum((Counter(game[key]) for game in games), Counter()) for key in ("choices", "box"))
    print(
        f"{len(games)} games on {dict(Counter(game['sheet'] for game in games))}; {len(long)} reached wave 4"
    )
    print(f"{len(faults)} in which the box parted from the rules or the player was stuck")
    print(f"{len(clumsy)} clumsy players: {box['slips']} cubes misplaced, {box['fidgets']} fidgets")
    print(f"{box['questions']} of {box['throws']} throws were made again; choices: {dict(choices)}")
    if not counted:
        return False
    print(f"Medians of {len(counted)} careful games that reached wave 4:")
    for who in ("box", "book"):
        work = {what: median(game[who].get(what, 0) for game in counted) for what in WORK}
        print(f"  {who:5}{work}, in all {median(_work(game[who]) for game in counted)}")
    share = sum(_work(game["box"]) for game in counted) / sum(_work(game["book"]) for game in counted)
    for_the_enemy = sum(game["box"].get("presses for the enemy", 0) for game in counted)
    print(f"The box needs {share:.0%} of the book's work, and {for_the_enemy} presses for the enemy")
    return (
        not (faults or for_the_enemy)
        and share <= MOST_OF_THE_BOOK
        and median(game["box"]["presses"] for game in counted) <= MOST_PRESSES
        and len(long) >= LEAST_LONG * len(games)
        and all(choices[kind] for kind in ("haste", "target", "declined move"))
    )


def _work(counts: dict[str, int]) -> int:
    return sum(counts.get(what, 0) for what in WORK)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0, help="the number of the first game")
    parser.add_argument("--jobs", type=int, default=1, help="processes to use")
    options, games = parser.parse_args(), []
    for game in results(
        "soak-games", evening, range(options.seed, options.seed + options.games), options.jobs
    ):
        games.append(game)
        print(f"game {game['game']}: wave {game['wave']} {game['fault']}", file=sys.stderr)
    return 0 if report(games) else 1


if __name__ == "__main__":
    sys.exit(main())
