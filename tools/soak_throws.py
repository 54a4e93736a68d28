"""Throws dice past the watcher by the thousand, and counts wrong readings and questions.

    python -m tools.soak_throws [--throws 10000] [--seed 0] [--jobs 1]

Throws come in sittings, each at a table of its own. Every finished sitting is stored under build/,
so a stopped run carries on; a change to the code that it runs starts a new one.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

import cv2
import numpy as np

from tableside_vision.read.palette import Palette
from tableside_vision.read.throws import ThrowWatcher
from tableside_vision.render.dice import Lamp
from tableside_vision.render.light import random_light
from tableside_vision.render.styles import FIRST_TEST_SEED, PLAIN_STYLES, RESERVED_STYLES, from_hsv
from tableside_vision.render.table import Face, Frames, SimulatedTable
from tools.ledger import results

SITTING = 20
"""Throws at one table."""
CAMERA_SIZE = (1640, 1232)
SURFACES = ("tray", "tray", "felt", "wood", "wood", "paper", "plain", "cloth", "print")
RATES = (3, 5, 5, 10, 10, 10, 10, 15, 30)
HABITS = {"cleared": 0.67, "cubes": 0.03, "scooped": 0.1, "some again": 0.08, "beside": 0.08, "fiddled": 0.04}
"""What the player does with the last throw's dice, and how often."""
MOST_LYING = 6
PATIENCE = 2
"""Further seconds that the player waits for an answer, before the throw counts as missed."""
MOST_QUESTIONS = 0.02


class Sitting:
    """One player at one table, who shows the box their dice and then throws them under changing lamps."""

    def __init__(self, number: int) -> None:
        self.rng = rng = np.random.default_rng([FIRST_TEST_SEED, number])
        size = CAMERA_SIZE if number % 10 == 9 else (640, 480)
        makes = {style.colour: style for style in rng.permutation(np.array([*RESERVED_STYLES.values()]))}
        self.colours = [str(colour) for colour in rng.choice(list(PLAIN_STYLES), 4, replace=False)]
        self.setting = {"surface": str(rng.choice(SURFACES)), "fps": int(rng.choice(RATES)), "width": size[0]}
        self.table = SimulatedTable(
            FIRST_TEST_SEED + number,
            size,
            surface=str(self.setting["surface"]),
            light=random_light(rng),
            lamp=Lamp(
                rng.uniform(0, 360), rng.uniform(40, 85), rng.uniform(0.35, 0.8), rng.uniform(0.05, 0.3)
            ),
            styles=PLAIN_STYLES | {colour: style for colour, style in makes.items() if rng.random() < 0.6},
            die_size=rng.uniform(54, 90) if size == CAMERA_SIZE else rng.uniform(30, 52),
            skin=from_hsv(rng.uniform(14, 28), rng.uniform(0.25, 0.6), rng.uniform(0.35, 0.92)),
            fps=int(self.setting["fps"]),
            dropped=rng.choice((0, 0, 0.1)),
            touching=0.1,
        )
        self.table.film.flicker = rng.choice((0, 0, 0, 0.08))
        # At every other table a sheet gives the scale, and the dice are taken for 14 mm.
        millimetres = np.random.default_rng(number).uniform(12, 16)
        self.watcher = ThrowWatcher(die_size=self.table.die_size * 14 / millimetres if number % 2 else None)
        self.spares_out = False
        self.miscounts = 0
        self.palette: Palette | None = None
        self.names = {colour: colour for colour in self.colours}

    def play(self, throws: int) -> Iterator[tuple[str, str]]:
        """Each throw's habit and outcome."""
        self._show_dice()
        for _ in range(throws):
            crowded = len(self.table.dice) > MOST_LYING
            habit = "cleared" if crowded else str(self.rng.choice(list(HABITS), p=list(HABITS.values())))
            if self.rng.random() < 0.1:
                self.table.film.light = random_light(self.rng)
            count = int(self.rng.choice((1, 1, 2, 2, 3, 3, 4, 5, 6, 7)))
            faces = [(int(self.rng.integers(1, 7)), str(self.rng.choice(self.colours))) for _ in range(count)]
            early = self._watch(self._prepare(habit))
            answers = self._watch(self.table.throw(faces))
            for _ in range(PATIENCE):
                answers = answers or self._watch(self.table.wait(1))
            thrown = sorted((value, self.names[colour]) for value, colour in faces)
            self.miscounts += not any(early) and miscounted(answers, thrown)
            yield habit, outcome(early, answers, thrown)

    def _show_dice(self) -> None:
        """If the showing is not read as it should be, the player goes on with the reader's own names."""
        shown = [(int(self.rng.integers(1, 7)), colour) for colour in self.colours]
        for frame, seconds in chain(self.table.wait(2), self.table.throw(shown)):
            throw = self.watcher.watch(frame, seconds).throw
            if throw and len(throw.dice) == len(shown):
                palette = Palette.learn(frame, throw.dice)
                if len(palette.colours) == len(shown):
                    self.palette = palette
                    named = palette.apply(frame, throw).dice
                    for true in self.table.dice:
                        nearest = min(named, key=lambda die: abs(complex(die.x - true.x, die.y - true.y)))
                        self.names[true.style.colour] = nearest.colour

    def _prepare(self, habit: str) -> Frames:
        table, lying = self.table, len(self.table.dice)
        if habit == "fiddled":
            yield from table.nudge(0, self.rng.uniform(0.2, 1.5)) if self.rng.random() < 0.5 else table.tidy()
            yield from table.rest_hand(self.rng.uniform(0.3, 4), (table.dice[0].x, table.dice[0].y))
            yield from table.pass_shadow(1.5)
        if habit == "cubes":
            yield from table.clear()
            cubes, stay = self.colours[: self.rng.integers(1, 4)], self.rng.random() < 0.5
            yield from (
                table.take_spares(stay=stay) if self.spares_out else table.leave_spares(cubes, stay=stay)
            )
            self.spares_out = not self.spares_out
        elif habit == "some again":
            yield from table.pick_up(range(self.rng.integers(1, lying + 1)), stay=True)
        elif habit != "beside":
            yield from table.clear(stay=habit == "scooped")

    def _watch(self, frames: Frames) -> list[list[Face] | None]:
        """What the box would play without asking, and None for each time that it would ask."""
        answers: list[list[Face] | None] = []
        for frame, seconds in frames:
            look = self.watcher.watch(frame, seconds)
            if look.throw and self.palette:
                look = replace(look, throw=self.palette.apply(frame, look.throw))
            if look.throw and look.throw.sure:
                answers.append(sorted((die.value, die.colour) for die in look.throw.dice))
            elif look.throw or look.muddled:
                answers.append(None)
        return answers


