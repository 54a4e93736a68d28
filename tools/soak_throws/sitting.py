"""One player at one table, who shows the box their dice and then throws them, and what the box plays."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from tableside_firmware.box.box import Box
from tableside_firmware.inputs import CameraNews, Input, Press, Sighting
from tableside_firmware.match.batches import colours_for
from tableside_firmware.sim.feed import Feed
from tableside_firmware.storage.recording import StartUp
from tableside_firmware.storage.settings import Settings
from tableside_firmware.ui.play import start_game
from tableside_vision.render.light import random_light
from tableside_vision.render.styles import FIRST_TEST_SEED, PLAIN_STYLES, RESERVED_STYLES
from tableside_vision.render.table import Face, Frames
from tools import habits
from tools.soak_throws.any_dice import COLOURS, PURPOSES, AnyDice
from tools.soak_throws.tables import random_styles, random_table

HABITS = {"cleared": 0.67, "cubes": 0.03, "scooped": 0.1, "some again": 0.08, "beside": 0.08, "fiddled": 0.04}
"""What the player does with the last throw's dice, if they are still lying, and how often."""
SAME_AGAIN = 0.03
"""The share of throws that are made to repeat the last one, besides those that happen to."""
NEW_LAMP = 0.1
MOST_LYING = 6
SHOWINGS = 3
PATIENCE = 2
"""Further seconds that the player waits for an answer, before typing the dice in."""

Answers = list[list[Face] | None]
"""What the box played unasked, with None for each time that it asked or refused."""


class Throw(NamedTuple):
    tags: list[str]
    """What came before it, and how it was made."""
    thrown: list[Face]
    early: Answers
    """Since the last throw, and before this one."""
    answers: Answers
    delay: float | None
    """Seconds of film from the last die stopping to the first answer."""
    reserved: int
    """How many of its dice are of styles that the reader was not trained on."""

    @property
    def outcome(self) -> str:
        """Wrong is anything played that was not thrown, or that lacks a die."""
        played = [answer for answer in self.answers if answer is not None]
        if any(self.early) or played not in ([], [self.thrown]):
            return "wrong"
        if not self.answers:
            return "missed"
        return "right" if self.answers == [self.thrown] and not self.early else "question"


