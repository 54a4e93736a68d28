"""Every phase of a mission, and the loop that runs through them as far as the next real question."""

from collections.abc import Callable, Mapping

from tableside_rules.game import Answer, Choice, End, Request
from tableside_rules.space_infantry import bare, checks, combat, turns, wounds
from tableside_rules.space_infantry.numbers import random_number
from tableside_rules.space_infantry.state import State, standing

STEPS: Mapping[str, Callable[[State], None]] = {
    "turn": turns.begin_turn,
    "arrive": turns.arrive,
    "round": combat.begin_round,
    "enemy": combat.next_enemy,
    "end-round": combat.end_round,
    "end-turn": turns.end_turn,
}
"""These ask nothing."""

ROLLS: Mapping[str, Callable[[State, int], None]] = {
    "patrol": turns.roll_patrol,
    "command": checks.roll_command,
    "check": checks.roll_check,
    "event": turns.roll_event,
    "presence": combat.roll_presence,
    "range": combat.roll_range,
    "enemy-armour": wounds.roll_enemy_armour,
    "attack": combat.roll_attack,
    "armour": wounds.roll_armour,
    "number": bare.roll_number,
}
"""Each takes one RN."""

CHOICES: Mapping[str, tuple[Callable[[State], tuple[str, ...]], Callable[[State, str], None]]] = {
    "node": (turns.nodes, turns.choose_node),
    "leader": (turns.leader_actions, turns.choose_leader_action),
    "unit": (checks.actors, checks.choose_actor),
    "cp": (checks.boosts, checks.boost),
    "intel": (turns.intel_options, turns.end_attempt),
    "ambush": (combat.ambush_options, combat.choose_ambush),
    "shift": (combat.shift_options, combat.choose_shift),
    "target": (wounds.targets, wounds.choose_target),
    "spread": (wounds.next_wounded, wounds.wound_enemy),
    "wound": (wounds.victims, wounds.wound_unit),
    "medkit": (wounds.treatments, wounds.treat),
    "bare": (bare.actions, bare.choose_action),
}
"""The options, and what takes the answer."""

ENDS = ("won", "out-of-time", "wiped-out", "pinned-down", "given-up")


def pending(state: State) -> Request:
    if state.phase in ROLLS:
        return state.briefing.roll
    if state.phase in CHOICES:
        options, _ = CHOICES[state.phase]
        return Choice(state.phase, options(state))
    return End("won", len(standing(state.squad))) if state.phase == "won" else End("lost", 0)


def settle(state: State) -> Request:
    """Run, in place, every phase that asks nothing or has only one option."""
    while True:
        if state.phase in STEPS:
            STEPS[state.phase](state)
        elif isinstance(request := pending(state), Choice) and len(request.options) == 1:
            _run(state, request.options[0])
        else:
            return request


def advance(state: State, answer: Answer) -> Request:
    """Give an answer that is known to be legal, in place."""
    _run(state, answer)
    return settle(state)


def _run(state: State, answer: Answer) -> None:
    if isinstance(answer, str):
        _, choose = CHOICES[state.phase]
        choose(state, answer)
    else:
        rn = random_number(answer)
        state.note(
            "number", dice={purpose: answer[purpose][0] for purpose in state.briefing.roll.dice}, rn=rn
        )
        ROLLS[state.phase](state, rn)
