"""Seats a game's simulated player at a table and a box, and counts what the player has to do."""

import re
from collections import Counter
from collections.abc import Callable, Sequence, Set
from random import Random
from typing import NamedTuple

from tableside_firmware.box.box import Box
from tableside_firmware.game.player_view import Shown
from tableside_firmware.inputs import Input, Press
from tableside_firmware.screens.canvas import Screen
from tableside_firmware.sim.player import colours_asked, dice_asked
from tableside_firmware.sim.tabletops import Tabletop
from tableside_firmware.ui.play import CLEAR_THE_DICE
from tableside_vision.render.table import Face

NOT_SURE = "Not sure of a cube"
PATIENCE = 60
"""Acts in a row with no throw or choice taken, after which the player is stuck."""


class Thrown(NamedTuple):
    dice: list[Face]
    by_colour: bool
    """The screen named their colours."""


class Stuck(Exception):
    """The screen leads the player nowhere."""


class SimulatedGame:
    """`clumsy` is how often a cube is misplaced, a die lands on the sheet, or a hand does something idle."""

    def __init__(
        self,
        box: Box,
        feed: Callable[[Input], None],
        tabletop: Tabletop,
        seed: int,
        clumsy: float = 0.0,
        cube_colours: Sequence[str] = (),
    ) -> None:
        self.cube_colours = cube_colours
        self._box, self._feed, self._tabletop, self._clumsy = box, feed, tabletop, clumsy
        self._dice, self._whims = Random(f"dice {seed}"), Random(f"whims {seed}")
        self._owned = box.context.game.usual_dice
        self._last: tuple[Screen, Shown] | None = None
        player = box.context.game.player(self, box.context.setup, Random(f"choices {seed}"))
        assert player, "the game has no sheet"
        self.player = player
        self.thrown: list[Thrown] = []
        """Every throw that the box took."""
        self.counts: Counter[str] = Counter()
        self.misreadings: list[str] = []
        """What the player had to put right with no slip of their own to explain it."""
        self._slipped: set[tuple[str, str]] = set()
        """The cubes misplaced, until a throw is taken after they have been moved on."""
        self.narrate: Callable[[str], None] = lambda doing: None
        """Told what the player is about to do."""

    def sit_down(self) -> None:
        """From switching on to the game's first prompt."""
        self._tabletop.pause()
        while not self._box.context.match:
            if self.shown.main == "Throw them all":
                self._show_dice()
            else:
                self.press("ok")

    def play(self, after_each_act: Callable[[], None] = lambda: None) -> None:
        """To the end of the game. Raises Stuck."""
        self.sit_down()
        progress, idle = (0, 0), 0
        while not self.shown.caption.startswith("Game over"):
            if self._slips():
                self._fidget()
            if not self.shown.main:  # about dice that nobody threw
                self.counts["questions"] += 1
                self._decline()
            self.player.act()
            after_each_act()
            before, progress = progress, (len(self.thrown), len(self.player.intended))
            if (idle := idle + 1 if progress == before else 0) > PATIENCE:
                raise Stuck(self.shown)

    def tally(self) -> str:
        counts = ", ".join(f"{self.counts[what]} {what}" for what in ("throws", "cube moves"))
        questions = f"{self.counts['questions']} of the throws had to be made again"
        return f"It took {counts} and {self.counts['presses']} presses; {questions}."

    @property
    def shown(self) -> Shown:
        screen = self._box.screen()
        if self._last is None or self._last[0] != screen:
            self._last = screen, Shown.on(screen)
        return self._last[1]

    @property
    def cubes(self) -> Sequence[tuple[str, str]]:
        return self._tabletop.cubes

    @property
    def filled(self) -> Set[str]:
        return self._tabletop.filled

    def press(self, key: str) -> None:
        self._count("presses", f"presses {key.upper()}")
        match = self._box.context.match
        if key == "ok" and match and not match.over and self.shown.main:
            option = match.prompt.default
            declines_a_warning = option.decision and bool(option.preview)
            self.counts["presses for the enemy"] += (
                option.enemy_turn or not option.decision
            ) and not declines_a_warning
        steps = list(match.timeline.steps) if match else []
        self._feed(Press(key))
        if match and len(match.timeline.steps) < len(steps) and not steps[-1].by_box:
            self._misread(f"undid {steps[-1].name}", excusable=not steps[-1].thrown)

    def not_taken(self, choice: str) -> None:
        if self.shown.caption != NOT_SURE:
            self._misread(f"had to show {choice} again")

    def wait(self) -> None:
        self._tabletop.pause()

    def move_cube(self, colour: str, origin: str | None, target: str | None) -> None:
        self._count("cube moves", f"puts {colour} on {target}" if target else f"takes {colour} off")
        via, before = [], self.shown
        if origin == target and before.caption != NOT_SURE:
            self._misread(f"had to put {colour} on {target} again")
        if target and self._slips():
            via = [self._beside(target)]
        if target and self._slips():
            self.counts["slips"] += 1
            target = self._beside(target)
            self._slipped.add((colour, target))
        self._tabletop.move_cube(colour, origin, target, via)
        if self.shown == before and self._slips(5):
            self.wait()

    def mark(self, circle: str, filled: bool) -> None:
        self.narrate(f"{'fills' if filled else 'erases'} {circle}")
        self._tabletop.mark(circle, filled)

    def throw(self, meaning: Callable[[], None]) -> None:
        if CLEAR_THE_DICE in self.shown.lines:  # or its going would pass for an answer to the throw
            self._tabletop.clear()
        before, played = self.shown, self._throws_played()
        dice = self._roll(dice_asked(before.main, before.note, self._owned))
        on_sheet = int(self._slips())
        self._count("throws", f"throws {' '.join(str(value) for value, _ in dice)}")
        self._tabletop.throw(dice, on_sheet)
        if self._throws_played() == played and self.shown.main and (dice[on_sheet:] or self.shown == before):
            self.wait()
        if self._has_overlooked(dice[on_sheet:]):
            while self._throws_played() > played:
                self.press("back")
        if dice[on_sheet:] and self._throws_played() > played:
            self.thrown.append(
                Thrown(dice[on_sheet:], by_colour=bool(colours_asked(before.note, self._owned)))
            )
            self._slipped &= set(self.cubes)
            meaning()
        elif dice[on_sheet:]:
            self.counts["questions"] += 1
        self._decline()

    def _throws_played(self) -> int:
        """The box sounds for each. Its screen may stay as it was, if the same dice fall twice running."""
        match = self._box.context.match
        return sum(step.thrown for step in match.timeline.steps) if match else 0

    def _has_overlooked(self, dice: list[Face]) -> bool:
        kept = (re.match(r"Too few: kept (\d+)", line) for line in self.shown.lines)
        return any(found and int(found[1]) < len(dice) for found in kept)

    def _decline(self) -> None:
        """Back out of any question about dice."""
        while not self.shown.main:
            self.press("back")

    def _misread(self, what: str, excusable: bool = True) -> None:
        if not (excusable and self._slipped):
            self.misreadings.append(what)
            self.narrate(what)

    def _roll(self, colours: Sequence[str]) -> list[Face]:
        return [(self._dice.randint(1, 6), colour) for colour in colours]

    def _show_dice(self) -> None:
        self._count("throws", "shows the dice")
        self._tabletop.throw(self._roll(list(Counter(self._owned).elements())))

    def _fidget(self) -> None:
        self.counts["fidgets"] += 1
        if "action" not in self.shown.caption or self._whims.random() < 0.6:
            self._tabletop.fidget(self._whims)
        else:
            self._tabletop.throw(self._roll(["white"] * 2))  # too early

    def _beside(self, space: str) -> str:
        """Another space with a name that differs in one letter, which on these sheets is a near one."""
        layout = self._tabletop.layout
        dials = layout.dials.items()
        spaces = [
            *layout.boxes,
            *(f"{n}.{s}{b}" for n, dial in dials for s in dial.sectors for b in dial.rings),
        ]
        group = [each for each in spaces if each.rpartition(".")[0] == space.rpartition(".")[0]]
        near = [each for each in group if sum(a != b for a, b in zip(each, space, strict=False)) == 1]
        return self._whims.choice(near or [space])

    def _slips(self, times: float = 1) -> bool:
        return self._whims.random() < self._clumsy * times

    def _count(self, what: str, doing: str) -> None:
        self.counts[what] += 1
        self.narrate(doing)
