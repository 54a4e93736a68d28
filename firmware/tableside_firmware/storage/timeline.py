"""A game's steps from its start, kept in a save. Steps that are undone stay, until play goes another way."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from tableside_firmware.game import Game, Option
from tableside_firmware.storage.saves import SaveError, SaveFile, Unplayable
from tableside_rules.game import Answer, Dice, End, Event, Json, Request

S = TypeVar("S")
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Step(Generic[S]):
    """One named thing that happened at the table. Its field names are part of the save format."""

    name: str
    state: S
    answers: list[Answer] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    by_box: bool = False
    """It ran by itself, with no throw or press."""
    chosen: list[str] = field(default_factory=list)
    """The answers of the option that began it."""
    edit: list[str] = field(default_factory=list)
    """Or the keys and values that were set by hand, in turn."""
    dice: Dice = field(default_factory=dict)
    thrown: bool = False
    """Its dice were the player's to throw, so they can be corrected."""
    held: Dice = field(default_factory=dict)
    """Dice that await their request."""
    rolled: Mapping[str, int] = field(default_factory=dict)
    """How many of each kind the box has rolled so far in the game."""
    colours: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    """Of each owner's cubes, as far as they have been learnt: a name, and blue, green and red."""
    resigned: bool = False

    @staticmethod
    def of(row: Json, game: Game[Any]) -> "Step[Any]":
        return Step(**row | {"state": game.rules.from_json(row["state"])})

    def request(self, game: Game[S]) -> Request:
        return End("lost", 0) if self.resigned else game.rules.request(self.state)

    def ends_like(self, other: "Step[S]") -> bool:
        """So that what followed the one can follow the other."""
        return all(getattr(self, it) == getattr(other, it) for it in ("state", "held", "rolled", "resigned"))

    def began_with(self, option: Option) -> bool:
        """Where there are answers they decide, since an older release may have had another name for it."""
        return list(option.answers) == self.chosen and (
            bool(self.chosen) or option.name == self.name or self.thrown
        )


class Timeline(Generic[S]):
    def __init__(
        self, game: Game[S], setup: Mapping[str, str], seed: int, steps: list[Step[S]], save: SaveFile | None
    ) -> None:
        self.game, self.setup, self.seed, self.steps = game, dict(setup), seed, steps
        self.trouble: SaveError | None = None
        """Why the last steps are not in the save."""
        self._selected = (len(steps), 0, 0)
        self._save = save
        self._line = list(steps)
        """The steps as `store` last saw them, and then those that were undone."""
        self._stored, self._stored_header = 0, dict[str, Any]()
        """How many of the line are in the save, and under what header."""
        self._rows = 0
        """With any that are no longer in the line."""

    @classmethod
    def begin(
        cls, game: Game[S], setup: Mapping[str, str], seed: int, save: SaveFile | None
    ) -> "Timeline[S]":
        """A new game, not yet stored. Raises RulesError."""
        return cls(game, setup, seed, [Step("New game", game.rules.start(setup))], save)

    @staticmethod
    def load(save: SaveFile, games: Mapping[str, Game[Any]], set_aside: bool = True) -> "Timeline[Any]":
        """Raises SaveError."""
        try:
            header, rows = save.read()
            if isinstance(name := header.get("game"), str) and name not in games:
                raise SaveError(
                    f"{save.path} is kept until {name:.40} is installed", "Last game not installed"
                )
            try:
                game = games[header["game"]]
                line = [Step.of(row, game) for row in rows]
                timeline = Timeline(game, header["setup"], header["seed"], line[: header["steps"]], save)
                row, column = header.get("selected", (0, 0))
            except Exception as error:  # not even a fault in the rules may keep the box from starting
                raise save.unplayable(f"holds a game that this Tableside cannot play ({error})") from error
        except Unplayable as fault:
            raise (save.set_aside(fault) if set_aside else fault) from fault.__cause__
        timeline.selected = row, column
        timeline._line = line
        timeline._note_stored()
        return timeline

    @property
    def save_name(self) -> str:
        return self._save.path.name if self._save else ""

    @property
    def state(self) -> S:
        return self.steps[-1].state

    @property
    def request(self) -> Request:
        return self.steps[-1].request(self.game)

    @property
    def selected(self) -> tuple[int, int]:
        """The row and column of the option on show. Any step or undo goes back to the first."""
        steps, row, column = self._selected
        return (row, column) if steps == len(self.steps) else (0, 0)

    @selected.setter
    def selected(self, place: tuple[int, int]) -> None:
        self._selected = len(self.steps), *place

    @property
    def undone(self) -> list[Step[S]]:
        """In the order in which they would be redone."""
        return self._line[len(self.steps) :]

    @property
    def untouched(self) -> bool:
        """The player has yet to take a step."""
        return all(step.by_box for step in self._line[1:])

    @property
    def behind(self) -> bool:
        """The save lacks something."""
        return self._stored < len(self._line) or self._stored_header != self._header

    def position(self) -> Json:
        """The state as far as it can be seen on the table: without the rules' own `memory`."""
        return {key: value for key, value in self.game.rules.to_json(self.state).items() if key != "memory"}

    def forget_undone(self) -> None:
        self._line[:] = self.steps
        self._stored = 0
        self.store()

    def move_to(self, save: SaveFile) -> None:
        self._save, self._stored, self._stored_header = save, 0, {}

    def store(self) -> None:
        """Call it after any change. A failure is noted in `trouble`, and made good at the next try."""
        self._follow_steps()
        if self._save is None or self._save.read_only:
            return
        if not self._save.exists():
            self._stored, self._stored_header = 0, {}
        if self.behind:
            self._write(self._save)
        if not self.behind:
            self.trouble = None

    def _write(self, save: SaveFile) -> None:
        to_json = self.game.rules.to_json
        rows = [vars(step) | {"state": to_json(step.state)} for step in self._line[self._stored :]]
        try:
            if self._stored_header:
                save.update(self._header, self._rows, self._stored, rows)
            else:
                save.create(self._header, rows)
        except SaveError as error:
            if self.trouble is None:
                log.warning("%s", error)
            self.trouble = error
        else:
            self._note_stored()

    def _note_stored(self) -> None:
        self._stored = self._rows = len(self._line)
        self._stored_header = self._header

    @property
    def _header(self) -> Json:
        about = {"game": self.game.name, "setup": self.setup, "seed": self.seed}
        return about | {"steps": len(self.steps), "selected": self.selected}

    def _follow_steps(self) -> None:
        steps, line = self.steps, self._line
        kept = min(len(steps), len(line))
        while kept and steps[kept - 1] is not line[kept - 1]:
            kept -= 1
        if new := steps[kept:]:
            same_way = len(steps) < len(line) and steps[-1].ends_like(line[len(steps) - 1])
            line[kept : len(steps) if same_way else None] = new
            self._stored = min(self._stored, kept)
