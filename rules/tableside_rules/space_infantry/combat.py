"""A combat, round by round: who comes, the ambush, the range, the enemy's attacks and the casualties."""

from tableside_rules.space_infantry.numbers import HIGHEST, success_levels
from tableside_rules.space_infantry.state import KEEP, State, mustered, standing, woundable
from tableside_rules.space_infantry.tables import FIRE, INTEL, MELEE
from tableside_rules.space_infantry.turns import finish

AMBUSH, SHIFT = "ambush", "shift"
MOST_ROUNDS = 50
"""A player's own cards can make a combat in which neither side can hurt the other."""


def roll_presence(state: State, rn: int) -> None:
    state.enemies = mustered(state.briefing.race.presence[state.threat][rn], state.briefing.tables.enemies)
    state.note("enemies", rn=rn, threat=state.threat, kinds=[enemy.kind for enemy in state.enemies.values()])
    state.phase = "round"


def begin_round(state: State) -> None:
    state.round += 1
    state.note("round", round=state.round)
    if leader := state.leader:
        state.actor, state.phase = leader.key, "command"
    else:
        state.phase = "ambush"


def ambush_options(state: State) -> tuple[str, ...]:
    return (KEEP, AMBUSH) if state.round == 1 and state.cp and state.resources[INTEL] else (KEEP,)


def choose_ambush(state: State, answer: str) -> None:
    if answer == AMBUSH:
        state.resources[INTEL] -= 1
        state.cp -= 1
        state.ambush = True
        state.note("ambush")
    state.phase = "range"


def melee_up_to(state: State) -> int:
    """The highest RN that would make this round's range Melee. Ask before it is rolled."""
    race = state.briefing.race
    if state.round == 1:
        return race.starts_in_melee
    return race.closes if state.range == FIRE else race.opens - 1


def roll_range(state: State, rn: int) -> None:
    limit = melee_up_to(state)
    state.range = MELEE if rn <= limit else FIRE
    state.note("range", rn=rn, range=state.range, melee_up_to=limit)
    cost = limit + 1 - rn if rn <= limit else rn - limit
    state.shift_cost = cost if 0 <= limit < HIGHEST else 0  # or else this race has only the one range
    state.phase = "shift"


def other_range(state: State) -> str:
    return FIRE if state.range == MELEE else MELEE


def shift_options(state: State) -> tuple[str, ...]:
    return (KEEP, SHIFT) if 0 < state.shift_cost <= state.cp else (KEEP,)


def choose_shift(state: State, answer: str) -> None:
    if answer == SHIFT:
        state.cp -= state.shift_cost
        state.range = other_range(state)
        state.note("shift", spent=state.shift_cost, range=state.range)
    state.shift_cost, state.waiting, state.phase = 0, state.skilled(state.squad), "unit"


def next_enemy(state: State) -> None:
    waiting = [key for key in state.waiting if not state.enemies[key].out]
    if waiting and woundable(state.squad):
        state.actor, state.waiting, state.phase = waiting[0], tuple(waiting[1:]), "attack"
    else:
        state.phase = "end-round"


def roll_attack(state: State, rn: int) -> None:
    enemy = state.enemies[state.actor]
    state.wounds = success_levels(rn, level := enemy.card.skills[state.range])
    state.note("attack", enemy, skill=state.range, level=level, rn=rn, levels=state.wounds)
    state.phase = "wound"


def end_round(state: State) -> None:
    for side in (state.enemies, state.squad):
        for unit in standing(side):
            if not unit.left:
                side[unit.key] = unit._replace(out=True)
                state.note("removed", unit, enemy=side is state.enemies)
    state.cp = state.wounds = state.share = state.shift_cost = 0
    state.waiting, state.dealt, state.ambush, state.grenade_thrown = (), (), False, False
    if not standing(state.squad):
        finish(state, "wiped-out")
    elif not standing(state.enemies):
        if not state.patrol:
            state.cleared += (state.at,)
        state.note("cleared", node=state.at, counter=not state.patrol)
        state.enemies, state.round, state.range, state.phase = {}, 0, FIRE, "end-turn"
    elif state.round >= MOST_ROUNDS:
        finish(state, "pinned-down")
    else:
        state.phase = "round"
