"""A battle as it stands. Where things are on the table is no part of it."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from tableside_rules.agenda import AgendaStep
from tableside_rules.game import Event
from tableside_rules.mobile_frame_zero.tables import CLOCK, PER_ASSET, WHITES

NONE, TERRAIN = "none", "terrain"


class Company(NamedTuple):
    name: str
    stations: int
    per_asset: int = PER_ASSET
    roll_offs: tuple[int, ...] = ()
    """Its dice since it drew level with another."""


class Frame(NamedTuple):
    company: str
    number: int
    name: str
    systems: tuple[str, ...]
    rockets: int = 0
    whites: int = WHITES
    defence: int | None = None
    """None until it has been activated this round, which a defence of 0 has."""
    spot: int = 0
    target: str = ""
    """The last one that it named."""
    range: str = ""
    built_with: int = 0
    """How many systems it began with."""

    @property
    def key(self) -> str:
        return f"{self.company}.{self.number}"

    @property
    def hits_left(self) -> int:
        return len(self.systems) + self.whites if self.whites else 0


class Turn(NamedTuple):
    """A frame's dice: the whites that are not yet placed, and the best die so far for each action."""

    whites: tuple[int, ...]
    defence: int
    move: int
    attack: int
    spot: int
    through_cover: bool


class Step(AgendaStep["State"]):
    """An entry on this game's agenda."""


@dataclass(frozen=True)
class FrameStep(Step):
    """It lapses if its frame is destroyed."""

    frame: str


@dataclass(slots=True)
class State:
    content: str
    d8: str
    """Whether the players type in their d8s, or the box rolls them. The rules are the same."""
    companies: dict[str, Company]
    """By seat."""
    frames: dict[str, Frame]
    """The destroyed ones too."""
    turns: dict[str, Turn] = field(default_factory=dict)
    """Of the frames that have rolled and not finished."""
    round: int = 0
    """0 while the starting scores are settled."""
    clock: int = CLOCK
    agenda: list[Step] = field(default_factory=list)
    events: list[Event] = field(default_factory=list, compare=False)
    """Since this copy was made."""
    scores_only: bool = False
    """The players run their frames themselves."""

    def copy(self) -> "State":
        parts = dict(self.companies), dict(self.frames), dict(self.turns)
        return State(
            self.content, self.d8, *parts, self.round, self.clock, list(self.agenda), [], self.scores_only
        )

    def next(self, *steps: Step) -> None:
        """Do these, in order, before the rest of the agenda."""
        self.agenda[:0] = steps

    def tell(self, event: str, **facts: object) -> None:
        self.events.append({"event": event, **facts})

    def mark(self, key: str, **changes: Any) -> None:
        self.frames[key] = self.frames[key]._replace(**changes)

    def standing(self, company: str) -> list[Frame]:
        return [frame for frame in self.frames.values() if frame.company == company and frame.whites]

    def enemies_of(self, key: str) -> list[str]:
        company = self.frames[key].company
        return [other for other, frame in self.frames.items() if frame.company != company and frame.whites]

    def score(self, company: str) -> int:
        return (len(self.standing(company)) + self.companies[company].stations) * self.companies[
            company
        ].per_asset

    def tactical_order(self) -> list[str]:
        return sorted(
            self.companies, key=lambda it: (self.score(it), self.companies[it].roll_offs), reverse=True
        )

    def leaders(self) -> list[str]:
        best = max(map(self.score, self.companies))
        return [company for company in self.companies if self.score(company) == best]
