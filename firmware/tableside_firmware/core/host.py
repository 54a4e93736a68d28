"""How a game is put to the player: the options at each request, and the words for what happened."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol, TypeAlias, TypeVar

from tableside_rules.game import Dice, Event, Rules

Text: TypeAlias = str | tuple[str, ...]
"""One wording, or several from the fullest to the shortest: the first that fits is shown."""

Whose: TypeAlias = Literal["futile", "dull", "enemy", "player"]
"""Dice in the order in which a player hands them over to the box. Futile ones cannot matter."""

S = TypeVar("S")


@dataclass(frozen=True)
class Line:
    """Something to know or do at the table; `brief` stands in when many must share the screen."""

    text: str
    brief: str
    hurts: bool = False
    """It tells of damage to the player, which has a sound of its own."""


@dataclass(frozen=True)
class Option:
    """One way on. It gives `answers` to the next choices, and is taken by OK or by throwing its `dice`."""

    name: str
    """Of the step, in the log and for undo."""
    caption: Text
    main: Text = ""
    """The large line, when OK takes it."""
    note: Text = ""
    corner: str = ""
    preview: tuple[Line, ...] = ()
    answers: tuple[str, ...] = ()
    dice: Mapping[str, int] = field(default_factory=dict)
    """Still to be thrown, by purpose, in the order to ask for them."""
    spare: Mapping[str, int] = field(default_factory=dict)
    """Needed soon, and thrown along with `dice` if the player has a colour for them."""
    whose: Whose = "player"
    decision: bool = True
    """If not, the box takes it unasked, as long as any dice are the box's to roll."""
    enemy_turn: bool = False
    ahead: Any = None
    """The state to show meanwhile, if some of its answers only let time pass."""


@dataclass(frozen=True)
class Prompt:
    """Options in rows, the default first. Down cycles along a row; Up goes to the next row, if any."""

    rows: Sequence[Sequence[Option]]
    up: str = ""
    down: str = ""

    @property
    def default(self) -> Option:
        return self.rows[0][0]


@dataclass(frozen=True)
class Purpose:
    """What a die is thrown for."""

    name: str
    colour: int = 0
    """Which of the player's colours tells it apart in a mixed throw, from the most plentiful."""


class Host(Protocol[S]):
    """The part of a game that a match needs."""

    name: str
    rules: Rules[S]
    purposes: Mapping[str, Purpose]

    def prompt(self, state: S, held: Dice) -> Prompt:
        """For any state but the end. `held` is the dice thrown already and not yet used."""

    def summary(self, before: S, after: S, events: Sequence[Event], cubes: str) -> list[Line]:
        """What happened, and what to mark and move so that the table goes from one state to the other."""

    def edited(self, state: S, key: str, value: str) -> tuple[S, list[Event]]:
        """Set one thing by hand. Raises RulesError."""

    def working(self, state: S, events: Sequence[Event]) -> list[str]:
        """The reasoning behind these events, which led to that state."""
