"""The throw soak, with a stand-in watcher that knows the true dice and can be made to lie about them."""

from dataclasses import replace

import pytest

from tableside_vision.dice import Die, Reading
from tableside_vision.read.look import Look
from tools.soak_throws.__main__ import report
from tools.soak_throws.sitting import Sitting, Throw

SITTING = 1000
"""A small picture and few frames, so it is quick."""
DICE = [(1, "white"), (4, "red"), (6, "blue")]


class Watcher:
    """`lie` turns each true throw into the looks that follow it, one a frame."""

    def __init__(self, lie):
        self.table, self._lie, self._seen, self._looks = None, lie, set(), []

    def watch(self, frame, seconds):
        if new := [die for die in self.table.dice if die.seed not in self._seen]:
            dice = tuple(
                Die(it.value, it.style.colour, round(it.x), round(it.y), round(it.size), body=it.style.body)
                for it in new
            )
            self._looks += [Look(key=True), *(self._lie if self._seen else truthful)(dice)]
            self._seen |= {die.seed for die in new}
        return self._looks.pop(0) if self._looks else Look()


def truthful(dice, sure=True):
    return [Look(Reading(dice, sure), key=True)]


def play(mocker, lie, throws=3):
    mocker.patch("tableside_firmware.sim.feed.table_watcher", return_value=(watcher := Watcher(lie)))
    sitting = Sitting(SITTING)
    watcher.table = sitting.table
    played = list(sitting.play(throws))
    assert sitting.setting["colours learnt"]
    return played


def meets_its_target(throws):
    return report([{"sitting": 0, "setting": {}, "throws": [throw._asdict() for throw in throws]}])


def test_a_watcher_that_is_never_wrong_passes(mocker):
    throws = play(mocker, truthful, 8)
    assert [throw.outcome for throw in throws] == ["right"] * 8
    assert all(0 < throw.delay < 1.5 for throw in throws)
    assert meets_its_target(throws)


LIES = {
    "a wrong value": lambda dice: truthful((replace(dice[0], value=7 - dice[0].value), *dice[1:])),
    "a dropped die": lambda dice: truthful(dice[1:] or dice),
    "a die too many": lambda dice: truthful((*dice, dice[0])),
    "a phantom throw": lambda dice: [*truthful(dice), *[Look()] * 7, *truthful(dice[:1])],
}


@pytest.mark.parametrize("lie", LIES)
def test_a_sure_misreading_fails_it(mocker, lie):
    throws = play(mocker, LIES[lie])
    assert "wrong" in [throw.outcome for throw in throws]
    assert not meets_its_target(throws)


@pytest.mark.parametrize(
    ("lie", "outcome"),
    [
        (lambda dice: truthful(dice, sure=False), "question"),
        (lambda dice: [Look(muddled=True, key=True)], "question"),
        (lambda dice: [], "missed"),
    ],
)
def test_questions_and_missed_throws_count_against_it(mocker, lie, outcome):
    throws = play(mocker, lie, 2)
    assert [throw.outcome for throw in throws] == [outcome] * 2
    assert not meets_its_target(throws)


def test_a_throw_that_is_read_after_it_was_typed_in_is_late_and_not_played(mocker):
    first, second = play(mocker, lambda dice: [*[Look()] * 18, replace(*truthful(dice), lain=18 / 5)], 2)
    assert (first.outcome, second.early, second.answers) == ("missed", [], [])


@pytest.mark.parametrize(
    ("early", "answers", "outcome"),
    [
        ([], [DICE], "right"),
        ([], [None], "question"),
        ([None], [DICE], "question"),
        ([], [], "missed"),
        ([], [DICE[:2]], "wrong"),
        ([], [DICE, DICE], "wrong"),
        ([DICE], [DICE], "wrong"),
    ],
)
def test_nothing_passes_that_was_not_thrown(early, answers, outcome):
    assert Throw([], DICE, early, answers, 0, 0).outcome == outcome
