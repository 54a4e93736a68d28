"""Finds a play sheet, and reads the cubes and pencil marks on it. docs/sheets.md explains the method."""

from tableside_vision.read.sheet.align import follow_sheet
from tableside_vision.read.sheet.beside import dice_beside
from tableside_vision.read.sheet.find import find_sheet
from tableside_vision.read.sheet.placement import Placement
from tableside_vision.read.sheet.reading import read_sheet

__all__ = ["Placement", "dice_beside", "find_sheet", "follow_sheet", "read_sheet"]
