"""What the counts of a set's faces can and cannot say about a bias, by the chi-squared test."""

import math
from collections.abc import Sequence
from statistics import NormalDist

LEAST_FOR_EACH_FACE = 5
"""Throws to be expected. With fewer the test does not hold."""
RARE = 0.01
"""Fair dice fail so often. It is strict, since the page asks again after every throw."""
POWER = 0.8


def verdict(counts: Sequence[int]) -> str:
    thrown, sides = sum(counts), len(counts)
    if thrown < (needed := LEAST_FOR_EACH_FACE * sides):
        return f"Too few to show any bias: that takes at least {needed}, and a slight one takes thousands."
    if chi_squared(counts) > _critical(sides - 1):
        return (
            f"Uneven: fair dice would look like this at one look in {round(1 / RARE)} or fewer. "
            "Misread dice can do it too. Start the counts again, and see if it comes back."
        )
    excess = noticeable(thrown, sides)
    return (
        f"No sign of a bias, but so many could only show a face that comes {excess:.0%} too often, or more."
    )


def chi_squared(counts: Sequence[int]) -> float:
    expected = sum(counts) / len(counts)
    return sum((count - expected) ** 2 for count in counts) / expected


def noticeable(thrown: int, sides: int) -> float:
    """By how much one face must be too likely for the test to show it four times in five."""
    shift = math.sqrt(_critical(sides - 1) - (sides - 2)) + NormalDist().inv_cdf(POWER)
    return shift * math.sqrt((sides - 1) / thrown)


def _critical(freedom: int) -> float:
    """By Wilson and Hilferty's approximation."""
    spread = 2 / (9 * freedom)
    return freedom * (1 - spread + NormalDist().inv_cdf(1 - RARE) * math.sqrt(spread)) ** 3
