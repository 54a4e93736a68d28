"""What a search for dice comes back with."""

from dataclasses import dataclass

from tableside_vision.dice import Die
from tableside_vision.read.cocked import Tilt
from tableside_vision.read.finder import Spot


@dataclass(frozen=True)
class Findings:
    """A reading with its reasons for doubt kept apart, for a caller who knows what lay there before."""

    dice: tuple[Die, ...]
    stances: tuple[Tilt | None, ...]
    """One for each die. Only pip dice have one."""
    maybes: tuple[Spot, ...]
    """Things that may be dice, and could not be read."""
    complete: bool
    """False if the frame held too many likely places to examine them all."""
