"""A recording: a folder with the frames that matter, and a line of JSON for each input and its outcome."""

import json
import logging
import shutil
from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field, fields
from io import BytesIO
from pathlib import Path

import numpy as np
from PIL import Image

from tableside_firmware.inputs import (
    AdviceReady,
    CameraNews,
    Correction,
    Input,
    Order,
    Press,
    SetUpView,
    Sighting,
)
from tableside_firmware.storage.files import decoded, write_durably
from tableside_firmware.storage.save_folder import FOLDER, SaveFolder
from tableside_firmware.storage.settings import Settings, SettingsError
from tableside_hardware.camera import PictureError, Shot
from tableside_rules.game import Json
from tableside_vision.dice import Frame
from tableside_vision.read.look import Look

VERSION = 2
INDEX = "recording.jsonl"
RESUMED = "resumed.sqlite"
"""Version 1 kept this one save, where later ones have the whole folder."""
JPEG_QUALITY = 90
MAX_BYTES = 1_000_000_000
ROOM_FOR_SAVES = 20_000_000
_VIEW_KEYS = ("task", "corners", "adjustable")

log = logging.getLogger(__name__)


class RecordingError(ValueError):
    """One line with the cause and the mend."""


@dataclass(frozen=True)
class StartUp:
    """All that the box starts from, apart from a game to resume."""

    game: str
    setup: dict[str, str]
    seed: int
    camera: bool
    settings: Settings
    first_start: bool = False
    """A camera that has never been set up brings up the set-up dialogs."""
    service: bool = False
    """systemd runs the box, so it can shut the Pi down."""
    mistakes: Sequence[str] = ()
    """In the settings file, each as the OLED is to put it."""
    other_setups: Mapping[str, dict[str, str]] = field(default_factory=dict)
    """Of the other games for which the player has content of their own."""
    content_mistakes: Sequence[str] = ()
    """In such content, which a set-up therefore lacks."""
    no_buttons: str = ""
    """Why the buttons beside the OLED do not work."""
    phone: bool = False
    """A phone is to be the camera, so the box begins by showing a code for it."""
    version: int = VERSION
    """Of recordings. An older one's presses must find the menus that it was made with."""


def describe(look: Look) -> Json | None:
    """What was made of a frame, if anything: the part that a replay must agree with."""
    saw: Json = {}
    if look.throw:
        saw["dice"] = sorted(
            f"{die.colour} {die.value}" + f" of {die.sides}" * bool(die.sides) for die in look.throw.dice
        )
        saw["sure"] = look.throw.sure
    elif look.muddled:
        saw["muddled"] = True
    if look.sheet:
        saw["cubes"] = sorted(f"{cube.colour} {cube.space or 'nowhere'}" for cube in look.sheet.cubes)
        saw["cubes_sure"] = look.sheet.sure
        saw |= {"slots": dict(look.sheet.slots)} if look.sheet.slots else {}
    elif look.sheet_lost:
        saw["sheet_lost"] = True
    return saw or None


def header(start_up: StartUp) -> Json:
    return {"version": start_up.version, **vars(start_up), "settings": vars(start_up.settings)}


def json_line(line: Json) -> str:
    return json.dumps(line, separators=(",", ":")) + "\n"


@dataclass(frozen=True)
class Entry:
    line: Json
    jpeg: bytes = b""


class EntryMaker:
    """Turns inputs into the entries of a recording."""

    def __init__(self) -> None:
        self._frames = 0
        self._position: Json | None = None
        self._view: Json | None = None

    def entries(
        self, happened: Input, position: Json | None, correction: Correction | None, at: float
    ) -> Iterator[Entry]:
        line: Json = {"at": round(at, 2)}
        jpeg = b""
        match happened:
            case SetUpView():  # many come while the camera is set up; only the last before a press matters
                self._view = line | {"view": {key: getattr(happened, key) for key in _VIEW_KEYS}}
                return
            case Press(key):
                if self._view:
                    yield Entry(self._view)
                line["press"], self._view = key, None
            case Order(details):
                line["order"] = details
            case AdviceReady():
                line["thought"] = True
            case CameraNews(working, absent):
                line |= {"camera": working} | ({"absent": True} if absent else {})
            case Sighting(frame, seconds, look, late=late):
                self._frames += 1
                jpeg = _jpeg(frame)
                line |= {"frame": f"{self._frames:05}.jpg", "seconds": seconds, "saw": describe(look)}
                line |= {"late": True} if late else {}
        if position != self._position:
            line["position"] = self._position = position
        if correction:
            line["corrected"] = vars(correction)
        yield Entry(line, jpeg)


