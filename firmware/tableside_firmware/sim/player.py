"""A simulated player. What to throw is read off the screen's words; decisions are the game's pilot's."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from random import Random
from typing import Any

from tableside_firmware.box.box import Box
from tableside_firmware.game import Option, Text
from tableside_firmware.inputs import Input, Press
from tableside_firmware.screens.canvas import wordings
from tableside_firmware.screens.dice import DiceScreen
from tableside_firmware.screens.prompt import PromptScreen
from tableside_firmware.sim.hands import Hand
from tableside_rules.game import Choice, RulesError
from tableside_rules.simulation import LONGEST_GAME
from tableside_vision.render.numerals import colour_and_sides
from tableside_vision.render.table import Face


class SimulatedPlayer:
    def __init__(
        self,
        box: Box,
        feed: Callable[[Input], None],
        hand: Hand,
        seed: int,
        dice: Mapping[str, int] | None = None,
    ) -> None:
        self._box, self._feed, self._hand, self._rng = box, feed, hand, Random(seed)
        self._dice = dice or box.context.game.usual_dice
        self.thrown: list[list[Face]] = []
        self.presses = self.questions = self.misreads = 0
        self.narrate: Callable[[str], None] = lambda doing: None
        """Told what the player is about to do."""

    @property
    def finished(self) -> bool:
        screen = self._box.screen()
        return isinstance(screen, PromptScreen) and _words(screen.caption).startswith("Game over")

    def play(self) -> None:
        while not self.finished:
            self.act()

    def tally(self) -> str:
        outcomes = f"{self.questions} needed a question and {self.misreads} were misread"
        return f"It took {self.presses} presses and {len(self.thrown)} throws, of which {outcomes}."

    def act(self) -> None:
        """Do the one thing that the screen asks for."""
        if self._steps() > LONGEST_GAME // 4:
            raise RulesError(
                f"{self._box.context.game.title} never ends with its pilot: give it a better `pilot`"
            )
        self._select()
        screen = self._box.screen()
        main, note = (
            (_words(screen.main), _words(screen.note)) if isinstance(screen, PromptScreen) else ("", "")
        )
        if main == "Throw them all":
            self._hand.throw(self._roll(list(Counter(self._dice).elements())))
        elif (batch := self._box.asking().batch) and batch.typed:
            for _ in range(batch.count):
                self.press(str(self._rng.randint(1, batch.sides)))
        elif re.match(r"Throw \d", main):
            self._throw(self._roll(dice_asked(main, note, self._dice)))
        else:
            self.press("ok")

    def press(self, key: str) -> None:
        self.presses += 1
        self.narrate(f"presses {key.upper()}")
        self._feed(Press(key))

    def _roll(self, colours: list[str]) -> list[Face]:
        return [(self._rng.randint(1, colour_and_sides(name)[1] or 6), name) for name in colours]

    def _throw(self, dice: list[Face]) -> None:
        self.thrown.append(dice)
        self.narrate(f"throws {' '.join(str(value) for value, _ in dice)}")
        steps = self._steps()
        self._hand.throw(dice)
        if self._steps() == steps:
            self.questions += 1
            self._type(dice)
            return
        match = self._box.context.match
        assert match
        played = [value for values in match.timeline.steps[match.latest].dice.values() for value in values]
        self.misreads += sorted(played) != sorted(value for value, _ in dice)

    def _type(self, dice: list[Face]) -> None:
        while isinstance(self._box.screen(), DiceScreen):
            self.press("back")
        for value, _ in dice:
            self.press(str(value))

    def _steps(self) -> int:
        match = self._box.context.match
        return len(match.timeline.steps) if match else 0

    def _select(self) -> None:
        """Go to the pilot's option, by the shorter way round a single row."""
        match, selected = self._box.context.match, self._box.asking().selected
        if not match or not selected or self.finished:
            return
        rows = match.prompt.rows
        places = [(row, column) for row, options in enumerate(rows) for column in range(len(options))]
        state = match.timeline.state
        row, column = next((at for at in places if self._suits(rows[at[0]][at[1]], state)), (0, 0))
        for _ in range((row - selected[0]) % len(rows)):
            self.press("up")
        at = selected[1] if row == selected[0] else 0
        ahead, behind = ((way * (column - at)) % len(rows[row]) for way in (1, -1))
        for key in ["up"] * behind if behind < ahead and len(rows) == 1 else ["down"] * ahead:
            self.press(key)

    def _suits(self, option: Option, state: Any) -> bool:
        game = self._box.context.game
        for answer in option.answers:
            choice = game.rules.request(state)
            if not isinstance(choice, Choice) or answer != game.pilot(state, choice):
                return False
            state, _ = game.rules.answer(state, answer)
        return True


def colours_asked(note: str, owned: Mapping[str, int]) -> list[str]:
    """By a note such as "4 white + red + 2 d8" or "4 whi+red"."""
    colours, asked = {colour[:3]: colour for colour in owned}, list[str]()
    for number, name in (
        re.findall(rf"(\d+)? ?(?<![a-z])({'|'.join([*colours, 'd[0-9]+'])})[a-z]*", note)
        if "+" in note
        else []
    ):
        count = int(number or 1)
        asked += [colours[name]] * count if name in colours else _of_any_colour(count, name, owned)
    return asked


def dice_asked(main: str, note: str, owned: Mapping[str, int]) -> list[str]:
    """The colours of the dice to throw at a prompt such as "Throw 5" or "Throw 2 d8"."""
    _, count, shape = (*main.split(), "")[:3]
    return colours_asked(note, owned) or _of_any_colour(int(count), shape, owned)


def _of_any_colour(count: int, shape: str, owned: Mapping[str, int]) -> list[str]:
    return (
        [f"red {shape}"] * count
        if shape not in ("", "more", "d6")
        else list(Counter(owned).elements())[:count]
    )


def _words(text: Text) -> str:
    return wordings(text)[0]
