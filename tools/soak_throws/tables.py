"""The table, dice and light of a sitting."""

import numpy as np

from tableside_firmware.games import DEFAULT_GAME
from tableside_vision.render.dice import Lamp
from tableside_vision.render.light import random_light
from tableside_vision.render.styles import FIRST_TEST_SEED, PLAIN_STYLES, RESERVED_STYLES, DieStyle, from_hsv
from tableside_vision.render.table import SimulatedTable
from tableside_vision.render.things import Sheet
from tableside_vision.sheets.raster import raster
from tools import habits

CAMERA_SIZE, SHEET_SIZE, SMALL_SIZE = (1640, 1232), (1024, 768), (640, 480)
SURFACES = ("tray", "tray", "felt", "wood", "wood", "paper", "plain", "cloth", "print")
RATES = (3, 5, 5, 10, 10, 10, 10, 15, 30)
WITH_SHEET = 0.3
CUBES = (("blue", "radar.3L"), ("orange", "left-arm.1"), ("orange", "stance.stand"))


def random_styles(rng: np.random.Generator) -> dict[str, DieStyle]:
    makes = {style.colour: style for style in rng.permutation(np.array([*RESERVED_STYLES.values()]))}
    return PLAIN_STYLES | {colour: style for colour, style in makes.items() if rng.random() < 0.6}


def random_table(
    number: int, styles: dict[str, DieStyle], rng: np.random.Generator
) -> tuple[SimulatedTable, dict[str, object]]:
    """And its setting, for the report. A tenth are at camera size."""
    sheet = _sheet(rng) if rng.random() < WITH_SHEET else None
    size = CAMERA_SIZE if number % 10 == 9 else SHEET_SIZE if sheet else SMALL_SIZE
    surface, fps = str(rng.choice(SURFACES)), int(rng.choice(RATES))
    die_size = rng.uniform(54, 90) if size == CAMERA_SIZE else rng.uniform(30, 52)
    table = SimulatedTable(
        FIRST_TEST_SEED + number,
        size,
        sheet=sheet,
        surface=surface,
        light=random_light(rng),
        lamp=Lamp(rng.uniform(0, 360), rng.uniform(40, 85), rng.uniform(0.35, 0.8), rng.uniform(0.05, 0.3)),
        styles=styles,
        die_size=None if sheet else die_size,
        skin=from_hsv(rng.uniform(14, 28), rng.uniform(0.25, 0.6), rng.uniform(0.35, 0.92)),
        fps=fps,
        dropped=rng.choice((0, 0, 0.1)),
        touching=0.1,
    )
    if sheet:
        table.die_size *= rng.uniform(12, 16) / 14
        for cube in CUBES:
            table.put_cube(*cube)
    setting = {"surface": surface, "fps": fps, "width": size[0], "sheet": bool(sheet)}
    return table, setting | habits.set_up(table, rng)


def _sheet(rng: np.random.Generator) -> Sheet:
    picture, turn = raster(DEFAULT_GAME.sheet({}), 5), rng.choice((0, 180)) + rng.uniform(-4, 4)
    return Sheet(DEFAULT_GAME.sheet_layout({}), picture, turn)
