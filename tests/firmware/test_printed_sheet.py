"""Our own play sheet: what it says, and what the camera needs of it."""

import math
from functools import cache
from itertools import combinations, pairwise, permutations

import cv2
import numpy as np
import pytest

from tableside_firmware.games import GAMES
from tableside_firmware.games.paper_mech.names import BRIEF_LOCATIONS, SHORT_LOCATIONS
from tableside_firmware.games.paper_mech.sheet import draw, layout_for, picture
from tableside_firmware.printing.style import BOLD_LINE
from tableside_firmware.storage.content import with_content
from tableside_rules.paper_mech.loadout import weapons_for
from tableside_rules.paper_mech.radar import SPACES
from tableside_rules.paper_mech.tables import EDITION_1_6, EDITIONS, MOUNTS
from tableside_vision.read.sheet import find_sheet, read_sheet
from tableside_vision.read.sheet.lines import probes
from tableside_vision.render.light import LIGHTS
from tableside_vision.render.sheet_scene import random_scene
from tableside_vision.render.styles import FIRST_TEST_SEED
from tableside_vision.sheets.layout import Rectangle, layouts

SCALE, CUBE = 4, 8
FITTING = [weapons_for(mount, EDITIONS["1.5"]) for mount in MOUNTS]
EVERY_WEAPON_ON_EVERY_MOUNT = [
    {"loadout": ",".join([*(weapons[turn % len(weapons)] for weapons in FITTING), "5,3"])}
    for turn in range(max(map(len, FITTING)))
]
LONG_NAMES = """
[enemies.H]
name = "Warhammerman"
[enemies.T]
rows = [{ name = "Mammoth Maws", range = "long", power = 9, time = 7, circles = 8 }]
[waves.1]
draw = 1
tokens = "W H T"
[enemies.W]
name = "Walker"
armour = 3
rows = [{ name = "Cannon", range = "long", power = 3, time = 4, circles = 2 }]
[weapons.maw]
name = "Mammoth Maws"
weight = 6
range = "medium"
rows = [
  { name = "Mammoth Maws", power = 9, time = 7 },
  { name = "Snap", power = 2, time = 2 },
  { name = "Wait", power = 0, time = 1 },
]
"""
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
    """The box's number, then the row's two lines from left to right."""
    box = layout.boxes[action]
    upper = Rectangle(box.x + box.width, box.y, 34.6, box.height / 2)
    labels = sorted(sheet.labels, key=lambda label: label.start)
    parts = box, upper, upper._replace(y=box.centre[1])
    return " ".join(label.text for part in parts for label in labels if part.holds(*label.extent.centre))


def above(sheet, layout, space):
    box = layout.boxes[space]
    return lettering(sheet, Rectangle(box.x, box.y - 8.8, 45.6, 8.8))


def distances(places, lines):
    """From each place to the nearest of those straight lines."""
    starts, ends = np.reshape(lines, (-1, 2, 2)).transpose(1, 0, 2)
    away, along = np.array(places)[:, None] - starts, ends - starts
    shares = ((away * along).sum(axis=2) / (along**2).sum(axis=1)).clip(0, 1)
    return np.linalg.norm(away - shares[..., None] * along, axis=2).min(axis=1)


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
    assert [collisions(page) for page in sheet.more_pages] == [[]] * len(sheet.more_pages)
    for mount in MOUNTS:  # a third line of small print would fall between these cards
        below = layout.boxes[f"{mount}.3"]
        assert not lettering(sheet, Rectangle(below.x, below.y + below.height + 6, 46, 3.4))


@both_editions
def test_long_names_of_your_own_fit_and_your_enemies_get_tokens(edition, tmp_path):
    (path := tmp_path / "mine.toml").write_text(LONG_NAMES)
    sheet = draw(
        with_content(GAMES["paper-mech"], {"edition": edition, "loadout": "maw,maw,maw,maw,5,5"}, path)
    )
    [tokens] = sheet.more_pages
    assert collisions(sheet) == collisions(tokens) == []
    assert {"Mammoth Maws", "See the box", "H · WARHAMMERMAN"} <= {label.text for label in sheet.labels}
    assert "WALKER" in [label.text for label in tokens.labels]


