"""One evening: the light and the table change, and nobody presses anything.

The camera's own loop and the real readers run on it, by the room's clock.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from tableside_firmware.camera.client import TimeLimits
from tableside_firmware.camera.worker import CameraWorker
from tableside_firmware.games import DEFAULT_GAME
from tableside_firmware.inputs import CameraRequest, Sighting
from tableside_hardware.camera import Camera, PiCamera, Shot, Webcam
from tableside_vision.cubes import SheetReading
from tableside_vision.read.area import Area
from tableside_vision.read.sheet import find_sheet, read_sheet
from tableside_vision.render.light import Light
from tableside_vision.render.styles import FIRST_TEST_SEED
from tableside_vision.render.table import Frames, SimulatedTable
from tableside_vision.render.things import Sheet
from tableside_vision.sheets.raster import raster
from tools.soak_camera.pi_camera import Pi
from tools.soak_camera.room import BULB, DAYLIGHT, DUSK, Room
from tools.soak_camera.webcam import UsbCamera

ALLOWED = 10.0
"""Seconds from a change to a sure reading."""
PAPER_LEVELS = range(185, 246)
CUBES = (("blue", "radar.3L"), ("red", "left-arm.1"), ("green", "stance.stand"))
FPS = 10

Script = Iterator[None]
"""It yields once for each tenth of a second."""


@dataclass(frozen=True)
class Mount:
    size: tuple[int, int]
    view_mm: float
    height_mm: float


MOUNTS = {
    "module-2": Mount((1344, 1010), 458, 380),
    "module-3": Mount((1536, 864), 455, 350),
    "wide": Mount((1536, 864), 642, 260),
    "webcam": Mount((1280, 720), 455, 380),
}


class Evening:
    def __init__(self, camera: str, board: str, rate: float, seed: int) -> None:
        self._rng = rng = np.random.default_rng([seed, 13])
        self._mount, self._hz = MOUNTS[camera], int(rng.choice((50, 60)))
        layout, picture = DEFAULT_GAME.sheet_layout({}), raster(DEFAULT_GAME.sheet({}), 5)
        self._table = SimulatedTable(
            FIRST_TEST_SEED + seed,
            self._mount.size,
            sheet=Sheet(layout, picture, rng.choice((90, 270)) + rng.uniform(-3, 3)),
            surface=("wood", None)[seed % 2],
            light=Light(blur=0.6, vignette=0.15, gradient=rng.uniform(0, 0.15)),
            noise=False,
            fps=FPS,
        )
        self._paper = self._mount_camera()
        self.room = room = Room(next(self._table.wait(1))[0], lux=10 ** rng.uniform(-1, 1))
        room.mains_hz, room.dioptres = self._hz, 1000 / self._mount.height_mm + rng.uniform(-1, 1)
        if camera == "webcam":
            self.device, self._open = UsbCamera(room, rate), partial(Webcam, 0, room.clock)
        else:
            self.device, self._open = Pi(room, camera, board, rate, webcams=1), partial(PiCamera, room.clock)
            self.device.frames_missed = 1
        self._shot: Shot | None = None
        self._sheet: SheetReading | None = None
        self._sure_since, self._thrown = math.inf, []
        self.record: dict = {"seconds": {}, "levels": {}, "throws": 0, "asked": 0, "faults": []}

    def run(self, script: Script | None = None) -> dict:
        script, ticks = script or self._script(), 0

        def keep_up() -> None:
            nonlocal ticks
            while ticks < self.room.seconds * FPS - 0.01:
                ticks += 1
                if next(script, True):
                    raise EOFError

        self.room.on_time = keep_up
        camera_request = CameraRequest(DEFAULT_GAME.name, Area(), self._hz)
        with self.device.installed():
            CameraWorker(camera_request, self._hear, TimeLimits(), self.room.clock).run(self._open_camera)
        return self.record

    def _script(self) -> Script:
        rng, room = self._rng, self.room
        if (start := rng.random()) < 0.15:
            room.lux = rng.uniform(300, 900)
            yield from self.lay_sheet()
            yield from self.check("switching on, over the sheet")
        elif start < 0.4:
            yield from self.lay_sheet()
            yield from self.wait(5)
            room.lux = rng.uniform(300, 900)
            yield from self.check("the light, over the sheet")
        else:
            yield from self.wait(3)
            room.lux = rng.uniform(300, 900)
            yield from self.wait(6)
            yield from self.throw("the bare table")
            yield from self.wait(rng.uniform(0, 3))
            yield from self.clear("the bare table")
            yield from self.lay_sheet()
            yield from self.check("the sheet")
        yield from self._among_dice("dusk", self._dusk())
        yield from self._among_dice("a lamp", self._lamp())
        yield from self._among_dice("a knock", self._knock())
        yield from self.act(self._table.move_cube("blue", "radar.3L", "radar.3M"))
        yield from self.check("a move", 2)

    def _among_dice(self, name: str, change: Script) -> Script:
        """They lie there through the change, or are thrown while the camera is putting it right."""
        if lying := self._rng.random() < 0.5:
            yield from self.throw(name)
        yield from change
        began = self.room.seconds
        if not lying:
            yield from self.wait(self._rng.uniform(0.5, 3))
            yield from self.throw(name)
        yield from self.check(name, began=began)
        yield from self.clear(name)

    def _dusk(self) -> Script:
        room, ticks = self.room, 12 * FPS
        dimming = (self._rng.uniform(50, 100) / room.lux) ** (1 / ticks)
        for tint in np.linspace(DAYLIGHT, DUSK, ticks).tolist():
            room.lux, room.tint = room.lux * dimming, tuple(tint)
            yield

    def _lamp(self) -> Script:
        self.room.lux *= self._rng.uniform(4, 14)
        self.room.tint, self.room.flicker = BULB, 0.3
        yield

    def _knock(self) -> Script:
        self.room.dioptres += self._rng.choice((-1, 1)) * self._rng.uniform(0.7, 1.4)
        yield from self.act(self._table.bump_camera(stay=True))

    def wait(self, seconds: float) -> Script:
        return iter([None] * round(seconds * FPS))

    def act(self, frames: Frames) -> Script:
        for self.room.picture, _ in frames:
            yield

    def lay_sheet(self) -> Script:
        self._table._things.rearrange(paper=self._paper)
        for cube in CUBES:
            self._table.put_cube(*cube)
        yield from self.act(self._table.wait(1 / FPS))

    def throw(self, name: str) -> Script:
        self._expect_throws(name, 0)
        faces = [(int(self._rng.integers(1, 7)), colour) for colour in ("white", "white", "red")]
        yield from self.act(self._table.throw(faces))

    def clear(self, name: str) -> Script:
        """And judge the throw."""
        self.record["throws"] += 1
        values = sorted(die.value for die in self._table.dice)
        for throw in self._thrown[:1]:
            self.record["asked"] += not throw.sure
            if throw.sure and sorted(die.value for die in throw.dice) != values:
                self.record["faults"].append(f"{name}: a throw was misread")
        self._expect_throws(name, 1)
        yield from self.act(self._table.clear())

    def check(self, name: str, seconds: float = ALLOWED, began: float | None = None) -> Script:
        """The box's own reading may be an old one, so the newest frame is also read afresh."""
        began, faults = began or self.room.seconds, self.record["faults"]
        yield from self.wait(began + seconds - self.room.seconds)
        frame = self._shot.frame if self._shot else np.zeros_like(self.room.picture)
        placement = find_sheet(frame)
        kept, fresh = self._is_right(self._sheet), self._is_right(placement and read_sheet(frame, placement))
        if kept:
            self.record["seconds"][name] = round(max(0, self._sure_since - began), 1)
        if not (kept and fresh):
            ideal = find_sheet(self.room.picture)
            readers = not self._is_right(ideal and read_sheet(self.room.picture, ideal))
            cause = "even before the camera" if readers else "in the picture" if kept else "in the box"
            faults.append(f"{name}: no sure sheet {cause}")
        if placement:
            places = self._rng.uniform((0, 0), placement.layout.page, (2000, 2))
            x, y = placement.to_frame(places).clip(0, np.subtract(self._mount.size, 1)).astype(int).T
            self.record["levels"][name] = level = int(np.percentile(frame[y, x, 1], 80))
            if level not in PAPER_LEVELS:
                faults.append(f"{name}: the paper is at {level}")

    def _expect_throws(self, name: str, count: int) -> None:
        if len(self._thrown) != count:
            self.record["faults"].append(
                f"{name}: a throw was {'lost' if len(self._thrown) < count else 'made up'}"
            )
        self._thrown.clear()

    def _is_right(self, sheet: SheetReading | None) -> bool:
        cubes = {(cube.colour, cube.space) for cube in self._table.cubes}
        return bool(sheet and sheet.sure and {(cube.colour, cube.space) for cube in sheet.cubes} == cubes)

    def _hear(self, message: object) -> None:
        if not isinstance(message, Sighting):
            return
        look = message.look
        if look.sheet or look.sheet_lost:
            if not self._is_right(self._sheet):
                self._sure_since = self.room.seconds
            self._sheet = look.sheet
        self._thrown += [look.throw] if look.throw else []

    def _open_camera(self) -> Camera:
        camera = self._open()
        capture = camera.capture

        def remembering() -> Shot:
            self._shot = capture()
            return self._shot

        camera.capture = remembering
        return camera

    def _mount_camera(self):
        """And take the sheet away. Returns its place."""
        things, mount = self._table._things, self._mount
        camera, paper = things.stage.camera, things.stage.paper
        fineness = min(mount.size[0] / mount.view_mm, camera.pixels_per_mm)
        things.die_size *= fineness / camera.pixels_per_mm
        camera = replace(camera, pixels_per_mm=fineness, lens=mount.height_mm / mount.view_mm)
        things.rearrange(camera, replace(paper, centre=(-2000, 0)))
        return paper
