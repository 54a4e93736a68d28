"""The result of every finished game, a line of JSON each. They outlive the saves, which are capped."""

import json
import logging
import os
from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields
from pathlib import Path

from tableside_rules.game import Json

VERSION = 1
FILE = "history.jsonl"

log = logging.getLogger(__name__)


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


class Results:
    """Lines are only added. A later one about the same game, such as its end being undone, overrules."""

    def __init__(self, home: Path) -> None:
        self.path = home / FILE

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
                case {"version": 1, "save": str(save), "seed": int(seed), "undone": True}:
                    found.pop((save, seed), None)
                case {"version": 1, "build": dict()} if _is_whole(dict(line)):
                    result = Result(**{field.name: line[field.name] for field in fields(Result)})
                    found[result.save, result.seed] = result
        return list(found.values())

    def add(self, result: Result) -> None:
        self._append(asdict(result))

    def take_back(self, save: str, seed: int) -> None:
        self._append({"save": save, "seed": seed, "undone": True})

    def _append(self, line: Json) -> None:
        try:
            with self.path.open("a+b") as file:
                file.seek(max(0, file.tell() - 1))
                torn = file.read(1) not in (b"", b"\n")  # by a pulled plug
                file.write(b"\n" * torn + json.dumps({"version": VERSION, **line}).encode() + b"\n")
                file.flush()
                os.fsync(file.fileno())
        except OSError as error:
            log.warning(
                "%s cannot be written (%s): this game is not in the history", self.path, error.strerror
            )


def _is_whole(line: Json) -> bool:
    return all(type(line.get(it.name)) is it.type for it in fields(Result) if it.name != "build")
