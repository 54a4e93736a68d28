"""The three stage sheets. What the surviving rules leave out is starter data of our own, marked so."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, TypeAlias

from tableside_rules.mecha_squad.city import City, name_of

COLOURS = ("red", "white")
FATE_DICE = {"red": 2, "white": 2, "black": 1}
MOST_OF_A_COLOUR = 4
ANY_COLOURS = 4
"""The pool when the pilot's two dice are equal."""
BLACK_PER_DIE = {"red": 2, "white": 3}
BLACK_PER_REROLL_POINT = 3
REROLLS = {5: (), 8: ("white",), 10: ("red",)}
"""The colours covered, by the highest sum for each. Any higher sum covers both."""
LIMBS = {"red": "legs", "white": "arms"}
REACTOR_TURNS = 4
PANIC_SUMS = (6, 7, 8)
ROW_SHIFTS = {"raged": 2, "moribund": -1}
BARRING_ROW, LAST_ROW = 4, 5
LEVELS = ("standard", "harder")
HARDER_LIFE = 2
"""Times the monster's life. The plain pilot, alone, then wins about half the time."""

ABILITIES = ("flip", "red-step", "white-step", "reroll", "set")
BONUSES = ("lower-row", "spare-city", "spare-mecha", "stun", "unlock")
PARTS = ("head", "arms", "legs", "core")


class Combination(NamedTuple):
    alike: int
    run: int
    bonus: str
    executes: bool = True


COMBINATIONS = {
    "pair": Combination(2, 0, "lower-row", executes=False),
    "three": Combination(3, 0, "spare-city", executes=False),
    "four": Combination(4, 0, "spare-mecha"),
    "straight": Combination(0, 5, "stun"),
    "five": Combination(5, 0, "stun"),
    "long-straight": Combination(0, 6, "unlock"),
    "six": Combination(6, 0, "unlock"),
}

Hit: TypeAlias = Mapping[str, int]
"""Points of damage, by part."""
Hits: TypeAlias = tuple[Hit, ...]
"""To choose from."""


def _either(**points: int) -> Hits:
    return tuple({part: each} for part, each in points.items())


def _any_part(points: int) -> Hits:
    return _either(**dict.fromkeys(PARTS, points))


OVERLOADS = {1: _any_part(1), 2: _either(head=1), 3: _any_part(3)}
DAMAGE_ROWS: Mapping[int, tuple[Hits, ...]] = {
    1: (
        (),
        _either(core=1, arms=1),
        _either(head=2, arms=2),
        _either(legs=2, core=2),
        _either(core=2),
        _either(core=2),
    ),
    2: (
        _any_part(1),
        _either(legs=2, core=2),
        _either(core=3, arms=3),
        _either(head=2, arms=3),
        ({"core": 2, "head": 1},),
        _either(core=4),
    ),
    3: (
        _any_part(1),
        _either(core=2, arms=2),
        _either(head=2, arms=2),
        _either(legs=3, core=3),
        ({"core": 3, "head": 1},),
        _either(core=5),
    ),
}


@dataclass(frozen=True)
class Grid:
    """The ability boxes, named like the city's squares."""

    values: tuple[tuple[int, ...], ...]
    rows: tuple[tuple[str, ...], ...]
    """What each unlocks: an ability, once for each use."""
    columns: tuple[tuple[str, ...], ...]

    @cached_property
    def boxes(self) -> Mapping[str, int]:
        return {name_of(y, x): value for y, row in enumerate(self.values) for x, value in enumerate(row)}

    @cached_property
    def lines(self) -> Mapping[str, frozenset[str]]:
        """The boxes of "row-1" and the rest, then of "column-1" and the rest."""
        down, across = range(len(self.rows)), range(len(self.columns))
        rows = {f"row-{y + 1}": frozenset(name_of(y, x) for x in across) for y in down}
        return rows | {f"column-{x + 1}": frozenset(name_of(y, x) for y in down) for x in across}

    @cached_property
    def rewards(self) -> Mapping[str, tuple[str, ...]]:
        return dict(zip(self.lines, self.rows + self.columns, strict=True))


@dataclass(frozen=True)
class Sheet:
    stage: int
    content: str
    """The player's own, which with the stage decides all the rest."""
    moods: Mapping[str, int] = field(compare=False)
    """The monster's states in order, with the life boxes of each."""
    parts: Mapping[str, int] = field(compare=False)
    pools: Mapping[int, tuple[int, int]] = field(compare=False)
    """Red and white dice, by the difference of the pilot's two."""
    damage: Mapping[str, int] = field(compare=False)
    grid: Grid = field(compare=False)
    city: City = field(compare=False)
    shapes: Mapping[int, str] = field(compare=False)
    panic: str = field(compare=False)
    tails: tuple[str, ...] = field(compare=False)
    """The shapes for an overload of one, two and three."""
    level: str = "standard"

    def at_level(self, level: str) -> "Sheet":
        """Our harder level gives the monster more life in each of its states."""
        share = HARDER_LIFE if level == "harder" else 1
        return replace(self, level=level, moods={it: share * boxes for it, boxes in self.moods.items()})

    @property
    def life(self) -> int:
        return sum(self.moods.values())

    def mood_at(self, life: int) -> str:
        return [mood for mood, boxes in self.moods.items() for _ in range(boxes)][-max(1, life)]


# All below is starter data, but for pool 4, the damage of a pair and of three, and the grid's last box.
_MOODS = {
    1: {"calm": 30},
    2: {"calm": 16, "panic": 8},
    3: {"raged": 4, "wounded": 4, "moribund": 4, "execute": 4},
}
_SHAPES = {
    2: "#",
    3: "##",
    4: "###",
    5: "##/#.",
    6: "##/##",
    7: "###/.#.",
    8: "###/#..",
    9: "##./.##",
    10: "####",
    11: "###/##.",
    12: ".#./###/.#.",
}
_CITY = City(
    (
        "..........",
        ".LL....PP.",
        ".LL....PP.",
        "..........",
        "..........",
        "S...RR....",
        "....RR....",
        "..........",
        "..........",
        "..........",
    )
)
_GRID = Grid(
    values=((1, 2, 3), (4, 6, 2), (3, 4, 5)),
    rows=(("flip",), ("red-step",), ("reroll", "reroll")),
    columns=(("reroll",), ("set",), ("white-step",)),
)
STARTERS = {
    stage: Sheet(
        stage,
        content="",
        moods=moods,
        parts={"head": 4, "arms": 6, "legs": 6, "core": 10},
        pools={1: (2, 1), 2: (2, 2), 3: (2, 3), 4: (3, 2), 5: (3, 3)},
        damage={"pair": 1, "three": 3, "four": 5, "straight": 5, "five": 7, "long-straight": 8, "six": 10},
        grid=_GRID,
        city=_CITY,
        shapes=_SHAPES,
        panic=_SHAPES[11],
        tails=(_SHAPES[2], _SHAPES[3], _SHAPES[5]),
    )
    for stage, moods in _MOODS.items()
}
