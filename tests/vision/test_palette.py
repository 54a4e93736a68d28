import json
from dataclasses import replace

import numpy as np
import pytest

from tableside_vision.dice import Die, Reading
from tableside_vision.read.palette import Palette
from tableside_vision.render.dice import PlacedDie, draw_dice
from tableside_vision.render.light import LIGHTS, photograph
from tableside_vision.render.styles import FIRST_TEST_SEED, PLAIN_STYLES, RESERVED_STYLES
from tableside_vision.render.surfaces import draw_surface

WHITE, RED, BLUE, YELLOW = (PLAIN_STYLES[name] for name in ("white", "red", "blue", "yellow"))
ORANGE_RED = replace(RED, body=(30, 78, 228))
PINK = replace(RED, body=(175, 130, 240))


def show(styles, light="daylight", surface="wood", seed=0):
    """A frame, and its dice as a reader that knows only the plain names would report them."""
    frame = draw_surface(surface, 480, 300, np.random.default_rng(FIRST_TEST_SEED))
    rng = np.random.default_rng(FIRST_TEST_SEED + seed)
    places = rng.permutation([(x, y) for x in range(80, 440, 80) for y in (70, 150, 230)])
    placed = [
        PlacedDie(int(rng.integers(1, 7)), x, y, 40, style, rng.uniform(0, 90), seed=seed)
        for style, (x, y) in zip(styles, places.tolist(), strict=False)
    ]
    draw_dice(frame, placed)
    dice = tuple(Die(die.value, die.style.colour, die.x, die.y, 40) for die in placed)
    return photograph(frame, LIGHTS[light], rng), dice


def names(palette, *args, **options):
    frame, dice = show(*args, **options)
    reading = palette.apply(frame, Reading(dice, sure=True))
    assert reading.sure
    assert [replace(die, colour="") for die in reading.dice] == [replace(die, colour="") for die in dice]
    return [die.colour for die in reading.dice]


def test_like_dice_are_one_colour():
    palette = Palette.learn(*show([WHITE, RED, WHITE, BLUE, WHITE, RED, WHITE, WHITE], "side-lamp"))
    assert palette.colours == ("white", "red", "blue")


@pytest.mark.parametrize("shown_in", LIGHTS)
def test_two_reds_keep_their_own_names_under_every_lamp(shown_in):
    styles = [WHITE, ORANGE_RED, RED, YELLOW]
    palette = Palette.learn(*show(styles, shown_in))
    for seed, light in enumerate(LIGHTS, 1):
        assert names(palette, styles, light, seed=seed) == ["white", "orange", "red", "yellow"]


@pytest.mark.parametrize("light", ["warm-lamp", "dim"])
def test_a_die_thrown_alone_is_known(light):
    palette = Palette.learn(*show([WHITE, ORANGE_RED, RED, YELLOW]))
    alone = [names(palette, [style], light, seed=3) for style in (WHITE, ORANGE_RED, RED, YELLOW)]
    assert alone == [["white"], ["orange"], ["red"], ["yellow"]]


def test_marbled_and_glass_dice():
    styles = [style for name, style in RESERVED_STYLES.items() if name != "ivory-blue-pips"]
    palette = Palette.learn(*show(styles * 2))
    assert names(palette, styles, "warm-lamp", seed=1) == [style.colour for style in styles]
    assert len(palette.colours) == len(styles)


@pytest.mark.parametrize("surface", ["felt", "paper"])
def test_the_colours_hold_on_another_table(surface):
    palette = Palette.learn(*show([WHITE, RED, BLUE, YELLOW]))
    assert names(palette, [YELLOW, WHITE, BLUE], "warm-lamp", surface, 2) == ["yellow", "white", "blue"]


def test_a_die_like_none_of_the_players_is_other():
    palette = Palette.learn(*show([WHITE, RED, BLUE]))
    assert names(palette, [RED, PLAIN_STYLES["green"], PINK], "warm-lamp", seed=1) == [
        "red",
        "other",
        "other",
    ]


def test_a_die_as_like_one_colour_as_another_is_in_doubt():
    frame, dice = show([RED])
    (red,) = Palette.learn(frame, dice).swatches
    reading = Palette((red, replace(red, name="orange"))).apply(frame, Reading(dice, sure=True))
    assert (reading.sure, reading.dice[0].doubt) == (False, "unclear")


def test_a_die_in_the_corner_and_no_dice_at_all():
    frame, dice = show([RED])
    palette = Palette.learn(frame, dice)
    assert palette.apply(frame, Reading((), sure=False)) == Reading((), sure=False)
    cut_off = Reading((Die(1, "red", 479, 0, 40, "cut-off"),), sure=False)
    assert palette.apply(frame, cut_off).dice[0].doubt == "cut-off"
    with pytest.raises(ValueError, match="no dice are in view"):
        Palette.learn(frame, [])


def test_there_are_names_for_eight_colours_and_no_more():
    assert Palette.learn(*show(PLAIN_STYLES.values())).colours == tuple(PLAIN_STYLES)
    with pytest.raises(ValueError, match="at most 8"):
        Palette.learn(*show([*PLAIN_STYLES.values(), PINK]))


def test_a_palette_survives_json():
    palette = Palette.learn(*show([WHITE, RED]))
    assert Palette.from_json(json.loads(json.dumps(palette.to_json()))) == palette


SWATCH = {"name": "red", "body": [1, 2, 3], "pips": None, "table": [1, 2, 3]}
DAMAGE = [{"name": "mauve"}, {"body": [1, 2]}, {"body": "red"}, {"pips": []}, {"table": [0, 0, float("inf")]}]


@pytest.mark.parametrize(
    "data", [None, {}, {"swatches": []}, *({"swatches": [SWATCH | it]} for it in DAMAGE)]
)
def test_a_damaged_palette_is_refused(data):
    with pytest.raises(ValueError, match="show your dice again"):
        Palette.from_json(data)
