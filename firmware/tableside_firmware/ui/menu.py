"""A list of things to do and values to change."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from tableside_firmware.game import Field, Text
from tableside_firmware.match.asking import Cues, Tap
from tableside_firmware.screens.canvas import wordings
from tableside_firmware.screens.lists import MenuScreen
from tableside_firmware.ui.context import Context
from tableside_firmware.ui.dialog import ARROWS, Dialog


@dataclass(frozen=True)
class Command:
    label: str
    run: Callable[[], object]
    note: Text = ""


class Menu(Dialog):
    """OK runs a command, flips a field of two values, or lets Up and Down change a longer one."""

    title: Text = ""
    help = ""
    warns = False
    """Its changes go to a file, so its title gives way to word of anything unsaved."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._cursor = 0
        self._trying: str | None = None

    def items(self) -> Sequence[Command | Field]:
        raise NotImplementedError

    def change(self, field: Field, value: str) -> None:
        raise NotImplementedError

    def note(self, field: Field | None, value: str) -> Text:
        """For the foot of the screen, about the field under the cursor if it had that value."""
        return "OK: keep   Back: cancel" if self._trying else "OK: choose   Back: leave"

    def explanation(self) -> str:
        how = (
            "Up and Down move through the list, and OK chooses. To change a value press OK, then Up or "
            "Down, then OK."
        )
        return f"{self.help} {how} Back leaves.".strip()

    def cues(self) -> Cues:
        taps, items = [], self.items()
        for number, item in enumerate(items):
            if isinstance(item, Command):
                taps.append(Tap(item.label, item.run, wordings(item.note)[0]))
            elif number == self._cursor and self._trying is not None:
                values = item.values.items()
                taps += [
                    Tap(shown, partial(self._keep, item, it), "", item.label, it == item.value)
                    for it, shown in values
                ]
            else:
                taps.append(Tap(item.label, partial(self._open_row, number), item.values[item.value]))
        return Cues(f"{wordings(self.title)[0]}. Pick one, or press Back to leave.", taps)

    def _open_row(self, number: int) -> None:
        self._cursor, self._trying = number, None
        self.press("ok")

    def _keep(self, field: Field, value: str) -> None:
        self._adjust(field, value, "ok")

    def screen(self) -> MenuScreen:
        items = self.items()
        cursor = min(self._cursor, len(items) - 1)
        rows = [(item.label, item.values[item.value] if isinstance(item, Field) else "") for item in items]
        field, value = items[cursor], ""
        if isinstance(field, Field):
            value = self._trying or field.value
            rows[cursor] = field.label, field.values[value]
        note = self.note(field, value) if isinstance(field, Field) else field.note or self.note(None, "")
        return MenuScreen(
            (self.warns and self.context.files.unsaved) or self.title,
            rows,
            cursor,
            self._trying is not None,
            note,
        )

    def press(self, key: str) -> None:
        items = self.items()
        item = items[min(self._cursor, len(items) - 1)]
        if isinstance(item, Field) and self._trying is not None:
            self._adjust(item, self._trying, key)
        elif key in ARROWS:
            self._cursor = (self._cursor + ARROWS[key]) % len(items)
        elif key == "back":
            self.close()
        elif key == "ok" and isinstance(item, Command):
            item.run()
        elif key == "ok" and isinstance(item, Field):
            if len(item.values) == 2:
                self.change(item, _along(item, item.value, 1))
            else:
                self._trying = item.value

    def _adjust(self, field: Field, trying: str, key: str) -> None:
        if key in ARROWS:
            self._trying = _along(field, trying, -ARROWS[key])  # up is more
        elif key in field.values:
            self._trying = key
        elif key in ("ok", "back"):
            self._trying = None
            if key == "ok" and trying != field.value:
                self.change(field, trying)


def _along(field: Field, value: str, step: int) -> str:
    values = list(field.values)
    return values[(values.index(value) + step) % len(values)]
