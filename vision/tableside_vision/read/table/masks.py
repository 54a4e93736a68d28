"""Masks over a thumbnail. Widths are in its pixels."""

from typing import Any, TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

Mask: TypeAlias = Any
"""An array with a byte for each pixel, 255 or 0. OpenCV's and numpy's types cannot agree on `&` and `~`."""


def count(mask: Mask) -> int:
    return cv2.countNonZero(mask)


def over(picture: NDArray[Any], limit: float) -> Mask:
    return np.asarray(cv2.threshold(picture, limit, 255, cv2.THRESH_BINARY)[1], np.uint8)


def usual(picture: NDArray[Any], within: Mask = None) -> Any:
    """About the median of each channel, from a sample; 0 if none of that is `within` the mask."""
    sample = picture[::6, ::6]
    sample = sample.reshape(-1, *sample.shape[2:]) if within is None else sample[within[::6, ::6] > 0]
    return np.sort(sample, axis=0)[len(sample) // 2] if len(sample) else np.zeros(sample.shape[1:])


def grown(mask: Mask, reach: float) -> Mask:
    return cv2.dilate(mask, _square(2 * reach))


def opened(mask: Mask, width: float) -> Mask:
    """Less whatever is narrower."""
    core = cv2.erode(mask, _square(width), borderType=cv2.BORDER_CONSTANT, borderValue=(0,))
    return cv2.dilate(core, _square(width))


def closed(mask: Mask, width: float) -> Mask:
    """With narrower gaps filled."""
    return cv2.morphologyEx(mask, cv2.MORPH_CLOSE, _square(width))


def _square(side: float) -> Mask:
    return np.ones((2 * max(int(side / 2), 1) + 1,) * 2, np.uint8)
