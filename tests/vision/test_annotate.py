import numpy as np
import pytest

from tableside_vision.annotate import DOUBTFUL, SURE, annotate
from tableside_vision.dice import Die, Reading


def has(picture, colour):
    return bool((picture == colour).all(axis=2).any())


def test_doubtful_dice_stand_out_and_no_face_is_covered():
    frame = np.full((400, 600, 3), 90, np.uint8)
    dice = (Die(5, "red", 150, 150, 60), Die(2, "white", 450, 150, 60, "cocked"))
    picture = annotate(frame, Reading(dice, sure=False))
    left, right = picture[:300, :300], picture[:300, 300:]
    assert (has(left, SURE), has(left, DOUBTFUL)) == (True, False)
    assert (has(right, SURE), has(right, DOUBTFUL)) == (False, True)
    assert all((picture[120:180, die.x - 30 : die.x + 30] == 90).all() for die in dice)
    assert (frame == 90).all()


def test_a_label_moves_aside_for_the_frames_edge_and_for_another_die():
    frame = np.full((400, 600, 3), 90, np.uint8)
    dice = (Die(1, "red", 300, 50, 60), Die(2, "red", 300, 145, 60))
    picture = annotate(frame, Reading(dice, sure=True))
    assert all((picture[die.y - 30 : die.y + 30, 270:330] == 90).all() for die in dice)


@pytest.mark.parametrize("shape", [(1, 1, 3), (20, 900, 3), (300, 400, 3)])
def test_an_empty_reading_still_gets_its_caption(shape):
    frame = np.full(shape, 200, np.uint8)
    picture = annotate(frame, Reading((), sure=True))
    assert picture.shape == shape
    assert shape == (1, 1, 3) or (picture != frame).any()
