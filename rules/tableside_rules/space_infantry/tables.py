"""The shapes of the game's cards and tables. `starter` fills them in, and so can a player's file."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

COMMAND, FIRE, MELEE = "command", "fire", "melee"
MEDKITS, GRENADES, INTEL = RESOURCES = ("medkits", "grenades", "intel")
INTEL_LEVELS = 2


@dataclass(frozen=True)
class Card:
    """A kind of unit, on either side. A lower skill is better."""

    name: str
    hp: int
    skills: Mapping[str, int]
    armour: int = 0
    """The RN that stops a wound, or 0 for no armour."""
    piercing: bool = False
    cost: int = 0


@dataclass(frozen=True)
class Squad:
    name: str
    units: tuple[str, ...]


@dataclass(frozen=True)
class Race:
    presence: Mapping[str, tuple[tuple[str, ...], ...]]
    """For each class of event, the enemies that come on each RN from 0."""
    starts_in_melee: int
    """The highest RN that does."""
    closes: int
    """From Fire to Melee, on this RN or less."""
    opens: int
    """From Melee to Fire, on this RN or more."""


class Threat(NamedTuple):
    """An event such as 5+/B."""

    least: int
    letter: str

    def __str__(self) -> str:
        return f"{self.least}+/{self.letter}"


@dataclass(frozen=True)
class Node:
    name: str
    skill: str = ""
    levels: int = 0
    threat: Threat | None = None
    links: tuple[str, ...] = ()
    """A link runs both ways, whichever node lists it."""
    cache: Mapping[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Mission:
    name: str
    turns: int
    race: str = ""
    nodes: Mapping[str, Node] = field(default_factory=dict)
    """The squad starts on the first."""
    goals: tuple[str, ...] = ()
    patrol: Threat | None = None
    """Met on moving to a node that is resolved already."""

    def linked(self, key: str) -> list[str]:
        links = self.nodes[key].links
        return [other for other, node in self.nodes.items() if other in links or key in node.links]

    def distances(self, start: str) -> dict[str, int]:
        """In links, to every node that can be reached, the nearest first."""
        found, queue = {start: 0}, [start]
        for key in queue:
            for other in self.linked(key):
                if other not in found:
                    found[other] = found[key] + 1
                    queue.append(other)
        return found


@dataclass(frozen=True)
class Tables:
    units: Mapping[str, Card]
    enemies: Mapping[str, Card]
    squads: Mapping[str, Squad]
    races: Mapping[str, Race]
    missions: Mapping[str, Mission]
    """Here and among the squads, the first is the default."""
    points: int
    """That a squad may cost."""
    resources: int
    """That it sets out with."""
    grenade: int
    """The skill of a Grenade's attack."""
