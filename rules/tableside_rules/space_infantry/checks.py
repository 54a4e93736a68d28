"""The squad's checks, one unit at a time and helped by CP, whether on a node or in a combat round."""

from tableside_rules.space_infantry import turns, wounds
from tableside_rules.space_infantry.numbers import success_levels
from tableside_rules.space_infantry.state import KEEP, State, Unit, woundable
from tableside_rules.space_infantry.tables import COMMAND, GRENADES, MELEE

GRENADE, DONE = "grenade", "done"


def roll_command(state: State, rn: int) -> None:
    leader = state.squad[state.actor]
    state.cp = success_levels(rn, level := leader.card.skills[COMMAND])
    state.note("command", leader, rn=rn, level=level, cp=state.cp)
    state.phase = "ambush" if state.enemies else "unit"


def ready(state: State) -> list[Unit]:
    """Those who have yet to roll, while there is something to roll for."""
    wanted = woundable(state.enemies) if state.enemies else state.lacking(state.attempt)
    return [state.squad[key] for key in state.waiting if wanted and not state.squad[key].out]


def actors(state: State) -> tuple[str, ...]:
    """Of units whose checks are alike, only the first is offered."""
    firsts: dict[tuple[int, bool], str] = {}
    for unit in ready(state):
        firsts.setdefault((unit.card.skills[state.skill], unit.card.piercing), unit.key)
    in_reach = state.range == MELEE and woundable(state.enemies)
    grenade = bool(in_reach and state.resources[GRENADES] and not state.grenade_thrown)
    return (*(firsts.values() or [DONE]), *[GRENADE] * grenade)


def choose_actor(state: State, actor: str) -> None:
    if actor == DONE:
        state.waiting = () if state.ambush or not state.enemies else state.skilled(state.enemies)
        state.phase = "enemy" if state.enemies else "intel"
    elif actor == GRENADE:
        state.resources[GRENADES] -= 1
        state.note("grenade")
        state.actor, state.grenade_thrown, state.phase = "", True, "check"
    else:
        state.waiting = tuple(key for key in state.waiting if key != actor)
        state.actor, state.phase = actor, "check"


def actor_level(state: State) -> int:
    return state.squad[state.actor].card.skills[state.skill] if state.actor else state.briefing.tables.grenade


def roll_check(state: State, rn: int) -> None:
    level, unit = actor_level(state), state.squad.get(state.actor)
    levels = success_levels(rn, level)
    state.note(
        "check", unit, skill=state.skill, level=level, rn=rn, levels=levels, attack=bool(state.enemies)
    )
    state.rn, state.phase = rn, "cp"


def boosts(state: State) -> tuple[str, ...]:
    """Only amounts of CP that would do more than any smaller one."""
    level = actor_level(state)
    worth = [_worth(state, success_levels(state.rn + cp, level)) for cp in range(state.cp + 1)]
    return (KEEP, *(f"+{cp}" for cp in range(1, state.cp + 1) if worth[cp] > worth[cp - 1]))


def _worth(state: State, levels: int) -> int:
    return wounds.most_harm(state, levels) if state.enemies else min(levels, state.lacking(state.attempt))


def boost(state: State, answer: str) -> None:
    spent = 0 if answer == KEEP else int(answer)
    levels = success_levels(state.rn + spent, actor_level(state))
    if spent:
        state.cp -= spent
        state.note("cp", spent=spent, rn=state.rn + spent, levels=levels, attack=bool(state.enemies))
    if state.enemies:
        state.wounds, state.phase = levels, "target"
    else:
        turns.add_levels(state, levels)
        state.phase = "unit"
