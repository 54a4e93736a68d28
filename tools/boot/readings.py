"""Prints what both readers make of each picture named. It runs on both processors, so it imports little."""

import json
import platform
import sys

import cv2
import numpy as np

from tableside_vision import read_dice
from tableside_vision.read import nets
from tableside_vision.read.sheet import find_sheet, read_sheet


def reading(path: str) -> dict:
    frame = cv2.imread(path)
    if "sheet" not in path.rpartition("/")[2]:
        dice = read_dice(frame)
        return {"sure": dice.sure, "dice": sorted([die.colour, die.value] for die in dice.dice)}
    if not (placement := find_sheet(frame)):
        return {}
    sheet = read_sheet(frame, placement)
    cubes = sorted([cube.colour, cube.space or ""] for cube in sheet.cubes)
    return {"sure": sheet.sure, "cubes": cubes, "filled": sorted(sheet.filled)}


if __name__ == "__main__":
    readings = [reading(path) for path in sys.argv[1:]]
    about = f"{platform.machine()}, numpy {np.__version__}, OpenCV {cv2.__version__}"
    print(json.dumps({"about": about, "networks": sorted(vars(nets._loaded)), "readings": readings}))
