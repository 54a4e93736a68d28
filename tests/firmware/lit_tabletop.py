"""A table with no pictures, whose readings have what pictures would give: points, shades and glare."""

import cmath
from dataclasses import replace

import numpy as np

from tableside_firmware.sim.tabletops import PlainTabletop
from tableside_vision.cubes import Cube, SheetReading
from tableside_vision.read.look import Look
from tableside_vision.read.sheet.colours import name_colour
from tableside_vision.render.sheet_cubes import Placer, cube_style
from tableside_vision.render.things import least_pushed
from tools.soak_games.hard_colours import STYLES

PIXELS_PER_MM = 3
WHITE_IN_GLARE = 0.4
"""What the renderer adds to a top, for each unit of glare."""


def cube_in_glare(paint, white, noise=0):
    """At 1, the `white` light that is added leaves nothing of any paint."""
    light = np.divide((STYLES.get(paint) or cube_style(paint)).body, 255) ** 2
    levels = 255 * np.sqrt(np.minimum(light + white, 1)) + noise
    body = tuple(levels.clip(1, 255).round().astype(int).tolist())
    name, odd_shade = name_colour(body)
    return Cube(name, None, body=body, odd_shade=odd_shade)


class LitTabletop(PlainTabletop):
    def __init__(self, layout, feed, glare=None, seed=0):
        super().__init__(layout, feed)
        self.glare, self._rng = glare, np.random.default_rng(seed)
        self._placer, self._placed = Placer(layout, self._rng), []
        self._origin, self._turn = 100 + 100j, 0.0

    def move_cube(self, colour, origin, target, via=()):
        if origin:
            self._placed.remove(next(it for it in self._placed if (it.colour, it.space) == (colour, origin)))
        if target:
            self._placed = least_pushed(self._placed, self._placer.add(self._placed, colour, target))
        super().move_cube(colour, origin, target)

    def fidget(self, rng):
        self._origin, self._turn = complex(rng.uniform(50, 150), rng.uniform(50, 150)), rng.uniform(-0.1, 0.1)
        super().fidget(rng)

    def show(self, lingering=False):
        cubes = sorted(map(self._read, self._placed), key=lambda cube: (cube.space, cube.colour))
        width, height = self.layout.page
        corners = tuple(self._pixel(*at) for at in ((0, 0), (width, 0), (width, height), (0, height)))
        filled, dice = frozenset(self.filled), self._dice_on_sheet
        sheet = SheetReading(self.layout.name, tuple(cubes), True, filled, dice=dice, corners=corners)
        self._hand.show(Look(sheet=sheet, lingering=lingering, key=True))

    def _pixel(self, x, y):
        pixel = self._origin + complex(x, y) * cmath.rect(PIXELS_PER_MM, self._turn)
        return round(pixel.real), round(pixel.imag)

    def _read(self, cube):
        glare = WHITE_IN_GLARE * self.glare.at((cube.x, cube.y)) if self.glare else 0
        x, y = self._pixel(*self._rng.normal((cube.x, cube.y), 0.3))
        return replace(
            cube_in_glare(cube.colour, glare, self._rng.normal(0, 3, 3)), space=cube.space, x=x, y=y
        )
