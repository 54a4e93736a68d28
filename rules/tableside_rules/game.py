"""What every game is: a state and a pending request, where an answer gives a new state and events."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from random import Random
from typing import Any, Literal, Protocol, TypeAlias, TypeVar

from tableside_rules.codec import listed, position_of, tupled
from tableside_rules.errors import RulesError as RulesError

Json: TypeAlias = dict[str, Any]
Dice: TypeAlias = Mapping[str, Sequence[int]]
"""Values by purpose, such as `{"location": [4], "attack": [2, 5]}`."""
Answer: TypeAlias = str | Dice
Event: TypeAlias = Json
"""Something that happened, named by its `event` key."""


@dataclass(frozen=True)
class Roll:
    """A request for dice: how many for each purpose, six-sided unless `sides` says otherwise."""

    dice: Mapping[str, int]
    sides: Mapping[str, int] = field(default_factory=dict)

    def sides_of(self, purpose: str) -> int:
        return self.sides.get(purpose, 6)

    def taken_from(self, held: Dice) -> Dice | None:
        """The answer, if those dice are enough."""
        enough = all(len(held.get(purpose, ())) >= count for purpose, count in self.dice.items())
        return {purpose: held[purpose] for purpose in self.dice} if enough else None

    def thrown(self, rng: Random) -> Dice:
        dice = {}
        for purpose, count in self.dice.items():
            faces = range(1, self.sides_of(purpose) + 1)
            dice[purpose] = [rng.choice(faces) for _ in range(count)]
        return dice

    def check(self, answer: object) -> None:
        if not isinstance(answer, Mapping) or set(answer) != set(self.dice):
            wanted = ", ".join(f'{count} for "{purpose}"' for purpose, count in self.dice.items())
            raise RulesError(f"a roll is needed: give a list of dice for each purpose, {wanted}")
        for purpose, count in self.dice.items():
            values, sides = answer[purpose], self.sides_of(purpose)
            if not isinstance(values, list | tuple) or len(values) != count:
                raise RulesError(f'"{purpose}" needs a list of {count} {"die" if count == 1 else "dice"}')
            for value in values:
                if type(value) is not int or not 1 <= value <= sides:
                    raise RulesError(
                        f'"{purpose}" has {value!r:.40}: a d{sides} shows a whole number from 1 to {sides}'
                    )

    def to_json(self) -> Json:
        sides = {"sides": dict(self.sides)} if self.sides else {}
        return {"ask": "roll", "dice": dict(self.dice), **sides}


@dataclass(frozen=True)
class Choice:
    """A request for one of several options."""

    about: str
    options: tuple[str, ...]

    def check(self, answer: object) -> None:
        if not isinstance(answer, str) or answer not in self.options:
            raise RulesError(
                f"{answer!r:.40} is not an option for {self.about}: choose from {', '.join(self.options)}"
            )

    def to_json(self) -> Json:
        return {"ask": "choice", "about": self.about, "options": list(self.options)}


@dataclass(frozen=True)
class End:
    """The game is over, and nothing more is asked."""

    result: Literal["won", "lost"]
    score: int

    def check(self, answer: object) -> None:
        raise RulesError("the game is over: undo, or start a new one")

    def to_json(self) -> Json:
        return {"ask": "end", "result": self.result, "score": self.score}


Request: TypeAlias = Roll | Choice | End

S = TypeVar("S")


class Rules(Protocol[S]):
    """A game's rules. No method changes the state it is given, so undo is keeping the old one."""

    def start(self, setup: Mapping[str, str]) -> S:
        """A new game; an empty set-up gives the standard one. Raises RulesError."""

    def request(self, state: S) -> Request:
        """What the game is waiting for. A choice always has at least two options."""

    def answer(self, state: S, answer: Answer) -> tuple[S, list[Event]]:
        """The state at the next request, and what happened on the way. Raises RulesError."""

    def to_json(self, state: S) -> Json:
        """The whole state, for saves and other programs. The default suits a dataclass of plain values."""
        return listed(asdict(state))  # type: ignore[call-overload]

    def from_json(self, data: Json) -> S:
        """The inverse of `to_json`. Raises RulesError."""
        with position_of("this game"):
            return type(self.start({}))(**tupled(data))
