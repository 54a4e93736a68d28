"""Plays whole games through the camera path, checks them against the rules, and counts the player's work.

    python -m tools.soak_games [--games 100] [--seed 0] [--jobs 1]
    python -m tools.soak_games --game 17

Every finished game is stored under build/, so a stopped run carries on. The manual's figures are for
the default seed, so tune on others.
"""

import argparse
import sys
from collections import Counter
from statistics import median

import cv2

from tools.ledger import BUILD, results
from tools.soak_games.evening import Evening, evening

WORK = ("throws", "cube moves", "presses")
MOST_OF_THE_BOOK, MOST_PRESSES, LEAST_LONG = 0.55, 25, 0.3
"""For the default cubes."""
LEVELS = {"radar": "the default cubes", "all": "all twelve cubes"}


def report(games: list[dict]) -> bool:
    faults, misread = ([game for game in games if game[key]] for key in ("fault", "misreadings"))
    long, clumsy = [game for game in games if game["wave"] == 4], sum(game["clumsy"] for game in games)
    choices, box = (sum((Counter(game[key]) for game in games), Counter()) for key in ("choices", "box"))
    print(
        f"{len(games)} games on {dict(Counter(game['sheet'] for game in games))}; {len(long)} reached wave 4"
    )
    print(f"{len(faults)} in which the box parted from the rules or the player was stuck:", *_numbers(faults))
    print(f"{sum(len(game['misreadings']) for game in games)} misreadings, in games:", *_numbers(misread))
    for hard in ("glare", "like colours"):
        some = [game for game in games if game.get(hard)]
        failed = [game for game in some if game in faults + misread]
        print(f"{len(some)} games with {hard}; a fault or a misreading in:", *_numbers(failed))
    print(f"{clumsy} clumsy players: {box['slips']} cubes misplaced, {box['fidgets']} fidgets")
    print(f"{box['questions']} of {box['throws']} throws were made again; choices: {dict(choices)}")
    print(f"{sum(game['same again'] for game in games)} throws fell as the one before")
    careful = [game for game in long if not game["clumsy"] and not game["fault"]]
    counted = {level: [game for game in careful if game["cubes"] == level] for level in LEVELS}
    shares = {level: _compare(LEVELS[level], some) for level, some in counted.items() if some}
    for_the_enemy = sum(game["box"].get("presses for the enemy", 0) for game in careful)
    print(f"{for_the_enemy} presses for the enemy")
    met = (
        not (faults or misread or for_the_enemy)
        and shares.get("radar", 1) <= MOST_OF_THE_BOOK
        and median(game["box"]["presses"] for game in counted["radar"]) <= MOST_PRESSES
        and len(long) >= LEAST_LONG * len(games)
        and all(choices[kind] for kind in ("haste", "target", "declined move"))
    )
    print("The soak", "passes" if met else "FAILS")
    return met


def _compare(kept: str, games: list[dict]) -> float:
    """The box's work as a share of the rule book's, which always keeps all twelve cubes."""
    print(f"Medians of {len(games)} careful games that reached wave 4, with {kept}:")
    for who in ("box", "book"):
        work = {what: median(game[who].get(what, 0) for game in games) for what in WORK}
        print(f"  {who:5}{work}, in all {median(_work(game[who]) for game in games)}")
    share = sum(_work(game["box"]) for game in games) / sum(_work(game["book"]) for game in games)
    print(f"  The box needs {share:.0%} of the book's work")
    return share


def _numbers(games: list[dict]) -> list[object]:
    return [game["game"] for game in games] or ["none"]


def _work(counts: dict[str, int]) -> int:
    return sum(counts.get(what, 0) for what in WORK)


def tell(number: int) -> None:
    """Each act with the screen that led to it, and a picture of the table as it was left."""
    cv2.setNumThreads(1)
    game = Evening(number)

    def narrate(doing: str) -> None:
        shown = game.simulated.shown
        print(f"{game.table.seconds:7.1f} {doing:32} {' | '.join((shown.caption, shown.main, *shown.lines))}")

    game.simulated.narrate = narrate
    print(game.play())
    BUILD.mkdir(exist_ok=True)
    cv2.imwrite(str(path := BUILD / f"game-{number}.png"), next(game.table.wait(1))[0])
    print(path)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0, help="the number of the first game")
    parser.add_argument("--jobs", type=int, default=1, help="processes to use")
    parser.add_argument("--game", type=int, help="tell only this one, act by act")
    options, games = parser.parse_args(), []
    if min(options.games, options.jobs) < 1 or min(options.seed, options.game or 0) < 0:
        parser.error("--games and --jobs must be 1 or more, and --seed and --game 0 or more")
    if options.game is not None:
        tell(options.game)
        return 0
    for game in results(
        "soak-games", evening, range(options.seed, options.seed + options.games), options.jobs
    ):
        games.append(game)
        print(
            f"game {game['game']}: wave {game['wave']}",
            game["fault"],
            *game["misreadings"],
            sep="; ",
            file=sys.stderr,
        )
    return 0 if report(games) else 1


if __name__ == "__main__":
    sys.exit(main())
