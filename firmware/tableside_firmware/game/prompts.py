"""How a request is put to the player: its options, and what their dice are for."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypeAlias

from tableside_firmware.game.pieces import Arrangement
from tableside_firmware.screens.text import Line, Text

Whose: TypeAlias = Literal["futile", "dull", "enemy", "player"]
"""Kinds of dice, in the order in which the box takes them over. Futile ones cannot matter."""

BOX_ROLLS = ("nothing", "dull", "enemy", "everything")
"""How much the box rolls. Each level takes over one more kind of `Whose`."""


class Subject(NamedTuple):
    """Who or what some options are about, such as a shooter. The page lists them once it has been tapped."""

    label: str
    spot: str = ""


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
    any_dice: bool = False
    """It is taken by throwing anything. The dice come under purposes such as "red d6"."""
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
    spot: str = ""
    """The name of the shape or circle in the game's panels that can be tapped to choose it.

    With several names, parted by spaces, it is chosen by tapping them all.
    """
    warning: str = ""
    """For a player who chose it by cube, and so never saw its note."""
    label: str = ""
    """For its button on the page, if neither its caption nor its large line tells it from the others."""
    group: str = ""
    """The heading over that button, if its caption is not."""
    subject: Subject | None = None
    seat: str = ""
    """Whose choice it is, among the game's `seats`, if it is one player's."""
    picked_up: Mapping[str, Sequence[int]] = field(default_factory=dict)
    """It is taken by picking up the dice that show these faces, by purpose, and throwing them again."""
    slots: Mapping[str, int] = field(default_factory=dict)
    """It is taken by putting dice that show these faces on those slots of the sheet."""


@dataclass(frozen=True)
class Prompt:
    """Options in rows, the default first. Down cycles along a row; Up goes to the next row, if any."""

    rows: Sequence[Sequence[Option]]
    up: str = ""
    down: str = ""
    unlisted: Sequence[Option] = ()
    """Only cubes and dice on the sheet reach these, since they would lengthen a row for nothing."""
    subjects: str = ""
    """The page's heading over the options' subjects, such as "Who shoots?"."""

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
    """Which of the player's colours tells it apart in a mixed throw: 0 is their commonest."""
    paint: str | None = None
    """Or the colour that the game itself gives it. A player who has none throws another in its place."""
    sides: int = 6
    """The camera reads a d6, d8, d10, d12 or d20. Any other is typed in."""
    dull: bool = False
    """The player may still change their last choice after the box has rolled it."""
    whose: Whose = "player"
    """For the default prompt. A game's own options each say whose dice they have."""
    said: str = ""
    """After its colour in a mixed throw, such as "to hit"."""
