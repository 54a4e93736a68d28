"""How many real throws the watcher catches, and how soon: `python -m tools.bench_film`.

The clips come from ../shared/real-film, and are also played mirrored, drifting, dimmed and so on.
"""

import argparse
import json
import math
import statistics
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from runpy import run_path
from types import SimpleNamespace
from typing import NamedTuple
from unittest.mock import patch

import cv2

from tableside_hardware.camera import Shot, open_camera
from tableside_vision.dice import Die
from tableside_vision.read.throws import ThrowWatcher
from tools.bench_dice import SHARED, load_blob_recipe
from tools.film_variations import AS_FILMED, ON_A_PI, TEN_A_SECOND, VARIATIONS, Variation

FILM = SHARED / "real-film"
EARLY = 15
"""A label gives a frame by which its throw has settled, and an answer may come so many frames sooner."""
STOPPED = 0.03
"""In dice: how near its last place a die is when it has stopped."""


class Answer(NamedTuple):
    frame: int
    values: list[int]
    sure: bool
    dice: tuple[Die, ...] = ()


@dataclass
class Viewer:
    """A watcher that is shown one variation of a clip."""

    variation: Variation
    settled: float
    """When the clip's first throw has."""
    watcher: ThrowWatcher = field(default_factory=ThrowWatcher)
    answers: list[Answer] = field(default_factory=list)
    busy_until: float = -math.inf

    def show(self, number: int, shot: Shot) -> None:
        way = self.variation
        if shot.seconds < max(self.busy_until, self.settled - way.lead) or way.drops(number):
            return
        frame, started = way.alter(shot.frame, shot.seconds), time.process_time()
        throw = self.watcher.watch(frame, shot.seconds).throw
        self.busy_until = shot.seconds + max(0.95 / way.fps, way.slowdown * (time.process_time() - started))
        if throw:
            self.answers.append(Answer(number, sorted(it.value for it in throw.dice), throw.sure, throw.dice))


def clips() -> list[dict]:
    return json.loads((FILM / "labels.json").read_text(encoding="utf-8"))


def is_counted(clip: dict) -> bool:
    return "authors-overlay" not in clip["tags"]


def shots(clip: dict) -> Iterator[Shot]:
    return iter(open_camera(str(FILM / clip["file"])).capture, None)


def frame_rate(clip: dict) -> float:
    return cv2.VideoCapture(str(FILM / clip["file"])).get(cv2.CAP_PROP_FPS)


def watch(clip: dict, variations: Mapping[str, Variation]) -> dict[str, list[Answer]]:
    """All at once, so that the clip is decoded only once."""
    settled = clip["throws"][0]["settled_by_frame"] / frame_rate(clip) if clip["throws"] else 1.3
    viewers = {name: Viewer(variation, settled) for name, variation in variations.items()}
    for number, shot in enumerate(shots(clip)):
        for viewer in viewers.values():
            viewer.show(number, shot)
    return {name: viewer.answers for name, viewer in viewers.items()}


def score(throws: list[dict], answers: Iterable[Answer]) -> Counter[str]:
    """Each answer belongs to the last throw before it. A second answer to one throw is a phantom."""
    counts, answered = Counter(throws=len(throws)), set()
    for answer in answers:
        before = [index for index, it in enumerate(throws) if it["settled_by_frame"] - EARLY <= answer.frame]
        if not before or before[-1] in answered:
            counts["phantom"] += 1
            continue
        answered.add(before[-1])
        if answer.values == throws[before[-1]]["values"]:
            counts.update(caught=1, sure=answer.sure)
        else:
            counts["sure+wrong" if answer.sure else "unsure+wrong"] += 1
    return counts


