"""The checks that stand beside the networks: how pips are laid out, and how dice lean."""

import numpy as np
import pytest

from tableside_vision.read.cocked import cocked_dice
from tableside_vision.read.pips import count_pips
from tableside_vision.render.cube import PIPS

SKEWED = np.array([[0.9, 0.3], [-0.2, 0.6]])
PLACES = np.array([(-8.0, 0), (0, 5), (7, -4), (3, 3)])


def pips(places, clearness=0.9):
    return np.array([(*(SKEWED @ place / 4), clearness) for place in places], np.float32).reshape(-1, 3)


@pytest.mark.parametrize("value", PIPS)
def test_counts_every_face_seen_at_an_angle(value):
    assert count_pips(pips(PIPS[value])) == value


@pytest.mark.parametrize("value", PIPS)
def test_a_face_with_an_outer_pip_missing_is_no_face(value):
    assert count_pips(pips(PIPS[value][1:])) is None


@pytest.mark.parametrize("value", PIPS)
def test_a_stray_pip_from_a_side_spoils_the_face(value):
    assert count_pips(pips([*PIPS[value], (2.5, 0)])) is None


def test_faint_marks_are_not_pips():
    assert count_pips(np.vstack([pips(PIPS[4]), pips(PIPS[1], clearness=0.25)])) == 4


def test_dice_that_lean_as_the_lens_makes_them_are_flat():
    assert not any(cocked_dice(PLACES, PLACES / 14 + (0.1, -0.2), overhead=True))


def test_the_die_that_leans_another_way_is_cocked():
    leans = PLACES / 20
    leans[1] += (0.5, 0)
    assert cocked_dice(PLACES, leans, overhead=True) == [False, True, False, False]


def test_of_two_that_disagree_the_steeper_is_cocked():
    assert cocked_dice(np.array([(0.0, 1), (1, 0)]), np.array([(0.0, 0), (0, 0.42)]), overhead=True) == [
        False,
        True,
    ]


@pytest.mark.parametrize("overhead", [True, False])
def test_a_lone_die_seen_from_the_side_is_cocked_only_under_an_overhead_camera(overhead):
    assert cocked_dice(np.zeros((1, 2)), np.array([(0, -0.7)]), overhead) == [overhead]
