"""Looks ahead through several choices, so that one option can answer them all."""

from collections.abc import Iterable
from typing import NamedTuple

from tableside_rules.game import Choice, Request
from tableside_rules.mobile_frame_zero import MobileFrameZero
from tableside_rules.mobile_frame_zero.state import State

_RULES = MobileFrameZero()


class Route(NamedTuple):
    answers: tuple[str, ...]
    state: State
    """Where they lead, with the events on the way."""
    request: Request

    def then(self, wanted_answers: Iterable[tuple[str, str]]) -> "Route":
        """On through each choice that has a wanted answer, as far as the rules ask and allow."""
        answers, state, request = list(self.answers), self.state.copy(), self.request
        for about, answer in wanted_answers:
            if isinstance(request, Choice) and request.about == about and answer in request.options:
                answers.append(answer)
                request = _RULES.advance(state, answer)
        return Route(tuple(answers), state, request)


def here(state: State) -> Route:
    return Route((), state, _RULES.request(state))
