"""The box's folder of saves: which game is in hand, which others there are, and which may be deleted."""

import json
import re
import shutil
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

from tableside_firmware.game import Game
from tableside_firmware.storage.files import Unsaved, write_text
from tableside_firmware.storage.results import Result
from tableside_firmware.storage.saves import Replaced, SaveError, SaveFile
from tableside_firmware.storage.timeline import Step, Timeline
from tableside_rules.game import End, Json

FOLDER = "games"
FINISHED_KEPT = 200
IN_HAND, IN_HAND_VERSION = "in-hand.json", 1
"""It names an older game that has been picked up, and holds until a new one is begun."""

_NUMBERED = re.compile(r"game-([0-9]{4,9})\.sqlite(\.set-aside-[0-9]+)?")
_DRAFT = re.compile(r"game-[0-9]{4,9}\.sqlite\.[0-9]+\.draft(-journal)?")


@dataclass(frozen=True)
class SaveSummary:
    """As much of a saved game as a list needs."""

    name: str
    game: str
    played: float
    """When it last was, in seconds since 1970."""
    last: Step[Any]
    over: bool
    is_copy: bool = False


class SaveFolder:
    """Saves are numbered in the order in which their games began. Any thread may list and read them."""

    def __init__(self, folder: Path, read_only: bool = False) -> None:
        self.folder, self._read_only = folder, read_only
        self._issued = 0
        self._held: dict[str, Timeline[Any]] = {}
        """The game in hand, and any that were put away before they could be saved."""
        self._in_hand, self._noted = "", True
        self._unnoted = Unsaved("Choice of game")
        self._listed: dict[str, SaveSummary] = {}

    def latest(self) -> SaveFile | None:
        """Of the game in hand. None if that was set aside: an older game is not to be taken for it."""
        name = _name(newest := self._newest())
        with suppress(OSError, ValueError):
            match json.loads((self.folder / IN_HAND).read_bytes()):
                case {"version": 1, "save": str(older), "newest": int(then)} if then == newest:
                    name = Path(older).name
        return save if (save := self._save(name)).exists() else None

    def new(self) -> SaveFile:
        numbers = count(1 + max(self._issued, self._newest()))
        self._issued = next(number for number in numbers if not self._save(_name(number)).exists())
        return self._save(_name(self._issued))

    def hold(self, timeline: Timeline[Any]) -> None:
        """It is now the game in hand. A copy that was put here is left alone, and played in a new save."""
        if self._is_copy(timeline.save_name):
            timeline.move_to(self.new())
        self._in_hand, self._noted = timeline.save_name, self._read_only
        self._held = {**self._held, timeline.save_name: timeline}
        self.catch_up()

    def discard(self, timeline: Timeline[Any]) -> None:
        self._held = {name: held for name, held in self._held.items() if held is not timeline}
        self._save(timeline.save_name).delete()

    def catch_up(self) -> None:
        in_hand = self._held.get(self._in_hand)
        for timeline in self._held.values():
            timeline.store()
            if isinstance(timeline.trouble, Replaced):
                timeline.move_to(self.new())
                timeline.store()
        self._held = {it.save_name: it for it in self._held.values() if it.behind or it is in_hand}
        self._in_hand = in_hand.save_name if in_hand else ""
        if not (self._noted or any(it.trouble for it in self._held.values())):
            self._note_the_game_in_hand()

    @property
    def unsaved(self) -> str:
        """What is, or why, in a few words."""
        return next((it.trouble.brief for it in self._held.values() if it.trouble), self._unnoted.brief)

    @property
    def has_games(self) -> bool:
        return any(path.suffix == ".sqlite" for path in self._files())

    def games(self, games: Mapping[str, Game[Any]]) -> list[SaveSummary]:
        """The unfinished ones first, and of each kind the newest first."""
        found = {it.name: it for it in self._on_disk(games)}
        for name, timeline in self._held.items():
            if timeline.behind:
                over = isinstance(timeline.request, End)
                found[name] = SaveSummary(name, timeline.game.name, time.time(), timeline.steps[-1], over)
        return sorted(found.values(), key=lambda it: (not it.over, not it.is_copy, it.name), reverse=True)

    def load(self, name: str, games: Mapping[str, Game[Any]]) -> Timeline[Any]:
        """Raises SaveError, and leaves a damaged file where it is."""
        return self._held.get(name) or Timeline.load(self._save(Path(name).name), games, set_aside=False)

    def tidy(self, results: Sequence[Result]) -> None:
        """Delete drafts that a pulled plug left, and the oldest games that the history has as finished."""
        names = {path.name for path in self._files()}
        for name in filter(_DRAFT.fullmatch, names):
            self._save(name).delete()
        for result in [it for it in results if it.save in names][:-FINISHED_KEPT]:
            if result.save not in self._held and not self._is_copy(result.save):
                header = self._header(result.save)
                if (header.get("seed"), header.get("steps")) == (result.seed, result.steps):
                    self._save(result.save).delete()

    def copy_to(self, folder: Path) -> None:
        """Raises OSError."""
        for path in self._files():
            if path.suffix == ".sqlite" or path.name == IN_HAND or _NUMBERED.fullmatch(path.name):
                folder.mkdir(exist_ok=True)
                shutil.copy2(path, folder)

    def _note_the_game_in_hand(self) -> None:
        if (latest := self.latest()) is None or latest.path.name != self._in_hand:
            note = {"version": IN_HAND_VERSION, "save": self._in_hand, "newest": self._newest()}
            try:
                write_text(self.folder / IN_HAND, json.dumps(note) + "\n")
            except OSError as error:
                self._unnoted.note(self.folder / IN_HAND, error.strerror)
                return
        self._noted = True
        self._unnoted.clear()

    def _is_copy(self, name: str) -> bool:
        """A save holds its first name. In version 1, a copy has an earlier game's seed and a gap below it."""
        if "name" in (header := self._header(name)):
            return bool(header["name"] != name)
        if not (found := re.fullmatch(r"game-([0-9]{4})\.sqlite", name)):
            return self._save(name).exists()
        if not header or self._save(_name(int(found[1]) - 1)).exists():
            return False
        lower = (path.name for path in self._files() if path.name < name and _NUMBERED.fullmatch(path.name))
        return any(self._header(other).get("seed") == header.get("seed") for other in lower)

    def _header(self, name: str) -> Json:
        with suppress(SaveError):
            return self._save(name).last_step()[0]
        return {}

    def _on_disk(self, games: Mapping[str, Game[Any]]) -> Iterator[SaveSummary]:
        for path in self._files():
            with suppress(OSError, SaveError, LookupError, TypeError, ValueError):
                if path.suffix != ".sqlite":
                    continue
                known, played = self._listed.get(path.name), path.stat().st_mtime
                if not known or known.played != played or path.name in self._held:
                    header, row = self._save(path.name).last_step()
                    last = Step.of(row, game := games[header["game"]])
                    over = isinstance(last.request(game), End)
                    self._listed[path.name] = SaveSummary(
                        path.name, game.name, played, last, over, self._is_copy(path.name)
                    )
                yield self._listed[path.name]

    def _files(self) -> list[Path]:
        with suppress(OSError):
            return [path for path in self.folder.iterdir() if path.is_file() and path.name[0] != "."]
        return []

    def _save(self, name: str) -> SaveFile:
        return SaveFile(self.folder / name, self._read_only)

    def _newest(self) -> int:
        """The number of the last game that was begun here."""
        found = filter(None, (_NUMBERED.fullmatch(path.name) for path in self._files()))
        numbers = sorted((int(name[1]) for name in found), reverse=True)
        return next((number for number in numbers if not self._is_copy(_name(number))), 0)


def _name(number: int) -> str:
    return f"game-{number:04}.sqlite"
