"""All that the referee knows. Where the fighters stand is left to the players."""

from dataclasses import dataclass, field, replace
from typing import Any, ClassVar

from tableside_rules.agenda import AgendaStep
from tableside_rules.game import Event
from tableside_rules.necromunda.scenario import SIDES, Scenario
from tableside_rules.necromunda.tables import Profile, Weapon

STATUSES = ("standing", "pinned", "broken", "down", "out")
DEEDS = ("nothing", "ran", "charged", "shot", "lost-turn")
PHASES = ("start", "movement", "shooting", "combat", "recovery")


@dataclass(frozen=True)
class Fighter:
    id: str
    """The side and the place on its roster, such as "a1"."""
    profile: Profile
    wounds: int
    size: str
    encumbered: bool
    flesh_wounds: int = 0
    status: str = "standing"
    dead_weapons: tuple[str, ...] = ()
    did: str = "lost-turn"
    """In his side's latest turn."""
    fresh: bool = False
    """His status is newer than his side's latest movement phase."""
    aim: tuple[str, ...] = ()
    """The target, weapon and range band of his last shot."""
    cover: str = "open"
    """When he was last shot at."""
    higher: bool = False
    """In his last bout."""

    @property
    def side(self) -> str:
        return self.id[0]

    @property
    def ws(self) -> int:
        return 0 if self.status == "broken" else max(0, self.profile.ws - self.flesh_wounds)

    @property
    def bs(self) -> int:
        return max(0, self.profile.bs - self.flesh_wounds)

    @property
    def casualty(self) -> bool:
        return self.status in ("down", "out")

    @property
    def weapons(self) -> list[Weapon]:
        """Those that still work. Of two alike, one fails at a time."""
        working = list(self.profile.weapons)
        for key in self.dead_weapons:
            working.remove(self.weapon(key))
        return working

    @property
    def guns(self) -> list[Weapon]:
        return list({weapon.key: weapon for weapon in self.weapons if weapon.shoots}.values())

    def weapon(self, key: str) -> Weapon:
        return next(weapon for weapon in self.profile.weapons if weapon.key == key)


class Step(AgendaStep["State"]):
    before_nerve: ClassVar[bool] = False
    """It belongs to an attack, which is finished before anyone's nerve is tested."""

    def applies(self, state: "State") -> bool:
        """If not, it is dropped when its time comes."""
        return True


@dataclass
class State:
    scenario: Scenario
    fighters: dict[str, Fighter]
    turn: int = 0  # each side's counts as one
    side: str = "a"
    phase: str = "start"
    fights: tuple[tuple[str, ...], ...] = ()  # pairs in base contact, side a's fighter first, oldest first
    shells: tuple[tuple[str, ...], ...] = ()  # lying unexploded: who fired each, and with what
    debris: bool = False
    fallen: tuple[str, ...] = ()  # whose friends have yet to test their nerve
    agenda: list[Step] = field(default_factory=list)  # what happens next, first to last
    events: list[Event] = field(default_factory=list, compare=False)  # since this copy was made

    @classmethod
    def mustered(cls, scenario: Scenario) -> "State":
        fighters = (
            Fighter(f"{side}{number}", profile, profile.w, profile.size, profile.encumbered)
            for side in SIDES
            for number, profile in enumerate(scenario.gangs[side].fighters, 1)
        )
        return cls(scenario, {fighter.id: fighter for fighter in fighters})

    def copy(self) -> "State":
        return replace(self, fighters=dict(self.fighters), agenda=list(self.agenda), events=[])

    def next(self, *steps: Step) -> None:
        """Do these, in order, before the rest of the agenda."""
        self.agenda[:0] = steps

    def tell(self, event: str, **facts: object) -> None:
        self.events.append({"event": event, **facts})

    def __getitem__(self, fighter: str) -> Fighter:
        return self.fighters[fighter]

    def change(self, fighter: str, **changes: Any) -> None:
        self.fighters[fighter] = replace(self[fighter], **changes)

    def set_status(self, fighter: str, status: str) -> None:
        wounds = 0 if status in ("down", "out") else max(1, self[fighter].wounds)
        self.change(fighter, status=status, wounds=wounds, fresh=True)
        self.tell("status", fighter=fighter, status=status)
        if status == "out":
            self.part(fighter)

    @property
    def round(self) -> int:
        return (self.turn + 1) // 2

    def gang(self, side: str, *statuses: str) -> list[Fighter]:
        """Its fighters, or only those with one of these statuses."""
        return [
            it for it in self.fighters.values() if it.side == side and it.status in (statuses or STATUSES)
        ]

    def on_table(self, side: str) -> list[Fighter]:
        return self.gang(side, "standing", "pinned", "broken", "down")

    def casualties(self, side: str) -> int:
        return len(self.gang(side, "down", "out"))

    def contacts(self, fighter: str) -> list[Fighter]:
        return [self[a if b == fighter else b] for a, b in self.fights if fighter in (a, b)]

    def foes(self, fighter: str) -> list[Fighter]:
        """He is engaged if there are any."""
        return [foe for foe in self.contacts(fighter) if not foe.casualty]

    def ready(self, side: str) -> list[Fighter]:
        """Those who could still charge, run or shoot."""
        return [it for it in self.gang(side, "standing") if it.did == "nothing" and not self.foes(it.id)]

    def join(self, fighter: str, foe: str) -> None:
        self.part(fighter)
        self.fights += (tuple(sorted((fighter, foe))),)
        for each in (fighter, foe):
            self.change(each, higher=False)
            if self[each].status == "pinned":
                self.set_status(each, "standing")

    def part(self, fighter: str) -> None:
        self.fights = tuple(pair for pair in self.fights if fighter not in pair)


def pair(attacker: Fighter, target: Fighter) -> str:
    """As an option, such as "a1>b2"."""
    return f"{attacker.id}>{target.id}"