def stops(clip: dict, answers: list[Answer]) -> list[int]:
    """For each answer, the frame since which its dice have not moved, by following their pips backwards."""
    greys = {}
    for number, shot in enumerate(shots(clip)):
        if any(0 <= answer.frame - number <= 60 for answer in answers):
            greys[number] = cv2.cvtColor(shot.frame, cv2.COLOR_BGR2GRAY)

    def lies(die: Die, last: int, number: int) -> bool:
        slack = max(1, round(STOPPED * die.size))
        face, around = (
            cv2.getRectSubPix(greys[at], (side, side), (die.x, die.y))
            for at, side in ((last, die.size), (number, die.size + 2 * slack))
        )
        return cv2.matchTemplate(around, face, cv2.TM_CCOEFF_NORMED).max() > 0.95

    found = []
    for answer in answers:
        first = answer.frame
        while first - 1 in greys and all(lies(die, answer.frame, first - 1) for die in answer.dice):
            first -= 1
        found.append(first)
    return found


def tracker_answers(clip: dict, variation: Variation) -> list[Answer]:
    """The yardstick opens a video itself, so it is handed one that gives the variation's frames."""
    throws, shown = run_path(str(SHARED / "baselines" / "tracker_baseline.py"))["throws"], []

    def frames() -> Iterator[tuple[bool, object]]:
        busy_until = 0.0
        for number, shot in enumerate(shots(clip)):
            if shot.seconds >= busy_until:
                shown.append(number)
                started = time.process_time()
                yield True, shot.frame
                busy_until = shot.seconds + max(0.095, variation.slowdown * (time.process_time() - started))
        yield False, None

    video = SimpleNamespace(get=lambda _: 10, read=frames().__next__)
    with patch.dict(throws.__globals__, cv2=SimpleNamespace(VideoCapture=lambda _: video, CAP_PROP_FPS=0)):
        return [Answer(shown[number], values, sure) for number, values, sure in throws(clip["file"])]


def blob_answers(clip: dict) -> list[Answer]:
    """The recipe has no notion of a throw, so it is given the frame in which each has settled."""
    settled, recipe = {it["settled_by_frame"] for it in clip["throws"]}, load_blob_recipe(SHARED)
    return [
        Answer(at, recipe(shot.frame), True)
        for at, shot in enumerate(shots(clip))
        if recipe and at in settled
    ]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.bench_film", description=__doc__)
    parser.add_argument("--no-baselines", action="store_true")
    options = parser.parse_args()
    if not FILM.is_dir():
        print(f"No film at {FILM}: real throws were NOT measured.")
        return
    cv2.setNumThreads(1)
    totals: dict[str, Counter[str]] = {}
    delays: dict[str, list[float]] = {}
    notes = []
    for clip in clips():
        results, throws = watch(clip, VARIATIONS), clip["throws"]
        if not is_counted(clip):
            said = Counter(str([(it.values, it.sure) for it in answers]) for answers in results.values())
            notes.append(f"not counted, as boxes are drawn over its die: {clip['file']}: {dict(said)}")
            continue
        stopped = stops(clip, results[AS_FILMED]) if throws else []
        if throws and not options.no_baselines:
            results |= {
                f"baseline: tracker, {it}": tracker_answers(clip, VARIATIONS[it])
                for it in (TEN_A_SECOND, ON_A_PI)
            }
            results["baseline: blob recipe, given the frame"] = blob_answers(clip)
        for name, answers in results.items():
            totals.setdefault(name, Counter()).update(counts := score(throws, answers))
            if counts["sure"] < counts["throws"] + counts["phantom"] and name in VARIATIONS:
                notes.append(f"{name}: {clip['file']}: {[answer[:3] for answer in answers]}")
            for answer in answers if "blob" not in name else ():
                if earlier := [stop for stop in stopped if stop <= answer.frame]:
                    delays.setdefault(name, []).append((answer.frame - earlier[-1]) / frame_rate(clip))

    columns = ("throws", "caught", "sure", "unsure+wrong", "sure+wrong", "phantom")
    print("Real film. The delay is the median, in film time, from the last die stopping to the answer")
    print(f"{'':40}{''.join(f'{it:>13}' for it in columns)}{'delay, s':>10}")
    for name, counts in totals.items():
        delay = f"{statistics.median(delays[name]):10.2f}" if name in delays else ""
        print(f"{name:40}{''.join(f'{counts[it]:13}' for it in columns)}{delay}")
    print(*notes, sep="\n")


if __name__ == "__main__":
    main()
