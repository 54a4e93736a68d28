"""A menu or a prompt on the OLED. Dialogs lie on a stack, and inputs go to the top one."""

from tableside_firmware.inputs import AdviceReady, CameraRequest, Throw
from tableside_firmware.match.asking import Asking, Cues
from tableside_firmware.screens.canvas import Screen
from tableside_firmware.ui.context import Context
from tableside_vision.read.look import Look

ARROWS = {"up": -1, "down": 1}
"""How the arrows move through a list."""


class Dialog:
    outside_play = False
    """It lies at the bottom of the stack when no game does."""
    has_menu = False
    """Holding OK opens that. Anywhere else it opens Help."""
    help = "Press OK to go on, or Back to leave."

    def __init__(self, context: Context) -> None:
        self.context = context

    def screen(self) -> Screen:
        raise NotImplementedError

    def asking(self) -> Asking:
        return Asking()

    def cues(self) -> Cues:
        return Cues(self.explanation())

    def explanation(self) -> str:
        """For Help."""
        return self.help

    @property
    def story_page(self) -> int | None:
        """Which is due, while the story of the last turns is being told."""
        return None

    def turn_page(self) -> None:
        """The story's page has been up for long enough."""

    def press(self, key: str) -> None:
        raise NotImplementedError

    def throw(self, reading: Throw) -> None:
        """Dice have come to rest. Most dialogs pay no attention."""

    def muddle(self, muddled: bool) -> None:
        """The camera cannot tell what was thrown, or the dice area has been cleared."""

    def sheet(self, look: Look) -> None:
        """The sheet has come to rest or gone from view. `context.camera.sheet` is up to date."""

    def viewed(self) -> None:
        """There is a new `context.camera.view`."""

    @property
    def has_advice(self) -> bool:
        """Whether it has worked something out in the background, and is waiting for `AdviceReady`."""
        return False

    def advice_ready(self, ready: AdviceReady) -> None:
        """What it has worked out may now be shown."""

    def camera_request(self) -> CameraRequest:
        """What the camera is to do while this dialog is on top."""
        settings = self.context.settings
        palette = settings.palette if settings.learnt_colours and self.context.game.usual_dice else ""
        return CameraRequest(
            self.context.game.name,
            settings.area,
            settings.mains_hz,
            idle=not self.needs_camera,
            palette=palette,
        )

    @property
    def needs_camera(self) -> bool:
        """Whether it is waiting for a throw, or for cubes to move."""
        return False

    def settle(self) -> None:
        """An input has been dealt with, and this dialog is on top."""

    def open(self, dialog: "Dialog") -> None:
        self.context.dialogs.append(dialog)

    def close(self) -> None:
        self.context.dialogs.remove(self)

    def back_to_play(self) -> "Dialog":
        del self.context.dialogs[1:]
        return self.context.dialogs[0]


class Overlay(Dialog):
    """A dialog over the game in play, which gives way to a throw."""

    def throw(self, reading: Throw) -> None:
        self.back_to_play().throw(reading)
