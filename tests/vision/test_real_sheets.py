"""The sheet reader on other people's photographs, and on pictures that once misled it."""

import cv2
import pytest

from tableside_vision.read.sheet import find_sheet, read_sheet
from tools.sheet_photos import block_photos, form_photos

CUBES = {
    ("blue", "radar.7L"),
    ("blue", "time.2"),
    ("green", "enemy.H.2"),
    ("red", "left-arm.1"),
    ("red", "radar.3C"),
    ("red", "stance.squat"),
    ("yellow", "time.0"),
}


@pytest.fixture(scope="module")
def photos(shared):
    return list(block_photos(shared / "real-cubes"))


def read(shared, name):
    frame = cv2.imread(str(shared / "faults" / name))
    return read_sheet(frame, find_sheet(frame))


def test_painted_blocks_are_found_and_named(photos):
    blocks = [block for photo in photos for block in photo.blocks]
    assert sum(block.cube is not None for block in blocks) >= 0.99 * len(blocks)
    assert sum(block.is_named for block in blocks) >= 0.94 * len(blocks)
    assert not [cube for photo in photos for cube in photo.invented]


def test_half_the_photographs_are_sure_and_none_of_those_is_wrong(photos):
    sure = [photo for photo in photos if photo.sure]
    assert len(sure) >= len(photos) / 2
    assert [photo.name for photo in sure if not photo.right] == []


def test_a_washed_out_top_is_named_by_its_sides(photos):
    (photo,) = (it for it in photos if it.name.endswith("RGBImage56.jpg"))
    assert "white" in {block.by_its_top for block in photo.blocks}
    assert {block.cube.colour for block in photo.blocks} == {"yellow"}


def test_black_blocks_are_seldom_doubted(photos):
    black = [block for photo in photos for block in photo.blocks if block.paint == "black"]
    assert sum(not block.cube or block.cube.doubt for block in black) <= 1


@pytest.mark.parametrize("fineness", [None, 3, 2.5])
def test_marked_forms_are_read_at_any_sharpness_and_their_dots_are_no_dice(shared, fineness):
    forms = list(form_photos(shared / "real-pencil", fineness))
    assert sum(len(it.reading.filled ^ it.filled) for it in forms) <= 0.01 * sum(it.circles for it in forms)
    assert all(it.reading.filled == it.filled for it in forms if "adrian" in it.name)
    assert [it.reading.dice for it in forms] == [0] * len(forms)


@pytest.mark.parametrize("name", ["blank-scan-bw.png", "blank-scan-grey.jpg"])
def test_a_sharp_scan_of_a_blank_sheet_is_blank(shared, name):
    reading = read(shared, name)
    assert (reading.cubes, reading.filled, reading.unclear) == ((), frozenset(), frozenset())


@pytest.mark.parametrize("name", ["mirrored-sheet.jpg", "markers-clipped.jpg"])
def test_a_mirrored_or_clipped_sheet_is_read(shared, name):
    reading = read(shared, name)
    assert ({(cube.colour, cube.space) for cube in reading.cubes}, reading.sure_by_name) == (CUBES, True)


def test_red_ticks_fill_circles(shared):
    reading = read(shared, "red-ticks.jpg")
    assert (len(reading.filled), reading.unclear) == (18, frozenset())
