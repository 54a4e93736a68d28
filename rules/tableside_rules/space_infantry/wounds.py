"""Where wounds land: the squad's on the enemy by the rule of halves, and the enemy's as the player likes."""

from tableside_rules.space_infantry.state import KEEP, State, Unit, unlike, woundable
from tableside_rules.space_infantry.tables import MEDKITS

MEDKIT, NOBODY = "medkit", "nobody"


def main_share(wounds: int, enemies: int) -> int:
    return wounds if enemies == 1 else (wounds + 1) // 2


def most_harm(state: State, wounds: int) -> int:
    """How many of so many wounds could land. Armour may call for more than a unit has HP."""
    rooms = [wounds if _armoured(state, enemy) else enemy.left for enemy in woundable(state.enemies)]
    share = main_share(wounds, len(rooms))
    return max((min(share, room) + min(wounds - share, sum(rooms) - room) for room in rooms), default=0)


def _armoured(state: State, enemy: Unit) -> bool:
    return bool(enemy.card.armour) and not (state.actor and state.squad[state.actor].card.piercing)


def targets(state: State) -> tuple[str, ...]:
    enemies = woundable(state.enemies)
    if not state.wounds or not enemies:
        return (NOBODY,)
    return (enemies[0].key,) if state.wounds == len(enemies) == 2 else unlike(enemies)


def choose_target(state: State, target: str) -> None:
    if target == NOBODY:
        state.wounds, state.phase = 0, "unit"
    else:
        state.share = main_share(state.wounds, len(woundable(state.enemies)))
        state.dealt, state.phase = (target,), "spread"


def next_wounded(state: State) -> tuple[str, ...]:
    """The main target until it has had its share, and then those of the others that have had fewest."""
    main = state.dealt[0]
    if state.share:
        return (main,)
    others = [enemy for enemy in woundable(state.enemies) if enemy.key != main]
    if not state.wounds or not others:
        return (NOBODY,)
    fewest = min(state.dealt.count(enemy.key) for enemy in others)
    due = [enemy for enemy in others if state.dealt.count(enemy.key) == fewest]
    return (due[0].key,) if state.wounds >= len(due) else unlike(due)


def wound_enemy(state: State, key: str) -> None:
    if key == NOBODY:
        state.wounds, state.dealt, state.phase = 0, (), "unit"
        return
    state.wounds -= 1
    if state.share:
        state.share -= 1
    else:
        state.dealt += (key,)
    enemy = state.enemies[key]
    if enemy.left and _armoured(state, enemy):
        state.victim, state.phase = key, "enemy-armour"
    else:
        _hurt(state, state.enemies, enemy)


def roll_enemy_armour(state: State, rn: int) -> None:
    _try_armour(state, state.enemies, rn)
    state.phase = "spread"


def victims(state: State) -> tuple[str, ...]:
    return (unlike(woundable(state.squad)) if state.wounds else ()) or (NOBODY,)


def wound_unit(state: State, key: str) -> None:
    if key == NOBODY:
        state.wounds, state.phase = 0, "enemy"
        return
    state.wounds -= 1
    state.victim, unit = key, state.squad[key]
    if unit.card.armour and not state.enemies[state.actor].card.piercing:
        state.phase = "armour"
    else:
        _hurt(state, state.squad, unit)
        state.phase = "medkit"


def roll_armour(state: State, rn: int) -> None:
    _try_armour(state, state.squad, rn)
    state.phase = "medkit"


def treatments(state: State) -> tuple[str, ...]:
    """A MedKit does as much for a unit's last wound as for an earlier one, so it is offered only then."""
    unit = state.squad[state.victim]
    return (KEEP, MEDKIT) if state.resources[MEDKITS] and not unit.left and not unit.out else (KEEP,)


def treat(state: State, answer: str) -> None:
    if answer == MEDKIT:
        unit = state.squad[state.victim]
        state.resources[MEDKITS] -= 1
        state.squad[unit.key] = unit._replace(wounds=unit.wounds - 1)
        state.note("medkit", unit)
    state.phase = "wound"


def _try_armour(state: State, side: dict[str, Unit], rn: int) -> None:
    unit = side[state.victim]
    held = rn >= unit.card.armour
    state.note("armour", unit, rn=rn, armour=unit.card.armour, held=held)
    if not held:
        _hurt(state, side, unit)


def _hurt(state: State, side: dict[str, Unit], unit: Unit) -> None:
    if unit.left:
        side[unit.key] = unit._replace(wounds=unit.wounds + 1)
        state.note("wound", unit, enemy=side is state.enemies, left=unit.left - 1)
