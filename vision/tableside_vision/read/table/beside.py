"""Watches the dice beside a sheet, and carries what is known of them over a bump."""

from dataclasses import replace

import cv2
import numpy as np
from cv2.typing import MatLike

from tableside_vision.dice import Frame
from tableside_vision.read.sheet import Placement
from tableside_vision.read.sheet.placement import Points
from tableside_vision.read.throws import Area, ThrowWatcher
from tableside_vision.sheets.layout import Rectangle

# In millimetres.
DIE = 14
EDGE = 3
"""Around the page, so that its cubes may lean out unseen by the dice's watcher."""
PAPER = 12
"""The paper may reach so far beyond a page that is printed small."""

CONTRAST = 14
"""Grey levels by which some part of any die differs from the table."""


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
    """This frame, with the dice of an earlier one as they would look had none been touched.

    A throw that jolts the sheet or the camera is then still a throw, and dice that were lying are not.
    """
    table = np.full(frame.shape[:2], 255, np.uint8)
    for placement in filter(None, (was, now)):
        cv2.fillConvexPoly(table, placement.to_frame(_page(placement, PAPER)).astype(np.int32), (0,))
    earlier: MatLike = before
    if now and now.layout is was.layout:
        move = now.homography @ np.linalg.inv(was.homography)
        moved = cv2.warpPerspective(before, move, frame.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)
        # If it was the camera that moved, the table has moved with the sheet.
        earlier = min((earlier, moved), key=lambda it: _unlikeness(it, frame, table)).copy()
        if tray := now.layout.dice_area:
            inside = now.to_frame(tray.corners).astype(np.int32)
            cv2.copyTo(moved, cv2.fillConvexPoly(np.zeros_like(table), inside, (255,)), earlier)
            cv2.fillConvexPoly(table, inside, (255,))
    # The table's own grain must stay just as it is, or it would look as if a hand had been over it.
    difference = cv2.blur(cv2.absdiff(cv2.blur(earlier, (3, 3)), cv2.blur(frame, (3, 3))), (3, 3))
    alike = cv2.inRange(difference, np.zeros(3), np.full(3, float(CONTRAST)))
    changed = cv2.bitwise_and(cv2.bitwise_not(alike), table)
    around = cv2.dilate(changed, np.ones((round(DIE * was.pixels_per_mm) | 1,) * 2, np.uint8))
    return np.asarray(cv2.copyTo(earlier, cv2.bitwise_and(around, table), frame.copy()), np.uint8)


def _unlikeness(one: MatLike, other: Frame, where: MatLike) -> float:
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
