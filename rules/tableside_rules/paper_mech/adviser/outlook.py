"""What a position is likely to cost, counted roughly in circles of damage. The weights were tuned by play."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from tableside_rules.paper_mech import odds
from tableside_rules.paper_mech.adviser import poses
from tableside_rules.paper_mech.adviser.arms import RELOAD, Arms
from tableside_rules.paper_mech.adviser.poses import Pose
from tableside_rules.paper_mech.enemy_turn import shield_against
from tableside_rules.paper_mech.memo import Memo
from tableside_rules.paper_mech.odds import Room
from tableside_rules.paper_mech.radar import CLOSE, LONG, MEDIUM, SHORT
from tableside_rules.paper_mech.state import Enemy, State
from tableside_rules.paper_mech.tables import CIRCLES, EVASION, HIT_FROM_FRONT_OR_REAR, MARKSMAN

# The cost of a location, by the number of its circles that are filled.
TORSO = (0, 1.8, 4.5, 11)
LEGS = (0, 0.8, 2.6, 4.2, 7)
MOUNT = (0, 0.7, 1.5, 2.5, 3.6, 4.9, 6.4)
BY_REACH = {None: 0.45, CLOSE: 0.6, SHORT: 0.9, MEDIUM: 1.1, LONG: 1.3}
DEFEAT = 25.0

# How much of the harm in view really comes, since the player will dodge some.
NEXT_TURN, TURN_AFTER, LATER = 0.7, 0.5, 0.5
TIME = 0.04
"""For each unit, or dodging could go on for ever."""
SQUATTING = 1.5
"""In time, for the free moves that it gives up."""

_outlooks = Memo["Outlook"](50)


class Threat(NamedTuple):
    urgency: float
    time_to_destroy: float
    next_turn: float
    wait: float
    """Between its next turn and the one after."""
    turn_after: float
    later: float
    """For each unit of time."""


class Outlook:
    """For a mech with given damage and skills, wherever the enemies are."""

    def __init__(self, state: State) -> None:
        self._mech = State(state.edition, state.loadout, damage=dict(state.damage), feats=state.feats)
        self._arms = {stance: Arms.of(state, stance) for stance in ("stand", "squat")}
        self._room = odds.room_of(state)
        self._wounds: dict[tuple[str, int], float] = {}
        self._harms: dict[tuple[str, int, int, str, str | None], float] = {}
        self._threats: dict[tuple[Pose, str], Threat] = {}
        hurts = (self._wound(at, 2) * (6 - state.loadout.armour[at]) / 12 for at in HIT_FROM_FRONT_OR_REAR)
        self._harm_per_die = sum(hurts) / 6

    @classmethod
    def of(cls, state: State) -> "Outlook":
        key = state.has(EVASION), state.has(MARKSMAN), *state.damage.values()
        return _outlooks.get(state, key, lambda: cls(state))

    def harm(self, state: State, enemy: Enemy) -> float:
        """To be expected from its attack, if it made it now."""
        return self._harm(enemy, state.stance, shield_against(state, enemy))

    def cost(self, state: State, move: str, unsure: Collection[str]) -> float:
        """Of the rest of the wave, after that move. The `unsure` enemies have yet to roll for a row."""
        stance = state.stance if move != "stance" else "squat" if state.standing else "stand"
        enemies = []
        for enemy in state.enemies:
            pose = Pose(enemy.code, enemy.space.after(move), enemy.attack, enemy.damage, enemy.outbound)
            if enemy.code in unsure:
                waited = enemy.row.time - enemy.time
                choices = poses.after_choice(state, pose)
                enemies.append([(self._threat(then, stance), p, time - waited) for p, then, time in choices])
            else:
                enemies.append([(self._threat(pose, stance), 1, enemy.time)])
        return _race(enemies, RELOAD * bool(state.recoiling) + SQUATTING * (stance == "squat"))

    def _threat(self, pose: Pose, stance: str) -> Threat:
        if threat := self._threats.get((pose, stance)):
            return threat
        mech, turn_after, wait = self._mech, 0.0, 0.0
        for chance, then, time in poses.after_turn(mech, pose):
            turn_after += chance * self._harm(then.enemy(mech), stance)
            wait += chance * time
        next_turn = self._harm(pose.enemy(mech), stance)
        later = poses.pace(mech, pose) * self._harm_per_die
        time_to_destroy = self._arms[stance].time_to_destroy(pose.code, pose.damage, pose.space)
        threat = self._threats[pose, stance] = Threat(
            later / time_to_destroy,
            time_to_destroy,
            NEXT_TURN * next_turn,
            wait,
            TURN_AFTER * turn_after,
            LATER * later,
        )
        return threat

    def _harm(self, enemy: Enemy, stance: str, shield: str | None = None) -> float:
        if not enemy.in_range:
            return 0
        if (key := (enemy.code, enemy.attack, enemy.space.sector, stance, shield)) not in self._harms:
            state = self._mech.copy()
            state.enemies, state.stance, state.wall = [enemy], stance, shield
            self._harms[key] = sum(
                float(aimed)
                * sum(
                    float(chance) * self._wound(location, count)
                    for count, chance in odds.points(state, enemy, location).items()
                )
                for location, aimed in odds.locations(state, enemy).items()
            )
        return self._harms[key]

    def _wound(self, location: str, points: int) -> float:
        if (key := (location, points)) not in self._wounds:
            before = wear(self._mech, self._room)
            self._wounds[key] = sum(
                float(chance) * (wear(self._mech, room) - before if room[odds.TORSO] else DEFEAT)
                for room, chance in odds.after_hit(self._room, location, points).items()
            )
        return self._wounds[key]


def wear(state: State, room: Room) -> float:
    """What it costs to have only that much room left."""
    cost = 0.0
    for (location, circles), left in zip(CIRCLES.items(), room, strict=True):
        if weapon := state.loadout.weapons.get(location):
            cost += BY_REACH[weapon.reach] * MOUNT[circles - left]
        else:
            cost += (LEGS if location == "legs" else TORSO)[circles - left]
    return cost


def _race(enemies: Iterable[Sequence[tuple[Threat, float, int]]], time: float) -> float:
    """The harm done while they are destroyed one by one, the most urgent first."""
    cost = 0.0
    for ways in sorted(enemies, key=lambda ways: -ways[0][0].urgency):
        time += ways[0][0].time_to_destroy
        lives = time / (time + 1)  # through any one unit
        for threat, chance, due in ways:
            rest = lives**threat.wait * (threat.turn_after + time * threat.later)
            cost += chance * lives ** max(due, 0) * (threat.next_turn + rest)
    return cost + TIME * time
