"""A player's content file as forms to fill in. Only what they change is written, so their comments stay."""

import re
from collections.abc import Iterator, Mapping, MutableMapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import tomlkit

from tableside_firmware.game import Blank, Form, Game
from tableside_firmware.storage.content import content_in, text_of
from tableside_firmware.storage.files import spellings_of, write_text
from tableside_rules.content import CONTENT, ContentError, plain


class Change(NamedTuple):
    form: Form
    names: Sequence[str]
    """For the parts of the form's path that the player names."""
    values: Mapping[str, str] | None
    """By blank; an empty one is left out of the file. With none, the whole entry goes."""


class ContentFile:
    """Every method may raise ContentError."""

    def __init__(self, game: Game[Any], home: Path) -> None:
        usual = home / f"{game.name}.toml"
        self._game, self.path = game, next(iter(spellings_of(usual)), usual)
        content_in(text := text_of(self.path))
        self._document = tomlkit.parse(text)

    def entries(self, form: Form) -> Iterator[tuple[list[str], dict[str, str]]]:
        """The names of each that the file has, and its values as they are typed."""
        for names, table in _found(self._document.unwrap(), _parts(form)):
            values = {it.key: _text(_get(table, it.key) if it.key else table) for it in form.blanks}
            yield names, values

    def save(self, changes: Sequence[Change]) -> str:
        """Returns the content, for a set-up. The file is left as it is unless the game accepts them all."""
        for form, names, values in changes:
            given = iter(names)
            path = [next(given, "").strip() if part.startswith("<") else part for part in _parts(form)]
            if not all(path):
                raise ContentError(f"{form.title}: give each one a key, such as first-one")
            if values is None:
                _put(self._document, path, None)
            for blank in (it for it in form.blanks if values and it.key in values):
                _put(
                    self._document,
                    [*path, *[blank.key] * bool(blank.key)],
                    _value((values or {})[blank.key], blank),
                )
        own = content_in(text := tomlkit.dumps(self._document))
        self._game.rules.start(own)
        try:
            write_text(self.path, text)
        except OSError as error:
            raise ContentError(f"{self.path.name} cannot be written ({error.strerror})") from error
        return own.get(CONTENT, "")


def _parts(form: Form) -> list[str]:
    return form.path.split(".") if form.path else []


def _spellings(table: object, key: str) -> list[str]:
    """To TOML, [Frames.a] and [frames.b] are in two tables. To the player they are in one."""
    keys = table if isinstance(table, Mapping) else ()
    return [it for it in keys if plain(it).replace("-", "") == plain(key).replace("-", "")]


def _get(table: Any, key: str) -> Any:
    return next((table[it] for it in _spellings(table, key)), None)


def _found(table: Any, path: Sequence[str]) -> Iterator[tuple[list[str], Any]]:
    if not path:
        yield [], table
    elif not path[0].startswith("<"):
        for inner in [table[it] for it in _spellings(table, path[0])] or [None]:
            yield from _found(inner, path[1:])
    elif isinstance(table, Mapping):
        yield from (([key, *names], it) for key in table for names, it in _found(table[key], path[1:]))


def _put(table: MutableMapping[str, Any], path: Sequence[str], value: object) -> None:
    """None takes it out, with any table that is left empty."""
    alike = _spellings(table, path[0]) or [path[0]]
    key = next((it for it in alike if path[1:] and _spellings(table.get(it), path[1])), alike[0])
    if path[1:]:
        if not isinstance(table.get(key), MutableMapping):
            table[key] = {}
        _put(table[key], path[1:], value)
    elif value is not None:
        table[key] = value
    if table.get(key) == {} or (value is None and not path[1:]):
        table.pop(key, None)


def _value(text: str, blank: Blank) -> object:
    items = [item.strip() for item in re.split("[,\n]", text) if item.strip()]
    if not items:
        return None
    if blank.kind == "pairs":
        return {name.strip(): _one(number) for name, _, number in (item.rpartition(" ") for item in items)}
    if blank.kind == "lists":
        return [[*map(_one, item.split())] for item in items]
    return [*map(_one, items)] if blank.kind == "list" else _one(text.strip())


def _one(text: str) -> int | str:
    return int(text) if re.fullmatch("-?[0-9]{1,9}", text) else text


def _text(value: object) -> str:
    if isinstance(value, Mapping):
        return ", ".join(f"{name} {number}" for name, number in value.items())
    if isinstance(value, list):
        return ", ".join(" ".join(map(str, it)) if isinstance(it, list) else str(it) for it in value)
    return "" if value is None else ("yes" if value else "no") if isinstance(value, bool) else str(value)
