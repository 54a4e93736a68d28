"""Watches the dice alone. docs/throws.md says what counts as a throw."""

from tableside_vision.read.area import Area
from tableside_vision.read.look import Look
from tableside_vision.read.table import TableWatcher

__all__ = ["Area", "Look", "ThrowWatcher"]


class ThrowWatcher(TableWatcher):
    """A `TableWatcher` that looks for no sheet."""

    def __init__(self, area: Area | None = None, die_size: float | None = None) -> None:
        super().__init__(area, (), die_size)
