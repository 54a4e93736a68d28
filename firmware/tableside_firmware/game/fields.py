"""What menus can change: a new game's set-up, or the state of one in play."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeAlias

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
