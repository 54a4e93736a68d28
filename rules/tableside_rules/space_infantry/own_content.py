"""The player's own cards, squads and races, laid over the starter's. See docs/space-infantry.md."""

import re
from collections.abc import Mapping
from dataclasses import replace
from difflib import get_close_matches
from functools import lru_cache
from typing import TypeVar

from tableside_rules.content import ContentError, Entry
from tableside_rules.space_infantry.numbers import HIGHEST
from tableside_rules.space_infantry.own_missions import LONGEST_NAME, name_from, read_missions
from tableside_rules.space_infantry.starter import STARTER
from tableside_rules.space_infantry.tables import COMMAND, FIRE, MELEE, Card, Race, Squad, Tables

T = TypeVar("T")

# The OLED has room for no more.
LARGEST_SIDE, MOST_HP, MOST_SKILLS = 8, 9, 10
MOST_CARDS, MOST_SQUADS, MOST_RACES = 32, 8, 8
CLASSES = "abcdef"


@lru_cache(maxsize=8)
def tables_for(content: str) -> Tables:
    """Raises ContentError."""
    given = Entry.of(content).table("rules", "units", "enemies", "squads", "races", "missions")
    rules = given["rules"].table("points", "resources", "grenade")
    tables = replace(
        STARTER,
        units=_cards(given["units"], STARTER.units),
        enemies=_cards(given["enemies"], STARTER.enemies),
        points=rules["points"].number(0, 9999, STARTER.points),
        resources=rules["resources"].number(4, 20, STARTER.resources),
        grenade=rules["grenade"].number(1, HIGHEST, STARTER.grenade),
    )
    for key, card in tables.enemies.items():
        if not {FIRE, MELEE} & set(card.skills):
            raise ContentError(f"enemies.{key} cannot attack: expected fire or melee among its skills")
    races = dict(STARTER.races)
    for key, entry in given["races"].named(MOST_RACES, races).items():
        races[key] = _race(entry, races.get(key), tables)
    tables = replace(tables, squads=_squads(given["squads"], tables), races=races)
    tables = replace(tables, missions=_own_first(read_missions(given["missions"], tables), STARTER.missions))
    _check_spelling(tables)
    return tables


def _check_spelling(tables: Tables) -> None:
    """A skill may have any name, so a slip shows only as one that is never used and is like one that is."""
    nodes = (node for mission in tables.missions.values() for node in mission.nodes.values())
    used = {COMMAND, FIRE, MELEE, *(node.skill for node in nodes)}
    for side, cards in (("units", tables.units), ("enemies", tables.enemies)):
        for key, card in cards.items():
            for skill in card.skills:
                if skill not in used and (near := get_close_matches(skill, sorted(used), 1, cutoff=0.75)):
                    raise ContentError(f"{side}.{key}.skills.{skill} is never used: did you mean {near[0]}?")


def _own_first(own: Mapping[str, T], starter: Mapping[str, T]) -> dict[str, T]:
    return {**own, **starter, **own}


def _cards(entries: Entry, starter: Mapping[str, Card]) -> dict[str, Card]:
    cards = dict(starter)
    for key, entry in entries.named(MOST_CARDS, starter).items():
        given, old = entry.table("name", "hp", "skills", "armour", "piercing", "cost"), cards.get(key)
        skills = dict(old.skills) if old else {}
        for skill, level in given["skills"].named(MOST_SKILLS).items():
            if len(skill) > LONGEST_NAME:
                raise ContentError(f"{level.key} is too long a name: expected at most {LONGEST_NAME} letters")
            skills[skill] = level.number(0, HIGHEST)
        cards[key] = Card(
            given["name"].name(LONGEST_NAME, old.name if old else name_from(key)),
            given["hp"].number(1, MOST_HP, old.hp if old else None),
            {skill: level for skill, level in skills.items() if level},
            given["armour"].number(0, HIGHEST, old.armour if old else 0),
            given["piercing"].flag(False),
            given["cost"].number(0, 999, 0),
        )
    return cards


def _squads(entries: Entry, tables: Tables) -> dict[str, Squad]:
    own = {}
    for key, entry in entries.named(MOST_SQUADS, STARTER.squads).items():
        given = entry.table("name", "units")
        units = tuple(unit.word(tables.units) for unit in given["units"].items(LARGEST_SIDE))
        own[key] = Squad(given["name"].name(LONGEST_NAME, name_from(key)), units)
        if (cost := sum(tables.units[unit].cost for unit in units)) > tables.points:
            raise ContentError(f"{entry.key} costs {cost} points: expected at most {tables.points}")
    return _own_first(own, STARTER.squads)


def _race(entry: Entry, old: Race | None, tables: Tables) -> Race:
    given = entry.table("presence", "starts-in-melee", "closes", "opens")
    columns = given["presence"].table(*CLASSES)
    presence = dict(old.presence) if old else {}
    presence |= {letter.upper(): _column(column, tables) for letter, column in columns.items() if column}
    if not presence:
        raise given["presence"].wrong(f"the enemies for a class of event, as in [{entry.key}.presence.a]")
    usual = STARTER.races["swarm"]
    return Race(
        presence,
        given["starts-in-melee"].number(-1, HIGHEST, usual.starts_in_melee),
        given["closes"].number(-1, HIGHEST, usual.closes),
        given["opens"].number(0, HIGHEST + 1, usual.opens),
    )


def _column(column: Entry, tables: Tables) -> tuple[tuple[str, ...], ...]:
    rows: dict[int, tuple[str, ...]] = {}
    for band, entry in column.named(HIGHEST + 1).items():
        ends = re.fullmatch(rf"([0-{HIGHEST}])(?:-([0-{HIGHEST}]))?", band)
        if not ends or not (numbers := range(int(ends[1]), int(ends[2] or ends[1]) + 1)):
            raise ContentError(f"{entry.key} cannot be a key: expected an RN or a band such as 3-5")
        for rn in numbers:
            if rn in rows:
                raise ContentError(f"{column.key} has RN {rn} twice: keep one")
            rows[rn] = tuple(enemy.word(tables.enemies) for enemy in entry.items(LARGEST_SIDE))
    if missing := [rn for rn in range(HIGHEST + 1) if rn not in rows]:
        raise ContentError(f"{column.key} has no enemies for RN {missing[0]}: cover 0 to {HIGHEST}")
    return tuple(rows[rn] for rn in sorted(rows))
