"""The table at rest: what the watcher remembers from one throw to the next."""

import math
from dataclasses import dataclass, replace

from tableside_vision.dice import Die, Frame
from tableside_vision.read.cocked import Stance
from tableside_vision.read.throws.area import Window
from tableside_vision.read.throws.glimpse import Change, Glimpse
from tableside_vision.read.throws.portrait import Portrait
from tableside_vision.read.throws.shapes import Shapes

USUAL_DIE = 1 / 16
"""Share of the view's longer side, until a die has been read."""
LIGHT_LEAP = 3.0
"""When the light grows by this factor, things appear that were there all along."""


@dataclass(frozen=True)
class Sight:
    """One frame, as seen through the window."""

    frame: Frame
    window: Window
    glimpse: Glimpse
    seconds: float

    @property
    def view(self) -> Frame:
        return self.window.cut(self.frame)

    def kept(self) -> "Sight":
        """A copy that outlives the camera's buffer."""
        return replace(self, frame=self.frame.copy())

    def shapes(self, die_size: float | None) -> Shapes:
        return Shapes(self.window.stencil, die_size or USUAL_DIE * max(self.view.shape))

    def lying(self, die: Die, real: bool) -> "Lying":
        return Lying(die, Portrait(self.view, die.x, die.y, die.size), real)


@dataclass(frozen=True)
class Lying:
    """A die that is known to be on the table."""

    die: Die
    portrait: Portrait
    real: bool
    """False for a doubtful one that nobody threw, which may be a knot in the wood."""
    buried: bool = False
    """It is thought to have gone, but is no throw should it turn up again just as it lay."""


@dataclass(frozen=True)
class Rest:
    """The table as it was when last everything was still."""

    sight: Sight
    lying: tuple[Lying, ...]
    die_size: float | None
    unobscured: Glimpse
    """The last rest with no hand in view."""
    earlier: Glimpse | None
    """The same, as the rest before this one knew it."""
    stances: tuple[Stance, ...]
    """How the last dice to arrive lay, the newest first."""
    taken: tuple[Die, ...] = ()
    """The dice that went since the rest before, if none came."""

    def was_dark_beside(self, sight: Sight) -> bool:
        return sight.glimpse.brightness > LIGHT_LEAP * self.sight.glimpse.brightness

    @property
    def has_dice(self) -> bool:
        return any(lying.real for lying in self.lying)

    @property
    def shapes(self) -> Shapes:
        return self.sight.shapes(self.die_size)


def moved(die: Die, change: Change) -> Die:
    """The die where it is in the newer view, if only the camera has moved."""
    x, y = change.place_now(die.x, die.y)
    return replace(die, x=round(x), y=round(y))


def apart(one: Die, other: Die) -> float:
    """The distance between two dice, in dice."""
    return 2 * math.hypot(one.x - other.x, one.y - other.y) / (one.size + other.size)
