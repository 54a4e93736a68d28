import numpy as np
import pytest

from tableside_vision.render.dice import PlacedDie, Viewpoint, draw_dice
from tableside_vision.render.light import LIGHTS, Light, photograph
from tableside_vision.render.styles import FIRST_TEST_SEED, RESERVED_STYLES, random_style
from tableside_vision.render.surfaces import SURFACES, draw_surface
from tools.train_dice.scenes import make_scene


def grey_table():
    return np.full((160, 160, 3), 128, np.uint8)


@pytest.mark.parametrize("value", range(1, 7))
@pytest.mark.parametrize("tilt", [0, 40])
def test_pips_are_drawn_where_the_truth_says(value, tilt):
    frame = grey_table()
    (face,) = draw_dice(frame, [PlacedDie(value, 80, 70, 60, turn=25)], Viewpoint(tilt))
    assert len(face.pips) == value
    assert face.pips.mean(axis=0) == pytest.approx((80, 70), abs=1)
    for x, y in face.pips.round().astype(int):
        assert np.median(frame[y - 2 : y + 3, x - 2 : x + 3]) < 90
    assert face.lean[1] == pytest.approx(-np.sin(np.radians(tilt)), abs=0.03)


def test_a_die_out_of_view_draws_nothing():
    frame = grey_table()
    draw_dice(frame, [PlacedDie(3, -200, 80, 40)])
    assert (frame == 128).all()


@pytest.mark.parametrize("surface", SURFACES)
def test_the_same_seed_gives_the_same_picture(surface):
    def picture(seed):
        rng = np.random.default_rng(seed)
        frame = draw_surface(surface, 120, 90, rng)
        draw_dice(frame, [PlacedDie(5, 60, 45, 30, random_style(rng), seed=seed)])
        return photograph(frame, LIGHTS["dim"], rng)

    assert np.array_equal(picture(FIRST_TEST_SEED), picture(FIRST_TEST_SEED))
    assert not np.array_equal(picture(FIRST_TEST_SEED), picture(FIRST_TEST_SEED + 1))


def test_light_does_what_it_is_told():
    rng = np.random.default_rng(FIRST_TEST_SEED)
    assert np.array_equal(photograph(grey_table(), Light(), rng), grey_table())
    assert photograph(grey_table(), Light(noise=4), rng).std() == pytest.approx(4, abs=0.2)
    blue, green, red = photograph(grey_table(), Light(warmth=1), rng)[0, 0]
    assert blue < green < red


def test_training_refuses_the_test_seeds():
    assert make_scene(FIRST_TEST_SEED - 1).picture.any()
    with pytest.raises(ValueError, match="kept for tests"):
        make_scene(FIRST_TEST_SEED)


def test_training_never_paints_pips_as_the_reserved_styles_do():
    rng = np.random.default_rng(0)
    trained = np.array([random_style(rng).pip for _ in range(2000)])
    for style in RESERVED_STYLES.values():
        assert np.abs(trained - style.pip).max(axis=1).min() > 25
