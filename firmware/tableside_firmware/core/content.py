"""A player's own content, from their TOML file into a game's set-up."""

import errno
import json
import os
import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from tableside_firmware.core.host import Host
from tableside_firmware.core.settings_text import MAX_BYTES, read_text
from tableside_rules.content import CONTENT, ContentError
from tableside_rules.game import RulesError

LONGEST_LINE = 1000
_STRAIGHT_QUOTES = str.maketrans("\u201c\u201d\u201e", '"""')


def with_content(game: Host[Any], setup: Mapping[str, str], path: Path | None) -> dict[str, str]:
    """The set-up with that file's content, if any, checked by the game's rules.

    Raises RulesError: a ContentError, which begins with the file's name, if the file is at fault.
    """
    try:
        content = _read(path) if path else {}
        game.rules.start(setup := {**setup, **content})
    except ContentError as error:
        raise ContentError(f"{path}: {error}") from error
    return setup


def with_home_content(game: Host[Any], setup: Mapping[str, str], home: Path) -> tuple[dict[str, str], str]:
    """The set-up with the box's own file for this game, or else without it and with what is wrong there.

    Raises RulesError if the rest of the set-up is at fault.
    """
    path = home / f"{game.name}.toml"
    try:
        return with_content(game, setup, path if CONTENT not in setup and os.path.lexists(path) else None), ""
    except ContentError as mistake:
        try:
            return with_content(game, setup, None), path.name + str(mistake).removeprefix(str(path))
        except RulesError:  # the set-up names something from the file
            raise mistake from None


def carried_over(game: Host[Any], last: Mapping[str, str], now: Mapping[str, str]) -> dict[str, str]:
    """The last game's set-up with the content of `now`, which is the file as it stands, if they agree."""
    content = {CONTENT: now[CONTENT]} if CONTENT in now else {}
    try:
        return with_content(game, {key: last[key] for key in last if key != CONTENT} | content, None)
    except RulesError:
        return dict(now)


def _read(path: Path) -> dict[str, str]:
    try:
        text = read_text(path, if_missing="")
    except OSError as error:
        if error.errno == errno.EFBIG:
            raise ContentError(f"it is over {MAX_BYTES // 1000} kB: shorten it") from error
        raise ContentError(f"it cannot be read ({error.strerror}): name a TOML file") from error
    if not text:
        raise ContentError("there is no such file: check its name")
    for number, line in enumerate(text.splitlines(), 1):
        if len(line) > LONGEST_LINE:
            raise ContentError(f"line {number} is over {LONGEST_LINE} characters long: break it up")
    try:
        values = tomllib.loads(text.translate(_STRAIGHT_QUOTES))
        return {CONTENT: json.dumps(values, separators=(",", ":"), default=str)} if values else {}
    except (ValueError, RecursionError) as error:
        raise ContentError(_not_toml(str(error), text)) from error


def _not_toml(complaint: str, text: str) -> str:
    lines = text.rstrip().splitlines()
    place = re.search(r"at line ([0-9]+)", complaint)
    number = min(int(place[1]), len(lines)) if place else len(lines)
    line = re.sub(r"[^ -~]", "?", lines[number - 1].strip()[:30])
    if re.search("twice|overwrite|Duplicate", complaint):
        return f"line {number} ({line}) sets something twice: keep one"
    mend = 'expected [table] or key = value, with words in "quotes" and every bracket closed'
    return f"line {number} ({line}) is not TOML: {mend}"
