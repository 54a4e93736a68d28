"""What the monster and an overload do to a mecha and to the city."""

from dataclasses import dataclass

from tableside_rules.game import Choice, Dice, Roll
from tableside_rules.mecha_squad.shapes import Draw, shape_for
from tableside_rules.mecha_squad.state import Mecha, State, Step
from tableside_rules.mecha_squad.tables import (
    BARRING_ROW,
    DAMAGE_ROWS,
    LAST_ROW,
    OVERLOADS,
    ROW_SHIFTS,
    Hit,
    Hits,
)


def is_spared(state: State, what: str) -> bool:
    """Whether the monster leaves the "mecha" or the "city" alone this turn."""
    return state.bonus in ("stun", f"spare-{what}")


def row_shift(state: State) -> int:
    return ROW_SHIFTS.get(state.mood, 0) - (state.bonus == "lower-row")


def row_for(state: State, difference: int) -> int:
    return max(0, min(difference + row_shift(state), LAST_ROW))


def open_hits(mecha: Mecha, hits: Hits) -> dict[str, Hit]:
    """Those that may be chosen, by their first part. With none left, the least goes to the core."""
    whole = {next(iter(hit)): hit for hit in hits if all(mecha.parts[part] for part in hit)}
    return whole if whole or not hits else {"core": {"core": min(sum(hit.values()) for hit in hits)}}


@dataclass(frozen=True)
class TakeHit(Step):
    overload: bool
    row: int
    """Of the stage's table, or of the overloads."""

    def hits(self, state: State) -> dict[str, Hit]:
        listed = OVERLOADS[self.row] if self.overload else DAMAGE_ROWS[state.sheet.stage][self.row]
        return open_hits(state.mecha, listed)

    def ask(self, state: State) -> Choice:
        return Choice("part", tuple(self.hits(state)))

    def run(self, state: State, answer: str | None) -> None:
        for part, points in self.hits(state)[answer].items() if answer else ():
            left = max(0, state.mecha.parts[part] - points)
            state.refit(state.pilot, parts={**state.mecha.parts, part: left})
            state.tell("damage", pilot=state.pilot, part=part, points=points, left=left)
        state.stop_if_eliminated()


@dataclass(frozen=True)
class MechaDamage(Step):
    def run(self, state: State, answer: None) -> None:
        if is_spared(state, "mecha"):
            state.tell("spared", what="mecha")
            return
        difference = abs(state.fate.enemy["red"] - state.fate.enemy["white"])
        row = row_for(state, difference)
        state.barred = row == BARRING_ROW
        state.tell("row", difference=difference, shift=row_shift(state), row=row)
        if row == LAST_ROW and not is_spared(state, "city"):
            state.next(Rampage())
        state.next(TakeHit(overload=False, row=row))


@dataclass(frozen=True)
class Rampage(Step):
    """The last row's shape, from two dice of its own."""

    def ask(self, state: State) -> Roll:
        return Roll({"city": 2})

    def run(self, state: State, answer: Dice) -> None:
        _strike_city(state, sum(answer["city"]))


@dataclass(frozen=True)
class CityDamage(Step):
    def run(self, state: State, answer: None) -> None:
        if is_spared(state, "city"):
            state.tell("spared", what="city")
        else:
            _strike_city(state, sum(state.fate.enemy.values()))


def _strike_city(state: State, total: int) -> None:
    state.tell("city", sum=total, shape=(shape := shape_for(state, total)))
    state.next(Draw(shape))


@dataclass(frozen=True)
class Overload(Step):
    def run(self, state: State, answer: None) -> None:
        if count := state.fate.overload:
            state.tell("overload", count=count, coin=state.coin)
            heads = state.coin == "heads"
            state.next(TakeHit(overload=True, row=count) if heads else Draw(state.sheet.tails[count - 1]))
            state.coin = "tails" if heads else "heads"
