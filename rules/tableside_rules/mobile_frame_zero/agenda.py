"""Works through a state's agenda as far as the next real question."""

from tableside_rules.game import Answer, Choice, Request
from tableside_rules.mobile_frame_zero.state import State


def pending(state: State) -> Request:
    request = state.agenda[0].ask(state)
    assert request is not None, "a settled state always has a request"
    return request


def settle(state: State) -> Request:
    """Run, in place, every step that asks nothing or has only one option."""
    while True:
        request = state.agenda[0].ask(state)
        if request is None:
            state.agenda.pop(0).run(state, None)
        elif isinstance(request, Choice) and len(request.options) == 1:
            state.agenda.pop(0).run(state, request.options[0])
        else:
            return request


def advance(state: State, answer: Answer) -> Request:
    """Give an answer that is known to be legal, in place."""
    state.agenda.pop(0).run(state, answer)
    return settle(state)
