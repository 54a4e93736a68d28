"""A folder of numbered pictures, played as frames."""

import math
import re
import unicodedata
from pathlib import Path

from .pictures import HEIC_MEND, HEIC_SUFFIXES, SUFFIXES, load_picture, reads_heic
from .source import CameraError, Shot

_NUMBER = re.compile(r"(\d+)")


class FrameFolder:
    """The folder's pictures in the order people count them (2 before 10), `fps` to the second."""

    live = False

    def __init__(self, folder: Path, fps: float = 10) -> None:
        if not (math.isfinite(fps) and fps > 0):
            raise CameraError(f"{fps:g} frames a second is not a frame rate; give a number above 0")
        self.name = f"folder {folder}"
        self.paths = _frames_in(folder)
        self._fps = fps
        self._next = 0

    def capture(self) -> Shot | None:
        """After a `PictureError`, the next call goes on with the picture after the bad one."""
        if self._next >= len(self.paths):
            return None
        index = self._next
        self._next += 1
        return Shot(load_picture(self.paths[index]), index / self._fps)

    def close(self) -> None:
        self._next = len(self.paths)


def _frames_in(folder: Path) -> tuple[Path, ...]:
    try:
        # Names with a leading dot include macOS's "._1.jpg", which only looks like a picture.
        files = [path for path in folder.iterdir() if path.is_file() and not path.name.startswith(".")]
    except OSError as error:
        raise CameraError(f"{folder} cannot be listed ({error.strerror}); check its permissions") from None
    pictures = [path for path in files if path.suffix.lower() in SUFFIXES]
    if not pictures and (pictures := [path for path in files if path.suffix.lower() in HEIC_SUFFIXES]):
        if not reads_heic():
            raise CameraError(f"{folder} holds only HEIC photos, which need one more library; {HEIC_MEND}")
    elif not pictures:
        raise CameraError(f"{folder} holds no pictures; give a folder of JPEG or PNG frames")
    # Among numbered frames, a picture with no number ("cover.jpg") is a stray.
    numbered = [path for path in pictures if _NUMBER.search(path.stem)]
    frames = numbered if len(numbered) > len(pictures) / 2 else pictures
    return tuple(sorted(frames, key=_counting_order))


def _counting_order(path: Path) -> tuple[list[int | str], str]:
    # An accent is one character on Linux and two from a Mac.
    parts = _NUMBER.split(unicodedata.normalize("NFC", path.stem).casefold())
    return [int(part) if place % 2 else part for place, part in enumerate(parts)], path.name
