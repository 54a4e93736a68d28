"""The one loop: each input goes to the box, and then its screen goes to the displays."""

from collections.abc import Sequence
from typing import Protocol

from PIL.Image import Image

from tableside_firmware.box.box import Box
from tableside_firmware.inputs import Correction, Input
from tableside_hardware.display import Display
from tableside_rules.game import Json


class InputRecorder(Protocol):
    def note(self, happened: Input, position: Json | None, correction: Correction | None) -> None: ...


class Loop:
    def __init__(self, box: Box, displays: Sequence[Display], recorder: InputRecorder | None = None) -> None:
        self._box, self._displays, self._recorder = box, displays, recorder
        self.shown: Image | None = None
        self.show()

    def feed(self, happened: Input) -> None:
        try:
            self._box.handle(happened)
            self.show()
        finally:  # an input that breaks the box is the one that a recording most needs
            if self._recorder:
                self._recorder.note(happened, self._box.position(), self._box.correction)

    def show(self) -> None:
        picture = self._box.picture()
        if picture != self.shown:  # a frame takes 95 ms on a slow I2C bus
            self.shown = picture
            for display in self._displays:
                display.show(picture)
