"""Our own play sheet: what it says, and what the camera needs of it."""

from functools import cache
from itertools import combinations

import cv2
import numpy as np
import pytest

from tableside_firmware.games.paper_mech.sheet import draw, layout_for, picture
from tableside_rules.paper_mech.loadout import weapons_for
from tableside_rules.paper_mech.tables import EDITION_1_6, EDITIONS, MOUNTS
from tableside_vision import read_dice
from tableside_vision.sheets.layout import Rectangle, layouts

SCALE, CUBE = 4, 8
FITTING = [weapons_for(mount, EDITIONS["1.5"]) for mount in MOUNTS]
EVERY_WEAPON_ON_EVERY_MOUNT = [
    {"loadout": ",".join([*(weapons[turn % len(weapons)] for weapons in FITTING), "5,3"])}
    for turn in range(max(map(len, FITTING)))
]
both_editions = pytest.mark.parametrize("edition", ["1.5", "1.6"])


@cache
def printed(edition):
    return layout_for({"edition": edition}), picture({"edition": edition}, SCALE)


def grown(box, by):
    return Rectangle(box.x - by, box.y - by, box.width + 2 * by, box.height + 2 * by)


def pixels(box):
    x, y, width, height = (value * SCALE for value in box)
    return np.s_[round(y) : round(y + height), round(x) : round(x + width)]


def overlap(a, b):
    return a.x < b.x + b.width and b.x < a.x + a.width and a.y < b.y + b.height and b.y < a.y + a.height


def lettering(sheet, box):
    return " ".join(label.text for label in sheet.labels if box.holds(*label.extent.centre))


def beside(sheet, layout, action):
    return lettering(sheet, layout.boxes[action]._replace(width=46))


def collisions(sheet):
    """Lettering that touches other lettering or a line."""
    fine = 10
    lines = np.zeros([round(side * fine) for side in sheet.size[::-1]], np.uint8)
    for shape in sheet.shapes:
        if shape.ink is not None:
            cv2.polylines(lines, [np.int32(np.array(shape.points) * fine)], shape.closed, 1)
    boxes = [(label.text, grown(label.extent, 0.1)) for label in sheet.labels]
    found = [(a, b) for (a, one), (b, other) in combinations(boxes, 2) if overlap(one, other)]
    for text, box in boxes:
        x, y, width, height = (round(value * fine) for value in grown(box, 0.2))
        if lines[y : y + height, x : x + width].any():
            found.append(text)
    return found


@pytest.mark.parametrize("setup", [{"edition": "1.6"}, *EVERY_WEAPON_ON_EVERY_MOUNT], ids=str)
def test_no_lettering_overflows(setup):
    sheet, layout = draw(setup), layout_for(setup)
    assert collisions(sheet) == []
    for mount in ("left-arm", "right-arm", "legs"):  # a third line of small print would fall below these
        last = layout.boxes[f"{mount}.{4 if mount == 'legs' else 3}"]
        assert not lettering(sheet, Rectangle(last.x, 272, 46, 7))


def test_overflow_would_be_noticed():
    sheet = draw({})
    sheet.text("Much too long a name for any weapon", layout_for({}).boxes["legs.1"].centre, 3)
    assert {type(each) for each in collisions(sheet)} == {str, tuple}


def test_the_load_out_is_filled_in_with_its_penalty():
    setup = {"loadout": "Mortar, PPC, tower shield, fist, 4, 3"}
    sheet, layout = draw(setup), layout_for(setup)
    assert beside(sheet, layout, "left-shoulder.3") == "Carpet Bomb T 7 P 5 M 5 6"
    assert beside(sheet, layout, "right-shoulder.1") == "Single Shot T 5 P 4 L 1 2"
    assert beside(sheet, layout, "left-arm.2") == "Guard T 3 3 4"
    assert beside(sheet, layout, "legs.3") == "Walk Forwards free T 3 3"
    assert "Total 15 W · every T includes +2 4" in lettering(sheet, layout.boxes["torso"])
    said = [label.text for label in sheet.labels]
    assert {"Area.", "Kickback.", "Wall.", "Combo.", "Left arm · 4 W · arc 8-5"} <= set(said)
    assert any("Chris Alton" in text for text in said)


