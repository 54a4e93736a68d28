"""Puts a recording's frames through today's watcher, and lines its answers up with the recorded ones.

A recording holds the frames that the watcher of its day needed. Another may answer a frame or two sooner, or
want one more, and that is no difference: its answer is kept until the recorded frame, or that frame is shown
to it again, as the table was at rest.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tableside_firmware.camera.client import table_watcher
from tableside_firmware.inputs import Sighting
from tableside_firmware.storage.recording import Recording, describe
from tableside_hardware.camera import Shot
from tableside_rules.game import Json
from tableside_vision.cubes import SheetReading
from tableside_vision.read.area import Area
from tableside_vision.read.look import Look

# In seconds.
SOONER, LATER, STEP = 6.0, 6.0, 0.2
"""How much sooner or later than the recorded one an answer may be, and the time between showings."""
LINGERING = (2.98, 3.35)
"""The same cubes again after this long are a sheet that has lain untouched."""


class Rereader:
    """Make a new one wherever the recording has news of the camera."""

    def __init__(self, recording: Recording, area: Area) -> None:
        self._recording, self._watcher = recording, table_watcher(area, recording.start_up.game)
        self._delay = 0.0
        self._early: Look | None = None
        self._sheet: SheetReading | None = None
        self._sheet_said: tuple[float, object] = -math.inf, None

    def sighting(self, index: int) -> Sighting:
        """Of the frame on that line. Raises PictureError."""
        line = self._recording.lines[index]
        shot, saw = self._recording.shot(line), line["saw"] or {}
        if "cubes" in saw and (saw.get("cubes_sure") or not self._sheet):
            self._watcher.look_again()  # as it may have been told to, when the camera had been adjusted
        look = self._watch(shot)
        for _ in range(round(LATER / STEP)):
            if not self._lacks(saw):
                break
            self._delay += STEP
            look = self._watch(shot)
        coming = list(_coming(self._recording.lines[index:]))
        dice = Look(cleared=look.cleared)
        if self._early and (_has_dice(saw) or not any(map(_has_dice, coming))):
            dice, self._early = self._early, None
        # A sheet that is only read again, or read a little sooner, is no news.
        known = [self._sheet_said[1], *(it.get("cubes") for it in coming)]
        said = "cubes" in saw or (look.sheet and _cubes(look.sheet) not in known)
        lingering = look.lingering
        if said:
            at, cubes = self._sheet_said
            lingering |= cubes == _cubes(self._sheet) and LINGERING[0] < shot.seconds - at < LINGERING[1]
            self._sheet_said = shot.seconds, _cubes(self._sheet)
        lost = (
            self._sheet is None
            and self._sheet_said[1] is not None
            and not any("sheet_lost" in it for it in coming)
        )
        if lost := lost or (self._sheet is None and "sheet_lost" in saw):
            self._sheet_said = -math.inf, None
        sheet = self._sheet if said else None
        look = replace(dice, key=True, sheet=sheet, lingering=lingering and bool(sheet), sheet_lost=lost)
        return Sighting(shot.frame, shot.seconds, look, late=bool(line.get("late")))

    def _watch(self, shot: Shot) -> Look:
        look = self._watcher.watch(shot.frame, shot.seconds + self._delay)
        if look.sheet or look.sheet_lost:
            self._sheet = look.sheet
        if look.throw or look.muddled:
            self._early = replace(
                look, throw_frame=shot.frame if look.throw_frame is None else look.throw_frame
            )
        return look

    def _lacks(self, saw: Json) -> bool:
        sheet = "cubes" in saw or "sheet_lost" in saw
        in_doubt = bool(saw.get("cubes_sure") and self._sheet and not self._sheet.sure)
        other_cubes = sheet and _cubes(self._sheet) != saw.get("cubes")
        return (_has_dice(saw) and not self._early) or other_cubes or in_doubt


def sightings(recording: Recording) -> Iterator[tuple[Json, Sighting]]:
    """Each frame's line and what is made of it, with no game beside it. Raises PictureError."""
    area = recording.start_up.settings.area
    rereader = Rereader(recording, area)
    for index, line in enumerate(recording.lines):
        if "camera" in line:
            rereader = Rereader(recording, area)
        elif "frame" in line:
            yield line, rereader.sighting(index)


def _coming(lines: Sequence[Json]) -> Iterator[Json]:
    """What was seen in the frames soon after the first."""
    for line in lines[1:]:
        if (
            "camera" in line
            or not 0 <= line.get("seconds", lines[0]["seconds"]) - lines[0]["seconds"] < SOONER
        ):
            return
        yield line.get("saw") or {}


def _has_dice(saw: Json) -> bool:
    return "dice" in saw or "muddled" in saw


def _cubes(sheet: SheetReading | None) -> object:
    return (describe(Look(sheet=sheet)) or {}).get("cubes")
