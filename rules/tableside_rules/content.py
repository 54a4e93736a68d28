"""Reads a player's own content: the TOML file that adds to a game's tables, or changes them.

The parsed file travels in the set-up as JSON text, under `CONTENT`, so `start` checks it. A game keeps that
text in its state and writes it under `memory` in `to_json`. Then a save needs no file, and the protocol,
which leaves `memory` out, stays small.

    [monsters.cave-troll]
    name = "Cave Troll"
    size = "large"
    bites = [2, 3]

    @lru_cache(maxsize=8)  # `from_json` asks once for every step of a save
    def monsters(content: str) -> dict[str, Monster]:
        found = dict(MONSTERS)
        for key, entry in Entry.of(content).table("monsters")["monsters"].named(most=12).items():
            given, old = entry.table("name", "size", "bites"), found.get(key)
            found[key] = Monster(
                given["name"].name(longest=12, default=old.name if old else None),
                given["size"].word(("small", "large"), default="small"),
                tuple(bite.number(1, 6) for bite in given["bites"].items(most=3)),
            )
        return found

    monsters(setup.get(CONTENT, ""))

An entry that was left out is false. It reads as an empty table, or as its `default` if it is given one.
"""

import json
import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass
from difflib import get_close_matches

from anyascii import anyascii

from tableside_rules.game import RulesError

CONTENT = "content"
VERSION = 1
"""Of every game's file, which need not state it."""
MOST_CHARACTERS = 16_000
"""Of the JSON text, which every step of a save repeats."""
_LONGEST_KEY = 24
_SIGNS = "&'-.+!/()"
_STRAIGHTENED = str.maketrans("\u2018\u2019\u2013\u2014", "''--")


class ContentError(RulesError):
    """A mistake in the player's own content. The message names the key and what is expected there."""


def plain(word: str) -> str:
    """One spelling for "Wing Shield", "wing_shield" and "WING-SHIELD": the last, in small letters."""
    return re.sub(r"[\s_-]+", "-", anyascii(word).strip().lower())


