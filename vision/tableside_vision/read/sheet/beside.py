"""The dice that lie beside a sheet, or in its own dice area."""

import cv2
import numpy as np

from tableside_vision.dice import Die, Frame, Reading
from tableside_vision.read.dice import read_dice
from tableside_vision.read.sheet.hidden import in_dice_area
from tableside_vision.read.sheet.pieces import DIE_WIDTH
from tableside_vision.read.sheet.placement import Placement, check_placed
from tableside_vision.sheets.layout import Rectangle

SMALLEST_DIE = 10.0
"""Millimetres. Anything smaller is a spare cube."""
OVERHANG = 10.0
"""How far the top of a die that lies beside the print may seem to reach over it."""


def dice_beside(frame: Frame, placement: Placement) -> Reading:
    """Neither print nor spare cubes are listed, and a die on the sheet is left to `read_sheet`."""
    check_placed(frame, placement)
    reading = read_dice(_without_print(frame, placement))
    return Reading(tuple(die for die in reading.dice if _is_thrown(frame, placement, die)), reading.sure)


def _without_print(frame: Frame, placement: Placement) -> Frame:
    """So that circles and emblems cannot put the dice reader in doubt."""
    layout, printed = placement.layout, np.zeros(frame.shape[:2], np.uint8)
    for area, grown, shade in (
        (Rectangle(0, 0, *layout.page), -OVERHANG, 1),
        (layout.dice_area, OVERHANG, 0),
    ):
        if area:
            corners = np.add(area.corners, grown * np.sign(np.subtract(area.corners, area.centre)))
            cv2.fillPoly(printed, [placement.to_frame(corners).astype(np.int32)], [shade])
    small = cv2.resize(frame, None, None, 1 / 16, 1 / 16, cv2.INTER_AREA)
    smeared = cv2.resize(cv2.medianBlur(small, 9), frame.shape[1::-1])
    return np.asarray(cv2.copyTo(smeared, printed, frame.copy()), np.uint8)


def _is_thrown(frame: Frame, placement: Placement, die: Die) -> bool:
    top, side, below = placement.to_sheet(
        [(die.x, die.y), (die.x + die.size, die.y), (die.x, die.y + die.size)]
    )
    eye, layout = placement.eye(frame), placement.layout
    foot = top - (top - eye[:2]) / eye[2] * DIE_WIDTH
    if np.linalg.norm([side - top, below - top], axis=1).mean() < SMALLEST_DIE:
        return False
    return not Rectangle(0, 0, *layout.page).holds(*foot) or bool(in_dice_area(layout, foot))
