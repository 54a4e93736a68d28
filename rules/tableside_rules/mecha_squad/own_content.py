"""The sheets with a player's own figures in place of the starter data."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

from tableside_rules.content import ContentError, Entry
from tableside_rules.mecha_squad.city import LONGEST_SIDE, City, reached, squares_of
from tableside_rules.mecha_squad.tables import (
    ABILITIES,
    COLOURS,
    MOST_OF_A_COLOUR,
    OVERLOADS,
    STARTERS,
    Grid,
    Sheet,
)

MOST_LIFE, MOST_BOXES, MOST_DAMAGE = 99, 20, 99
LARGEST_SHAPE, LARGEST_GRID, MOST_USES = 5, 5, 4
_TABLES = ("parts", "pools", "damage", "grid", "city", "shapes", "panic", "tails")
"""Those that can be given for all stages or for one."""


@lru_cache(maxsize=8)
def sheets(content: str) -> Mapping[int, Sheet]:
    """By stage. Raises ContentError."""
    given = Entry.of(content).table("stages", *_TABLES)
    stages, found = given["stages"].table(*map(str, STARTERS)), {}
    for stage, starter in STARTERS.items():
        own = stages[str(stage)].table("life", *_TABLES)
        sheet = _amended(_amended(starter, given), own)
        found[stage] = replace(sheet, content=content, moods=_moods(own["life"], starter.moods))
    return found


def _amended(sheet: Sheet, given: Mapping[str, Entry]) -> Sheet:
    pools = given["pools"].table(*map(str, sheet.pools))
    shapes = given["shapes"].table(*map(str, sheet.shapes))
    tails = given["tails"].items(len(OVERLOADS), least=len(OVERLOADS)) if given["tails"] else []
    return replace(
        sheet,
        parts=_numbers(given["parts"], sheet.parts, 1, MOST_BOXES),
        pools={difference: _pool(pools[str(difference)], old) for difference, old in sheet.pools.items()},
        damage=_numbers(given["damage"], sheet.damage, 0, MOST_DAMAGE),
        grid=_grid(given["grid"], sheet.grid),
        city=_city(given["city"]) if given["city"] else sheet.city,
        shapes={
            total: _shape(it) if (it := shapes[str(total)]) else old for total, old in sheet.shapes.items()
        },
        panic=_shape(given["panic"]) if given["panic"] else sheet.panic,
        tails=tuple(map(_shape, tails)) or sheet.tails,
    )


def _numbers(entry: Entry, old: Mapping[str, int], low: int, high: int) -> dict[str, int]:
    return {key: each.number(low, high, default=old[key]) for key, each in entry.table(*old).items()}


def _moods(entry: Entry, old: Mapping[str, int]) -> Mapping[str, int]:
    if not entry:
        return old
    if len(old) > 1 and not (isinstance(entry.value, list) and len(entry.value) == len(old)):
        raise entry.wrong(f"the boxes of each state, as in {list(old.values())} for {', '.join(old)}")
    moods = dict(zip(old, (each.number(1, MOST_LIFE) for each in entry.items(len(old))), strict=True))
    if sum(moods.values()) > MOST_LIFE:
        raise entry.wrong(f"at most {MOST_LIFE} boxes in all")
    return moods


def _pool(entry: Entry, old: tuple[int, int]) -> tuple[int, int]:
    """Both colours are needed: one that is left out could mean none, or as many as before."""
    if not entry:
        return old
    red, white = (count.number(0, MOST_OF_A_COLOUR) for count in entry.table(*COLOURS).values())
    return red, white


def _marks(entry: Entry) -> str:
    """Without spaces. A new line starts a row, as a stroke does."""
    text = entry.value.upper().replace("…", "...") if isinstance(entry.value, str) else ""
    return "/".join("".join(line.split()).strip("/") for line in text.strip().splitlines())


def _shape(entry: Entry) -> str:
    shape, row = _marks(entry), f"[#.]{{1,{LARGEST_SHAPE}}}"
    if not re.fullmatch(f"{row}(/{row}){{0,{LARGEST_SHAPE - 1}}}", shape):
        raise entry.wrong(f'a shape such as "###/.#.", up to {LARGEST_SHAPE} by {LARGEST_SHAPE}')
    squares = squares_of(shape)
    if not squares or reached(squares & -squares, squares) != squares:
        raise entry.wrong("# for each square, all joined by their edges")
    return shape


def _city(entry: Entry) -> City:
    rows: list[str] = []
    for each in entry.items(LONGEST_SIDE, least=2):
        rows.append(row := _marks(each))
        if not re.fullmatch(f"[.SLPRX]{{2,{LONGEST_SIDE}}}", row):
            raise each.wrong(f"2 to {LONGEST_SIDE} squares, each a dot or S, L, P, R or X")
        if len(row) != len(rows[0]):
            raise each.wrong(f"{len(rows[0])} squares, like the first row")
    if (starts := "".join(rows).count("S")) != 1:
        raise ContentError(f"{entry.key} has {starts} starting squares: expected one S")
    return City(tuple(rows))


def _grid(entry: Entry, old: Grid) -> Grid:
    given, values = entry.table("boxes", "rows", "columns"), old.values
    if given["boxes"]:
        rows = given["boxes"].items(LARGEST_GRID, least=2)
        width = len(rows[0].items(LARGEST_GRID, least=2))
        values = tuple(tuple(box.number(1, 6) for box in row.items(width, least=width)) for row in rows)
    return Grid(
        values,
        _rewards(given["rows"], len(values), old.rows),
        _rewards(given["columns"], len(values[0]), old.columns),
    )


def _rewards(entry: Entry, lines: int, old: tuple[tuple[str, ...], ...]) -> tuple[tuple[str, ...], ...]:
    if not entry and len(old) == lines:
        return old
    each_line = entry.items(lines, least=lines)
    return tuple(tuple(use.word(ABILITIES) for use in line.items(MOST_USES)) for line in each_line)
