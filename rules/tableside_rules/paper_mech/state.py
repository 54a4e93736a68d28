"""Everything that the sheet, its cubes and the player's memory hold."""

from dataclasses import dataclass, field, fields
from operator import attrgetter

from tableside_rules.agenda import AgendaStep
from tableside_rules.game import Event
from tableside_rules.paper_mech.flight import AWAY
from tableside_rules.paper_mech.loadout import Loadout
from tableside_rules.paper_mech.radar import Space
from tableside_rules.paper_mech.tables import CIRCLES, Edition, EnemyKind, EnemyRow, Skill


@dataclass(slots=True)
class Enemy:
    code: str
    kind: EnemyKind
    space: Space
    attack: int = 1  # the chosen row, from 1
    time: int = 0
    damage: int = 0
    outbound: bool = False  # it has flown past

    @property
    def row(self) -> EnemyRow:
        return self.kind.rows[self.attack - 1]

    @property
    def unfilled(self) -> int:
        return self.kind.circles - self.damage

    @property
    def in_range(self) -> bool:
        return self.space.band <= self.row.reach and not self.outbound

    @property
    def away(self) -> bool:
        return self.space == AWAY

    @property
    def usable_rows(self) -> list[int]:
        usable, circles = [], 0
        for number, row in enumerate(self.kind.rows, 1):
            circles += row.circles
            if self.damage < circles:
                usable.append(number)
        return usable


class Step(AgendaStep["State"]):
    """One entry on the agenda."""


@dataclass(slots=True)
class State:
    edition: Edition
    loadout: Loadout
    wave: int = 1
    wave_armour: int = 0  # of all its enemies, which is the number of repair dice
    stance: str = "stand"
    damage: dict[str, tuple[int, ...]] = field(default_factory=lambda: dict.fromkeys(CIRCLES, ()))
    enemies: list[Enemy] = field(default_factory=list)  # living, in the wave's order
    action: str | None = None  # the pending action box, "pass" or "repairs"
    last_action: str | None = None  # where the action cube last stood
    time: int = 0
    may_wait: bool = False  # this unit's chance to haste or change is still to come
    recoiling: str | None = None  # the mount that cannot fire next
    combo: tuple[str, str] | None = None  # the mount and target of the previous attack
    wall: str | None = None  # the mount that is guarding
    jolted: bool = False  # an enemy's Recoil is still to delay the player
    feats: tuple[str, ...] = ()  # a skill's name for each one that counts towards it
    agenda: list[Step] = field(default_factory=list)  # what happens next, first to last
    idle: int = field(default=0, compare=False)  # actions since the last shot; not saved
    events: list[Event] = field(default_factory=list, compare=False)  # since this copy was made

    def copy(self) -> "State":
        copy = State(*_STATE_FIELDS(self))  # several times as fast as `replace`
        copy.enemies = [Enemy(*_ENEMY_FIELDS(enemy)) for enemy in self.enemies]
        copy.damage, copy.agenda, copy.events = dict(self.damage), list(self.agenda), []
        return copy

    def next(self, *steps: Step) -> None:
        """Do these, in order, before the rest of the agenda."""
        self.agenda[:0] = steps

    def tell(self, event: str, **facts: object) -> None:
        self.events.append({"event": event, **facts})

    def enemy(self, code: str) -> Enemy:
        for enemy in self.enemies:
            if enemy.code == code:
                return enemy
        raise KeyError(code)

    def has(self, skill: Skill) -> bool:
        return self.feats.count(skill.name) >= skill.feats

    def practise(self, skill: Skill) -> None:
        if skill in self.edition.skills and not self.has(skill):
            self.feats = tuple(sorted((*self.feats, skill.name)))
            self.tell("feat", skill=skill.name, count=self.feats.count(skill.name), learnt=self.has(skill))

    def unfilled(self, location: str) -> int:
        return CIRCLES[location] - len(self.damage[location])

    @property
    def standing(self) -> bool:
        return self.stance == "stand"


_STATE_FIELDS, _ENEMY_FIELDS = (attrgetter(*(each.name for each in fields(kind))) for kind in (State, Enemy))
