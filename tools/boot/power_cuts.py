"""Kills the machine in mid-game, again and again, and looks for what the page had shown.

An emulated boot takes a minute, so each cut resumes one suspended machine, and its disk is then repaired and
opened by the host. The last is also booted.
"""

import json
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from random import Random

from tableside_firmware.games import GAMES
from tableside_firmware.storage.save_folder import SaveFolder
from tableside_firmware.storage.saves import SaveError
from tableside_firmware.storage.timeline import Timeline
from tools.boot.checks import expect, shut_down
from tools.boot.guest import PLAYER, Guest, GuestError, Machine

MOST_PRESSES = 10


def power_cuts(
    machine: Machine, guest: Guest, switch_on: Callable[..., Guest], cuts: int, rng: Random
) -> Iterator[str]:
    guest.type(f"sync; {PLAYER} play-when-told 1000")
    shown = next(_shown(guest))
    guest.suspend()
    suspended, forgotten, midway = machine.home.read_bytes(), 0, 0
    for cut in range(1, cuts + 1):
        machine.home.write_bytes(suspended)
        guest = switch_on(resuming=True)
        guest.type("go")
        began, presses = time.monotonic(), rng.randint(2, MOST_PRESSES)
        *_, shown = islice(_shown(guest), presses)
        time.sleep(rng.random() * (time.monotonic() - began) / presses)  # to fall anywhere in a step
        shown = [shown, *(json.loads(line) for line in guest.cut_power() if line.startswith("{"))][-1]
        found = on_disk(machine.home)
        expect(is_kept(shown, found), f"cut {cut} keeps {shown}, but the disk has {found}")
        forgotten, midway = forgotten + (not found["unsynced"]), midway + found["midway"]
    expect(forgotten or not cuts, "a cut loses what was not synced")
    yield f"{cuts} power cuts lose no step that was shown; {midway} came in the middle of a write"
    yield f"{forgotten} of them lost a file that was written without a sync, as they should"
    guest = switch_on()
    [found] = guest.player("look")
    expect(is_kept(shown, found), f"it boots with {shown}, but has {found}")
    yield f"it boots by itself after the last, and the page has the {len(shown['steps'])} steps"
    yield shut_down(guest)


def is_kept(shown: dict, found: dict) -> bool:
    if found["game"] == shown["game"] + 1:  # the cut came just after OK had asked for a rematch
        return "rematch" in shown["words"].lower()
    return found["game"] == shown["game"] and found["steps"][: len(shown["steps"])] == shown["steps"]


def on_disk(disk: Path) -> dict:
    """After its journal has been replayed, as at a boot."""
    with tempfile.TemporaryDirectory() as name:
        copy, home = shutil.copy(disk, name), Path(name)
        repair = subprocess.run(["e2fsck", "-p", copy], capture_output=True, text=True, check=False)
        expect(repair.returncode <= 1, f"the disk repairs itself: {repair.stdout}")
        subprocess.run(["debugfs", "-R", f"rdump / {name}", copy], capture_output=True, check=True)
        found = {
            "game": len(list(home.glob("games/*.sqlite"))),
            "midway": any(home.glob("games/*-journal")),
            "unsynced": any(path.read_text() for path in home.glob("unsynced")),
        }
        try:
            steps = Timeline.load(save, GAMES).steps if (save := SaveFolder(home / "games").latest()) else []
        except SaveError as error:
            raise GuestError(str(error)) from None
    return found | {"steps": [[it.name, [die for dice in it.dice.values() for die in dice]] for it in steps]}


def _shown(guest: Guest) -> Iterator[dict]:
    return (json.loads(line) for line in guest.lines() if line.startswith("{"))