@dataclass(frozen=True)
class Entry:
    """A value in the file, under its dotted key. Every method may raise ContentError."""

    key: str
    value: object = None

    @classmethod
    def of(cls, content: str) -> "Entry":
        """The whole file but its version, which is checked. With no content, all of it is left out."""
        if len(content) > MOST_CHARACTERS:
            raise ContentError(
                f"it holds over {MOST_CHARACTERS} characters, without its comments: shorten it"
            )
        try:
            values = json.loads(content) if content else None
        except (ValueError, RecursionError) as error:
            raise ContentError("the content is not JSON: give the TOML file again") from error
        if isinstance(values, dict):
            for key in [key for key in values if _folded(key) == "version"]:
                version = cls("version", values.pop(key))
                if str(version.value).strip().removesuffix(".0") != str(VERSION):
                    raise version.wrong(f"{VERSION}; a later file needs a newer Tableside")
        return cls("", values)

    def __bool__(self) -> bool:
        return self.value is not None

    def wrong(self, expected: str) -> ContentError:
        """The error to raise for a check of the game's own, such as `wrong("a range up to Long")`."""
        return ContentError(f"{self.key or 'the file'} is {_shown(self.value)}: expected {expected}")

    def table(self, *keys: str) -> dict[str, "Entry"]:
        """An entry for each of these keys, given or not. Any other key is a mistake."""
        known = {_folded(key): key for key in keys}
        given = self._by_spelling(f"a table of {_listed(keys, 'and')}")
        for spelling, (_, entry) in given.items():
            if spelling not in known:
                raise ContentError(f"{entry.key} is unknown: {_mend(spelling, keys)}")
        return {key: given[each][1] if each in given else self._under(key) for each, key in known.items()}

    def named(self, most: int, known: Collection[str] = ()) -> dict[str, "Entry"]:
        """A table whose keys the player makes up, each spelt as in `known` or else `plain`."""
        given = self._by_spelling(f"a table, as in [{self.key}.some-name]")
        if len(given) > most:
            raise ContentError(f"{self.key} has {len(given)} entries: expected at most {most}")
        for key, entry in given.values():
            if not re.fullmatch(rf"[a-z0-9][a-z0-9-]{{0,{_LONGEST_KEY - 1}}}", plain(key)):
                expected = f"1 to {_LONGEST_KEY} letters (A to Z), digits and hyphens"
                raise ContentError(f"{entry.key} cannot be a key: expected {expected}")
        spelt = {_folded(key): key for key in known}
        return {spelt.get(spelling, plain(key)): entry for spelling, (key, entry) in given.items()}

    def items(self, most: int, least: int = 1) -> list["Entry"]:
        """A list, numbered from 1 in messages. One thing on its own counts as a list of one."""
        values = self.value if isinstance(self.value, list) else [self.value] * bool(self)
        if not least <= len(values) <= most:
            raise self.wrong(f"a list of {least}" + f" to {most}" * (most > least))
        return [self._under(str(number), value) for number, value in enumerate(values, 1)]

    def number(self, low: int, high: int, default: int | None = None) -> int:
        value = self.value if self else default
        if isinstance(value, str | float) and re.fullmatch(r"[+-]?[0-9]{1,9}(\.0)?", str(value).strip()):
            value = int(float(value))
        if type(value) is not int or (self and not low <= value <= high):
            raise self.wrong(f"a whole number from {low} to {high}")
        return value

    def word(self, words: Collection[str], default: str | None = None) -> str:
        """One of these words, spelt as it is there."""
        if not self and default is not None:
            return default
        spelling = _folded(str(self.value)) if type(self.value) in (str, int, float) else ""
        negative = plain(str(self.value)).startswith("-")  # folding drops a minus with the hyphens
        for word in words:
            if _folded(word) == spelling and not negative:
                return word
        near = _nearest(spelling, words)
        raise self.wrong(_listed(words, "or") + (f"; did you mean {near}?" if near else ""))

    def flag(self, default: bool | None = None) -> bool:
        words = {"true": True, "yes": True, "false": False, "no": False}
        flag = words.get(_folded(str(self.value))) if self else default
        if flag is None:
            raise self.wrong("true or false")
        return flag

    def name(self, longest: int, default: str | None = None) -> str:
        """In any alphabet."""
        if not self and default is not None:
            return default
        name = _tidied(self.value) if isinstance(self.value, str) else ""
        letters = [it for it in name if not unicodedata.category(it).startswith("M")]  # accents take no room
        known = all(it.isalnum() or it in f" {_SIGNS}" for it in letters)
        if not (known and name[:1].isalnum() and len(letters) <= longest):
            raise self.wrong(f"a name in quotes, of at most {longest} letters, digits and {_SIGNS}")
        return name

    def _under(self, key: str, value: object = None) -> "Entry":
        return Entry(f"{self.key}.{_printable(key)}" if self.key else _printable(key), value)

    def _by_spelling(self, expected: str) -> dict[str, tuple[str, "Entry"]]:
        if self and not isinstance(self.value, dict):
            raise self.wrong(expected)
        found: dict[str, tuple[str, Entry]] = {}
        for key, value in self.value.items() if isinstance(self.value, dict) else ():
            entry, twin = self._under(key, value), found.get(_folded(key))
            found[_folded(key)] = key, entry._joined(twin[1]) if twin else entry
        return found

    def _joined(self, twin: "Entry") -> "Entry":
        """To TOML, [Enemies.W] and [enemies.T] are in two tables. To the player they are in one."""
        if not (isinstance(self.value, dict) and isinstance(twin.value, dict)):
            raise ContentError(f"{self.key} is given twice, also as {twin.key}: keep one")
        shared = {
            key: self._under(key, value)._joined(twin._under(key, twin.value[key])).value
            for key, value in self.value.items()
            if key in twin.value
        }
        return Entry(twin.key, twin.value | self.value | shared)


def _tidied(text: str) -> str:
    letters = unicodedata.normalize("NFKC", text.translate(_STRAIGHTENED))
    return " ".join("".join(it for it in letters if unicodedata.category(it) != "Cf").split())


def _folded(word: str) -> str:
    return plain(word).replace("-", "")


def _nearest(spelling: str, words: Collection[str]) -> str | None:
    spelt = {_folded(word): word for word in words}
    return next((spelt[near] for near in get_close_matches(spelling[:40], spelt, n=1)), None)


def _mend(spelling: str, words: Collection[str]) -> str:
    near = _nearest(spelling, words)
    return f"did you mean {near}?" if near else f"expected {_listed(words, 'or')}"


def _listed(words: Collection[str], last: str) -> str:
    return f" {last} ".join(", ".join(words).rsplit(", ", 1))


def _printable(text: str) -> str:
    return "".join(it if it.isprintable() else "?" for it in text[:30]) + "..." * (len(text) > 30)


def _shown(value: object) -> str:
    match value:
        case None:
            return "missing"
        case dict():
            return "a table"
        case list():
            return f"a list of {len(value)}"
        case str():
            return f'"{_printable(value)}"'
    return _printable(str(value).lower())
