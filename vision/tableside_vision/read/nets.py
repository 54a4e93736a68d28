"""The dice reader's small networks: where they are kept, and the form of what goes in and comes out.

Training imports the same definitions, so the two cannot drift apart.
"""

import threading
from pathlib import Path
from typing import TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

from tableside_vision.dice import COLOURS, Frame

Floats: TypeAlias = NDArray[np.float32]

MODELS = Path(__file__).with_name("models")

# The finder gives four maps: is a top face centred in this cell, where in it (x, y), and how wide (a log).
# It gives them twice: "maps" for pip dice, and "any" for dice of every shape and marking.
FINDER_CELL = 4
FINDER_SIZE = 16
"""The width in pixels of a die that the finder sees best; it copes with about 10 to 26."""

# The face network sees one crop, and gives a row of numbers and a map of the top face's pips.
CROP = 56
CROP_DIE = 28
"""The width of the die in its crop."""
PIP_CELL = 2
NO_DIE, UNREADABLE = 0, 7
VALUE = slice(0, 8)
"""Scores for no die, each of 1 to 6, and a die that cannot be read."""
COLOUR = slice(8, 8 + len(COLOURS))
PLACE = slice(COLOUR.stop, COLOUR.stop + 3)
"""The face's offset from the crop's centre in units of `CROP_DIE`, and the log of its width in the same."""
LEAN = slice(PLACE.stop, PLACE.stop + 2)

# The kind network sees the same crop, and says what sort of thing is in it.
PIP_DIE, PIPLESS_DIE = 1, 2
KIND = slice(0, 3)
"""Scores for no die, a die with pips on top, and one with a numeral or a logo."""
KIND_PLACE = slice(3, 6)
"""As `PLACE`."""

# The numeral network sees a larger crop, and reads the face that is nearest to its centre.
NUMERAL_CROP, NUMERAL_DIE = 64, 40
SHAPES = ("no die", "pips", "unreadable", 6, 8, 10, 12, 20)
"""A d4, a tens die and a face with a symbol are `unreadable`."""
SHAPE = slice(0, len(SHAPES))
NUMBER = slice(SHAPE.stop, SHAPE.stop + 20)
NUMERAL_COLOUR = slice(NUMBER.stop, NUMBER.stop + len(COLOURS))
BODY = slice(NUMERAL_COLOUR.stop, NUMERAL_COLOUR.stop + 3)
"""As `PLACE`, of the whole die. Its width is that of the d6 of its set."""
FACE = slice(BODY.stop, BODY.stop + 2)
UP = slice(FACE.stop, FACE.stop + 2)
FACE_LEAN = slice(UP.stop, UP.stop + 2)

# On a log scale a dimmer lamp only shifts the numbers. The offset keeps the noise in shadows small.
_LOG_LEVELS = np.log((np.arange(256) + 16) / 112).astype(np.float32)

_loaded = threading.local()


def finder_input(picture: Frame) -> Floats:
    """A picture as the finder takes it: colour planes first."""
    return np.stack([np.asarray(cv2.LUT(plane, _LOG_LEVELS), np.float32) for plane in cv2.split(picture)])


def face_input(crop: Frame) -> Floats:
    """A crop as the face network takes it, with the die's own brightness taken out."""
    planes = finder_input(crop)
    margin = len(crop) // 4
    planes -= planes[:, margin:-margin, margin:-margin].mean()
    return planes


def run(name: str, batch: Floats, outputs: tuple[str, ...]) -> list[Floats]:
    """Run a shipped network. Each thread loads its own copy, because OpenCV's cannot be shared."""
    if not hasattr(_loaded, name):
        # Read here, as OpenCV cannot open every path that Python can.
        model = np.frombuffer((MODELS / f"{name}.onnx").read_bytes(), np.uint8)
        setattr(_loaded, name, cv2.dnn.readNetFromONNX(model))
    net = getattr(_loaded, name)
    net.setInput(batch)
    return list(net.forward(outputs))


def unload(*names: str) -> None:
    """OpenCV keeps a network's working memory between runs: tens of megabytes, for a large picture."""
    for name in names:
        vars(_loaded).pop(name, None)


def chance(scores: Floats) -> Floats:
    """Scores as probabilities, each on its own."""
    chances: Floats = 1 / (1 + np.exp(-np.clip(scores, -30, 30)))
    return chances


def shares(scores: Floats) -> Floats:
    """A row of scores as probabilities that add up to 1."""
    weights: Floats = np.exp(scores - scores.max())
    weights /= weights.sum()
    return weights


def unfold(maps: Floats) -> Floats:
    """Both networks answer for a cell's four quarters in four channels; this lays them side by side."""
    _, rows, columns = maps.shape
    return maps.reshape(-1, 2, 2, rows, columns).transpose(0, 3, 1, 4, 2).reshape(-1, 2 * rows, 2 * columns)


def peaks(heat: Floats, least: float) -> list[tuple[int, int]]:
    """The row and column of each cell that reaches `least` and is as hot as any around it."""
    rows, columns = np.nonzero((heat >= least) & (heat >= cv2.dilate(heat, np.ones((3, 3), np.uint8))))
    return list(zip(rows.tolist(), columns.tolist(), strict=True))
