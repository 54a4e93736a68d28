"""A player's own weapons and gangs, beside the starter ones. See docs/necromunda.md."""

import re
from dataclasses import replace
from functools import lru_cache

from tableside_rules.content import ContentError, Entry
from tableside_rules.necromunda import tables
from tableside_rules.necromunda.tables import AMMO, ARMOUR, DAMAGES, KINDS, SIZES, Gang, Profile, Weapon

# The OLED has room for no more.
LONGEST_NAME, LARGEST_GANG = 8, 14
MOST_GANGS, MOST_WEAPONS, MOST_CARRIED = 8, 32, 4
CHARACTERISTICS = ("M", "WS", "BS", "S", "T", "W", "I", "A", "Ld")
_OWN_STRENGTH = {"user": 0, **{f"user+{boost}": boost for boost in range(1, 6)}}
_WEAPON_KEYS = (
    *("name", "kind", "strength", "damage", "save"),
    *("range", "to-hit", "ammo", "blast", "parry", "two-handed"),
)
_UNUSED = {"close": ("range", "to-hit", "ammo", "blast"), "grenade": ("range", "parry", "two-handed")}


@lru_cache(maxsize=8)
def gangs(content: str) -> dict[str, Gang]:
    """The player's, and then the starter ones. Raises ContentError."""
    given = Entry.of(content).table("weapons", "gangs")
    weapons = dict(tables.WEAPONS)
    for key, entry in given["weapons"].named(MOST_WEAPONS, [*weapons, *AMMO]).items():
        weapons[key] = _weapon(key, entry, weapons.get(key))
    found = {key: _gang(key, entry, weapons) for key, entry in given["gangs"].named(MOST_GANGS).items()}
    for key, name in tables.STARTER_GANGS.items():
        found.setdefault(key, Gang(key, name, tables.starter_fighters(weapons), starter=True))
    return found


def _name(entry: Entry, key: str) -> str:
    from_key = key.replace("-", " ").capitalize()
    return entry.name(LONGEST_NAME, default=from_key if len(from_key) <= LONGEST_NAME else None)


def _bare(entry: Entry) -> Entry:
    """Without the sign that a roster puts after a roll or a distance."""
    return replace(entry, value=entry.value.rstrip('+" ')) if isinstance(entry.value, str) else entry


def _figures(entry: Entry, count: int) -> list[Entry]:
    """A list, or one line as a roster has it."""
    if isinstance(entry.value, str):
        entry = replace(entry, value=re.split(r"[\s,/]+", entry.value.strip()))
    return [_bare(figure) for figure in entry.items(count, count)]


def _weapon(key: str, entry: Entry, old: Weapon | None) -> Weapon:
    given = entry.table(*_WEAPON_KEYS)
    kind = given["kind"].word(KINDS, old.kind if old else None)
    if old and old.kind != kind:
        old = None
    for unused in _UNUSED.get(kind, ("parry", "two-handed")):
        if given[unused]:
            raise ContentError(f"{given[unused].key} means nothing for a {kind} weapon: leave it out")
    weapon = old or Weapon(key, "", kind, blast=kind == "grenade")
    weapon = replace(
        weapon,
        name=_name(given["name"], key),
        damage=given["damage"].word(DAMAGES, weapon.damage),
        save=given["save"].number(-9, 0) if given["save"] else weapon.save,
        blast=given["blast"].flag(weapon.blast),
        parry=given["parry"].flag(False),
        two_handed=given["two-handed"].flag(False),
    )
    return _gun(weapon, given) if weapon.shoots else _close_weapon(weapon, given["strength"])


def _close_weapon(weapon: Weapon, strength: Entry) -> Weapon:
    word = strength.word([*_OWN_STRENGTH, *map(str, range(1, 11))], "user")
    if word in _OWN_STRENGTH:
        return replace(weapon, boost=_OWN_STRENGTH[word])
    return replace(weapon, strength=int(word))


def _gun(weapon: Weapon, given: dict[str, Entry]) -> Weapon:
    ranges, to_hit = weapon.ranges, weapon.to_hit
    if given["range"] or not (ranges or weapon.thrown):
        short, long = _figures(given["range"], 2)
        ranges = (inches := short.number(1, 99), long.number(inches, 99))
    if given["to-hit"] and weapon.thrown:
        to_hit = (given["to-hit"].number(-3, 3),) * 2
    elif given["to-hit"]:
        to_hit = tuple(figure.number(-3, 3) for figure in _figures(given["to-hit"], 2))
    return replace(
        weapon,
        ranges=ranges,
        to_hit=to_hit,
        strength=given["strength"].number(1, 10, weapon.strength or None),
        save=weapon.save or 0,
        ammo=_bare(given["ammo"]).number(1, 6, weapon.ammo if weapon.strength else AMMO.get(weapon.key)),
    )


def _gang(key: str, entry: Entry, weapons: dict[str, Weapon]) -> Gang:
    given = entry.table("name", "fighters")
    named = given["fighters"].named(LARGEST_GANG)
    fighters = [_fighter(each, fighter, weapons) for each, fighter in named.items()]
    if not fighters:
        raise given["fighters"].wrong(f"a fighter, as in [{entry.key}.fighters.some-name]")
    names = [fighter.name for fighter in fighters]
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise ContentError(f"{entry.key} has two fighters named {twice}: rename one")
    leaders = [fighter.name for fighter in fighters if fighter.leader]
    if len(leaders) > 1:
        raise ContentError(f"{entry.key} is led by both {leaders[0]} and {leaders[1]}: keep one leader")
    if not leaders:
        fighters[0] = replace(fighters[0], leader=True)
    return Gang(key, _name(given["name"], key), tuple(fighters))


def _fighter(key: str, entry: Entry, weapons: dict[str, Weapon]) -> Profile:
    given = entry.table("name", "profile", "weapons", "armour", "leader", "size", "encumbered")
    figures = zip(CHARACTERISTICS, _figures(given["profile"], len(CHARACTERISTICS)), strict=True)
    m, ws, bs, s, t, w, i, a, ld = (
        Entry(f"{given['profile'].key}.{name}", figure.value).number(1, 10) for name, figure in figures
    )
    carried = tuple(weapons[each.word(weapons)] for each in given["weapons"].items(MOST_CARRIED, least=0))
    armour = _bare(given["armour"]).word([*ARMOUR, *"23456"], "none")
    return Profile(
        _name(given["name"], key),
        *(m, ws, bs, s, t, w, i, a, ld),
        weapons=carried,
        armour=ARMOUR.get(armour) or int(armour),
        leader=given["leader"].flag(False),
        size=given["size"].word(SIZES, "normal"),
        encumbered=given["encumbered"].flag(any(weapon.kind == "heavy" for weapon in carried)),
    )
