"""What an enemy will do if it is left alone, as the rules play it."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

from tableside_rules.paper_mech.enemy_turn import EnemyChooses, EnemyMoves, EnemyStep
from tableside_rules.paper_mech.memo import Memo
from tableside_rules.paper_mech.radar import Space
from tableside_rules.paper_mech.state import Enemy, State
from tableside_rules.paper_mech.throws import ways

TURNS_FOR_PACE = 9
"""Enough for a Jet to come round again."""


class Pose(NamedTuple):
    """All about an enemy but its time."""

    code: str
    space: Space
    attack: int
    damage: int
    outbound: bool

    @classmethod
    def of(cls, enemy: Enemy) -> "Pose":
        return cls(enemy.code, enemy.space, enemy.attack, enemy.damage, enemy.outbound)

    def enemy(self, state: State) -> Enemy:
        kind = state.edition.enemies[self.code]
        return Enemy(self.code, kind, self.space, self.attack, damage=self.damage, outbound=self.outbound)


Futures: TypeAlias = tuple[tuple[float, Pose, int], ...]
"""Each with its chance, and the time until it acts."""

_futures = Memo[Futures](20_000)
_whereabouts = Memo[Mapping[Pose, float]](20_000)
_courses = Memo[tuple[float, float]](50_000)


def after_choice(state: State, pose: Pose) -> Futures:
    return _after(state, pose, EnemyChooses)


def after_turn(state: State, pose: Pose) -> Futures:
    return _after(state, pose, EnemyMoves, EnemyChooses)


def pace(state: State, pose: Pose) -> float:
    """The dice that it throws for each unit of time, over its next few turns."""
    dice, time = _course(state, pose, TURNS_FOR_PACE)
    return dice / time


def _after(state: State, pose: Pose, *steps: type[EnemyStep]) -> Futures:
    def work() -> Futures:
        alone = State(state.edition, state.loadout, enemies=[pose.enemy(state)])
        alone.agenda = [step(pose.code) for step in steps]
        rows = alone.enemies[0].kind.rows

        def effect(face: int) -> int:
            return face if alone.enemies[0].away else sum(face > row.up_to for row in rows)

        found = defaultdict[tuple[Pose, int], float](float)
        for chance, _, after in ways(alone, effect, EnemyStep):
            found[Pose.of(after.enemies[0]), after.enemies[0].time] += float(chance)
        return tuple((chance, *future) for future, chance in found.items())

    return _futures.get(state, (pose, *(step.__name__ for step in steps)), work)


def _course(state: State, pose: Pose, turns: int) -> tuple[float, float]:
    """The dice and the time to be expected."""

    def work() -> tuple[float, float]:
        enemy = pose.enemy(state)
        dice, time = float(enemy.row.power * enemy.in_range), 0.0
        for chance, then, wait in after_turn(state, pose):
            more_dice, more_time = _course(state, then, turns - 1)
            dice += chance * more_dice
            time += chance * (wait + more_time)
        return dice, time

    return _courses.get(state, (pose, turns), work) if turns else (0, 0)


def after_time(state: State, enemy: Enemy, units: int) -> Mapping[Pose, float]:
    """With their chances, once that much time has passed and it has taken any turn that is due."""
    return _after_time(state, Pose.of(enemy), units - enemy.time)


def _after_time(state: State, pose: Pose, overdue: int) -> Mapping[Pose, float]:
    def work() -> Mapping[Pose, float]:
        found = defaultdict[Pose, float](float)
        for chance, then, wait in after_turn(state, pose):
            for last, share in _after_time(state, then, overdue - wait).items():
                found[last] += chance * share
        return found

    return {pose: 1} if overdue < 0 else _whereabouts.get(state, (pose, overdue), work)
