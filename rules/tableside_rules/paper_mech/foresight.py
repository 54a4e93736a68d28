"""What a shot will find when it lands. It leaves out that an enemy's hit may first delay or disable it."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from tableside_rules.paper_mech import mech, odds, poses
from tableside_rules.paper_mech.mech import BOXES, Shot
from tableside_rules.paper_mech.memo import Memo
from tableside_rules.paper_mech.player_turn import Fire
from tableside_rules.paper_mech.poses import Pose
from tableside_rules.paper_mech.state import Enemy, State
from tableside_rules.paper_mech.tables import MARKSMAN

_wasted = Memo[frozenset[str]](20_000)


class Prospect(NamedTuple):
    """The chances against one enemy."""

    target: str
    in_reach: float
    hurt: float
    kill: float


def prospects(state: State, action: str, time: int, haste: int = 0) -> Iterator[Prospect]:
    """For an attack that is due in that time, against each enemy that it may reach."""
    shot = Shot(state, action, haste)
    for enemy in state.enemies:
        in_reach = hurt = kill = 0.0
        for pose, chance in poses.after_time(state, enemy, time - haste).items():
            if shot.power_against(there := pose.enemy(state)):
                then, fire = state.copy(), Fire(action, haste, enemy.code)
                then.enemies = [there]
                in_reach += chance
                hurt += chance * odds.to_damage(then, fire)
                kill += chance * odds.to_destroy(then, fire)
        if in_reach:
            yield Prospect(enemy.code, *(round(it, 9) for it in (in_reach, hurt, kill)))


def escape(state: State, action: str, time: int, enemy: Enemy) -> tuple[int, Pose] | None:
    """If it is in reach now and surely not when the attack is due: in how long it goes, and where to."""
    shot, gone = Shot(state, action), None
    for units in range(time, -1, -1) if shot.power_against(enemy) else ():
        places = poses.after_time(state, enemy, units)
        if any(shot.power_against(pose.enemy(state)) for pose in places):
            break
        gone = units, max(places, key=places.__getitem__)
    return gone


def wasted(state: State) -> frozenset[str]:
    """The attacks that can hurt nobody if they are chosen now, with haste or without."""

    def work() -> frozenset[str]:
        times = {it: mech.time_for(state, it) for it in BOXES if mech.row_of(state, it).power}
        return frozenset(
            action
            for action, time in times.items()
            if not any(_can_hurt(state, enemy, action, time - haste, haste) for haste in range(time))
        )

    actions, mine = frozenset(BOXES), (len(state.damage["torso"]), state.has(MARKSMAN))
    for enemy in state.enemies:
        actions &= _wasted.get(state, (Pose.of(enemy), enemy.time, mine), work)
    return actions


def will_land(state: State, action: str, time: int) -> bool:
    """Whether an attack that is due in that time may hurt anybody, with no haste."""
    return any(_can_hurt(state, enemy, action, time, 0) for enemy in state.enemies)


def is_too_late(state: State) -> bool:
    """Whether the pending attack can hurt nobody if any more time passes."""
    if not (action := state.action) or not mech.row_of(state, action).power:
        return False
    ways = product(state.enemies, range(max(1, state.time)))
    return not any(_can_hurt(state, enemy, action, state.time - haste, haste) for enemy, haste in ways)


def can_hurt_now(state: State, action: str, haste: int) -> bool:
    shot = Shot(state, action, haste)
    return any(_hurts(shot, enemy) for enemy in state.enemies)


def may_hurt(state: State, fire: Fire) -> bool:
    shot = Shot(state, fire.action, fire.haste)
    return any(_hurts(shot, enemy) for enemy in fire.enemies(state))


def _can_hurt(state: State, enemy: Enemy, action: str, units: int, haste: int) -> bool:
    shot = Shot(state, action, haste)
    if units < enemy.time:
        return _hurts(shot, enemy)
    return any(_hurts(shot, pose.enemy(state)) for pose in poses.after_time(state, enemy, units))


def _hurts(shot: Shot, enemy: Enemy) -> bool:
    """With the best of luck."""
    if not shot.power_against(enemy):
        return False
    best = 6 + shot.state.has(MARKSMAN)
    return shot.damages(enemy, best) or shot.crushes(enemy, best)
