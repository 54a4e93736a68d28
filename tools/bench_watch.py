"""Times the throw watcher on one thread, at the Camera Module 2's frame size.

python -m tools.bench_watch
"""

import time
from collections import defaultdict
from copy import deepcopy
from functools import cache
from itertools import chain
from unittest.mock import patch

import cv2
import numpy as np

from tableside_vision.dice import Frame
from tableside_vision.read.dice import Findings, find_dice
from tableside_vision.read.throws import ThrowWatcher, search
from tableside_vision.render.styles import FIRST_TEST_SEED
from tableside_vision.render.table import Frames, SimulatedTable
from tools.bench_dice import blob_times, timed

SIZE = (1640, 1232)
DIE_SIZE = 60
ROUNDS = 12
DICE = [(3, "red"), (5, "blue"), (1, "white"), (6, "white"), (4, "white")]
TARGETS = {
    "still": 1,
    "moving": 5,
    "wobbling": 5,
    "reading a throw": 25,
    "  of which the reader": "",
    "reading a bare table": 25,
    "baseline: blob recipe": "",
}
"""In milliseconds."""


def _milliseconds() -> float:
    return 1000 * time.process_time()  # Not the clock, so that a busy machine matters less.


@cache
def _about_to_read() -> tuple[ThrowWatcher, Frame, float]:
    """A watcher that has seen one throw, and the frame in which it will read the next."""
    table, watcher = SimulatedTable(FIRST_TEST_SEED, SIZE, surface="wood", die_size=DIE_SIZE), ThrowWatcher()
    for shot in chain(table.wait(1), table.throw(DICE), table.clear()):
        watcher.watch(*shot)
    with patch.object(search, "find_dice", wraps=find_dice) as reader:
        for frame, seconds in table.throw(DICE):
            before = deepcopy(watcher)
            watcher.watch(frame, seconds)
            if reader.called:
                return before, frame, seconds
    raise RuntimeError("The throw was never read")


def time_a_throw() -> float:
    """Milliseconds, as a yardstick that can be taken between other jobs."""
    watcher, frame, seconds = _about_to_read()
    return timed(deepcopy(watcher).watch, frame, seconds)[1]


def main() -> None:
    cv2.setNumThreads(1)
    table = SimulatedTable(FIRST_TEST_SEED, SIZE, surface="wood", die_size=DIE_SIZE)
    watcher = ThrowWatcher()
    times: dict[str, list[float]] = defaultdict(list)

    reader_times: list[float] = []

    def timed_reader(*arguments: object) -> Findings:
        start = _milliseconds()
        found = find_dice(*arguments)
        reader_times.append(_milliseconds() - start)
        return found

    def measure(kind: str, frames: Frames) -> None:
        for frame, seconds in frames:
            reader_times.clear()
            with patch.object(search, "find_dice", timed_reader):
                start = _milliseconds()
                watcher.watch(frame, seconds)
                taken = _milliseconds() - start
            if not reader_times:
                times[kind].append(taken)
            elif table.dice:
                times["reading a throw"].append(taken)
                times["  of which the reader"].append(sum(reader_times))
            else:
                times["reading a bare table"].append(taken)

    measure("warming up", chain(table.wait(1), table.throw(DICE), table.clear()))
    times.clear()
    for _ in range(ROUNDS):
        measure("moving", table.throw(DICE, stay=True))
        measure("settling", table.withdraw())
        measure("still", table.wait(2))
        measure("moving", table.clear(stay=True))
        measure("settling", table.withdraw())
    table.film.wobble = 0.01
    measure("wobbling", table.wait(5))
    times["baseline: blob recipe"] = blob_times()

    print(f"Watching {SIZE[0]}x{SIZE[1]} frames, {len(DICE)} dice of {DIE_SIZE} pixels, one thread, in ms")
    print(f"{'':22}{'frames':>8}{'median':>8}{'95%':>8}{'target':>8}")
    for kind, target in TARGETS.items():
        if times[kind]:
            median, slow = np.percentile(times[kind], (50, 95))
            print(f"{kind:22}{len(times[kind]):8}{median:8.2f}{slow:8.2f}{target:8}")


if __name__ == "__main__":
    main()
