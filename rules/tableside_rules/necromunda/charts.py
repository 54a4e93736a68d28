"""What a die must show. Anything above 6 is out of reach, except on a shot."""

from fractions import Fraction

NEVER = 7
HOPELESS = 10
"""A shot that needs this much is not rolled."""
WOUND_CHARTS = {"sheet": 2, "classic": 3}
"""By how much Toughness may exceed Strength before there is no wound to be had."""


def to_hit(ballistic_skill: int, modifiers: int) -> int:
    return max(2, 7 - ballistic_skill - modifiers)


def second_die(needs: int) -> int:
    """After a 6, on a shot that needs 7 to 9."""
    return needs - 3


def to_wound(strength: int, toughness: int, chart: str) -> int:
    gap = toughness - strength
    return NEVER if gap > WOUND_CHARTS[chart] else max(2, min(6, 4 + gap))


def save_modifier(strength: int) -> int:
    return -max(0, min(6, strength - 3))


def throw_range(strength: int) -> int:
    return 2 + 2 * min(5, strength)


def injury(die: int) -> str:
    return {1: "flesh", 6: "out"}.get(die, "down")


def chance(needs: int) -> Fraction:
    """Of that or more on one die."""
    return Fraction(max(0, min(6, 7 - needs)), 6)


def chance_to_hit(needs: int) -> Fraction:
    return chance(needs) if needs <= 6 else chance(6) * chance(second_die(needs))
