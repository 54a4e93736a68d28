"""Finding sheets, and reading the cubes and pencil marks on them."""

import json
from collections import Counter
from dataclasses import replace

import cv2
import numpy as np
import pytest

from tableside_vision.read.sheet import cube_maps, dice_beside, find_sheet, follow_sheet, read_sheet
from tableside_vision.read.sheet import reading as reading_module
from tableside_vision.read.sheet.colours import name_colour
from tableside_vision.read.sheet.pieces import find_pieces
from tableside_vision.read.sheet.reading import reading_of
from tableside_vision.read.sheet.spaces import space_of
from tableside_vision.read.table.sheet import KnownSheet
from tableside_vision.render.light import LIGHTS
from tableside_vision.render.sheet_scene import random_scene
from tableside_vision.render.sheet_sketch import sketch
from tableside_vision.render.styles import FIRST_TEST_SEED
from tableside_vision.render.surfaces import draw_surface
from tableside_vision.render.table import SimulatedTable
from tableside_vision.render.things import Sheet
from tableside_vision.sheets.layout import Layout, Rectangle, layouts

SIZE = (1280, 960)
CUBES = [
    ("red", "radar.3C"),
    ("blue", "radar.7L"),
    ("blue", "time.2"),
    ("yellow", "time.2"),
    ("black", "enemy.H.2"),
    ("white", "left-arm.1"),
    ("green", "stance.squat"),
]
FILLED = {"left-shoulder.c4", "right-arm.c1", "enemy.M.c7"}


def scene(name, **options):
    layout = layouts()[name]
    usual = {"cubes": CUBES, "filled": FILLED, "light": LIGHTS["daylight"], "surface": "wood", "sloppy": 0}
    return random_scene(FIRST_TEST_SEED, layout, sketch(layout), SIZE, **usual | options)


def cubes_of(reading):
    return Counter((cube.colour, cube.space) for cube in reading.cubes)


def moved(frame, placement, by):
    """The frame, with the sheet this many millimetres further right and down its own page."""
    start, end = placement.to_frame([(100, 150), np.add((100, 150), by)])
    shift = (end - start).round().astype(int)
    return np.roll(frame, shift[::-1], (0, 1)), shift


def painted(frame, placement, area, colour):
    return cv2.fillPoly(frame.copy(), [placement.to_frame(area.corners).astype(np.int32)], colour)


@pytest.fixture(scope="module")
def table():
    frame, truth = scene("paper-mech-1.7", tilt=20, turn=131)
    return frame, find_sheet(frame), truth


@pytest.fixture(scope="module")
def own_table():
    return scene("tableside-paper-mech-1.6", tilt=10, turn=265, dice_on_sheet=1)


def test_a_turned_and_tilted_sheet_is_found_and_read(table):
    frame, placement, truth = table
    reading = read_sheet(frame, placement)
    assert (reading.sheet, reading.sure, reading.dice) == ("paper-mech-1.7", True, 0)
    assert (cubes_of(reading), reading.filled) == (Counter(CUBES), FILLED)
    corners = truth.stage.pixels(Rectangle(0, 0, 210, 297).corners)
    assert np.allclose(reading.corners, corners, atol=placement.pixels_per_mm)


def test_after_a_move_only_the_changes_are_looked_at_and_a_white_cube_is_one(mocker):
    layout = layouts()["paper-mech-1.7"]
    table = SimulatedTable(FIRST_TEST_SEED, (1024, 768), sheet=Sheet(layout, sketch(layout)), fps=5)
    for cube in CUBES:
        table.put_cube(*cube)
    before, _ = next(table.wait(1))
    *_, (after, _) = table.move_cube("white", "left-arm.1", "time.6")
    placement = find_sheet(before)
    earlier, network = find_pieces(before, placement).cube_maps, mocker.spy(cube_maps, "run")
    reading = reading_of(after, placement, find_pieces(after, placement, earlier))
    assert sum(call.args[1][0, 0].size for call in network.call_args_list) < earlier.picture[..., 0].size / 3
    assert cubes_of(reading) == Counter([*CUBES[:5], ("white", "time.6"), CUBES[6]])


