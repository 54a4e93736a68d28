"""A plain player for both gangs, on a table that it imagines.

The gangs start at long range in partial cover, and are at short range from round 2, when those who are better
at close quarters begin to charge. Each gang stands in twos, in the order of its roster.
"""

from tableside_rules.game import Choice
from tableside_rules.necromunda.blasts import Blast
from tableside_rules.necromunda.combat import Parry, attack_dice
from tableside_rules.necromunda.nerve import WhoIsNear
from tableside_rules.necromunda.polls import NOBODY
from tableside_rules.necromunda.scenario import other
from tableside_rules.necromunda.shooting import DONE, Aim
from tableside_rules.necromunda.shots import Shot, bands
from tableside_rules.necromunda.state import Fighter, State, pair

CLOSE_FROM_ROUND = 2


def choose(state: State, choice: Choice) -> str:
    match step := state.agenda[0]:
        case Aim():
            return _shot(state, state[step.shooter], state[step.target]).option
        case Parry():
            return "parry" if step.pays(state) else "accept"
        case WhoIsNear():
            return _if_offered(_partner(step.fallen), choice)
        case Blast():
            return _if_offered(_partner(step.named[0]) if step.named else NOBODY, choice)
    match choice.about:
        case "move":
            return "charge" if _chargers(state) else DONE
        case "charge" if chargers := _chargers(state):
            return pair(chargers[0], _target(state, chargers[0]))
        case "shooter":
            shooter = state[choice.options[0].split(">")[0]]
            return pair(shooter, _target(state, shooter))
        case "pinned":
            helped = (it for it in choice.options[1:] if _is_standing(state, _partner(it)))
            return next(helped, NOBODY)
        case "rally":
            return choice.options[1]
    return choice.options[0]


def _partner(fighter: str) -> str:
    return f"{fighter[0]}{(int(fighter[1:]) - 1 ^ 1) + 1}"


def _is_standing(state: State, fighter: str) -> bool:
    return fighter in state.fighters and state[fighter].status == "standing"


def _if_offered(fighter: str, choice: Choice) -> str:
    return fighter if fighter in choice.options else NOBODY


def _chargers(state: State) -> list[Fighter]:
    eager = [it for it in state.ready(state.side) if attack_dice(it) > 1 or not it.guns]
    return eager if state.round >= CLOSE_FROM_ROUND else []


def _target(state: State, attacker: Fighter) -> Fighter:
    """The one opposite him, or else the nearest who is up and not in a fight."""

    def remoteness(target: Fighter) -> tuple[bool, bool, int]:
        return target.casualty, bool(state.foes(target.id)), abs(int(target.id[1:]) - int(attacker.id[1:]))

    return min(state.on_table(other(attacker.side)), key=remoteness)


def _shot(state: State, shooter: Fighter, target: Fighter) -> Shot:
    close = state.round >= CLOSE_FROM_ROUND
    weapon = next((gun for gun in shooter.guns if gun.thrown == close), shooter.guns[0])
    return Shot(shooter, target, weapon, bands(weapon)[0 if close else -1], "partial")
