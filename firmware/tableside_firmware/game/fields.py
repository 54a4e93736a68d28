"""What menus and forms can change: a set-up, the state of a game in play, or a player's own tables."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

Setup: TypeAlias = Mapping[str, str]


@dataclass(frozen=True)
class Field:
    """Something with a few possible values."""

    key: str
    label: str
    value: str
    values: Mapping[str, str]
    """Each value, and how it is shown."""
    usual: str | None = None
    """A value that goes without saying, for a field that earlier games and saved load-outs lack."""


class Blank(NamedTuple):
    """One value of a form."""

    key: str
    example: str
    kind: Literal["one", "list", "lists", "pairs"] = "one"
    """Commas part a list. In `lists` spaces part each one further, and `pairs` are a name and a number."""


class Form(NamedTuple):
    """A table of a content file, or many alike."""

    title: str
    path: str
    """Its dotted key. A part such as `<gang>` is for the player to name."""
    blanks: Sequence[Blank]
    """One with no key is the value at `path` itself."""