def _jpeg(frame: Frame) -> bytes:
    picture = Image.frombuffer("RGB", frame.shape[1::-1], np.ascontiguousarray(frame), "raw", "BGR", 0, 1)
    picture.save(packed := BytesIO(), "JPEG", quality=JPEG_QUALITY)
    return packed.getvalue()


class Recorder:
    def __init__(
        self, folder: Path, start_up: StartUp, save_folder: SaveFolder | None, clock: Callable[[], float]
    ):
        """Raises RecordingError."""
        self._folder, self._clock, self._began = folder, clock, clock()
        self._entry_maker, self._size, self._stopped = EntryMaker(), 0, False
        try:
            folder.mkdir(parents=True, exist_ok=True)
            if any(folder.iterdir()):
                raise RecordingError(f"{folder} is not empty: record into a new folder")
            if save_folder:
                save_folder.copy_to(folder / FOLDER)
            self._append(json_line(header(start_up)))
        except OSError as error:
            raise RecordingError(f"{folder} cannot be written ({error.strerror}): name another") from error

    def note(self, happened: Input, position: Json | None, correction: Correction | None = None) -> None:
        for entry in self._entry_maker.entries(happened, position, correction, self._clock() - self._began):
            self.write(entry)

    def write(self, entry: Entry) -> None:
        """A disk that refuses ends the recording, and not the game."""
        if self._stopped:
            return
        text = json_line(entry.line)
        self._size += len(text) + len(entry.jpeg)
        try:
            if self._size > MAX_BYTES:
                self._stop(f"has reached its limit of {MAX_BYTES // 10**6} MB")
            elif shutil.disk_usage(self._folder).free < ROOM_FOR_SAVES:
                self._stop("is on a disk that is nearly full")
            else:
                if entry.jpeg:
                    write_durably(self._folder / entry.line["frame"], entry.jpeg)  # before its line
                self._append(text)
        except OSError as error:
            self._stop(f"cannot be written ({error.strerror})")

    def _stop(self, reason: str) -> None:
        log.warning("%s %s: the recording ends here", self._folder, reason)
        self._stopped = True

    def _append(self, text: str) -> None:
        with (self._folder / INDEX).open("a", encoding="utf-8") as index:
            index.write(text)


class Recording:
    def __init__(self, folder: Path) -> None:
        """Raises RecordingError."""
        self.folder = folder
        first, *self.lines = _read_index(folder / INDEX)
        self.excerpt = bool(first.get("excerpt"))
        """It begins in the middle of things: a bug report, or a throw that was cut out."""
        if self.lines and not self._is_whole(self.lines[-1]):
            self.lines.pop()
        if first.get("version") not in range(1, VERSION + 1):
            raise RecordingError(f"{folder} is recording version {first.get('version')}: upgrade Tableside")
        try:
            given = {each.name: first[each.name] for each in fields(StartUp) if each.name in first}
            given["settings"] = Settings.parse(first["settings"])
            self.start_up = StartUp(**given)
        except (LookupError, TypeError, AttributeError, SettingsError) as error:
            raise RecordingError(f"{folder / INDEX}, line 1 is damaged ({error}): restore it") from error

    def with_lines(self, lines: list[Json]) -> "Recording":
        part = copy(self)
        part.lines = lines
        return part

    def shot(self, line: Json) -> Shot:
        """Raises PictureError."""
        from tableside_hardware.camera import load_picture  # here, as it brings OpenCV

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
        text = decoded(path.read_bytes())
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
        case {"at": int() | float(), "thought": True} | {"at": int() | float(), "order": dict()}:
            pass
        case {"at": int() | float(), "frame": str(), "seconds": int() | float(), "saw": dict() | None}:
            pass
        case {"at": int() | float(), "view": {"task": str(), "corners": list(), "adjustable": bool()}}:
            pass
        case _:
            return None
    return dict(line)
