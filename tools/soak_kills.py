"""Kills the box at random moments in play, damages its save, and switches it on again.

    python -m tools.soak_kills [--kills 500] [--seed 0] [--jobs 1]

The seed fixes the games, the step after which each kill comes and the damage; the very instant is the
scheduler's. Run it again to resume. A failure leaves its folder in build/soak-kills.
"""

import argparse
import json
import logging
import os
import shutil
import signal
import string
import sys
import time
import traceback
import zlib
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from random import Random
from typing import Any
from unittest.mock import patch

import luma.oled.device  # noqa: F401 (loaded once here, and not by every fork)
import smbus2  # noqa: F401

from tableside_firmware.box.error_screen import ErrorScreen
from tableside_firmware.cli.table import switch_on
from tableside_firmware.games import GAMES
from tableside_firmware.inputs import CameraNews, Input
from tableside_firmware.screens.font import LARGE, MEDIUM, SMALL
from tableside_firmware.sim.hands import PlainHand
from tableside_firmware.sim.player import SimulatedPlayer
from tableside_firmware.storage.save_folder import SaveFolder
from tableside_firmware.storage.saves import SaveError
from tableside_firmware.storage.settings import SettingsFile
from tableside_firmware.storage.timeline import Timeline
from tools.ledger import BUILD, results

GAME = GAMES["paper-mech"]
MOST_INPUTS = 40
DAMAGES = 2
"""For each kill."""
SECTOR = 512


def fingerprint(timeline: Timeline[Any]) -> str:
    steps = [(step.name, step.dice, step.held, step.answers) for step in timeline.steps]
    return f"{len(steps)}:{zlib.crc32(json.dumps([steps, timeline.position()], sort_keys=True).encode()):x}"


def play(home: Path, rng: Random, tell: Callable[[str], object], acts: int) -> None:
    """From switching on. Tells of each state that it is about to store, and each that it has drawn."""
    store = Timeline.store

    def telling_store(timeline: Timeline[Any]) -> None:
        tell(f"storing {fingerprint(timeline)}")
        store(timeline)

    patch.object(Timeline, "store", telling_store).start()
    box = switch_on(ExitStack(), GAME, {}, rng.randrange(10**6), home, "none").box

    def feed(happened: Input) -> None:
        box.handle(happened)
        box.picture()
        assert not isinstance(box.context.dialogs[0], ErrorScreen)
        if box.context.playing and box.context.match:
            tell(f"shown {fingerprint(box.context.match.timeline)}")

    feed(CameraNews(working=True))
    box.context.files.settings.override(dice=rng.choice([dict(GAME.usual_dice), {"white": 3}]), cubes="none")
    player = SimulatedPlayer(box, feed, PlainHand(feed), rng.randrange(10**6), box.context.settings.dice)
    for _ in range(acts):
        match, luck = box.context.match, rng.random()
        if luck < 0.1 and match and box.context.playing and len(match.timeline.steps) > 1:
            player.press("back")
        elif luck > 0.95:
            box.context.files.settings.change(wait_for_enemy=rng.random() < 0.5)
        player.act()


def fork(home: Path, rng: Random, acts: int) -> tuple[int, int]:
    """A box's process, and a pipe of what it tells."""
    reading, writing = os.pipe()
    if pid := os.fork():
        os.close(writing)
        return pid, reading
    try:
        os.environ.pop("NOTIFY_SOCKET", None)
        for stream in range(3):
            os.dup2(os.open(os.devnull, os.O_RDWR), stream)
        play(home, rng, lambda line: os.write(writing, f"{line}\n".encode()), acts)
        os._exit(0)
    except BaseException:
        (home / "traceback.txt").write_text(traceback.format_exc())
    finally:
        os._exit(1)


def starts(home: Path, rng: Random) -> bool:
    pid, pipe = fork(home, rng, acts=3)  # a new game takes two
    with os.fdopen(pipe) as told:
        shown = "shown" in told.read()
    return os.waitpid(pid, 0)[1] == 0 and shown


