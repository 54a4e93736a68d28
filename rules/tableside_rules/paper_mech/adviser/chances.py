"""Plays dice in the mind, from one position that the judge can read to the next."""

from random import Random

from tableside_rules.agenda import settle
from tableside_rules.game import Request, Roll
from tableside_rules.paper_mech.damage import RollCircles, SpillInto, SpillOver
from tableside_rules.paper_mech.enemy_turn import Hit
from tableside_rules.paper_mech.state import State
from tableside_rules.paper_mech.waves import EnemyEnters

_MIDWAY = (Hit, RollCircles, SpillOver, SpillInto, EnemyEnters)


def rolled_out(state: State, roll: Roll, dice: Random) -> tuple[State, Request]:
    """With any re-roll, spill-over and arrival that belongs to it."""
    state, request = state.copy(), roll
    while True:
        thrown = {
            it: [1 + int(6 * dice.random()) for _ in range(count)] for it, count in request.dice.items()
        }
        state.agenda.pop(0).run(state, thrown)
        following, step = settle(state), state.agenda[0]
        midway = isinstance(step, _MIDWAY) or any(
            getattr(step, begun, None) for begun in ("first_roll", "drawn")
        )
        if not (midway and isinstance(following, Roll)):
            return state, following
        request = following
