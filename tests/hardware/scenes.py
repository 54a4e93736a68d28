"""Small tables for the cameras' stand-ins."""

import cv2
import numpy as np

CORNERS = ((20, 20), (200, 20), (200, 160), (20, 160))
DARK_WOOD, PAPER = (30, 42, 60), 240


def bare_table(colour=DARK_WOOD):
    return np.full((180, 320, 3), colour, np.uint8)


def with_sheet():
    """It covers less than half of the view."""
    picture = cv2.rectangle(bare_table(), CORNERS[0], CORNERS[2], (PAPER,) * 3, -1)
    for x in range(40, 190, 24):
        cv2.rectangle(picture, (x, 40), (x + 8, 110), (40, 40, 40), -1)
    return cv2.GaussianBlur(picture, (0, 0), 0.6)


def paper_in(frame):
    """Its blue, green and red."""
    return frame[125:150, 40:180].mean(axis=(0, 1))
