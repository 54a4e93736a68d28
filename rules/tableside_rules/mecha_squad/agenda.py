"""Works through the agenda. Here any step may end the game, and a choice may have no options."""

from tableside_rules.game import Answer, Choice, End, Request, Roll
from tableside_rules.mecha_squad.state import State


def pending(state: State) -> Request:
    if state.outcome == "won":
        return End("won", sum(sum(state.mechas[pilot - 1].parts.values()) for pilot in state.flying))
    request = End("lost", 0) if state.outcome else state.agenda[0].ask(state)
    assert request is not None, "a settled state always has a request"
    return request


def is_a_question(request: Request | None) -> bool:
    return isinstance(request, Roll) or (isinstance(request, Choice) and len(request.options) > 1)


def settle(state: State) -> None:
    """Run, in place, every step that asks nothing or has no two options."""
    while not state.outcome and not is_a_question(request := state.agenda[0].ask(state)):
        options = request.options if isinstance(request, Choice) else ()
        state.agenda.pop(0).run(state, options[0] if options else None)


def answered(state: State, answer: Answer) -> State:
    """A copy at its next request, carrying the events on the way. The answer is known to be legal."""
    after = state.copy()
    if not isinstance(answer, str):
        after.tell("roll", dice={purpose: list(values) for purpose, values in answer.items()})
    after.agenda.pop(0).run(after, answer)
    settle(after)
    return after
