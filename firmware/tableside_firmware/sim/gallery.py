"""Pictures of the OLED, alone and side by side."""

from collections.abc import Mapping

from PIL import Image

from tableside_firmware.screens.font import MEDIUM
from tableside_hardware.display import HEIGHT, WIDTH

GLOW, GLASS, PAPER, INK = (190, 230, 255), (8, 10, 14), (40, 44, 52), (200, 200, 200)


def enlarged(picture: Image.Image, scale: int) -> Image.Image:
    """As on the panel, with a dark border."""
    lit = picture.resize((WIDTH * scale, HEIGHT * scale), Image.Resampling.NEAREST)
    panel = Image.new("RGB", (lit.width + 4 * scale, lit.height + 4 * scale), GLASS)
    panel.paste(GLOW, (2 * scale, 2 * scale), lit)
    return panel


def contact_sheet(pictures: Mapping[str, Image.Image], columns: int = 5) -> Image.Image:
    width, height = (side + 24 for side in next(iter(pictures.values())).size)
    sheet = Image.new("RGB", (columns * width, -(-len(pictures) // columns) * height + 8), PAPER)
    for number, (name, picture) in enumerate(pictures.items()):
        x, y = number % columns * width + 12, number // columns * height + 22
        sheet.paste(picture, (x, y))
        for place, letter in enumerate(name):
            sheet.paste(INK, (x + MEDIUM.measure(name[:place]), y - 13), MEDIUM.glyph(letter))
    return sheet
