"""All that a game gives the box."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol, TypeVar

from tableside_firmware.core.host import Host, Text
from tableside_firmware.pages.sheet_play import SheetPlay
from tableside_firmware.screens.canvas import Screen
from tableside_rules.game import Choice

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


class Game(Host[S], SheetPlay[S], Protocol[S]):
    title: str
    setup_help: Mapping[str, str]
    """The keys of its set-up, which are also its command-line options."""
    view_names: tuple[str, str]
    """The screens that holding Up and holding Down open."""

    def setup_fields(self, setup: Setup) -> list[Field]: ...

    def setup_with(self, setup: Setup, key: str, value: str) -> Setup: ...

    def setup_note(self, setup: Setup, key: str | None) -> Text:
        """A line about that field, or about the whole set-up."""

    def progress(self, state: S) -> str:
        """How far the game has got, in two or three words."""

    def asides(self, state: S) -> list[Text]:
        """Worth knowing at any prompt, if there is room."""

    def views(self, state: S) -> tuple[Screen, Screen]: ...

    def editable(self, state: S) -> Mapping[str, Sequence[Field]]:
        """In named groups."""

    def pilot(self, state: S, choice: Choice) -> str:
        """A sensible answer, for the simulated player."""
