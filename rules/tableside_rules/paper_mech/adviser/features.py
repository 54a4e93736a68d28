"""A position as the numbers that the judge reads. Any mech or enemy has them, from its tables."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from math import comb
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tableside_rules.paper_mech import mech, poses
from tableside_rules.paper_mech.enemy_turn import EnemyAttacks, shield_against, weak_spot
from tableside_rules.paper_mech.mech import BOXES, REPAIRS, Shot
from tableside_rules.paper_mech.memo import Memo
from tableside_rules.paper_mech.player_turn import Fire, FreeMove
from tableside_rules.paper_mech.poses import Pose
from tableside_rules.paper_mech.radar import Space
from tableside_rules.paper_mech.state import Enemy, State
from tableside_rules.paper_mech.tables import ARCS, CIRCLES, ENGINEER, EVASION, MARKSMAN, MOUNTS, WEAPONS
from tableside_rules.paper_mech.time_track import ChooseAction
from tableside_rules.paper_mech.waves import ChooseStance, Repair, RollRepairs, StartWave, TimedRepair

Numbers = NDArray[np.float32]

_KEYWORDS = [weapon.keyword for weapon in WEAPONS.values()]
_STEPS = (
    ChooseAction,
    FreeMove,
    Fire,
    EnemyAttacks,
    RollRepairs,
    Repair,
    TimedRepair,
    ChooseStance,
    StartWave,
)
_MOVES = ("none", "left", "right", "forwards", "backwards")
_ATTACKS = [action for action, (location, _) in BOXES.items() if location != "legs"]

MOST_PARTS = 60_000


class _Parts(dict[tuple[Any, ...], Numbers]):
    """By a function and its arguments. It is given a state that has only the edition and the load-out."""

    def __init__(self, state: State) -> None:
        self._blank = State(state.edition, state.loadout)

    def __missing__(self, key: tuple[Any, ...]) -> Numbers:
        if len(self) > MOST_PARTS:
            self.clear()
        part = self[key] = np.fromiter(key[0](self._blank, *key[1:]), np.float32)
        return part

    @staticmethod
    def of(state: State) -> "_Parts":
        return _parts.get(state, None, lambda: _Parts(state))


_parts = Memo[_Parts](2)


class Features(NamedTuple):
    own: Numbers
    """A row for each position."""
    enemies: Numbers
    """A row for each enemy of each."""
    positions: NDArray[np.intp]
    """Which position each enemy is in."""


def features(states: Sequence[State]) -> Features:
    """They must all be of one edition and load-out."""
    own: list[Numbers] = []
    enemies: list[Numbers] = []
    positions: list[int] = []
    parts = _Parts.of(states[0])
    for number, state in enumerate(states):
        step, usable = state.agenda[0], mech.usable_actions(state)
        fire = step if isinstance(step, Fire) else None
        action, haste = (fire.action, fire.haste) if fire else (state.action, 0)
        repairs = step.cost(state) if isinstance(step, TimedRepair) else getattr(step, "points", 0)
        keywords = bool(state.recoiling), bool(state.wall), state.combo and state.combo[0]
        own += (
            parts[_mech, state.stance, state.wave, state.feats, *state.damage.values()],
            parts[_turn, type(step), action, state.time, repairs, *keywords],
        )
        for enemy in state.enemies:
            pose, acting = Pose.of(enemy), getattr(step, "code", "") == enemy.code
            aimed = action if fire is None or enemy.code in fire.target else None
            aim = (shield_against(state, enemy), weak_spot(state, enemy)) if enemy.in_range else (None, None)
            enemies += (
                parts[_pose, pose],
                parts[_timing, enemy.time, state.action and state.time, acting, *aim],
                parts[_arms, enemy.code, enemy.space, usable],
                parts[_shot, pose, aimed, haste, not fire and state.time >= enemy.time, bool(fire)],
            )
            positions.append(number)
    rows = np.concatenate(enemies).reshape(len(positions), -1) if positions else np.zeros((0, 0), np.float32)
    return Features(np.concatenate(own).reshape(len(states), -1), rows, np.array(positions, np.intp))


def _one_of(value: object, values: Iterable[object]) -> list[bool]:
    return [value == each for each in values]


def _over(value: float, levels: Iterable[int]) -> list[bool]:
    return [value > level for level in levels]


def _mech(
    state: State, stance: str, wave: int, feats: tuple[str, ...], *damage: tuple[int, ...]
) -> Iterable[float]:
    edition, loadout = state.edition, state.loadout
    yield from (stance == "stand", edition.best_attack, loadout.time_penalty)
    yield from _over(len(edition.waves) - wave, range(3))
    for skill in (EVASION, MARKSMAN, ENGINEER):
        yield from _over(feats.count(skill.name), range(skill.feats))
    for (location, circles), filled in zip(CIRCLES.items(), damage, strict=True):
        yield from (*_over(len(filled), range(circles)), loadout.armour[location] - 3)
        if weapon := loadout.weapons.get(location):
            left = [2 - (2 * row - 1 in filled) - (2 * row in filled) for row in (1, 2, 3)]
            pace = max(
                (row.power / row.time for row, n in zip(weapon.rows, left, strict=True) if n), default=0
            )
            yield from (*(n > level for n in left for level in (0, 1)), pace, (weapon.reach or 0) / 3)
        elif location == "legs":
            yield from (row in filled for row in range(1, circles + 1))
    yield sum(map(len, damage)) / 8
    keywords = [weapon.keyword for weapon in loadout.weapons.values()]
    yield from map(keywords.count, _KEYWORDS)


def _turn(
    state: State,
    step: type,
    action: str | None,
    time: int,
    repairs: int,
    recoiling: bool,
    walled: bool,
    combo: str | None,
) -> Iterable[float]:
    location, row = BOXES.get(action or "", ("", 0))
    yield from (*_one_of(step, _STEPS), *_one_of(location, MOUNTS), action == REPAIRS, action is None)
    yield from _one_of(row if location == "legs" else 0, range(1, 5))
    yield from (*_over(time if action else 0, range(7)), *_over(repairs, range(7)))
    yield mech.row_of(state, action).power / 4 if action else 0
    yield from (recoiling, walled, bool(combo and state.loadout.weapons[combo].keyword == "Combo"))


def _pose(state: State, pose: Pose) -> Iterable[float]:
    enemy = pose.enemy(state)
    kind, row, (sector, band) = enemy.kind, enemy.row, enemy.space
    rows = [kind.rows[number - 1] for number in enemy.usable_rows]
    yield from (*_over(kind.armour, (2, 3)), *_over(enemy.unfilled, range(1, 7)), kind.moves, kind.flies_past)
    yield from (*_one_of(sector, range(1, 9)), *_one_of(band, range(5)), enemy.outbound)
    yield from (state.edition.exposed[sector - 1], *_over(row.reach - band, range(-2, 2)), row.reach == 3)
    yield from (row.power / 4, row.power * enemy.in_range / 4, row.time / 4, row.keyword == "Accurate")
    yield from (row.keyword == "Recoil", poses.pace(state, pose), len(rows) / 2)
    yield from _over(enemy.unfilled - sum(it.circles for it in rows[1:]), (1, 2))  # until it loses a row
    for reach in range(4):
        yield max((it.power / it.time for it in rows if it.reach >= reach), default=0)
    turns = [(chance, then.enemy(state), wait) for chance, then, wait in poses.after_turn(state, pose)]
    yield sum(chance * then.row.power * then.in_range for chance, then, _ in turns) / 4
    yield sum(chance * wait for chance, _, wait in turns) / 4
    shields = (
        mount for mount, weapon in state.loadout.weapons.items() if weapon.keyword in ("Reflex", "Wall")
    )
    yield any(sector in ARCS[mount] for mount in shields)


def _timing(
    state: State, time: int, own_time: int | None, acting: bool, shield: str | None, weak: str | None
) -> Iterable[float]:
    yield from (*_over(time, range(6)), *_over(time - (own_time or 0), range(-3, 4)), acting)
    yield from (bool(shield), *_one_of(shield or weak, MOUNTS))


def _hits(state: State, action: str, haste: int, enemy: Enemy) -> tuple[int, float]:
    """The dice, and roughly the chance of each."""
    shot = Shot(state, action, haste)
    if not (dice := shot.power_against(enemy)):
        return 0, 0
    chance = max(0, 6 - haste - shot.armour_of(enemy)) / 6
    return dice, min(1, chance * (1.3 if shot.weapon.keyword == "Accurate" else 1))


def _rates(state: State, code: str, space: Space) -> Iterable[float]:
    """The hits for each unit of time, by attack."""
    enemy = Enemy(code, state.edition.enemies[code], space)
    for action in _ATTACKS:
        dice, chance = _hits(state, action, 0, enemy)
        yield dice and dice * chance / mech.time_for(state, action)


def _around(state: State, code: str, space: Space) -> Iterable[float]:
    return np.concatenate([_Parts.of(state)[_rates, code, space.after(move)] for move in _MOVES])


def _arms(state: State, code: str, space: Space, usable: tuple[str, ...]) -> Iterable[float]:
    """How well it can be shot after each move, and by each weapon where it is."""
    rates = _Parts.of(state)[_around, code, space].reshape(len(_MOVES), -1) * _working(usable)
    return [*rates.max(1), *rates[0].reshape(len(MOUNTS), -1).max(1)]


@lru_cache(4096)
def _working(usable: tuple[str, ...]) -> Numbers:
    return np.array([2 * (action in usable) for action in _ATTACKS], np.float32)


def _shot(
    state: State, pose: Pose, action: str | None, haste: int, moves_first: bool, now: bool
) -> Iterable[float]:
    """What the attack in hand would do to it, now or when it is due."""
    if action is None or action not in _ATTACKS:
        return [0] * 6
    enemy = (poses.after_turn(state, pose)[0][1] if moves_first else pose).enemy(state)
    figures = _outcome(*_hits(state, action, haste, enemy), enemy.unfilled)
    return figures + [0] * 3 if now else [0] * 3 + figures


@cache
def _outcome(dice: int, chance: float, unfilled: int) -> list[float]:
    spread = [comb(dice, n) * chance**n * (1 - chance) ** (dice - n) for n in range(dice + 1)]
    hits = sum(share * min(n, unfilled) for n, share in enumerate(spread))
    return [hits / 2, sum(spread[unfilled:]), hits / unfilled]
