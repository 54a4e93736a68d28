"""How a game is put to the player: the options at each request, and the words for what happened."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, Protocol, TypeAlias, TypeVar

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
class Piece:
    """One of the game's cubes."""

    owner: str
    """Whose colour it has."""
    role: str
    name: str
    zone: tuple[str, ...]
    """How the names of the spaces begin where it can stand."""
    shared: bool = False
    """Others stand in that zone too, so that only its colour tells it apart."""
    chooses: bool = False
    """Moving it may be a choice of the player's."""
    home: str | None = None
    """Where it may rest at any time without meaning anything."""


Arrangement: TypeAlias = Mapping[Piece, str]
"""The space of each piece."""


class Errand(NamedTuple):
    """A cube that the player is asked to move. Its `colour` is empty until it has been learnt."""

    piece: Piece
    space: str
    colour: str = ""
    done: bool = False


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
    ways: tuple[Arrangement, ...] = ()
    """How cubes choose it. The first is the least that will do, and the others run ahead to what follows.

    An empty one means that it only leads to a prompt which the cubes can answer.
    """
    warning: str = ""
    """For a player who chose it by cube, and so never saw its note."""


@dataclass(frozen=True)
class Prompt:
    """Options in rows, the default first. Down cycles along a row; Up goes to the next row, if any."""

    rows: Sequence[Sequence[Option]]
    up: str = ""
    down: str = ""
    unlisted: Sequence[Option] = ()
    """Only cubes reach these, since they would lengthen a row for nothing."""

    @property
    def options(self) -> list[Option]:
        return [option for row in (*self.rows, self.unlisted) for option in row]

    @property
    def default(self) -> Option:
        return self.rows[0][0]


@dataclass(frozen=True)
class Purpose:
    """What a die is thrown for."""

    name: str
    colour: int = 0
    """Which of the player's colours tells it apart in a mixed throw, from the most plentiful."""
    paint: str | None = None
    """Or the colour that the game itself gives it. A player who has none throws another in its place."""
    sides: int = 6
    """Any but a d6 has numerals, which are typed in."""
    dull: bool = False
    """Seeing the box roll it does not close the choice before it to second thoughts."""


class Host(Protocol[S]):
    """The part of a game that a match needs."""

    name: str
    rules: Rules[S]
    purposes: Mapping[str, Purpose]

    def prompt(self, state: S, held: Dice) -> Prompt:
        """For any state but the end. `held` is the dice thrown already and not yet used."""

    def summary(self, before: S, after: S, events: Sequence[Event], cubes: str) -> list[Line]:
        """What happened, and what to mark so that the sheet goes from one state to the other."""

    def cubes(self, state: S, level: str) -> Arrangement:
        """Where the cubes belong that are kept at that level of bookkeeping."""
        return {}

    def zones(self, state: S, level: str) -> Sequence[tuple[str, ...]]:
        """Of every piece that can be kept at that level, in play now or not."""
        return ()

    def edits_for(self, piece: Piece, space: str) -> Sequence[tuple[str, str]]:
        """The keys and values for `edited` that make it belong there."""
        return ()

    def edited(self, state: S, key: str, value: str) -> tuple[S, list[Event]]:
        """Set one thing by hand. Raises RulesError."""

    def working(self, state: S, events: Sequence[Event]) -> list[str]:
        """The reasoning behind these events, which led to that state."""
