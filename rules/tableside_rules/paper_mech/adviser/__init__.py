"""The adviser. It is given a state and no generator, so it cannot see dice before they are rolled."""

from contextlib import suppress

from tableside_rules.game import Choice
from tableside_rules.paper_mech import pilot
from tableside_rules.paper_mech.adviser.outlook import Outlook
from tableside_rules.paper_mech.adviser.repairs import best_repair
from tableside_rules.paper_mech.adviser.search import Horizon, OutOfWork, Search, worth_trying
from tableside_rules.paper_mech.state import State

BUDGET = 300
"""For one choice, in the units of `Search`. It is work and not time, so the advice is the same on any Pi."""
CLOSE_CALL, RIVALS = 0.3, 3
"""Only so many options, that cost so little more than the best, get a second look."""
DEEPEST = 1
"""In further actions."""
CHANGING = 0.1
"""The cost of a change of mind, which keeps the adviser from dithering."""
PATIENCE = 8
"""After so many actions with no shot the plain pilot takes over, or it might dodge for ever."""


def choose(state: State, choice: Choice, budget: int = BUDGET) -> str:
    """It tries each option as far as the next action, and then the best ones for an action more."""
    if choice.about == "repair":
        return best_repair(state, choice)
    if state.idle > PATIENCE or choice.about not in ("action", "wait", "move", "target", "pull"):
        return pilot.choose(state, choice)
    plain = pilot.choose(state, choice)
    options = sorted(worth_trying(state, choice), key=lambda option: option != plain)
    search, actions = Search(Outlook.of(state), budget), 0
    while len(options) > 1:
        costs: dict[str, float] = {}
        with suppress(OutOfWork):
            for option in options:
                horizon = Horizon(actions + (option == "change"))
                cost = search.cost_of(state, [option], horizon) + CHANGING * (option == "change")
                costs[option] = round(cost, 6)  # the last digits differ from one processor to another
        ranked = sorted(costs, key=costs.__getitem__) or options
        if len(costs) < len(options):
            return ranked[0]
        options = [option for option in ranked[:RIVALS] if costs[option] <= costs[ranked[0]] + CLOSE_CALL]
        actions += 1
        if actions > DEEPEST:
            break
    return options[0]
