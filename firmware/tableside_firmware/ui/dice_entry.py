"""Dice typed in, or a reading checked, with the buttons or the digit keys."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from tableside_firmware.game import Purpose
from tableside_firmware.inputs import Throw
from tableside_firmware.match.asking import Asking, Cues, Slot
from tableside_firmware.match.batches import D6, Batch
from tableside_firmware.screens.canvas import Numeral
from tableside_firmware.screens.dice import DiceScreen
from tableside_firmware.ui.context import Context
from tableside_firmware.ui.dialog import ARROWS, Dialog, Overlay
from tableside_rules.game import Dice
from tableside_vision.dice import Die

QUESTIONS = {
    "cocked": "Cocked die",
    "cut-off": "Die half out of view",
    "unclear": "Not sure of a die",
    "small": "Small: lower camera",
}


def face(key: str, sides: int) -> int | None:
    return int(key) if key.isdecimal() and 1 <= int(key) <= sides else None


def no_such_face(sides: int) -> str:
    return f"A die shows 1 to {sides}"


def shown_faces(dice: Dice, purposes: Mapping[str, Purpose]) -> list[Sequence[int]]:
    return [[_shown(value, purposes[purpose]) for value in values] for purpose, values in dice.items()]


def _shown(value: int, purpose: Purpose) -> int:
    return value if purpose.sides == D6 else Numeral(value)


class DiceEntry(Dialog):
    """A slot left blank is a die that has not been thrown, and is asked for again."""

    help = (
        "The arrow points at one die. Up and Down change its face, OK goes to the next, and Back to the one"
        " before. A question mark is on a die that the camera was not sure of. You may also just throw "
        "again."
    )

    def __init__(
        self, context: Context, caption: str, slots: list[Slot], done: Callable[[Dice], None]
    ) -> None:
        super().__init__(context)
        self._caption, self.slots, self._done = caption, slots, done
        self._cursor = 0
        self._note = "▲▼ change   OK: next"

    def screen(self) -> DiceScreen:
        slot, purposes = self.slots[self._cursor], self.context.game.purposes
        what = slot.colour or purposes[slot.purpose].name
        main = f"{what.capitalize()} {slot.value or '?'}" + "?" * (slot.doubted and bool(slot.value))
        values = [slot.value and _shown(slot.value, purposes[slot.purpose]) for slot in self.slots]
        doubted = [slot.doubted for slot in self.slots]
        return DiceScreen(self._caption, main, self._note, values, doubted, self._cursor)

    def cues(self) -> Cues:
        return Cues(
            f"{self._caption}. Tap a die to set its face, or use Up, Down and OK.",
            takes_photograph=isinstance(self, Overlay),
        )

    def asking(self) -> Asking:
        batch = self.context.dialogs[0].asking().batch
        return Asking(batch=batch, entry=tuple(map(replace, self.slots)), typing=isinstance(self, TypeDice))

    def press(self, key: str) -> None:
        slot = self.slots[self._cursor]
        sides = self.context.game.purposes[slot.purpose].sides
        if key in ARROWS:
            slot.value = ((slot.value or 0) - ARROWS[key]) % (sides + 1) or None
        elif key == "back" and self._cursor:
            self._cursor -= 1
        elif key == "back":
            self.close()
        elif key == "ok" or face(key, sides):
            slot.value, slot.doubted = face(key, sides) or slot.value, False
            self._next()
        elif key.isdecimal():
            self._note = no_such_face(sides)

    def _next(self) -> None:
        if self._cursor + 1 < len(self.slots):
            self._cursor += 1
        else:
            self.enter([slot.value for slot in self.slots])

    def enter(self, values: Sequence[int | None]) -> None:
        """One for each slot."""
        self.close()
        dice: dict[str, list[int]] = {}
        for slot, value in zip(self.slots, values, strict=True):
            if value:
                dice.setdefault(slot.purpose, []).append(value)
        if dice:
            self._done(dice)


class TypeDice(DiceEntry, Overlay):
    def __init__(self, context: Context, batch: Batch, done: Callable[[Dice], None]) -> None:
        slots = [
            Slot(group.purpose, colour=group.colour) for group in batch.groups for _ in range(group.count)
        ]
        super().__init__(context, "Type the dice", slots, done)


class CheckDice(DiceEntry, Overlay):
    """A doubtful or refused reading, with the dice in question last and the cursor on the first of them."""

    def __init__(
        self, context: Context, batch: Batch, dice: Sequence[Die], done: Callable[[Dice], None]
    ) -> None:
        read, slots = batch.sort(dice), []
        placed = {id(die) for group in read.values() for die in group}
        strays = [die.value for die in dice if id(die) not in placed]  # the best guess for a missing die
        for group in batch.groups:
            seen = read[group.purpose]
            slots += [Slot(group.purpose, die.value, group.colour, bool(die.doubt)) for die in seen]
            for _ in range(group.count - len(seen)):
                guess = strays.pop(0) if strays and strays[0] <= group.sides else None
                slots.append(Slot(group.purpose, guess, group.colour, doubted=True))
        slots.sort(key=lambda slot: slot.doubted)
        question = next((QUESTIONS[die.doubt] for die in dice if die.doubt), "Is this right?")
        super().__init__(context, batch.fault(dice) or question, slots, done)
        self._cursor = min(sum(not slot.doubted for slot in slots), len(slots) - 1)
        self._note = "OK, ▲▼ or throw it again"
        self._good = tuple(die for die in dice if id(die) in placed and not die.doubt)

    def throw(self, reading: Throw) -> None:
        """Either all the dice again, or only those in question."""
        if len(self._good) + len(reading.dice) <= len(self.slots):
            reading = replace(reading, dice=self._good + reading.dice)
        super().throw(reading)
