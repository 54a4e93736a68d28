"""Four buttons, each with a short press and a hold."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from queue import SimpleQueue
from typing import Any, Protocol

from tableside_hardware.errors import HardwareError

BUTTONS = ("up", "down", "ok", "back")
HOLD_SECONDS = 0.5
BOUNCE_SECONDS = 0.015  # lgpio delays every press by this much, and drops shorter ones
CHATTER_SECONDS = 0.03
"""A worn switch opens for longer than lgpio allows for. No finger presses twice so quickly."""
LOST_SECONDS = 0.06
"""An edge that has not been reported by then is not going to be."""


class Keys(Protocol):
    name: str

    def poll(self) -> list[str]:
        """The presses since the last call, such as "ok" and "hold-ok". Never waits."""

    def close(self) -> None: ...


class _Switch:
    """Turns one button's edges into presses."""

    def __init__(self, name: str, down: bool) -> None:
        self._name, self._down = name, down
        self._pressed: float | None = None
        """When the press began, until it has been counted. One that is stuck from the start never is."""
        self._released = float("-inf")
        self._at_odds: float | None = None

    def edge(self, down: bool, when: float) -> Iterator[str]:
        if down == self._down:
            return
        self._at_odds = None
        if not down:
            self._released = when
        elif when - self._released >= CHATTER_SECONDS:
            yield from self.count(when)
            self._pressed = when
        self._down = down

    def look(self, level: bool, now: float) -> Iterator[str]:
        """`level` is how the pin reads now, which makes good an edge that was lost."""
        if level == self._down:
            self._at_odds = None
        elif self._at_odds is None:
            self._at_odds = now
        elif now - self._at_odds >= LOST_SECONDS:
            yield from self.edge(level, self._at_odds)
        yield from self.count(now)

    def count(self, now: float) -> Iterator[str]:
        if self._pressed is None or self._at_odds is not None:
            return
        held = (now if self._down else self._released) - self._pressed >= HOLD_SECONDS
        if held or (not self._down and now - self._released >= CHATTER_SECONDS):
            self._pressed = None
            yield f"hold-{self._name}" if held else self._name


class Buttons:
    """Buttons between GPIO pins and ground. A short press counts when it is let go."""

    def __init__(self, wiring: Mapping[str, int], pins: Any, clock: Callable[[], float]) -> None:
        from gpiozero import Button

        self.name = "buttons on GPIO " + ", ".join(str(wiring[button]) for button in BUTTONS)
        self._clock = clock
        self._edges: SimpleQueue[tuple[_Switch, bool, float]] = SimpleQueue()
        self._buttons: dict[_Switch, Any] = {}
        for name in BUTTONS:
            try:
                button = Button(wiring[name], bounce_time=BOUNCE_SECONDS, pin_factory=pins)
            except Exception as error:  # lgpio's own error class exists only on a Pi
                self.close()
                raise HardwareError(f"GPIO {wiring[name]} cannot be the {name} button: {error}") from error
            self._buttons[switch := _Switch(name, button.is_pressed)] = button
            # One exception in a callback would silence every button, so they only queue the edge.
            button.when_pressed = partial(self._edge, switch, True)
            button.when_released = partial(self._edge, switch, False)

    def _edge(self, switch: _Switch, down: bool) -> None:
        self._edges.put((switch, down, self._clock()))

    def poll(self) -> list[str]:
        presses: list[str] = []
        while not self._edges.empty():
            edged, down, when = self._edges.get()
            for switch in self._buttons:  # so that presses which waited for this call keep their order
                presses += switch.edge(down, when) if switch is edged else switch.count(when)
        for switch, button in self._buttons.items():
            presses += switch.look(button.is_pressed, self._clock())
        return presses

    def close(self) -> None:
        while self._buttons:
            self._buttons.popitem()[1].close()