def test_overflow_would_be_noticed():
    sheet = draw({})
    sheet.text("Much too long a name for any weapon", layout_for({}).boxes["legs.1"].centre, 3)
    assert {type(each) for each in collisions(sheet)} == {str, tuple}


def test_the_load_out_is_filled_in_with_its_penalty():
    setup = {"loadout": "Mortar, PPC, tower shield, fist, 4, 3"}
    sheet, layout = draw(setup), layout_for(setup)
    assert beside(sheet, layout, "left-shoulder.3") == "3 Carpet Bomb M P 5 T 7 5 6"
    assert beside(sheet, layout, "right-shoulder.1") == "1 Single Shot L P 4 T 5 1 2"
    assert beside(sheet, layout, "left-arm.2") == "2 Guard T 3 3 4"
    assert beside(sheet, layout, "legs.3") == "3 Walk Forwards T 3 3 free move"
    assert above(sheet, layout, "torso") == "TORSO Total 15 W Every T includes +2 4"
    assert above(sheet, layout, "left-arm.1") == "L.ARM LA · arc 8-5 Tower Shield 4 W 5"
    said = [label.text for label in sheet.labels]
    assert {"Area.", "Kickback.", "Wall.", "Combo."} <= set(said)
    assert any("Chris Alton" in text for text in said)


