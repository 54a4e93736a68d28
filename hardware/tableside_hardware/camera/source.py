"""What every source of frames offers."""

from dataclasses import dataclass
from typing import Protocol, TypeAlias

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
