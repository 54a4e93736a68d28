"""The reader on rendered dice of each hard kind. All seeds here are kept out of training."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import cv2
import numpy as np
import pytest

from tableside_vision.dice import Reading
from tableside_vision.read.dice import read_dice
from tableside_vision.read.nets import MODELS
from tableside_vision.render.dice import Lamp, PlacedDie, Viewpoint, draw_dice
from tableside_vision.render.light import LIGHTS, photograph
from tableside_vision.render.solids import Solid
from tableside_vision.render.styles import FIRST_TEST_SEED, PLAIN_STYLES, RESERVED_STYLES, DieStyle
from tableside_vision.render.surfaces import SURFACES, draw_surface

SIZE = 40
ONE_TO_SIX = [1, 2, 3, 4, 5, 6]


def row_of_six(style=PLAIN_STYLES["white"], **changes):
    return [
        PlacedDie(
            value, 25 + 62 * value, 130 + 70 * (value % 2), SIZE, style, 23 * value, seed=value, **changes
        )
        for value in ONE_TO_SIX
    ]


def picture(dice, surface="wood", light="daylight", view=None, lamp=None, shape=(480, 320), colour=None):
    rng = np.random.default_rng(FIRST_TEST_SEED)
    frame = draw_surface(surface, *shape, rng, dice[0].size if dice else SIZE, colour)
    draw_dice(frame, dice, view, lamp)
    return photograph(frame, LIGHTS[light], rng)


def values(reading):
    return [die.value for die in reading.dice]


def assert_reads(frame, wanted=ONE_TO_SIX, die_size=SIZE):
    reading = read_dice(frame, die_size)
    assert (values(reading), reading.sure) == (wanted, True)
    return reading


@pytest.mark.parametrize("die_size", [None, SIZE, SIZE * 0.75, SIZE * 1.3])
def test_gives_each_dies_place_and_size_from_left_to_right(die_size):
    dice = row_of_six()
    reading = assert_reads(picture(dice), die_size=die_size)
    for seen, drawn in zip(reading.dice, dice, strict=True):
        assert (seen.x, seen.y, seen.size) == pytest.approx((drawn.x, drawn.y, drawn.size), abs=5)


@pytest.mark.parametrize("light", LIGHTS)
@pytest.mark.parametrize("colour", PLAIN_STYLES)
def test_reads_and_names_every_colour_in_every_light(colour, light):
    reading = assert_reads(picture(row_of_six(PLAIN_STYLES[colour]), "paper", light))
    assert {die.colour for die in reading.dice} == {colour}


@pytest.mark.parametrize("name", RESERVED_STYLES)
def test_reads_dice_it_was_never_trained_on(name):
    reading = assert_reads(picture(row_of_six(RESERVED_STYLES[name])))
    assert {die.colour for die in reading.dice} == {RESERVED_STYLES[name].colour}


@pytest.mark.parametrize("surface", SURFACES)
def test_reads_on_every_surface(surface):
    reading = read_dice(picture(row_of_six(), surface), SIZE)
    assert [(die.value, die.doubt) for die in reading.dice] == [(value, None) for value in ONE_TO_SIX]
    assert reading.sure or surface == "artwork"  # whose shapes may earn a question


@pytest.mark.parametrize("surface", SURFACES)
def test_sees_no_dice_on_an_empty_table(surface):
    assert read_dice(picture([], surface)).dice == ()


@pytest.mark.parametrize("colour", ["white", "black", "red"])
def test_reads_dice_on_a_table_of_their_own_colour(colour):
    style = PLAIN_STYLES[colour]
    assert_reads(picture(row_of_six(style), "plain", lamp=Lamp(ambient=0.85), colour=style.body))


def test_reads_dice_packed_face_to_face():
    dice = [
        PlacedDie(value, 200 + 41 * (place // 2) + place % 2 * 6, 140 + 41 * (place % 2), SIZE, seed=place)
        for place, value in enumerate([6, 4, 2, 5, 3, 1])
    ]
    assert_reads(picture(dice), [6, 4, 2, 5, 3, 1])


@pytest.mark.parametrize("view", [Viewpoint(focal=360), Viewpoint(tilt=25), Viewpoint(tilt=45, focal=900)])
def test_ignores_the_pips_on_side_faces(view):
    assert values(read_dice(picture(row_of_six(), view=view))) == ONE_TO_SIX


def test_reads_through_glare_on_the_face_and_in_the_pips():
    glossy = replace(PLAIN_STYLES["black"], gloss=1.0, pip_depth=1.0)
    assert_reads(picture(row_of_six(glossy, glare=0.4), lamp=Lamp(height=80)))


@pytest.mark.parametrize("size", [25, 35, 60, 100, 170, 280, 400])
def test_reads_dice_of_any_size_without_a_hint(size):
    dice = [PlacedDie(5, 450, 600, size, turn=15), PlacedDie(2, 1150, 560, size, PLAIN_STYLES["red"], 50)]
    assert_reads(picture(dice, "plain", view=Viewpoint(focal=4000), shape=(1600, 1200)), [5, 2], None)


def test_plain_cubes_and_printed_circles_are_not_dice():
    cubes = [replace(die, value=0, size=24) for die in row_of_six(PLAIN_STYLES["blue"])]
    frame = picture(cubes, "paper")
    for place in range(6):
        cv2.circle(frame, (120 + 17 * place, 50), 6, (40, 40, 40), -1 if place < 4 else 1, cv2.LINE_AA)
    assert read_dice(frame) == Reading((), True)


@pytest.mark.parametrize("towards", [0, 90, 200, 300])
def test_a_cocked_die_is_the_one_in_doubt(towards):
    dice = row_of_six()
    dice[2] = replace(dice[2], cocked=32, cocked_towards=towards)
    reading = read_dice(picture(dice, view=Viewpoint(focal=900)), SIZE)
    assert [die.doubt for die in reading.dice] == [None, None, "cocked", None, None, None]
    assert not reading.sure


def test_a_lone_die_on_its_edge_is_in_doubt():
    reading = read_dice(picture([PlacedDie(4, 240, 160, SIZE, cocked=40, cocked_towards=90)]), SIZE)
    assert [die.doubt for die in reading.dice] == ["cocked"]


@pytest.mark.parametrize(("x", "y"), [(4, 160), (476, 100), (240, 6), (200, 312)])
def test_a_die_partly_out_of_view_is_cut_off(x, y):
    reading = read_dice(picture([PlacedDie(5, x, y, SIZE)]), SIZE)
    assert [die.doubt for die in reading.dice] == ["cut-off"]
    assert not reading.sure


@pytest.mark.parametrize("motion", [{"smear": (24, 10)}, {"spin": 100}])
def test_a_moving_die_is_never_given_a_value_without_doubt(motion):
    reading = read_dice(picture([PlacedDie(6, 240, 160, SIZE, **motion)]), SIZE)
    assert [die for die in reading.dice if not die.doubt] == []


def test_body_is_the_colour_between_the_pips():
    big_pips = DieStyle("green", (60, 140, 30), (240, 240, 240), pip_radius=0.115, gloss=0.1)
    for die in read_dice(picture(row_of_six(big_pips), lamp=Lamp(height=90)), SIZE).dice:
        assert die.body == pytest.approx(big_pips.body, abs=20)


@pytest.mark.parametrize("shape", [(1, 1), (3, 900), (900, 3), (17, 23)])
@pytest.mark.parametrize("die_size", [None, 1, 5000])
def test_odd_frames_hold_no_dice(shape, die_size):
    assert read_dice(np.full((*shape, 3), 128, np.uint8), die_size).dice == ()


def test_reads_a_window_of_a_frame_and_leaves_it_alone():
    frame = picture(row_of_six())
    frame.flags.writeable = False
    assert_reads(frame[60:270, 30:450])


@pytest.mark.parametrize(
    "frame", [np.zeros((9, 9), np.uint8), np.zeros((9, 9, 3)), np.zeros((0, 9, 3), np.uint8)]
)
def test_refuses_what_is_not_a_frame(frame):
    with pytest.raises(ValueError, match="height x width x 3"):
        read_dice(frame)


@pytest.mark.parametrize("die_size", [0, -4, float("nan")])
def test_refuses_an_impossible_die_size(die_size):
    with pytest.raises(ValueError, match="die_size"):
        read_dice(picture([]), die_size)


def test_threads_do_not_disturb_each_other():
    frames = [picture(row_of_six()[:count]) for count in ONE_TO_SIX]
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(read_dice, frames)) == [read_dice(frame) for frame in frames]


def test_the_networks_are_under_5_mb():
    assert 0 < sum(path.stat().st_size for path in MODELS.iterdir()) < 5_000_000


@pytest.mark.parametrize("die_size", [None, SIZE])
@pytest.mark.parametrize("solid", [Solid("d20", "numerals"), Solid("d6", "numerals"), Solid("d6", "logo")])
def test_a_die_without_pips_is_not_left_out_of_a_sure_reading(solid, die_size):
    dice = row_of_six()
    dice[2] = replace(dice[2], solid=solid)
    reading = read_dice(picture(dice), die_size)
    shown = [(die.value, die.sides) for die in reading.dice]
    sides = int(solid.shape[1:]) if solid.marking == "numerals" else "a die that cannot be read"
    assert not reading.sure or shown == [(value, sides if value == 3 else None) for value in ONE_TO_SIX]