def test_what_has_changed_is_read_afresh_and_the_rest_is_kept(mocker):
    layout = layouts()["paper-mech-1.7"]
    table = SimulatedTable(FIRST_TEST_SEED, (1280, 960), sheet=Sheet(layout, sketch(layout)), fps=5)
    for cube in CUBES:
        table.put_cube(*cube)
    frame, _ = next(table.wait(1))
    before = KnownSheet.read(frame, placement := find_sheet(frame))
    red = next(cube for cube in before.reading.cubes if cube.colour == "red")
    patch = frame[red.y - 25 : red.y + 25, red.x - 25 : red.x + 25]
    patch[patch[..., 2] > 1.8 * patch[..., 1]] = (40, 140, 30)
    centre = placement.to_frame(layout.circles["legs.c1"][:2])[0].round().astype(int).tolist()
    cv2.circle(frame, centre, round(1.3 * placement.pixels_per_mm), (70, 70, 70), -1)
    paints = mocker.spy(reading_module, "paint_of")
    after = KnownSheet.read(frame, placement, before).reading
    assert paints.call_count < len(CUBES)
    assert ("green", red.space) in cubes_of(after)
    assert (cubes_of(after), after.filled) == (cubes_of(read_sheet(frame, placement)), {"legs.c1"})


def test_a_cube_that_fades_in_is_seen_in_the_end(table):
    frame, placement, _ = table
    bare = painted(frame, placement, placement.layout.boxes["time.2"], (200, 200, 200))
    found_pieces = find_pieces(bare, placement)
    for share in np.linspace(0, 1, 40):
        found_pieces = find_pieces(
            cv2.addWeighted(frame, share, bare, 1 - share, 0), placement, found_pieces.cube_maps
        )
    assert cubes_of(reading_of(frame, placement, found_pieces)) == Counter(CUBES)


def test_places_go_to_the_frame_and_back(table):
    _, placement, truth = table
    centres = [box.centre for box in placement.layout.boxes.values()]
    assert np.allclose(placement.to_sheet(truth.stage.pixels(centres)), centres, atol=0.4)
    assert np.allclose(placement.to_sheet(placement.to_frame(centres)), centres, atol=0.01)


def test_bodies_are_alike_under_another_lamp(table):
    frame, placement, _ = table
    warm = (frame * (0.5, 0.7, 0.9)).astype(np.uint8)
    before, after = ([cube.body for cube in read_sheet(it, placement).cubes] for it in (frame, warm))
    assert np.allclose(before, after, atol=8)


@pytest.mark.slow
def test_one_sheet_is_not_taken_for_another(table):
    assert find_sheet(table[0], [layouts()["paper-mech-1.8"]]) is None


@pytest.mark.parametrize("size", [(1, 1), (3000, 2), (640, 480)])
def test_a_bare_table_has_no_sheet(size):
    cloth = draw_surface("pattern", 640, 480, np.random.default_rng(FIRST_TEST_SEED))
    assert find_sheet(cv2.resize(cloth, size)) is None


@pytest.mark.parametrize("nudge", [(0, 0), (0.6, 0.4), (4, -3)])
def test_a_nudged_sheet_is_followed(table, nudge):
    frame, shift = moved(*table[:2], nudge)
    assert np.allclose(follow_sheet(frame, table[1]).corners, table[1].corners + shift, atol=2)


def test_a_sheet_moved_by_a_row_is_neither_followed_nor_trusted(table):
    frame, _ = moved(*table[:2], (0, 19.7))
    assert follow_sheet(frame, table[1]) is None
    assert not read_sheet(frame, table[1]).sure


@pytest.mark.parametrize("colour", [(110, 140, 200), (25, 25, 25), None], ids=["hand", "sleeve", "paper"])
def test_a_covered_sheet_is_followed_but_not_trusted(table, colour):
    frame, placement, _ = table
    x, y = placement.to_frame((170, 190))[0].astype(int)
    covered = painted(frame, placement, Rectangle(140, 200, 60, 80), colour or frame[y, x].tolist())
    assert not read_sheet(covered, follow_sheet(covered, placement)).sure


def test_a_pencil_hides_only_the_circles_under_it(table):
    frame, placement, _ = table
    reading = read_sheet(painted(frame, placement, Rectangle(176, 190, 7, 130), (40, 150, 190)), placement)
    assert (reading.sure, cubes_of(reading)) == (True, Counter(CUBES))
    assert "right-arm.c1" in reading.unclear
    assert reading.filled == FILLED - {"right-arm.c1"}