def saved(home: Path) -> str | None:
    save = SaveFolder(home / "games").latest()
    try:
        return fingerprint(Timeline.load(save, GAMES)) if save else None
    except SaveError:
        return "set aside"


def kill(home: Path, rng: Random) -> list[str | None]:
    """What the save may now hold: the last state that was shown, or one on its way after that."""
    pid, pipe = fork(home, Random(rng.random()), acts=10**6)
    with os.fdopen(pipe) as told:
        lines = [told.readline() for _ in range(rng.randrange(2 * MOST_INPUTS))]
        time.sleep(rng.expovariate(1 / 0.003))
        os.kill(pid, signal.SIGKILL)
        lines += told.readlines()
    if os.waitpid(pid, 0)[1] != signal.SIGKILL:
        return []
    allowed: list[str | None] = [None]
    for kind, state in (line.split() for line in lines):
        allowed = [state] if kind == "shown" else [*allowed, state]
    return allowed


def damage(path: Path, rng: Random) -> None:
    whole = path.read_bytes()
    start = rng.choice([rng.randrange(len(whole) + 1), rng.randrange(len(whole) + 1) // SECTOR * SECTOR])
    zeros = min(rng.choice([1, 16, SECTOR, 4096, len(whole)]), len(whole) - start)
    path.write_bytes(whole[:start] + (bytes(zeros) + whole[start + zeros :] if rng.random() < 0.6 else b""))


def one_round(folder: Path, rng: Random) -> Counter[str]:
    home, found = folder / "killed", Counter({"kills": 1})
    allowed = kill(home, rng)
    in_mid_write = any(home.glob("games/*-journal")) or any(home.rglob("*.draft"))
    found["of them in the middle of a write"] += in_mid_write
    home.mkdir(exist_ok=True)
    left = Path(shutil.copytree(home, folder / "as left"))
    state = saved(home)
    found["FAILED: a step that was shown was lost"] += state not in allowed
    found["FAILED: the settings were damaged"] += bool(SettingsFile.salvage(home / "settings.toml").mistakes)
    for number in range(DAMAGES if any(left.glob("games/*.sqlite")) else 0):
        copy = Path(shutil.copytree(left, folder / f"damaged {number}"))
        newest = max(copy.glob("games/*.sqlite"))
        damage(rng.choice(sorted(copy.glob(f"games/{newest.name}*"))), rng)
        after = saved(Path(shutil.copytree(copy, folder / f"damaged {number}, read")))
        found["saves cut or zeroed"] += 1
        found["of them set aside"] += after == "set aside"
        found["FAILED: a damaged save was believed"] += after not in (*allowed, "set aside")
        found["FAILED: the box did not start"] += not starts(copy, Random(rng.random()))
    found["FAILED: the box did not start"] += not starts(left, Random(rng.random()))
    return found


def failed(found: Counter[str]) -> bool:
    return any(count for name, count in found.items() if name.startswith("FAILED"))


def numbered_round(seed: int, number: int) -> Counter[str]:
    shutil.rmtree(folder := BUILD / f"soak-kills/seed-{seed}-kill-{number}", ignore_errors=True)
    folder.mkdir(parents=True)
    if not failed(found := one_round(folder, Random(f"{seed} {number}"))):
        shutil.rmtree(folder)
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--kills", type=int, default=500)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=1)
    options = parser.parse_args()
    logging.disable()
    for font in (SMALL, MEDIUM, LARGE):  # drawn once here, and not by every fork
        font.measure(string.ascii_letters + string.digits + string.punctuation)
    run = partial(numbered_round, options.seed)
    rounds = results(f"soak-kills-{options.seed}", run, range(options.kills), options.jobs)
    total: Counter[str] = Counter()
    for found in rounds:
        total.update(found)
    for name, count in sorted(total.items(), key=lambda item: item[0].startswith("FAILED")):
        print(f"{count:6}  {name}")
    sys.exit(failed(total))


if __name__ == "__main__":
    main()
