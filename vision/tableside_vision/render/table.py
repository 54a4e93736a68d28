"""A table, a player's hand and some dice, filmed on a clock of their own.

    table = SimulatedTable(seed=FIRST_TEST_SEED)
    for frame, seconds in chain(table.wait(1), table.throw([(5, "red"), (2, "white")]), table.clear()):
        ...

Each gesture is a generator, and happens as its frames are taken. Most end with the hand out of view
and enough still frames for a watcher to answer; with `stay=True` the next gesture follows at once.
"""

import cmath
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TypeAlias

import numpy as np

from tableside_vision.dice import Frame
from tableside_vision.render import sprites
from tableside_vision.render.dice import Lamp, PlacedDie, draw_dice
from tableside_vision.render.film import Film
from tableside_vision.render.light import LIGHTS, Light
from tableside_vision.render.styles import PLAIN_STYLES, Colour, DieStyle
from tableside_vision.render.surfaces import draw_surface

Frames: TypeAlias = Iterator[tuple[Frame, float]]
Face: TypeAlias = tuple[int, str]
"""A die's value and colour."""

BAIZE: Colour = (84, 66, 44)
SKIN: Colour = (140, 168, 218)

# In seconds.
REACH = 0.4
GRASP = 0.2
TUMBLE = (0.45, 0.7)
SHUTTER = 1 / 60
SETTLED = 1.0
SETTLED_FRAMES = 7

COCKED = 28
"""Degrees."""

# In dice.
APART = 1.45
FROM_EDGE = 1.2
SPARE = 8 / 14
FINGERTIPS = 3.2
"""From the palm up to where the fingers close on a die."""