@pytest.mark.parametrize(
    ("edition", "action", "row"),
    [
        ("1.5", "enemy.H.2", "2 Rockets M P 4 T 4 3 4 on 4-6"),
        ("1.5", "right-arm.1", "1 Punch C P 2 T 2 1 2"),
        ("1.6", "enemy.H.1", "1 Missiles M P 4 T 4 1 2 Recoil"),
        ("1.6", "enemy.J.1", "1 Bombs C P 6 T 1 1 2 flies across"),
        ("1.6", "right-arm.1", "1 Punch C P 3 T 2 1 2"),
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
def test_circles_boxes_and_mounts_are_named_as_on_the_oled(edition):
    sheet, layout = draw({"edition": edition}), layout_for({"edition": edition})
    for name, (x, y, radius) in layout.circles.items():
        assert lettering(sheet, Rectangle(x - radius - 2, y - 1, 2, 2)) == name.rpartition(".c")[2], name
    for name, box in layout.boxes.items():
        owner, _, number = name.rpartition(".")
        if owner == "time":
            assert lettering(sheet, box._replace(y=box.y - 5, height=5)) == f"TIME {number}"
        elif number.isdecimal():
            assert lettering(sheet, box) == number, name
    for mount in MOUNTS:
        assert above(sheet, layout, f"{mount}.1").startswith(
            f"{SHORT_LOCATIONS[mount].upper()} {BRIEF_LOCATIONS[mount]} "
        )
    dial = layout.dials["radar"]
    named = {label.text: dial.space_at(*label.extent.centre) for label in sheet.labels}
    assert all(named[str(space)] == str(space) for space in SPACES.values())


@pytest.mark.parametrize(("way", "solid"), [("forwards", True), ("backwards", False)])
def test_the_arrows_lead_where_walking_takes_an_enemy(way, solid):
    sheet, dial = draw({}), layout_for({}).dials["radar"]
    arrows = [
        it.points for it in sheet.shapes if len(it.points) == 3 and it.closed and bool(it.fill) == solid
    ]
    steps = [(dial.space_at(*np.add(a, b) - tip), dial.space_at(*tip)) for tip, a, b in arrows]
    walks = [(str(space), str(space.after(way))) for space in SPACES.values() if space.after(way) != space]
    assert sorted(step for step in steps if any(step)) == sorted(walks)
    [key] = [points[0] for points, step in zip(arrows, steps, strict=True) if not any(step)]
    assert (
        min(
            sheet.labels, key=lambda label: math.dist(label.start, key) + abs(label.extent.centre[1] - key[1])
        ).text
        == f"if you walk {way}"
    )


def test_there_is_a_score_box_and_a_token_for_each_enemy_that_is_drawn():
    first, second = draw({"edition": "1.5"}), draw({"edition": "1.6"})
    assert all({"SCORE", "circles, of 32"} <= {label.text for label in it.labels} for it in (first, second))
    [tokens] = second.more_pages
    assert [label.text for label in tokens.labels if len(label.text) == 1] == list("BHFJRT")
    assert first.more_pages == []


@both_editions
def test_cubes_and_pencil_have_room(edition):
    layout, _ = printed(edition)
    assert min(min(box[2:]) for box in layout.boxes.values()) >= 11  # a 10 mm cube, 1 mm from the next
    assert not any(
        overlap(grown(a, -0.01), grown(b, -0.01)) for a, b in combinations(layout.boxes.values(), 2)
    )
    assert all(min(layout.boxes[f"time.{time}"][2:]) > 2 * CUBE for time in range(8))
    assert min(circle.radius for circle in layout.circles.values()) >= 2


@both_editions
def test_spaces_are_pale_and_circles_blank(edition):
    layout, page = printed(edition)
    assert page.shape == (279 * SCALE, 210 * SCALE, 3)
    for name, box in layout.boxes.items():
        assert page[pixels(grown(box, -0.6))].min() > 200, name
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
    page[pixels(Rectangle(9.75, 9.75, 190.5, 259.5))] = 255
    assert page.min() == 255


@both_editions
def test_the_layouts_lines_are_the_bold_straight_ones(edition):
    sheet, layout = draw({"edition": edition}), layout_for({"edition": edition})
    paths = [
        it.points + it.points[: it.closed] for it in sheet.shapes if (it.ink, it.weight) == (0, BOLD_LINE)
    ]
    drawn = [side for path in paths for side in pairwise(path) if math.dist(*side) > 5]
    for these, those in permutations([drawn, layout.lines]):
        places = np.vstack([np.linspace(*ends, 30) for ends in np.reshape(these, (-1, 2, 2))])
        assert distances(places, those).max() < 0.1


@both_editions
def test_its_lines_show_at_the_cameras_coarsest(edition):
    layout, page = printed(edition)
    coarse = cv2.resize(page[..., 0], None, fx=2 / SCALE, fy=2 / SCALE, interpolation=cv2.INTER_AREA)
    columns, rows = (2 * probes(layout).places).astype(int).T
    assert cv2.erode(coarse, np.ones((3, 3)))[rows, columns].max() < 0.75 * 255


@both_editions
def test_the_camera_reads_it(edition):
    layout, page = printed(edition)
    cubes = [
        ("black", "torso"),
        ("blue", "radar.7L"),
        ("green", "enemy.M.2"),
        ("red", "legs.4"),
        ("yellow", "time.0"),
    ]
    filled = {"enemy.M.c7", "left-shoulder.c4", "torso.c2"}
    options = {"light": LIGHTS["daylight"], "surface": "wood", "sloppy": 0}
    frame, _ = random_scene(FIRST_TEST_SEED, layout, page, cubes=cubes, filled=filled, **options)
    reading = read_sheet(frame, find_sheet(frame))
    assert (reading.sheet, reading.sure, reading.filled) == (layout.name, True, filled)
    assert sorted((cube.colour, cube.space) for cube in reading.cubes) == cubes


def test_no_two_layouts_share_a_marker():
    numbers = [number for layout in layouts().values() for number in layout.markers]
    assert len(numbers) == len(set(numbers))


def test_the_markers_tell_the_editions_apart_at_the_cameras_coarsest():
    detector = cv2.aruco.ArucoDetector(cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50))
    seen = []
    for layout, page in map(printed, ("1.5", "1.6")):
        coarse = cv2.resize(page, None, fx=2 / SCALE, fy=2 / SCALE, interpolation=cv2.INTER_AREA)
        seen += (numbers := sorted(detector.detectMarkers(coarse)[1].ravel()))
        assert numbers == sorted(layout.markers)
    assert len(set(seen)) == 8
