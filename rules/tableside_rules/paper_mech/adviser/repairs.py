"""Which circle to mend."""

from tableside_rules.game import Choice
from tableside_rules.paper_mech import mech, odds
from tableside_rules.paper_mech.adviser.outlook import BY_REACH, wear
from tableside_rules.paper_mech.player_turn import NONE
from tableside_rules.paper_mech.state import State
from tableside_rules.paper_mech.waves import TimedRepair, circle_at

LEG_ROWS = (0, 1.5, 0.7, 1.5)
"""What each is worth, beyond its circle."""
DICE_PER_TIME = 0.7
"""What a weapon's row is worth, beyond its circle, for each."""
DELAY = 0.25
"""The cost of each further unit of time at the start of a wave is this much more than the last."""


def best_repair(state: State, choice: Choice) -> str:
    return max(choice.options, key=lambda circle: _worth(state, circle))


def _worth(state: State, circle: str) -> float:
    if circle == NONE:
        step = state.agenda[0]
        assert isinstance(step, TimedRepair)
        return DELAY * step.cost(state, 1)
    location, number = circle_at(circle)
    mended = state.copy()
    mended.damage[location] = tuple(each for each in state.damage[location] if each != number)
    worth = wear(state, odds.room_of(state)) - wear(state, odds.room_of(mended))
    if location == "legs":
        return worth + LEG_ROWS[number - 1]
    if weapon := state.loadout.weapons.get(location):
        row = mech.row_of(state, f"{location}.{(number + 1) // 2}")
        brought_back = (number + 1 if number % 2 else number - 1) in state.damage[location]
        worth += BY_REACH[weapon.reach] * DICE_PER_TIME * row.power / row.time * (1 if brought_back else 0.3)
    return worth + number / 1000  # the torso is rubbed out from the bottom