class SimulatedTable:
    """The same seed and gestures give the same frames. `dice` is what truly lies on the table."""

    def __init__(
        self,
        seed: int,
        size: tuple[int, int] = (640, 480),
        *,
        surface: str | None = None,
        light: Light = LIGHTS["daylight"],
        lamp: Lamp | None = None,
        styles: Mapping[str, DieStyle] = PLAIN_STYLES,
        die_size: float | None = None,
        skin: Colour = SKIN,
        noise: bool = True,
        fps: float = 10,
        dropped: float = 0.0,
        touching: float = 0.0,
    ) -> None:
        """`surface` is one of `SURFACES` in a seeded colour, or by default a slate-blue tray.

        `dropped` is the share of frames lost, and `touching` that of dice that stop against another.
        """
        self.seconds = 0.0
        self.dice: list[PlacedDie] = []
        self.die_size = die_size or size[0] / 14
        self._rng, film_rng = (np.random.default_rng([seed, part]) for part in range(2))
        self.film = Film(size, light, noise, film_rng)
        self._width, self._height = size
        self._ground = draw_surface(
            surface or "tray", *size, self._rng, self.die_size, None if surface else BAIZE
        )
        self._lamp, self._styles, self._skin = lamp, styles, skin
        self._fps, self._dropped, self._touching = fps, dropped, touching
        self._spares: list[PlacedDie] = []
        self._drawn: tuple[list[PlacedDie], Frame] = [], self._ground
        self._hand: complex | None = None
        self._fist = False

    def wait(self, seconds: float) -> Frames:
        """Nothing moves; a hand that is in view stays there."""
        for _ in self._ticks(seconds):
            yield self._shot(self._scene())

    def put(self, dice: Iterable[Face]) -> None:
        """Dice are simply there, as they may be when the box is switched on."""
        self.dice += self._landings(dice)

    def throw(
        self,
        dice: Sequence[Face],
        *,
        cocked: bool = False,
        first_at: tuple[float, float] | None = None,
        spin: float = 0.0,
        knock: tuple[int, float, int] | None = None,
        stay: bool = False,
    ) -> Frames:
        """Dice tumble in and settle beside any that are lying.

        The first may end `cocked`, stop at the pixel `first_at`, or `spin` so many seconds longer.
        `knock` is which lying die gets hit, how many dice it slides, and the value it then shows.
        """
        knocked = self._shifted(self.dice[knock[0]], knock[1]) if knock else None
        landings = self._landings(dice, first_at, [knocked] if knocked else [])
        if cocked:
            landings[0] = replace(landings[0], cocked=COCKED, cocked_towards=self._rng.uniform(0, 360))
        self._fist = True
        release = complex(self._width * self._rng.uniform(0.25, 0.75), self._height + self.die_size)
        yield from self._reach(release, REACH if self._hand is not None else REACH / 2)

        self._fist = False
        start, away = release - 3j * self.die_size, self._out_of_view()
        times = self._rng.uniform(*TUMBLE, len(landings))
        for elapsed in self._ticks(times.max(initial=0) + spin):
            self._hand = release + (away - release) * min(elapsed / REACH, 0.3 if stay else 1)
            if knock and knocked and elapsed > TUMBLE[0] * 0.9:
                self.dice[knock[0]] = replace(knocked, value=knock[2])
            scene = self._table().copy()
            for index, (die, time) in enumerate(zip(landings, times, strict=True)):
                self._draw_tumbling(scene, die, start, elapsed, time, spin if index == 0 else 0)
            yield self._shot(self._with_hand(scene))
        self.dice += landings
        if not stay:
            self._hand = None
            yield from self._settle()

    def clear(self, *, stay: bool = False) -> Frames:
        """A hand sweeps up every die."""
        yield from self.pick_up(range(len(self.dice)), stay=stay)

    def pick_up(self, which: Iterable[int], *, stay: bool = False) -> Frames:
        """A hand takes these of `dice`, and leaves the others as they lie."""
        wanted = sorted((self.dice[index] for index in which), key=lambda die: die.x)
        self._fist = False
        while wanted:
            handful = [die for die in wanted if abs(_place(die) - _place(wanted[0])) < 3.5 * self.die_size]
            yield from self._reach(sum(map(_place, handful)) / len(handful) + 1j * self.die_size, REACH)
            self.dice = [die for die in self.dice if die not in handful]
            wanted = [die for die in wanted if die not in handful]
        self._fist = True
        yield from self.wait(GRASP / 2)
        yield from self._finish(stay)

    def nudge(
        self, which: int, distance: float = 0.5, *, value: int | None = None, stay: bool = False
    ) -> Frames:
        """Fingers move one die by so many dice, and turn it over if a `value` is given."""
        moved = self._shifted(self.dice[which], distance)
        yield from self._carry(which, replace(moved, value=value or moved.value))
        yield from self._finish(stay)

    def tidy(self) -> Frames:
        """The dice are lined up along the top, one by one, with the same faces showing."""
        for index in sorted(range(len(self.dice)), key=lambda index: self.dice[index].y):
            row = (complex(FROM_EDGE + 0.1 + 1.15 * step, FROM_EDGE) * self.die_size for step in range(99))
            others = self.dice[:index] + self.dice[index + 1 :]
            place = next(place for place in row if self._is_free(place, others, 1.1))
            yield from self._carry(index, replace(self.dice[index], x=place.real, y=place.imag, turn=0))
        yield from self.withdraw()

    def leave_spares(
        self, colours: Sequence[str], at: tuple[float, float] | None = None, *, stay: bool = False
    ) -> Frames:
        """A hand puts down up to three of the sheet's cubes, touching, and they lie until taken."""
        middle = complex(*at) if at else self._landing(self.dice, [], 2.2)[0]
        size, turn = SPARE * self.die_size, self._rng.uniform(0, 360)
        cubes = []
        for colour, step in zip(colours, (-0.5 - 0.5j, 0.55 - 0.5j, 0.55j), strict=False):
            place = middle + step * cmath.rect(size, math.radians(turn))
            wood = replace(PLAIN_STYLES[colour], edge_radius=0.04, corner_reach=0.86, gloss=0.1)
            cubes.append(PlacedDie(0, place.real, place.imag, size, wood, turn))
        yield from self._handle_spares(middle, [*self._spares, *cubes], stay)

    def take_spares(self, *, stay: bool = False) -> Frames:
        """A hand takes away the cubes that were left."""
        yield from self._handle_spares(_place(self._spares[0]), [], stay)

    def rest_hand(self, seconds: float, at: tuple[float, float]) -> Frames:
        """A hand comes to rest with its palm on this pixel, and stays until the next gesture."""
        self._fist = False
        yield from self._reach(complex(*at), REACH)
        yield from self.wait(seconds)

    def wave(self, seconds: float) -> Frames:
        """A hand wanders over the table, touching nothing."""
        until = self.seconds + seconds
        while self.seconds < until:
            across, down = self._rng.uniform(0.1, 0.9, 2)
            yield from self._reach(complex(across * self._width, down * self._height), REACH * 1.5)
        yield from self.withdraw()

    def withdraw(self) -> Frames:
        """The hand leaves, and all is still."""
        if self._hand is not None:
            yield from self._reach(self._out_of_view(), REACH)
        self._hand = None
        yield from self._settle()

    def pass_shadow(self, seconds: float) -> Frames:
        """Someone's shadow crosses the table in this time."""
        for elapsed in self._ticks(seconds):
            self.film.shadow = 1.8 * elapsed / seconds - 0.4
            yield self._shot(self._scene())
        self.film.shadow = None
        yield from self._settle()

    def _ticks(self, seconds: float) -> Iterator[float]:
        """Move the clock on, and give the time since the start at each frame that is not dropped."""
        for tick in range(1, math.ceil(seconds * self._fps - 1e-9) + 1):
            self.seconds = round(self.seconds + 1 / self._fps, 6)
            if not self._dropped or self._rng.random() >= self._dropped:
                yield tick / self._fps

    def _settle(self) -> Frames:
        yield from self.wait(max(SETTLED, SETTLED_FRAMES / self._fps) * (1 + 2 * self._dropped))

    def _finish(self, stay: bool) -> Frames:
        if not stay:
            yield from self.withdraw()

    def _reach(self, palm: complex, seconds: float) -> Frames:
        start = self._out_of_view(palm.real) if self._hand is None else self._hand
        for elapsed in self._ticks(seconds):
            self._hand = start + (palm - start) * math.sin(min(elapsed / seconds, 1) * math.pi / 2) ** 2
            yield self._shot(self._scene())
        self._hand = palm

    def _carry(self, which: int, moved: PlacedDie) -> Frames:
        self._fist = True
        grip = 1j * (FINGERTIPS - 0.6) * self.die_size
        yield from self._reach(_place(self.dice[which]) + grip, REACH)
        del self.dice[which]
        yield from self._reach(_place(moved) + grip, REACH)
        self.dice.insert(which, moved)
        yield from self.wait(GRASP)

    def _handle_spares(self, place: complex, spares: list[PlacedDie], stay: bool) -> Frames:
        self._fist = True
        yield from self._reach(place + 1j * (FINGERTIPS - 0.6) * self.die_size, REACH)
        self._spares = spares
        yield from self.wait(GRASP)
        yield from self._finish(stay)

    def _out_of_view(self, x: float | None = None) -> complex:
        return complex((self._hand or 0j).real if x is None else x, self._height + 6.5 * self.die_size)

    def _shot(self, scene: Frame) -> tuple[Frame, float]:
        return self.film.shoot(scene, self.seconds), self.seconds

    def _table(self) -> Frame:
        if self._drawn[0] != (lying := self.dice + self._spares):
            table = self._ground.copy()
            draw_dice(table, lying, lamp=self._lamp)
            self._drawn = lying, table
        return self._drawn[1]

    def _scene(self) -> Frame:
        return self._table() if self._hand is None else self._with_hand(self._table().copy())

    def _with_hand(self, scene: Frame) -> Frame:
        if self._hand is not None:
            hand = sprites.hand(self._skin, self.die_size, self._height, self._fist)
            hand.paste(scene, self._hand.real, self._hand.imag)
        return scene

    def _draw_tumbling(
        self, scene: Frame, die: PlacedDie, start: complex, elapsed: float, time: float, spin: float
    ) -> None:
        if elapsed >= time + spin:
            draw_dice(scene, [die], lamp=self._lamp)
            return
        left = max(1 - elapsed / time, 0)
        way = _place(die) - start
        place = _place(die) - way * left**2
        pose = (die.seed + int(min(elapsed, time) * 20)) % sprites.TUMBLING_POSES
        sprite = sprites.tumbling_die(die.style, die.size, pose)
        smear = way * 2 * left * SHUTTER / time
        sprite.in_motion(die.turn + 1130 * elapsed, smear).paste(scene, place.real, place.imag)

    def _landings(
        self,
        faces: Iterable[Face],
        first_at: tuple[float, float] | None = None,
        beside: Sequence[PlacedDie] = (),
    ) -> list[PlacedDie]:
        landed: list[PlacedDie] = []
        for value, colour in faces:
            if not 1 <= value <= 6 or colour not in self._styles:
                raise ValueError(
                    f"there is no {colour} {value}; dice are 1 to 6, in {', '.join(self._styles)}"
                )
            place, turn = self._landing([*self.dice, *beside, *landed], landed)
            if first_at and not landed:
                place = complex(*first_at)
            seed = int(self._rng.integers(1 << 30))
            style = self._styles[colour]
            landed.append(PlacedDie(value, place.real, place.imag, self.die_size, style, turn, seed=seed))
        return landed

    def _landing(
        self, others: Sequence[PlacedDie], companions: Sequence[PlacedDie], apart: float = APART
    ) -> tuple[complex, float]:
        if companions and self._rng.random() < self._touching:
            neighbour = companions[-1]
            place = _place(neighbour) + cmath.rect(1.04 * self.die_size, math.radians(neighbour.turn))
            if self._is_free(place, others[:-1]):
                return place, neighbour.turn
        for _ in range(2000):
            place = complex(self._rng.uniform(0, self._width), self._rng.uniform(0, self._height))
            if self._is_free(place, others, apart):
                return place, self._rng.uniform(0, 360)
        raise ValueError("there is no room on the table for another die; clear it first")

    def _shifted(self, die: PlacedDie, distance: float) -> PlacedDie:
        others = [other for other in self.dice if other is not die]
        for _ in range(200):
            place = _place(die) + cmath.rect(distance * self.die_size, self._rng.uniform(0, math.tau))
            if self._is_free(place, others):
                return replace(die, x=place.real, y=place.imag, turn=die.turn + self._rng.uniform(-30, 30))
        return die  # Hemmed in, it cannot move.

    def _is_free(self, place: complex, others: Iterable[PlacedDie], apart: float = APART) -> bool:
        edge = min(place.real, place.imag, self._width - place.real, self._height - place.imag)
        clear = all(abs(place - _place(die)) >= apart * self.die_size for die in (*others, *self._spares))
        return clear and edge >= FROM_EDGE * self.die_size - 1e-6


def _place(die: PlacedDie) -> complex:
    return complex(die.x, die.y)
