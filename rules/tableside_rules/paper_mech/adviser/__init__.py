"""The adviser. It is given a state and no generator, so it cannot see dice before they are rolled."""

from tableside_rules.game import Choice
from tableside_rules.paper_mech import stand_off
from tableside_rules.paper_mech.state import State

BUDGET = 150
"""The positions judged for one choice. It is work and not time, so the advice is the same on any Pi."""


def choose(state: State, choice: Choice, budget: int = BUDGET) -> str:
    from tableside_rules.paper_mech.adviser.search import best_answer  # few games ask for advice

    return stand_off.way_out(state, choice) or best_answer(state, choice, budget)
