"""Dice only: the player keeps the mission on its own board, and the box gives RNs and counts turns."""

from tableside_rules.space_infantry.state import State
from tableside_rules.space_infantry.turns import finish

NUMBER, NEXT_TURN, WON, LOST = ACTIONS = ("number", "next-turn", "won", "lost")


def actions(state: State) -> tuple[str, ...]:
    return ACTIONS


def choose_action(state: State, action: str) -> None:
    if action == NUMBER:
        state.phase = "number"
    elif action != NEXT_TURN:
        finish(state, "won" if action == WON else "given-up")
    elif state.turn < state.briefing.turns:
        state.turn += 1
        state.note("turn", turn=state.turn)
    else:
        finish(state, "out-of-time")


def roll_number(state: State, rn: int) -> None:
    state.note("bare", rn=rn)
    state.rn, state.phase = rn, "bare"
