"""Sheets as people print, mark and film them, and cubes as they come."""

from collections import Counter
from dataclasses import replace

import cv2
import numpy as np
import pytest

from tableside_firmware.camera.aim import view_of
from tableside_firmware.inputs import CameraRequest
from tableside_vision.read.area import Area
from tableside_vision.read.sheet import find_sheet, read_sheet
from tableside_vision.render import sheet_scene
from tableside_vision.render.light import LIGHTS
from tableside_vision.render.sheet_sketch import sketch
from tableside_vision.render.styles import FIRST_TEST_SEED
from tableside_vision.sheets.layout import layouts
from tools.sheet_renders import own_sheets, within_margin

CUBES = [("red", "radar.3C"), ("yellow", "radar.7L"), ("blue", "time.2"), ("black", "enemy.H.2")]


@pytest.fixture(scope="module")
def ours():
    return own_sheets()[0]


def scene(layout, page, **options):
    usual = {"cubes": CUBES, "filled": (), "light": LIGHTS["daylight"], "surface": "wood", "sloppy": 0}
    return sheet_scene.random_scene(FIRST_TEST_SEED, layout, page, (1280, 960), **usual | options)[0]


def read(frame):
    return read_sheet(frame, find_sheet(frame))


def assert_read_rightly(frame):
    reading = read(frame)
    assert (Counter((cube.colour, cube.space) for cube in reading.cubes), reading.sure) == (
        Counter(CUBES),
        True,
    )
    return reading


def test_a_mirrored_sheet_is_found_by_its_markers_and_aimed_at_as_a_plain_one_is(ours):
    frame = scene(*ours, tilt=0, turn=90)
    assert_read_rightly(cv2.flip(frame, 1))
    camera_request = CameraRequest("paper-mech", Area(), 50, "aim")
    assert view_of(None, cv2.flip(frame, 1), camera_request).hint == view_of(None, frame, camera_request).hint


def test_a_mirrored_sheet_is_found_by_its_lines():
    layout = layouts()["paper-mech-1.8"]
    assert assert_read_rightly(cv2.flip(scene(layout, sketch(layout)), 0)).sheet == layout.name


@pytest.mark.parametrize("clip", [0.6, 1.2])
def test_a_printer_may_clip_the_markers(ours, clip):
    layout, page = ours
    margin = min(marker.x for marker in layout.markers.values())
    clipped = within_margin(page, layout, margin + clip)
    assert assert_read_rightly(scene(layout, clipped)).sheet == layout.name


@pytest.mark.parametrize("width", [7, 12])
def test_cubes_may_be_small_or_large(ours, width):
    assert_read_rightly(scene(*ours, cube_width=width))


def test_glare_on_the_tops_changes_no_paints_name_and_puts_black_in_doubt(ours, mocker):
    mocker.patch.object(sheet_scene, "GLARE_REACH", 1e6)
    plain, glaring = (scene(*ours, glare=glare, tilt=20) for glare in (0, 1.5))
    assert cv2.absdiff(plain, glaring).max() > 120
    cubes = read(glaring).cubes
    named = {(cube.colour, cube.space) for cube in cubes}
    assert set(CUBES[:3]) < named
    assert all((cube.colour, cube.space) in CUBES or cube.odd_shade for cube in cubes)


def test_a_sharp_scan_has_only_the_circles_that_were_ticked():
    layout, fineness = layouts()["tableside-paper-mech-1.5-b"], 12
    page = cv2.resize(own_sheets()[0][1], None, fx=2, fy=2, interpolation=cv2.INTER_CUBIC)
    page = np.where(page > 160, 255, 0).astype(np.uint8)
    pens = {"torso.c1": (40, 40, 210), "legs.c2": (150, 60, 30), "enemy.M.c4": (30, 30, 30)}
    for name, ink in pens.items():
        x, y, radius = layout.circles[name]
        tick = (np.array([(-0.6, 0), (-0.2, 0.6), (1, -1)]) * radius + (x, y)) * fineness
        cv2.polylines(page, [tick.astype(np.int32)], False, ink, 5)
    reading = read(page)
    assert (reading.filled, reading.unclear) == (pens.keys(), frozenset())


def test_a_sheet_with_markers_is_found_though_its_lines_are_faint(ours):
    frame = scene(*ours, light=replace(LIGHTS["dim"], blur=1.7))
    placement = find_sheet(frame)
    assert (placement.layout, placement.seen < 0.75) == (ours[0], True)
