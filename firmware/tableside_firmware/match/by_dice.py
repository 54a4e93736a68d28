"""Choices that are made with the dice themselves: by picking some up, or by putting them on the sheet."""

from collections import Counter
from collections.abc import Mapping, Sequence

from tableside_firmware.game import Option, Purpose
from tableside_firmware.inputs import Throw
from tableside_vision.cubes import SheetReading


def re_roll(options: Sequence[Option], throw: Throw, purposes: Mapping[str, Purpose]) -> Option | None:
    """The option whose dice were picked up for this throw. Colours may be stand-ins, so only settle a tie."""
    taken = Counter[tuple[str | None, int]]((die.colour, die.value) for die in throw.picked_up)

    def wanted(option: Option) -> list[tuple[str | None, int]]:
        return [(purposes[it].paint, value) for it, values in option.picked_up.items() for value in values]

    values = sorted(die.value for die in throw.picked_up)
    fitting = (it for it in options if values and sorted(value for _, value in wanted(it)) == values)
    whole = (it for it in fitting if len(throw.dice) == len(values) or throw.left)
    return max(whole, key=lambda it: (Counter(wanted(it)) & taken).total(), default=None)


class Slots:
    """The dice on the sheet. Those that lay there before the last throw or choice mean nothing."""

    def __init__(self) -> None:
        self._lying: set[tuple[str, int]] = set()
        self._stale: set[tuple[str, int]] = set()

    def look(self, sheet: SheetReading | None) -> None:
        if sheet:
            self._lying = set(sheet.slots)
            self._stale &= self._lying if sheet.sure else self._stale

    def forget(self) -> None:
        self._stale = set(self._lying)

    def meaning(self, options: Sequence[Option]) -> Option | None:
        """If there is only one."""
        shown = [it for it in options if it.slots and it.slots.items() <= self._lying]
        new = [it for it in shown if not it.slots.items() <= self._stale]
        return new[0] if len(new) == 1 else None
