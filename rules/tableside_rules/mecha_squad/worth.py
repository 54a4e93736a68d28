"""What the plain pilot makes of dice and damage, in points of the monster's life."""

from collections.abc import Sequence
from functools import lru_cache

from tableside_rules.mecha_squad.attack import damage_of
from tableside_rules.mecha_squad.combinations import FACES, Die, bonuses, made_by
from tableside_rules.mecha_squad.state import Mecha, State
from tableside_rules.mecha_squad.tables import COMBINATIONS, MOST_OF_A_COLOUR, Hit

DECISIVE = 30
_BONUSES = {"": 0, "lower-row": 0.5, "spare-city": 1, "spare-mecha": 1.5, "stun": 2.5, "unlock": 1.5}
_PARTS = {"head": 1.5, "arms": 4, "legs": 4.5, "core": 12}


def hit_cost(mecha: Mecha, hit: Hit) -> float:
    """It grows as a part nears its last box."""
    cost = 0.0
    for part, points in hit.items():
        left = mecha.parts[part]
        cost += _PARTS[part] * (points / left if points < left else 2)
    return cost


def strike_worth(state: State, combination: str, bonus: str) -> float:
    damage = damage_of(state, combination)
    return DECISIVE + damage if damage >= state.life else damage + _BONUSES[bonus]


def best_strike(state: State, dice: Sequence[Die]) -> float:
    return max((strike_worth(state, *strike) for strike in bonuses(dice).items()), default=0)


def throw_worth(state: State, kept: Sequence[Die], thrown: int) -> float:
    """On average. Only the kept dice are counted on for a bonus that needs one colour."""
    payoffs = tuple(
        damage_of(state, name) + _BONUSES[it.bonus] * (not 0 < it.alike <= MOST_OF_A_COLOUR)
        for name, it in COMBINATIONS.items()
    )
    values = tuple(sorted(die.value for die in kept))
    return _mean(payoffs, values, thrown) + best_strike(state, kept) - _mean(payoffs, values, 0)


@lru_cache(maxsize=20_000)
def _mean(payoffs: tuple[float, ...], kept: tuple[int, ...], thrown: int) -> float:
    if thrown:
        return sum(_mean(payoffs, tuple(sorted((*kept, face))), thrown - 1) for face in FACES) / len(FACES)
    made = made_by(kept)
    return max(
        (payoff for name, payoff in zip(COMBINATIONS, payoffs, strict=True) if name in made), default=0
    )
