"""Exact chances. They come from putting every kind of throw through the rules themselves."""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from functools import cache, lru_cache
from typing import NamedTuple, TypeAlias

from tableside_rules.game import Dice, Roll
from tableside_rules.paper_mech.enemy_turn import (
    EnemyAttacks,
    Hit,
    armour_against,
    hit_location,
    sure_location,
)
from tableside_rules.paper_mech.mech import Shot
from tableside_rules.paper_mech.memo import Memo
from tableside_rules.paper_mech.player_turn import Fire
from tableside_rules.paper_mech.state import Enemy, State
from tableside_rules.paper_mech.tables import ARCS, CIRCLES, EVASION, MARKSMAN, SPILL_OVER
from tableside_rules.paper_mech.throws import FACES, throws, ways

Room: TypeAlias = tuple[int, ...]
"""The number of unfilled circles in each location, in the order of `CIRCLES`."""

PLACES = {location: place for place, location in enumerate(CIRCLES)}
TORSO = PLACES["torso"]


class Result(NamedTuple):
    """One way in which the player's attack can come out."""

    chance: Fraction
    points: tuple[int, ...]
    """For each enemy that it is aimed at."""
    rolls: tuple[Dice, ...]
    """Dice that give it."""


_results = Memo[tuple[Result, ...]](5000)
_points = Memo[Mapping[int, Fraction]](5000)


def to_damage(state: State, fire: Fire) -> Fraction:
    """Either of them, if it is aimed at two."""
    return Fraction(sum(result.chance for result in results(state, fire) if any(result.points)))


def to_destroy(state: State, fire: Fire) -> Fraction:
    """Either of them, if it is aimed at two."""
    unfilled = [enemy.unfilled for enemy in fire.enemies(state)]
    fatal = (result for result in results(state, fire) if any(map(int.__ge__, result.points, unfilled)))
    return Fraction(sum(result.chance for result in fatal))


def to_lose_torso(state: State, enemy: Enemy) -> Fraction:
    """If that enemy took its turn now."""
    return Fraction(
        sum(
            aimed * chance * _fatal(room_of(state), location, count)
            for location, aimed in locations(state, enemy).items()
            for count, chance in points(state, enemy, location).items()
        )
    )


def results(state: State, fire: Fire) -> tuple[Result, ...]:
    shot, enemies = Shot(state, fire.action, fire.haste), fire.enemies(state)
    helped = state.has(MARKSMAN)

    def effect(face: int) -> object:
        dice = face, face + helped
        return tuple(
            (shot.damages(enemy, die), shot.crushes(enemy, die)) for enemy in enemies for die in dice
        )

    def work() -> tuple[Result, ...]:
        found: dict[tuple[int, ...], Result] = {}
        start = state.copy()
        start.agenda = [fire]
        for chance, rolls, after in ways(start, effect, Fire):
            dealt = tuple(event["points"] for event in after.events if event["event"] == "shot")
            found[dealt] = Result(chance + (found[dealt].chance if dealt in found else 0), dealt, rolls)
        return tuple(found.values())

    key = fire, shot.power_against(enemies[0]), helped, *[enemy.damage for enemy in enemies]
    return _results.get(state, key, work)


def locations(state: State, enemy: Enemy) -> Mapping[str, Fraction]:
    """Where that enemy's attack would land. Nowhere, if it is out of range."""
    if not enemy.in_range:
        return {}
    if location := sure_location(state, enemy):
        return {location: Fraction(1)}
    return _shares(tuple(filter(None, (hit_location(state, enemy, die) for die in FACES))))


@cache
def _shares(equally_likely: tuple[str, ...]) -> Mapping[str, Fraction]:
    return {each: Fraction(equally_likely.count(each), len(equally_likely)) for each in equally_likely}


def points(state: State, enemy: Enemy, location: str) -> Mapping[int, Fraction]:
    """How much damage that enemy's attack would do, given that it lands at one of its `locations`."""
    armour, evades = armour_against(state, enemy, location), state.has(EVASION)

    def effect(face: int) -> object:
        return face > armour, face - evades > armour

    def work() -> Mapping[int, Fraction]:
        found = defaultdict[int, Fraction](Fraction)
        attack = EnemyAttacks(enemy.code)
        roll = attack.ask(state)
        assert roll
        aim = {"location": [die for die in FACES if hit_location(state, enemy, die) == location][:1]}
        for thrown, dice in throws(Roll({"attack": roll.dice["attack"]}), effect):
            start = state.copy()
            start.agenda = []
            attack.run(start, {**aim, **dice})
            for chance, _, after in ways(start, effect, Hit):
                [hits] = (event["hits"] for event in after.events if event["event"] == "hit")
                found[len(hits)] += thrown * chance
        return dict(found)

    may_parry = enemy.space.sector in ARCS.get(location, ()) and state.unfilled(location) > 0
    key = enemy.code, enemy.attack, state.stance, location, armour, evades, may_parry
    return _points.get(state, key, work)


def room_of(state: State) -> Room:
    return tuple(map(state.unfilled, CIRCLES))


def _fatal(room: Room, location: str, count: int) -> Fraction:
    return Fraction(
        sum(chance for left, chance in after_hit(room, location, count).items() if not left[TORSO])
    )


@lru_cache(maxsize=4096)
def after_hit(room: Room, location: str, count: int) -> Mapping[Room, Fraction]:
    """The room that is left once that many points have landed there, and any spill-over has run out."""
    place = PLACES[location]
    filled = min(count, room[place])
    room = (*room[:place], room[place] - filled, *room[place + 1 :])
    if filled == count or not room[TORSO]:
        return {room: Fraction(1)}
    found = defaultdict[Room, Fraction](Fraction)
    full = tuple(each for each in CIRCLES if not room[PLACES[each]])
    for into, spilt in _spills(full)[location].items():
        for left, chance in after_hit(room, into, count - filled).items():
            found[left] += spilt * chance
    return dict(found)


@cache
def _spills(full: tuple[str, ...]) -> Mapping[str, Mapping[str, Fraction]]:
    """Where spill-over from each full location first finds room.

    It can go round and round between full ones, so each is in turn taken out of the others' rows.
    """
    rows = {location: defaultdict(Fraction, _shares(SPILL_OVER[location])) for location in full}
    for location, row in rows.items():
        leaves = 1 - row.pop(location, Fraction(0))
        row.update({into: chance / leaves for into, chance in row.items()})
        for other in rows.values():
            if through := other.pop(location, None):
                for into, chance in row.items():
                    other[into] += through * chance
    return rows
