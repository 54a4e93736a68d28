"""What can be set by hand, when the table has gone its own way."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeAlias

from tableside_rules.game import RulesError

Values: TypeAlias = tuple[str, Sequence[str]]
"""What a thing is now, and all that it may be."""


def numbers(now: int, allowed: Iterable[int]) -> Values:
    return str(now), [str(number) for number in allowed]


def check_edit(editable: Mapping[str, Values], key: str, value: str) -> None:
    if value not in editable.get(key, ("", ()))[1]:
        raise RulesError(f"{key!r:.40} cannot be set to {value!r:.40} now")
