"""All that a game gives the box."""

from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol, TypeVar

from tableside_firmware.core.host import Host, Line, Piece, Text
from tableside_firmware.screens.canvas import Screen
from tableside_rules.game import Choice

if TYPE_CHECKING:
    from tableside_vision.sheets.drawing import Drawing

S = TypeVar("S")
Setup = Mapping[str, str]


@dataclass(frozen=True)
class Field:
    """Something with a few possible values, in a set-up or in the state."""

    key: str
    label: str
    value: str
    values: Mapping[str, str]
    """Each value, and how it is shown."""


class Game(Host[S], Protocol[S]):
    title: str
    setup_help: Mapping[str, str]
    """The keys of its set-up, which are also its command-line options."""
    sheet_help: Mapping[str, str]
    """The same for a printed sheet."""
    view_names: tuple[str, str]
    """The screens that holding Up and holding Down open."""

    def setup_fields(self, setup: Setup) -> list[Field]: ...

    def setup_with(self, setup: Setup, key: str, value: str) -> Setup: ...

    def setup_note(self, setup: Setup, key: str | None) -> Text:
        """A line about that field, or about the whole set-up."""

    def sheet(self, setup: Setup) -> "Drawing":
        """A play sheet to print. Raises RulesError."""

    def progress(self, state: S) -> str:
        """How far the game has got, in two or three words."""

    def asides(self, state: S) -> list[Text]:
        """Worth knowing at any prompt, if there is room."""

    def views(self, state: S) -> tuple[Screen, Screen]: ...

    def editable(self, state: S) -> Mapping[str, Sequence[Field]]:
        """In named groups."""

    def zones(self, state: S, level: str) -> Sequence[tuple[str, ...]]:
        """Of every piece that can be kept at that level of bookkeeping, in play now or not."""

    def place_name(self, state: S, space: str) -> str: ...

    def objection(self, state: S, piece: Piece, space: str) -> str | None:
        """Why the rules forbid putting it there, if there is a reason to give."""

    def edits_for(self, piece: Piece, space: str) -> Sequence[tuple[str, str]]:
        """The keys and values for `edited` that make it belong there."""

    def circles(self, state: S) -> Mapping[str, bool]:
        """Whether each circle on the sheet that matters now should be filled."""

    def pencil_lines(self, state: S, wrong: Set[str]) -> Iterable[Line]:
        """What to do to those circles."""

    def between_rounds(self, state: S) -> bool:
        """Whether this is a lull in which to mention pencil marks."""

    def pilot(self, state: S, choice: Choice) -> str:
        """A sensible answer, for the simulated player."""
