"""The player's own enemies, waves and weapons, laid over an edition's. See docs/own-content.md."""

import re
from collections.abc import Collection, Mapping
from dataclasses import replace

from tableside_rules.content import ContentError, Entry
from tableside_rules.paper_mech.loadout import STANDARD
from tableside_rules.paper_mech.radar import LONG
from tableside_rules.paper_mech.tables import (
    DRAWS_AGAIN,
    EDITIONS,
    LAST_TIME,
    MOUNTS,
    NO_ROLL,
    WEAPONS,
    Draw,
    Edition,
    EnemyKind,
    EnemyRow,
    Row,
    Wave,
    Weapon,
)

# The OLED has room for no more.
LONGEST_NAME, MOST_CIRCLES, MOST_POWER, LARGEST_WAVE = 12, 8, 9, 4
MOST_ENEMIES, MOST_WEAPONS, MOST_WAVES, MOST_ROWS = 16, 16, 9, 3
MOST_TOKENS = 6
"""A d6 draws them."""
NONE = "none"
RANGES = ("close", "short", "medium", "long")
ENEMY_KEYWORDS = ("Recoil", "Accurate", NONE)
KEYWORDS = (*dict.fromkeys(weapon.keyword for weapon in WEAPONS.values()), NONE)

_PRINTED_ENEMIES = {code: kind for edition in EDITIONS.values() for code, kind in edition.enemies.items()}


def with_own_content(edition: Edition, content: str) -> Edition:
    """What only the other edition has can be used too, so one file serves both. Raises ContentError."""
    given = Entry.of(content).table("enemies", "waves", "weapons")
    known = _PRINTED_ENEMIES | dict(edition.enemies)
    own = _enemies(given["enemies"], known)
    known |= own
    waves = _waves(given["waves"], edition.waves, known)
    met = "".join(
        "".join(own) + (wave.always + wave.tokens if isinstance(wave, Draw) else "".join(wave))
        for wave in waves
    )
    weapons = dict(edition.weapons)
    for key, entry in given["weapons"].named(MOST_WEAPONS, WEAPONS).items():
        weapons[key] = _weapon(key, entry, weapons.get(key) or WEAPONS.get(key))
    return replace(
        edition,
        enemies={code: _dice_shared(known[code], edition) for code in (*edition.enemies, *met)},
        waves=waves,
        weapons=weapons,
        custom_loadouts=edition.custom_loadouts or len(weapons) > len(edition.weapons),
        content=content,
    )


def _enemies(table: Entry, known: Mapping[str, EnemyKind]) -> dict[str, EnemyKind]:
    own: dict[str, EnemyKind] = {}
    for key, entry in table.named(MOST_ENEMIES).items():
        if not re.fullmatch("[a-z]", key):
            raise ContentError(f"{entry.key} is no enemy's code: expected one letter, as in [enemies.T]")
        code = key.upper()
        taken = [kind.name.lower() for other, kind in {**known, **own}.items() if other != code]
        own[code] = _enemy(entry, known.get(code), taken)
    return own


def _enemy(entry: Entry, old: EnemyKind | None, taken: Collection[str]) -> EnemyKind:
    given = entry.table("name", "armour", "moves", "rows")
    name = given["name"].name(LONGEST_NAME, old.name if old else None)
    if name.lower() in taken:
        raise given["name"].wrong("a name that no other enemy has")
    armour = given["armour"].number(1, 5, old.armour if old else None)
    moved = "flies" if old and old.flies_past else "stays" if old and not old.moves else "walks"
    moves = given["moves"].word(("walks", "stays", "flies"), moved)
    rows = old.rows if old else ()
    if given["rows"] or not rows:
        listed = given["rows"].items(MOST_ROWS)
        rows = tuple(map(_enemy_row, listed, (*rows, *[None] * MOST_ROWS)))
    kind = EnemyKind(name, armour, rows, moves != "stays", moves == "flies")
    if kind.circles > MOST_CIRCLES:
        raise ContentError(
            f"{given['rows'].key} have {kind.circles} circles: expected at most {MOST_CIRCLES}"
        )
    if not kind.moves and rows[-1].reach < LONG:  # or a battle might never end
        raise given["moves"].wrong("walks or flies, unless its last row has long range")
    return kind


def _enemy_row(entry: Entry, old: EnemyRow | None) -> EnemyRow:
    given = entry.table("name", "range", "power", "time", "circles", "keyword")
    keyword = given["keyword"].word(ENEMY_KEYWORDS, (old and old.keyword) or NONE)
    return EnemyRow(
        given["name"].name(LONGEST_NAME, old.name if old else None),
        NO_ROLL,
        RANGES.index(_range(given["range"], RANGES, RANGES[old.reach] if old else None)),
        given["power"].number(1, MOST_POWER, old.power if old else None),
        given["time"].number(1, LAST_TIME, old.time if old else None),
        given["circles"].number(1, MOST_CIRCLES, old.circles if old else None),
        None if keyword == NONE else keyword,
    )


