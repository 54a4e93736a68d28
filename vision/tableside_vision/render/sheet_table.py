"""A sheet with its cubes, some dice and a player's hand, filmed on a clock of their own.

    table = SheetTable(FIRST_TEST_SEED, layout, sketch(layout))
    table.put_cube("red", "radar.3L")
    for frame, seconds in chain(table.wait(1), table.move_cube("red", "radar.3L", "radar.3M")):
        ...

Each gesture is a generator, and happens as its frames are taken. It ends with the hand out of view and
enough still frames for a watcher to answer; with `stay=True` the next gesture follows at once.
"""

import cmath
import math
from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

import cv2
import numpy as np

from tableside_vision.dice import Frame
from tableside_vision.render import sprites
from tableside_vision.render.dice import Lamp, PlacedDie
from tableside_vision.render.light import LIGHTS, Light
from tableside_vision.render.sheet_camera import Camera, Paper
from tableside_vision.render.sheet_cubes import PlacedCube
from tableside_vision.render.sheet_film import SheetFilm
from tableside_vision.render.sheet_things import Things
from tableside_vision.render.styles import PLAIN_STYLES, Colour, DieStyle
from tableside_vision.render.table import BAIZE, SHUTTER, SKIN, TUMBLE, Face, Frames
from tableside_vision.sheets.layout import Circle, Layout

# In seconds.
REACH = 0.2
SETTLED = 1.2
SETTLED_FRAMES = 6

HAND_UNIT = 17
"""Millimetres to the unit in which the hand is modelled."""
PINCH = 0.5 + 4j
"""From what the fingers hold to the palm, in those units."""


