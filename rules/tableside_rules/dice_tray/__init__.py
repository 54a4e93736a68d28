"""A dice tray for any game: it adds up whatever is thrown, and keeps count of the faces."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from random import Random
from typing import TypeAlias

from tableside_rules.dice_tray.formula import MOST_DICE, MOST_SIDES, PERCENTILE, terms_of
from tableside_rules.game import Answer, Dice, Event, Json, Roll, Rules, RulesError

TENS, UNITS = "tens d10", "units d10"
OTHER = "other"
"""A die that the camera cannot read, whose value is typed in."""
TARGETS = ("total", *map(str, range(2, MOST_SIDES + 1)))

Faces: TypeAlias = tuple[tuple[str, tuple[int, ...]], ...]
"""Numbers for each set of dice, such as "red d6"."""


def sides_in(name: str) -> int | None:
    found = re.fullmatch(r"(?:[a-z]{1,12} )?d([1-9]\d?)", name)
    return (
        MOST_SIDES if name == OTHER else int(found[1]) if found and 2 <= int(found[1]) <= MOST_SIDES else None
    )


@dataclass(frozen=True)
class AnyRoll(Roll):
    """Whatever the player throws, by the names of its sets."""

    dice: Mapping[str, int] = field(default_factory=dict)

    def taken_from(self, held: Dice) -> Dice | None:
        return held or None

    def thrown(self, rng: Random) -> Dice:
        return Roll({"d6": 2}).thrown(rng)

    def check(self, answer: object) -> None:
        if not (isinstance(answer, Mapping) and answer and all(sides_in(str(name)) for name in answer)):
            raise RulesError('give any dice by their sets, as in {"red d6": [2, 5], "d20": [17]}')
        counts = {name: len(it) if isinstance(it, list | tuple) and it else 1 for name, it in answer.items()}
        if sum(counts.values()) > MOST_DICE:
            raise RulesError(f"a throw has up to {MOST_DICE} dice")
        Roll(counts, {name: sides_in(name) or 0 for name in answer}).check(answer)

    def to_json(self) -> Json:
        return {**super().to_json(), "any": True}


@dataclass(frozen=True)
class State:
    target: str = "total"
    """Or the least that is a success."""
    last: Faces = ()
    result: str = ""
    counts: Faces = ()
    asker: str = ""
    formula: str = ""
    """The id and the roll of another program's request, while one is waiting."""


class DiceTray(Rules[State]):
    def start(self, setup: Mapping[str, str]) -> State:
        return self.edited(State(), "target", setup.get("target", "total").strip().lower())

    def request(self, state: State) -> Roll:
        if not state.formula:
            return AnyRoll()
        dice = Counter[str]()
        for term in (it for it in terms_of(state.formula) if it.count):
            dice.update(
                dict.fromkeys((TENS, UNITS) if term.sides == PERCENTILE else [f"d{term.sides}"], term.count)
            )
        return Roll(dict(dice), {name: sides for name in dice if (sides := sides_in(name) or 6) != 6})

    def answer(self, state: State, answer: Answer) -> tuple[State, list[Event]]:
        self.request(state).check(answer)
        assert not isinstance(answer, str)
        event = _answered(state, answer) if state.formula else _thrown(state, answer)
        last = tuple((name, tuple(values)) for name, values in answer.items())
        return State(state.target, last, event["text"], _counted(state.counts, answer)), [event]

    def edited(self, state: State, key: str, value: str) -> State:
        """`asked` takes a request's id, a space and its formula."""
        match key, value.partition(" "):
            case "target", _:
                if value not in TARGETS:
                    raise RulesError(f"target {value!r:.40} is not total, or a number from 2 to {MOST_SIDES}")
                return replace(state, target=value)
            case "counts", ("cleared", _, _):
                return replace(state, counts=())
            case "asked", (asker, _, formula) if not state.formula and terms_of(formula):
                return replace(state, asker=asker, formula=formula)
        raise RulesError(f"{key!r:.40} cannot be set to {value!r:.40} now")


def _thrown(state: State, dice: Dice) -> Event:
    values = [value for each in dice.values() for value in each]
    event: Event = {
        "event": "thrown",
        "dice": {name: list(it) for name, it in dice.items()},
        "total": sum(values),
    }
    if state.target == "total":
        return event | {"text": f"Total {sum(values)}"}
    successes = sum(value >= int(state.target) for value in values)
    return event | {"successes": successes, "text": f"{successes} success{'es' * (successes != 1)}"}


def _answered(state: State, dice: Dice) -> Event:
    left, shown, total = {name: iter(values) for name, values in dice.items()}, [], 0

    def percentile() -> int:
        return (10 * (next(left[TENS]) % 10) + next(left[UNITS]) % 10) or PERCENTILE

    for term in terms_of(state.formula):
        values = [
            percentile() if term.sides == PERCENTILE else next(left[f"d{term.sides}"])
            for _ in range(term.count)
        ]
        shown += [{"sides": term.sides, "value": value} for value in values]
        total += term.total(values)
    return {
        "event": "answered",
        "id": state.asker,
        "formula": state.formula,
        "dice": shown,
        "total": total,
        "text": f"Total {total}",
    }


def _counted(counts: Faces, dice: Dice) -> Faces:
    sets = dict(counts)
    for name in dice.keys() - {OTHER}:
        before = sets.get(name) or (0,) * (sides_in(name) or 0)
        sets[name] = tuple(count + list(dice[name]).count(face) for face, count in enumerate(before, 1))
    return tuple(sorted(sets.items()))
