"""Everything that the sheet, its cubes and the player's memory hold."""

from dataclasses import dataclass, field, replace
from typing import Any, ClassVar

from tableside_rules.game import Event, Request
from tableside_rules.paper_mech.loadout import Loadout
from tableside_rules.paper_mech.radar import Space
from tableside_rules.paper_mech.tables import CIRCLES, Edition, EnemyKind, EnemyRow


@dataclass(slots=True)
class Enemy:
    code: str
    kind: EnemyKind
    space: Space
    attack: int = 1  # the chosen row, from 1
    time: int = 0
    damage: int = 0

    @property
    def row(self) -> EnemyRow:
        return self.kind.rows[self.attack - 1]

    @property
    def unfilled(self) -> int:
        return self.kind.circles - self.damage

    @property
    def in_range(self) -> bool:
        return self.space.band <= self.row.reach

    @property
    def usable_rows(self) -> list[int]:
        usable, circles = [], 0
        for number, row in enumerate(self.kind.rows, 1):
            circles += row.circles
            if self.damage < circles:
                usable.append(number)
        return usable


class Step:
    """One entry on the game's agenda: it may ask something, and then it happens.

    Steps are frozen dataclasses of plain values. Their class and field names are part of the save format.
    """

    kinds: ClassVar[dict[str, type["Step"]]] = {}

    def __init_subclass__(cls) -> None:
        Step.kinds[cls.__name__] = cls

    def ask(self, state: "State") -> Request | None:
        return None

    def run(self, state: "State", answer: Any) -> None:
        """Change the state, given a checked answer to what was asked (None if nothing was)."""
        raise NotImplementedError


@dataclass(slots=True)
class State:
    edition: Edition
    loadout: Loadout
    wave: int = 1
    wave_armour: int = 0  # of all its enemies, which is the number of repair dice
    stance: str = "stand"
    damage: dict[str, tuple[int, ...]] = field(default_factory=lambda: dict.fromkeys(CIRCLES, ()))
    enemies: list[Enemy] = field(default_factory=list)  # living, in the wave's order
    action: str | None = None  # the pending action box, or "pass"
    last_action: str | None = None  # where the action cube last stood
    time: int = 0
    may_wait: bool = False  # this unit's chance to haste or change is still to come
    recoiling: str | None = None  # the mount that cannot fire next
    combo: tuple[str, str] | None = None  # the mount and target of the previous attack
    wall: str | None = None  # the mount that is guarding
    agenda: list[Step] = field(default_factory=list)  # what happens next, first to last
    events: list[Event] = field(default_factory=list, compare=False)  # since this copy was made

    def copy(self) -> "State":
        enemies = [replace(enemy) for enemy in self.enemies]
        return replace(self, damage=dict(self.damage), enemies=enemies, agenda=list(self.agenda), events=[])

    def next(self, *steps: Step) -> None:
        """Do these, in order, before the rest of the agenda."""
        self.agenda[:0] = steps

    def tell(self, event: str, **facts: object) -> None:
        self.events.append({"event": event, **facts})

    def enemy(self, code: str) -> Enemy:
        return next(enemy for enemy in self.enemies if enemy.code == code)

    def unfilled(self, location: str) -> int:
        return CIRCLES[location] - len(self.damage[location])

    @property
    def standing(self) -> bool:
        return self.stance == "stand"