def outcome(early: list[list[Face] | None], answers: list[list[Face] | None], thrown: list[Face]) -> str:
    """Wrong is anything played that was not thrown, even if the count of dice would give it away."""
    accepted = [answer for answer in answers if answer is not None]
    if any(early) or accepted not in ([], [thrown]):
        return "wrong"
    if not answers:
        return "missed"
    return "right" if answers == [thrown] and not early else "question"


def miscounted(answers: list[list[Face] | None], thrown: list[Face]) -> bool:
    """A wrong reading that the box would answer with "Too many" or "Too few"."""
    accepted = [answer for answer in answers if answer is not None]
    return len(accepted) == 1 and (len(accepted[0]) > len(thrown) or Counter(accepted[0]) < Counter(thrown))


def _sit(number: int) -> dict:
    cv2.setNumThreads(1)
    sitting = Sitting(number)
    throws = list(sitting.play(SITTING))
    return {"sitting": number, "setting": sitting.setting, "throws": throws, "miscounts": sitting.miscounts}


def _report(records: list[dict]) -> bool:
    groups: dict[str, Counter[str]] = {}
    for record in records:
        for habit, result in record["throws"]:
            settings = [f"{name} {value}" for name, value in record["setting"].items()]
            for group in ("all", f"habit {habit}", *settings):
                groups.setdefault(group, Counter())[result] += 1
    print(f"{'':20}{'throws':>8}{'wrong':>8}{'question':>10}{'missed':>8}{'asked':>8}")
    for group, counts in sorted(groups.items()):
        print(
            f"{group:20}{counts.total():8}{counts['wrong']:8}{counts['question']:10}{counts['missed']:8}"
            f"{_asked(counts):8.1%}"
        )
    if wrong := [record["sitting"] for record in records if any(it[1] == "wrong" for it in record["throws"])]:
        print("Sittings with a wrong reading:", *wrong)
        print("Wrong readings that the count of dice gives away:", sum(it["miscounts"] for it in records))
    met = not wrong and _asked(groups["all"]) < MOST_QUESTIONS
    print(f"Target (none wrong, under {MOST_QUESTIONS:.0%} asked):", "met" if met else "NOT met")
    return met


def _asked(counts: Counter[str]) -> float:
    """A missed throw has to be made again, which troubles the player as much as a question."""
    return (counts["question"] + counts["missed"]) / counts.total()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--throws", type=int, default=10_000, help=f"rounded up to sittings of {SITTING}")
    parser.add_argument("--seed", type=int, default=0, help="the number of the first sitting")
    parser.add_argument("--jobs", type=int, default=1, help="processes to use")
    options = parser.parse_args()
    if min(options.throws, options.jobs) < 1 or options.seed < 0:
        parser.error("--throws and --jobs must be 1 or more, and --seed 0 or more")
    numbers, records = range(options.seed, options.seed - (-options.throws // SITTING)), []
    for record in results("soak-throws", _sit, numbers, options.jobs):
        records.append(record)
        if len(records) % 25 == 0:
            print(f"{len(records) * SITTING} throws", file=sys.stderr)
    return 0 if _report(records) else 1


if __name__ == "__main__":
    sys.exit(main())
