"""Whether the dice reader is right on this processor, and how long it takes."""

import time
from collections.abc import Callable

import numpy as np

from tableside_firmware.cli.doctor.findings import Findings, fault, ok, warning
from tableside_vision import read_dice
from tableside_vision.render.dice import PlacedDie, draw_dice
from tableside_vision.render.styles import FIRST_TEST_SEED
from tableside_vision.render.surfaces import draw_surface

VALUES, DIE_SIZE = [1, 3, 4, 5, 6], 46
TOO_SLOW = 1.0
"""Seconds. A Zero 2 W is estimated to need less."""


def check_reader(clock: Callable[[], float] = time.perf_counter) -> Findings:
    frame = draw_surface("felt", 640, 480, np.random.default_rng(FIRST_TEST_SEED), DIE_SIZE, (84, 66, 44))
    draw_dice(frame, [PlacedDie(n, 90 * n, 150 + n % 2 * 160, DIE_SIZE, turn=13 * n) for n in VALUES])
    read = sorted(die.value for die in read_dice(frame, DIE_SIZE).dice)  # this also loads the networks
    if read != VALUES:
        yield fault(f"drawn dice showing {VALUES} were read as {read}", "run sudo systemd/install.sh again")
        return
    began = clock()
    read_dice(frame, DIE_SIZE)
    taken = clock() - began
    seen = f"five drawn dice were read right, in {1000 * taken:.0f} ms"
    yield warning(seen, "close other programs, and see to power and heat") if taken > TOO_SLOW else ok(seen)
