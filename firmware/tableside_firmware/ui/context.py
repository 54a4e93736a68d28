"""What dialogs share."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from tableside_firmware.game import Game, Line, Setup
from tableside_firmware.inputs import SetUpView
from tableside_firmware.match.match import Match, Preferences
from tableside_firmware.storage.home import HomeFiles
from tableside_firmware.storage.recording import StartUp
from tableside_firmware.storage.settings import Settings
from tableside_firmware.ui.background_jobs import BackgroundJobs
from tableside_vision.cubes import SheetReading

if TYPE_CHECKING:
    from tableside_firmware.ui.dialog import Dialog


@dataclass
class CameraState:
    present: bool
    """The box has a camera, even if that is `lost` for now."""
    lost: bool = False
    trouble: str = ""
    sheet: SheetReading | None = None
    """As last seen, while it is in view."""
    view: SetUpView | None = None
    """The latest, while the camera is being set up."""


@dataclass
class Context:
    start_up: StartUp
    games: Mapping[str, Game[Any]]
    files: HomeFiles
    camera: CameraState
    next_game: Game[Any]
    """The one that is being set up."""
    setups: dict[str, Setup]
    """For the next game of each kind."""
    seed: int
    match: Match[Any] | None = None
    notices: list[Line] = field(default_factory=list)
    """For the first screen."""
    dialogs: list["Dialog"] = field(default_factory=list)
    jobs: BackgroundJobs = field(default_factory=BackgroundJobs)

    @property
    def game(self) -> Game[Any]:
        """The one in play, or else the next."""
        return self.games[self.match.game.name] if self.match else self.next_game

    @property
    def setup(self) -> Setup:
        return self.setups.get(self.next_game.name, {})

    @setup.setter
    def setup(self, setup: Setup) -> None:
        self.setups[self.next_game.name] = setup

    @property
    def settings(self) -> Settings:
        return self.files.settings.settings

    @property
    def box_rolls_setting(self) -> str:
        """The name of the one that is in force."""
        return "box_rolls" if self.camera.present else "box_rolls_without_camera"

    @property
    def playing(self) -> bool:
        return self.match is not None and not self.dialogs[0].outside_play

    def preferences(self) -> Preferences:
        return Preferences(getattr(self.settings, self.box_rolls_setting), self.settings.wait_for_enemy)
