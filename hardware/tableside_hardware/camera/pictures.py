"""Picture files as people have them, turned into upright frames."""

import warnings
from os import PathLike
from pathlib import Path
from typing import BinaryIO

import cv2
import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from .source import Frame, PictureError

MAX_MEGAPIXELS = 80
"""Room for a phone's 48 and 64 megapixel modes, and under Pillow's own limit."""

FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "GIF", "PPM")
SUFFIXES = frozenset({".jpg", ".jpeg", ".png", ".webp", ".bmp", ".tif", ".tiff", ".gif", ".ppm", ".pgm"})
HEIC_SUFFIXES = frozenset({".heic", ".heif"})
HEIC_MEND = "export as JPEG, or (not on a Pi) run pip install pillow-heif"

_ORIENTATION = 0x0112
_HEIC_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"mif1", b"msf1")
_JPEG_AND_PNG_STARTS = (b"\xff\xd8\xff", b"\x89PNG")
_DAMAGED = "is truncated or damaged; copy it again from the original"
_TOO_BIG = f"is over the limit of {MAX_MEGAPIXELS} megapixels; save a smaller copy"


def load_picture(path: str | PathLike[str]) -> Frame:
    """The picture, upright and at its own size, whatever its name ends in. Raises `PictureError`."""
    if (path := Path(path)).is_dir():
        raise PictureError(f"{path} is a folder; name the pictures inside it")
    try:
        with path.open("rb") as file:
            return _decode(file, path)
    except FileNotFoundError:
        raise PictureError(f"{path} does not exist; check its name and folder") from None
    except OSError as error:
        raise PictureError(f"{path} cannot be opened ({error.strerror}); check its permissions") from None


def reads_heic() -> bool:
    """Its library is optional, as it needs a newer Pillow than a Pi has."""
    try:
        from pillow_heif import register_heif_opener
    except ImportError:
        return False
    register_heif_opener()
    return True


def _is_heic(start: bytes) -> bool:
    return start[4:8] == b"ftyp" and start[8:12] in _HEIC_BRANDS


def _decode(file: BinaryIO, path: Path) -> Frame:
    start = file.read(12)
    formats = ("HEIF",) if _is_heic(start) and reads_heic() else FORMATS
    try:
        # Pillow warns of odd metadata and of huge pictures; the one is harmless, the other refused here.
        with warnings.catch_warnings(action="ignore"), Image.open(file, formats=formats) as picture:
            if picture.width * picture.height > MAX_MEGAPIXELS * 1_000_000:
                raise PictureError(f"{path} ({picture.width}x{picture.height}) {_TOO_BIG}")
            picture.load()
            return _as_frame(_upright(picture))
    except Image.DecompressionBombError:
        cause = _TOO_BIG
    except UnidentifiedImageError:
        cause = _what_it_is(start)
    except (OSError, SyntaxError, ValueError, EOFError, RuntimeError):
        cause = _DAMAGED
    except MemoryError:
        cause = "does not fit in this computer's memory; save a smaller copy"
    raise PictureError(f"{path} {cause}")


def _what_it_is(start: bytes) -> str:
    if not start:
        return "is empty; copy it again from the original"
    if _is_heic(start) and not reads_heic():
        return f"is a HEIC photo, which needs one more library; {HEIC_MEND}"
    if start.startswith(_JPEG_AND_PNG_STARTS) or _is_heic(start):
        return _DAMAGED
    return "is not an image that can be read; give a JPEG or a PNG"


def _upright(picture: Image.Image) -> Image.Image:
    if picture.getexif().get(_ORIENTATION, 1) == 1:
        return picture  # Spares a copy, which at 48 megapixels is 190 MB.
    return ImageOps.exif_transpose(picture)


def _as_frame(picture: Image.Image) -> Frame:
    if picture.mode.startswith(("I", "F")):
        # Pillow clips deep grey to 255 where it should scale. No such file says what its white is.
        levels = np.nan_to_num(np.asarray(picture, np.float32)).clip(0)
        whites = (65535,) if ";16" in picture.mode else (1, 255, 65535, levels.max())
        white = next(white for white in whites if levels.max() <= 1.5 * white)
        picture = Image.fromarray((levels * (255 / white)).clip(0, 255).round().astype(np.uint8))
    elif picture.mode in ("RGBA", "LA", "PA") or "transparency" in picture.info:
        # What lies under a clear pixel is arbitrary, so show it as a viewer would: on white.
        picture = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture.convert("RGBA"))
    if picture.mode != "RGB":
        picture = picture.convert("RGB")
    return np.asarray(cv2.cvtColor(np.asarray(picture), cv2.COLOR_RGB2BGR), np.uint8)
