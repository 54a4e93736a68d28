"""How often a load-out wins, worked out in a process that yields to all others and ends if nobody waits."""

import json
import os
import pickle
import signal
import subprocess
import sys
import time
from contextlib import suppress
from threading import Lock, Thread
from typing import Any

from tableside_firmware.game import Game, Setup
from tableside_firmware.sim.simulate import Tally, simulate
from tableside_rules.game import Json

GAMES, LONGEST_SECONDS = 1000, 60
WANTED_SECONDS = 1.0
"""A forecast that nobody has asked after for this long gives way to another."""
FORGOTTEN_SECONDS = 5.0
REMEMBERED = 100
NICENESS = 10
"""Behind the loop and the camera."""


class Forecasts:
    def __init__(self) -> None:
        self._known: dict[str, Json] = {}
        self._lock = Lock()
        self._running: tuple[str, subprocess.Popen[bytes]] | None = None
        self._wanted_at = 0.0

    def so_far(self, game: Game[Any], setup: Setup) -> Json:
        """Ask again until it is `done`."""
        key = json.dumps([game.name, sorted(setup.items())])
        with self._lock:
            known = self._known.get(key, {"games": 0, "done": False})
            idle = self._running is None or time.monotonic() - self._wanted_at > WANTED_SECONDS
            if self._running and self._running[0] == key:
                self._wanted_at = time.monotonic()
            elif idle and not known["done"]:
                self._start(key, game, setup)
            return known

    def close(self) -> None:
        if running := self._running:
            self._running = None
            running[1].kill()

    def _start(self, key: str, game: Game[Any], setup: Setup) -> None:
        self.close()
        job = pickle.dumps((game, dict(setup), GAMES))
        child = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"},
            process_group=0,
        )
        os.setpriority(os.PRIO_PROCESS, child.pid, NICENESS)
        self._running, self._wanted_at = (key, child), time.monotonic()
        Thread(target=self._listen, args=(key, child, job), name="forecast", daemon=True).start()

    def _listen(self, key: str, child: "subprocess.Popen[bytes]", job: bytes) -> None:
        assert child.stdin
        assert child.stdout
        tally: Json = {"games": 0}
        with suppress(OSError, ValueError), child:  # it may be killed at any moment
            child.stdin.write(job)
            child.stdin.close()
            for line in child.stdout:
                self._known[key] = (tally := json.loads(line)) | {"done": False}
                if time.monotonic() - self._wanted_at > FORGOTTEN_SECONDS:
                    child.kill()
        with self._lock:
            if self._running == (key, child):
                self._running = None
            if child.returncode != -signal.SIGKILL:
                self._known[key] = tally | {"done": True}
            for oldest in list(self._known)[:-REMEMBERED]:
                del self._known[oldest]


def _tell(so_far: Tally) -> None:
    print(json.dumps(so_far.to_json()), flush=True)
    if so_far.seconds > LONGEST_SECONDS:
        sys.exit()


if __name__ == "__main__":
    its_game, its_setup, games = pickle.load(sys.stdin.buffer)
    simulate(its_game, its_setup, games, watch=_tell)
