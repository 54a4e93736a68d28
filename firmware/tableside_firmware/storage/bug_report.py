"""The last frames and presses, kept in memory in case the player wants to report what went wrong."""

import json
import logging
import os
import re
from collections import deque
from collections.abc import Callable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from pathlib import Path

from tableside_firmware.camera.memory import give_back_heap
from tableside_firmware.inputs import Correction, Input, Sighting
from tableside_firmware.storage.files import write_durably
from tableside_firmware.storage.recording import (
    INDEX,
    Entry,
    EntryMaker,
    Recorder,
    StartUp,
    header,
    json_line,
)
from tableside_rules.game import Json

MOST_ENTRIES, MOST_FRAMES, MOST_BYTES = 200, 40, 5_000_000
REPORTS_KEPT = 5
_IN_A_REPORT = re.compile(rf"[0-9]{{5,}}\.jpg|log\.txt|screen\.png|game\.sqlite|{INDEX}")

log = logging.getLogger(__name__)


class RecentInputs:
    """Works on a thread of its own, as does any recording: a Zero 2 W may take half a second over a JPEG."""

    def __init__(self, clock: Callable[[], float], recorder: Recorder | None = None) -> None:
        self._clock, self._began, self._recorder = clock, clock(), recorder
        self._entry_maker = EntryMaker()
        self._entries: deque[Entry] = deque(maxlen=MOST_ENTRIES)
        self._worker = ThreadPoolExecutor(1, "recording")
        self._last_frame: Future[None] | None = None

    def note(self, happened: Input, position: Json | None, correction: Correction | None) -> None:
        noted = self._worker.submit(self._note, happened, position, correction, self._clock() - self._began)
        if isinstance(happened, Sighting):
            self._last_frame = noted

    @property
    def behind(self) -> bool:
        """It is still at work on a frame, and another would only take up memory."""
        return self._last_frame is not None and not self._last_frame.done()

    def report(self, folder: Path, start_up: StartUp, files: Mapping[str, bytes]) -> "Future[str]":
        """Write them and those files into a new folder under this one, and say where."""
        return self._worker.submit(self._report, folder, start_up, files)

    def close(self) -> None:
        self._worker.shutdown()

    def _note(self, happened: Input, position: Json | None, correction: Correction | None, at: float) -> None:
        for entry in self._entry_maker.entries(happened, position, correction, at):
            self._entries.append(entry)
            if self._recorder:
                self._recorder.write(entry)
        while sum(sizes := [len(entry.jpeg) for entry in self._entries if entry.jpeg]) > MOST_BYTES or (
            len(sizes) > MOST_FRAMES
        ):
            self._entries.popleft()
        if isinstance(happened, Sighting):
            give_back_heap()

    def _report(self, folder: Path, start_up: StartUp, files: Mapping[str, bytes]) -> str:
        earlier = _reports(folder)
        names = (folder / f"report-{number:04}" for number in count(max(earlier, default=0) + 1))
        report = next(name for name in names if not os.path.lexists(name))
        first = header(start_up) | {"excerpt": True, "name": report.name}
        lines = [first, *(entry.line for entry in self._entries)]
        frames = {entry.line["frame"]: entry.jpeg for entry in self._entries if entry.jpeg}
        try:
            report.mkdir(parents=True)
            for name, content in {**files, **frames, INDEX: "".join(map(json_line, lines)).encode()}.items():
                write_durably(report / name, content)
        except OSError as error:
            _delete(report)
            log.warning("%s cannot be written (%s)", report, error.strerror)
            return f"Not saved: {error.strerror}. Free some space, or check the card."
        for number in sorted(earlier, reverse=True)[REPORTS_KEPT - 1 :]:
            _delete(earlier[number])
        return f"Saved in {report}. It has pictures of your table."


def _reports(folder: Path) -> dict[int, Path]:
    """Those that the box made there. A copy has another name than the one inside it."""
    found = {}
    for path in folder.glob(f"report-{'[0-9]' * 4}"):
        with suppress(OSError, ValueError), (path / INDEX).open("rb") as index:
            if json.loads(index.readline()).get("name", path.name) == path.name:
                found[int(path.name[-4:])] = path
    return found


def _delete(report: Path) -> None:
    """Whatever the player has put in it stays."""
    with suppress(OSError):
        for path in report.iterdir():
            if _IN_A_REPORT.fullmatch(path.name):
                path.unlink()
        report.rmdir()
