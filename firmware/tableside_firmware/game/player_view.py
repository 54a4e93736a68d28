"""A simulated player's place at the table: all that can be seen and done from there."""

from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from typing import Protocol

from tableside_firmware.screens.canvas import Screen
from tableside_firmware.screens.prompt import BAR_TOP, MAIN_TOP, NOTE_TOP, PromptScreen


@dataclass(frozen=True)
class Shown:
    """The words as the OLED has them, abbreviations and all."""

    lines: tuple[str, ...]
    caption: str = ""
    main: str = ""
    hints: str = ""
    note: str = ""
    pixels: bytes = field(default=b"", repr=False)

    @classmethod
    def on(cls, screen: Screen) -> "Shown":
        canvas = screen.drawn()
        if not isinstance(screen, PromptScreen):
            return cls(tuple(words for _, words in canvas.words), pixels=canvas.image.tobytes())

        def between(top: int, bottom: int) -> list[str]:
            return [words for y, words in canvas.words if top <= y < bottom]

        lines = tuple(line for row in between(0, BAR_TOP) for line in row.split(", "))
        [caption, _], [main, *hints] = between(BAR_TOP, MAIN_TOP), between(MAIN_TOP, NOTE_TOP)
        return cls(lines, caption, main, " ".join(hints), canvas.words[-1][1], canvas.image.tobytes())


class PlayerView(Protocol):
    cube_colours: Sequence[str] = ()
    """The player's own and then the others', in the order in which they are used; or none, for the usual."""

    @property
    def shown(self) -> Shown: ...

    @property
    def cubes(self) -> Sequence[tuple[str, str]]:
        """The colour and space of each one on the sheet."""

    @property
    def filled(self) -> Set[str]: ...

    def press(self, key: str) -> None: ...

    def wait(self) -> None:
        """For long enough that the box speaks up if it has something to say."""

    def move_cube(self, colour: str, origin: str | None, target: str | None) -> None:
        """None is the spare cubes beside the sheet. A clumsy hand may miss."""

    def not_taken(self, choice: str) -> None:
        """The cubes showed a choice, and the box has neither taken nor refused it."""

    def mark(self, circle: str, filled: bool) -> None: ...

    def throw(self, meaning: Callable[[], None]) -> None:
        """Throw what the screen asks for. `meaning` is called if the box takes the throw."""


class Player(Protocol):
    intended: list[tuple[str, str]]
    """What each choice so far was about, and the answer that was meant."""

    @property
    def colours(self) -> Mapping[str, str]:
        """Of each owner's cubes, as the player has them in mind."""

    def act(self) -> None:
        """Do the next thing."""
