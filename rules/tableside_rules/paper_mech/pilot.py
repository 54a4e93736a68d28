"""A plain pilot: the most expected damage for the time it takes, or else face the enemy and close in."""

from tableside_rules.game import Choice
from tableside_rules.paper_mech import mech
from tableside_rules.paper_mech.mech import BOXES, Shot
from tableside_rules.paper_mech.player_turn import NONE, Aim, move_mech
from tableside_rules.paper_mech.radar import FRONT, LEFT, REAR
from tableside_rules.paper_mech.state import Enemy, State
from tableside_rules.paper_mech.tables import LEG_MOVES, MOUNTS
from tableside_rules.paper_mech.waves import circle_at


def choose(state: State, choice: Choice) -> str:
    """The pilot's answer. It never hastes, changes an action or pulls."""
    match choice.about:
        case "action":
            return _action(state, choice.options)
        case "target":
            aim = state.agenda[0]
            assert isinstance(aim, Aim)
            shot = Shot(state, aim.action, aim.haste)
            return max(choice.options, key=lambda target: _share_destroyed(shot, target))
        case "move":
            return max(choice.options, key=lambda move: (_position_after(state, move), move == NONE))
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


def _damage_rate(state: State, action: str) -> float:
    if BOXES[action][0] not in MOUNTS:
        return 0
    shot = Shot(state, action)
    damage = max((_expected_damage(shot, enemy) for enemy in state.enemies), default=0)
    return damage / mech.time_for(state, action)


def _action(state: State, actions: tuple[str, ...]) -> str:
    best = max(actions, key=lambda action: _damage_rate(state, action))
    steps = [action for action in actions if BOXES[action][0] == "legs"]
    if _damage_rate(state, best) or not steps:
        return best

    def outlook(action: str) -> tuple[float, float]:
        return max(_position_after(state, move) for move in LEG_MOVES[BOXES[action][1] - 1])

    return max(reversed(steps), key=outlook)


def _position_after(before: State, move: str) -> tuple[float, float]:
    """The best shot after that move, and then how squarely the enemy is faced."""
    state = before.copy()
    if move != NONE:
        move_mech(state, move)
    shot = max((_damage_rate(state, action) for action in mech.usable_actions(state)), default=0)
    return shot, state.standing / 2 - sum(map(_distance, state.enemies))


def _distance(enemy: Enemy) -> int:
    """Moves needed to have it close in front."""
    sector, band = enemy.space
    turns = 0 if sector in FRONT else 3 if sector in REAR else 3 - sector if sector in LEFT else sector - 4
    return 2 * turns + band


def _repair_worth(state: State, circle: str) -> float:
    """The torso first, then whatever brings back the strongest action."""
    location, number = circle_at(circle)
    if location == "torso":
        return 100 + number
    if location == "legs":
        return 10 + number
    row = (number + 1) // 2
    disabled = {2 * row - 1, 2 * row} <= set(state.damage[location])
    power = state.loadout.weapons[location].rows[row - 1].power
    return power + (10 if disabled and power else 0)
