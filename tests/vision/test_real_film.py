"""The watcher on other people's film, and the benchmark that scores it."""

from dataclasses import replace

import pytest

from tableside_vision.read.throws import ThrowWatcher
from tools import bench_film
from tools.bench_film import Answer, score
from tools.film_variations import AS_FILMED, TEN_A_SECOND, VARIATIONS

THROWS = [{"settled_by_frame": 50, "values": [1, 2]}, {"settled_by_frame": 150, "values": [6]}]


def scores(clips, *names):
    for clip in filter(bench_film.is_counted, clips):
        for name, answers in bench_film.watch(clip, {name: VARIATIONS[name] for name in names}).items():
            yield f"{clip['file']}, {name}", score(clip["throws"], answers)


@pytest.mark.slow
def test_every_counted_throw_is_caught_and_there_are_no_others(shared):
    counts = dict(scores(bench_film.clips(), AS_FILMED, TEN_A_SECOND))
    assert sum(it["sure"] for it in counts.values()) == sum(it["throws"] for it in counts.values()) == 2 * 11
    assert [name for name, it in counts.items() if it["phantom"]] == []


@pytest.mark.slow
def test_chess_pieces_are_not_taken_for_numbered_dice(shared):
    chess = [it for it in bench_film.clips() if "chess" in it["file"]]
    counts = dict(scores(chess, "turned", "dimmed"))
    assert {it["phantom"] for it in counts.values()} == {0}


@pytest.mark.slow
def test_the_benchmark_notices_a_watcher_that_leaves_out_a_die(shared, mocker):
    watch = ThrowWatcher.watch

    def faulty(*arguments):
        look = watch(*arguments)
        return replace(look, throw=look.throw and replace(look.throw, dice=look.throw.dice[1:]))

    mocker.patch.object(ThrowWatcher, "watch", faulty)
    [(_, counts)] = scores(bench_film.clips()[:1], TEN_A_SECOND)
    assert (counts["caught"], counts["sure+wrong"]) == (0, 1)


@pytest.mark.parametrize(
    ("answers", "counts"),
    [
        ([Answer(55, [1, 2], True), Answer(155, [6], False)], {"caught": 2, "sure": 1}),
        ([Answer(55, [1], True), Answer(155, [5], False)], {"sure+wrong": 1, "unsure+wrong": 1}),
        ([Answer(10, [1, 2], False)], {"phantom": 1}),
        ([Answer(55, [1, 2], True), Answer(90, [1, 2], True)], {"caught": 1, "sure": 1, "phantom": 1}),
    ],
)
def test_each_answer_is_scored_against_the_throw_before_it(answers, counts):
    assert score(THROWS, answers) == {"throws": 2} | counts
