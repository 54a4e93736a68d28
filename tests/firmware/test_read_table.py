"""`tableside read table`, on the sheet that `tableside sheet` prints."""

import json

import cv2
import pytest

from tableside_firmware.games.paper_mech.sheet import layout_for, picture
from tableside_vision.render.light import LIGHTS
from tableside_vision.render.sheet_scene import random_scene
from tableside_vision.render.styles import FIRST_TEST_SEED
from tests.firmware.seat import tableside

CUBES = [("blue", "radar.3L"), ("red", "time.4")]


@pytest.fixture(scope="module")
def photo(tmp_path_factory):
    options = {"cubes": CUBES, "filled": ["left-arm.c4"], "light": LIGHTS["daylight"], "surface": "wood"}
    frame, truth = random_scene(
        FIRST_TEST_SEED, layout_for({}), picture({}, 4), (1280, 960), sloppy=0, **options
    )
    cv2.imwrite(str(path := tmp_path_factory.mktemp("photos") / "table.jpg"), frame)
    cv2.imwrite(str(path.with_stem("corner")), frame[:120, :120])
    return path, truth


def test_a_line_for_each_picture(photo, tmp_path):
    path, truth = photo
    files = path, tmp_path / "missing.jpg", path.with_stem("corner")
    run = tableside("read", "table", *files, "--json", "--annotate", tmp_path)
    read, refused, bare = map(json.loads, run.stdout.splitlines())
    assert (run.returncode, set(refused)) == (2, {"file", "error"})
    assert (read["file"], read["sheet"], read["filled"]) == (str(path), layout_for({}).name, ["left-arm.c4"])
    assert [(cube["colour"], cube["space"]) for cube in read["cubes"]] == CUBES
    assert sorted(die["value"] for die in read["dice"]) == sorted(die.value for die in truth.dice)
    assert (bare["sheet"], bare["sure"], bare["cubes"], bare["filled"]) == (None, False, [], [])
    assert cv2.imread(str(tmp_path / "table.jpg")).shape == (960, 1280, 3)


def test_people_get_the_cubes_by_colour(photo):
    lines = tableside("read", "table", photo[0], "--sheet", layout_for({}).name).stdout.splitlines()
    assert [line.split() for line in lines[1:3]] == [
        ["blue", "cubes", "radar.3L"],
        ["red", "cubes", "time.4"],
    ]


def test_an_unknown_sheet_is_refused_with_the_known_ones(photo):
    run = tableside("read", "table", photo[0], "--sheet", "paper-mech-9")
    assert (run.returncode, run.stdout) == (2, "")
    assert "paper-mech-1.7" in run.stderr
