"""Four buttons, each with a short press and a hold."""

from collections.abc import Callable, Mapping
from functools import partial
from queue import SimpleQueue
from typing import Any, Protocol

from tableside_hardware.errors import HardwareError

BUTTONS = ("up", "down", "ok", "back")
HOLD_SECONDS = 0.5
BOUNCE_SECONDS = 0.015  # lgpio delays every press by this much, and drops shorter ones


class Keys(Protocol):
    name: str

    def poll(self) -> list[str]:
        """The presses since the last call, such as "ok" and "hold-ok". Never waits."""

    def close(self) -> None: ...


class Buttons:
    """Buttons between GPIO pins and ground. A short press counts when it is let go."""

    def __init__(self, wiring: Mapping[str, int], pins: Any, clock: Callable[[], float]) -> None:
        from gpiozero import Button

        self.name = "buttons on GPIO " + ", ".join(str(wiring[button]) for button in BUTTONS)
        self._clock = clock
        self._edges: SimpleQueue[tuple[str, bool, float]] = SimpleQueue()
        self._down_since: dict[str, float] = {}
        self._buttons: list[Any] = []
        for name in BUTTONS:
            try:
                button = Button(wiring[name], bounce_time=BOUNCE_SECONDS, pin_factory=pins)
            except Exception as error:  # lgpio's own error class exists only on a Pi
                self.close()
                raise HardwareError(f"GPIO {wiring[name]} cannot be the {name} button: {error}") from error
            # One exception in a callback would silence every button, so they only queue the edge.
            button.when_pressed = partial(self._edge, name, True)
            button.when_released = partial(self._edge, name, False)
            self._buttons.append(button)

    def _edge(self, name: str, down: bool) -> None:
        self._edges.put((name, down, self._clock()))

    def poll(self) -> list[str]:
        presses = []
        while not self._edges.empty():
            name, down, when = self._edges.get()
            if down:
                self._down_since[name] = when
            elif name in self._down_since:
                held = when - self._down_since.pop(name) >= HOLD_SECONDS
                presses.append(f"hold-{name}" if held else name)
        for name, since in list(self._down_since.items()):
            if self._clock() - since >= HOLD_SECONDS:
                del self._down_since[name]
                presses.append(f"hold-{name}")
        return presses

    def close(self) -> None:
        while self._buttons:
            self._buttons.pop().close()
