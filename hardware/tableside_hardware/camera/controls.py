"""What `Adjuster` needs of a camera, and what cameras share in providing it."""

from dataclasses import dataclass
from typing import Protocol

MOST_SURPLUS = 1.5
"""How much brighter than wanted the picture may be, for the sake of one whole flash. Paper stays unburnt."""


@dataclass(frozen=True)
class LensRange:
    """In the camera's own units. One `step` out of focus, dice can still be read."""

    least: float
    most: float
    step: float
    first: float


class Controls(Protocol):
    """Each takes effect some frames later, if at all. Each may raise `CameraError`."""

    lens: LensRange | None
    """None if it has no motor."""

    @property
    def holds_exposure(self) -> bool: ...

    def scale_exposure(self, factor: float, mains_hz: int) -> float:
        """And hold it there. Returns the factor that the camera's limits allow."""

    def scale_colours(self, blue: float, red: float) -> bool:
        """And hold them there. False if they cannot be changed that way."""

    def follow_colours(self, following: bool) -> None:
        """Run the camera's own white balance, or hold it where it has got to."""

    def move_lens(self, position: float) -> None: ...

    def free_exposure(self, mains_hz: int) -> None:
        """Hand exposure and white balance back to the camera."""

    def short_of_light(self) -> bool: ...

    def short_of_a_flash(self, mains_hz: int) -> bool:
        """The light is so bright that the exposure cannot even out a lamp's flicker."""


def flash_length(mains_hz: int) -> int:
    """In microseconds. A lamp flashes twice in each cycle."""
    return 500_000 // mains_hz


def time_and_gain(light: float, mains_hz: int, longest: float, most_gain: float) -> tuple[int, float]:
    """Microseconds, in whole flashes wherever possible, and the gain that makes their product `light`."""
    flash = flash_length(mains_hz)
    if light * MOST_SURPLUS < flash:
        return round(light), 1.0
    microseconds = max(1, int(min(light, longest) / flash)) * flash
    return microseconds, min(max(1.0, light / microseconds), most_gain)
