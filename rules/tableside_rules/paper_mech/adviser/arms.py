"""How long the mech needs to destroy an enemy, with the weapons and legs that it has left."""

from functools import cache

from tableside_rules.paper_mech import mech, odds
from tableside_rules.paper_mech.mech import BOXES, Shot
from tableside_rules.paper_mech.memo import Memo
from tableside_rules.paper_mech.player_turn import Fire
from tableside_rules.paper_mech.radar import SPACES, Space
from tableside_rules.paper_mech.state import Enemy, State
from tableside_rules.paper_mech.tables import LEG_MOVES, MARKSMAN

RELOAD = 0.6
"""The time lost to a weapon that cannot fire twice running."""
STEP = 0.7
"""The time for a move, since some are free."""
FARTHEST = 6
"""In moves. Where the legs cannot go, the enemy may come."""
FOR_EVER = 30.0

_arms = Memo["Arms"](300)


class Arms:
    def __init__(self, state: State) -> None:
        self._state = state
        usable = mech.usable_actions(state)
        legs = [BOXES[action][1] for action in usable if BOXES[action][0] == "legs"]
        self._moves = frozenset(move for row in legs for move in LEG_MOVES[row - 1])
        shots = [Shot(state, action) for action in usable if mech.row_of(state, action).power]
        alike: dict[tuple[int, ...], Space] = {}
        self._like: dict[Space, Space] = {}
        """For each space, the first of those at which the same dice can be thrown."""
        for space in SPACES.values():
            dummy = self._enemy(next(iter(state.edition.enemies)), 0, space)
            powers = tuple(shot.power_against(dummy) for shot in shots)
            self._like[space] = alike.setdefault(powers, space)
        self._shots = shots
        self._times: dict[tuple[str, int, Space], float] = {}
        self._firing_times: dict[tuple[str, int, Space], float] = {}

    @classmethod
    def of(cls, state: State, stance: str) -> "Arms":
        ready = State(state.edition, state.loadout, stance=stance, damage=dict(state.damage))
        ready.feats = (MARKSMAN.name,) * MARKSMAN.feats * state.has(MARKSMAN)
        key = mech.usable_actions(ready), mech.time_for(ready, mech.PASS), ready.feats
        return _arms.get(state, key, lambda: cls(ready))

    def time_to_destroy(self, code: str, damage: int, space: Space) -> float:
        """From wherever is best to fire, with the moves that it takes to have it there."""
        if (key := (code, damage, space)) not in self._times:
            moves = _moves_from(space, self._moves)
            self._times[key] = min(
                STEP * moves.get(there, FARTHEST) + self._firing_time(code, damage, like)
                for there, like in self._like.items()
            )
        return self._times[key]

    def _firing_time(self, code: str, damage: int, space: Space) -> float:
        if (key := (code, damage, space)) not in self._firing_times:
            enemy = self._enemy(code, damage, space)
            times = (self._with(shot, enemy) for shot in self._shots if shot.power_against(enemy))
            self._firing_times[key] = min((FOR_EVER, *times)) if enemy.unfilled else 0
        return self._firing_times[key]

    def _with(self, shot: Shot, enemy: Enemy) -> float:
        """The time to be expected, if that shot is repeated until it does damage."""
        state = self._state.copy()
        state.enemies = [enemy]
        time = mech.time_for(state, shot.action) + RELOAD * (shot.weapon.keyword == "Recoil")
        damaging = 0.0
        for chance, [points], _ in odds.results(state, Fire(shot.action, 0, enemy.code)):
            if points:
                damaging += float(chance)
                time += float(chance) * self._firing_time(enemy.code, enemy.damage + points, enemy.space)
        return time / damaging if damaging else FOR_EVER

    def _enemy(self, code: str, damage: int, space: Space) -> Enemy:
        return Enemy(code, self._state.edition.enemies[code], space, damage=damage)


@cache
def _moves_from(start: Space, moves: frozenset[str]) -> dict[Space, int]:
    """How many it takes to bring an enemy from there to each space."""
    counts, edge = {start: 0}, {start}
    for count in range(1, FARTHEST):
        edge = {space.after(move) for space in edge for move in moves} - counts.keys()
        counts |= dict.fromkeys(edge, count)
    return counts