def _range(entry: Entry, ranges: Collection[str], default: str | None) -> str:
    """In full, or by its letter as the sheet has it."""
    by_letter = {word[0]: word for word in RANGES}
    return by_letter.get(str(entry.value).strip().lower()) or entry.word(ranges, default)


def _dice_shared(kind: EnemyKind, edition: Edition) -> EnemyKind:
    """Evenly between its rows, where enemies roll for them."""
    share = NO_ROLL if edition.best_attack else 6 // len(kind.rows)
    return replace(kind, rows=tuple(row._replace(up_to=share * n) for n, row in enumerate(kind.rows, 1)))


def _waves(table: Entry, standard: tuple[Wave, ...], enemies: Collection[str]) -> tuple[Wave, ...]:
    waves = dict(enumerate(standard, 1))
    for key, entry in sorted(table.named(MOST_WAVES).items(), key=lambda item: item[0]):
        last = min(len(waves) + 1, MOST_WAVES)
        if key not in map(str, range(1, last + 1)):
            raise ContentError(f"{entry.key} is no wave: expected a number from 1 to {last}")
        waves[int(key)] = _wave(entry, enemies)
    return tuple(waves.values())


def _wave(entry: Entry, enemies: Collection[str]) -> Wave:
    given = entry.table("roll", "always", "draw", "tokens")
    if given["roll"] and any(given[key] for key in ("always", "draw", "tokens")):
        raise ContentError(f"{entry.key} is both rolled and drawn: expected roll, or always, draw and tokens")
    if given["roll"]:
        groups = tuple(_codes(group, enemies, LARGEST_WAVE) for group in given["roll"].items(6))
        if 6 % len(groups):
            raise given["roll"].wrong("a list of 1, 2, 3 or 6, to share the die evenly")
        return groups if len(groups) > 1 else Draw(groups[0], 0, "")
    drawing = given["draw"] or given["tokens"]
    always = _codes(given["always"], enemies, LARGEST_WAVE) if given["always"] or not drawing else ""
    if not drawing:
        return Draw(always, 0, "")
    tokens = _codes(given["tokens"], enemies, MOST_TOKENS)
    if twice := sorted(set(tokens) & set(always)):
        raise given["tokens"].wrong(f"no {twice[0]}, which is there always")
    room = LARGEST_WAVE - len(always) - (DRAWS_AGAIN in tokens)
    if room < 1:
        raise given["always"].wrong(f"fewer, since a wave has at most {LARGEST_WAVE} enemies")
    return Draw(always, given["draw"].number(1, min(room, len(tokens))), tokens)


def _codes(entry: Entry, enemies: Collection[str], most: int) -> str:
    """From "T H", "t+h", "TH" or ["T", "H"]."""
    values = [item.value for item in entry.items(most, least=0)]
    codes = re.sub(r"[\s,+]", "", "".join(each if isinstance(each, str) else "?" for each in values)).upper()
    if not 1 <= len(codes) <= most or not set(codes) <= set(enemies) or len(set(codes)) < len(codes):
        raise entry.wrong(f"1 to {most} different letters from {' '.join(sorted(enemies))}")
    return codes


def _weapon(key: str, entry: Entry, old: Weapon | None) -> Weapon:
    given = entry.table("name", "fits", "weight", "armour", "range", "keyword", "rows")
    carried = dict(zip(STANDARD.split(","), MOUNTS, strict=False)).get(key)
    places = (carried.split("-")[1],) if carried else ("shoulder", "arm")
    reached = (NONE if old.reach is None else RANGES[old.reach]) if old else None
    reach = _range(given["range"], (*RANGES, NONE), reached)
    rows = old.rows if old else ()
    if given["rows"] or not rows:
        rows = tuple(map(_row, given["rows"].items(3, least=3), rows or [None] * 3))
    if reach == NONE and any(row.power for row in rows):
        raise given["range"].wrong("close, short, medium or long, since a row has power")
    keyword = given["keyword"].word(KEYWORDS, old.keyword if old else NONE)
    return Weapon(
        given["name"].name(LONGEST_NAME, old.name if old else None),
        given["fits"].word((*places, "either"), old.fits if old else "either"),
        given["weight"].number(0, 6, old.weight if old else None),
        given["armour"].number(1, 5, old.armour if old else 3),
        None if reach == NONE else RANGES.index(reach),
        "" if keyword == NONE else keyword,
        rows,
        old.crush_row if old else None,
    )


def _row(entry: Entry, old: Row | None) -> Row:
    given = entry.table("name", "power", "time")
    return Row(
        given["name"].name(LONGEST_NAME + 1, old.name if old else None),
        given["power"].number(0, MOST_POWER, old.power if old else None),
        given["time"].number(1, LAST_TIME, old.time if old else None),
    )
