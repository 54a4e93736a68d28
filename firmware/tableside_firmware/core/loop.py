"""The one loop: each input goes to the box, and then its screen goes to the displays."""

from collections.abc import Callable, Sequence
from typing import Protocol

from PIL.Image import Image

from tableside_firmware.core.eyes import Eyes
from tableside_firmware.core.inputs import Input, Press
from tableside_firmware.core.recording import Recorder
from tableside_hardware.buttons import Keys
from tableside_hardware.display import Display
from tableside_hardware.terminal import QUIT
from tableside_rules.game import Json

TICK_SECONDS = 0.02


class Application(Protocol):
    def handle(self, happened: Input) -> None: ...

    def picture(self) -> Image: ...

    def position(self) -> Json | None:
        """Where the game stands, if one is in play."""


class Loop:
    def __init__(
        self, box: Application, displays: Sequence[Display], recorder: Recorder | None = None
    ) -> None:
        self._box, self._displays, self._recorder = box, displays, recorder
        self._shown = b""
        self._show()

    def feed(self, happened: Input) -> None:
        try:
            self._box.handle(happened)
            self._show()
        finally:  # an input that breaks the box is the one that a recording most needs
            if self._recorder:
                self._recorder.note(happened, self._box.position())

    def run(self, keys: Sequence[Keys], eyes: Eyes | None, sleep: Callable[[float], None]) -> None:
        """Until the player quits."""
        while True:
            for seen in eyes.poll() if eyes else ():
                self.feed(seen)
            for key in (key for source in keys for key in source.poll()):
                if key == QUIT:
                    return
                self.feed(Press(key))
            sleep(TICK_SECONDS)

    def _show(self) -> None:
        picture = self._box.picture()
        if picture.tobytes() != self._shown:  # a frame takes 95 ms on a slow I2C bus
            self._shown = picture.tobytes()
            for display in self._displays:
                display.show(picture)
