"""A recording: a folder with the frames that matter, and a line of JSON for each input and its outcome."""

import json
import logging
import os
import shutil
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import cv2

from tableside_firmware.core.inputs import CameraNews, Input, Press, Sighting
from tableside_firmware.core.saves import SaveFile
from tableside_firmware.core.settings import Settings, SettingsError
from tableside_hardware.camera import PictureError, Shot, load_picture
from tableside_rules.game import Json
from tableside_vision.read.throws import Look

VERSION = 1
INDEX = "recording.jsonl"
RESUMED = "resumed.sqlite"
JPEG_QUALITY = 90

log = logging.getLogger(__name__)


class RecordingError(Exception):
    """One line with the cause and the mend."""


@dataclass(frozen=True)
class Opening:
    """All that the box starts from, apart from a game to resume."""

    game: str
    setup: dict[str, str]
    seed: int
    camera: bool
    settings: Settings


def describe(look: Look) -> Json | None:
    """What was made of a frame, if anything: the part that a replay must agree with."""
    saw: Json = {}
    if look.throw:
        saw["dice"] = sorted(f"{die.colour} {die.value}" for die in look.throw.dice)
        saw["sure"] = look.throw.sure
    elif look.muddled:
        saw["muddled"] = True
    if look.sheet:
        saw["cubes"] = sorted(f"{cube.colour} {cube.space or 'nowhere'}" for cube in look.sheet.cubes)
        saw["cubes_sure"] = look.sheet.sure
    elif look.sheet_lost:
        saw["sheet_lost"] = True
    return saw or None


class Recorder:
    def __init__(self, folder: Path, opening: Opening, resumed: SaveFile | None, clock: Callable[[], float]):
        """Raises RecordingError."""
        self._folder, self._clock, self._began = folder, clock, clock()
        self._frames, self._stopped = 0, False
        self._position: Json | None = None
        try:
            folder.mkdir(parents=True, exist_ok=True)
            if any(folder.iterdir()):
                raise RecordingError(f"{folder} is not empty: record into a new folder")
            if resumed:
                shutil.copyfile(resumed.path, folder / RESUMED)
            self._append({"version": VERSION, **vars(opening), "settings": vars(opening.settings)})
        except OSError as error:
            raise RecordingError(f"{folder} cannot be written ({error.strerror}): name another") from error

    def note(self, happened: Input, position: Json | None) -> None:
        """A disk that refuses ends the recording, and not the game."""
        if self._stopped:
            return
        changed = {"position": position} if position != self._position else {}
        self._position = position
        try:
            self._append({"at": round(self._clock() - self._began, 2), **self._keep(happened), **changed})
        except OSError as error:
            log.warning("%s cannot be written (%s): the recording ends here", self._folder, error.strerror)
            self._stopped = True

    def _keep(self, happened: Input) -> Json:
        match happened:
            case Press(key):
                return {"press": key}
            case CameraNews(working):
                return {"camera": working}
            case Sighting(frame, seconds, look):
                self._frames += 1
                name = f"{self._frames:05}.jpg"
                _, jpeg = cv2.imencode(".jpg", frame, (cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY))
                with (self._folder / name).open("wb") as file:
                    file.write(jpeg.tobytes())
                    file.flush()
                    os.fsync(file.fileno())  # before the line that names it
                return {"frame": name, "seconds": seconds, "saw": describe(look)}

    def _append(self, line: Json) -> None:
        with (self._folder / INDEX).open("a", encoding="utf-8") as index:
            index.write(json.dumps(line, separators=(",", ":")) + "\n")


class Recording:
    def __init__(self, folder: Path) -> None:
        """Raises RecordingError."""
        self.folder = folder
        header, *self.lines = _read_index(folder / INDEX)
        if self.lines and not self._is_whole(self.lines[-1]):
            self.lines.pop()
        if header.get("version") != VERSION:
            raise RecordingError(f"{folder} is recording version {header.get('version')}: upgrade Tableside")
        try:
            settings = Settings.parse(header["settings"])
            self.opening = Opening(
                header["game"], header["setup"], header["seed"], header["camera"], settings
            )
        except (LookupError, AttributeError, SettingsError) as error:
            raise RecordingError(f"{folder / INDEX}, line 1 is damaged ({error}): restore it") from error

    def shot(self, line: Json) -> Shot:
        """Raises PictureError."""
        return Shot(load_picture(self.folder / Path(line["frame"]).name), line["seconds"])

    def _is_whole(self, line: Json) -> bool:
        """A pulled plug may leave the last frame empty."""
        try:
            return "frame" not in line or bool(self.shot(line))
        except PictureError:
            return False

    def shots(self) -> Iterator[Shot]:
        return (self.shot(line) for line in self.lines if "frame" in line)


def _read_index(path: Path) -> list[Json]:
    try:
        text = path.read_text(encoding="utf-8-sig", errors="replace")
    except OSError as error:
        mend = "name a folder made by tableside play --record"
        raise RecordingError(f"{path.parent} has no readable {INDEX}: {mend}") from error
    lines: list[Json] = []
    rows = text.split("\n")
    for number, row in enumerate(rows, 1):
        if line := _parse(row, first=not lines):
            lines.append(line)
        elif row.strip() and number < len(rows):  # a pulled plug may cut the last line short
            raise RecordingError(f"{path}, line {number} is damaged: delete it and the lines after it")
    if not lines:
        raise RecordingError(f"{path} is empty: record again")
    return lines


def _parse(row: str, first: bool) -> Json | None:
    try:
        line = json.loads(row)
    except (ValueError, RecursionError):
        return None
    match line:
        case {"version": int()} if first:
            pass
        case {"at": int() | float(), "press": str()} | {"at": int() | float(), "camera": bool()}:
            pass
        case {"at": int() | float(), "frame": str(), "seconds": int() | float(), "saw": dict() | None}:
            pass
        case _:
            return None
    return dict(line)
