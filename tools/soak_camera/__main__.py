"""Plays whole evenings through stand-ins for the cameras, and checks that the box keeps its picture right.

    python -m tools.soak_camera [--rounds 3] [--seed 2] [--jobs 1]
    python -m tools.soak_camera --evening 17

A round is an evening for each camera, board and rate. The seed numbers the first round, and tuning belongs on
other seeds than the manual's. Every finished evening is stored under build/, so a stopped run carries on.
"""

import argparse
import sys
from collections import defaultdict
from itertools import product
from statistics import median

import cv2

from tools.ledger import results
from tools.soak_camera.evening import ALLOWED, Evening

CAMERAS = [*product(("module-2", "module-3", "wide"), ("pi-4", "pi-5")), ("webcam", "any")]
SETTINGS = [(*camera, rate) for rate in (1, 0.5, 2) for camera in CAMERAS]


def play(number: int) -> dict:
    cv2.setNumThreads(1)
    setting = SETTINGS[number % len(SETTINGS)]
    return {"evening": number, "setting": setting, **Evening(*setting, number).run()}


def report(records: list[dict]) -> bool:
    seconds, levels = defaultdict(list), defaultdict(list)
    for record in records:
        for name, taken in record["seconds"].items():
            seconds[name].append(taken)
        for name, level in record["levels"].items():
            levels[name].append(level)
    print(f"{'Seconds to a sure sheet after':32}{'times':>6}{'median':>8}{'most':>6}  paper's level")
    for name, taken in seconds.items():
        paper = f"{min(levels[name])} to {max(levels[name])}" if levels[name] else ""
        print(f"{name:32}{len(taken):6}{median(taken):8.1f}{max(taken):6.1f}  {paper}")
    throws, asked = (sum(record[key] for record in records) for key in ("throws", "asked"))
    print(f"0 is a reading that stayed sure. Of {throws} throws, {asked} were asked about.")
    faulty = [record for record in records if record["faults"]]
    for record in faulty:
        print(f"Evening {record['evening']}", *record["setting"], "- " + "; ".join(record["faults"]))
    print(
        f"{len(records) - len(faulty)} of {len(records)} evenings had a sure sheet within {ALLOWED:.0f} s",
        end=" ",
    )
    print("of each change, and no throw lost, made up or misread.")
    return not faulty


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--rounds", type=int, default=3, help=f"of {len(SETTINGS)} evenings")
    parser.add_argument("--seed", type=int, default=2, help="the number of the first round")
    parser.add_argument("--jobs", type=int, default=1, help="processes to use")
    parser.add_argument("--evening", type=int, help="play only this one")
    options = parser.parse_args()
    if min(options.rounds, options.jobs) < 1 or min(options.seed, options.evening or 0) < 0:
        parser.error("--rounds and --jobs must be 1 or more, and --seed and --evening 0 or more")
    if options.evening is not None:
        return 0 if report([play(options.evening)]) else 1
    numbers = range(options.seed * len(SETTINGS), (options.seed + options.rounds) * len(SETTINGS))
    return 0 if report(list(results("soak-camera", play, numbers, options.jobs))) else 1


if __name__ == "__main__":
    sys.exit(main())
