"""Our first sheets, which have a dice strip. They are no longer drawn, but players have them on paper."""

from hashlib import sha256
from importlib.resources import files
from pathlib import Path

import cv2
import pytest

from tableside_firmware.games import GAMES
from tableside_vision.read.sheet import find_sheet, read_sheet
from tableside_vision.render.light import LIGHTS
from tableside_vision.render.sheet_scene import random_scene
from tableside_vision.render.styles import FIRST_TEST_SEED
from tableside_vision.sheets.layout import layouts

SAMPLES = Path(__file__).parents[1] / "samples"
GAME = GAMES["paper-mech"]
CUBES = [("blue", "radar.7L"), ("green", "enemy.H.2"), ("red", "left-arm.1"), ("yellow", "time.2")]
FILLED = {"enemy.M.c7", "left-shoulder.c4"}
RELEASED = {
    "1.5": "770fb5103f668ed614ef33787abcc60e0375f0dcb2867748dcda45f872382afa",
    "1.6": "8fef78c0a6367bf4ef119fc5e9ee0ac824809a94567a63882edf3e83dcd59d93",
}
each_edition = pytest.mark.parametrize("edition", RELEASED)


@each_edition
def test_its_layout_is_as_released(edition):
    file = files("tableside_vision.sheets") / "layouts" / f"tableside-paper-mech-{edition}.toml"
    assert sha256(file.read_bytes()).hexdigest() == RELEASED[edition]


@each_edition
def test_it_is_found_read_and_played_on(edition):
    name = f"tableside-paper-mech-{edition}"
    page = cv2.imread(str(SAMPLES / f"{name}.png"))
    options = {"cubes": CUBES, "filled": FILLED, "light": LIGHTS["daylight"], "surface": "wood", "sloppy": 0}
    frame, _ = random_scene(FIRST_TEST_SEED, layouts()[name], page, **options)
    placement = find_sheet(frame)
    reading = read_sheet(frame, placement)
    assert (reading.sheet, reading.filled) == (name, FILLED)
    assert sorted((cube.colour, cube.space) for cube in reading.cubes) == CUBES

    state = GAME.rules.start(GAME.setup_for_sheet({}, placement.layout))
    assert (state.edition.name, GAME.wrong_sheet(state, placement.layout)) == (edition, "")
