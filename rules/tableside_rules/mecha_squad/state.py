"""A position: the squad, the monster, the city, the turn's dice, and the steps still to come."""

from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass, field, replace
from typing import Any

from tableside_rules.agenda import AgendaStep
from tableside_rules.game import Event
from tableside_rules.mecha_squad.city import Squares
from tableside_rules.mecha_squad.combinations import Die
from tableside_rules.mecha_squad.tables import Sheet

OUTCOMES = ("won", "pilots", "city", "reactor")
"""A win, or what the game was lost to."""


@dataclass(frozen=True)
class Mecha:
    parts: Mapping[str, int]
    """The boxes left in each."""
    crossed: frozenset[str] = frozenset()
    unlocked: frozenset[str] = frozenset()
    """Lines of the grid."""
    uses: tuple[str, ...] = ()
    """Its abilities in the order of the alphabet, once for each use left."""


@dataclass(frozen=True)
class Fate:
    """The fate dice placed so far."""

    own: Mapping[str, int] = field(default_factory=dict)
    enemy: Mapping[str, int] = field(default_factory=dict)
    black: int = 0
    slot: str = ""

    def has(self, colour: str) -> bool:
        return bool(self.black) if colour == "black" else colour in self.own

    @property
    def overload(self) -> int:
        return list(self.own.values()).count(6) + overloads(self.black, self.slot)


def overloads(black: int, slot: str) -> bool:
    return slot == "unused" or (black == 6 and slot != "ability")


@dataclass(frozen=True)
class Step(AgendaStep["State"]):
    """Its choice may have no options, and its answer is then None."""


@dataclass
class State:
    sheet: Sheet
    on_paper: bool
    """The players draw the city themselves."""
    mechas: list[Mecha]
    life: int
    mood: str
    """The monster's state, as read at the start of the turn."""
    outline: Squares
    agenda: list[Step]
    """Its last step begins the next turn."""
    filled: Squares = 0
    drawn: int = 0
    """How many shapes."""
    threatened: tuple[str, ...] = ()
    """The zones under the outline."""
    damaged: tuple[str, ...] = ()
    last_turn: int = 0
    """That the reactor allows, once it is damaged."""
    coin: str = "heads"
    turn: int = 0
    pilot: int = 1
    bonus: str = ""
    next_bonus: str = ""
    thrown: Mapping[str, tuple[int, ...]] = field(default_factory=dict)
    """Fate dice, of which one colour is to be placed."""
    fate: Fate = Fate()
    barred: bool = False
    """From using abilities this turn."""
    dice: tuple[Die, ...] = ()
    """The attack's, in order."""
    reroll: tuple[str, ...] = ()
    """The colours that the earned re-roll covers, until it is taken."""
    outcome: str = ""
    events: list[Event] = field(default_factory=list, compare=False)

    @property
    def mecha(self) -> Mecha:
        return self.mechas[self.pilot - 1]

    @property
    def flying(self) -> list[int]:
        """The pilots who have not been eliminated."""
        return [pilot for pilot, mecha in enumerate(self.mechas, 1) if mecha.parts["core"]]

    @property
    def turns_left(self) -> int:
        """Counting this one; 0 while the reactor is whole."""
        return self.last_turn and self.last_turn - self.turn + 1

    def copy(self) -> "State":
        twin = copy(self)
        twin.mechas, twin.agenda, twin.events = list(self.mechas), list(self.agenda), []
        return twin

    def refit(self, pilot: int, **changes: Any) -> None:
        self.mechas[pilot - 1] = replace(self.mechas[pilot - 1], **changes)

    def next(self, *steps: Step) -> None:
        self.agenda[:0] = steps

    def tell(self, event: str, **details: object) -> None:
        self.events.append({"event": event, **details})

    def end(self, outcome: str) -> None:
        self.outcome = outcome
        self.tell("end", outcome=outcome)

    def stop_if_eliminated(self) -> None:
        if not self.flying:
            self.end("pilots")
        elif self.turn and self.pilot not in self.flying:
            del self.agenda[:-1]
