"""What a game adds if it has odds or an adviser. A game with neither inherits these as they are."""

from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

from tableside_firmware.game.prompts import Option
from tableside_firmware.screens.text import Line, Text
from tableside_rules.game import Choice, RulesError

S_contra = TypeVar("S_contra", contravariant=True)


class Odds(NamedTuple):
    """What the chances add to a prompt. A note or a corner stands in place of the option's own."""

    note: Text = ""
    corner: str = ""
    asides: tuple[Text, ...] = ()


class Suggestion(NamedTuple):
    option: Option
    """Usually one of the prompt's."""
    words: Text
    reason: Line
    details: Sequence[Line] = ()


class WithAdviser(Generic[S_contra]):
    has_adviser: bool = False

    def odds(self, state: S_contra, option: Option) -> Odds:
        """For the option that is selected. It is asked at every redraw."""
        return Odds()

    def adviser(self, state: S_contra, choice: Choice) -> str:
        """A better answer than the pilot's, and a slower one."""
        raise RulesError("this game has no adviser")

    def suggestion(self, state: S_contra, options: Sequence[Option]) -> Suggestion | None:
        """The adviser's pick, if there is anything to decide. It is called outside the loop's thread."""
        return None
