"""Watches the dice beside a sheet, and carries what is known of them over a bump."""

from dataclasses import replace

import cv2
import numpy as np

from tableside_vision.dice import Frame
from tableside_vision.read.sheet import Placement
from tableside_vision.read.sheet.placement import Points
from tableside_vision.read.throws import Area, ThrowWatcher
from tableside_vision.sheets.layout import Rectangle

# In millimetres.
DIE = 14
EDGE = 3
"""Around the page, so that it may shift a little, and its cubes lean out, unseen by the dice's watcher."""


def watch_beside(area: Area, placement: Placement | None, before: Frame, seconds: float) -> ThrowWatcher:
    """A watcher of the area less the sheet, which takes the dice in `before` as lying."""
    watcher = ThrowWatcher(area)
    if placement:
        without = tuple((float(x), float(y)) for x, y in _outline(placement) / before.shape[1::-1])
        watcher = ThrowWatcher(replace(area, without=without), DIE * placement.pixels_per_mm)
    for earlier in (2, 1):
        watcher.watch(before, seconds - earlier)
    return watcher


def carried_over(before: Frame, was: Placement, frame: Frame, now: Placement | None) -> Frame:
    """The dice of an earlier frame as they would look in this one, had none been touched.

    A throw that jolts the sheet or the camera is then still a throw, and dice that were lying are not.
    """
    sheets = np.zeros(frame.shape[:2], np.uint8)
    for placement in filter(None, (was, now)):
        cv2.fillConvexPoly(sheets, placement.to_frame(_page(placement, 4 * EDGE)).astype(np.int32), (255,))
    if now is None or now.layout is not was.layout:
        return np.asarray(cv2.copyTo(frame, sheets, before.copy()), np.uint8)
    move = now.homography @ np.linalg.inv(was.homography)
    moved = cv2.warpPerspective(
        before, move, frame.shape[1::-1], frame.copy(), borderMode=cv2.BORDER_TRANSPARENT
    )
    # If it was the camera that moved, the table has moved with the sheet.
    table = min((before, moved), key=lambda it: _unlikeness(it, frame, cv2.bitwise_not(sheets))).copy()
    cv2.copyTo(frame, sheets, table)
    if tray := now.layout.dice_area:
        inside = cv2.fillConvexPoly(
            np.zeros_like(sheets), now.to_frame(tray.corners).astype(np.int32), (255,)
        )
        cv2.copyTo(moved, inside, table)
    return np.asarray(table, np.uint8)


def _unlikeness(one: cv2.typing.MatLike, other: Frame, where: cv2.typing.MatLike) -> float:
    """Of their outlines, since the light may have changed as well."""
    greens = [cv2.blur(cv2.extractChannel(picture, 1), (5, 5)) for picture in (one, other)]
    difference = cv2.subtract(greens[0], greens[1], dtype=cv2.CV_16S)
    return float(cv2.norm(difference, cv2.blur(difference, (31, 31)), cv2.NORM_L2, where))


def _page(placement: Placement, margin: float) -> Points:
    width, height = placement.layout.page
    return np.array(Rectangle(-margin, -margin, width + 2 * margin, height + 2 * margin).corners)


def _outline(placement: Placement) -> Points:
    """Round the page less its own dice area. If that is a hole, a slit leads to it."""
    width, height = placement.layout.page
    plan = np.ones((round(height) + 2 * EDGE, round(width) + 2 * EDGE), np.uint8)
    if tray := placement.layout.dice_area:
        near, far = np.round(tray.corners[::2]).astype(int) + EDGE
        # Where it reaches the page's edge, it is open to the table.
        left, top = np.where(near > EDGE, near, 0)
        right, bottom = np.where(far < np.subtract(plan.shape[::-1], EDGE), far, plan.shape[::-1])
        plan[top:bottom, left:right] = 0
    rounds = [it[:, 0] for it in cv2.findContours(plan, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)[0]]
    return placement.to_frame(np.vstack([np.vstack([it, it[:1]]) for it in rounds]) + 0.5 - EDGE)
