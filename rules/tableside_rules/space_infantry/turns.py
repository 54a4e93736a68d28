"""A turn on the map: the choice of node, the attempt on it, the event check and the end of the turn."""

from tableside_rules.space_infantry.state import KEEP, State, standing
from tableside_rules.space_infantry.tables import COMMAND, INTEL, INTEL_LEVELS, Threat

SKILL = "skill"


def begin_turn(state: State) -> None:
    state.turn += 1
    state.note("turn", turn=state.turn)
    state.phase = "node"


def nodes(state: State) -> tuple[str, ...]:
    return tuple(state.mission.linked(state.at))


def choose_node(state: State, node: str) -> None:
    state.attempt = node
    if state.lacking(node):
        state.waiting = state.skilled(state.squad)
        state.note("attempt", node=node, levels=state.levels.get(node, 0))
        state.phase = "leader"
    else:
        state.at = node
        state.note("moved", node=node)
        state.phase = "patrol" if state.mission.patrol else "arrive"


def roll_patrol(state: State, rn: int) -> None:
    if not _met(state, state.mission.patrol, rn, patrol=True):
        state.phase = "arrive"


def leader_actions(state: State) -> tuple[str, ...]:
    leader = state.leader
    if leader is None or all(key == leader.key for key in state.waiting):  # nobody could use his CP
        return (SKILL,)
    return (COMMAND, SKILL) if leader.key in state.waiting else (COMMAND,)


def choose_leader_action(state: State, action: str) -> None:
    if action == COMMAND and (leader := state.leader):
        state.actor = leader.key
        state.waiting = tuple(key for key in state.waiting if key != leader.key)
        state.phase = "command"
    else:
        state.phase = "unit"


def add_levels(state: State, levels: int) -> None:
    node = state.attempt
    if gained := min(levels, state.lacking(node)):
        state.levels[node] = state.levels.get(node, 0) + gained


def intel_options(state: State) -> tuple[str, ...]:
    return (KEEP, INTEL) if state.resources[INTEL] and state.lacking(state.attempt) else (KEEP,)


def end_attempt(state: State, intel: str) -> None:
    node = state.attempt
    if intel == INTEL:
        state.resources[INTEL] -= 1
        state.note("intel", levels=INTEL_LEVELS)
        add_levels(state, INTEL_LEVELS)
    if state.lacking(node):
        state.note("failed", node=node, levels=state.levels.get(node, 0))
    else:
        state.at = node
        state.note("resolved", node=node)
    state.cp, state.waiting, state.phase = 0, (), "arrive"


def arrive(state: State) -> None:
    threat = state.mission.nodes[state.at].threat
    if threat is None or state.at in state.cleared:
        state.phase = "end-turn"
    elif threat.least:
        state.phase = "event"
    else:
        _meet(state, threat, patrol=False)


def roll_event(state: State, rn: int) -> None:
    if not _met(state, state.mission.nodes[state.at].threat, rn, patrol=False):
        state.phase = "end-turn"


def _met(state: State, threat: Threat | None, rn: int, patrol: bool) -> bool:
    assert threat is not None
    state.note("patrol" if patrol else "event-check", rn=rn, threat=str(threat), met=rn >= threat.least)
    if rn >= threat.least:
        _meet(state, threat, patrol)
    return rn >= threat.least


def _meet(state: State, threat: Threat, patrol: bool) -> None:
    state.threat, state.patrol, state.phase = threat.letter, patrol, "presence"


def end_turn(state: State) -> None:
    if not any(map(state.lacking, state.mission.goals)):
        finish(state, "won")
    elif state.turn >= state.briefing.turns:
        finish(state, "out-of-time")
    else:
        if (cache := state.mission.nodes[state.at].cache) and state.at not in state.looted:
            state.looted += (state.at,)
            for resource, count in cache.items():
                state.resources[resource] += count
            state.note("cache", node=state.at, resources=dict(cache))
        state.phase = "turn"


def finish(state: State, how: str) -> None:
    state.note("end", how=how, survivors=len(standing(state.squad)))
    state.phase = how
