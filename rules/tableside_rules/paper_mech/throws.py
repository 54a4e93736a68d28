"""Every way that the rules can go from a roll, with faces that come to the same thing taken together."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from fractions import Fraction
from itertools import combinations_with_replacement, product
from math import factorial, prod
from typing import NamedTuple, TypeAlias

from tableside_rules.game import Dice, Roll
from tableside_rules.paper_mech.state import State, Step

FACES = range(1, 7)

Effect: TypeAlias = Callable[[int], Hashable]
"""What a face does. Faces with the same effect need not be told apart."""


class Way(NamedTuple):
    chance: Fraction
    rolls: tuple[Dice, ...]
    """Dice that lead there."""
    state: State


def throws(roll: Roll, effect: Effect) -> Iterator[tuple[Fraction, Dice]]:
    """The chance of each kind of throw, and one throw of that kind."""
    alike: dict[Hashable, list[int]] = {}
    for face in FACES:
        alike.setdefault(effect(face), []).append(face)
    sizes = {faces[0]: len(faces) for faces in alike.values()}
    handfuls = (combinations_with_replacement(sizes, count) for count in roll.dice.values())
    for thrown in product(*handfuls):
        ways = prod(_orders(dice) * prod(sizes[die] for die in dice) for dice in thrown)
        yield Fraction(ways, 6 ** sum(roll.dice.values())), dict(zip(roll.dice, thrown, strict=True))


def _orders(dice: tuple[int, ...]) -> int:
    return factorial(len(dice)) // prod(map(factorial, Counter(dice).values()))


def ways(state: State, effect: Effect, kind: type[Step]) -> Iterator[Way]:
    """Every way through the agenda, for as long as it begins with that kind of step, which only rolls."""
    if not (state.agenda and isinstance(state.agenda[0], kind)):
        yield Way(Fraction(1), (), state)
        return
    roll = state.agenda[0].ask(state)
    assert roll is None or isinstance(roll, Roll)
    for chance, dice in throws(roll, effect) if roll else [(Fraction(1), None)]:
        after = state.copy()
        after.agenda.pop(0).run(after, dice)
        for way in ways(after, effect, kind):
            yield Way(chance * way.chance, (dice, *way.rolls) if dice else way.rolls, way.state)
