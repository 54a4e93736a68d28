"""The virtual table's cubes, pencil and dice, and what a hand can do with them. Any thread may call it."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from threading import RLock
from typing import Any

import numpy as np

from tableside_firmware.game import Arrangement, CubeMove, Game, Purpose, Setup
from tableside_firmware.match.batches import D6, Batch
from tableside_firmware.sim.virtual.scene import Scene
from tableside_vision.render.numerals import colour_and_sides
from tableside_vision.render.sheet_cubes import WIDTH, PlacedCube, Placer
from tableside_vision.sheets.layout import Layout, Point

CUBE_COLOURS = ("blue", "red", "green", "yellow", "purple", "black")
DICE = {"white": 8, "red": 4, "blue": 4, "green": 4, "yellow": 3, "black": 3}
NUMBERED_COLOUR = "purple"
ANY_DICE = ("white", "white", "red", "blue d8", "purple d20")
MOST_CUBES = 24
ROW_WIDTH = 46
"""In millimetres."""
PATIENCE = 20
"""Seconds after which a throw that the box has said nothing about is given up."""
_NEAR_MISSES = [0j, *(reach * 1j ** (eighth / 2) for reach in (1.5, 3) for eighth in range(8))]


class BadMove(ValueError):
    """Something that cannot be done on this table, in words for the player."""


class VirtualTable:
    def __init__(self, scene_file: Path, seed: int, clock: Callable[[], float]) -> None:
        self.scene_file, self._clock = scene_file, clock
        self.scene = Scene()
        self.layout: Layout | None = None
        self._dice, self._rng = Random(f"virtual dice {seed}"), np.random.default_rng(0)
        self.lock, self._thrown_at = RLock(), -math.inf

    def lay(self, game: Game[Any], setup: Setup) -> None:
        """A clean sheet, if the game has one."""
        with self.lock:
            self.layout = game.sheet_layout(setup)
            self._change(game=game.name, setup=dict(setup), cubes=(), filled=frozenset())

    def set_out(self, wanted: Arrangement, colours: Mapping[str, str], circles: Mapping[str, bool]) -> None:
        """Put everything as the game has it. `colours` are the owners', as far as they are known."""
        with self.lock:
            if self.layout is None:
                return
            paints = {owner: colour for owner, colour in colours.items() if colour in CUBE_COLOURS}
            for piece in sorted(wanted, key=lambda piece: piece.shared):
                spare = (colour for colour in CUBE_COLOURS if colour not in paints.values())
                paints.setdefault(piece.owner, next(spare, CUBE_COLOURS[-1]))
            missing, cubes = Counter((paints[it.owner], space) for it, space in wanted.items()), []
            for cube in self.scene.cubes:
                if cube.space and missing[cube.colour, cube.space] > 0:
                    missing[cube.colour, cube.space] -= 1
                    cubes.append(cube)
            for colour, space in missing.elements():
                cubes = self._added(cubes, colour, space)
            filled = frozenset(name for name in self.layout.circles if circles.get(name))
            self._change(cubes=tuple(cubes), filled=filled)

    def move_cube(self, which: int | str, to: Point | None) -> None:
        """A cube by its seed, or a spare of that colour. Off the sheet, it is put away. Raises BadMove."""
        with self.lock:
            cubes = [cube for cube in self.scene.cubes if cube.seed != which]
            colour = next((cube.colour for cube in self.scene.cubes if cube.seed == which), str(which))
            if self.layout is None or colour not in CUBE_COLOURS:
                raise BadMove("That cube is not on the table.")
            if to is not None:
                if len(cubes) >= MOST_CUBES:
                    raise BadMove(f"The sheet has room for {MOST_CUBES} cubes: take one off.")
                spaces = (self.layout.space_at(to[0] + off.real, to[1] + off.imag) for off in _NEAR_MISSES)
                if (space := next(filter(None, spaces), _box_beside(self.layout, to))) is None:
                    raise BadMove("Put it in a box or a space, or off the sheet.")
                cubes = self._added(cubes, colour, space)
            self._change(cubes=tuple(cubes))

    def mark(self, circle: str, filled: bool) -> None:
        """Raises BadMove."""
        with self.lock:
            if self.layout is None or circle not in self.layout.circles:
                raise BadMove("The sheet has no such circle.")
            self._change(filled=self.scene.filled | {circle} if filled else self.scene.filled - {circle})

    def throw(self, colours: Sequence[str]) -> None:
        """Clear the last dice away, and throw these. Raises BadMove."""
        with self.lock:
            if self.scene.rolling:
                raise BadMove("The dice are still rolling.")
            self._thrown_at, dice = (
                self._clock(),
                tuple((self.roll(colour_and_sides(it)[1] or 6), it) for it in colours),
            )
            self._change(dice=dice, throws=self.scene.throws + 1, rolling=True)

    def roll(self, sides: int) -> int:
        return self._dice.randint(1, sides)

    def settle(self, read: bool) -> bool:
        """Whether the dice have only now stopped rolling: they have been `read`, or never will be."""
        with self.lock:
            if stopped := self.scene.rolling and (read or self._clock() - self._thrown_at > PATIENCE):
                self._change(rolling=False)
            return stopped

    def vacancies(self, moves: Sequence[CubeMove]) -> list[tuple[CubeMove, Point]]:
        """The middle of each move's space, unless its cube is there and the camera has yet to see it."""
        layout, vacant = self.layout, []
        for move in moves if layout else ():
            there = [cube.colour for cube in self.scene.cubes if cube.space == move.space]
            if layout and move.colour not in there:
                points, depths = Placer(layout, np.random.default_rng(0)).spots(move.space)
                x, y = points[depths.argmax()].tolist()
                vacant.append((move, (x, y)))
        return vacant

    def _added(self, cubes: list[PlacedCube], colour: str, space: str) -> list[PlacedCube]:
        assert self.layout
        try:
            return Placer(self.layout, self._rng, WIDTH + 0.5, sloppy=-0.15, touching=0).add(
                cubes, colour, space
            )
        except ValueError as error:
            raise BadMove("There is no room there for another cube.") from error

    def _change(self, **changes: Any) -> None:
        self.scene = replace(self.scene, **changes)
        self.scene.write(self.scene_file)


def _box_beside(layout: Layout, point: Point) -> str | None:
    """A row's name and figures are printed to the right of its box."""
    x, y = point
    beside = [(x - it.x, name) for name, it in layout.boxes.items() if it.y <= y <= it.y + it.height]
    return min((it for it in beside if 0 < it[0] < ROW_WIDTH), default=(0, None))[1]


def own_settings(games: Iterable[Game[Any]]) -> dict[str, Any]:
    """Its dice and its view are known, and are nothing to do with a real table's."""
    dice = Counter(DICE)
    for game in games:
        dice |= Counter(game.usual_dice)
    return {
        "dice": dict(dice),
        "palette": "",
        "dice_area": [0, 0, 1, 1],
        "camera_set_up": True,
        "mains_hz": 50,
    }


def handful(batch: Batch, purposes: Mapping[str, Purpose], owned: Mapping[str, int]) -> list[str]:
    """The colours of the dice that a player would pick up for it."""
    picked = [] if batch.groups else list(ANY_DICE)
    for group in batch.groups:
        paint = purposes[group.purpose].paint
        if group.sides != D6:
            picked += [f"{NUMBERED_COLOUR} d{group.sides}"] * group.count
        elif group.colour:
            picked += [group.colour] * group.count
        else:
            picked += sorted(Counter(owned).elements(), key=lambda colour: colour != paint)[: group.count]
    return picked
