"""All that a game gives the box."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol, TypeVar

from tableside_firmware.core.history import Step
from tableside_firmware.core.host import Host, Option, Text
from tableside_firmware.pages.counsel import Counsel
from tableside_firmware.pages.sheet_play import SheetPlay
from tableside_firmware.screens.canvas import Screen
from tableside_firmware.screens.panels import Enlarged, Panel
from tableside_firmware.screens.prompt import PromptScreen
from tableside_rules.game import Choice, End

S = TypeVar("S")
Setup = Mapping[str, str]

DICE = {"white": 5, "red": 1, "blue": 1, "green": 1}


@dataclass(frozen=True)
class Field:
    """Something with a few possible values, in a set-up or in the state."""

    key: str
    label: str
    value: str
    values: Mapping[str, str]
    """Each value, and how it is shown."""


class Game(Host[S], SheetPlay[S], Counsel[S], Protocol[S]):
    title: str
    setup_help: Mapping[str, str]
    """The keys of its set-up, which are also its command-line options."""
    usual_dice: Mapping[str, int] = DICE
    """What a well-equipped player of it owns, such as the simulated one."""
    view_names: tuple[str, str]
    """The screens that holding Up and holding Down open."""

    def setup_fields(self, setup: Setup) -> list[Field]: ...

    def setup_with(self, setup: Setup, key: str, value: str) -> Setup: ...

    def setup_note(self, setup: Setup, key: str | None) -> Text:
        """A line about that field, or about the whole set-up."""

    def progress(self, state: S) -> str:
        """How far the game has got, in two or three words."""

    def ending(self, state: S, end: End) -> tuple[Text, str]:
        """The last screen's large line, and two or three words on how it ended."""
        if end.result == "lost":
            return "You lose", self.progress(state).lower()
        return f"You win: {end.score}", f"score {end.score}"

    def illustrated(self, screen: PromptScreen, state: S, option: Option) -> Screen:
        """The screen of play, or one that adds a picture to it, such as a map."""
        return screen

    def asides(self, state: S) -> list[Text]:
        """Worth knowing at any prompt, if there is room."""

    def views(self, state: S) -> tuple[Screen, Screen]: ...

    def panels(self, state: S) -> Sequence[Panel]:
        """The state at full size, for the browser."""
        return [Enlarged(name, view) for name, view in zip(self.view_names, self.views(state), strict=True)]

    def setup_panels(self, setup: Setup) -> Sequence[Panel]:
        """What a set-up comes to, shown in the browser's hangar as it is changed."""
        return ()

    def editable(self, state: S) -> Mapping[str, Sequence[Field]]:
        """In named groups."""

    def pilot(self, state: S, choice: Choice) -> str:
        """A sensible answer, for the simulated player."""


def ending(game: Game[S], last: Step[S], end: End) -> tuple[Text, str]:
    """As `Game.ending`, which knows nothing of resigning."""
    return ("You resign", "resigned") if last.resigned else game.ending(last.state, end)


def standing(game: Game[S], last: Step[S]) -> str:
    """How far a game has got, or how it ended."""
    end = last.request(game)
    return (
        f"{end.result}: {ending(game, last, end)[1]}" if isinstance(end, End) else game.progress(last.state)
    )
