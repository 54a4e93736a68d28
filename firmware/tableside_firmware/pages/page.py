"""A page, and what pages share: the stack that they lie on, the settings and the match."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from tableside_firmware.core.chores import Chores
from tableside_firmware.core.host import Line
from tableside_firmware.core.inputs import View, Wish
from tableside_firmware.core.match import Habits, Match
from tableside_firmware.core.pairing import Pairing
from tableside_firmware.core.recording import VERSION
from tableside_firmware.core.results import Results
from tableside_firmware.core.settings import Settings, SettingsFile
from tableside_firmware.core.shelf import Shelf
from tableside_firmware.pages.game import Game, Setup
from tableside_firmware.screens.canvas import Screen
from tableside_vision.cubes import SheetReading
from tableside_vision.dice import Frame, Reading
from tableside_vision.read.look import Look

ARROWS = {"up": -1, "down": 1}
"""How the arrows move through a list."""


@dataclass
class Table:
    games: Mapping[str, Game[Any]]
    next_game: Game[Any]
    """The one that is being set up."""
    setups: dict[str, Setup]
    """For the next game of each kind."""
    settings_file: SettingsFile
    seed: int
    shelf: Shelf | None
    has_camera: bool
    camera_lost: bool = False
    sheet: SheetReading | None = None
    """As last seen, while it is in view."""
    match: Match[Any] | None = None
    notices: list[Line] = field(default_factory=list)
    """For the first screen."""
    pages: list["Page"] = field(default_factory=list)
    camera_trouble: str = ""
    view: View | None = None
    """The latest, while the camera is being set up."""
    service: bool = False
    chores: Chores = field(default_factory=Chores)
    pairing: Pairing = field(default_factory=Pairing)
    results: Results | None = None
    content_mistakes: Sequence[str] = ()
    version: int = VERSION
    """Lower in the replay of an older recording, whose presses must find the menus that it was made with."""

    @property
    def game(self) -> Game[Any]:
        """The one in play, or else the next."""
        return self.games[self.match.host.name] if self.match else self.next_game

    @property
    def setup(self) -> Setup:
        return self.setups.get(self.next_game.name, {})

    @setup.setter
    def setup(self, setup: Setup) -> None:
        self.setups[self.next_game.name] = setup

    @property
    def settings(self) -> Settings:
        return self.settings_file.settings

    @property
    def box_rolls_setting(self) -> str:
        """The name of the one that is in force."""
        return "box_rolls" if self.has_camera else "box_rolls_without_camera"

    @property
    def playing(self) -> bool:
        return self.match is not None and not self.pages[0].outside_play

    @property
    def unsaved(self) -> str:
        """A few words, if anything that has been shown as done is not on the disk."""
        files = (self.results, self.settings_file, self.pairing)
        briefs = (self.shelf.unsaved if self.shelf else "", *(it.unsaved.brief for it in files if it))
        return next(filter(None, briefs), "")

    def catch_up(self) -> None:
        """Write whatever is still to be written."""
        for file in (self.shelf, self.results, self.settings_file, self.pairing):
            if file:
                file.catch_up()

    def habits(self) -> Habits:
        return Habits(getattr(self.settings, self.box_rolls_setting), self.settings.wait_for_enemy)


class Page:
    outside_play = False
    """It lies at the bottom of the stack when no game does."""

    def __init__(self, table: Table) -> None:
        self.table = table

    def screen(self) -> Screen:
        raise NotImplementedError

    def press(self, key: str) -> None:
        raise NotImplementedError

    def throw(self, reading: Reading, frame: Frame) -> None:
        """Dice have come to rest. Most pages pay no attention."""

    def muddle(self, muddled: bool) -> None:
        """The camera cannot tell what was thrown, or the dice area has been cleared."""

    def sheet(self, look: Look) -> None:
        """The sheet has come to rest or gone from view. `table.sheet` is up to date."""

    def viewed(self) -> None:
        """There is a new `table.view`."""

    @property
    def has_thought(self) -> bool:
        """Whether it has worked something out in the background, and is waiting for a `Thought`."""
        return False

    def thought(self) -> None:
        """What it has worked out may now be shown."""

    def wish(self) -> Wish:
        """What the camera is to do while this page is on top."""
        settings = self.table.settings
        return Wish(self.table.game.name, settings.area, settings.mains_hz, idle=not self.needs_camera)

    @property
    def needs_camera(self) -> bool:
        """Whether it is waiting for a throw, or for cubes to move."""
        return False

    def settle(self) -> None:
        """An input has been dealt with, and this page is on top."""

    def open(self, page: "Page") -> None:
        self.table.pages.append(page)

    def close(self) -> None:
        self.table.pages.remove(self)

    def back_to_play(self) -> "Page":
        del self.table.pages[1:]
        return self.table.pages[0]


class Glance(Page):
    """A page over the game in play, which gives way to a throw."""

    def throw(self, reading: Reading, frame: Frame) -> None:
        self.back_to_play().throw(reading, frame)
