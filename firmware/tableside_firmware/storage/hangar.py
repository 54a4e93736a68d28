"""The load-outs that a player has saved by name, for any game, in one file."""

import json
import unicodedata
from dataclasses import asdict, dataclass
from pathlib import Path
from threading import Lock

from tableside_firmware.game.builds import Build
from tableside_firmware.storage.files import decoded, write_text

VERSION = 1
FILE = "hangar.json"
LONGEST_NAME, MOST_SAVED = 40, 100


class HangarError(Exception):
    """One line with the cause and the mend."""


@dataclass(frozen=True)
class Saved:
    game: str
    name: str
    build: Build

    def is_called(self, game: str, name: str) -> bool:
        return (self.game, self.name.casefold()) == (game, _tidied(name).casefold())


class Hangar:
    """Every method raises HangarError. A file that cannot be understood is never written over."""

    def __init__(self, home: Path) -> None:
        self._path, self._lock = home / FILE, Lock()

    def read(self) -> list[Saved]:
        try:
            content = json.loads(decoded(self._path.read_bytes()))
        except FileNotFoundError:
            return []
        except OSError as error:
            raise HangarError(
                f"{self._path} cannot be read ({error.strerror}): check its permissions"
            ) from error
        except (ValueError, RecursionError):
            content = None
        match content:
            case {"version": int(version)} if version > VERSION:
                raise HangarError(f"{self._path} is from a newer Tableside: upgrade to read it")
            case {"version": 1, "saved": list(rows)} if all(saved := [_saved(row) for row in rows]):
                return list(filter(None, saved))
        raise HangarError(f"{self._path} is damaged: mend it, or move it away")

    def named(self, game: str, name: str) -> Saved | None:
        return next((it for it in self.read() if it.is_called(game, name)), None)

    def save(self, game: str, name: str, build: Build) -> None:
        """In place of any with that name, whatever its capitals."""
        name = _tidied(name)
        if not 0 < len(name) <= LONGEST_NAME:
            raise HangarError(f"give it a name of up to {LONGEST_NAME} letters")
        with self._lock:
            if len(others := self._without(game, name)) >= MOST_SAVED:
                raise HangarError(f"the hangar holds {MOST_SAVED}: delete one first")
            self._write([*others, Saved(game, name, dict(build))])

    def delete(self, game: str, name: str) -> None:
        with self._lock:
            self._write(self._without(game, name))

    def _without(self, game: str, name: str) -> list[Saved]:
        return [it for it in self.read() if not it.is_called(game, name)]

    def _write(self, saved: list[Saved]) -> None:
        content = {"version": VERSION, "saved": [asdict(it) for it in saved]}
        try:
            write_text(self._path, json.dumps(content, indent=2, ensure_ascii=False) + "\n")
        except OSError as error:
            raise HangarError(f"{self._path} cannot be written ({error.strerror}): check the disk") from error


def printable(text: str) -> str:
    """Without the codes that a terminal would obey, or that turn the rest of a line round."""
    unseen = ("Cc", "Cs", "Zl", "Zp")
    return "".join(
        " "
        if unicodedata.category(it) in unseen or "\u202a" <= it <= "\u202e" or "\u2066" <= it <= "\u2069"
        else it
        for it in text
    )


def _tidied(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", printable(name)).split())


def _saved(row: object) -> Saved | None:
    match row:
        case {"game": str(game), "name": str(name), "build": dict(build)}:
            return Saved(game, _tidied(name), {key: str(value) for key, value in build.items()})
    return None
