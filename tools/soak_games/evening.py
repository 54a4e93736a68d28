"""One refereed game, at a table that its number chooses."""

from collections import Counter
from itertools import pairwise
from pathlib import Path

import cv2
import numpy as np

from tableside_firmware.box.box import Box
from tableside_firmware.games import GAMES
from tableside_firmware.inputs import Input, Sighting
from tableside_firmware.sim.feed import Feed
from tableside_firmware.sim.simulated_game import SimulatedGame, Stuck
from tableside_firmware.storage.recording import StartUp
from tableside_firmware.storage.settings import Settings
from tableside_vision.dice import Frame
from tableside_vision.render.dice import Lamp
from tableside_vision.render.light import LIGHTS
from tableside_vision.render.styles import FIRST_TEST_SEED
from tableside_vision.render.table import SimulatedTable
from tableside_vision.render.things import Sheet
from tableside_vision.sheets.layout import Layout, layouts
from tableside_vision.sheets.raster import raster
from tools import habits
from tools.soak_games.hard_colours import LIKE_COLOURS, STYLES, glare_on_radar
from tools.soak_games.referee import Foul, Referee
from tools.soak_games.rule_book import rule_book
from tools.soak_games.tabletop import HabitualTabletop

GAME = GAMES["paper-mech"]
DESIGNERS_SHEET = Path(__file__).resolve().parents[3] / "shared" / "sheets" / "paper-mech-1.7.png"
CAMERA_SIZE, SMALL_SIZE = (1640, 1232), (1024, 768)
CLUMSINESS = 0.04


class Evening:
    """A tenth are at camera size, a quarter clumsy, and a third keep all twelve cubes.

    Half are on the designer's sheet, if it is there. Of every seven, three have glare and three have
    enemies in like colours, and two of those have both.
    """

    def __init__(self, number: int) -> None:
        rng = np.random.default_rng([FIRST_TEST_SEED, number])
        clumsy, cubes = number % 4 == 3, "all" if number % 3 == 2 else "radar"
        layout, picture = _sheet(designers=number // 4 % 2 == 1)
        glare = glare_on_radar(layout, number) if number % 7 in (1, 3, 6) else None
        colours = LIKE_COLOURS[number // 7 % len(LIKE_COLOURS)] if number % 7 in (3, 4, 6) else ()
        turn, scale = rng.choice((0, 180)) + rng.uniform(-4, 4), rng.uniform(0.9, 1)
        self.table = SimulatedTable(
            FIRST_TEST_SEED + number,
            CAMERA_SIZE if number % 10 == 9 else SMALL_SIZE,
            sheet=Sheet(layout, picture, turn, scale, cube_styles=STYLES, glare=glare),
            fps=habits.LEAST_FPS_TO_GATHER,
            light=LIGHTS[rng.choice(list(LIGHTS))],
            lamp=Lamp(rng.uniform(0, 360), rng.uniform(45, 85)),
            surface=str(rng.choice(("felt", "wood", "plain", "cloth"))),
            tilt=rng.uniform(0, 12),
        )
        self.box = Box(GAME, StartUp(GAME.name, {}, number, True, Settings.parse({"cubes": cubes})))
        self._misread_sheets: list[str] = []
        feed = Feed(self.table, self.box, self._handle)
        tabletop = HabitualTabletop(feed, layout, rng)
        self.simulated = SimulatedGame(self.box, feed.send, tabletop, number, CLUMSINESS * clumsy, colours)
        self.referee = Referee(self.simulated, self.box)
        self._about = {"game": number, "sheet": layout.name, "clumsy": clumsy, "cubes": cubes}
        self._about |= {"glare": bool(glare), "like colours": colours[1:3]}
        self._about["setting"] = [name for name, has in tabletop.setting.items() if has]

    def play(self) -> dict:
        """To the end, or until the box parts from the rules or the player is stuck."""
        fault = ""
        try:
            self.simulated.play(self.referee.check)
        except (Foul, Stuck) as error:
            fault = f"{type(error).__name__}: {error}"
        throws = [sorted(throw.dice) for throw in self.simulated.thrown]
        return self._about | {
            "fault": fault,
            "misreadings": self._misread_sheets + self.simulated.misreadings,
            "wave": self.referee.state.wave,
            "same again": sum(first == second for first, second in pairwise(throws)),
            "box": self.simulated.counts,
            "book": rule_book(self.referee.turns),
            "choices": self.referee.choices,
        }

    def _handle(self, happened: Input) -> None:
        """A sure reading with a cube in the wrong space counts even if it leads to nothing."""
        if isinstance(happened, Sighting) and (sheet := happened.look.sheet) and sheet.sure:
            read, true = (Counter(cube.space for cube in cubes) for cubes in (sheet.cubes, self.table.cubes))
            if read != true:
                words = f"at {happened.seconds:.1f} s was sure of {[*read - true]} for {[*true - read]}"
                self._misread_sheets.append(words)
        self.box.handle(happened)


def evening(number: int) -> dict:
    cv2.setNumThreads(1)
    return Evening(number).play()


def _sheet(designers: bool) -> tuple[Layout, Frame]:
    if designers and DESIGNERS_SHEET.exists():
        layout, print_ = layouts()["paper-mech-1.7"], cv2.imread(str(DESIGNERS_SHEET))
        margin = round((layout.page[1] * print_.shape[1] / layout.page[0] - print_.shape[0]) / 2)
        return layout, np.pad(print_, ((margin, margin), (0, 0), (0, 0)), constant_values=255)
    layout = GAME.sheet_layout({})
    assert layout
    return layout, raster(GAME.sheet({}), 5)
