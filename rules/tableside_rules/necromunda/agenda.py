"""Works through the agenda, which a casualty interrupts: for tests of nerve, or for the end of the game."""

from tableside_rules.game import Choice, Request
from tableside_rules.necromunda.nerve import Over, WhoIsNear
from tableside_rules.necromunda.scenario import other
from tableside_rules.necromunda.state import State


def settle(state: State) -> Request:
    """Run, in place, every step that asks nothing or has only one option."""
    while True:
        _interrupt(state)
        step = state.agenda[0]
        if not step.applies(state):
            state.agenda.pop(0)
        elif (request := step.ask(state)) is None:
            state.agenda.pop(0).run(state, None)
        elif isinstance(request, Choice) and len(request.options) == 1:
            state.agenda.pop(0).run(state, request.options[0])
        else:
            return request


def _interrupt(state: State) -> None:
    for side in (state.side, other(state.side)):
        if all(it.status == "out" for it in state.fighters.values() if it.side == side):
            state.agenda, state.fallen = [Over(side, "wiped-out")], ()
            return
    if state.fallen and not state.agenda[0].before_nerve:
        state.next(*map(WhoIsNear, state.fallen))
        state.fallen = ()
