"""How the plain pilot places the fate dice: first the colour that a new throw would least improve."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache, partial
from itertools import product

from tableside_rules.mecha_squad.attack import pools, reroll_for, reroll_sum
from tableside_rules.mecha_squad.combinations import FACES
from tableside_rules.mecha_squad.damage import is_spared, open_hits, row_for
from tableside_rules.mecha_squad.fate import slots
from tableside_rules.mecha_squad.shapes import shape_for
from tableside_rules.mecha_squad.state import Fate, State, overloads
from tableside_rules.mecha_squad.tables import (
    BLACK_PER_DIE,
    BLACK_PER_REROLL_POINT,
    COLOURS,
    DAMAGE_ROWS,
    LAST_ROW,
)
from tableside_rules.mecha_squad.worth import hit_cost, throw_worth

_OVERLOAD, _SQUARE, _REROLLED_DIE, _EXTRA_DIE, _BOX = 0.6, 0.25, 0.2, 0.8, 0.6


def place_scores(state: State) -> Callable[[str], float]:
    """By how much each placing beats the average throw of its colour."""
    worth, cost = _by_face(_attacks(state), state.fate.own), _by_face(_harms(state), state.fate.enemy)
    usual_pair = _mean(max(worth[a] - cost[b], worth[b] - cost[a]) for a, b in product(FACES, FACES))
    usual_black = _mean(max(map(partial(_slot_worth, face), slots(state, face))) for face in FACES)

    def score(option: str) -> float:
        colour, where = option.split(".")
        total = sum(state.thrown[colour])
        if colour == "black":
            return _slot_worth(total, where) - usual_black
        return worth[int(where)] - cost[total - int(where)] - usual_pair

    return score


def _mean(values: Iterable[float]) -> float:
    """In place of `statistics`, which is slow to import."""
    listed = list(values)
    return sum(listed) / len(listed)


def _by_face(worth: Callable[[int, int], float], placed: Mapping[str, int]) -> dict[int, float]:
    """Of one die beside the die that is placed, or else beside any."""
    partners = list(placed.values()) or FACES
    return {face: _mean(worth(*sorted((face, partner))) for partner in partners) for face in FACES}


def _slot_worth(black: int, slot: str) -> float:
    gain: dict[str, float] = {
        "ability": _BOX,
        "extra": _EXTRA_DIE * (black // BLACK_PER_DIE["red"]) ** 0.5,
        "reroll": _REROLLED_DIE * (black // BLACK_PER_REROLL_POINT),
    }
    return gain.get(slot, 0) - _OVERLOAD * overloads(black, slot)


def _attacks(state: State) -> Callable[[int, int], float]:
    handful = cache(partial(throw_worth, state, ()))

    @cache
    def attack(one: int, other: int) -> float:
        fate = Fate({"red": one, "white": other}, {}, state.fate.black, state.fate.slot)
        worth = max(pool_worth(handful, pool, fate) for pool in pools(state, fate).values())
        return worth - _OVERLOAD * fate.overload

    return attack


def pool_worth(handful: Callable[[int], float], pool: tuple[int, int], fate: Fate) -> float:
    """`handful` gives the worth of one throw of so many dice."""
    covered = reroll_for(reroll_sum(fate))
    again = sum(count for colour, count in zip(COLOURS, pool, strict=True) if colour in covered)
    return handful(sum(pool)) * (1 + _REROLLED_DIE * again) + max(pool) / 100


def _harms(state: State) -> Callable[[int, int], float]:
    spared_mecha, spared_city = is_spared(state, "mecha"), is_spared(state, "city")
    rows = [
        min((hit_cost(state.mecha, hit) for hit in open_hits(state.mecha, hits).values()), default=0)
        for hits in DAMAGE_ROWS[state.sheet.stage]
    ]

    def shape(total: int) -> float:
        return 0 if spared_city else _SQUARE * shape_for(state, total).count("#")

    @cache
    def harm(low: int, high: int) -> float:
        row = row_for(state, high - low)
        return shape(low + high) + (0 if spared_mecha else rows[row] + shape(7) * (row == LAST_ROW))

    return harm
