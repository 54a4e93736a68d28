"""What makes cubes hard to tell apart by colour: glare, and paints that are much alike."""

import cmath
import math
from dataclasses import replace

import numpy as np

from tableside_vision.render.sheet_cubes import cube_style
from tableside_vision.render.styles import FIRST_TEST_SEED
from tableside_vision.render.things import Glare
from tableside_vision.sheets.layout import Layout

LIKE_COLOURS = (
    ("yellow", "red", "dark red", "green", "blue"),
    ("blue", "red", "orange", "green", "purple"),
    ("orange", "blue", "purple", "green", "yellow"),
)
"""The player's, and then the enemies'. Few waves need more than the first two of theirs."""

_DARK_RED = (28, 22, 115)
STYLES = {"dark red": replace(cube_style("red"), colour="dark red", body=_DARK_RED, pip=_DARK_RED)}


def glare_on_radar(layout: Layout, number: int) -> Glare:
    """Over about half of it, and whatever lies beside that."""
    dial = layout.dials["radar"]
    radius = max(ring.across for ring in dial.rings.values())
    way = np.random.default_rng([FIRST_TEST_SEED, number, 1]).uniform(0, math.tau)
    centre = complex(*dial.centre) + cmath.rect(radius, way)
    return Glare((centre.real, centre.imag), 1.35 * radius)
