"""Which cubes may be of one paint."""

from itertools import combinations

import pytest

from tableside_firmware.match.cubes.paint import may_be_one_paint
from tableside_vision.cubes import Cube
from tableside_vision.render.styles import PLAIN_STYLES
from tests.firmware.lit_tabletop import cube_in_glare
from tools.sheet_photos import block_photos

PAINTS = [*PLAIN_STYLES, "dark red"]


@pytest.mark.parametrize("paint", PAINTS)
@pytest.mark.parametrize("glare", [0.05, 0.2])
def test_a_paint_with_glare_on_it_may_be_the_same_paint(paint, glare):
    clear, washed = cube_in_glare(paint, 0), cube_in_glare(paint, glare)
    assert may_be_one_paint(clear, washed)
    assert may_be_one_paint(washed, clear)


def test_different_paints_stay_different():
    pairs = combinations(PAINTS, 2)
    assert [pair for pair in pairs if may_be_one_paint(*(cube_in_glare(it, 0) for it in pair))] == []


@pytest.mark.parametrize("glare", [0.1, 0.2, 0.4])
def test_glare_does_not_make_a_dark_red_pass_for_red(glare):
    assert not may_be_one_paint(cube_in_glare("red", 0), cube_in_glare("dark red", glare))


def test_cubes_with_no_body_are_compared_by_name():
    assert may_be_one_paint(Cube("red", None), Cube("red", None, body=(38, 32, 190)))
    assert not may_be_one_paint(Cube("red", None), Cube("blue", None))


def test_pairs_of_blocks_in_real_photographs(shared):
    photos = list(block_photos(shared / "real-cubes"))
    same, different = (
        [may_be_one_paint(*pair) for photo in photos for pair in photo.pairs(of_one_paint)]
        for of_one_paint in (True, False)
    )
    assert min(len(same), len(different)) > 800
    assert same.count(False) <= 0.025 * len(same)
    assert different.count(True) <= 0.01 * len(different)
