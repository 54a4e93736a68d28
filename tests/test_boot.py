"""The judgement in tools.boot. The boot itself takes too long for any test."""

import pytest

from tools.boot.power_cuts import is_kept

STEPS = [["start", []], ["wave", [3]], ["position", [5]]]


@pytest.mark.parametrize(
    ("game", "steps", "kept"),
    [
        (1, STEPS, True),
        (1, [*STEPS, ["action", []]], True),
        (1, STEPS[:2], False),
        (1, [*STEPS[:2], ["position", [6]]], False),
        (0, [], False),
        (2, STEPS[:1], False),
    ],
)
def test_a_step_that_was_shown_must_be_there_after_the_cut(game, steps, kept):
    assert (
        is_kept({"game": 1, "steps": STEPS, "words": "Your action"}, {"game": game, "steps": steps}) is kept
    )
