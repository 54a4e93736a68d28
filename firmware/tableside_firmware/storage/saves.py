"""Saved games: an SQLite file each, with a checksummed row of JSON for every step."""

import json
import os
import sqlite3
import zlib
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path

from tableside_firmware.storage.files import sync_folder
from tableside_rules.game import Json

VERSION = 2
MARK, MARK_AT = b"TBLS", 68
"""SQLite's application id, and its place in the file."""
HEADER_ROW = -1
DAMAGED = "Damaged save"
_ROWS = "SELECT number, CAST(json AS BLOB), crc FROM steps"
_NOT_THE_FILES_FAULT = ("SQLITE_BUSY", "SQLITE_CANTOPEN", "SQLITE_IOERR", "SQLITE_PERM", "SQLITE_READONLY")


class SaveError(Exception):
    """A save cannot be read or written. `brief` says so in a few words, for the OLED."""

    def __init__(self, message: str, brief: str) -> None:
        super().__init__(message)
        self.brief = brief


class Unplayable(SaveError):
    """The fault is in the file, so trying again will not help. `brief` is the kind of save that it is."""


class Replaced(SaveError):
    """The file is no longer the one that was being written, as when a backup has been put in its place."""


class SaveFile:
    def __init__(self, path: Path, read_only: bool = False) -> None:
        """A read-only one is neither written nor set aside."""
        self.path, self.read_only = path, read_only

    def read(self) -> tuple[Json, list[Json]]:
        """The header and the steps, with any that were undone. Raises SaveError."""
        with self._reading() as database:
            if database.execute("PRAGMA quick_check").fetchone() != ("ok",):
                raise ValueError("its pages do not add up")
            rows = database.execute(f"{_ROWS} ORDER BY number").fetchall()
            header, *steps = (_checked(row, number) for number, row in enumerate(rows, HEADER_ROW))
            if not 0 < header.setdefault("steps", len(steps)) <= len(steps):
                raise ValueError("steps are missing")
            return header, steps

    def last_step(self) -> tuple[Json, Json]:
        """The header, and the step that the game stands at. Raises SaveError."""
        with self._reading() as database:

            def row(number: int) -> Json:
                return _checked(database.execute(f"{_ROWS} WHERE number = ?", (number,)).fetchone(), number)

            header, [last] = row(HEADER_ROW), database.execute("SELECT max(number) FROM steps").fetchone()
            return header, row(header.setdefault("steps", int(last) + 1) - 1)

    @property
    def is_marked(self) -> bool:
        """It is a save, or was one. No other file is ever renamed."""
        with suppress(OSError), self.path.open("rb") as file:
            return file.read(MARK_AT + len(MARK))[MARK_AT:] == MARK
        return False

    def exists(self) -> bool:
        return os.path.exists(self.path)  # noqa: PTH110 (Path.exists raises if the folder cannot be read)

    def delete(self) -> None:
        with suppress(OSError):
            if not self.read_only:
                self.path.unlink()

    def unplayable(self, reason: str, kind: str = DAMAGED) -> Unplayable:
        return Unplayable(f"{self.path} {reason}", kind)

    def set_aside(self, fault: Unplayable) -> SaveError:
        """Move the file out of the way, and return the error to raise."""
        names = (self.path.with_name(f"{self.path.name}.set-aside-{number}") for number in count(1))
        aside = next(name for name in names if not name.exists())
        with suppress(OSError):
            if self.is_marked and not self.read_only:
                self.path.rename(aside)
                Path(f"{self.path}-journal").rename(f"{aside}-journal")
        if aside.exists():
            return SaveError(f"{fault}; it is kept as {aside.name}", f"{fault.brief} set aside")
        return SaveError(f"{fault}; it is left as it is", f"{fault.brief} passed over")

    def create(self, header: Json, steps: Sequence[Json]) -> None:
        """Write a new save, which appears whole or not at all. Raises SaveError."""
        draft = self.path.with_name(f"{self.path.name}.{os.getpid()}.draft")
        try:
            if self.path.exists() and not (self.path.is_file() and self.path.stat().st_size == 0):
                raise FileExistsError("another file has its name")
            self.path.parent.mkdir(parents=True, exist_ok=True)
            try:
                draft.write_bytes(b"")
                _write(draft, header | {"name": self.path.name}, 0, 0, steps)
                draft.rename(self.path)
            finally:
                draft.unlink(missing_ok=True)
            sync_folder(self.path.parent)
        except (OSError, sqlite3.Error) as error:
            raise self._not_saved(error) from error

    def update(self, header: Json, had: int, kept: int, steps: Sequence[Json]) -> None:
        """Of the steps that it had, keep so many and add these, all or nothing. Raises SaveError."""
        try:
            _write(self.path, header | {"name": self.path.name}, had, kept, steps)
        except sqlite3.Error as error:
            raise self._not_saved(error) from error

    @contextmanager
    def _reading(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(_connect(self.path)) as database:
                database.execute("BEGIN")
                if database.execute("PRAGMA application_id").fetchone() != (int.from_bytes(MARK),):
                    raise self.unplayable("is damaged, or no save")
                if database.execute("PRAGMA user_version").fetchone()[0] > VERSION:
                    raise self.unplayable("was made by a newer Tableside", "Newer save")
                yield database
        except sqlite3.Error as error:
            if getattr(error, "sqlite_errorname", "").startswith(_NOT_THE_FILES_FAULT):
                message = f"{self.path} cannot be opened ({error}): check its permissions and the disk"
                raise SaveError(message, "Save cannot be opened") from error
            raise self.unplayable(f"is damaged, or no save ({error})") from error
        except (ValueError, TypeError) as error:
            raise self.unplayable(f"is damaged ({error})") from error

    def _not_saved(self, error: Exception) -> SaveError:
        cause = getattr(error, "strerror", None) or str(error)
        plain = cause.lower().replace("-", "")
        if "full" in plain or "no space" in plain:
            brief, mend = "Not saved: disk full", "free some space"
        elif "readonly" in plain or "permission" in plain:
            brief, mend = "Not saved: read-only", "make the folder writable"
        else:
            brief, mend = "Not saved: disk fault", "check the folder and the disk"
        return SaveError(
            f"{self.path} cannot be written ({cause}): {mend}; play goes on meanwhile",
            brief,
        )


def _connect(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=rw", uri=True, timeout=1, isolation_level=None)


def _write(path: Path, header: Json, had: int, first: int, steps: Sequence[Json]) -> None:
    with closing(_connect(path)) as database:
        # FULL, and the folder too: else the deleted journal can come back and undo the last step.
        database.execute("PRAGMA synchronous = EXTRA")
        database.execute("BEGIN IMMEDIATE")
        database.execute(f"PRAGMA application_id = {int.from_bytes(MARK)}")
        database.execute(f"PRAGMA user_version = {VERSION}")
        database.execute(
            "CREATE TABLE IF NOT EXISTS steps (number INTEGER PRIMARY KEY, json TEXT, crc INTEGER)"
        )
        if database.execute("SELECT coalesce(max(number) + 1, 0) FROM steps").fetchone() != (had,):
            raise Replaced(f"{path} has been replaced, and is left as it is", "Not saved: file replaced")
        database.execute("DELETE FROM steps WHERE number >= ?", (first,))
        for number, row in ((HEADER_ROW, header), *enumerate(steps, first)):
            text = json.dumps(row, separators=(",", ":"))
            database.execute("REPLACE INTO steps VALUES (?, ?, ?)", (number, text, zlib.crc32(text.encode())))
        database.execute("COMMIT")


def _checked(row: tuple[int, bytes, int], expected: int) -> Json:
    number, text, crc = row
    if number != expected or zlib.crc32(text) != crc:
        raise ValueError(f"step {expected} fails its checksum")
    return dict(json.loads(text))
