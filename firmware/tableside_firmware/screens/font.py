"""Spleen in three sizes, with a few signs of our own."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

SIGNS = {
    "▲": ("", "..#", "..#", ".###", ".###", "#####"),
    "▼": ("", "#####", ".###", ".###", "..#", "..#"),
    "…": ("", "", "", "", "", "#.#.#"),
}


@dataclass(frozen=True)
class Font:
    width: int
    size: int
    headroom: int
    """Blank rows above the capitals, which the OLED cannot spare."""
    height: int

    def glyph(self, letter: str) -> Image.Image:
        return _glyph(self, letter)


SMALL = Font(5, 8, headroom=0, height=8)
MEDIUM = Font(6, 12, headroom=1, height=11)
LARGE = Font(8, 16, headroom=1, height=14)


@cache
def _face(font: Font) -> ImageFont.FreeTypeFont:
    data = files(__package__).joinpath("fonts", f"spleen-{font.width}x{font.size}.pcf").read_bytes()
    return ImageFont.truetype(BytesIO(data), font.size)


@cache
def _glyph(font: Font, letter: str) -> Image.Image:
    glyph = Image.new("1", (font.width, font.height))
    draw = ImageDraw.Draw(glyph)
    if letter in SIGNS:
        drop = (font.height - SMALL.height + 1) // 2
        rows = enumerate(SIGNS[letter], drop)
        draw.point([(x, y) for y, row in rows for x, dot in enumerate(row) if dot == "#"], fill=1)
    else:
        draw.text((0, -font.headroom), letter, font=_face(font), fill=1)
    return glyph
