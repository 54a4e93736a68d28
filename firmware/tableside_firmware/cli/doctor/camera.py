"""The camera check. It runs as a process of its own, since a loose cable can hang one for good."""

import json
import math
import subprocess
import sys
from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import astuple
from statistics import median

from tableside_firmware.cli.doctor.findings import (
    Finding,
    Findings,
    Level,
    Owner,
    fault,
    fault_from,
    ok,
    skipped,
    warning,
)
from tableside_hardware.camera import Camera, CameraError, PiCamera, open_camera
from tableside_vision import read_dice
from tableside_vision.dice import Frame

EXAMINE = (sys.executable, "-m", __name__)
PATIENCE = 90
"""Seconds. A Zero 2 W is slow to load picamera2, to focus and to read."""
FRAMES, SLOWEST_RATE = 10, 5
WHOLE_VIEW = 0.9
FARTHEST_FOCUS = 1.2
"""In dioptres. A lens that has found nothing to focus on stays at 1."""
DARK, SMALLEST_DIE = 40, 25
DICE_READ = "the camera reads "
RESEAT = "power off, and reseat the camera's cable at both ends"


def check_camera(
    source: str, mains_hz: int, on_pi: bool, owner: Owner | None, command: Sequence[str] = EXAMINE
) -> Findings:
    if source == "none":
        yield skipped('camera is "none" in the settings')
        return
    with_dice = bool(owner and owner.ask("Put a few dice under the camera, a red one too. Are they there?"))
    for finding in _apart([*command, source, str(mains_hz), str(int(on_pi)), str(int(with_dice))]):
        if owner and finding.seen.startswith(DICE_READ) and not owner.ask(f"{finding.seen}. Is that right?"):
            mend = "see to focus, light and height (docs/hardware.md); if red was read as blue, report it"
            yield fault(f"{finding.seen}, which is wrong", mend)
        else:
            yield finding


def _apart(command: Sequence[str]) -> Findings:
    quiet = subprocess.DEVNULL
    process = subprocess.Popen(command, stdin=quiet, stdout=subprocess.PIPE, stderr=quiet)
    try:
        said, _ = process.communicate(timeout=PATIENCE)
        trouble = f"crashed with status {process.returncode}" if process.returncode else ""
    except subprocess.TimeoutExpired as late:
        said, trouble = late.stdout or b"", "hung"
    finally:
        process.kill()  # and no waiting for it: it may be stuck in the kernel
    for line in said.splitlines():
        with suppress(ValueError, TypeError):  # camera libraries print things too
            level, seen, mend = json.loads(line)
            yield Finding(Level(level), seen, mend)
    if trouble:
        yield fault(f"the camera's driver {trouble}", RESEAT)


class _ExaminedPiCamera(PiCamera):
    """Set up just as in play, and then asked what became of that."""

    def findings(self, mains_hz: int) -> Findings:
        metadata, sensor = self._metadata(), self._camera.camera_properties.get("PixelArraySize")
        if sensor and (crop := metadata.get("ScalerCrop")):
            if (share := math.prod(crop[2:]) / math.prod(sensor)) < WHOLE_VIEW:
                mend = "raise the camera to make up for it, and report which camera this is"
                yield warning(f"this sensor mode is cropped to {share:.0%} of the view", mend)
            else:
                yield ok("it sees the lens's whole view")
        if self.motorised and (dioptres := metadata.get("LensPosition", 0)) < FARTHEST_FOCUS:
            yield warning("it has focused far beyond the table", "lay the sheet under it, and add light")
        elif self.motorised:
            yield ok(f"it has focused at about {100 / dioptres:.0f} cm")
        if "AeFlickerPeriod" not in self._camera.camera_controls:
            yield warning(
                "it cannot allow for flickering lamps", "run sudo apt update && sudo apt full-upgrade"
            )
        if self.hold_exposure(mains_hz):
            yield ok(f"exposure locks, for {mains_hz} Hz mains")
        else:
            yield warning("exposure would not lock", "use a steady lamp, and run sudo apt full-upgrade")
        if self.short_of_light():
            yield warning("it needs a long exposure, so dice will blur", "add a lamp, to one side")


def _open(source: str, on_pi: bool) -> Camera:
    if source == "pi" or (source == "auto" and on_pi):
        try:
            return _ExaminedPiCamera()
        except CameraError:
            if source == "auto":
                with suppress(CameraError):  # or else the Pi camera's trouble is the one to tell
                    return open_camera("usb")
            raise
    return open_camera("usb" if source == "auto" else source)


def examine(source: str, mains_hz: int, on_pi: bool, with_dice: bool) -> Findings:
    try:
        camera = _open(source, on_pi)
    except CameraError as error:
        if source == "auto" and not on_pi:
            yield warning("there is no camera, so dice are rolled by the box or typed in", "plug in a webcam")
        else:
            yield fault_from(error, RESEAT)
        return
    with closing(camera):
        try:
            yield ok(camera.name)
            if isinstance(camera, _ExaminedPiCamera):
                yield from camera.findings(mains_hz)
            yield from _film(camera, with_dice)
        except CameraError as error:
            yield fault_from(error, RESEAT)


def _film(camera: Camera, with_dice: bool) -> Findings:
    first = last = camera.capture()
    for _ in range(FRAMES):
        last = camera.capture()
    assert first
    assert last
    rate, (height, width, _) = FRAMES / max(last.seconds - first.seconds, 0.001), last.frame.shape
    seen = f"{width}x{height}, {rate:.0f} frames a second"
    yield warning(seen, "add light, and plug a webcam straight in") if rate < SLOWEST_RATE else ok(seen)
    if last.frame[::8, ::8].mean() < DARK:
        yield warning("the picture is dark", "uncover the lens, and add a lamp")
    if with_dice:
        yield from _read(last.frame)


def _read(frame: Frame) -> Findings:
    if not (dice := read_dice(frame).dice):
        yield fault("no dice were seen", "aim and focus the camera, and use dice with pips")
        return
    yield ok(
        DICE_READ + ", ".join(f"{die.colour} {die.value}" for die in sorted(dice, key=lambda die: die.x))
    )
    if (size := median(die.size for die in dice)) < SMALLEST_DIE:
        yield warning(f"the dice are only {size:.0f} pixels wide", "lower the camera, or use bigger dice")


if __name__ == "__main__":
    hertz, pi, dice_laid = map(int, sys.argv[2:])
    for found in examine(sys.argv[1], hertz, bool(pi), bool(dice_laid)):
        print(json.dumps(astuple(found)), flush=True)
