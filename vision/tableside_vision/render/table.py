"""A table, a player's hand, some dice and perhaps a sheet with its cubes, filmed on a clock of their own.

    table = SimulatedTable(seed=FIRST_TEST_SEED)
    for frame, seconds in chain(table.wait(1), table.throw([(5, "red"), (2, "white")]), table.clear()):
        ...
    table = SimulatedTable(FIRST_TEST_SEED, (1024, 768), sheet=Sheet(layout, sketch(layout)))
    table.put_cube("red", "radar.3L")

Each gesture is a generator, and happens as its frames are taken. Most end with the hand away and enough
still frames for a watcher to answer; with `stay=True` the next gesture follows at once.
"""

import cmath
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeAlias

import numpy as np

from tableside_vision.dice import Frame
from tableside_vision.render.dice import Lamp, PlacedDie, numbered
from tableside_vision.render.film import Film
from tableside_vision.render.hand import LYING, RAISED, UNIT, Hand
from tableside_vision.render.light import LIGHTS, Light
from tableside_vision.render.numerals import colour_and_sides
from tableside_vision.render.sheet_cubes import WIDTH, PlacedCube
from tableside_vision.render.sheet_stage import DIE_WIDTH
from tableside_vision.render.sprites import Roll
from tableside_vision.render.styles import PLAIN_STYLES, Colour, DieStyle
from tableside_vision.render.things import FROM_EDGE, Sheet, Things, place_of

Frames: TypeAlias = Iterator[tuple[Frame, float]]
Face: TypeAlias = tuple[int, str]
"""A die's value and colour. "red d8" is a numbered one."""

SKIN: Colour = (140, 168, 218)
NO_ROOM = "there is no room on the table for another die; clear it first"

# In seconds.
REACH = 0.4
GRASP = 0.2
TUMBLE = (0.45, 0.7)
SETTLED = 1.0
SETTLED_FRAMES = 6

ARM_COVERS = 0.15
"""The most of the table that an arm lies over."""

COCKED = 28
"""Degrees."""

# In the hand's units, from what it holds to the palm.
SWEEP, GRIP, PINCH = 1j, 2.6j, 0.5 + 4j
HANDFUL = 3.5


