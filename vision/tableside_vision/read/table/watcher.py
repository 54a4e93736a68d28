"""Watches the sheet and the dice together."""

from collections.abc import Iterable

from tableside_vision.dice import Frame
from tableside_vision.read.look import Look
from tableside_vision.read.throws import Area, ThrowWatcher
from tableside_vision.sheets.layout import Layout


class TableWatcher:
    """Give it frames in order, at 3 to 30 a second."""

    def __init__(self, area: Area | None = None, layouts: Iterable[Layout] | None = None) -> None:
        self._throws = ThrowWatcher(area)

    def watch(self, frame: Frame, seconds: float) -> Look:
        return self._throws.watch(frame, seconds)
