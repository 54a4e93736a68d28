"""Saved games: an SQLite file each, with a checksummed row of JSON for every step."""

import json
import os
import re
import sqlite3
import zlib
from collections.abc import Sequence
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from tableside_rules.game import Json

VERSION = 1
APPLICATION_ID = int.from_bytes(b"TBLS")
HEADER_ROW = -1
GAMES_KEPT = 200
_NOT_THE_FILES_FAULT = ("SQLITE_BUSY", "SQLITE_CANTOPEN", "SQLITE_IOERR", "SQLITE_PERM", "SQLITE_READONLY")


class SaveError(Exception):
    """A save cannot be read or written. `brief` says so in a few words, for the OLED."""

    def __init__(self, message: str, brief: str) -> None:
        super().__init__(message)
        self.brief = brief


class SaveFile:
    def __init__(self, path: Path, read_only: bool = False) -> None:
        """A read-only one is neither updated nor set aside."""
        self.path, self._read_only = path, read_only

    def read(self) -> tuple[Json, list[Json]]:
        """The header and the steps. Raises SaveError, having set aside a damaged or newer file."""
        try:
            with closing(_connect(self.path)) as database:
                [kind] = database.execute("PRAGMA application_id").fetchone()
                [version] = database.execute("PRAGMA user_version").fetchone()
                newer = kind == APPLICATION_ID and version > VERSION
                rows = [] if newer else _checked_rows(database)
        except sqlite3.Error as error:
            if getattr(error, "sqlite_errorname", "").startswith(_NOT_THE_FILES_FAULT):
                message = f"{self.path} cannot be opened ({error}): check its permissions and the disk"
                raise SaveError(message, "Save cannot be opened") from error
            raise self.set_aside(f"is damaged, or no save ({error})") from error
        except (ValueError, TypeError) as error:
            raise self.set_aside(f"is damaged ({error})") from error
        if newer:
            raise self.set_aside("was made by a newer Tableside", "Newer save set aside")
        return rows[0], rows[1:]

    def exists(self) -> bool:
        return os.path.exists(self.path)  # noqa: PTH110 (Path.exists raises if the folder cannot be read)

    def delete(self) -> None:
        with suppress(OSError):
            if not self._read_only:
                self.path.unlink()

    def set_aside(self, reason: str, brief: str = "Damaged save set aside") -> SaveError:
        """Move the file out of the way, and return the error to raise."""
        names = (self.path.with_name(f"{self.path.name}.set-aside-{number}") for number in count(1))
        aside = next(name for name in names if not name.exists())
        with suppress(OSError):
            if not self._read_only:
                self.path.rename(aside)
                Path(f"{self.path}-journal").rename(f"{aside}-journal")
        fate = f"kept as {aside.name}" if aside.exists() else "left as it is"
        return SaveError(f"{self.path} {reason}; it is {fate}", brief)

    def create(self, header: Json, steps: Sequence[Json]) -> None:
        """Write a new save, which appears whole or not at all. Raises SaveError."""
        draft = self.path.with_name(f"{self.path.name}.{os.getpid()}.draft")
        try:
            if self.path.exists() and not (self.path.is_file() and self.path.stat().st_size == 0):
                raise FileExistsError("another file has its name")
            self.path.parent.mkdir(parents=True, exist_ok=True)
            try:
                draft.write_bytes(b"")
                _write(draft, HEADER_ROW, [header, *steps], schema=True)
                draft.rename(self.path)
            finally:
                draft.unlink(missing_ok=True)
            sync_folder(self.path.parent)
        except (OSError, sqlite3.Error) as error:
            raise self._not_saved(error) from error

    def update(self, kept: int, steps: Sequence[Json]) -> None:
        """Keep that many steps and put these after them, all or nothing. Raises SaveError."""
        try:
            if not self._read_only:
                _write(self.path, kept, steps)
        except sqlite3.Error as error:
            raise self._not_saved(error) from error

    def _not_saved(self, error: Exception) -> SaveError:
        cause = getattr(error, "strerror", None) or str(error)
        plain = cause.lower().replace("-", "")
        if "full" in plain or "no space" in plain:
            brief, mend = "Not saved: disk full", "free some space"
        elif "readonly" in plain or "permission" in plain:
            brief, mend = "Not saved: read-only", "make the folder writable"
        else:
            brief, mend = "Not saved: disk fault", "check the folder and the disk"
        return SaveError(f"{self.path} cannot be written ({cause}): {mend}; play goes on unsaved", brief)


class Shelf:
    """The box's folder of saves, numbered in the order in which the games began."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._issued = 0

    def latest(self) -> SaveFile | None:
        """None too if the last game's was set aside: an older game is not to be taken for it."""
        save = self._save(self._last_number())
        return save if save.exists() else None

    def new(self) -> SaveFile:
        self._tidy()
        self._issued = 1 + max(self._issued, self._last_number())
        return self._save(self._issued)

    def _tidy(self) -> None:
        """Delete the oldest games, and drafts that a pulled plug left behind."""
        oldest = self._last_number() + 2 - GAMES_KEPT  # counting the one about to begin
        for path in self._files():
            name = re.fullmatch(
                r"game-([0-9]{4,9})\.sqlite(\.set-aside-[0-9]+|\.[0-9]+\.draft)?(-journal)?", path.name
            )
            if name and (int(name[1]) < oldest or "draft" in path.name):
                with suppress(OSError):
                    path.unlink()

    def _files(self) -> list[Path]:
        with suppress(OSError):
            return list(self._folder.glob("game-*"))
        return []

    def _save(self, number: int) -> SaveFile:
        return SaveFile(self._folder / f"game-{number:04}.sqlite")

    def _last_number(self) -> int:
        names = (path.name for path in self._files())
        found = (re.fullmatch(r"game-([0-9]{4,})\.sqlite(\.set-aside-[0-9]+)?", name) for name in names)
        return max((int(name[1]) for name in found if name), default=0)


def write_durably(path: Path, content: bytes) -> None:
    with path.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


def sync_folder(folder: Path) -> None:
    """Make a rename in that folder outlast a pulled plug."""
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def _connect(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=rw", uri=True, timeout=1, isolation_level=None)


def _write(path: Path, first: int, rows: Sequence[Json], schema: bool = False) -> None:
    with closing(_connect(path)) as database:
        # FULL, and the folder too: else the deleted journal can come back and undo the last step.
        database.execute("PRAGMA synchronous = EXTRA")
        database.execute("BEGIN IMMEDIATE")
        if schema:
            database.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            database.execute(f"PRAGMA user_version = {VERSION}")
            database.execute("CREATE TABLE steps (number INTEGER PRIMARY KEY, json TEXT, crc INTEGER)")
        database.execute("DELETE FROM steps WHERE number >= ?", (first,))
        for number, row in enumerate(rows, first):
            text = json.dumps(row, separators=(",", ":"))
            database.execute("INSERT INTO steps VALUES (?, ?, ?)", (number, text, zlib.crc32(text.encode())))
        database.execute("COMMIT")


def _checked_rows(database: sqlite3.Connection) -> list[Json]:
    if database.execute("PRAGMA quick_check").fetchone() != ("ok",):
        raise ValueError("its pages do not add up")
    rows = database.execute("SELECT number, CAST(json AS BLOB), crc FROM steps ORDER BY number").fetchall()
    for expected, (number, text, crc) in enumerate(rows, HEADER_ROW):
        if number != expected or zlib.crc32(text) != crc:
            raise ValueError(f"step {expected} fails its checksum")
    if len(rows) < 2:
        raise ValueError("it holds no steps")
    return [json.loads(text) for _, text, _ in rows]
