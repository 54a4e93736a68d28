"""Looks ahead through the real rules, with no dice of its own.

The player's attack branches into all its results. An enemy's attack is charged at the harm to be expected,
and then played as a miss. Where the look ends, the `Outlook` judges.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from tableside_rules.game import Answer, Choice, Dice, Request, Roll
from tableside_rules.paper_mech import PaperMech, mech, odds
from tableside_rules.paper_mech.adviser import poses
from tableside_rules.paper_mech.adviser.outlook import DEFEAT, TIME, Outlook
from tableside_rules.paper_mech.adviser.poses import Pose
from tableside_rules.paper_mech.enemy_turn import EnemyAttacks, EnemyChooses
from tableside_rules.paper_mech.mech import BOXES, Shot
from tableside_rules.paper_mech.player_turn import NONE, Fire, FreeMove
from tableside_rules.paper_mech.state import State
from tableside_rules.paper_mech.time_track import ChooseAction

_RULES = PaperMech()


class OutOfWork(Exception):
    """The budget is spent."""


class Horizon(NamedTuple):
    actions: int
    """How many more the player may choose."""
    unsure: frozenset[str] = frozenset()
    """The enemies whose attack was chosen by a stand-in die."""


@dataclass
class Search:
    outlook: Outlook
    budget: int
    """What is left. A unit is one answer given to the rules, or one position judged."""

    def cost_of(self, state: State, answers: Iterable[Answer], horizon: Horizon) -> float:
        """To be expected after these answers, if the later ones are good. Raises OutOfWork."""
        state = state.copy()
        for answer in answers:
            request = self._advance(state, answer)
        cost = 0.0
        while state.enemies:
            step = state.agenda[0]
            if "action" in [event["event"] for event in state.events]:  # the only one, so it was not asked
                if not horizon.actions:
                    return cost + self._judge(state, NONE, horizon)
                horizon = Horizon(horizon.actions - 1, horizon.unsure)
            if isinstance(step, Fire):
                return cost + sum(
                    float(result.chance) * self.cost_of(state, result.rolls, horizon)
                    for result in odds.results(state, step)
                )
            if isinstance(request, Roll):
                if isinstance(step, EnemyAttacks):
                    cost += self.outlook.harm(state, state.enemy(step.code))
                elif isinstance(step, EnemyChooses):
                    horizon = Horizon(horizon.actions, horizon.unsure | {step.code})
                request = self._advance(state, _stand_in(state, request))
            elif not isinstance(request, Choice):
                return cost + DEFEAT
            elif isinstance(step, FreeMove):
                judged, move = min((self._judge(state, move, horizon), move) for move in request.options)
                if not horizon.actions:
                    return cost + judged
                request = self._advance(state, move)
            elif request.about == "action" and not horizon.actions:
                return cost + self._judge(state, NONE, horizon)
            else:
                cost += TIME * (request.about == "wait")  # it is asked once in each unit
                horizon = Horizon(horizon.actions - (request.about == "action"), horizon.unsure)
                first, *others = worth_trying(state, request, foreseen=True)
                if others:
                    return cost + min(self.cost_of(state, [each], horizon) for each in (first, *others))
                request = self._advance(state, first)
        return cost

    def _advance(self, state: State, answer: Answer) -> Request:
        """Leaves in the state only the events that followed unasked."""
        self._spend()
        state.events, chooses = [], isinstance(state.agenda[0], ChooseAction)
        request = _RULES.advance(state, answer)
        del state.events[:chooses]
        return request

    def _judge(self, state: State, move: str, horizon: Horizon) -> float:
        self._spend()
        return self.outlook.cost(state, move, horizon.unsure)

    def _spend(self) -> None:
        self.budget -= 1
        if self.budget < 0:
            raise OutOfWork


def worth_trying(state: State, choice: Choice, foreseen: bool = False) -> list[str]:
    """The options, less the plainly useless. Fewer still, if the choice is only `foreseen`."""
    match choice.about:
        case "action":
            unlike = {
                (BOXES[action][0], mech.row_of(state, action)): action for action in choice.options[::-1]
            }
            return _useful(state, list(unlike.values())[::-1])
        case "wait":
            options = ["continue"]
            pressed = any(enemy.time == 1 and enemy.in_range for enemy in state.enemies)
            if "haste" in choice.options and (pressed or not foreseen) and _may_hit(state):
                options.append("haste")
            if not foreseen and any(enemy.time == enemy.row.time for enemy in state.enemies):
                options.append("change")  # an enemy has just acted
            return options
        case "order":
            return [min(choice.options)]
    return list(choice.options)


def _useful(state: State, actions: list[str]) -> list[str]:
    """Not an attack that will find no target, even after the enemies' next turn."""
    enemies = [(0, enemy) for enemy in state.enemies]
    for enemy in state.enemies:
        futures = poses.after_turn(state, Pose.of(enemy))
        enemies.append((enemy.time, futures[0][1].enemy(state)))

    def useful(action: str) -> bool:
        if not mech.row_of(state, action).power:
            return True
        shot, time = Shot(state, action), mech.time_for(state, action)
        return any(shot.power_against(enemy) for due, enemy in enemies if due <= time)

    return [action for action in actions if useful(action)] or actions


def _may_hit(state: State) -> bool:
    assert state.action
    shot = Shot(state, state.action, state.time)
    return any(shot.power_against(enemy) and shot.points(enemy, [6]) for enemy in state.enemies)


def _stand_in(state: State, roll: Roll) -> Dice:
    """Attacks miss, and an enemy picks its slowest row, so that it seldom uses what is only a guess."""
    if isinstance(step := state.agenda[0], EnemyChooses):
        enemy = state.enemy(step.code)
        rows = (enemy.kind.rows[number - 1] for number in enemy.usable_rows)
        return {"enemy-attack": [max(rows, key=lambda row: row.time).up_to]}
    return {purpose: [3 if purpose == "position" else 1] * count for purpose, count in roll.dice.items()}
