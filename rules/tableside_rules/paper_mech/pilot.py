"""A plain pilot: the most expected damage for the time it takes, or else face the enemy and close in."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache, partial
from typing import TypeAlias

from tableside_rules.game import Choice
from tableside_rules.paper_mech import mech, stand_off
from tableside_rules.paper_mech.mech import BOXES, Shot
from tableside_rules.paper_mech.memo import Memo
from tableside_rules.paper_mech.player_turn import NONE, Aim
from tableside_rules.paper_mech.radar import FRONT, LEFT, REAR, Space
from tableside_rules.paper_mech.state import Enemy, State
from tableside_rules.paper_mech.tables import LEG_MOVES, MOUNTS
from tableside_rules.paper_mech.waves import circle_at

TURNING = "legs.c4"
VITAL = 10
"""A repair of this worth is made even if it costs time."""

_Targets: TypeAlias = list[tuple[Space, "_Rates"]]
_rates = Memo["_Rates"](2000)


def choose(state: State, choice: Choice) -> str:
    """By rule of thumb, unless that would leave the mech unable to fight, or has led to a stand-off."""
    if choice.about == "repair":
        return _most_needed(state, choice) or rule_of_thumb(state, choice)
    return stand_off.way_out(state, choice) or rule_of_thumb(state, choice)


def rule_of_thumb(state: State, choice: Choice) -> str:
    """It never hastes, changes an action or pulls."""
    match choice.about:
        case "action":
            return _action(state, choice.options)
        case "target":
            aim = state.agenda[0]
            assert isinstance(aim, Aim)
            shot = Shot(state, aim.action, aim.haste)
            return max(choice.options, key=lambda target: _share_destroyed(shot, target))
        case "move":
            after = partial(_position_after, state, _targets(state), mech.usable_actions(state))
            return max(choice.options, key=lambda move: (after(move), move == NONE))
        case "repair":
            return max(choice.options, key=lambda circle: _repair_worth(state, circle))
        case "order":
            return next(code for code in state.edition.enemies if code in choice.options)
    return choice.options[0]


def _expected_damage(shot: Shot, enemy: Enemy) -> float:
    power = shot.power_against(enemy)
    if not power:
        return 0
    chance = sum(shot.damages(enemy, die) for die in range(1, 7)) / 6
    if shot.weapon.keyword == "Accurate":
        chance += (1 - chance) * chance
    return min(power * chance, enemy.unfilled)


def _share_destroyed(shot: Shot, target: str) -> float:
    enemies = map(shot.state.enemy, target.split("+"))
    return sum(_expected_damage(shot, enemy) / enemy.unfilled for enemy in enemies)


class _Rates(dict[Space, Mapping[str, float]]):
    """Of every attack that could hurt an enemy if it were there, usable or not, with the best first."""

    def __init__(self, state: State, enemy: Enemy) -> None:
        self._state, self._enemy = state.copy(), replace(enemy)

    def __missing__(self, space: Space) -> Mapping[str, float]:
        state, there = self._state, replace(self._enemy, space=space)
        rates = {
            action: damage / mech.time_for(state, action)
            for action, (location, _) in BOXES.items()
            if location != "legs" and (damage := _expected_damage(Shot(state, action), there))
        }
        self[space] = dict(sorted(rates.items(), key=lambda rate: -rate[1]))
        return self[space]


def _targets(state: State) -> _Targets:
    combo = state.combo if state.combo and state.loadout.weapons[state.combo[0]].keyword == "Combo" else None
    mine = combo, len(state.damage["torso"])
    return [
        (enemy.space, _rates.get(state, (enemy.code, enemy.damage, mine), partial(_Rates, state, enemy)))
        for enemy in state.enemies
    ]


def _action(state: State, actions: tuple[str, ...]) -> str:
    rates, targets = dict.fromkeys(actions, 0.0), _targets(state)
    for space, rates_at in targets:
        for action, rate in rates_at[space].items():
            if rates.get(action, rate) < rate:
                rates[action] = rate
    best = max(rates, key=rates.__getitem__)
    if rates[best] or not (steps := [action for action in actions if BOXES[action][0] == "legs"]):
        return best

    def outlook(action: str) -> tuple[float, float]:
        return max(_position_after(state, targets, actions, move) for move in LEG_MOVES[BOXES[action][1] - 1])

    return max(reversed(steps), key=outlook)


def _position_after(
    state: State, targets: _Targets, usable: tuple[str, ...], move: str
) -> tuple[float, float]:
    """The best shot after that move, and then how squarely the enemy is faced."""
    if move == "stance":
        state = state.copy()
        state.stance = "squat" if state.standing else "stand"
        usable = mech.usable_actions(state)
    shot, facing = 0.0, state.standing / 2
    for before, rates_at in targets:
        space = before.after(move)
        facing -= _distance(space)
        for action, rate in rates_at[space].items():
            if action in usable:
                shot = max(shot, rate)
                break
    return shot, facing


@cache
def _distance(space: Space) -> int:
    """Moves needed to have an enemy there close in front."""
    sector, band = space
    turns = 0 if sector in FRONT else 3 if sector in REAR else 3 - sector if sector in LEFT else sector - 4
    return 2 * turns + band


def _most_needed(state: State, choice: Choice) -> str | None:
    """A mech that has no weapon, or cannot turn to use one, loses to whatever gets behind it."""
    ready = State(state.edition, state.loadout, damage=state.damage, stance="squat")
    if not any(mech.row_of(ready, action).power for action in mech.usable_actions(ready)):
        weapons = [it for it in choice.options if it.startswith(MOUNTS)]
        return max(weapons, key=partial(_repair_worth, state), default=None)
    return TURNING if TURNING in choice.options else None


def _repair_worth(state: State, circle: str) -> float:
    """The torso first, then whatever brings back the strongest action."""
    if circle == NONE:
        return VITAL
    location, number = circle_at(circle)
    if location == "torso":
        return 100 + number
    if location == "legs":
        return VITAL + number
    row = (number + 1) // 2
    disabled = {2 * row - 1, 2 * row} <= set(state.damage[location])
    power = state.loadout.weapons[location].rows[row - 1].power
    return power + (VITAL if disabled and power else 0)
