"""A drawing as a picture."""

import math

import numpy as np
from PIL import Image, ImageDraw

from tableside_vision.dice import Frame
from tableside_vision.sheets.drawing import Drawing, Grey, Label, Shape
from tableside_vision.sheets.lettering import font, width_of

_LEAST_SCALE = 20
"""Pixels a millimetre. Pillow's lines have hard edges and lose width on a slant, so draw large and shrink."""


def raster(drawing: Drawing, pixels_per_mm: float) -> Frame:
    """In BGR, covering exactly the drawing's page."""
    scale = max(_LEAST_SCALE, math.ceil(pixels_per_mm))
    width, height = drawing.size
    page = Image.new("L", (round(width * scale), round(height * scale)), 255)
    pen = ImageDraw.Draw(page)
    for shape in drawing.shapes:
        _shape(pen, shape, scale)
    for label in drawing.labels:
        _label(page, label, scale)
    size = round(width * pixels_per_mm), round(height * pixels_per_mm)
    return np.array(page.resize(size, Image.Resampling.HAMMING).convert("RGB"))


def _level(grey: Grey) -> int:
    return round(255 * grey)


def _shape(pen: ImageDraw.ImageDraw, shape: Shape, scale: int) -> None:
    points = [(math.floor(x * scale), math.floor(y * scale)) for x, y in shape.points]
    if shape.fill is not None:
        pen.polygon(points, _level(shape.fill))
    if shape.ink is not None:
        path = points + points[:2] if shape.closed else points
        pen.line(path, _level(shape.ink), max(1, round(shape.weight * scale)), joint="curve")


def _label(page: Image.Image, label: Label, scale: int) -> None:
    pixels, length = round(label.size * scale), round(width_of(label.text, label.size, label.bold) * scale)
    face = font(label.bold, pixels)
    mask = Image.new("L", (round(face.getlength(label.text)) + 2 * pixels, 2 * pixels))
    ImageDraw.Draw(mask).text((pixels, pixels), label.text, 255, face, anchor="ls")
    mask = mask.resize((length + 2 * pixels, mask.height))  # each letter's width was rounded to whole pixels
    x, y = (round(value * scale) - pixels for value in label.start)
    if label.upwards:
        mask, y = mask.transpose(Image.Transpose.ROTATE_90), y - length
    page.paste(_level(label.ink), (x, y), mask)
