"""The OLED, the buttons and the sound: whichever there are, now or later, and a terminal for the rest."""

import logging
import sys
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any, Generic, Protocol, TypeVar

from PIL.Image import Image

from tableside_firmware.storage.settings import Settings
from tableside_hardware.buttons import Buttons
from tableside_hardware.display import Glow, open_oled
from tableside_hardware.errors import HardwareError
from tableside_hardware.gpio import open_pins
from tableside_hardware.sound import Buzzer, Tune, Voice
from tableside_hardware.terminal import LEGEND, TerminalDisplay, TerminalKeys

RETRY_SECONDS = 1.0
log = logging.getLogger(__name__)


class _Closing(Protocol):
    def close(self) -> None: ...


T = TypeVar("T", bound=_Closing)


class _Awaited(Generic[T]):
    """A part that may not be there yet."""

    def __init__(self, open_part: Callable[[], T], stack: ExitStack) -> None:
        self._open, self._stack = open_part, stack
        self.part: T | None = None
        self.trouble = ""

    def get(self) -> T | None:
        if self.part is None:
            try:
                self.part = self._open()
                self._stack.callback(self.part.close)
            except HardwareError as error:
                self.trouble = str(error)
        return self.part


class _AtEachMessage(logging.Handler):
    def __init__(self, job: Callable[[], None]) -> None:
        super().__init__()
        self._job = job

    def emit(self, record: logging.LogRecord) -> None:
        self._job()


def _keep_below_messages(terminal: TerminalDisplay, stack: ExitStack) -> None:
    first, last = _AtEachMessage(terminal.make_way), _AtEachMessage(terminal.come_back)
    logging.root.handlers = [first, *logging.root.handlers, last]
    for handler in (first, last):
        stack.callback(logging.root.removeHandler, handler)


class Parts:
    name = "the box"

    def __init__(self, settings: Settings, clock: Callable[[], float], terminal: bool) -> None:
        """A `terminal` joins in whenever somebody sits at it, and whenever a real part is missing."""
        self._stack = stack = ExitStack()
        self._clock, self._tended = clock, clock()
        self._pins: _Awaited[Any] = _Awaited(open_pins, stack)
        self._buttons = _Awaited(lambda: Buttons(settings.wiring, self._need_pins(), clock), stack)
        self._oled = _Awaited(lambda: open_oled(settings.panel, self._pins.part), stack)
        self._buzzer = _Awaited(lambda: Buzzer(settings.buzzer_pin, self._need_pins()), stack)
        self._voice = _Awaited(Voice, stack)
        self._picture: Image | None = None
        self._screen: TerminalDisplay | None = None
        self._keyboard: TerminalKeys | None = None
        buttons, oled = self._buttons.get(), self._oled.get()
        self._oled_answered = oled is not None
        screen, keyboard = ("this terminal", "the keyboard") if terminal else ("none yet", "none yet")
        self.report = [
            f"Screen: {oled.name}" if oled else f"Screen: {screen} ({self._oled.trouble})",
            f"Buttons: {buttons.name}" if buttons else f"Buttons: {keyboard} ({self._buttons.trouble})",
        ]
        """What was chosen, and why not something better."""
        if terminal and (not oled or sys.stdout.isatty()):
            self._screen = TerminalDisplay(sys.stdout, below=LEGEND)
            stack.callback(self._screen.close)
            _keep_below_messages(self._screen, stack)
        if terminal and (not buttons or sys.stdin.isatty()):
            self._keyboard = TerminalKeys(sys.stdin.fileno())
            stack.callback(self._keyboard.close)

    @property
    def no_buttons(self) -> str:
        """Why there are none, if somebody may be looking at the OLED with nothing to press."""
        return self._buttons.trouble if self._oled.part and not (self._buttons.part or self._keyboard) else ""

    def pressed(self) -> list[str]:
        return self._buttons.part.poll() if self._buttons.part else []

    def typed(self) -> list[str]:
        return self._keyboard.poll() if self._keyboard else []

    def show(self, picture: Image) -> None:
        self._picture = picture
        for display in (self._oled.part, self._screen):
            if display:
                display.show(picture)

    def glow(self, glow: Glow) -> None:
        if self._oled.part:
            self._oled.part.glow(glow)

    def sound(self, tune: Tune, words: str) -> None:
        if tune and (buzzer := self._wanted(self._buzzer)):
            buzzer.play(tune)
        if words and (voice := self._wanted(self._voice)):
            voice.say(words)

    def tend(self) -> bool:
        """Call it often. It picks up the parts that have come or come back, and says if the OLED has."""
        if self._clock() - self._tended < RETRY_SECONDS:
            return False
        self._tended, was_there = self._clock(), self._oled_answered
        if not self._buttons.part and (buttons := self._buttons.get()):
            log.warning("Buttons: %s", buttons.name)
        if not self._oled.part and (oled := self._oled.get()) and self._picture:
            oled.show(self._picture)
        if (oled := self._oled.part) and oled.answers() != self._oled_answered:
            self._oled_answered = not self._oled_answered
            log.warning("Screen: %s%s", oled.name, "" if self._oled_answered else " is gone; check its wires")
        return self._oled_answered and not was_there

    def close(self) -> None:
        self._stack.close()

    def _need_pins(self) -> Any:
        if (pins := self._pins.get()) is None:
            raise HardwareError(self._pins.trouble)
        return pins

    def _wanted(self, awaited: _Awaited[T]) -> T | None:
        told = bool(awaited.trouble)
        if (part := awaited.get()) is None and not told:
            log.warning("No sound: %s", awaited.trouble)
        return part
