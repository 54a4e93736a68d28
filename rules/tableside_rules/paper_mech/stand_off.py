"""When neither side gets anywhere: the quickest way to a shot, or the enemy that can never be shot."""

from collections import deque
from collections.abc import Hashable
from functools import partial

from tableside_rules.agenda import settle
from tableside_rules.game import Choice, Request, Roll
from tableside_rules.paper_mech import mech, poses
from tableside_rules.paper_mech.enemy_turn import EnemyAttacks, EnemyStep
from tableside_rules.paper_mech.mech import BOXES, Shot
from tableside_rules.paper_mech.memo import Memo
from tableside_rules.paper_mech.plans import plans
from tableside_rules.paper_mech.player_turn import Aim, Fire, Move, Pull
from tableside_rules.paper_mech.poses import Pose
from tableside_rules.paper_mech.state import Enemy, State
from tableside_rules.paper_mech.tables import LEG_MOVES, MARKSMAN, TURN_AND_SQUAT

PATIENCE = 10
"""After so many actions with no shot, it is a stand-off."""
MOST_POSITIONS = 300

_safe = Memo[bool](5000)


def way_out(state: State, choice: Choice) -> str | None:
    """In a stand-off, the answer that leads soonest to a shot, if one is found."""
    if state.idle <= PATIENCE or not state.enemies or out_of_reach(state):
        return None
    queue, seen = deque([("", state, choice)]), set[Hashable]()
    while queue and len(seen) < MOST_POSITIONS:
        first, position, asked = queue.popleft()
        for answer, after, request in plans(position, asked):
            request = _past_enemy_turns(after, request)
            if isinstance(after.agenda[0], Fire):
                return first or answer
            if isinstance(request, Choice) and (key := _key(after)) not in seen:
                seen.add(key)
                queue.append((first or answer, after, request))
    return None


def _past_enemy_turns(state: State, request: Request) -> Request:
    """Their attacks are left out, and any other die of theirs shows a 3."""
    while isinstance(request, Roll) and isinstance(step := state.agenda[0], EnemyStep):
        state.agenda.pop(0)
        if not isinstance(step, EnemyAttacks):
            step.run(state, {purpose: [3] for purpose in request.dice})
        request = settle(state)
    return request


def _key(state: State) -> Hashable:
    enemies = ((Pose.of(enemy), enemy.time) for enemy in state.enemies)
    return state.agenda[0], state.stance, state.action, state.time, state.recoiling, *enemies


def out_of_reach(state: State) -> Enemy | None:
    """One that no moves and no dice can bring under a working weapon, so that the game cannot be won."""
    if any(isinstance(step, Aim | Fire | Move | Pull) for step in state.agenda):
        return None
    mine = state.stance, state.has(MARKSMAN), *state.damage.values()
    for enemy in state.enemies:
        if _safe.get(state, (Pose.of(enemy), mine), partial(_is_safe, state, enemy)):
            return enemy
    return None


def _is_safe(state: State, enemy: Enemy) -> bool:
    """It takes no account of time, so it can only err towards hope."""
    legs = [row for row in range(1, len(LEG_MOVES) + 1) if row not in state.damage["legs"]]
    moves = {move for row in legs for move in LEG_MOVES[row - 1]}
    stances = {state.stance, *["squat"] * (TURN_AND_SQUAT in legs)}
    shots = []
    for stance in ("stand", "squat") if "stance" in moves else stances:
        ready = State(state.edition, state.loadout, stance=stance, damage=state.damage)
        shots += [Shot(ready, it) for it in mech.usable_actions(ready) if BOXES[it][0] != "legs"]
    if "stance" not in moves and not state.standing:
        moves.discard("backwards")
    best, edge = 6 + state.has(MARKSMAN), [Pose.of(enemy)]
    seen = set(edge)
    while edge:
        there = (pose := edge.pop()).enemy(state)
        if any(shot.power_against(there) and shot.points(there, [best]) for shot in shots):
            return False
        following = {pose._replace(space=pose.space.after(move)) for move in moves}
        following |= {then for _, then, _ in poses.after_turn(state, pose) + poses.after_choice(state, pose)}
        edge += following - seen
        seen |= following
    return True
