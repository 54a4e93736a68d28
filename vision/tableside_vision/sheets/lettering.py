"""The typeface of printed sheets: Barlow Semi Condensed, cut down to Latin letters and a few signs."""

from functools import cache
from importlib.resources import files
from io import BytesIO

from anyascii import anyascii
from PIL import ImageFont

CAPITALS = 0.7
"""Their height, as a share of the type size."""
_UNITS = 1000


def font_file(bold: bool) -> BytesIO:
    name = f"BarlowSemiCondensed-{'Bold' if bold else 'Medium'}.ttf"
    return BytesIO((files(__package__) / "fonts" / name).read_bytes())


@cache
def font(bold: bool, pixels: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font_file(bold), pixels, layout_engine=ImageFont.Layout.BASIC)


def in_the_font(text: str) -> str:
    """Letters that it lacks are spelt in Latin ones."""
    return "".join(it if it.isascii() or _has(it) else anyascii(it) for it in text)


@cache
def _has(letter: str) -> bool:
    """Pillow draws one sign for all that a font lacks."""
    return len({bytes(font(False, 20).getmask(it)) for it in (letter, "\uffff")}) > 1


def width_of(text: str, size: float, bold: bool = False) -> float:
    return font(bold, _UNITS).getlength(in_the_font(text)) * size / _UNITS


def wrapped(text: str, size: float, room: float) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and width_of(f"{lines[-1]} {word}", size) <= room:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines
