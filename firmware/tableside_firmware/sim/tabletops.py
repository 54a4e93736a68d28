"""A simulated sheet with its cubes and dice, as the box gets to see it: filmed, or already read."""

from collections.abc import Callable, Sequence, Set
from random import Random
from typing import Protocol

from tableside_firmware.inputs import Input
from tableside_firmware.sim.feed import Feed
from tableside_firmware.sim.hands import PlainHand
from tableside_vision.cubes import Cube, SheetReading
from tableside_vision.read.look import Look
from tableside_vision.render.table import Face
from tableside_vision.sheets.layout import Layout

PAUSE_SECONDS = 4.0
"""Long enough for the sheet to count as left alone."""


class Tabletop(Protocol):
    layout: Layout

    @property
    def cubes(self) -> Sequence[tuple[str, str]]: ...

    @property
    def filled(self) -> Set[str]: ...

    def move_cube(
        self, colour: str, origin: str | None, target: str | None, via: Sequence[str] = ()
    ) -> None: ...

    def mark(self, circle: str, filled: bool) -> None: ...

    def clear(self) -> None: ...

    def throw(self, dice: Sequence[Face], on_sheet: int = 0) -> None:
        """Clear the last throw away, and make this one."""

    def pause(self) -> None: ...

    def fidget(self, rng: Random) -> None:
        """Do something that is no part of the game."""


class FilmedTabletop:
    """Every frame goes through the real vision."""

    def __init__(self, feed: Feed, layout: Layout) -> None:
        self.table, self.layout, self.film = feed.table, layout, feed.film

    @property
    def cubes(self) -> list[tuple[str, str]]:
        return [(cube.colour, cube.space or "") for cube in self.table.cubes]

    @property
    def filled(self) -> Set[str]:
        return self.table.filled

    def move_cube(self, colour: str, origin: str | None, target: str | None, via: Sequence[str] = ()) -> None:
        self.film(self.table.move_cube(colour, origin, target, via=via))

    def mark(self, circle: str, filled: bool) -> None:
        self.film(self.table.fill(circle) if filled else self.table.erase(circle))

    def clear(self) -> None:
        if self.table.dice:
            self.film(self.table.clear())

    def throw(self, dice: Sequence[Face], on_sheet: int = 0) -> None:
        self.clear()
        self.film(self.table.throw(dice, on_sheet=on_sheet))

    def pause(self) -> None:
        self.film(self.table.wait(PAUSE_SECONDS))

    def fidget(self, rng: Random) -> None:
        match rng.randrange(4):
            case 0:
                self.film(self.table.bump(rng.uniform(2, 10), rng.uniform(-2, 2)))
            case 1:
                self.film(self.table.bump_camera(rng.uniform(2, 8), rng.uniform(-1, 1)))
            case _:
                self.film(self.table.rest_hand(rng.uniform(0.5, 4), rng.choice(list(self.layout.boxes))))
                self.film(self.table.withdraw())


class PlainTabletop:
    """Hands over readings with no picture behind them, which is quick."""

    def __init__(self, layout: Layout, feed: Callable[[Input], None]) -> None:
        self.layout, self._hand = layout, PlainHand(feed)
        self.cubes: list[tuple[str, str]] = []
        self.filled: set[str] = set()
        self.doubted: set[str] = set()
        """The spaces in which the reader is not sure of a cube."""
        self._dice_on_sheet = 0

    def move_cube(self, colour: str, origin: str | None, target: str | None, via: Sequence[str] = ()) -> None:
        if origin:
            self.cubes.remove((colour, origin))
        if target:
            self.cubes.append((colour, target))
        self.show()

    def mark(self, circle: str, filled: bool) -> None:
        self.filled = self.filled | {circle} if filled else self.filled - {circle}
        self.show()

    def clear(self) -> None:
        self._hand.show(Look(cleared=True, key=True))

    def throw(self, dice: Sequence[Face], on_sheet: int = 0) -> None:
        for count in (0, on_sheet):  # once cleared, and once thrown
            if count != self._dice_on_sheet:
                self._dice_on_sheet = count
                self.show()
        if dice[on_sheet:]:
            self._hand.throw(dice[on_sheet:])

    def pause(self) -> None:
        self.show(lingering=True)

    def fidget(self, rng: Random) -> None:
        self._hand.show(Look(sheet_lost=True, key=True))
        self.show()

    def show(self, lingering: bool = False) -> None:
        cubes = tuple(Cube(colour, space, doubt=space in self.doubted) for colour, space in self.cubes)
        sure, filled = not any(cube.doubt for cube in cubes), frozenset(self.filled)
        sheet = SheetReading(self.layout.name, cubes, sure, filled, dice=self._dice_on_sheet)
        self._hand.show(Look(sheet=sheet, lingering=lingering, key=True))
