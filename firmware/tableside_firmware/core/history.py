"""A game's steps from its start, kept in a save. Undo is dropping the last one."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any, Generic, TypeVar

from tableside_firmware.core.host import Host, Option
from tableside_firmware.core.saves import SaveError, SaveFile
from tableside_rules.game import Answer, Dice, Event, Json, Request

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

    def began_with(self, option: Option) -> bool:
        return (option.name, list(option.answers)) == (self.name, self.chosen)


class History(Generic[S]):
    def __init__(
        self, host: Host[S], setup: Mapping[str, str], seed: int, steps: list[Step[S]], save: SaveFile | None
    ) -> None:
        self.host, self.setup, self.seed, self.steps = host, dict(setup), seed, steps
        self.trouble: SaveError | None = None
        """Why the last steps are not in the save."""
        self._save = save
        self._stored: list[Step[S]] = []

    @classmethod
    def begin(cls, host: Host[S], setup: Mapping[str, str], seed: int, save: SaveFile | None) -> "History[S]":
        """A new game, not yet stored. Raises RulesError."""
        return cls(host, setup, seed, [Step("New game", host.rules.start(setup))], save)

    @staticmethod
    def load(save: SaveFile, hosts: Mapping[str, Host[Any]]) -> "History[Any]":
        """Raises SaveError."""
        header, rows = save.read()
        try:
            host = hosts[header["game"]]
            steps = [Step(**row | {"state": host.rules.from_json(row["state"])}) for row in rows]
            history = History(host, header["setup"], header["seed"], steps, save)
        except (LookupError, TypeError, ValueError) as error:
            raise save.set_aside(f"holds a game that this Tableside cannot play ({error})") from error
        history._stored = list(steps)
        return history

    @property
    def save_name(self) -> str:
        return self._save.path.name if self._save else ""

    @property
    def state(self) -> S:
        return self.steps[-1].state

    @property
    def request(self) -> Request:
        return self.host.rules.request(self.state)

    def position(self) -> Json:
        """The state as far as it can be seen on the table: without the rules' own `memory`."""
        return {key: value for key, value in self.host.rules.to_json(self.state).items() if key != "memory"}

    def discard(self) -> None:
        """Delete the save of a game that has been undone to its start."""
        if self._save and self._stored and len(self.steps) == 1:
            self._save.delete()

    def store(self) -> None:
        """Bring the save up to date. A failure is noted in `trouble`, and made good at the next try."""
        if self._save is None:
            return
        if not self._save.exists():
            self._stored = []
        pairs = zip(self._stored, self.steps, strict=False)
        kept = len(list(takewhile(lambda pair: pair[0] is pair[1], pairs)))
        rows = [vars(step) | {"state": self.host.rules.to_json(step.state)} for step in self.steps[kept:]]
        try:
            if self._stored:
                self._save.update(kept, rows)
            else:
                self._save.create({"game": self.host.name, "setup": self.setup, "seed": self.seed}, rows)
        except SaveError as error:
            if self.trouble is None:
                log.warning("%s", error)
            self.trouble = error
        else:
            self._stored, self.trouble = list(self.steps), None