class Sitting:
    def __init__(self, number: int) -> None:
        self.rng = rng = np.random.default_rng([FIRST_TEST_SEED, number])
        self.colours = [str(colour) for colour in rng.choice(list(PLAIN_STYLES), COLOURS, replace=False)]
        styles = random_styles(rng)
        self.table, self.setting = random_table(number, styles, rng)
        self.box = Box(game := AnyDice(), StartUp(game.name, {}, 0, True, Settings.parse({})))
        self.feed = Feed(self.table, self.box, self._handle)
        self.peek: Callable[[Frames], Frames] = lambda frames: frames
        """Every frame passes through this."""
        self._number = number
        self._reserved = {colour for colour in self.colours if styles[colour] in RESERVED_STYLES.values()}
        self._names = {colour: colour for colour in self.colours}
        self._answers: list[tuple[float, list[Face] | None]] = []
        self._last_throw: Sighting | None = None

    def play(self, throws: int) -> Iterator[Throw]:
        self._show_dice()
        faces, asked = list[Face](), False
        for index in range(throws):
            # Each throw draws from its own numbers, so that what the box made of one alters the next little.
            self.rng = rng = np.random.default_rng([FIRST_TEST_SEED, self._number, 1 + index])
            count, same = int(rng.choice((1, 1, 2, 2, 3, 3, 4, 5, 6, 7))), rng.random() < SAME_AGAIN
            fresh = [(int(rng.integers(1, 7)), str(rng.choice(self.colours))) for _ in range(count)]
            last, faces = faces, faces if same and faces else fresh
            manner = habits.manner(rng, self.setting["fps"] >= habits.LEAST_FPS_TO_GATHER)
            habit = self._habit(first=not index, asked=asked)
            spell, frames = habits.spell(self.table, rng)
            if rng.random() < NEW_LAMP:
                self.table.film.light = random_light(rng)
            self._answers = []
            self._film(frames)
            self._film(self._prepare(habit))
            early, self._answers = [answer for _, answer in self._answers], []
            self._throw(faces, manner)
            answers = [answer for _, answer in self._answers]
            tags = [f"before: {habit}", f"throw: {manner}", *[f"before: {spell}"] * bool(spell)]
            asked = None in answers
            yield Throw(
                tags + ["throw: same values"] * (sorted(faces) == sorted(last)),
                sorted((value, self._names[colour]) for value, colour in faces),
                early,
                answers,
                round(self._answers[0][0] - self.table.stopped, 3) if answers else None,
                sum(colour in self._reserved for _, colour in faces),
            )

    def _show_dice(self) -> None:
        """If the box cannot learn them, the player goes on with the reader's own names for the colours."""
        table, shown = self.box.context, [(int(self.rng.integers(1, 7)), colour) for colour in self.colours]
        start_game(table)
        self._film(self.table.wait(2))
        for _ in range(SHOWINGS):
            self._last_throw = None
            self._film(self.table.throw(shown))
            self._film(self.table.wait(0 if self._last_throw else PATIENCE))
            screen = self.box.screen()
            named_apart = sum("other" not in line.brief for line in screen.lines) == COLOURS
            if self._last_throw and screen.main == f"{COLOURS} dice" and named_apart:
                self.feed.send(Press("ok"))
                look = self._last_throw.look
                frame = self._last_throw.frame if look.throw_frame is None else look.throw_frame
                named = table.settings.learnt_colours.apply(frame, look.throw)
                for true in self.table.dice:
                    nearest = min(named.dice, key=lambda die: abs(complex(die.x - true.x, die.y - true.y)))
                    self._names[true.style.colour] = nearest.colour
                break
            self._film(self.table.clear())
        else:
            self.feed.send(Press("ok"))
            table.files.settings.change(dice=dict.fromkeys(self.colours, 1), palette="")
        self.setting["colours learnt"] = bool(table.settings.palette)

    def _habit(self, first: bool, asked: bool) -> str:
        """A player who was asked about the last dice clears them."""
        habit = str(self.rng.choice(list(HABITS), p=list(HABITS.values())))
        if first and self.setting["hand at first"]:
            return "switched on"
        if not self.table.dice:
            return "gathered"
        return "cleared" if asked or len(self.table.dice) > MOST_LYING else habit

    def _prepare(self, habit: str) -> Frames:
        table, rng = self.table, self.rng
        if habit == "fiddled":
            yield from table.nudge(0, rng.uniform(0.2, 1.5)) if rng.random() < 0.5 else table.tidy()
            yield from table.rest_hand(rng.uniform(0.3, 4), (table.dice[0].x, table.dice[0].y))
            yield from table.pass_shadow(1.5)
        if habit == "switched on":
            table.dice.clear()
            table.put_hand(tuple(rng.uniform(0.3, 0.9, 2) * table.film.size))
            self.feed.watch_afresh()
            self.feed.send(CameraNews(working=True))
            yield from table.wait(rng.uniform(0.2, 1))
        elif habit == "gathered":
            yield from table.withdraw() if rng.random() < 0.5 else table.wait(rng.uniform(0.2, 0.6))
        elif habit == "cubes":
            yield from table.clear()
            cubes, stay = self.colours[: rng.integers(1, 4)], rng.random() < 0.5
            yield from table.take_spares(stay=stay) if table.spares else table.leave_spares(cubes, stay=stay)
        elif habit == "some again":
            yield from table.pick_up(range(rng.integers(1, len(table.dice) + 1)), stay=True)
        elif habit != "beside":
            yield from table.clear(stay=habit == "scooped")

    def _throw(self, faces: list[Face], manner: str) -> None:
        self._film(habits.throw(self.table, faces, manner, self.rng))
        for _ in range(PATIENCE):
            self._film(self.table.wait(0 if self._answers else 1))
        if not self._answers:  # If the box reads them after all, they are late and must not be played.
            for key in [str(value) for value, _ in faces[:COLOURS]] + ["ok"] * (COLOURS - len(faces)):
                self.feed.send(Press(key))

    def _film(self, frames: Frames) -> None:
        self.feed.film(self.peek(frames))

    def _handle(self, happened: Input) -> None:
        table = self.box.context
        before = len(table.match.timeline.steps) if table.match else None
        self.box.handle(happened)
        if not isinstance(happened, Sighting) or happened.late:
            return
        if happened.look.throw:
            self._last_throw = happened
        if before is None:
            return
        if played := table.match.timeline.steps[before:]:
            colours = colours_for(PURPOSES, table.settings.dice)
            dice = [(value, colours[key]) for key, values in played[0].dice.items() for value in values]
            self._answers.append((happened.seconds, sorted(dice)))
        elif happened.look.throw or happened.look.muddled:
            self._answers.append((happened.seconds, None))
            while self.box.in_menu:
                self.feed.send(Press("back"))
