"""One refereed game, at a table that its number chooses."""

from pathlib import Path

import cv2
import numpy as np

from tableside_firmware.core.recording import Opening
from tableside_firmware.core.settings import Settings
from tableside_firmware.games import GAMES
from tableside_firmware.pages.box import Box
from tableside_firmware.sim.sitting import Sitting, Stuck
from tableside_firmware.sim.tabletops import FilmedTabletop
from tableside_vision.dice import Frame
from tableside_vision.render.dice import Lamp
from tableside_vision.render.light import LIGHTS
from tableside_vision.render.styles import FIRST_TEST_SEED
from tableside_vision.render.table import SimulatedTable
from tableside_vision.render.things import Sheet
from tableside_vision.sheets.layout import Layout, layouts
from tableside_vision.sheets.raster import raster
from tools.soak_games.referee import Foul, Referee
from tools.soak_games.rule_book import rule_book

GAME = GAMES["paper-mech"]
DESIGNERS_SHEET = Path(__file__).resolve().parents[3] / "shared" / "sheets" / "paper-mech-1.7.png"
CAMERA_SIZE, SMALL_SIZE = (1640, 1232), (1024, 768)
CLUMSINESS = 0.04


def evening(number: int) -> dict:
    """A tenth are at camera size and a quarter clumsy; half are on the designer's sheet, if it is there."""
    cv2.setNumThreads(1)
    rng, clumsy = np.random.default_rng([FIRST_TEST_SEED, number]), number % 4 == 3
    layout, picture = _sheet(designers=number // 4 % 2 == 1)
    table = SimulatedTable(
        FIRST_TEST_SEED + number,
        CAMERA_SIZE if number % 10 == 9 else SMALL_SIZE,
        sheet=Sheet(layout, picture, rng.choice((0, 180)) + rng.uniform(-4, 4), rng.uniform(0.9, 1)),
        fps=5,
        light=LIGHTS[rng.choice(list(LIGHTS))],
        lamp=Lamp(rng.uniform(0, 360), rng.uniform(45, 85)),
        surface=str(rng.choice(("felt", "wood", "plain", "cloth"))),
        tilt=rng.uniform(0, 12),
    )
    box = Box(GAME, Opening(GAME.name, {}, number, True, Settings.parse({})))
    tabletop = FilmedTabletop(table, layout, box.handle)
    sitting = Sitting(box, box.handle, tabletop, number, CLUMSINESS * clumsy)
    referee, fault = Referee(sitting, box), ""
    try:
        sitting.play(referee.check)
    except (Foul, Stuck) as error:
        fault = f"{type(error).__name__}: {error}"
    return {
        "game": number,
        "sheet": layout.name,
        "clumsy": clumsy,
        "fault": fault,
        "wave": referee.state.wave,
        "box": sitting.counts,
        "book": rule_book(referee.turns),
        "choices": referee.choices,
    }


def _sheet(designers: bool) -> tuple[Layout, Frame]:
    if designers and DESIGNERS_SHEET.exists():
        layout, print_ = layouts()["paper-mech-1.7"], cv2.imread(str(DESIGNERS_SHEET))
        margin = round((layout.page[1] * print_.shape[1] / layout.page[0] - print_.shape[0]) / 2)
        return layout, np.pad(print_, ((margin, margin), (0, 0), (0, 0)), constant_values=255)
    layout = GAME.sheet_layout({})
    assert layout
    return layout, raster(GAME.sheet({}), 5)
