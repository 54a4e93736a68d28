"""All that the player can decide before the dice next have a say."""

from collections.abc import Iterator
from typing import NamedTuple

from tableside_rules.agenda import settle
from tableside_rules.game import Choice, Request
from tableside_rules.paper_mech import foresight, mech
from tableside_rules.paper_mech.mech import BOXES
from tableside_rules.paper_mech.player_turn import Aim, Fire, FreeMove
from tableside_rules.paper_mech.state import State
from tableside_rules.paper_mech.time_track import ChooseAction
from tableside_rules.paper_mech.waves import Repair, TimedRepair

_FRESH_DECISIONS = (ChooseAction, FreeMove, Repair, TimedRepair)


class Plan(NamedTuple):
    answer: str
    """The first of its answers."""
    state: State
    """At a roll, at a fresh decision or at the end."""
    request: Request


def plans(state: State, choice: Choice) -> Iterator[Plan]:
    """An action comes with each haste and each target that it could have."""
    for answer in _worth_trying(state, choice, may_change=True):
        for after, request in _ends(state.copy(), answer):
            yield Plan(answer, after, request)


def _ends(state: State, answer: str) -> Iterator[tuple[State, Request]]:
    while True:
        state.agenda.pop(0).run(state, answer)
        request = settle(state)
        if not isinstance(request, Choice) or isinstance(state.agenda[0], _FRESH_DECISIONS):
            break
        if request.about == "wait" and _is_forced(state):
            break
        answer, *others = _worth_trying(state, request, may_change=False)
        for other in others:
            yield from _ends(state.copy(), other)
    yield state, request


def _is_forced(state: State) -> bool:
    """The only action is taken unasked, so that a plan could go on for ever."""
    return len(mech.usable_actions(state)) <= 1


def _worth_trying(state: State, choice: Choice, may_change: bool) -> list[str]:
    match choice.about:
        case "action":
            wasted = foresight.wasted(state)
            unlike = {
                (BOXES[it][0], mech.row_of(state, it)): it for it in choice.options[::-1] if it not in wasted
            }
            return [*unlike.values()][::-1] or list(choice.options)
        case "wait":
            assert state.action
            haste = "haste" in choice.options and foresight.can_hurt_now(state, state.action, state.time)
            if not may_change:
                return ["continue", *["haste"] * haste]
            others = set(mech.usable_actions(state)) - foresight.wasted(state)
            futile = (others or haste) and foresight.is_too_late(state)
            return ["continue"] * (not futile) + ["haste"] * haste + ["change"] * bool(others)
        case "target" if isinstance(aim := state.agenda[0], Aim):
            fires = (Fire(aim.action, aim.haste, target) for target in choice.options)
            return [fire.target for fire in fires if foresight.may_hurt(state, fire)] or list(choice.options)
        case "repair":
            alike = [it for it in choice.options if it.startswith("torso")][:-1]
            return [it for it in choice.options if it not in alike]
        case "order" if not may_change:
            return [choice.options[0]]
    return list(choice.options)
