"""One throw for all of the squad's checks. Its dice are held, and each unit in turn takes the leftmost."""

from collections.abc import Sequence

from tableside_rules.game import Dice, Event
from tableside_rules.space_infantry.state import State

SQUAD = "squad"


def is_a_units_check(state: State) -> bool:
    return state.phase == "check" and bool(state.actor)


def number_die(state: State) -> str:
    """The black one, or the plain one."""
    return next(iter(state.briefing.roll.dice))


def held_dice(state: State, events: Sequence[Event], held: Dice) -> Dice:
    """Any that were not needed lapse with the turn or the round."""
    if any(event["event"] in ("turn", "round") for event in events):
        return {purpose: values for purpose, values in held.items() if purpose != SQUAD}
    if held.get(SQUAD) and is_a_units_check(state) and number_die(state) not in held:
        first, *rest = held[SQUAD]
        return {**held, number_die(state): [first], SQUAD: rest}
    return held
