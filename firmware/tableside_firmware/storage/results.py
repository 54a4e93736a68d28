"""The result of every finished game, a line of JSON each. They outlive the saves, which are capped."""

import json
import os
from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields
from pathlib import Path

from tableside_firmware.storage.files import Unsaved
from tableside_rules.game import Json

VERSION = 2
FILE = "history.jsonl"


@dataclass(frozen=True)
class Result:
    """Its field names are part of the file's format."""

    save: str
    seed: int
    """With the save's name, it tells one game from all others."""
    date: str
    game: str
    title: str
    build: Mapping[str, str]
    described: str
    """The build in words, which stay good if the game's tables change."""
    won: bool
    score: int
    how: str
    steps: int
    tables: str | None = ""
    """It tells one file of the player's own tables from another. Version 1 kept none, and gives None."""


class Results:
    """Lines are only added. A later one about the same game, such as its end being undone, overrules."""

    def __init__(self, home: Path) -> None:
        self.path, self.unsaved = home / FILE, Unsaved("Result")
        self._waiting: list[Json] = []

    def read(self) -> list[Result]:
        """Oldest first, passing over lines that are damaged or from a newer Tableside. Raises OSError."""
        try:
            rows = self.path.read_text(encoding="utf-8-sig", errors="replace").split("\n")
        except FileNotFoundError:
            return []
        found: dict[tuple[str, int], Result] = {}
        for row in rows:
            try:
                line = json.loads(row)
            except (ValueError, RecursionError):
                continue
            match line:
                case {"version": 1 | 2, "save": str(save), "seed": int(seed), "undone": True}:
                    found.pop((save, seed), None)
                case {"version": 1 | 2, "build": dict()} if _is_whole(dict(line)):
                    result = Result(**{field.name: line.get(field.name) for field in fields(Result)})
                    found[result.save, result.seed] = result
        return list(found.values())

    def add(self, result: Result) -> None:
        self._waiting.append(asdict(result))
        self.catch_up()

    def take_back(self, save: str, seed: int) -> None:
        self._waiting.append({"save": save, "seed": seed, "undone": True})
        self.catch_up()

    def catch_up(self) -> None:
        try:
            while self._waiting:
                self._append(self._waiting[0])
                del self._waiting[0]
        except OSError as error:
            self.unsaved.note(self.path, error.strerror)
        else:
            self.unsaved.clear()

    def _append(self, line: Json) -> None:
        with self.path.open("a+b") as file:
            file.seek(max(0, file.tell() - 1))
            torn = file.read(1) not in (b"", b"\n")  # by a pulled plug
            file.write(b"\n" * torn + json.dumps({"version": VERSION, **line}).encode() + b"\n")
            file.flush()
            os.fsync(file.fileno())


def _is_whole(line: Json) -> bool:
    plain = (it for it in fields(Result) if it.name not in ("build", "tables"))
    return all(type(line.get(it.name)) is it.type for it in plain) and isinstance(
        line.get("tables"), str | None
    )