def test_a_sheet_partly_out_of_view_is_not_trusted(table):
    frame, placement, _ = table
    edge = placement.to_frame([box.centre for box in placement.layout.boxes.values()])[:, 1].max()
    assert not read_sheet(frame[: int(edge) - 10], placement).sure


def test_a_marked_sheet_is_found_with_a_marker_covered(own_table):
    frame, truth = own_table
    marker = layouts()["tableside-paper-mech-1.6"].markers[5]
    frame = cv2.fillPoly(frame.copy(), [truth.stage.pixels(marker.corners).astype(np.int32)], (200, 200, 200))
    reading = read_sheet(frame, find_sheet(frame))
    assert (reading.sheet, cubes_of(reading), reading.dice) == ("tableside-paper-mech-1.6", Counter(CUBES), 1)


def test_the_dice_area_holds_no_cubes(own_table):
    frame, placement = own_table[0], find_sheet(own_table[0])
    layout = replace(placement.layout, dice_area=placement.layout.boxes["time.2"])
    assert "time.2" not in [cube.space for cube in read_sheet(frame, replace(placement, layout=layout)).cubes]


def test_only_dice_off_the_sheet_are_listed(own_table):
    frame, truth = own_table
    assert Counter(die.value for die in dice_beside(frame, find_sheet(frame)).dice) == Counter(
        die.value for die in truth.dice[1:]
    )


def test_another_game_can_bring_a_sheet():
    rng, boxes = np.random.default_rng(FIRST_TEST_SEED), {}
    for row in range(6):
        edges = 15 + np.cumsum(rng.uniform(16, 36, 8))
        boxes |= {
            f"{row}.{n}": Rectangle(edges[n], 15 + 30 * row, edges[n + 1] - edges[n], 22) for n in range(7)
        }
    layout, cubes = Layout("grid", "grid", "1", (297, 210), {}, boxes, {}, {}, None), [("red", "2.3")]
    frame, _ = random_scene(
        FIRST_TEST_SEED, layout, sketch(layout), SIZE, cubes=cubes, light=LIGHTS["daylight"]
    )
    assert cubes_of(read_sheet(frame, find_sheet(frame, [layout]))) == Counter(cubes)


@pytest.mark.parametrize(
    ("foot", "answer"),
    [
        ((15, 204), ("left-shoulder.1", False)),
        ((20.5, 204), ("left-shoulder.1", False)),
        ((23, 204), (None, False)),
        ((15, 209.6), ("left-shoulder.2", False)),
        ((25.2, 145), ("time.0", True)),
        ((66, 65), ("radar.3C", False)),
    ],
)
def test_a_cube_may_overhang_its_box(foot, answer):
    assert space_of(layouts()["paper-mech-1.7"], np.array(foot)) == answer


@pytest.mark.parametrize(
    ("body", "answer"),
    [
        ((200, 228, 238), ("white", False)),
        ((48, 40, 36), ("black", False)),
        ((40, 125, 235), ("orange", False)),
        ((40, 163, 235), ("yellow", True)),
        ((40, 70, 110), ("other", False)),
    ],
)
def test_a_colour_between_two_names_is_an_odd_shade(body, answer):
    assert name_colour(body) == answer


@pytest.mark.parametrize("number", [2, 13, 26, 38, 46, 50])
def test_table_frames_with_black_cubes_white_cubes_and_hard_shadows(shared, number):
    label = json.loads((shared / "table-frames" / "labels.json").read_text())[number - 1]
    frame = cv2.imread(str(shared / "table-frames" / label["file"]))
    reading = read_sheet(frame, find_sheet(frame))
    assert reading.sheet == label["sheet"]
    assert cubes_of(reading) == Counter((cube["colour"], cube["space"]) for cube in label["cubes"])
    assert reading.filled == set(label["filled"])


@pytest.mark.parametrize("number", [15, 32, 33])
def test_a_sheet_in_plain_view_is_fitted_to_its_corners_and_trusted(shared, number):
    frame = cv2.imread(str(shared / "table-frames" / f"frame-{number:04}.jpg"))
    assert read_sheet(frame, find_sheet(frame)).sure
