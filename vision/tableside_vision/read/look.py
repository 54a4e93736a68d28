"""What watching the table brings, frame by frame."""

from dataclasses import dataclass, field

from tableside_vision.cubes import SheetReading
from tableside_vision.dice import Die, Frame, Reading


@dataclass(frozen=True)
class Look:
    """What one frame brought."""

    throw: Reading | None = None
    """Set once for each throw: only the dice thrown, placed in the whole frame's pixels."""
    muddled: bool = False
    """Dice have changed, and a throw cannot be told from a nudge. The player should clear them."""
    cleared: bool = False
    """The last die has just left the area."""
    key: bool = False
    """A recording needs this frame, and needs no others."""
    sheet: SheetReading | None = None
    """Set when the sheet has come to rest with no hand over it. It is to be heeded before `throw`."""
    lingering: bool = False
    """The `sheet` has now lain untouched for a few seconds. This is said once for each rest."""
    sheet_lost: bool = False
    """The sheet has gone from view."""
    picked_up: tuple[Die, ...] = ()
    """The dice taken since the throw before, as they lay. Set with a throw, and when dice go."""
    left: tuple[Die, ...] = ()
    """The dice that were lying and still are, as they lie now. Set at the same times."""
    lain: float = field(default=0.0, compare=False)
    """Seconds for which the dice of the throw have been seen lying."""
    throw_frame: Frame | None = field(default=None, compare=False, repr=False)
    """The earlier key frame that shows the throw, if its dice have since been gathered."""
