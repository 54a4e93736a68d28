"""Notices when the player corrects a throw that the camera read, so that a recording can keep the truth."""

from collections.abc import Sequence
from typing import Any

from tableside_firmware.inputs import Correction, Input, Order, Press, Sighting
from tableside_firmware.storage.timeline import Step

THROWS_FOLLOWED = 50


class Corrections:
    def __init__(self) -> None:
        self._steps: Sequence[Step[Any]] = ()
        self._count = 0
        self._unplayed: Correction | None = None
        self._played: dict[int, Correction] = {}
        """By the number of its step: each throw, with the values that it was last known to have."""

    def after(self, happened: Input, steps: Sequence[Step[Any]], was_checking: bool) -> Correction | None:
        """`was_checking` is whether the player was checking a reading when this happened."""
        if steps is not self._steps:
            self._steps, self._count, self._unplayed, self._played = steps, len(steps), None, {}
        self._link(happened, was_checking)
        played, self._played = list(self._played.items())[-THROWS_FOLLOWED:], {}
        for number, known in played:
            if number >= len(steps) or not steps[number].thrown:
                break
            values = sorted(value for dice in steps[number].dice.values() for value in dice)
            if values == known.values:
                self._played[number] = known
            elif isinstance(happened, Press | Order) and len(values) >= len(known.values):
                self._played[number] = Correction(known.seconds, values)
                return self._played[number]  # Later steps were played again, and may have other numbers.
        return None

    def _link(self, happened: Input, was_checking: bool) -> None:
        throw = happened.look.throw if isinstance(happened, Sighting) and not happened.late else None
        if isinstance(happened, Sighting) and throw:
            read = Correction(happened.seconds, sorted(die.value for die in throw.dice))
            self._unplayed = None if was_checking else read  # that may be only some of the step's dice
        if len(self._steps) != self._count:
            thrown = (number for number in range(self._count, len(self._steps)) if self._steps[number].thrown)
            if self._unplayed and (throw or was_checking) and (number := next(thrown, None)):
                self._played[number] = self._unplayed
            self._count, self._unplayed = len(self._steps), None
