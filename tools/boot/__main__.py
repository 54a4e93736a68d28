"""Boots Debian under qemu-system with the real installer and the real unit, and tries the box there.

    sudo .venv/bin/python -m tools.boot [bookworm] [trixie] [aarch64] [--cuts 30]

`aarch64` runs both readers under qemu-user, and compares their readings with this computer's.
It needs the apt packages mmdebstrap, qemu-system-x86 and qemu-user-static. See docs/install.md.
"""

import argparse
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from pathlib import Path
from random import Random

from tools.boot import checks, images
from tools.boot.guest import Guest, GuestError, Machine
from tools.boot.power_cuts import power_cuts

PARTS = ("bookworm", "trixie", "aarch64")
PROGRAMS = ("mmdebstrap", "qemu-system-x86_64", "qemu-aarch64-static")


def boot(release: str, work: Path, cuts: int, seed: int) -> Iterator[str]:
    machine = Machine(images.disk(release, work), work / f"{release}-last")  # which is kept, to look into
    shutil.rmtree(machine.files, ignore_errors=True)
    machine.files.mkdir()
    images.run("cp", "--sparse=always", machine.image / "disk", machine.root)
    images.run("mkfs.ext4", "-q", "-b", 4096, machine.home, "32M")
    images.pack_checkout(machine.checkout)
    with ExitStack() as stack:

        def switch_on(resuming: bool = False) -> Guest:
            stack.callback((guest := Guest(machine, resuming)).cut_power)
            return guest

        guest = switch_on()
        try:
            yield from (
                check(guest) for check in (checks.install, checks.watchdog, checks.play, checks.camera)
            )
        except GuestError:
            with suppress(GuestError, OSError):
                yield f"the service's log:\n{guest.run(checks.LOG)}"
            raise
        yield from power_cuts(machine, guest, switch_on, cuts, Random(seed))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}; by default all")
    parser.add_argument("--cuts", type=int, default=30, help="power cuts for each release")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--work", type=Path, default=Path("/var/tmp/tableside-boot"), help="keeps the systems"
    )
    options = parser.parse_args()
    if not set(options.parts) <= set(PARTS) or options.cuts < 0:
        parser.error(f"a part is one of {', '.join(PARTS)}, and --cuts is 0 or more")
    if os.geteuid() or not all(map(shutil.which, PROGRAMS)):
        parser.error("run it with sudo, after sudo apt install mmdebstrap qemu-system-x86 qemu-user-static")
    options.work.mkdir(parents=True, exist_ok=True)
    failed, began = False, time.monotonic()
    for part in options.parts or PARTS:
        try:
            if part == "aarch64":
                from tools.boot.readers import compare

                seen = compare(images.arm_root(options.work))
            else:
                seen = boot(part, options.work.absolute(), options.cuts, options.seed)
            for line in seen:
                print(f"{(time.monotonic() - began) / 60:5.1f} min  {part}: {line}", flush=True)
        except (GuestError, subprocess.SubprocessError, TimeoutError) as error:
            print(f"{part} FAILED: {error}", flush=True)
            failed = True
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
