"""What a game adds to explain itself. A game that does not inherits these as they are."""

from collections.abc import Iterable, Sequence
from typing import Generic, NamedTuple, TypeVar

from tableside_firmware.game.prompts import Option
from tableside_firmware.screens.prompt import StoryPage
from tableside_rules.game import Event

S_contra = TypeVar("S_contra", contravariant=True)

GUIDE = "guide"
"""The key in the set-up of a game that is played with its lessons."""


class Turn(NamedTuple):
    """Events that belong together."""

    events: Sequence[Event]
    title: str = ""
    """Such as "Helo's turn". The player's own doings have none."""
    earlier: bool = False
    """It finishes what an earlier step began, and so is told before the step's own dice."""


class Lesson(NamedTuple):
    title: str
    """Each is taught once in a game."""
    text: str


class WithTelling(Generic[S_contra]):
    has_lessons: bool = False

    def turns(self, state: S_contra, events: Sequence[Event]) -> list[Turn]:
        """The events that led to that state, parted wherever somebody else begins to act."""
        return [Turn(events)]

    def story(self, state: S_contra, turn: Turn) -> list[StoryPage]:
        """The turn in a few words, which the OLED shows for a while and the box speaks."""
        return []

    def explanation(self, state: S_contra, option: Option) -> str:
        """For Help: what this prompt is about. The box adds how to answer it."""
        return ""

    def lessons(
        self, state: S_contra, events: Sequence[Event], options: Sequence[Option]
    ) -> Iterable[Lesson]:
        """All that matter after those events and at those options, which are none at the end."""
        return ()

    def hopeless(self, state: S_contra) -> str:
        """In a row of the OLED, why the game cannot be won any more, if that is so."""
        return ""
