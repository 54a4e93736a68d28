"""Reads dice from camera frames. It knows no game's rules."""

from typing import TYPE_CHECKING

from tableside_vision.dice import Die, Reading

if TYPE_CHECKING:
    from tableside_vision.read.dice import read_dice
else:

    def __getattr__(name):
        """So that a process which only passes readings on is spared OpenCV's memory."""
        if name != "read_dice":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from tableside_vision.read.dice import read_dice

        return read_dice


__all__ = ["Die", "Reading", "read_dice"]
