"""Throws dice at the box by the thousand, and counts what it plays wrongly and what it asks about.

    python -m tools.soak_throws [--throws 10000] [--seed 0] [--jobs 1]
    python -m tools.soak_throws --sitting 17

Throws come in sittings, each at a table of its own. Every finished sitting is stored under build/,
so a stopped run carries on; a change to the code starts a new one. The manual's figures are for the
default seed, so tune on others.
"""

import argparse
import sys
from collections import Counter, defaultdict
from statistics import median

import cv2

from tools.ledger import BUILD, results
from tools.soak_throws.inspection import inspect
from tools.soak_throws.sitting import Sitting, Throw

SITTING = 20
"""Throws at one table."""
MOST_QUESTIONS = 0.02


def sit(number: int) -> dict:
    cv2.setNumThreads(1)
    sitting = Sitting(number)
    throws = [throw._asdict() for throw in sitting.play(SITTING)]
    return {"sitting": number, "setting": sitting.setting, "throws": throws}


def report(records: list[dict]) -> bool:
    groups: dict[str, list[Throw]] = defaultdict(list)
    wrong, asked = Counter[int](), Counter[int]()
    for record in records:
        setting = [f"{name}: {value}" for name, value in record["setting"].items()]
        for throw in (Throw(**each) for each in record["throws"]):
            for group in ("all", *throw.tags, *setting):
                groups[group].append(throw)
            if throw.outcome != "right":
                (wrong if throw.outcome == "wrong" else asked)[record["sitting"]] += 1
    print(f"{'':28}{'throws':>8}{'wrong':>8}{'question':>10}{'missed':>8}{'asked':>8}{'delay':>8}")
    for group, throws in sorted(groups.items()):
        counts = Counter(throw.outcome for throw in throws)
        delays = [throw.delay for throw in throws if throw.outcome == "right"]
        print(
            f"{group:28}{len(throws):8}{counts['wrong']:8}{counts['question']:10}{counts['missed']:8}"
            f"{(counts['question'] + counts['missed']) / len(throws):8.1%}"
            + (f"{median(delays):8.2f}" if delays else "")
        )
    throws = groups["all"]
    print("Asked is questions and missed throws. Delay is the median, in seconds from the last die stopping.")
    reserved = sum(throw.reserved for throw in throws) / sum(len(throw.thrown) for throw in throws)
    print(f"{reserved:.0%} of the dice were of styles that the reader was not trained on.")
    print("Sittings with a wrong throw:", *wrong or ["none"])
    print("Sittings that asked most:", *(f"{number} ({count})" for number, count in asked.most_common(10)))
    met = not wrong and asked.total() < MOST_QUESTIONS * len(throws)
    print(f"None wrong, and under {MOST_QUESTIONS:.0%} asked:", "yes" if met else "NO")
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--throws", type=int, default=10_000, help=f"rounded up to sittings of {SITTING}")
    parser.add_argument("--seed", type=int, default=0, help="the number of the first sitting")
    parser.add_argument("--jobs", type=int, default=1, help="processes to use")
    parser.add_argument("--sitting", type=int, help="tell only this one, with pictures of what went amiss")
    options = parser.parse_args()
    if min(options.throws, options.jobs) < 1 or min(options.seed, options.sitting or 0) < 0:
        parser.error("--throws and --jobs must be 1 or more, and --seed and --sitting 0 or more")
    if options.sitting is not None:
        cv2.setNumThreads(1)
        inspect(options.sitting, min(options.throws, SITTING), BUILD / f"sitting-{options.sitting}")
        return 0
    numbers, records = range(options.seed, options.seed - (-options.throws // SITTING)), []
    for record in results("soak-throws", sit, numbers, options.jobs):
        records.append(record)
        if len(records) % 25 == 0:
            print(f"{len(records) * SITTING} throws", file=sys.stderr)
    return 0 if report(records) else 1


if __name__ == "__main__":
    sys.exit(main())
