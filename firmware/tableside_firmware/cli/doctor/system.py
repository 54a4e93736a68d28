"""Checks of the board, its libraries, its card and its power."""

import errno
import grp
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from importlib import import_module, metadata
from importlib.util import find_spec
from pathlib import Path

from tableside_firmware.cli.doctor.findings import Findings, fault, ok, skipped, warning
from tableside_firmware.storage.saves import SaveError, SaveFile
from tableside_firmware.storage.settings import Settings
from tableside_hardware.health import Machine, Strain, write_through

APT_LIBRARIES = Path("/usr/lib/python3/dist-packages")
FROM_APT = {"numpy": "numpy", "PIL": "pillow", "picamera2": "picamera2", "lgpio": "lgpio"}
REINSTALL = "run sudo systemd/install.sh again"
SERVICE_USER = "tableside"

# In megabytes. Three buffers of the Module 3's frames take 40 of the contiguous memory.
PLAY_MEMORY, CAMERA_MEMORY, LITTLE_ROOM = 200, 64, 200
SLOW_SAVE = 0.25
HOT = 75
"""Celsius. The firmware slows the Pi from 80."""


def check_board(machine: Machine) -> Findings:
    if not machine.pi:
        yield ok("this is no Raspberry Pi, so the terminal stands in for the OLED and buttons")
        return
    if sys.maxsize < 2**32:
        yield fault(f"{machine.pi}, with a 32-bit system", "write Raspberry Pi OS Lite (64-bit) to the card")
    else:
        yield ok(machine.pi)
    if (free := machine.megabytes("MemAvailable")) is not None and free < PLAY_MEMORY:
        yield warning(f"{free} MB of memory is free", "close other programs, or use Raspberry Pi OS Lite")
    if (contiguous := machine.megabytes("CmaTotal")) is not None and contiguous < CAMERA_MEMORY:
        mend = "put dtoverlay=vc4-kms-v3d,cma-128 in /boot/firmware/config.txt, and restart"
        yield warning(f"only {contiguous} MB is set aside for the camera's frames", mend)


def check_libraries(apt: Path = APT_LIBRARIES) -> Findings:
    """On a Pi. apt's picamera2 is built against apt's numpy, and breaks on any other."""
    left_alone = True
    for module, package in FROM_APT.items():
        spec = find_spec(module)
        place = Path(spec.origin) if spec and spec.origin else None
        if place and place.is_relative_to(apt):
            continue
        left_alone = False
        if place:
            mend = f"remove that copy with {sys.executable} -m pip uninstall {package}"
            if not place.is_relative_to(sys.prefix):
                mend = f"remove that copy with pip uninstall --break-system-packages {package}"
            yield fault(f"{package} is not apt's, but {place}", mend)
        else:
            yield fault(f"{package} is missing, or hidden from this Python", REINSTALL)
    if not left_alone:
        return
    try:
        camera_class = import_module("picamera2").Picamera2
    except Exception as error:  # it loads a dozen compiled libraries, each with its own way to fail
        yield fault(f"picamera2 will not load ({error})", "run sudo apt update && sudo apt full-upgrade")
        return
    yield ok("numpy, Pillow, picamera2 and lgpio are apt's")
    if not hasattr(camera_class, "cancel_all_and_flush"):
        yield fault(
            "picamera2 is too old to notice a loose cable", "run sudo apt update && sudo apt full-upgrade"
        )
    if (version := metadata.version("gpiozero")).startswith(("1.", "2.0")) and version < "2.0.1.post3":
        yield fault(f"gpiozero {version} cannot be told which GPIO chip to use", REINSTALL)
    if not hasattr(import_module("cv2").aruco, "ArucoDetector"):
        yield fault("OpenCV is too old to find the sheet", REINSTALL)


def check_rights(settings: Settings) -> Findings:
    """On a Pi."""
    if os.geteuid() == 0:
        yield skipped("root may use every device, so groups were not checked")
        return
    held = {group.gr_name for group in grp.getgrall() if group.gr_gid in (os.getegid(), *os.getgroups())}
    needed = ["video", "gpio", settings.oled_bus, *["audio"] * settings.speech]
    user = os.environ.get("USER", "$USER")
    if missing := ",".join(group for group in needed if group not in held):
        yield fault(f"{user} is not in {missing}", f"run sudo usermod -aG {missing} {user}, and restart")
    else:
        yield ok(f"{user} is in {', '.join(needed)}")
    if user == SERVICE_USER and not _may_power_off():
        yield warning("the menu will not be allowed to shut the Pi down", REINSTALL)


def _may_power_off() -> bool:
    asking = ["pkcheck", "--action-id", "org.freedesktop.login1.power-off", "--process", str(os.getpid())]
    with suppress(OSError, subprocess.SubprocessError):
        return subprocess.run(asking, capture_output=True, timeout=20, check=False).returncode == 0
    return False


def check_storage(machine: Machine, home: Path) -> Findings:
    folder = next(each for each in (home, *home.absolute().parents) if os.path.lexists(each))
    try:
        write_through(folder)
        taken = _time_a_step(folder)
    except SaveError as error:
        yield fault(
            f"no game can be saved in {folder} ({error.__cause__})", "name another folder with --home"
        )
        return
    except OSError as error:
        mends = {
            errno.ENOSPC: "remove old recordings, and run sudo apt clean",
            errno.EROFS: "restart; if it stays so, the card is worn out: copy the saves to a new one",
            errno.EACCES: f"run sudo chown -R {os.environ.get('USER', '$USER')} {folder}",
        }
        mend = mends.get(error.errno or 0, "name another folder with --home")
        yield fault(f"nothing can be saved in {folder} ({error.strerror})", mend)
        return
    free = shutil.disk_usage(folder).free // 2**20
    yield ok(f"{home} takes a step in {1000 * taken:.0f} ms, and has {free:,} MB free")
    if free < LITTLE_ROOM:
        yield warning("the disk is nearly full", "remove old recordings, and run sudo apt clean")
    if taken > SLOW_SAVE:
        yield warning("every step will wait for this slow disk", "use a card marked A1 or A2")
    if machine.pi and machine.file_system(folder) in ("overlay", "tmpfs"):
        mend = "turn off the overlay file system, under Performance Options in sudo raspi-config"
        yield fault("saves are kept in memory, and will be gone after switching off", mend)


def _time_a_step(folder: Path) -> float:
    """In a real save, since it takes several syncs."""
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        save, step = SaveFile(Path(scratch, "trial.sqlite")), {"state": "x" * 1000}
        save.create({}, [step])
        began = time.monotonic()
        save.update({}, 1, 1, [step])
        return time.monotonic() - began


def check_power(machine: Machine) -> Findings:
    """On a Pi."""
    supply = "use the official supply for this Pi, with no hub or extension lead"
    cooling = "fit a heat sink or fan, and let air into the case"
    power, celsius = machine.power(), machine.celsius()
    if power is None:
        yield warning("the firmware does not say how the power is", "run sudo apt install raspi-utils")
    elif Strain.LOW_VOLTAGE in power.now:
        yield fault("the voltage is too low, which slows the Pi and can damage saves", supply)
    elif Strain.LOW_VOLTAGE in power.since_boot:
        yield warning("the voltage has been too low since the Pi started", supply)
    elif power.since_boot:
        yield warning(f"heat {'is slowing' if power.now else 'has slowed'} the Pi", cooling)
    else:
        yield ok("no low voltage and no throttling since the Pi started")
    if celsius is not None:
        yield (
            warning(f"the Pi is at {celsius:.0f} °C", cooling) if celsius >= HOT else ok(f"{celsius:.0f} °C")
        )
