"""Spleen in three sizes, set proportionally, with a few letters and signs of our own."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from io import BytesIO

from anyascii import anyascii
from PIL import Image, ImageDraw, ImageFont

SIGNS = {
    "▲": ("", "..#", "..#", ".###", ".###", "#####"),
    "▼": ("", "#####", ".###", ".###", "..#", "..#"),
    "✓": ("", "", "....#", "....#", "...#", "#.#", ".#"),
    "…": ("", "", "", "", "", "", "#.#.#"),
}
SMALL_LETTERS = {
    "f": ("", "..##", ".#", "###", ".#", ".#", ".#"),
    "?": ("", ".##", "#..#", "..#", ".#", "", ".#"),
    # In four columns M cannot be told from H, which at this table is Mech and Helo.
    "M": ("", "#...#", "##.##", "#.#.#", "#.#.#", "#...#", "#...#"),
    "W": ("", "#...#", "#...#", "#.#.#", "#.#.#", "##.##", "#...#"),
    "m": ("", "", "####", "#.#.#", "#.#.#", "#.#.#", "#.#.#"),
    "w": ("", "", "#...#", "#...#", "#.#.#", "#.#.#", ".#.#"),
}


@dataclass(frozen=True)
class Font:
    cell: int
    size: int
    headroom: int
    """Blank rows above the capitals, which the OLED cannot spare."""
    height: int

    def glyph(self, letter: str) -> Image.Image:
        """With the gap that follows it."""
        return _glyph(self, letter)

    def measure(self, words: str) -> int:
        return sum(_glyph(self, letter).width for letter in in_the_font(words))


SMALL = Font(5, 8, headroom=0, height=8)
MEDIUM = Font(6, 12, headroom=1, height=11)
LARGE = Font(8, 16, headroom=1, height=14)


def in_the_font(words: str) -> str:
    return words if words.isascii() else "".join(it if it in SIGNS else anyascii(it) for it in words)


@cache
def _face(font: Font) -> ImageFont.FreeTypeFont:
    data = files(__package__).joinpath("fonts", f"spleen-{font.cell}x{font.size}.pcf").read_bytes()
    return ImageFont.truetype(BytesIO(data), font.size)


@cache
def _glyph(font: Font, letter: str) -> Image.Image:
    glyph = Image.new("1", (font.cell + 1, font.height))
    draw = ImageDraw.Draw(glyph)
    if own := (SIGNS | SMALL_LETTERS if font == SMALL else SIGNS).get(letter):
        rows = enumerate(own, (font.height - SMALL.height) // 2)
        draw.point([(x, y) for y, row in rows for x, dot in enumerate(row) if dot == "#"], fill=255)
    else:
        draw.text((0, -font.headroom), letter, font=_face(font), fill=255)
    if font == SMALL:  # tall letters stop level with the capitals, or they would break the edge of a bar
        draw.line((0, 0, font.cell, 0), fill=0)
    left, _, right, _ = glyph.getbbox() or (0, 0, font.cell // 2, 0)
    return glyph.crop((left, 0, right + 1, font.height))
