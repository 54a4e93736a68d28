"""Words for a small screen."""

from dataclasses import dataclass
from typing import TypeAlias

Text: TypeAlias = str | tuple[str, ...]
"""One wording, or several from the fullest to the shortest: the first that fits is shown."""


@dataclass(frozen=True)
class Line:
    """Something to know or do at the table. `brief` stands in when many must share the screen."""

    text: str
    brief: str
    hurts: bool = False
    """It tells of damage to the player, which has a sound of its own."""
    short: str = ""
    """Between the two, for when the words do not quite fit."""
