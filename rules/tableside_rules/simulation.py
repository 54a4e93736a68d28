"""Whole games with nobody at the table: a pilot makes the choices, and a seed gives the dice."""

from collections.abc import Callable
from random import Random
from typing import Protocol, TypeAlias, TypeVar, runtime_checkable

from tableside_rules.game import Answer, Choice, End, Request, Roll, Rules, RulesError

S = TypeVar("S")
S_contra = TypeVar("S_contra", contravariant=True)

Pilot: TypeAlias = Callable[[S, Choice], str]
"""It is given the state and no generator, so it cannot see dice before they are rolled."""

LONGEST_GAME = 20_000
"""In answers. A player's own tables can make a game in which neither side can hurt the other."""


@runtime_checkable
class Hurried(Protocol[S_contra]):
    """Rules that can go faster where nothing will be undone."""

    def advance(self, state: S_contra, answer: Answer) -> Request:
        """Give an answer that is known to be legal, changing the state in place."""


def played_out(rules: Rules[S], state: S, pilot: Pilot[S], dice: Random) -> tuple[S, End | None]:
    """The last state, and how the game ended, if it did. Raises RulesError for an illegal choice."""
    advance = rules.advance if isinstance(rules, Hurried) else None
    request = rules.request(state)
    for answered in range(LONGEST_GAME):
        answer: Answer
        if isinstance(request, Roll):
            answer = request.thrown(dice)
        elif isinstance(request, End):
            return state, request
        elif (answer := pilot(state, request)) not in request.options:
            raise RulesError(f"the pilot chose {answer!r}, which is not an option for {request.about}")
        if advance and answered:  # the first answer makes the copy that the rest may change
            request = advance(state, answer)
        else:
            state, _ = rules.answer(state, answer)
            request = rules.request(state)
    return state, None
