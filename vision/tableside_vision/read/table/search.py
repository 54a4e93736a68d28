"""Chooses the frames in which to look for a sheet, since looking takes as long as ten throws do to read."""

import math

import cv2
import numpy as np

from tableside_vision.dice import Frame
from tableside_vision.read.throws.glimpse import Change, Glimpse
from tableside_vision.read.throws.stencil import PIXELS, Stencil

PRINT = 0.04
"""The share of the view in which a sheet brings new outlines. A hand or some dice bring fewer."""

# In seconds.
GLANCE = 0.485
IDLE = 2.985
"""Stillness after which the dice are sure to have been dealt with."""
RETRY, LONGEST_RETRY = 5, 120
"""A view that looks much the same is searched again after this long, then after twice as long, and so on."""


class Search:
    """A search that fails leaves no key frame, so nothing that a key frame does depends on one."""

    def __init__(self, frame: Frame, seconds: float) -> None:
        self._stencil = Stencil(frame, np.empty((0, 2)))
        self._at_key: Glimpse | None = None
        self._searched: Glimpse | None = None
        self._calm: Glimpse | None = None
        self._last_key = self._latest = self._calm_since = self._glanced = -math.inf
        self._last_search, self._retry = seconds, RETRY

    def is_due(self, frame: Frame, seconds: float, key: bool) -> bool:
        """`key` is whether the dice have made this a key frame."""
        replayed = self._latest == self._last_key > -math.inf and seconds - self._latest >= IDLE
        self._latest = seconds
        if key:
            self._last_key, glimpse = seconds, Glimpse(frame, self._stencil)
            if due := _has_new_print(self._at_key, glimpse):
                self._at_key = self._searched = glimpse
            return due
        return replayed or self._is_due_at_rest(frame, seconds)

    def _is_due_at_rest(self, frame: Frame, seconds: float) -> bool:
        if seconds - self._glanced < GLANCE:
            return False
        self._glanced, glimpse = seconds, Glimpse(frame, self._stencil)
        if self._calm is None or not Change(self._calm, glimpse).nothing:
            self._calm, self._calm_since = glimpse, seconds
        if seconds - max(self._calm_since, self._last_key) < IDLE or glimpse.blacked_out(None):
            return False
        if _has_new_print(self._searched, glimpse):
            self._retry = RETRY
        elif seconds - self._last_search >= self._retry:
            self._retry = min(2 * self._retry, LONGEST_RETRY)
        else:
            return False
        self._searched, self._last_search = glimpse, seconds
        return True


def _has_new_print(before: Glimpse | None, now: Glimpse) -> bool:
    return before is None or cv2.countNonZero(Change(before, now).arrivals) > PRINT * PIXELS
