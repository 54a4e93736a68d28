"""What every source of frames offers."""

from dataclasses import dataclass
from typing import Protocol, TypeAlias, runtime_checkable

import numpy as np
from numpy.typing import NDArray

Frame: TypeAlias = NDArray[np.uint8]
"""Height x width x 3, in OpenCV's blue, green, red order."""


class CameraError(Exception):
    """No frame can be had. The message is one line that names the cause and the mend."""


@dataclass(frozen=True)
class Shot:
    """A frame, and when it was taken, counted from the opening of its source."""

    frame: Frame
    seconds: float


class Camera(Protocol):
    name: str
    """For people, such as `Pi camera (imx708)`."""

    live: bool
    """A live camera never ends and drops the frames nobody asked for; a file gives every one."""

    def capture(self) -> Shot | None:
        """The next frame, or None at the end of a file or folder. Raises `CameraError`."""

    def close(self) -> None:
        """Let go of the device or file. Closing twice does no harm."""


@runtime_checkable
class Adjustable(Protocol):
    """A camera whose focus and exposure can be held, so that they do not chase hands.

    Every method raises `CameraError`.
    """

    motorised: bool

    def focus(self) -> None:
        """Focus on what is in view and stay there. A lens with no motor is left alone."""

    def free_exposure(self, mains_hz: int) -> None:
        """Let exposure and white balance follow the picture."""

    def hold_exposure(self, mains_hz: int) -> bool:
        """Let them settle and then lock them, to whole flashes of the lamps. False if that did not take."""

    def short_of_light(self) -> bool:
        """The picture may look bright, but only through a long exposure or a high gain."""
