"""A mission at one moment. Its `phase` names the entry of `phases` that comes next."""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from string import ascii_uppercase
from typing import NamedTuple

from tableside_rules.game import Event
from tableside_rules.space_infantry.briefing import Briefing
from tableside_rules.space_infantry.tables import COMMAND, FIRE, Card, Mission

KEEP = "keep"
"""The answer that spends nothing."""


class Unit(NamedTuple):
    key: str
    name: str
    kind: str
    card: Card
    wounds: int = 0
    out: bool = False
    """Removed. Until the round ends, a unit with no HP left still fights."""

    @property
    def left(self) -> int:
        return self.card.hp - self.wounds


def mustered(kinds: Sequence[str], cards: Mapping[str, Card]) -> dict[str, Unit]:
    """Units of one kind are lettered."""
    units = {}
    for place, kind in enumerate(kinds):
        before, card = kinds[:place].count(kind), cards[kind]
        name = f"{card.name} {ascii_uppercase[before]}" if kinds.count(kind) > 1 else card.name
        key = f"{kind}-{before + 1}"
        units[key] = Unit(key, name, kind, card)
    return units


def standing(side: Mapping[str, Unit]) -> list[Unit]:
    return [unit for unit in side.values() if not unit.out]


def woundable(side: Mapping[str, Unit]) -> list[Unit]:
    return [unit for unit in side.values() if unit.left]


def unlike(units: Iterable[Unit]) -> tuple[str, ...]:
    """The keys of those worth choosing between: the first of each kind with the same wounds."""
    firsts: dict[tuple[str, int], str] = {}
    for unit in units:
        firsts.setdefault((unit.kind, unit.wounds), unit.key)
    return tuple(firsts.values())


@dataclass
class State:
    briefing: Briefing
    squad: dict[str, Unit]
    resources: dict[str, int]
    at: str
    phase: str = "turn"
    turn: int = 0
    levels: dict[str, int] = field(default_factory=dict)
    """Success levels by node. A node that has all it needs is resolved."""
    cleared: tuple[str, ...] = ()
    """Nodes with an Event counter."""
    looted: tuple[str, ...] = ()
    attempt: str = ""
    """The node that is being tried, or was last."""
    cp: int = 0

    enemies: dict[str, Unit] = field(default_factory=dict)
    threat: str = ""
    """The class of the event."""
    patrol: bool = False
    """These enemies were met on the way, and are not the node's event."""
    round: int = 0
    range: str = FIRE
    shift_cost: int = 0
    """The CP that would change the range just rolled, or 0 if none could."""
    ambush: bool = False
    grenade_thrown: bool = False

    waiting: tuple[str, ...] = ()
    """Units of the side in action that have yet to roll."""
    actor: str = ""
    """The one that rolls, or empty for a Grenade."""
    rn: int = 0
    """The last one, which CP may still change."""
    wounds: int = 0
    """Of the actor's attack, still to be dealt."""
    share: int = 0
    """How many of them are for the main target."""
    dealt: tuple[str, ...] = ()
    """The main target, and then each other enemy once for every wound it was dealt."""
    victim: str = ""

    events: list[Event] = field(default_factory=list, compare=False)

    def copy(self) -> "State":
        twin = copy(self)
        twin.squad, twin.enemies = dict(self.squad), dict(self.enemies)
        twin.resources, twin.levels, twin.events = dict(self.resources), dict(self.levels), []
        return twin

    def note(self, event: str, unit: Unit | None = None, **details: object) -> None:
        who = {"unit": unit.key, "name": unit.name} if unit else {}
        self.events.append({"event": event, **who, **details})

    @property
    def mission(self) -> Mission:
        return self.briefing.mission

    @property
    def leader(self) -> Unit | None:
        return next((unit for unit in standing(self.squad) if COMMAND in unit.card.skills), None)

    @property
    def skill(self) -> str:
        """The one that units check now."""
        return self.range if self.enemies else self.mission.nodes[self.attempt].skill

    def lacking(self, node: str) -> int:
        """Success levels that it still needs."""
        return self.mission.nodes[node].levels - self.levels.get(node, 0)

    def skilled(self, side: Mapping[str, Unit]) -> tuple[str, ...]:
        return tuple(unit.key for unit in standing(side) if self.skill in unit.card.skills)