class SimulatedTable:
    """The same seed and gestures give the same frames. `dice`, `cubes` and `filled` are the truth.

    Pixels, here and in `dice`, are those of a camera that neither wobbles nor drifts.
    """

    def __init__(
        self,
        seed: int,
        size: tuple[int, int] = (640, 480),
        *,
        sheet: Sheet | None = None,
        surface: str | None = None,
        light: Light = LIGHTS["daylight"],
        lamp: Lamp | None = None,
        tilt: float = 0.0,
        styles: Mapping[str, DieStyle] = PLAIN_STYLES,
        die_size: float | None = None,
        skin: Colour = SKIN,
        side: float = 90,
        noise: bool = True,
        fps: float = 10,
        dropped: float = 0.0,
        touching: float = 0.0,
    ) -> None:
        """`surface` is one of `SURFACES` in a seeded colour; by default a blue tray, or felt under a sheet.

        The arm comes from `side`, in degrees: 0 is the right of the picture and 90 the bottom.
        `dropped` is the share of frames lost, and `touching` that of dice that stop against another.
        """
        self.seconds = 0.0
        self.stopped = 0.0
        """When the last die of the latest throw stops. It is set as they leave the hand."""
        self.arm_stays = False
        """Set it, and a hand that would leave the view lies down at its edge, clear of everything."""
        self.filled: set[str] = set()
        self._rng, film_rng, self._drops = (np.random.default_rng([seed, part]) for part in range(3))
        self._things = Things(size, sheet, die_size, surface, tilt, lamp or Lamp(), self._rng)
        self._first_camera = self._things.stage.camera
        self.pixels_per_mm = float(self._first_camera.pixels_per_mm)
        self.film = Film(self._things.stage, light, film_rng, noise)
        self.hand = Hand(size, UNIT * self.pixels_per_mm, skin, side)
        self._styles, self._fps, self._dropped, self._touching = styles, fps, dropped, touching
        self._rolls: list[Roll] = []

    @property
    def dice(self) -> list[PlacedDie]:
        return self._things.dice

    @property
    def cubes(self) -> list[PlacedCube]:
        """Those on the sheet."""
        return self._things.cubes

    @property
    def spares(self) -> list[PlacedDie]:
        """The cubes beside it."""
        return self._things.spares

    @property
    def die_size(self) -> float:
        """In pixels, of the dice that are thrown next."""
        return self._things.die_size

    @die_size.setter
    def die_size(self, pixels: float) -> None:
        self._things.die_size = pixels

    def pixel(self, x: float, y: float) -> tuple[float, float]:
        """Where a point of the sheet's layout is."""
        place = self._things.pixel((x, y))
        return place.real, place.imag

    def put(self, dice: Iterable[Face]) -> None:
        """Dice are simply there, as they may be when the box is switched on."""
        self._things.dice += self._landings(dice)

    def put_cube(self, colour: str, space: str | None) -> None:
        """It is simply there. None is the spare pile."""
        _, self._things.cubes, self._things.spares = self._things.with_cube(colour, space)

    def put_hand(self, at: tuple[float, float] | None = None) -> None:
        """It is simply there: over this pixel, or lying at the edge."""
        self.hand.move(complex(*at) if at else self._lying_place(), self.seconds, 0, RAISED if at else LYING)

    def wait(self, seconds: float) -> Frames:
        """Nothing is touched; a hand that is in view stays there."""
        for _ in self._ticks(seconds):
            yield self._shot()

    def throw(
        self,
        dice: Sequence[Face],
        *,
        cocked: bool = False,
        first_at: tuple[float, float] | None = None,
        roll_on: float = 0.0,
        spin: float = 0.0,
        knock: tuple[int, float, int] | None = None,
        on_sheet: int = 0,
        hover: float = 0.0,
        gather: float | None = None,
        stay: bool = False,
    ) -> Frames:
        """Dice tumble in and settle beside any that are lying; the first `on_sheet` of them on the sheet.

        The first may end `cocked`, stop at the pixel `first_at`, or `roll_on` or `spin` for more seconds.
        `knock` is which lying die gets hit, how many dice it slides, and the value it then shows.
        The hand may `hover` over the first for so many seconds after the last has stopped.
        With `gather`, all lie uncovered for only so many seconds, by when the hand is back to clear them.
        """
        hand, away = self.hand, self._away()
        knocked = self._things.shifted(self.dice[knock[0]], knock[1]) if knock else None
        landings = self._landings(dice, first_at, [knocked] if knocked else [], on_sheet, away)
        if cocked:
            landings[0] = replace(landings[0], cocked=COCKED, cocked_towards=self._rng.uniform(0, 360))
        release, hand.closed = (
            hand.edge(self._things.aim()) - hand.offset(1j * self._rng.uniform(-1, 1)),
            True,
        )
        yield from self._reach(release, REACH / 2 if hand.palm(self.seconds) is None else REACH)

        start, thrown, hand.closed = release - hand.offset(3j), self.seconds, False
        for die, first in zip(landings, [1] + [0] * len(landings), strict=False):
            arrives = thrown + self._rng.uniform(*TUMBLE) + first * roll_on
            self._rolls.append(Roll(die, start, thrown, arrives, arrives + first * spin))
        self.stopped = max((roll.stops for roll in self._rolls), default=thrown)
        if hover:
            hand.move(place_of(landings[0]) + hand.offset(SWEEP), thrown, REACH)
        elif stay and gather is None:
            hand.move(release + hand.offset(2j), thrown, REACH)
        else:
            hand.move(away, thrown, REACH, RAISED if away is None else LYING)
        for _ in self._ticks(self.stopped - thrown):
            if knock and knocked and self.seconds - thrown > TUMBLE[0] * 0.9:
                self.dice[knock[0]] = replace(knocked, value=knock[2])
            yield self._shot()
        self._things.dice, self._rolls = self.dice + landings, []

        yield from self.wait(self.stopped + hover - self.seconds)
        if gather is not None:
            yield from self._come_back(max(self.stopped + hover + gather, self.seconds))
            yield from self.clear(stay=stay)
        elif hover:
            yield from self._finish(stay)
        elif not stay:
            yield from self._settle()

    def clear(self, *, stay: bool = False) -> Frames:
        """A hand sweeps up every die."""
        yield from self.pick_up(range(len(self.dice)), stay=stay)

    def pick_up(self, which: Iterable[int], *, stay: bool = False) -> Frames:
        """A hand takes these of `dice`, and leaves the others as they lie."""
        wanted, self.hand.closed = [self.dice[index] for index in which], False
        while wanted:
            handful, palm = self._handful(wanted)
            yield from self._reach(palm)
            self._things.dice = [die for die in self.dice if die not in handful]
            wanted = [die for die in wanted if die not in handful]
        self.hand.closed = True
        yield from self.wait(GRASP / 2)
        yield from self._finish(stay)

    def nudge(
        self, which: int, distance: float = 0.5, *, value: int | None = None, stay: bool = False
    ) -> Frames:
        """Fingers move one die by so many dice, and turn it over if a `value` is given."""
        moved = self._things.shifted(self.dice[which], distance)
        yield from self._carry(which, replace(moved, value=value or moved.value))
        yield from self._finish(stay)

    def place(self, which: int, space: str, *, stay: bool = False) -> Frames:
        """Fingers carry one die to a space of the sheet."""
        at = self._things.pixel(self._things.layout.boxes[space].centre)
        at += complex(*self._rng.normal(0, 1.5 * self.pixels_per_mm, 2))
        yield from self._carry(which, replace(self.dice[which], x=at.real, y=at.imag))
        yield from self._finish(stay)

    def tidy(self) -> Frames:
        """The dice are lined up along the top, one by one, with the same faces showing."""
        down, across = np.divmod(np.arange(40 * 40), 40)
        rows = (FROM_EDGE * (1 + 1j) + 0.1 + 1.15 * (across + 1j * down)) * self.die_size
        for index in sorted(range(len(self.dice)), key=lambda index: self.dice[index].y):
            die = self.dice[index]
            place = self._things.room(
                rows, [other for other in self.dice if other is not die], 1.1
            ) or place_of(die)
            yield from self._carry(
                index, replace(die, x=place.real, y=place.imag, turn=-self.film.stage.camera.view.roll)
            )
        yield from self.withdraw()

    def leave_spares(
        self, colours: Sequence[str], at: tuple[float, float] | None = None, *, stay: bool = False
    ) -> Frames:
        """A hand puts down up to three cubes, touching, and they lie until taken."""
        things, turn = self._things, self._rng.uniform(0, 360)
        if (middle := complex(*at) if at else things.room(things.anywhere(), self.dice, 2.2)) is None:
            raise ValueError(NO_ROOM)
        step = cmath.rect(self.die_size * WIDTH / DIE_WIDTH, math.radians(turn))
        places = (middle + step * offset for offset in (-0.5 - 0.5j, 0.55 - 0.5j, 0.55j))
        cubes = [things.spare(colour, place, turn) for colour, place in zip(colours, places, strict=False)]
        yield from self._handle_spares(middle, things.spares + cubes, stay)

    def take_spares(self, *, stay: bool = False) -> Frames:
        """A hand takes away every spare cube."""
        yield from self._handle_spares(place_of(self._things.spares[0]), [], stay)

    def move_cube(
        self,
        colour: str,
        origin: str | None,
        target: str | None,
        *,
        via: Iterable[str] = (),
        stay: bool = False,
    ) -> Frames:
        """None is the spare pile. The cube is slid over the spaces `via`, with a finger on it."""
        things = self._things
        yield from self._hold(things.find(colour, origin), PINCH)
        for space in (*via, target):
            things.take(colour, origin)
            place, cubes, spares = things.with_cube(colour, space)
            yield from self._hold(place, PINCH)
            things.cubes, things.spares, origin = cubes, spares, space
            yield from self.wait(0 if space == target else GRASP)
        yield from self._finish(stay)

    def fill(self, circle: str, *, stay: bool = False) -> Frames:
        yield from self._mark(circle, True, stay)

    def erase(self, circle: str, *, stay: bool = False) -> Frames:
        yield from self._mark(circle, False, stay)

    def bump(self, mm: float = 6, degrees: float = 2, *, stay: bool = False) -> Frames:
        """A hand shoves the sheet with all that is on it."""
        things, paper = self._things, self._things.stage.paper
        yield from self._hold(things.pixel((things.layout.page[0] / 2, things.layout.page[1] / 2)), PINCH)
        centre = things.shoved(paper.centre, mm, (0, 0))
        things.rearrange(paper=replace(paper, centre=centre, turn=paper.turn + degrees))
        yield from self._pause(stay)

    def bump_camera(self, mm: float = 6, degrees: float = 1, *, stay: bool = False) -> Frames:
        """The whole view shifts and turns."""
        camera = self._things.stage.camera
        aim = self._things.shoved(camera.aim, mm, self._first_camera.aim)
        self._things.rearrange(replace(camera, aim=aim, twist=camera.twist + degrees))
        yield from self._pause(stay)

    def rest_hand(self, seconds: float, at: tuple[float, float] | str) -> Frames:
        """A palm comes to rest on a pixel or a space of the sheet, and stays until the next gesture."""
        self.hand.closed = False
        yield from self._reach(self._things.pixel(at) if isinstance(at, str) else complex(*at), height=LYING)
        yield from self.wait(seconds)

    def wave(self, seconds: float) -> Frames:
        """A hand wanders over the table, touching nothing."""
        until = self.seconds + seconds
        while self.seconds < until:
            yield from self._reach(complex(*self._rng.uniform(0.1, 0.9, 2) * self.film.size), REACH * 1.5)
        yield from self.withdraw()

    def withdraw(self) -> Frames:
        """The hand goes away, and nothing else moves."""
        if (away := self._away()) is not None or self.hand.palm(self.seconds) is not None:
            yield from self._reach(away, height=RAISED if away is None else LYING)
        yield from self._settle()

    def change_light(self, light: Light, lamp: Lamp | None = None) -> Frames:
        self.film.light = light
        self._things.rearrange(lamp=lamp)
        yield from self._pause(stay=False)

    def pass_shadow(self, seconds: float, *, stay: bool = False) -> Frames:
        """Someone's shadow crosses the table in this time. With `stay`, the next gesture goes on under it."""
        self.film.shadow = self.seconds, self.seconds + seconds
        yield from self._sit_out(seconds, stay)

    def refocus(self, seconds: float = 1.5, *, stay: bool = False) -> Frames:
        """The picture is too blurred to read, and a little larger. `stay` is as for `pass_shadow`."""
        self.film.defocused = self.seconds, self.seconds + seconds
        yield from self._sit_out(seconds, stay)

    def over_expose(self, seconds: float = 2, *, stay: bool = False) -> Frames:
        """The picture is three times too bright. `stay` is as for `pass_shadow`."""
        self.film.over_exposed = self.seconds, self.seconds + seconds
        yield from self._sit_out(seconds, stay)

    def _ticks(self, seconds: float) -> Iterator[None]:
        """Move the clock on, and stop at each frame that is not dropped."""
        for _ in range(math.ceil(seconds * self._fps - 1e-4)):
            self.seconds = round(self.seconds + 1 / self._fps, 6)
            if self._drops.random() >= self._dropped:
                yield

    def _shot(self) -> tuple[Frame, float]:
        stage = self.film.stage = self._things.stage
        landed = [roll.die for roll in self._rolls if roll.stops <= self.seconds]
        moving = [roll.at(self.seconds) for roll in self._rolls if roll.stops > self.seconds]
        lamp = replace(stage.lamp, direction=stage.lamp.direction + stage.camera.view.roll)
        pieces = self._things.pieces + landed
        return self.film.shoot(self.seconds, pieces, moving + self.hand.at(self.seconds, lamp)), self.seconds

    def _settle(self) -> Frames:
        yield from self.wait(max(SETTLED, SETTLED_FRAMES / self._fps) * (1 + 2 * self._dropped))

    def _finish(self, stay: bool) -> Frames:
        if not stay:
            yield from self.withdraw()

    def _pause(self, stay: bool) -> Frames:
        yield from self.wait(GRASP)
        yield from self._finish(stay)

    def _sit_out(self, seconds: float, stay: bool) -> Frames:
        if not stay:
            yield from self.wait(seconds)
            yield from self._settle()

    def _reach(self, palm: complex | None, seconds: float = REACH, height: float = RAISED) -> Frames:
        self.hand.move(palm, self.seconds, seconds, height)
        yield from self.wait(seconds)

    def _hold(self, place: complex, grip: complex) -> Frames:
        self.hand.closed = True
        yield from self._reach(place + self.hand.offset(grip), height=LYING)

    def _carry(self, which: int, moved: PlacedDie) -> Frames:
        yield from self._hold(place_of(self.dice[which]), GRIP)
        del self.dice[which]
        yield from self._hold(place_of(moved), GRIP)
        self.dice.insert(which, moved)
        yield from self.wait(GRASP)

    def _handle_spares(self, place: complex, spares: list[PlacedDie], stay: bool) -> Frames:
        yield from self._hold(place, GRIP)
        self._things.spares = spares
        yield from self._pause(stay)

    def _mark(self, name: str, filled: bool, stay: bool) -> Frames:
        page, circle = self._things.page, self._things.layout.circles[name]
        yield from self._hold(place := self._things.pixel(circle[:2]), PINCH)
        page.fill(circle, self._rng) if filled else page.rub_out(circle)
        self.film.redraw(place, 3 * circle.radius * self.pixels_per_mm)
        self.filled = self.filled | {name} if filled else self.filled - {name}
        yield from self._finish(stay)

    def _handful(self, dice: Sequence[PlacedDie]) -> tuple[list[PlacedDie], complex]:
        """Those that are swept up first, and where the palm is to do it."""
        first = min(map(place_of, dice), key=lambda place: place.real)
        handful = [die for die in dice if abs(place_of(die) - first) < HANDFUL * self.hand.unit]
        return handful, sum(map(place_of, handful)) / len(handful) + self.hand.offset(SWEEP)

    def _come_back(self, due: float) -> Frames:
        """By then the hand is as near to the dice as it can be without hiding any."""
        if self.arm_stays:  # It lies beside them, and would cross some on any way round.
            yield from self.wait(due - self.seconds - 1 / self._fps + 1e-3)
            return
        yield from self.wait(due - REACH - self.seconds - 1 / self._fps + 1e-3)
        palm = self.hand.furthest([self._handful(self.dice)[1]], [*map(place_of, self.dice)])
        self.hand.move(palm, self.seconds, due - self.seconds)
        yield from self.wait(due - self.seconds - 1 / self._fps + 1e-3)

    def _away(self) -> complex | None:
        return self._lying_place() if self.arm_stays else None

    def _lying_place(self) -> complex:
        places = self._things.anywhere()
        palm = self.hand.furthest(places[:8], self._things.in_the_way())
        table = places[self._things.open_table(places)]
        while np.mean(self.hand.clearance(palm, table) < 0) > ARM_COVERS:
            palm += self.hand.offset(0.5j)
        return palm

    def _landings(
        self,
        faces: Iterable[Face],
        first_at: tuple[float, float] | None = None,
        beside: Sequence[PlacedDie] = (),
        on_sheet: int = 0,
        palm: complex | None = None,
    ) -> list[PlacedDie]:
        """Where dice would come to lie, clear of the arm if that is to lie with its `palm` somewhere."""
        things, landed = self._things, list[PlacedDie]()
        clearance = None if palm is None else partial(self.hand.clearance, palm)
        for value, name in faces:
            colour, sides = colour_and_sides(name)
            if not 1 <= value <= (sides or 6) or colour not in self._styles:
                raise ValueError(
                    f"there is no {colour} {value}; dice are 1 to 6, in {', '.join(self._styles)}"
                )
            room = partial(things.room, on_sheet=len(landed) < on_sheet, clearance=clearance)
            others, place = (
                [*self.dice, *beside, *landed],
                complex(*first_at) if first_at and not landed else None,
            )
            turn = self._rng.uniform(0, 360)
            if landed and self._rng.random() < self._touching:
                turn = landed[-1].turn + things.stage.camera.view.roll
                against = place_of(landed[-1]) + cmath.rect(1.04 * landed[-1].size, math.radians(turn))
                place = room(np.array([against]), others[:-1])
            if place is None and (place := room(things.anywhere(), others)) is None:
                raise ValueError(NO_ROOM)
            landed.append(numbered(things.piece(value, self._styles[colour], place, turn), sides))
        return landed
