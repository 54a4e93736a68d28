"""The camera check. It runs as a process of its own, since a loose cable can hang one for good."""

import json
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
from tableside_hardware.camera import Camera, CameraError, PiCamera, Shot, open_camera
from tableside_hardware.camera.adjuster import Adjuster, adjuster_of
from tableside_hardware.camera.focus import detailed_patch, sharpness
from tableside_hardware.camera.metering import BURNT, LIGHT, Corners, Metering
from tableside_hardware.camera.source import SHARP, NoCamera
from tableside_vision import read_dice
from tableside_vision.dice import Frame
from tableside_vision.read.sheet import dice_beside, find_sheet

EXAMINE = (sys.executable, "-m", __name__)
PATIENCE = 90
"""Seconds. A Zero 2 W is slow to load picamera2, to focus and to read."""
FRAMES, SLOWEST_RATE = 10, 5
WHOLE_VIEW = 0.9
DARK, SMALLEST_DIE = 60, 25
DICE_READ = "the camera reads "
RESEAT = "power off, and reseat the camera's cable at both ends"


def check_camera(
    source: str, mains_hz: int, on_pi: bool, owner: Owner | None, command: Sequence[str] = EXAMINE
) -> Findings:
    if source == "none":
        yield skipped('camera is "none" in the settings')
        return
    with_dice = bool(
        owner and owner.ask("Put a few dice where they will land, a red one too. Are they there?")
    )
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


def examine(camera: Camera, mains_hz: int, with_dice: bool) -> Findings:
    """Sets it up just as play does, and then judges its pictures. Raises CameraError."""

    def capture() -> Shot:
        shot = camera.capture()
        assert shot  # a live camera never ends
        return shot

    yield ok(camera.name)
    if isinstance(camera, PiCamera):
        yield from _module(camera)
    corners: Corners = ()
    if adjuster := adjuster_of(camera):
        adjuster.set_exposure(capture, mains_hz)
    if placement := find_sheet(capture().frame):
        corners = placement.corners.tolist()
    if adjuster:
        adjuster.set_exposure(capture, mains_hz, corners)
        adjuster.set_focus(capture, corners)
        yield from _exposure(adjuster, mains_hz)
    first = last = capture()
    for _ in range(FRAMES):
        last = capture()
    rate, (height, width, _) = FRAMES / max(last.seconds - first.seconds, 0.001), last.frame.shape
    seen = f"{width}x{height}, {rate:.0f} frames a second"
    yield warning(seen, "add light, and plug a webcam straight in") if rate < SLOWEST_RATE else ok(seen)
    yield from _picture(last, corners, motorised=bool(adjuster and adjuster.focus))
    if with_dice:
        yield from _read(last.frame)


def open_and_examine(source: str, mains_hz: int, on_pi: bool, with_dice: bool) -> Findings:
    try:
        with closing(open_camera(source)) as camera:
            yield from examine(camera, mains_hz, with_dice)
    except CameraError as error:
        if isinstance(error, NoCamera) and source == "auto" and not on_pi:
            yield warning("there is no camera, so dice are rolled by the box or typed in", "plug in a webcam")
        else:
            yield fault_from(error, RESEAT)


def _module(camera: PiCamera) -> Findings:
    if (share := camera.share_of_view()) and share < WHOLE_VIEW:
        mend = "raise the camera to make up for it, and report which camera this is"
        yield warning(f"this sensor mode is cropped to {share:.0%} of the view", mend)
    elif share:
        yield ok("it sees the lens's whole view")
    if camera.focused_far:
        yield warning("a Module 1's lens is fixed for a metre and beyond", "use a Module 2 or 3, or a webcam")


def _exposure(adjuster: Adjuster, mains_hz: int) -> Findings:
    if adjuster.exposure.ignored or not adjuster.controls.holds_exposure:
        yield warning("its exposure cannot be set, so it will chase hands", "use a steady lamp, to one side")
    elif adjuster.controls.short_of_a_flash(mains_hz):
        seen = "the light is too bright for an exposure that evens out flicker"
        yield warning(seen, "daylight does no harm, but move a lamp further off")
    elif adjuster.controls.short_of_light():
        yield warning("it needs a long exposure, so dice will blur", "add a lamp, to one side")
    else:
        yield ok(f"exposure is held at whole flashes of {mains_hz} Hz mains")


def _picture(shot: Shot, corners: Corners, motorised: bool) -> Findings:
    metering = Metering(shot, corners)
    if metering.white < LIGHT[DARK]:
        yield warning("the picture is dark", "uncover the lens, and add a lamp")
    elif metering.white >= BURNT:
        yield warning("the picture is burnt out", "move the lamp further off, and keep the sun off the table")
    elif (sharp := sharpness(shot.frame[detailed_patch(shot.frame, metering.page)])) is None:
        yield warning("nothing in view shows whether it is in focus", "lay the sheet or dice under it")
    elif sharp < SHARP:
        mend = "wipe the lens, and peel off its film" if motorised else "turn the lens, or raise the camera"
        yield fault("the picture is blurred", mend)
    else:
        yield ok("the picture is sharp")


def _read(frame: Frame) -> Findings:
    placement = find_sheet(frame)  # whose cubes would pass for dice
    if not (dice := (dice_beside(frame, placement) if placement else read_dice(frame)).dice):
        yield fault("no dice were seen", "aim and focus the camera, and lay dice with pips beside any sheet")
        return
    yield ok(
        DICE_READ + ", ".join(f"{die.colour} {die.value}" for die in sorted(dice, key=lambda die: die.x))
    )
    if (size := median(die.size for die in dice)) < SMALLEST_DIE:
        yield warning(f"the dice are only {size:.0f} pixels wide", "lower the camera, or use bigger dice")


if __name__ == "__main__":
    hertz, pi, dice_laid = map(int, sys.argv[2:])
    for found in open_and_examine(sys.argv[1], hertz, bool(pi), bool(dice_laid)):
        print(json.dumps(astuple(found)), flush=True)
