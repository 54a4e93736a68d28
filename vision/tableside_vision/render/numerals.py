"""The numerals on a die's faces, set as their makers set them."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from tableside_vision.render.markings import REACH, SIDE, Ink, blank
from tableside_vision.sheets.lettering import font as sheet_font

_TYPE_SIZE = 44
_HEIGHTS = {4: 0.75, 6: 1.0, 8: 1.4, 10: 1.3, 12: 1.08, 20: 1.25}
"""Of a numeral, as a share of the way from the face's middle to its nearest edge."""


@dataclass(frozen=True)
class Lettering:
    font: str = ""
    """A font's file, or else the sheet's own font, which training never sees."""
    height: float = 1.0
    width: float = 1.0
    """Both against the usual."""
    weight: int = 0
    """Pixels added around each stroke."""
    mark: Literal["line", "dot", "dot below", "none"] = "line"
    """What tells a 6 from a 9."""
    zero: bool = True
    """A d10's ten is a 0."""
    drop: float = 0.0
    """How far below the middle it stands."""
    turn: float = 0.0
    """In degrees from upright, which is towards a corner; on a d6 it is towards an edge."""

    def face(self, number: int, sides: int, tens: bool = False) -> Ink:
        if sides == 4:  # each face has three, one at each corner
            inks = (self._set(str((number + n) % 4 + 1), sides, -0.65, 120 * n) for n in range(3))
            return np.asarray(np.max([*inks], axis=0), np.uint8)
        text = f"{number % 10}0" if tens else "0" if sides == number == 10 and self.zero else str(number)
        return self._set(text, sides, self.drop, self.turn)

    def _set(self, text: str, sides: int, drop: float, turn: float) -> Ink:
        glyphs = _glyphs(self.font, text, self.weight)
        tall, wide = glyphs.shape
        down = self.height * _HEIGHTS[sides] * REACH / tall
        across = min(down * self.width, 1.5 * self.height * REACH / wide)
        width, height = max(1, round(wide * across)), round(tall * down)
        marked, stroke = text in ("6", "9") and self.mark != "none", max(2, round(height / 8))
        left = (SIDE - width - 2 * stroke * (marked and self.mark == "dot")) // 2
        top = round((SIDE - height) / 2 + drop * REACH - stroke * (marked and self.mark != "dot"))
        ink, top = blank(), min(max(top, 0), SIDE - height)
        ink[top : top + height, left : left + width] = cv2.resize(
            glyphs, (width, height), None, 0, 0, cv2.INTER_AREA
        )
        below = top + height + stroke
        if marked and self.mark == "line":
            ink[below : below + stroke, left : left + width] = 255
        elif marked:
            x, y = (
                (left + width + stroke, below - 2 * stroke) if self.mark == "dot" else (SIDE // 2, below + 1)
            )
            cv2.circle(ink, (x + 1, y), round(0.7 * stroke), (255,), -1, cv2.LINE_AA)
        turned = cv2.getRotationMatrix2D(((SIDE - 1) / 2,) * 2, turn, 1)
        return np.asarray(cv2.warpAffine(ink, turned, (SIDE, SIDE)), np.uint8) if turn else ink


@lru_cache(maxsize=20_000)
def _glyphs(font: str, text: str, weight: int) -> Ink:
    face = ImageFont.truetype(font, _TYPE_SIZE) if font else sheet_font(False, _TYPE_SIZE)
    page = Image.new("L", (3 * _TYPE_SIZE, 2 * _TYPE_SIZE))
    x = 8
    for digit in text:  # set close, as on a die
        left, _, right, _ = face.getmask(digit).getbbox()
        ImageDraw.Draw(page).text((x - left, 8), digit, 255, face, stroke_width=weight)
        x += right - left + 2 * weight + 4
    return np.asarray(page.crop(page.getbbox()), np.uint8)


def colour_and_sides(name: str) -> tuple[str, int | None]:
    """Of a simulated die that is called "red", which has pips, or "red d8"."""
    colour, _, sides = name.partition(" d")
    return colour, int(sides) if sides else None
