"""Reads dice and play sheets in camera frames. It knows no game's rules. See docs/library.md."""

from importlib import import_module
from typing import TYPE_CHECKING

from tableside_vision.cubes import Cube, SheetReading
from tableside_vision.dice import Die, Reading

_NEEDING_OPENCV = {
    "read_dice": "dice",
    "find_sheet": "sheet",
    "read_sheet": "sheet",
    "dice_beside": "sheet",
    "TableWatcher": "table",
    "ThrowWatcher": "throws",
}

if TYPE_CHECKING:
    from tableside_vision.read.dice import read_dice
    from tableside_vision.read.sheet import dice_beside, find_sheet, read_sheet
    from tableside_vision.read.table import TableWatcher
    from tableside_vision.read.throws import ThrowWatcher
else:

    def __getattr__(name):
        """So that a process which only passes readings on is spared OpenCV's memory."""
        if name not in _NEEDING_OPENCV:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f".read.{_NEEDING_OPENCV[name]}", __name__), name)


__all__ = [
    "Cube",
    "Die",
    "Reading",
    "SheetReading",
    "TableWatcher",
    "ThrowWatcher",
    "dice_beside",
    "find_sheet",
    "read_dice",
    "read_sheet",
]
