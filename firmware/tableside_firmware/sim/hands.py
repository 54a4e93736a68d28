"""How simulated dice reach the box: through the camera path, or already read."""

from collections.abc import Callable, Iterable, Sequence
from typing import Protocol

import numpy as np

from tableside_firmware.camera.client import sighting
from tableside_firmware.inputs import Input, Sighting
from tableside_hardware.camera import Shot
from tableside_vision.dice import Die, Doubt, Frame, Reading
from tableside_vision.read.throws import Look, ThrowWatcher
from tableside_vision.render.numerals import colour_and_sides
from tableside_vision.render.table import Face, SimulatedTable


class Hand(Protocol):
    def throw(self, dice: Sequence[Face]) -> None: ...


class FilmedHand:
    """Clears and throws on a simulated table, whose every frame goes through the real vision."""

    def __init__(self, table: SimulatedTable, feed: Callable[[Input], None]) -> None:
        self.table, self._feed = table, feed
        self._watcher = ThrowWatcher()

    def throw(self, dice: Sequence[Face]) -> None:
        self.film(self.table.clear() if self.table.dice else self.table.wait(1))
        self.film(self.table.throw(dice))

    def film(self, frames: Iterable[tuple[Frame, float]]) -> None:
        for frame, seconds in frames:
            if (seen := sighting(self._watcher, Shot(frame, seconds))).look.key:
                self._feed(seen)


class PlainHand:
    """Hands over a reading with no picture behind it, which is quick."""

    def __init__(self, feed: Callable[[Input], None]) -> None:
        self._feed = feed

    def throw(self, dice: Sequence[Face], last: Doubt | None = None) -> None:
        """`last` is a doubt about the last die."""
        doubts = [None] * (len(dice) - 1) + [last]
        read = tuple(
            Die(value, colour, 0, 0, 1, doubt, sides=sides)
            for (value, name), doubt in zip(dice, doubts, strict=True)
            for colour, sides in [colour_and_sides(name)]
        )
        self.show(Look(Reading(read, sure=last is None), key=True))

    def show(self, look: Look) -> None:
        self._feed(Sighting(np.zeros((8, 8, 3), np.uint8), 0, look))
