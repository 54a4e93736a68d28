"""Judges a frame for someone who is setting the camera up with only the OLED to go by."""

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from tableside_firmware.inputs import SKETCH, CameraRequest, SetUpView
from tableside_hardware.camera import Camera, PiCamera
from tableside_hardware.camera.adjuster import adjuster_of
from tableside_hardware.camera.focus import detailed_patch, sharpness
from tableside_vision.dice import Frame
from tableside_vision.read.sheet import Placement, find_sheet

TOO_DARK, GLARE = "Too dark: add a lamp", "Glare: move the lamp"
NO_SHEET = "No sheet: raise camera?"
RAISE, LOWER, SLANTED = "Raise the camera", "Lower the camera", "Point it straight down"
NO_ROOM = "No room for dice: raise it"
TOO_COARSE = "Too few pixels for cubes"
FLICKER = "Bright: a lamp may flicker"
FOCUSED_FAR = "Module 1: fixed far focus"

DARK_LEVEL = 60
"""Of the brightest twentieth of the picture, so that a black table in good light passes."""
BURNT_LEVEL, GLARE_SHARE = 252, 0.01
LEAST_PIXELS_PER_MM = 2.0
LEAST_SHARE = 0.2
"""Of the view, for the sheet: less is a waste of pixels, however many there are."""
MOST_TAPER = 1.3
DICE_ROOM_MM = 60

Points = NDArray[np.float64]


def view_of(camera: Camera | None, frame: Frame, camera_request: CameraRequest) -> SetUpView:
    """Raises CameraError."""
    size, task, adjuster = np.array(frame.shape[1::-1]), camera_request.task, adjuster_of(camera)
    placement = find_sheet(frame) if task == "aim" else None
    corners = np.asarray(placement.corners, np.float64) if placement else np.empty((0, 2))
    scale = 320 / size.max()
    small = np.asarray(cv2.resize(frame, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA), np.uint8)
    hint = TOO_DARK if adjuster and adjuster.controls.short_of_light() else _light(small, corners * scale)
    if task == "aim" and not hint:
        hint = _framing(placement, corners, size) if placement else NO_SHEET
    elif task == "focus":
        hint = FOCUSED_FAR if isinstance(camera, PiCamera) and camera.focused_far else ""
    elif (
        task == "light"
        and not hint
        and adjuster
        and adjuster.controls.short_of_a_flash(camera_request.mains_hz)
    ):
        hint = FLICKER
    return SetUpView(
        task,
        hint,
        tuple((round(x, 3), round(y, 3)) for x, y in (corners / size).tolist()),
        sharpness(frame[detailed_patch(frame, None)]) if task == "focus" else None,
        adjustable=adjuster is not None,
        motorised=bool(adjuster and adjuster.focus),
        locked_hz=adjuster.locked_hz if adjuster else 0,
        sketch=_sketch(small),
    )


def _light(small: Frame, corners: Points) -> str:
    if np.percentile(small.max(axis=2), 95) < DARK_LEVEL:
        return TOO_DARK
    within = np.zeros(small.shape[:2], np.uint8)
    if len(corners):
        cv2.fillConvexPoly(within, corners.round().astype(np.int32), (1,))
    else:
        within.fill(1)
    burnt = small.min(axis=2)[within > 0] >= BURNT_LEVEL
    return GLARE if burnt.size and burnt.mean() > GLARE_SHARE else ""


def _framing(placement: Placement, corners: Points, size: Points) -> str:
    low, high = corners.min(axis=0), corners.max(axis=0)
    if (high - low > size).any():
        return RAISE
    beyond = dict(zip(("right", "down", "left", "up"), (*-low, *high - size), strict=True))
    if max(beyond.values()) > 0:  # as the picture on the OLED has it
        return f"Slide the sheet {max(beyond, key=beyond.__getitem__)}"
    sides = np.linalg.norm(corners - np.roll(corners, 1, axis=0), axis=1)
    if np.abs(np.log(sides[:2] / sides[2:])).max() > np.log(MOST_TAPER):
        return SLANTED
    spare_mm = (size - (high - low)).max() / placement.pixels_per_mm
    if spare_mm < DICE_ROOM_MM and not placement.layout.dice_area:
        return NO_ROOM
    share = cv2.contourArea(corners.astype(np.float32)) / size.prod()
    if placement.pixels_per_mm < LEAST_PIXELS_PER_MM:
        return LOWER if spare_mm > 2 * DICE_ROOM_MM else TOO_COARSE
    return LOWER if share < LEAST_SHARE else ""


def _sketch(small: Frame) -> Image.Image:
    scale = min(SKETCH[0] / small.shape[1], SKETCH[1] / small.shape[0])
    tiny = cv2.resize(small, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    return Image.fromarray(cv2.Canny(tiny, 120, 240) > 0)
