"""Past games, wins by load-out and battle reports, for the page and for `tableside history` alike."""

import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from tableside_firmware.game import Game
from tableside_firmware.storage.content import tables_of
from tableside_firmware.storage.hangar import Hangar, HangarError, Saved, printable
from tableside_firmware.storage.passages import passages
from tableside_firmware.storage.results import Result, Results
from tableside_firmware.storage.save_folder import FINISHED_KEPT, FOLDER
from tableside_firmware.storage.saves import SaveError, SaveFile
from tableside_firmware.storage.timeline import Timeline
from tableside_rules.game import Json


class HistoryError(Exception):
    """One line with the cause and the mend."""


class FinishedGames:
    """As the files stand when it is made. Games are numbered from 1, in the order in which they ended."""

    def __init__(self, home: Path) -> None:
        """Raises PastError."""
        self._home, results = home, Results(home)
        try:
            self._results = [self._with_tables(it) for it in results.read()]
        except OSError as error:
            raise HistoryError(
                f"{results.path} cannot be read ({error.strerror}): check its permissions"
            ) from error
        self._saved: list[Saved] = []
        with suppress(HangarError):
            self._saved = Hangar(home).read()

    def games(self) -> list[Json]:
        return [
            {
                "number": number,
                "date": it.date,
                "game": it.game,
                "title": it.title,
                "loadout": self._name(it),
                "result": "won" if it.won else "lost",
                "score": it.score,
                "how": it.how,
                "tables": it.tables,
                "save": it.save,
                "report": os.path.isfile(self._save(it)),  # noqa: PTH113 (Path's own can raise)
            }
            for number, it in enumerate(self._results, 1)
        ]

    def loadouts(self) -> list[Json]:
        """The most played first."""
        groups: dict[tuple[object, ...], list[Result]] = {}
        for it in self._results:
            groups.setdefault((it.game, it.tables, str(sorted(it.build.items()))), []).append(it)
        return [
            {
                "game": played[-1].game,
                "title": played[-1].title,
                "loadout": self._name(played[-1]),
                "build": played[-1].build,
                "tables": played[-1].tables,
                "played": len(played),
                "won": sum(it.won for it in played),
                "best": max((it.score for it in played if it.won), default=None),
            }
            for played in sorted(groups.values(), key=len, reverse=True)
        ]

    def report(self, number: int, games: Mapping[str, Game[Any]]) -> str:
        """Every step of that game with its dice and its working, as plain text. Raises PastError."""
        if not 1 <= number <= len(self._results):
            raise HistoryError(f"there is no game {number}: the history has {len(self._results)}")
        result = self._results[number - 1]
        save = SaveFile(self._save(result), read_only=True)
        try:
            timeline = Timeline.load(save, games) if save.exists() else None
        except SaveError as error:
            raise HistoryError(str(error)) from error
        if timeline is None or timeline.seed != result.seed:
            raise HistoryError(
                f"game {number} has no report: only the last {FINISHED_KEPT} games are kept in full"
            )
        game, name = games[timeline.game.name], self._name(result)
        lines = [
            f"{result.title}: battle report",
            f"Game {number}, {result.date}",
            *([name] if name.startswith(result.described) else [name, result.described]),
            f"{'Won' if result.won else 'Lost'}: {result.how}",
        ]
        for place, step in enumerate(timeline.steps[1:], 1):
            dice = "; ".join(
                f"{game.purposes[it].name} {'dice' if values[1:] else 'die'} {' '.join(map(str, values))}"
                for it, values in step.dice.items()
            )
            lines.append("")
            for title, working, has_dice in passages(game, step):
                lines.append(f"{place:>3}. {title}" if has_dice else f"     {title}")
                thrown = [f"{'Thrown' if step.thrown else 'Rolled'}: {dice}"] * bool(dice and has_dice)
                lines += [f"       {line}" for line in (*thrown, *working)]
        return "".join(f"{printable(line)}\n" for line in lines)

    def _save(self, result: Result) -> Path:
        return self._home / FOLDER / Path(result.save).name

    def _name(self, result: Result) -> str:
        names = (it.name for it in self._saved if (it.game, it.build) == (result.game, result.build))
        return next(names, result.described) + f" (own tables {result.tables})" * bool(result.tables)

    def _with_tables(self, result: Result) -> Result:
        """Version 1 did not note them, but its save may tell."""
        if result.tables is None:
            with suppress(SaveError):
                header, _ = SaveFile(self._save(result), read_only=True).last_step()
                if header["seed"] == result.seed:
                    return replace(result, tables=tables_of(header["setup"]))
        return replace(result, tables=result.tables or "")
