"""A player's own content, from their TOML file into a game's set-up."""

import errno
import json
import re
import tomllib
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from tableside_firmware.game import Game
from tableside_firmware.game.telling import GUIDE
from tableside_firmware.storage.files import MAX_BYTES, read_text, spellings_of
from tableside_rules.content import CONTENT, ContentError
from tableside_rules.game import RulesError

LONGEST_LINE = 1000
_STRAIGHT_QUOTES = str.maketrans("\u201c\u201d\u201e", '"""')
_IN_SINGLE_QUOTES = re.compile(
    r"""("[^"\n]*"|#.*)|['\u2018-\u201a](.*?)['\u2018\u2019](?=[ \t]*([,\]}#=.]|$))""", re.M
)
"""Or in double ones or a comment, to be passed over. An apostrophe does not end a name."""


def with_content(game: Game[Any], setup: Mapping[str, str], path: Path | None) -> dict[str, str]:
    """The set-up with that file's content, if any, checked by the game's rules.

    Raises RulesError: a ContentError, which begins with the file's name, if the file is at fault.
    """
    try:
        content = _read(path) if path else {}
        game.rules.start(setup := {**setup, **content})
    except ContentError as error:
        raise ContentError(f"{path}: {error}") from error
    return setup


def with_home_content(game: Game[Any], setup: Mapping[str, str], home: Path) -> tuple[dict[str, str], str]:
    """The set-up with the box's own file for this game, or else without it and with what is wrong there.

    Raises RulesError if the rest of the set-up is at fault.
    """
    usual = home / f"{game.name}.toml"
    if CONTENT in setup or not (found := spellings_of(usual)):
        return with_content(game, setup, None), ""
    path, *others = found
    try:
        if others and path != usual:
            raise ContentError(f"{path}: there is also {others[0].name}: name one of them {usual.name}")
        return with_content(game, setup, path), ""
    except ContentError as mistake:
        try:
            return with_content(game, setup, None), path.name + str(mistake).removeprefix(str(path))
        except RulesError:  # the set-up names something from the file
            raise mistake from None


def tables_of(setup: Mapping[str, str]) -> str:
    """A short name for the player's own tables in it, or nothing if they are the standard ones."""
    return f"{zlib.crc32(setup[CONTENT].encode()):08x}"[:4] if setup.get(CONTENT) else ""


def carried_over(game: Game[Any], last: Mapping[str, str], now: Mapping[str, str]) -> dict[str, str]:
    """The last game's set-up with the content of `now`, which is the file as it stands, if they agree."""
    content = {CONTENT: now[CONTENT]} if CONTENT in now else {}
    try:
        return with_content(
            game, {key: last[key] for key in last if key not in (CONTENT, GUIDE)} | content, None
        )
    except RulesError:
        return dict(now)


def _read(path: Path) -> dict[str, str]:
    if not (text := text_of(path)):
        raise ContentError("there is no such file: check its name")
    return content_in(text)


def text_of(path: Path) -> str:
    """With straight quotes; empty if there is no such file. Raises ContentError."""
    try:
        text = read_text(path, if_missing="")
    except OSError as error:
        if error.errno == errno.EFBIG:
            raise ContentError(f"it is over {MAX_BYTES // 1000} kB: shorten it") from error
        raise ContentError(f"it cannot be read ({error.strerror}): name a TOML file") from error
    for number, line in enumerate(text.splitlines(), 1):
        if len(line) > LONGEST_LINE:
            raise ContentError(f"line {number} is over {LONGEST_LINE} characters long: break it up")
    return _IN_SINGLE_QUOTES.sub(_straightened, text.translate(_STRAIGHT_QUOTES))


def content_in(text: str) -> dict[str, str]:
    """For a set-up. Raises ContentError."""
    try:
        values = tomllib.loads(text)
        return {CONTENT: json.dumps(values, separators=(",", ":"), default=str)} if values else {}
    except (ValueError, RecursionError) as error:
        raise ContentError(_not_toml(str(error), text)) from error


def _straightened(found: re.Match[str]) -> str:
    return found[0] if found[1] or found[0][0] == found[0][-1] == "'" else f'"{found[2]}"'


def _not_toml(complaint: str, text: str) -> str:
    lines = text.rstrip().splitlines()
    place = re.search(r"at line ([0-9]+)", complaint)
    number = min(int(place[1]), len(lines)) if place else len(lines)
    line = "".join(it if it.isprintable() else "?" for it in lines[number - 1].strip()[:30])
    if re.search("twice|overwrite|Duplicate", complaint):
        return f"line {number} ({line}) sets something twice: keep one"
    mend = 'expected [table] or key = value, with words in "quotes" and every bracket closed'
    return f"line {number} ({line}) is not TOML: {mend}"
