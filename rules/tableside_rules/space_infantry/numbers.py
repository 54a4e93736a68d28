"""Random numbers (RN) from the dice, and what they are worth in a skill check."""

from functools import cache
from itertools import product

from tableside_rules.game import Dice, Roll

BLACK_AND_RED = Roll({"black": 1, "red": 1})
PLAIN = Roll({"plain": 1})
HIGHEST = 8
_STRETCHED = {(1, 1): 0, (1, 2): 0, (6, 1): 7, (6, 2): 8}


def random_number(dice: Dice) -> int:
    if "plain" in dice:
        return dice["plain"][0]
    black, red = dice["black"][0], dice["red"][0]
    return _STRETCHED.get((black, red), black)


def red_matters(black: int) -> bool:
    return (black, 1) in _STRETCHED


def success_levels(rn: int, skill: int) -> int:
    return rn // skill


@cache
def mean_levels(skill: int) -> float:
    """Of a check with the black and red dice."""
    throws = product(range(1, 7), repeat=2)
    return sum(success_levels(random_number({"black": [b], "red": [r]}), skill) for b, r in throws) / 36
