"""Reads dice from camera frames. It knows no game's rules."""

from tableside_vision.dice import Die, Reading
from tableside_vision.read.dice import read_dice

__all__ = ["Die", "Reading", "read_dice"]
