"""Plays Paper 'Mech by the adviser and by the box's defaults, beside the plain pilot, and audits each game.

python -m tools.soak_adviser [--games 500] [--others 100] [--larger 0] [--jobs 1]
"""

import argparse
import sys
from collections import Counter
from collections.abc import Callable
from functools import partial
from random import Random

import numpy as np

from tableside_firmware.sim.simulate import Tally
from tableside_rules.game import Choice, End, Roll
from tableside_rules.paper_mech import mech, odds, pilot
from tableside_rules.paper_mech.adviser import BUDGET
from tableside_rules.paper_mech.player_turn import Fire
from tableside_rules.paper_mech.state import State
from tools.bench_pilots import GAME, SEED, TimedAdviser
from tools.ledger import results

LONGEST = 3000
"""Answers in a game."""
OTHER_SETUPS = (
    {"level": "easier"},
    {"level": "harder"},
    {"edition": "1.6", "level": "easier"},
    {"loadout": "rifle,mortar,flamethrower,plasma-sword,4,3"},
    {"loadout": "wing-shield,ppc,machine-gun,energy-whip,5,5"},
)

Chooser = Callable[[State, Choice], tuple[str, ...]]


def audited(setup: dict[str, str], choose: Chooser, dice: Random, may_waste: bool = False) -> dict:
    """One game, judged by what happens in it and not by the adviser's own foresight."""
    state, faults, called_hopeless = GAME.rules.start(setup), set(), False
    for _ in range(LONGEST):
        if isinstance(request := GAME.rules.request(state), End):
            faults |= {"won after it was called hopeless"} if called_hopeless and request.score else set()
            return {"score": request.score, "hopeless": called_hopeless, "faults": sorted(faults)}
        hopeless = bool(GAME.hopeless(state))
        called_hopeless |= hopeless
        for answer in [request.thrown(dice)] if isinstance(request, Roll) else choose(state, request):
            before, (state, events) = state, GAME.rules.answer(state, answer)
            kinds = {event["event"] for event in events}
            if (
                "repair" in kinds
                and _last_repair(state)
                and _helpless(state)
                and not _helpless_anyway(before)
            ):
                faults.add("repairs left it unable to turn")
            if not (may_waste or hopeless) and _could_wait_otherwise(before) and _misses(state, kinds):
                faults.add("a certain miss")
    faults |= set() if called_hopeless else {"never ended, and was not called hopeless"}
    return {"score": 0, "hopeless": called_hopeless, "faults": sorted(faults)}


def _last_repair(state: State) -> bool:
    return getattr(GAME.rules.request(state), "about", "") == "stance"


def _helpless(state: State) -> bool:
    return {1, 4} <= set(state.damage["legs"])


def _helpless_anyway(before: State) -> bool:
    return not isinstance(GAME.rules.request(before), Choice)


def _could_wait_otherwise(state: State) -> bool:
    """With nothing but weapons left, a wasted shot is the only way to let time pass."""
    return any(not mech.row_of(state, action).power for action in mech.usable_actions(state))


def _misses(state: State, kinds: set[str]) -> bool:
    step = state.agenda[0]
    return "wasted" in kinds or (
        isinstance(step, Fire) and not step.first_roll and not odds.to_damage(state, step)
    )


def _game(setup: dict[str, str], player: str, budget: int, seed: int, number: int) -> dict:
    timed = TimedAdviser(budget)
    choosers: dict[str, Chooser] = {
        "plain": lambda state, choice: (pilot.choose(state, choice),),
        "defaults": lambda state, choice: GAME.prompt(state, {}).default.answers,
        "adviser": lambda state, choice: (timed(state, choice),),
    }
    game = audited(setup, choosers[player], Random(f"{seed} {number}"), may_waste=player != "adviser")
    return game | {"ms": timed.milliseconds}


def _row(setup: dict[str, str], player: str, games: int, seed: int, jobs: int, budget: int = BUDGET) -> int:
    """Returns the number of faults."""
    label = " ".join(setup.values())
    play = partial(_game, setup, player, budget, seed)
    played = list(results(f"soak-adviser-{label}-{player}-{budget}-{seed}", play, range(games), jobs))
    tally = sum((Tally(1, bool(game["score"]), game["score"]) for game in played), Tally())
    times = [taken for game in played for taken in game["ms"]]
    faults = Counter(fault for game in played for fault in game["faults"])
    slow = f"{np.percentile(times, 95):.1f}" if times else ""
    print(
        f"{label:18.18}{player + f' {budget}' * bool(times):15}{games:6}{tally.win_rate:8.1%}"
        f"{'{:.1%} to {:.1%}'.format(*tally.interval):>17}{tally.mean_score or 0:7.1f}"
        f"{sum(game['hopeless'] for game in played):10}{slow:>9}",
        *(f"  {count} x {fault}" for fault, count in faults.items()),
        flush=True,
    )
    return faults.total()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--games", type=int, default=500, help="of each edition, by each player")
    parser.add_argument("--others", type=int, default=100, help="at each of our levels, and with other mechs")
    parser.add_argument("--larger", type=int, default=0, help="games of 1.6 with 100 times the budget")
    parser.add_argument("--seed", type=int, default=SEED, help="as for tableside simulate")
    parser.add_argument("--jobs", type=int, default=1, help="processes to use")
    options = parser.parse_args()
    row, faults = partial(_row, seed=options.seed, jobs=options.jobs), 0

    heads = f"{'games':>6}{'won':>8}{'95% interval':>17}{'score':>7}{'hopeless':>10}{'95%, ms':>9}"
    print(f"{'set-up':18}{'player':15}{heads}")
    for edition in ("1.5", "1.6") if options.games else ():
        faults += sum(row({"edition": edition}, it, options.games) for it in ("plain", "defaults", "adviser"))
    for setup in OTHER_SETUPS if options.others else ():
        faults += sum(row(setup, it, options.others) for it in ("plain", "adviser"))
    if options.larger:
        faults += row({"edition": "1.6"}, "adviser", options.larger, budget=100 * BUDGET)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