class SheetTable:
    """The same seed and gestures give the same frames. `cubes`, `dice` and `filled` are the truth."""

    def __init__(
        self,
        seed: int,
        layout: Layout,
        picture: Frame,
        size: tuple[int, int] = (1024, 768),
        *,
        fps: float = 5,
        light: Light = LIGHTS["daylight"],
        lamp: Lamp | None = None,
        surface: str | None = None,
        styles: Mapping[str, DieStyle] = PLAIN_STYLES,
        cube_styles: Mapping[str, DieStyle] | None = None,
        skin: Colour = SKIN,
        turn: float = 0.0,
        tilt: float = 0.0,
        scale: float = 1.0,
        sloppy: float = 0.3,
    ) -> None:
        """The sheet lies on the left, turned by `turn` degrees and printed at `scale`; dice fall beside it.

        `surface` is one of `SURFACES` in a seeded colour, or by default blue felt. `styles` are the dice.
        """
        self.seconds = 0.0
        self.filled: set[str] = set()
        self._rng, film_rng = (np.random.default_rng([seed, part]) for part in range(2))
        camera = Camera(size, 3, tilt=tilt, towards=self._rng.uniform(0, 360))
        paper = Paper(layout.page, layout.page, turn=turn, scale=scale, curl=(0.5, 0.5))
        ground = (surface, None) if surface else ("felt", BAIZE)
        self._things = Things(layout, picture, camera, paper, ground, lamp or Lamp(), sloppy, self._rng)
        self._things.cube_styles.update(cube_styles or {})
        self._film = SheetFilm(self._things.stage, light, film_rng)
        self.pixels_per_mm = float(self._things.stage.camera.pixels_per_mm)
        self._unit, self._height = HAND_UNIT * self.pixels_per_mm, size[1]
        self._fps, self._styles, self._skin = fps, styles, skin
        self._first_aim = self._things.stage.camera.aim
        self._hand: complex | None = None
        self._fist = False

    @property
    def cubes(self) -> list[PlacedCube]:
        """Those on the sheet."""
        return self._things.cubes

    @property
    def dice(self) -> list[PlacedDie]:
        return self._things.dice

    def pixel(self, x: float, y: float) -> tuple[float, float]:
        """Where a point of the layout is in the frame."""
        place = self._things.pixel((x, y))
        return place.real, place.imag

    def wait(self, seconds: float) -> Frames:
        """Nothing moves; a hand that is in view stays there."""
        for _ in self._ticks(seconds):
            yield self._shot()

    def put_cube(self, colour: str, space: str | None) -> None:
        """It is simply there. None is the spare pile beside the sheet."""
        self._things.put(colour, space)

    def move_cube(
        self,
        colour: str,
        origin: str | None,
        target: str | None,
        *,
        via: Iterable[str] = (),
        stay: bool = False,
    ) -> Frames:
        """None is the spare pile. The cube is slid over the spaces `via`, with a finger on it."""
        yield from self._pinch(self._things.find(colour, origin))
        for space in (*via, target):
            self._things.take(colour, origin)
            meanwhile = self._things.pieces
            yield from self._pinch(self._things.put(colour, space), meanwhile)
            origin = space
        yield from self._finish(stay)

    def fill(self, circle: str, *, stay: bool = False) -> Frames:
        self._things.page.fill((yield from self._point_at(circle)), self._rng)
        self.filled.add(circle)
        yield from self._finish(stay)

    def erase(self, circle: str, *, stay: bool = False) -> Frames:
        self._things.page.rub_out((yield from self._point_at(circle)))
        self.filled.discard(circle)
        yield from self._finish(stay)

    def throw(self, faces: Sequence[Face], *, on_sheet: int = 0, stay: bool = False) -> Frames:
        """Dice settle beside the sheet or in its dice area, but the first `on_sheet` of them on the sheet."""
        landings = self._things.landings(faces, self._styles, on_sheet)
        self._fist = True
        release = complex(0.8 * self._film.stage.camera.size[0], self._height + self._unit)
        yield from self._reach(release)
        self._fist = False
        rolling = dict(zip(landings, self._rng.uniform(*TUMBLE, len(landings)), strict=True))
        for elapsed in self._ticks(max(rolling.values(), default=0)):
            self._hand = release + 1j * self._unit * min(15 * elapsed, 3 if stay else 9)
            self._things.dice += [die for die, time in rolling.items() if time <= elapsed + 1e-6]
            rolling = {die: time for die, time in rolling.items() if time > elapsed + 1e-6}
            yield self._shot(
                [self._tumbling(*roll, release - 3j * self._unit, elapsed) for roll in rolling.items()]
            )
        yield from self._finish(stay)

    def clear(self, *, stay: bool = False) -> Frames:
        """A hand sweeps up every die."""
        self._fist = False
        while self.dice:
            first, meanwhile = complex(self.dice[0].x, self.dice[0].y), self._things.pieces
            self._things.dice = [it for it in self.dice if abs(complex(it.x, it.y) - first) > 5 * self._unit]
            yield from self._reach(first + 1j * self._unit, meanwhile)
        yield from self._finish(stay)

    def rest_hand(self, seconds: float, space: str | tuple[float, float]) -> Frames:
        """A palm comes to rest on a space, or a point of the layout, and stays until the next gesture."""
        self._fist = False
        point = self._things.middle(space) if isinstance(space, str) else space
        yield from self._reach(self._things.pixel(point))
        yield from self.wait(seconds)

    def withdraw(self) -> Frames:
        """The hand leaves, and all is still."""
        self._hand = None
        yield from self.wait(max(SETTLED, SETTLED_FRAMES / self._fps))

    def bump(self, mm: float = 6, degrees: float = 2, *, stay: bool = False) -> Frames:
        """A hand shoves the sheet with all that is on it, roughly towards where it lay at first."""
        stage = self._things.stage
        yield from self._pinch(self._things.pixel((stage.paper.page[0] / 2, stage.paper.page[1] / 2)))
        centre = self._shoved(stage.paper.centre, mm, (0, 0))
        yield from self._upset(
            stay, paper=replace(stage.paper, centre=centre, turn=stage.paper.turn + degrees)
        )

    def bump_camera(self, mm: float = 6, degrees: float = 1, *, stay: bool = False) -> Frames:
        """The whole view shifts and turns."""
        camera = self._things.stage.camera
        aim = self._shoved(camera.aim, mm, self._first_aim)
        yield from self._upset(stay, camera=replace(camera, aim=aim, twist=camera.twist + degrees))

    def change_light(self, light: Light, lamp: Lamp | None = None) -> Frames:
        self._film.light = light
        yield from self._upset(stay=False, lamp=lamp)

    def _shoved(
        self, place: tuple[float, float], mm: float, home: tuple[float, float]
    ) -> tuple[float, float]:
        """Homewards, so that many bumps do not add up."""
        back = complex(*home) - complex(*place)
        way = cmath.phase(back) + self._rng.uniform(-1, 1) * (0.8 if back else math.pi)
        return place[0] + mm * math.cos(way), place[1] + mm * math.sin(way)

    def _upset(
        self, stay: bool, camera: Camera | None = None, paper: Paper | None = None, lamp: Lamp | None = None
    ) -> Frames:
        stage = self._things.stage
        self._things.rearrange(camera or stage.camera, paper or stage.paper, lamp or stage.lamp)
        self._film.set_up(self._things.stage, self._film.light)
        yield from self.wait(REACH)
        yield from self._finish(stay)

    def _point_at(self, name: str) -> Generator[tuple[Frame, float], None, Circle]:
        circle = self._things.layout.circles[name]
        place = self._things.pixel(circle[:2])
        yield from self._pinch(place)
        self._film.redraw(place.real, place.imag, 3 * circle.radius * self.pixels_per_mm)
        return circle

    def _ticks(self, seconds: float) -> Iterator[float]:
        for tick in range(1, math.ceil(seconds * self._fps - 1e-9) + 1):
            self.seconds = round(self.seconds + 1 / self._fps, 6)
            yield tick / self._fps

    def _finish(self, stay: bool) -> Frames:
        if not stay:
            yield from self.withdraw()

    def _pinch(self, place: complex, meanwhile: Sequence[PlacedDie] | None = None) -> Frames:
        self._fist = True
        yield from self._reach(place + PINCH * self._unit, meanwhile)

    def _reach(self, palm: complex, meanwhile: Sequence[PlacedDie] | None = None) -> Frames:
        """`meanwhile` is how the pieces lie until the hand gets there."""
        start = complex(palm.real, self._height + 4 * self._unit) if self._hand is None else self._hand
        for elapsed in self._ticks(REACH):
            self._hand = start + (palm - start) * math.sin(min(elapsed / REACH, 1) * math.pi / 2)
            yield self._shot(pieces=meanwhile if elapsed < REACH else None)

    def _shot(
        self,
        tumbling: Sequence[tuple[sprites.Sprite, complex]] = (),
        pieces: Sequence[PlacedDie] | None = None,
    ) -> tuple[Frame, float]:
        moving = list(tumbling)
        if self._hand is not None:
            hand = sprites.hand(self._film.lit(self._skin), self._unit, self._height, self._fist)
            moving.append((hand, self._hand))
        return self._film.shoot(self._things.pieces if pieces is None else pieces, moving), self.seconds

    def _tumbling(
        self, die: PlacedDie, time: float, start: complex, elapsed: float
    ) -> tuple[sprites.Sprite, complex]:
        left, way = 1 - elapsed / time, complex(die.x, die.y) - start
        sprite = sprites.tumbling_die(die.style, round(die.size / 4) * 4, (die.seed + int(elapsed * 20)) % 2)
        lit = cv2.transform(sprite.paint, np.diag(self._film.lit((128, 128, 128))) / 128)
        sprite = replace(sprite, paint=lit).in_motion(
            die.turn + 1130 * elapsed, way * 2 * left * SHUTTER / time
        )
        return sprite, start + way * (1 - left**2)
