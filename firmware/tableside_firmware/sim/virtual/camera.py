"""Films the virtual table, in the camera's own process. Only its frames reach the box."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from tableside_firmware.games import GAMES
from tableside_firmware.sim.virtual.scene import Scene
from tableside_hardware.camera import Shot
from tableside_vision.render.dice import Lamp, PlacedDie, numbered
from tableside_vision.render.film import Film
from tableside_vision.render.light import LIGHTS
from tableside_vision.render.numerals import colour_and_sides
from tableside_vision.render.sheet_camera import NO_PAPER, Camera, Paper
from tableside_vision.render.sheet_cubes import cube_style
from tableside_vision.render.sheet_page import BLANK, Page
from tableside_vision.render.sheet_stage import DIE_WIDTH, Stage, Tabletop
from tableside_vision.render.styles import PLAIN_STYLES
from tableside_vision.render.table import Face
from tableside_vision.render.things import BAIZE, ON_THE_STAND
from tableside_vision.sheets.raster import raster

SIZE = (1344, 756)
TRAY, MARGIN, DICE_PITCH = 150, 14, 28
"""Millimetres: the table beside the sheet, around it all, and from one die to the next."""

# In seconds.
FRAME, IDLE_FRAME, POLL = 0.1, 0.3, 0.02
SETTLE = 0.9
BARE = 1.8
"""Dice that come back sooner, with no frame of them rolling, may never have left the hand."""


class VirtualCamera:
    """Its clock counts frames, so a busy computer slows the film down and loses none of it."""

    name, live = "the virtual table", True

    def __init__(self, scene_file: Path) -> None:
        self._file, self._rng = scene_file, np.random.default_rng(0)
        self._cubes: list[PlacedDie] = []
        self._dice: list[PlacedDie] = []
        self._shots = self._film_all()

    def capture(self) -> Shot:
        return next(self._shots)

    def close(self) -> None:
        self._shots = iter(())

    def _film_all(self) -> Iterator[Shot]:
        shown = Scene()
        while True:
            scene = self._next_scene(shown)
            if (scene.game, scene.setup) != (shown.game, shown.setup):
                self._lay_table(scene)
                shown = replace(scene, filled=frozenset(), throws=-1)
                self._arrange(shown, scene)
                yield from self._hold(SETTLE)
            elif (scene.cubes, scene.filled) != (shown.cubes, shown.filled):
                self._arrange(shown, scene)
                yield from self._hold(SETTLE)
            if scene.rolling and scene.throws != shown.throws:
                self._dice = []
                yield from self._hold(BARE)
                self._dice = self._landed(scene.dice)
                yield from self._hold(SETTLE)
            shown = scene
            yield self._shot(IDLE_FRAME)

    def _next_scene(self, shown: Scene) -> Scene:
        for _ in range(round(IDLE_FRAME / POLL)):
            if (scene := Scene.read(self._file)) != shown:
                return scene
            time.sleep(POLL)
        return shown

    def _lay_table(self, scene: Scene) -> None:
        """The clock starts again, as with a camera that has been opened anew."""
        game = GAMES[scene.game]
        self._layout = layout = game.sheet_layout(scene.setup)
        height, width = layout.page if layout else (200, 0)
        paper = Paper(layout.page, layout.page, turn=ON_THE_STAND) if layout else NO_PAPER
        self._tray = width / 2 + MARGIN, -height / 2, width / 2 + TRAY, height / 2
        view = [(-width / 2, -height / 2, 0), (width / 2 + TRAY, height / 2, 0)]
        camera = Camera(SIZE, 3, lens=1.6).framing(view, MARGIN)
        fineness = 1.4 * camera.pixels_per_mm
        printed = raster(game.sheet(scene.setup), 6) if layout else BLANK
        self._page = Page(printed, paper, fineness)
        stage = Stage(camera, Tabletop("felt", camera, self._rng, BAIZE), paper, self._page, Lamp())
        self._film, self._seconds = Film(stage, LIGHTS["daylight"], self._rng), 0.0
        self._dice = []

    def _arrange(self, shown: Scene, scene: Scene) -> None:
        stage = self._film.stage
        self._cubes = [stage.cube(cube, cube_style(cube.colour)) for cube in scene.cubes]
        for name in sorted(shown.filled ^ scene.filled):
            assert self._layout
            circle = self._layout.circles[name]
            self._page.fill(circle, self._rng) if name in scene.filled else self._page.rub_out(circle, 0.05)
            [(x, y)] = stage.pixels([circle[:2]])
            self._film.redraw(complex(x, y), 3 * circle.radius * stage.camera.pixels_per_mm)

    def _landed(self, faces: Sequence[Face]) -> list[PlacedDie]:
        left, top, right, bottom = self._tray
        across, down = (
            np.arange(low, high, DICE_PITCH)[1:] for low, high in ((left, right), (top, bottom - MARGIN))
        )
        spots = self._rng.permutation([(x, y) for x in across for y in down])
        dice: list[PlacedDie] = []
        for (value, name), spot in zip(faces, spots, strict=False):
            colour, sides = colour_and_sides(name)
            foot, turn = (*(spot + self._rng.uniform(-3, 3, 2)), 0), self._rng.uniform(0, 90)
            blank = self._film.stage.camera.block(foot, DIE_WIDTH, turn, PLAIN_STYLES[colour], len(dice))
            dice.append(numbered(replace(blank, value=value), sides))
        return dice

    def _hold(self, seconds: float) -> Iterator[Shot]:
        """As fast as they are taken: nobody need wait for things to lie still."""
        return (self._shot(FRAME) for _ in range(round(seconds / FRAME)))

    def _shot(self, later: float) -> Shot:
        self._seconds = round(self._seconds + later, 3)
        return Shot(self._film.shoot(self._seconds, [*self._cubes, *self._dice]), self._seconds)
