"""Times the watcher on one thread, at the Camera Module 2's frame size.

python -m tools.bench_watch
"""

import time
from collections import Counter, defaultdict
from copy import deepcopy
from functools import cache
from itertools import chain
from unittest.mock import patch

import cv2
import numpy as np

from tableside_vision.dice import Frame
from tableside_vision.read.dice import find_dice
from tableside_vision.read.findings import Findings
from tableside_vision.read.table import search
from tableside_vision.read.throws import ThrowWatcher
from tableside_vision.render.styles import FIRST_TEST_SEED
from tableside_vision.render.table import Frames, SimulatedTable
from tools.bench_dice import blob_times, timed

SIZE = (1640, 1232)
DIE_SIZE = 60
ROUNDS = 12
DICE = [(3, "red"), (5, "blue"), (1, "white"), (6, "white"), (4, "white")]
BLOB = "baseline: blob recipe"
ROWS = (
    "still",
    "moving",
    "wobbling",
    "reading a throw",
    "  of which the reader",
    "noting that dice went",
    BLOB,
)


def _milliseconds() -> float:
    return 1000 * time.process_time()  # Not the clock, so that a busy machine matters less.


def _turned(times: int) -> list[tuple[int, str]]:
    """The same dice, with other faces."""
    return [((value + times - 1) % 6 + 1, colour) for value, colour in DICE]


@cache
def _about_to_read() -> tuple[ThrowWatcher, Frame, float]:
    """A watcher that has seen one throw, and the frame in which it will read the next."""
    table, watcher = SimulatedTable(FIRST_TEST_SEED, SIZE, surface="wood", die_size=DIE_SIZE), ThrowWatcher()
    for shot in chain(table.wait(1), table.throw(DICE), table.clear()):
        watcher.watch(*shot)
    with patch.object(search, "find_dice", wraps=find_dice) as reader:
        for frame, seconds in table.throw(_turned(1)):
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

    def measure(kind: str, frames: Frames, throw: Counter[str] | None = None) -> None:
        for frame, seconds in frames:
            reader_times.clear()
            with patch.object(search, "find_dice", timed_reader):
                start = _milliseconds()
                watcher.watch(frame, seconds)
                taken = _milliseconds() - start
            if not reader_times:
                times[kind].append(taken)
            elif throw is None:
                times["noting that dice went"].append(taken)
            else:
                throw.update({"reading a throw": taken, "  of which the reader": sum(reader_times)})

    measure("warming up", chain(table.wait(1), table.throw(DICE), table.clear()))
    times.clear()
    for turn in range(1, ROUNDS + 1):
        throw: Counter[str] = Counter()  # It may be read more than once.
        measure("moving", table.throw(_turned(turn), stay=True), throw)
        measure("settling", table.withdraw(), throw)
        for kind, taken in throw.items():
            times[kind].append(taken)
        measure("still", table.wait(2))
        measure("moving", table.clear(stay=True))
        measure("settling", table.withdraw())
    table.film.wobble = 0.01
    measure("wobbling", table.wait(5))
    times[BLOB] = blob_times()

    print(f"Watching {SIZE[0]}x{SIZE[1]} frames, {len(DICE)} dice of {DIE_SIZE} pixels, one thread, in ms")
    print(f"{'':22}{'frames':>8}{'median':>8}{'95%':>8}{'share of the baseline':>24}")
    for kind in filter(times.get, ROWS):
        median, slow = np.percentile(times[kind], (50, 95))
        share = f"{median / np.median(times[BLOB]):24.3f}" if times[BLOB] else ""
        print(f"{kind:22}{len(times[kind]):8}{median:8.2f}{slow:8.2f}{share}")


if __name__ == "__main__":
    main()
