"""The cubes of a game that has a sheet."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias


@dataclass(frozen=True)
class Piece:
    """One of the game's cubes."""

    owner: str
    """Whose colour it has."""
    role: str
    name: str
    zone: tuple[str, ...]
    """How the names of the spaces begin where it can stand."""
    shared: bool = False
    """Others stand in that zone too, so that only its colour tells it apart."""
    chooses: bool = False
    """Moving it may be a choice of the player's."""
    home: str | None = None
    """Where it may rest at any time without meaning anything."""


Arrangement: TypeAlias = Mapping[Piece, str]
"""The space of each piece."""


class CubeMove(NamedTuple):
    """A cube that the player is asked to move. Its `colour` is empty until it has been learnt."""

    piece: Piece
    space: str
    colour: str = ""
    done: bool = False
