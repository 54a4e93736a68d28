"""Throws by the thousand, through the camera path into a box."""

from tools.soak_throws.sitting import Sitting

__all__ = ["Sitting"]
