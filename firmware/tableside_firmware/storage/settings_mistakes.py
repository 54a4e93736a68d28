"""As much of the settings file as makes sense, and where the rest goes wrong."""

import re
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

MOST_MISTAKES = 20
_MOST_LINES, _LONGEST_SETTING = 150, 8


@dataclass(frozen=True)
class Mistake:
    line: int
    """From 1; 0 if it is the whole file's."""
    words: str

    def in_file(self, path: Path | str) -> str:
        return f"{path}, line {self.line}: {self.words}" if self.line else f"{path}: {self.words}"


def line_of(key: str, text: str) -> int:
    found = key and re.search(rf"^[ \t\[\"']*{re.escape(key)}(?![\w-])", text, re.MULTILINE)
    return len(text[: found.end()].splitlines()) if found else 0


def parse_leniently(text: str) -> tuple[dict[str, Any], list[Mistake]]:
    """The values, without the lines that are not TOML. The OLED's own settings may come after a typo."""
    if (values := _parse(text)) is not None:
        return values, []
    numbered = enumerate(text.splitlines(), 1)
    lines = [(number, line) for number, line in numbered if line.strip()[:1] not in ("", "#")][:_MOST_LINES]
    kept = ""
    mistakes: list[Mistake] = []
    while lines and len(mistakes) < MOST_MISTAKES:
        for length in range(1, _LONGEST_SETTING + 1):
            if _parse(more := kept + "".join(f"{line}\n" for _, line in lines[:length])) is not None:
                kept, lines = more, lines[length:]
                break
        else:
            mistakes.append(_mistake(*lines.pop(0)))
    return tomllib.loads(kept), mistakes or [Mistake(0, "it is not TOML: mend or remove it")]


def _mistake(number: int, line: str) -> Mistake:
    key = re.match(r"[ \t\[]*([A-Za-z0-9_-]{1,40})", line)
    name = key[1] if key else "this line"
    if _parse(line) is not None:
        return Mistake(number, f"{name} is set twice: remove one")
    return Mistake(number, f'{name} cannot be read: write name = value, with words in "straight quotes"')


def _parse(text: str) -> dict[str, Any] | None:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError):
        return None