@pytest.mark.parametrize(
    ("edition", "action", "row"),
    [
        ("1.5", "enemy.H.2", "Rockets on 4-6 T 4 P 4 M"),
        ("1.5", "right-arm.1", "Punch T 2 P 2 C 1 2"),
        ("1.6", "enemy.H.1", "Missiles Recoil T 4 P 4 M"),
        ("1.6", "enemy.J.1", "Bombs flies across T 1 P 6 C"),
        ("1.6", "right-arm.1", "Punch T 2 P 3 C 1 2"),
    ],
)
def test_each_edition_has_its_own_figures(edition, action, row):
    assert beside(draw({"edition": edition}), layout_for({"edition": edition}), action) == row


@pytest.mark.parametrize(("edition", "original"), [(EDITIONS["1.5"], "1.7"), (EDITION_1_6, "1.8")])
def test_it_has_the_spaces_and_circles_of_the_designers_sheet(edition, original):
    ours, his = layout_for({"edition": edition.name}), layouts()[f"paper-mech-{original}"]
    assert set(ours.boxes) == {name for name in his.boxes if not name.endswith(".armour")}
    assert set(ours.circles) == set(his.circles)
    assert ours.dials["radar"].sectors == his.dials["radar"].sectors
    assert ours.dials["radar"].rings["C"].across > 1.25 * his.dials["radar"].rings["C"].across
    for code, kind in edition.enemies.items():
        circles = [circle for name, circle in ours.circles.items() if name.startswith(f"enemy.{code}.")]
        for number, row in enumerate(kind.rows, 1):
            box = ours.boxes[f"enemy.{code}.{number}"]
            assert sum(box.y < circle.y < box.y + box.height for circle in circles) == row.circles


@both_editions
def test_cubes_and_pencil_have_room(edition):
    layout, _ = printed(edition)
    assert min(min(box[2:]) for box in layout.boxes.values()) >= 9
    assert not any(overlap(grown(a, 0.49), grown(b, 0.49)) for a, b in combinations(layout.boxes.values(), 2))
    assert all(min(layout.boxes[f"time.{time}"][2:]) > 2 * CUBE for time in range(8))
    assert min(circle.radius for circle in layout.circles.values()) >= 1.8


@both_editions
def test_spaces_are_pale_and_circles_blank(edition):
    layout, page = printed(edition)
    assert page.shape == (279 * SCALE, 210 * SCALE, 3)
    for name, box in layout.boxes.items():
        assert name == "torso" or page[pixels(grown(box, -0.6))].min() > 200, name
        assert page[pixels(grown(box, 0.3))].min() < 170, name
    for name, (x, y, radius) in layout.circles.items():
        square = grown(Rectangle(x, y, 0, 0), radius)
        assert page[pixels(grown(square, -0.45 * radius))].min() > 250, name
        assert page[pixels(square)].min() < 128, name


@both_editions
def test_only_the_markers_are_dark_at_the_size_of_a_cube(edition):
    layout, page = printed(edition)
    page = page.copy()
    assert (page == page[..., :1]).all()
    for marker in layout.markers.values():
        page[pixels(grown(marker, 0.3))] = 255
        assert page[pixels(grown(marker, marker.width / 6))].min() == 255
    assert cv2.blur(page, (CUBE * SCALE, CUBE * SCALE)).min() > 128


@both_editions
def test_it_is_cheap_in_ink_and_inside_the_margins(edition):
    _, page = printed(edition)
    page = page.copy()
    assert 1 - page.mean() / 255 < 0.1
    page[pixels(Rectangle(6, 6, 198, 267))] = 255
    assert page.min() == 255


@both_editions
def test_the_dice_area_holds_nothing_like_a_die(edition):
    layout, page = printed(edition)
    area = layout.dice_area
    assert area.x + area.width == layout.page[0]
    assert all(area.x - circle.x > 15 for circle in layout.circles.values())
    assert not read_dice(np.ascontiguousarray(page[pixels(area)])).dice


def test_the_markers_tell_the_editions_apart_at_the_cameras_coarsest():
    detector = cv2.aruco.ArucoDetector(cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50))
    seen = []
    for layout, page in map(printed, ("1.5", "1.6")):
        coarse = cv2.resize(page, None, fx=2 / SCALE, fy=2 / SCALE, interpolation=cv2.INTER_AREA)
        seen += (numbers := sorted(detector.detectMarkers(coarse)[1].ravel()))
        assert numbers == sorted(layout.markers)
    assert len(set(seen)) == 8
